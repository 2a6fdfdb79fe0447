// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s

// The scale stands for its exponent alone, whatever the flags allow.
func.func @contracted_scale(%x: tensor<4xf32>) -> tensor<4xf16> {
  %0 = arith.scaling_truncf %x, %x fastmath<contract> : tensor<4xf32>, tensor<4xf32> to tensor<4xf16>
  return %0 : tensor<4xf16>
}

// The logarithm of zero is poison here, and a call of libm only passes it on.
func.func @poison_into_libm(%x: f32) -> f32 {
  %zero = arith.subf %x, %x : f32
  %0 = math.log %zero fastmath<ninf> : f32
  %1 = math.atanh %0 : f32
  %never = arith.cmpf olt, %x, %x : f32
  %2 = arith.select %never, %1, %x : f32
  return %2 : f32
}
