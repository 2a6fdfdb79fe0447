// Without the verify flag an expectation is an ordinary comment: nothing may be reported.
// RUN: mlir-opt %s 2>&1 | FileCheck %s --implicit-check-not=error
// CHECK: func.func private @quiet

// lint-allow: unused-expected that nothing reads it is the point of this test
// expected-error @unknown {{nobody emits this}}
func.func private @quiet()
