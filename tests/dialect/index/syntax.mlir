// RUN: mlir-opt %s | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

func.func @all(%n: index, %i: i32) {
  // CHECK: %idx-3 = index.constant -3
  %idx-3 = index.constant -3
  // CHECK: %false = index.bool.constant false
  %false = index.bool.constant false
  // CHECK: = index.sizeof
  %r2 = index.sizeof
  // CHECK: = index.floordivs %arg0, %arg0
  %r3 = index.floordivs %n, %n
  // CHECK: = index.cmp ule(%arg0, %arg0)
  %r4 = index.cmp ule(%n, %n)
  // CHECK: = index.casts %arg0 : index to i8
  %r5 = index.casts %n : index to i8
  // CHECK: = index.castu %arg1 : i32 to index
  %r6 = index.castu %i : i32 to index
  return
}
