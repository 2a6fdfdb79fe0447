// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s

tosa.variable @total = dense<1.0> : tensor<1xf32>

func.func private @show(%t: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %x = tensor.extract %t[%zero] : tensor<?xf32>
  vector.print %x : f32
  return
}

func.func private @double() {
  %0 = tosa.variable_read @total : tensor<?xf32>
  %1 = tosa.add %0, %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  tosa.variable_write @total, %1 : tensor<?xf32>
  call @show(%1) : (tensor<?xf32>) -> ()
  return
}

func.func @main() {
  // A variable keeps its value between calls.
  // CHECK: 2
  // CHECK-NEXT: 4
  call @double() : () -> ()
  call @double() : () -> ()

  // The mxint8 0x60 is 96/64, and it comes back from a cast to blocks.
  // CHECK-NEXT: 6
  %data = "tosa.const"() <{values = dense<"0x60"> : tensor<32x!tosa.mxint8>}> : () -> tensor<32x!tosa.mxint8>
  %scale = "tosa.const"() <{values = dense<4.0> : tensor<1xf8E8M0FNU>}> : () -> tensor<1xf8E8M0FNU>
  %0 = tosa.cast_from_block_scaled %data, %scale {block_size = BLOCK_SIZE_32} : (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>) -> tensor<?xf32>
  %1:2 = tosa.cast_to_block_scaled %0 {block_size = BLOCK_SIZE_32} : (tensor<?xf32>) -> (tensor<?x!tosa.mxint8>, tensor<?xf8E8M0FNU>)
  %2 = tosa.cast_from_block_scaled %1#0, %1#1 {block_size = BLOCK_SIZE_32} : (tensor<?x!tosa.mxint8>, tensor<?xf8E8M0FNU>) -> tensor<?xf32>
  call @show(%2) : (tensor<?xf32>) -> ()
  return
}
