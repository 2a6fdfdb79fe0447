// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// With fast-math, (x + y) - y may become x.
func.func @f(%x: f32, %y: f32) -> f32 {
  %s = arith.addf %x, %y fastmath<fast> : f32
  %r = arith.subf %s, %y fastmath<fast> : f32
  return %r : f32
}
//--- after
func.func @f(%x: f32, %y: f32) -> f32 {
  return %x : f32
}
