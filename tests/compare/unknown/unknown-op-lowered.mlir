// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: could not run @f: the use of 'toy.twice' has changed
// CHECK: error: --same-as found no function

//--- before
func.func @f(%x: i32) -> i32 {
  %r = "toy.twice"(%x) : (i32) -> i32
  return %r : i32
}
//--- after
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
