// RUN: mlir-opt %s --canonicalize | mlir-opt | FileCheck %s

// This function is no affine scope, so its argument stays a dimension, and may not be squared.
// CHECK-COUNT-2: affine.apply
spirv.func @square(%x: i32) -> i32 "None" {
  %i = arith.index_cast %x : i32 to index
  %0 = affine.apply affine_map<(d) -> (d + 1)>(%i)
  %1 = affine.apply affine_map<(d)[s] -> (d * s)>(%i)[%0]
  %2 = arith.index_cast %1 : index to i32
  spirv.ReturnValue %2 : i32
}
