// Undefined behaviour and exhausted limits are errors at the operation, never garbage.

// RUN: not mlir-runner %s -e divide --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=DIVIDE
func.func @divide() -> i32 {
  %zero = arith.constant 0 : i32
  // DIVIDE: errors.mlir:[[@LINE+1]]:8: error: undefined behaviour: division by zero
  %r = arith.remui %zero, %zero : i32
  return %r : i32
}

// RUN: not mlir-runner %s -e branch --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=BRANCH
func.func @branch() {
  %big = arith.constant 127 : i8
  %wrapped = arith.addi %big, %big overflow<nsw> : i8
  %less = arith.cmpi slt, %wrapped, %big : i8
  // BRANCH: errors.mlir:[[@LINE+1]]:3: error: undefined behaviour: branch on poison
  cf.cond_br %less, ^end, ^end
^end:
  return
}

// RUN: not mlir-runner %s -e spin --entry-point-result=void --max-steps=1000 2>&1 | FileCheck %s --check-prefix=SPIN
func.func @spin() {
  cf.br ^again
^again:
  // SPIN: errors.mlir:[[@LINE+1]]:3: error: the program did not finish within the limit of 1000 steps
  cf.br ^again
}

// RUN: not mlir-runner %s -e recurse --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=RECURSE
func.func @recurse() {
  // RECURSE: errors.mlir:[[@LINE+1]]:3: error: calls are nested deeper than the limit of 100000
  call @recurse() : () -> ()
  return
}

// RUN: not mlir-runner %s -e foreign --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=FOREIGN
func.func private @launch()
func.func @foreign() {
  // FOREIGN: errors.mlir:[[@LINE+1]]:3: error: call to the external function 'launch', which is not built in
  call @launch() : () -> ()
  return
}

// RUN: not mlir-runner %s -e twice --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not mlir-runner %s -e huge --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=HUGE
func.func private @malloc(i64) -> i64
func.func private @free(i64)
func.func @twice() {
  %size = arith.constant 8 : i64
  %block = call @malloc(%size) : (i64) -> i64
  call @free(%block) : (i64) -> ()
  // TWICE: errors.mlir:[[@LINE+1]]:3: error: undefined behaviour: free after free
  call @free(%block) : (i64) -> ()
  return
}
func.func @huge() {
  %size = arith.constant 0x10000000000 : i64
  // HUGE: errors.mlir:[[@LINE+1]]:12: error: the program needs more memory than the limit of 2147483648 bytes
  %block = call @malloc(%size) : (i64) -> i64
  return
}

// RUN: not mlir-runner %s -e launch --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=DECLARED
// DECLARED: Error: entry point not found
// RUN: not mlir-runner %s -e divide --entry-point-result=i64 2>&1 | FileCheck %s --check-prefix=RESULT
// RESULT: Error: only single i64 function result supported
