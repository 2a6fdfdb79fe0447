// RUN: mlir-opt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --implicit-check-not=source

// CHECK: func @f(%arg0: i32 loc(unknown))
// CHECK-NEXT: return loc(unknown)
func.func @f(%x: i32 loc("source":1:1)) {
  return loc("source":2:1)
} loc("source":3:1)
