// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @main(

//--- before
func.func @main() {
  %x = arith.constant 2.0 : f32
  %s = math.sqrt %x : f32
  %n = arith.constant 7 : i32
  vector.print %n : i32
  return
}
//--- after
func.func @main() {
  %x = arith.constant 2.0 : f32
  %s = math.sqrt %x : f32
  %n = arith.constant 8 : i32
  vector.print %n : i32
  return
}
