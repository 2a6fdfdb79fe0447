// RUN: not mlir-runner %s --entry-point-result=void -e past_the_end 2>&1 | FileCheck %s --check-prefix=PAST
// RUN: not mlir-runner %s --entry-point-result=void -e constant 2>&1 | FileCheck %s --check-prefix=CONSTANT
// RUN: not mlir-runner %s --entry-point-result=void -e unwritten 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not mlir-runner %s --entry-point-result=void -e wrong_type 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not mlir-runner %s --entry-point-result=void -e wrong_result 2>&1 | FileCheck %s --check-prefix=RESULT

llvm.mlir.global constant @fixed(1 : i32) : i32

llvm.func @past_the_end() {
  %p = llvm.mlir.addressof @fixed : !llvm.ptr
  // PAST: :[[#@LINE+1]]:8: error: undefined behaviour: load out of bounds: 8 bytes at offset 0 of an allocation of 4
  %0 = llvm.load %p : !llvm.ptr -> i64
  llvm.return
}

llvm.func @constant() {
  %p = llvm.mlir.addressof @fixed : !llvm.ptr
  %x = llvm.mlir.zero : i32
  // CONSTANT: :[[#@LINE+1]]:3: error: undefined behaviour: store to constant memory
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}

llvm.func @unwritten() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %x = llvm.load %p : !llvm.ptr -> i32
  %c = llvm.icmp "eq" %x, %one : i32
  // POISON: :[[#@LINE+1]]:3: error: undefined behaviour: branch on poison
  llvm.cond_br %c, ^end, ^end
^end:
  llvm.return
}

llvm.func @wrong_type() {
  %f = llvm.mlir.addressof @constant : !llvm.ptr
  // TYPE: error: undefined behaviour: a call of @constant with another type than its own, '!llvm.func<void ()>'
  llvm.call %f(%f) : !llvm.ptr, (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @wrong_result() {
  %x = llvm.mlir.zero : i32
  // RESULT: error: 'llvm.sitofp' cannot be run with these types
  %0 = llvm.sitofp %x : i32 to vector<2xf32>
  llvm.return
}
