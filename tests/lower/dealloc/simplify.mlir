// RUN: mlir-opt %s --buffer-deallocation-simplification --verify-execution | FileCheck %s

// CHECK-LABEL: @known
// CHECK: %[[A:.*]] = memref.alloc
// CHECK: bufferization.dealloc (%[[A]] : memref<2xi32>) if (%arg1){{$}}
// CHECK-NOT: bufferization.dealloc
// CHECK: return %false{{.*}}, %arg2
func.func @known(%outside: memref<2xi32>, %c: i1, %d: i1) -> (i1, i1) {
  %false = arith.constant false
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  %view = memref.cast %b : memref<2xi32> to memref<?xi32>
  %r:2 = bufferization.dealloc (%a, %b, %outside : memref<2xi32>, memref<2xi32>, memref<2xi32>) if (%c, %d, %false)
    retain (%outside, %view : memref<2xi32>, memref<?xi32>)
  return %r#0, %r#1 : i1, i1
}

// CHECK-LABEL: @chosen
// CHECK-COUNT-2: bufferization.dealloc (%{{[a-z_0-9]*}} : memref<2xi32>) if (%true) retain (%0 : memref<2xi32>)
// CHECK: arith.ori
func.func @chosen(%c: i1) -> i1 {
  %true = arith.constant true
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  %either = arith.select %c, %a, %b : memref<2xi32>
  %r = bufferization.dealloc (%a, %b : memref<2xi32>, memref<2xi32>) if (%true, %true) retain (%either : memref<2xi32>)
  return %r : i1
}
