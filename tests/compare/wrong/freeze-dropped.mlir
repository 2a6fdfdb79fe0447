// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: after: returns poison

//--- before
llvm.func @f() -> i32 {
  %p = llvm.mlir.poison : i32
  %r = llvm.freeze %p : i32
  llvm.return %r : i32
}
//--- after
llvm.func @f() -> i32 {
  %p = llvm.mlir.poison : i32
  %r = llvm.freeze %p : i32
  llvm.return %p : i32
}
