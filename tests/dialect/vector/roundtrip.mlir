// RUN: mlir-opt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func.func @print
// CHECK-NEXT: vector.print %arg0 : f32{{$}}
// CHECK-NEXT: vector.print %arg1 : vector<2x3xi8> punctuation <comma>
// CHECK-NEXT: vector.print punctuation <close>
// CHECK-NEXT: vector.print str "two\0Alines"
func.func @print(%x: f32, %v: vector<2x3xi8>) {
  vector.print %x : f32 punctuation <newline>
  vector.print %v : vector<2x3xi8> punctuation <comma>
  vector.print punctuation <close>
  vector.print str "two\nlines"
  return
}

// CHECK-LABEL: func.func @access
// CHECK-NEXT: %0 = vector.load %arg0[%arg2, %arg2] : memref<4x?xf32>, vector<2xf32>
// CHECK-NEXT: vector.store %0, %arg1[%arg2] : memref<4xvector<2xf32>>, vector<2xf32>
func.func @access(%scalars: memref<4x?xf32>, %vectors: memref<4xvector<2xf32>>, %i: index) {
  %v = vector.load %scalars[%i, %i] : memref<4x?xf32>, vector<2xf32>
  vector.store %v, %vectors[%i] : memref<4xvector<2xf32>>, vector<2xf32>
  return
}

// A transfer leaves out the map and the promises that are the defaults.
// CHECK-LABEL: func.func @transfers
// CHECK-NEXT: %0 = vector.transfer_read %arg0[%arg2, %arg2], %arg3 : memref<?x8xf32>, vector<3xf32>
// CHECK-NEXT: %1 = vector.transfer_read %arg0[%arg2, %arg2], %arg3, %arg4 {in_bounds = [false, true], permutation_map = #{{.*}}} : memref<?x8xf32>, vector<3x5xf32>
// CHECK-NEXT: %2 = vector.transfer_write %0, %arg1[%arg2], %arg4 {in_bounds = [true]} : vector<3xf32>, tensor<9xf32>
// CHECK-NEXT: vector.mask %arg4 { vector.transfer_write %0, %arg0[%arg2, %arg2] : vector<3xf32>, memref<?x8xf32> } : vector<3xi1>
// CHECK-NEXT: %3 = vector.mask %arg4, %0 { vector.transfer_read %arg1[%arg2], %arg3 : tensor<9xf32>, vector<3xf32> } {note} : vector<3xi1> -> vector<3xf32>
// CHECK-NEXT: vector.mask %arg4 { vector.yield } : vector<3xi1>
func.func @transfers(%m: memref<?x8xf32>, %t: tensor<9xf32>, %i: index, %pad: f32, %mask: vector<3xi1>) {
  %a = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false], permutation_map = affine_map<(i, j) -> (j)>} : memref<?x8xf32>, vector<3xf32>
  %b = vector.transfer_read %m[%i, %i], %pad, %mask {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<?x8xf32>, vector<3x5xf32>
  %c = vector.transfer_write %a, %t[%i], %mask {in_bounds = [true]} : vector<3xf32>, tensor<9xf32>
  vector.mask %mask { vector.transfer_write %a, %m[%i, %i] : vector<3xf32>, memref<?x8xf32> } : vector<3xi1>
  %d = vector.mask %mask, %a { vector.transfer_read %t[%i], %pad : tensor<9xf32>, vector<3xf32> } {note} : vector<3xi1> -> vector<3xf32>
  vector.mask %mask {} : vector<3xi1>
  return
}

// CHECK-LABEL: func.func @arithmetic
// CHECK-NEXT: %0 = vector.contract {indexing_maps = [#[[K:.*]], #[[K]], #{{.*}}], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 {note} : vector<3xf32>, vector<3xf32> into f32
// CHECK-NEXT: %1 = vector.outerproduct %arg0, %arg1 : vector<3xf32>, f32
// CHECK-NEXT: %2 = vector.outerproduct %arg0, %arg1, %1 {kind = #vector.kind<add>} : vector<3xf32>, f32
// CHECK-NEXT: %3 = vector.reduction <maximumf>, %arg0, %arg1 fastmath<nnan> : vector<3xf32> into f32
// CHECK-NEXT: %dest, %accumulated_value = vector.scan <mul>, %arg0, %arg2 {inclusive = false, reduction_dim = 0 : i64} : vector<3xf32>, vector<f32>
// CHECK-NEXT: %vscale = vector.vscale
// CHECK-NEXT: %4 = vector.from_elements %arg1, %0 : vector<2xf32>
// CHECK-NEXT: %res1, %res2 = vector.deinterleave %4 : vector<2xf32> -> vector<1xf32>
func.func @arithmetic(%v: vector<3xf32>, %s: f32, %one: vector<f32>) {
  %a = vector.contract {iterator_types = ["reduction"], indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]}
      %v, %v, %s {note} : vector<3xf32>, vector<3xf32> into f32
  %b = vector.outerproduct %v, %s : vector<3xf32>, f32
  %c = vector.outerproduct %v, %s, %b : vector<3xf32>, f32
  %d = vector.reduction <maximumf>, %v, %s fastmath<nnan> : vector<3xf32> into f32
  %e:2 = vector.scan <mul>, %v, %one {inclusive = false, reduction_dim = 0} : vector<3xf32>, vector<f32>
  %f = vector.vscale
  %g = vector.from_elements %s, %a : vector<2xf32>
  %h:2 = vector.deinterleave %g : vector<2xf32> -> vector<1xf32>
  return
}
