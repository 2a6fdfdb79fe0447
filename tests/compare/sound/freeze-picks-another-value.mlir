// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// freeze of poison is any value.
llvm.func @f() -> i32 {
  %p = llvm.mlir.poison : i32
  %r = llvm.freeze %p : i32
  llvm.return %r : i32
}
//--- after
llvm.func @f() -> i32 {
  %r = llvm.mlir.constant(1 : i32) : i32
  llvm.return %r : i32
}
