// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// scf.parallel reduces in an unspecified order.
func.func @f(%m: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %z = arith.constant 0.0 : f32
  %r = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%z) -> f32 {
    %v = memref.load %m[%i] : memref<8xf32>
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}
//--- after
func.func @f(%m: memref<8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %z = arith.constant 0.0 : f32
  %c7 = arith.constant 7 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %z) -> f32 {
    %j = arith.subi %c7, %i : index
    %v = memref.load %m[%j] : memref<8xf32>
    %s = arith.addf %a, %v : f32
    scf.yield %s : f32
  }
  return %r : f32
}
