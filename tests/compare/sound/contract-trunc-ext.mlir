// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// LLVM 22's --canonicalize: contract lets extf of truncf become its operand.
func.func @f(%x: f32) -> f32 {
  %s = arith.truncf %x fastmath<contract> : f32 to f16
  %e = arith.extf %s fastmath<contract> : f16 to f32
  return %e : f32
}
//--- after
module {
  func.func @f(%arg0: f32) -> f32 {
    return %arg0 : f32
  }
}
