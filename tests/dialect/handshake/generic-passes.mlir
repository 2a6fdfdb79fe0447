// RUN: circt-opt %s --lower-cf-to-handshake --canonicalize --sccp --verify-execution | FileCheck %s
// RUN: circt-opt %s --lower-cf-to-handshake=source-constants --cse --verify-execution | FileCheck %s

// A constant that units inside and outside a loop shared would make each wait for the other.
// CHECK-NOT: arith.constant
// CHECK: handshake.func @count
// CHECK-NOT: arith.constant
func.func @count(%n: i3) -> (i3, i1) {
  %one = arith.constant 1 : i3
  %always = arith.cmpi sge, %n, %n : i3
  %first = arith.addi %n, %one : i3
  cf.br ^loop(%first : i3)
^loop(%i: i3):
  %step = arith.constant 1 : i3
  %next = arith.addi %i, %step : i3
  %same = arith.cmpi sge, %i, %i : i3
  %less = arith.cmpi ne, %next, %n : i3
  %again = arith.select %same, %less, %same : i1
  %both = arith.xori %again, %same : i1
  cf.cond_br %both, ^done, ^loop(%next : i3)
^done:
  return %next, %always : i3, i1
}
