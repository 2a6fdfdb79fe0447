// Each of the four rounds adds 10 to cell 0 before the second loop reads it.
// RUN: mlir-opt-22 %s --affine-loop-fusion='mode=producer maximal' | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @"

func.func @spoil(%m: memref<4xi64>) {
  %at = arith.constant 0 : index
  %ten = arith.constant 10 : i64
  %x = memref.load %m[%at] : memref<4xi64>
  %y = arith.addi %x, %ten : i64
  memref.store %y, %m[%at] : memref<4xi64>
  return
}
func.func @relay(%mid: memref<4xi64>, %out: memref<4xi64>) {
  %one = arith.constant 1 : i64
  affine.for %i = 0 to 4 {
    affine.store %one, %mid[%i] : memref<4xi64>
    func.call @spoil(%mid) : (memref<4xi64>) -> ()
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %mid[%i] : memref<4xi64>
    affine.store %v, %out[%i] : memref<4xi64>
  }
  return
}
func.func @main() -> i64 {
  %mid = memref.alloca() : memref<4xi64>
  %out = memref.alloca() : memref<4xi64>
  call @relay(%mid, %out) : (memref<4xi64>, memref<4xi64>) -> ()
  %r = affine.load %out[0] : memref<4xi64>
  return %r : i64
}
