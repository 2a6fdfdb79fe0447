// RUN: mlir-opt %s --allow-unregistered-dialect --sccp | FileCheck %s

// The edge that would change the value is never taken.
// CHECK-LABEL: func @conditional
// CHECK:         return %c1_i32
func.func @conditional(%p: i1, %x: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%v: i32):
  %changed = arith.cmpi ne, %v, %one : i32
  cf.cond_br %changed, ^head(%x : i32), ^latch
^latch:
  cf.cond_br %p, ^head(%v : i32), ^done
^done:
  return %v : i32
}

// CHECK-LABEL: func @loop
// CHECK:         %[[R:.*]]:2 = scf.for
// CHECK:         return %c1_i32, %[[R]]#1
func.func @loop(%lo: index, %hi: index, %step: index) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %lo to %hi step %step iter_args(%product = %one, %sum = %one) -> (i32, i32) {
    %p = arith.muli %product, %product : i32
    %s = arith.addi %sum, %sum : i32
    scf.yield %p, %s : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: func private @only_called
// CHECK:         return %c10_i32
func.func private @only_called(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: func private @address_taken
// CHECK-NEXT:    return %arg0
func.func private @address_taken(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: func @caller
// CHECK:         %[[B:.*]] = call @address_taken
// CHECK:         return %c10_i32, %[[B]]
func.func @caller() -> (i32, i32) {
  %five = arith.constant 5 : i32
  %a = call @only_called(%five) : (i32) -> i32
  %b = call @address_taken(%five) : (i32) -> i32
  "ext.keep"() {function = @address_taken} : () -> ()
  return %a, %b : i32, i32
}

// In a graph a use may come before its definition, and a value that depends on itself is unknown.
// CHECK-LABEL: module @graph
// CHECK:         %[[SIX:.*]] = arith.constant 6
// CHECK:         %[[CYCLE:.*]] = arith.addi %[[CYCLE]], %[[SIX]]
// CHECK:         %[[EITHER:.*]] = scf.if
// CHECK:         "ext.use"(%[[SIX]], %[[EITHER]])
module @graph {
  %p = "ext.make"() : () -> i1
  %six = arith.muli %two, %three : i32
  %cycle = arith.addi %cycle, %six : i32
  %either = scf.if %p -> i32 {
    scf.yield %six : i32
  } else {
    scf.yield %cycle : i32
  }
  "ext.use"(%six, %either) : (i32, i32) -> ()
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
}
