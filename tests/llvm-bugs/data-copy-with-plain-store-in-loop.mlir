// The loop only writes, through both kinds of store. Cells 1 and 2 end up as 40 and 2.
// RUN: mlir-opt-22 %s --affine-data-copy-generate='generate-dma=false fast-mem-space=0' | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @"

memref.global "private" @cells : memref<3xi64> = dense<[100, 200, 300]>
func.func @main() -> i64 {
  %g = memref.get_global @cells : memref<3xi64>
  %a = arith.constant 40 : i64
  %b = arith.constant 2 : i64
  %last = arith.constant 2 : index
  affine.for %i = 0 to 5 {
    affine.store %a, %g[1] : memref<3xi64>
    memref.store %b, %g[%last] : memref<3xi64>
  }
  %x = affine.load %g[1] : memref<3xi64>
  %y = affine.load %g[2] : memref<3xi64>
  %r = arith.addi %x, %y : i64
  return %r : i64
}
