// Fusion interleaves operations whose effects are not known.
// RUN: mlir-opt-22 %s --allow-unregistered-dialect --affine-loop-fusion | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @echo"

func.func @echo() {
  %line = memref.alloc() : memref<4xi8>
  affine.for %i = 0 to 4 {
    %c = "ext.read"() : () -> i8
    affine.store %c, %line[%i] : memref<4xi8>
  }
  affine.for %i = 0 to 4 {
    %c = affine.load %line[%i] : memref<4xi8>
    "ext.write"(%c) : (i8) -> ()
  }
  return
}
