// RUN: mlir-opt %s --drop-equivalent-buffer-results --verify-execution | FileCheck %s
// A function returns a copy of its argument, but its caller goes on writing to the original.
// RUN: mlir-opt %s --buffer-deallocation-pipeline | mlir-runner -e main --entry-point-result=i32 | FileCheck %s --check-prefix=VALUE
// VALUE: {{^}}7{{$}}

// CHECK: func.func private @same(%arg0: memref<i32>, %arg1: i32) -> i32
func.func private @same(%m: memref<i32>, %n: i32) -> (memref<*xi32>, i32) {
  %unranked = memref.cast %m : memref<i32> to memref<*xi32>
  return %unranked, %n : memref<*xi32>, i32
}

// CHECK: func.func @public(%arg0: memref<i32>) -> memref<i32>
func.func @public(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}

// CHECK: func.func private @named(%arg0: memref<i32>) -> memref<i32>
func.func private @named(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}

// CHECK: call @same({{.*}}) : (memref<i32>, i32) -> i32
func.func @main() -> i32 {
  %address = func.constant @named : (memref<i32>) -> memref<i32>
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %zero, %m[] : memref<i32>
  %r:2 = call @same(%m, %seven) : (memref<i32>, i32) -> (memref<*xi32>, i32)
  %ranked = memref.cast %r#0 : memref<*xi32> to memref<i32>
  memref.store %r#1, %ranked[] : memref<i32>
  %result = memref.load %m[] : memref<i32>
  return %result : i32
}
