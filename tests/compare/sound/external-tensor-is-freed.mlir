// The caller owns the buffer of a tensor that an external function returns.
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s

func.func private @make() -> tensor<2xi32>
func.func @first() -> i32 {
  %c0 = arith.constant 0 : index
  %t = call @make() : () -> tensor<2xi32>
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r : i32
}
