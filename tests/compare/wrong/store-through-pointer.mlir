// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: before: {{.*}} in argument #0

//--- before
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
//--- after
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  llvm.return
}
