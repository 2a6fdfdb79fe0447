// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: changed the behaviour of @f(

//--- before
func.func @f(%t: i1) {
  cf.assert %t, "no"
  return
}
//--- after
func.func @f(%t: i1) {
  return
}
