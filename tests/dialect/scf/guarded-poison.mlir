// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// Nested ifs become one only if the inner condition cannot be poison where the outer is false.

// CHECK-LABEL: @shift(
// CHECK-COUNT-2: scf.if
func.func @shift(%x: i8, %n: i8) {
  %c8 = arith.constant 8 : i8
  %fits = arith.cmpi ult, %n, %c8 : i8
  %shifted = arith.shli %x, %n : i8
  %small = arith.cmpi ult, %shifted, %c8 : i8
  scf.if %fits {
    scf.if %small {
      vector.print %x : i8
    }
  }
  return
}

// CHECK-LABEL: @overflow(
// CHECK-COUNT-2: scf.if
func.func @overflow(%x: i8, %n: i8) {
  %c8 = arith.constant 8 : i8
  %fits = arith.cmpi slt, %x, %c8 : i8
  %sum = arith.addi %x, %c8 overflow<nsw> : i8
  %small = arith.cmpi slt, %sum, %n : i8
  scf.if %fits {
    scf.if %small {
      vector.print %x : i8
    }
  }
  return
}

// CHECK-LABEL: @unwritten(
// CHECK-COUNT-3: scf.if
func.func @unwritten(%valid: i1, %x: i1) {
  %m = memref.alloca() : memref<i1>
  scf.if %valid {
    memref.store %x, %m[] : memref<i1>
  }
  %v = memref.load %m[] : memref<i1>
  scf.if %valid {
    scf.if %v {
      vector.print %x : i1
    }
  }
  return
}

// CHECK-LABEL: @passed_in(
// CHECK-COUNT-2: scf.if
func.func private @passed_in(%valid: i1, %v: i1) {
  scf.if %valid {
    scf.if %v {
      vector.print %v : i1
    }
  }
  return
}

// A public function may be passed poison too.
// CHECK-LABEL: @exported(
// CHECK-COUNT-2: scf.if
func.func @exported(%valid: i1, %v: i1) {
  scf.if %valid {
    scf.if %v {
      vector.print %v : i1
    }
  }
  return
}

// CHECK-LABEL: @carried(
// CHECK-COUNT-2: scf.if
func.func @carried(%x: i1) {
  %false = arith.constant false
  %true = arith.constant true
  %none = ub.poison : i1
  func.call @passed_in(%false, %none) : (i1, i1) -> ()
  affine.for %i = 0 to 3 iter_args(%valid = %false, %last = %none) -> (i1, i1) {
    scf.if %valid {
      scf.if %last {
        vector.print %i : index
      }
    }
    affine.yield %true, %x : i1, i1
  }
  return
}

// The outer test would already have branched on a poison %v.
// CHECK-LABEL: @same_value(
// CHECK: arith.andi
// CHECK-NEXT: scf.if
// CHECK-NEXT: vector.print
func.func @same_value(%m: memref<i8>, %low: i8) {
  %high = arith.constant 100 : i8
  %v = memref.load %m[] : memref<i8>
  %above = arith.cmpi sgt, %v, %low : i8
  %below = arith.cmpi slt, %v, %high : i8
  scf.if %above {
    scf.if %below {
      vector.print %v : i8
    }
  }
  return
}

// CHECK-LABEL: @counter(
// CHECK: arith.andi
// CHECK-NEXT: scf.if
// CHECK-NEXT: vector.print
func.func @counter(%c: i1) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 3 iter_args(%sum = %c1) -> index {
    %twice = arith.shli %i, %c1 : index
    %less = arith.cmpi ult, %twice, %sum : index
    scf.if %c {
      scf.if %less {
        vector.print %i : index
      }
    }
    %next = arith.addi %sum, %i : index
    affine.yield %next : index
  }
  return
}
