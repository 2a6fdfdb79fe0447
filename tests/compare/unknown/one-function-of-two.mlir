// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: could not run @g: there is no way to make a value of type '() -> ()'
// CHECK: error: --same-as compared only 1 of the 2 functions

//--- before
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
func.func @g(%call: () -> ()) {
  return
}
//--- after
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
func.func @g(%call: () -> ()) {
  return
}
