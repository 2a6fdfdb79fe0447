// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
// With contract, x * x - y may be fused.
func.func @f(%x: f32) -> i1 {
  %z = arith.constant 0.0 : f32
  %q = arith.mulf %x, %x : f32
  %n = arith.negf %q : f32
  %p = arith.mulf %x, %x fastmath<contract> : f32
  %s = arith.addf %p, %n fastmath<contract> : f32
  %r = arith.cmpf oeq, %s, %z : f32
  return %r : i1
}
//--- after
func.func @f(%x: f32) -> i1 {
  %z = arith.constant 0.0 : f32
  %q = arith.mulf %x, %x : f32
  %n = arith.negf %q : f32
  %s = math.fma %x, %x, %n fastmath<contract> : f32
  %r = arith.cmpf oeq, %s, %z : f32
  return %r : i1
}
