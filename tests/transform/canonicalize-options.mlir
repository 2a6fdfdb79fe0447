// RUN: mlir-opt %s --canonicalize | FileCheck %s --check-prefixes=FOLDED,JOINED
// RUN: mlir-opt %s --canonicalize='top-down=false max-iterations=-1' | FileCheck %s --check-prefixes=FOLDED,JOINED
// RUN: mlir-opt %s --canonicalize=enable-patterns=None | FileCheck %s --check-prefixes=FOLDED,APART
// RUN: mlir-opt %s --canonicalize=disable-patterns=None | FileCheck %s --check-prefixes=FOLDED,JOINED
// RUN: mlir-opt %s --canonicalize=max-num-rewrites=0 | FileCheck %s --check-prefixes=KEPT,APART
// RUN: mlir-opt %s --canonicalize=max-iterations=0 | FileCheck %s --check-prefixes=KEPT,APART
// RUN: not mlir-opt %s --canonicalize='max-iterations=1 test-convergence' 2>&1 | FileCheck %s --check-prefix=STUCK

// FOLDED:      arith.constant 4
// KEPT:        arith.addi
// JOINED-NEXT: return
// APART-NEXT:  cf.br
// STUCK: error: canonicalization did not converge within 1 iterations
func.func @f() -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  cf.br ^next
^next:
  return %four : i32
}
