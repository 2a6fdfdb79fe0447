// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
func.func @main() {
  %nan = arith.constant 0x7FC00000 : f32
  vector.print %nan : f32
  return
}
//--- after
func.func @main() {
  %nan = arith.constant 0xFFC00000 : f32
  vector.print %nan : f32
  return
}
