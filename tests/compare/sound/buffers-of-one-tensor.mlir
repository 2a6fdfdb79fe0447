// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
func.func @f(%t: tensor<?xi32>) -> (memref<?xi32>, memref<?xi32>) {
  %a = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  %b = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  return %a, %b : memref<?xi32>, memref<?xi32>
}
//--- after
func.func @f(%t: tensor<?xi32>) -> (memref<?xi32>, memref<?xi32>) {
  %a = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  %b = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  return %a, %a : memref<?xi32>, memref<?xi32>
}
