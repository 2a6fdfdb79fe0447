// RUN: mlir-opt %s -p 'builtin.module(func.func(cse))' | FileCheck %s --check-prefixes=CHECK,OUTER
// RUN: mlir-opt %s -pass-pipeline='any(any(cse))' --verify-roundtrip | FileCheck %s --check-prefixes=CHECK,BOTH
// RUN: mlir-opt -cse < %s | FileCheck %s --check-prefixes=CHECK,BOTH
// RUN: mlir-opt %s --symbol-privatize=exclude=a,b --cse --dump-pass-pipeline 2>&1 | FileCheck %s --check-prefix=DUMP

// CHECK:      func.func @outer
// CHECK-NEXT:   return
// CHECK:      func.func @inner
// OUTER-NEXT:   ub.poison
// BOTH-NEXT:    return

// DUMP:      Pass Manager with 2 passes:
// DUMP-NEXT: builtin.module(
// DUMP-NEXT:   symbol-privatize{exclude={a,b}},
// DUMP-NEXT:   cse
// DUMP-NEXT: )
func.func @outer() {
  %0 = ub.poison : i32
  return
}
module {
  func.func @inner() {
    %0 = ub.poison : i32
    return
  }
}
