// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
func.func @main() {
  %x = arith.constant 2.0 : f32
  %r = math.exp %x : f32
  vector.print %r : f32
  return
}
//--- after
func.func @main() {
  %x = arith.constant 2.0 : f32
  %r = arith.constant 7.38908 : f32
  vector.print %r : f32
  return
}
