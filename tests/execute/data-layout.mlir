// Passes and the interpreter agree on what the module says of its target.
// RUN: split-file %s %t
// RUN: mlir-runner %t/index.mlir --entry-point-result=i64 | FileCheck %s --check-prefix=FIVE --match-full-lines
// RUN: mlir-opt %t/index.mlir --canonicalize --verify-execution | mlir-runner --entry-point-result=i64 | FileCheck %s --check-prefix=FIVE --match-full-lines
// RUN: mlir-opt %t/index.mlir --inline --canonicalize --verify-execution | FileCheck %s --check-prefix=FOLDED
// RUN: mlir-opt %t/index.mlir --convert-to-llvm --verify-execution | mlir-runner --entry-point-result=i64 | FileCheck %s --check-prefix=FIVE --match-full-lines
// RUN: mlir-runner %t/flag.mlir --entry-point-result=i64 --32-bit-index | FileCheck %s --check-prefix=FIVE --match-full-lines
// FIVE: 5
// FOLDED: arith.constant 5 : i64

// RUN: mlir-runner %t/big.mlir --entry-point-result=i32 | FileCheck %s --check-prefix=BIG --match-full-lines
// RUN: mlir-opt %t/big.mlir --mem2reg --verify-execution -o %t/promoted.mlir
// RUN: FileCheck %s --check-prefix=PROMOTED --input-file=%t/promoted.mlir --implicit-check-not=llvm.alloca
// RUN: mlir-runner %t/promoted.mlir --entry-point-result=i32 | FileCheck %s --check-prefix=BIG --match-full-lines
// BIG: 2306
// PROMOTED: llvm.func @main

// RUN: mlir-runner %t/pointers.mlir --entry-point-result=i32 | FileCheck %s --check-prefix=SIZE --match-full-lines
// RUN: mlir-opt %t/pointers.mlir --inline --verify-execution | FileCheck %s --check-prefix=COPY
// SIZE: 19
// COPY: %[[BYTES:.*]] = llvm.mlir.constant(12 : i64)
// COPY: "llvm.intr.memcpy"(%{{.*}}, %{{.*}}, %[[BYTES]])

// RUN: not mlir-runner %t/wide.mlir --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: error: an index of 128 bits cannot be run

//--- index.mlir
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func private @there_and_back(%x: i64) -> i64 {
    %i = arith.index_cast %x : i64 to index
    %r = arith.index_cast %i : index to i64
    return %r : i64
  }
  func.func @main() -> i64 {
    %x = arith.constant 4294967301 : i64
    %r = call @there_and_back(%x) : (i64) -> i64
    return %r : i64
  }
}

//--- flag.mlir
func.func @main() -> i64 {
  %x = arith.constant 4294967301 : i64
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}

//--- big.mlir
module attributes {llvm.data_layout = "E-i64:64"} {
  llvm.func @main() -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %word = llvm.mlir.constant(0x01020304 : i32) : i32
    %nine = llvm.mlir.constant(9 : i8) : i8
    %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.store %word, %p : i32, !llvm.ptr
    llvm.store %nine, %p : i8, !llvm.ptr
    %half = llvm.load %p : !llvm.ptr -> i16
    %r = llvm.zext %half : i16 to i32
    llvm.return %r : i32
  }
}

//--- pointers.mlir
!pair = !llvm.struct<(ptr, i64)>
module attributes {llvm.data_layout = "e-p:32:32"} {
  llvm.func @follow(%pair: !llvm.ptr {llvm.byval = !pair}) -> i32 {
    %p = llvm.load %pair : !llvm.ptr -> !llvm.ptr
    %x = llvm.load %p : !llvm.ptr -> i32
    llvm.return %x : i32
  }
  llvm.func @main() -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %seven = llvm.mlir.constant(7 : i32) : i32
    %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    %pair = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
    llvm.store %seven, %cell : i32, !llvm.ptr
    llvm.store %cell, %pair : !llvm.ptr, !llvm.ptr
    %x = llvm.call @follow(%pair) : (!llvm.ptr) -> i32
    %null = llvm.mlir.zero : !llvm.ptr
    %end = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !pair
    %size = llvm.ptrtoint %end : !llvm.ptr to i32
    %r = llvm.add %x, %size : i32
    llvm.return %r : i32
  }
}

//--- wide.mlir
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 128>} {
  func.func @main() {
    return
  }
}
