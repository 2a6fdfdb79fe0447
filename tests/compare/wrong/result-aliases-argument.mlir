// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: before: {{.*}}result #0 has memory of its own
// CHECK: after: {{.*}}result #0 is argument #0

//--- before
func.func @f(%m: memref<2xi32>) -> memref<2xi32> {
  %copy = memref.alloc() : memref<2xi32>
  memref.copy %m, %copy : memref<2xi32> to memref<2xi32>
  return %copy : memref<2xi32>
}
//--- after
func.func @f(%m: memref<2xi32>) -> memref<2xi32> {
  %copy = memref.alloc() : memref<2xi32>
  memref.copy %m, %copy : memref<2xi32> to memref<2xi32>
  return %m : memref<2xi32>
}
