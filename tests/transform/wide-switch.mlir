// Changes to the edges of a wide switch are made in one batch.

// RUN: mlir-opt %s --canonicalize=region-simplify=aggressive --verify-execution | FileCheck %s
// RUN: mlir-opt %s --convert-func-to-llvm --convert-cf-to-llvm --verify-execution | FileCheck %s --check-prefix=LOWERED

// CHECK: cf.switch
// CHECK-NEXT: default: ^[[TIMES:bb[0-9]+]](%arg1 : index),
// CHECK-NEXT: 0: ^[[TIMES]](%arg2 : index),
// CHECK-NEXT: 1: ^[[SUM:bb[0-9]+]](%arg1 : index),
// CHECK: 8: ^[[SUM]](%arg2 : index)
// LOWERED: llvm.switch
// LOWERED: 8: ^bb{{[0-9]+}}(%arg2, %arg0, %arg1 : i64, i8, i64)
func.func @edges(%k: i8, %x: index, %y: index) -> index {
  cf.switch %k : i8, [
    default: ^times_x,
    0: ^times_y,
    1: ^sum(%x, %k, %x : index, i8, index),
    2: ^sum(%y, %k, %x : index, i8, index),
    3: ^sum(%x, %k, %x : index, i8, index),
    4: ^sum(%y, %k, %x : index, i8, index),
    5: ^sum(%x, %k, %x : index, i8, index),
    6: ^sum(%y, %k, %x : index, i8, index),
    7: ^sum(%x, %k, %x : index, i8, index),
    8: ^sum(%y, %k, %x : index, i8, index)
  ]
^times_x:
  %0 = arith.muli %x, %x : index
  return %0 : index
^times_y:
  %1 = arith.muli %y, %y : index
  return %1 : index
^sum(%used: index, %dead: i8, %same: index):
  %2 = arith.addi %used, %same : index
  return %2 : index
}
