// Both folds are what the flags allow.
// RUN: mlir-opt %s --split-input-file --canonicalize --verify-execution

func.func @f(%x: f32) -> f32 {
  %s = arith.truncf %x fastmath<contract> : f32 to f16
  %e = arith.extf %s fastmath<contract> : f16 to f32
  return %e : f32
}
// -----
func.func @f(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %p = arith.mulf %x, %z fastmath<nnan,nsz> : f32
  %one = arith.constant 1.0 : f32
  %r = math.copysign %one, %p : f32
  return %r : f32
}
