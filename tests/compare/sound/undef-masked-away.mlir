// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// undef is not poison: undef & 0 is 0, as in a bit-field write.
llvm.func @f(%x: i32) -> i32 {
  %low = llvm.mlir.constant(255 : i32) : i32
  %r = llvm.and %x, %low : i32
  llvm.return %r : i32
}
//--- after
llvm.func @f(%x: i32) -> i32 {
  %low = llvm.mlir.constant(255 : i32) : i32
  %high = llvm.mlir.constant(-256 : i32) : i32
  %u = llvm.mlir.undef : i32
  %a = llvm.and %u, %high : i32
  %b = llvm.and %x, %low : i32
  %w = llvm.or %a, %b : i32
  %r = llvm.and %w, %low : i32
  llvm.return %r : i32
}
