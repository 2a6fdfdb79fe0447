// RUN: mlir-translate --mlir-to-llvmir %s --split-input-file --verify-diagnostics
// RUN: not mlir-translate %s 2>&1 | FileCheck %s
// CHECK: mlir-translate: no translation is given

// expected-error @below {{cannot be converted to LLVM IR: 'func.func' is not in the llvm dialect; lower it first}}
func.func private @f()

// -----

llvm.func @f(%x: i64) {
  // expected-error @below {{'builtin.unrealized_conversion_cast' is not in the llvm dialect}}
  %0 = builtin.unrealized_conversion_cast %x : i64 to index
  llvm.return
}

// -----

llvm.func @f(%x: i8) {
  // expected-error @below {{there is no trunc from 'i8' to 'i16'}}
  %0 = llvm.trunc %x : i8 to i16
  llvm.return
}

// -----

llvm.func @f(%x: i8) {
  // expected-error @below {{the case 1 occurs twice}}
  llvm.switch %x : i8, ^end [1: ^end, 1: ^end]
^end:
  llvm.return
}

// -----

// expected-error @below {{a constant of type 'i32' cannot have the value 1.000000e+00 : f64}}
llvm.mlir.global @g(1.0) : i32

// -----

// expected-error @below {{constants have more than the limit of 67108864 elements}}
llvm.mlir.global @g(dense<1> : tensor<1000000000xi64>) : !llvm.array<1000000000 x i64>

// -----

// expected-error @below {{the struct "a" contains itself}}
llvm.func @f(!llvm.struct<"a", (struct<"a">)>)

// -----

llvm.mlir.global @g() : i64 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
  // expected-error @below {{this 'llvm.udiv' does not give a constant}}
  %2 = llvm.udiv %1, %1 : i64
  llvm.return %2 : i64
}

// -----

// expected-error @unknown {{a recursive reference to a node that is nowhere defined}}
llvm.func @f() loc(fused<#llvm.di_subprogram<recId = distinct[0]<>, isRecSelf = true>>["f"])
