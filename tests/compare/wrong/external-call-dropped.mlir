// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func private @record(i32)
func.func @f(%x: i32) {
  call @record(%x) : (i32) -> ()
  return
}
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
//--- after
func.func private @record(i32)
func.func @f(%x: i32) {
  return
}
func.func @id(%x: i32) -> i32 {
  return %x : i32
}
