// RUN: mlir-opt %s --convert-scf-to-spirv --verify-execution 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=scf. --implicit-check-not=_cast --implicit-check-not=warning

// A loop that may never run gives its initial values.
// CHECK-LABEL: spirv.func @sum(
// CHECK: %[[RESULT:.*]] = spirv.Variable : !spirv.ptr<i32, Function>
// CHECK-NEXT: spirv.Store "Function" %[[RESULT]], %arg1
// CHECK-NEXT: spirv.mlir.loop
// CHECK: spirv.SLessThan
// CHECK: spirv.Load "Function" %[[RESULT]]
func.func @sum(%n: index, %first: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %sum = scf.for %i = %zero to %n step %one iter_args(%partial = %first) -> index {
    %next = arith.addi %partial, %i : index
    scf.yield %next : index
  }
  return %sum : index
}

// CHECK-LABEL: spirv.func @collatz(
// CHECK: spirv.mlir.loop
// CHECK: spirv.mlir.selection
func.func @collatz(%start: i32) -> i32 {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %end:2 = scf.while (%n = %start, %steps = %one) : (i32, i32) -> (i32, i32) {
    %again = arith.cmpi sgt, %n, %one : i32
    scf.condition(%again) %n, %steps : i32, i32
  } do {
  ^body(%n: i32, %steps: i32):
    %odd = arith.trunci %n : i32 to i1
    %next = scf.if %odd -> i32 {
      %tripled = arith.muli %n, %three : i32
      %up = arith.addi %tripled, %one : i32
      scf.yield %up : i32
    } else {
      %down = arith.shrsi %n, %one : i32
      scf.yield %down : i32
    }
    %more = arith.addi %steps, %one : i32
    scf.yield %next, %more : i32, i32
  }
  return %end#1 : i32
}
