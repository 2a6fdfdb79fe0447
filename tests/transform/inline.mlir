// RUN: mlir-opt %s --allow-unregistered-dialect --inline=default-pipeline= | FileCheck %s --implicit-check-not=@square
// RUN: mlir-opt %s --allow-unregistered-dialect --inline | FileCheck %s --check-prefix=FOLDED
// RUN: mlir-opt %s --allow-unregistered-dialect --inline='default-pipeline= op-pipelines=func.func(sccp)' | FileCheck %s --check-prefix=FOLDED
// RUN: mlir-opt %s --allow-unregistered-dialect --inline=inlining-threshold=0 | FileCheck %s --check-prefix=NONE

func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL:   func @twice
// CHECK-COUNT-2:   arith.muli
// FOLDED: return %c81_i32
// NONE-COUNT-2: call @square
func.func @twice() -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @square(%three) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}

func.func @choose(%p: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %p, ^left, ^right
^left:
  return %x : i32
^right:
  return %y : i32
}

// Several blocks fit in a function, but not in a conditional.
// CHECK-LABEL: func @branches
// CHECK-NEXT:    cf.cond_br
// CHECK:         cf.br ^bb3(%arg1 : i32)
// CHECK:         cf.br ^bb3(%arg2 : i32)
// CHECK-NEXT:  ^bb3(%[[R:.*]]: i32)
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      call @choose(%arg0, %[[R]], %arg2)
func.func @branches(%p: i1, %x: i32, %y: i32) -> i32 {
  %0 = call @choose(%p, %x, %y) : (i1, i32, i32) -> i32
  scf.if %p {
    %1 = func.call @choose(%p, %0, %y) : (i1, i32, i32) -> i32
  }
  return %0 : i32
}

func.func @unknown() {
  "ext.anything"() : () -> ()
  return
}

// CHECK-LABEL: func @refused
// CHECK-NEXT:    call @unknown
// CHECK-NEXT:    call @refused
func.func @refused() {
  call @unknown() : () -> ()
  call @refused() : () -> ()
  return
}
