// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// LLVM 22's --mem2reg: the undef bits are masked away.
llvm.func @f(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p : i8, !llvm.ptr
  %b = llvm.load %p : !llvm.ptr -> i8
  llvm.return %b : i8
}
//--- after
module {
  llvm.func @f(%arg0: i8) -> i8 {
    %0 = llvm.mlir.undef : i32
    %1 = llvm.mlir.constant(1 : i32) : i32
    %2 = llvm.zext %arg0 : i8 to i32
    %3 = llvm.mlir.constant(-256 : i32) : i32
    %4 = llvm.and %0, %3 : i32
    %5 = llvm.or %4, %2 : i32
    %6 = llvm.trunc %5 : i32 to i8
    llvm.return %6 : i8
  }
}
