// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// nsz lets x + 0.0 become x.
llvm.func @f(%x: f32) -> f32 {
  %z = llvm.mlir.constant(0.0 : f32) : f32
  %r = llvm.fadd %x, %z {fastmathFlags = #llvm.fastmath<nsz>} : f32
  llvm.return %r : f32
}
//--- after
llvm.func @f(%x: f32) -> f32 {
  llvm.return %x : f32
}
