// RUN: mlir-opt %s --convert-to-llvm | mlir-runner --same-as %s | FileCheck %s
// CHECK: functions that behave the same: 1

// RUN: mlir-opt %s --convert-to-llvm -o %t
// RUN: echo 'func.func @twice(%x: i8) -> i8 { return %x : i8 }' | not mlir-runner --same-as %t 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: the input has changed the behaviour of @twice(

// RUN: echo 'module {}' | not mlir-runner --same-as %s 2>&1 | FileCheck %s --check-prefix=GONE
// GONE: error: the input has changed the behaviour of @twice()
// GONE: after:  is not defined

func.func @twice(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  return %0 : i8
}
