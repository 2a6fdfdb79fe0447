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
