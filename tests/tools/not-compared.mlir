// RUN: not polygeist-opt %s --convert-polygeist-to-llvm --verify-execution 2>&1 | FileCheck %s

// CHECK-DAG: remark: --verify-execution could not run @sized: a 'memref<?xi8>' is passed without its sizes
func.func @sized(%m: memref<?xi8>) -> memref<?xi8> {
  return %m : memref<?xi8>
}

// CHECK-DAG: remark: --verify-execution could not run @nested: there is no way to make elements of type
func.func @nested(%m: memref<2xi8>, %all: memref<1xmemref<2xi8>>) {
  %c0 = arith.constant 0 : index
  memref.store %m, %all[%c0] : memref<1xmemref<2xi8>>
  return
}

// CHECK-DAG: remark: --verify-execution could not run @huge: an argument has too many fields
llvm.func @huge(%a: !llvm.array<100000 x array<100000 x i8>>) {
  llvm.return
}
