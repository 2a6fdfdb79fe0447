// An unregistered operation, such as gpu.module, may be a symbol table.
// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics --canonicalize --sccp | FileCheck %s

// CHECK: llvm.mlir.addressof @shared
// CHECK: llvm.call @device
// CHECK: llvm.call @outside
llvm.func @outside()
"gpu.module"() ({
  llvm.mlir.global internal @shared(0 : i32) : i32
  llvm.func @device(!llvm.ptr)
  llvm.func @kernel() {
    %0 = llvm.mlir.addressof @shared : !llvm.ptr
    llvm.call @device(%0) : (!llvm.ptr) -> ()
    llvm.call @outside() : () -> ()
    llvm.return
  }
}) {sym_name = "kernels"} : () -> ()

// -----

"gpu.module"() ({
  llvm.func @kernel() {
    // expected-error @below {{'missing' does not reference a symbol in the current scope}}
    llvm.call @missing() : () -> ()
    llvm.return
  }
}) {sym_name = "kernels"} : () -> ()
