// A half-converted program runs: each cast is between a type and the one that it is lowered to.
// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s

!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>

func.func @main() {
  %c1 = arith.constant 1 : index
  %x = arith.constant 42 : i32
  %m = memref.alloca() : memref<3xi32>
  memref.store %x, %m[%c1] : memref<3xi32>

  // CHECK: 3
  %d = builtin.unrealized_conversion_cast %m : memref<3xi32> to !descriptor
  %size = llvm.extractvalue %d[3, 0] : !descriptor
  vector.print %size : i64

  // CHECK-NEXT: 42
  %data = llvm.extractvalue %d[1] : !descriptor
  %bare = builtin.unrealized_conversion_cast %data : !llvm.ptr to memref<?xi32>
  %0 = memref.load %bare[%c1] : memref<?xi32>
  vector.print %0 : i32

  // CHECK-NEXT: 1
  %u = memref.cast %m : memref<3xi32> to memref<*xi32>
  %pair = builtin.unrealized_conversion_cast %u : memref<*xi32> to !llvm.struct<(i64, ptr)>
  %rank = llvm.extractvalue %pair[0] : !llvm.struct<(i64, ptr)>
  vector.print %rank : i64

  // CHECK-NEXT: 42
  %back = builtin.unrealized_conversion_cast %pair : !llvm.struct<(i64, ptr)> to memref<*xi32>
  %ranked = memref.cast %back : memref<*xi32> to memref<3xi32>
  %1 = memref.load %ranked[%c1] : memref<3xi32>
  vector.print %1 : i32

  // CHECK-NEXT: ( ( 3, 4 ), ( 3, 4 ) )
  %v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %rows = builtin.unrealized_conversion_cast %v : vector<2x2xi8> to !llvm.array<2 x vector<2xi8>>
  %last = llvm.extractvalue %rows[1] : !llvm.array<2 x vector<2xi8>>
  %both = llvm.insertvalue %last, %rows[0] : !llvm.array<2 x vector<2xi8>>
  %w = builtin.unrealized_conversion_cast %both : !llvm.array<2 x vector<2xi8>> to vector<2x2xi8>
  vector.print %w : vector<2x2xi8>
  return
}
