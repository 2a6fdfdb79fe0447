// RUN: not mlir-runner %s -e stuck --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=STUCK
// RUN: not mlir-runner %s -e wraps --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=WRAPS

func.func @stuck() {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  // STUCK: :[[@LINE+1]]:3: error: {{.*}}the step of 'scf.for' must be positive, but is 0
  scf.for %i = %zero to %one step %zero : i8 {}
  return
}

func.func @wraps() {
  %from = arith.constant 100 : i8
  %to = arith.constant 127 : i8
  // WRAPS: :[[@LINE+1]]:3: error: {{.*}}the induction variable of 'scf.for' overflows
  scf.for %i = %from to %to step %from : i8 {}
  return
}
