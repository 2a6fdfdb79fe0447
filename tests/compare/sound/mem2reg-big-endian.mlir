// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// LLVM 22's --mem2reg: the first byte of a big-endian word is its highest.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">, llvm.data_layout = "E-m:e-i64:64-n32:64", llvm.target_triple = "powerpc64-unknown-linux-gnu"} {
llvm.func @first(%x: i32) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  %b = llvm.load %p : !llvm.ptr -> i8
  llvm.return %b : i8
}
}
//--- after
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">, llvm.data_layout = "E-m:e-i64:64-n32:64", llvm.target_triple = "powerpc64-unknown-linux-gnu"} {
  llvm.func @first(%arg0: i32) -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(24 : i32) : i32
    %2 = llvm.lshr %arg0, %1 : i32
    %3 = llvm.trunc %2 : i32 to i8
    llvm.return %3 : i8
  }
}
