// RUN: mlir-opt %s --convert-vector-to-scf --verify-execution | FileCheck %s --check-prefixes=CHECK,LOOP,TENSOR,KEPT
// RUN: mlir-opt %s --convert-vector-to-scf='full-unroll lower-tensors lower-scalable' --verify-execution | FileCheck %s --check-prefixes=CHECK,FLAT
// RUN: mlir-opt %s --convert-vector-to-scf=target-rank=2 | FileCheck %s --check-prefixes=CHECK,WHOLE

// The buffer is outside the program's own loop, so that the stack does not grow.
// CHECK-LABEL: @in_a_loop
// LOOP:         memref.alloca() : memref<vector<2x4xf32>>
// CHECK:        scf.for
// LOOP-NOT:       memref.alloca
// LOOP:           scf.for
// LOOP:             scf.if
// LOOP-NEXT:          vector.transfer_read {{.*}} vector<4xf32>
// FLAT-NOT:       scf.for
// FLAT-COUNT-2:   vector.transfer_read {{.*}} vector<4xf32>
// WHOLE-NEXT:     vector.transfer_read {{.*}} vector<2x4xf32>
func.func @in_a_loop(%m: memref<?x?xf32>, %pad: f32, %start: vector<2x4xf32>) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %start) -> vector<2x4xf32> {
    %v = vector.transfer_read %m[%i, %c0], %pad : memref<?x?xf32>, vector<2x4xf32>
    %next = arith.addf %sum, %v : vector<2x4xf32>
    scf.yield %next : vector<2x4xf32>
  }
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @on_a_tensor
// TENSOR-NEXT: vector.transfer_write %arg0
// FLAT-COUNT-2: vector.transfer_write {{.*}} vector<4xf32>
func.func @on_a_tensor(%v: vector<2x4xf32>, %t: tensor<?x?xf32>, %i: index) -> tensor<?x?xf32> {
  %r = vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @transposed_scalable
// KEPT-NEXT: vector.transpose
// FLAT-NOT:  vector.transpose
// FLAT:      memref.store
func.func @transposed_scalable(%v: vector<2x[4]xf32>, %m: memref<?x?xf32>, %i: index) {
  %t = vector.transpose %v, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
  vector.transfer_write %t, %m[%i, %i] : vector<[4]x2xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @odd_widths
// CHECK: arith.extsi %arg0 : vector<2xi3> to vector<2xi8>
// CHECK: arith.extui {{.*}} : vector<2xi9> to vector<2xi16>
func.func @odd_widths(%signed: vector<2xi3>, %unsigned: vector<2xui9>) {
  vector.print %signed : vector<2xi3>
  vector.print %unsigned : vector<2xui9> punctuation <comma>
  return
}
