// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// LLVM 22's --normalize-memrefs: the new type reads the same bytes.
func.func @f(%m: memref<4xi32, strided<[2]>>) -> i32 {
  %v = affine.load %m[1] : memref<4xi32, strided<[2]>>
  return %v : i32
}
func.func @g(%m: memref<2x3xi32, affine_map<(i, j) -> (j * 2 + i)>>) -> i32 {
  %v = affine.load %m[0, 1] : memref<2x3xi32, affine_map<(i, j) -> (j * 2 + i)>>
  return %v : i32
}
//--- after
#map = affine_map<() -> (1)>
#map1 = affine_map<() -> (0)>
module {
  func.func @f(%arg0: memref<7xi32>) -> i32 {
    %0 = affine.apply #map()
    %1 = affine.load %arg0[2] : memref<7xi32>
    return %1 : i32
  }
  func.func @g(%arg0: memref<6xi32>) -> i32 {
    %0 = affine.apply #map1()
    %1 = affine.apply #map()
    %2 = affine.load %arg0[2] : memref<6xi32>
    return %2 : i32
  }
}
