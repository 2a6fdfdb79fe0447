// DEFINE: %{bare} = --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// RUN: mlir-opt %s %{bare} --verify-diagnostics
// RUN: mlir-opt %s --finalize-memref-to-llvm %{bare} --verify-diagnostics
// RUN: mlir-opt %s --finalize-memref-to-llvm=use-aligned-alloc %{bare} | FileCheck %s

// CHECK: llvm.func @aligned({{.*}}) -> !llvm.ptr
func.func @aligned(%c: i1, %m: memref<4xi8>) -> memref<4xi8> {
  %0 = memref.alloc() {alignment = 64} : memref<4xi8>
  cf.cond_br %c, ^done(%0 : memref<4xi8>), ^done(%m : memref<4xi8>)
^done(%r: memref<4xi8>):
  // expected-error @below {{cannot give one bare pointer for an allocation that is aligned to more than 16 bytes}}
  return %r : memref<4xi8>
}
