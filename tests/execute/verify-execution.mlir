// RUN: mlir-opt %s --inline --sccp --canonicalize --verify-execution -o %t 2>&1 | FileCheck %s --implicit-check-not=remark

func.func private @launch(i32)

func.func @foreign(%a: i32) {
  call @launch(%a) : (i32) -> ()
  return
}

// CHECK: remark: --verify-execution could not run @never_defined: undefined behaviour: division by zero
func.func @never_defined(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.divsi %a, %zero : i32
  return %r : i32
}

// A pass may specialise a private function for its callers, so it is run only through them.
func.func private @scale(%a: i32, %by: i32) -> i32 attributes {no_inline} {
  %r = arith.muli %a, %by : i32
  return %r : i32
}
func.func @triple(%a: i32) -> i32 {
  %three = arith.constant 3 : i32
  %r = call @scale(%a, %three) : (i32, i32) -> i32
  return %r : i32
}

// Either zero is a right answer, and the expansion picks the other one.
// RUN: mlir-opt %s --arith-expand --reconcile-unrealized-casts --canonicalize --verify-execution -o %t
func.func @either_zero(%a: f32) -> (f32, f32) {
  %b = arith.negf %a : f32
  %max = arith.maxnumf %a, %b : f32
  %min = arith.minnumf %a, %b : f32
  return %max, %min : f32, f32
}

// An unrealized cast promises that nothing is lost.
func.func @narrowed(%a: i64) -> i64 {
  %b = builtin.unrealized_conversion_cast %a : i64 to i8
  %c = builtin.unrealized_conversion_cast %b : i8 to i64
  return %c : i64
}

// Composition regroups the sum, whose parts may then overflow.
func.func @regrouped(%a: index, %b: index) -> index {
  %d = affine.apply affine_map<()[x, y] -> (x - y)>()[%a, %b]
  %e = affine.apply affine_map<()[d, x] -> (d + x)>()[%d, %b]
  %f = affine.apply affine_map<()[d] -> (d * 3)>()[%d]
  %r = arith.xori %e, %f : index
  return %r : index
}
