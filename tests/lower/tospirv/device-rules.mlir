// RUN: mlir-opt %s --convert-to-spirv=client-api=vulkan --verify-execution 2>&1 | FileCheck %s --implicit-check-not=remark

// CHECK: spirv.module {{.*}}Int64Atomics
// CHECK: !spirv.array<4 x vector<3xf32>, stride=16>
func.func @triples(%m: memref<4xvector<3xf32>>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %v = memref.load %m[%c3] : memref<4xvector<3xf32>>
  memref.store %v, %m[%c1] : memref<4xvector<3xf32>>
  return
}

func.func @wide_atomic(%m: memref<i64>) {
  %one = arith.constant 1 : i64
  %old = memref.atomic_rmw addi %one, %m[] : (i64, memref<i64>) -> i64
  return
}

// CHECK-LABEL: @counts(
// CHECK-COUNT-3: spirv.BitCount %{{.*}} : i32
func.func @counts(%narrow: i8, %wide: i64) -> (i8, i64) {
  %0 = math.ctpop %narrow : i8
  %1 = math.ctlz %wide : i64
  return %0, %1 : i8, i64
}
