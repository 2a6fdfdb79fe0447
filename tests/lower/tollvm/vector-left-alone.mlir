// What LLVM IR cannot say stays as it is, in valid IR.
// RUN: mlir-opt %s --convert-vector-to-llvm | FileCheck %s --implicit-check-not=llvm.

// CHECK-LABEL: @scalable
// CHECK: vector.transpose
// CHECK: vector.transpose
// CHECK: vector.scan
// CHECK: vector.bitcast
// CHECK: vector.print
func.func @scalable(%v: vector<2x[2]xf32>, %row: vector<[2]xf32>, %one: vector<f32>) -> (vector<[2]x2xf32>, vector<2x[2]xf32>, vector<f32>, vector<2xi32>) {
  %outer = vector.transpose %v, [1, 0] : vector<2x[2]xf32> to vector<[2]x2xf32>
  %moved = vector.transpose %v, [1, 0] : vector<2x[2]xf32> to vector<2x[2]xf32>
  %scan:2 = vector.scan <add>, %row, %one {inclusive = true, reduction_dim = 0} : vector<[2]xf32>, vector<f32>
  %bits = vector.bitcast %row : vector<[2]xf32> to vector<2xi32>
  vector.print %row : vector<[2]xf32>
  return %outer, %moved, %scan#1, %bits : vector<[2]x2xf32>, vector<2x[2]xf32>, vector<f32>, vector<2xi32>
}

// The masked operation is not lowered apart from its mask.
// CHECK-LABEL: @arithmetic
// CHECK: vector.mask %arg1 { vector.reduction
// CHECK: vector.multi_reduction
// CHECK: vector.contract
func.func @arithmetic(%small: vector<2xf8E5M2>, %mask: vector<2xi1>, %v: vector<2xf32>, %x: f32, %n: i32) -> (f8E5M2, f32, i32) {
  %a = vector.mask %mask { vector.reduction <add>, %small : vector<2xf8E5M2> into f8E5M2 } : vector<2xi1> -> f8E5M2
  %b = vector.multi_reduction <xor>, %v, %x [0] : vector<2xf32> to f32
  %c = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %n : vector<2xf32>, vector<2xf32> into i32
  return %a, %b, %c : f8E5M2, f32, i32
}

// CHECK-LABEL: @memory
// CHECK: vector.transfer_read %arg0
// CHECK: vector.transfer_write
// CHECK: vector.compressstore
// CHECK: vector.broadcast
func.func @memory(%t: tensor<4xi8>, %m: memref<4xi8, strided<[2]>>, %i: index, %x: i8, %words: vector<1xi32>, %mask: vector<2xi1>) -> vector<100000x100xi8> {
  %v = vector.transfer_read %t[%i], %x : tensor<4xi8>, vector<2xi8>
  vector.transfer_write %words, %m[%i] : vector<1xi32>, memref<4xi8, strided<[2]>>
  vector.compressstore %m[%i], %mask, %v : memref<4xi8, strided<[2]>>, vector<2xi1>, vector<2xi8>
  %huge = vector.broadcast %x : i8 to vector<100000x100xi8>
  return %huge : vector<100000x100xi8>
}
