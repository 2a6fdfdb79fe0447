// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
!tiled = memref<4xi32, affine_map<(i) -> (i mod 2, i floordiv 2)>>
func.func private @fill(!tiled)
func.func @f(%m: !tiled) -> (i32, !tiled) {
  call @fill(%m) : (!tiled) -> ()
  %r = affine.load %m[1] : !tiled
  %new = memref.alloc() : !tiled
  affine.store %r, %new[1] : !tiled
  return %r, %new : i32, !tiled
}
//--- after
!tiled = memref<2x2xi32>
func.func private @fill(!tiled)
func.func @f(%m: !tiled) -> (i32, !tiled) {
  call @fill(%m) : (!tiled) -> ()
  %r = affine.load %m[1, 0] : !tiled
  %new = memref.alloc() : !tiled
  affine.store %r, %new[1, 0] : !tiled
  return %r, %new : i32, !tiled
}
