// DEFINE: %{bare} = --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// RUN: mlir-opt %s %{bare} --convert-to-llvm --verify-execution | FileCheck %s
// RUN: mlir-opt %s --finalize-memref-to-llvm %{bare} --convert-to-llvm --verify-execution | FileCheck %s

memref.global constant @table : memref<2xi8> = dense<[3, 4]>

// A global has no allocated pointer.
// CHECK-LABEL: @global(
// CHECK: %[[DATA:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK-NEXT: llvm.return %[[DATA]]
func.func private @global() -> memref<2xi8> {
  %0 = memref.get_global @table : memref<2xi8>
  return %0 : memref<2xi8>
}

// CHECK-LABEL: @second(
// CHECK: llvm.getelementptr
// CHECK: %[[DATA:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK-NEXT: llvm.return %[[DATA]]
func.func private @second(%m: memref<2xi8>) -> memref<1xi8> {
  %c1 = arith.constant 1 : index
  %0 = memref.view %m[%c1][] : memref<2xi8> to memref<1xi8>
  return %0 : memref<1xi8>
}

// CHECK-LABEL: @fresh(
// CHECK: %[[ALLOCATED:.*]] = llvm.extractvalue %{{.*}}[0]
// CHECK-NEXT: llvm.return %[[ALLOCATED]]
func.func private @fresh(%x: i8) -> memref<i8> {
  %0 = memref.alloc() {alignment = 16} : memref<i8>
  memref.store %x, %0[] : memref<i8>
  return %0 : memref<i8>
}

func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %table = call @global() : () -> memref<2xi8>
  %second = call @second(%table) : (memref<2xi8>) -> memref<1xi8>
  %x = memref.load %second[%c0] : memref<1xi8>
  %copy = call @fresh(%x) : (i8) -> memref<i8>
  %y = memref.load %copy[] : memref<i8>
  memref.dealloc %copy : memref<i8>
  return %y : i8
}
