// RUN: mlir-opt %s --loop-invariant-code-motion | FileCheck %s

// Only a division that cannot fail may leave a loop that might never run.
// CHECK:      arith.remui %{{.*}}, %c-1_i32
// CHECK-NEXT: arith.floordivsi %{{.*}}, %c3_i32
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.remsi
// CHECK-NEXT: arith.floordivsi
// CHECK-NEXT: arith.remui
func.func @divisions(%n: index, %x: i32) {
  %three = arith.constant 3 : i32
  %minus_one = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.remui %x, %minus_one : i32
    %1 = arith.floordivsi %x, %three : i32
    %2 = arith.remsi %x, %minus_one : i32
    %3 = arith.floordivsi %x, %x : i32
    %4 = arith.remui %x, %x : i32
  }
  return
}
