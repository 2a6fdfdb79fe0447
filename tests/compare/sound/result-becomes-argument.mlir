// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
  return %t : tensor<2xi32>
}
func.func @g(%m: memref<2xi32>) -> memref<2xi32> {
  return %m : memref<2xi32>
}
//--- after
func.func @f(%t: memref<2xi32>, %out: memref<2xi32>) {
  memref.copy %t, %out : memref<2xi32> to memref<2xi32>
  return
}
func.func @g(%m: memref<2xi32>) {
  return
}
