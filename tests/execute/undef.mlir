// Bits that are undef do not spoil the others, as poison does.
// RUN: mlir-runner %s -e first_byte --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: mlir-runner %s -e bit_field --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --mem2reg --verify-execution -o %t 2> %t.remarks
// RUN: mlir-runner %t -e first_byte --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: mlir-runner %t -e bit_field --entry-point-result=i32 | FileCheck %s --match-full-lines
// CHECK: 42

// RUN: not mlir-runner %s -e still_undefined --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not mlir-runner %s -e stored_poison --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: error: undefined behaviour: the result of @{{.*}} is poison

llvm.func @first_byte() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %x = llvm.mlir.constant(42 : i8) : i8
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p : i8, !llvm.ptr
  %word = llvm.load %p : !llvm.ptr -> i32
  %byte = llvm.trunc %word : i32 to i8
  %r = llvm.zext %byte : i8 to i32
  llvm.return %r : i32
}

llvm.func @bit_field() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %others = llvm.mlir.constant(-127 : i32) : i32
  %field = llvm.mlir.constant(84 : i32) : i32
  %mask = llvm.mlir.constant(63 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %old = llvm.load %p : !llvm.ptr -> i32
  %cleared = llvm.and %old, %others : i32
  %new = llvm.or %cleared, %field : i32
  llvm.store %new, %p : i32, !llvm.ptr
  %word = llvm.load %p : !llvm.ptr -> i32
  %shifted = llvm.lshr %word, %one : i32
  %r = llvm.and %shifted, %mask : i32
  llvm.return %r : i32
}

llvm.func @still_undefined() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %undef = llvm.mlir.undef : i32
  %sum = llvm.add %undef, %one : i32
  %r = llvm.and %sum, %one : i32
  llvm.return %r : i32
}

llvm.func @stored_poison() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %poison = llvm.mlir.poison : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %poison, %p : i32, !llvm.ptr
  %word = llvm.load %p : !llvm.ptr -> i32
  %r = llvm.and %word, %zero : i32
  llvm.return %r : i32
}
