// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after
// RUN: not mlir-runner --same-as-poison --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: @f(false, poison)

//--- before
func.func @f(%p: i1, %q: i1) -> i1 {
  %no = arith.constant false
  %r = arith.select %p, %q, %no : i1
  return %r : i1
}
//--- after
func.func @f(%p: i1, %q: i1) -> i1 {
  %no = arith.constant false
  %r = arith.andi %p, %q : i1
  return %r : i1
}
