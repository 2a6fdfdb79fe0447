// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: after: stops: the program did not finish

//--- before
func.func @f(%x: i32) {
  cf.br ^next
^next:
  return
}
//--- after
func.func @f(%x: i32) {
  cf.br ^next
^next:
  cf.br ^next
}
