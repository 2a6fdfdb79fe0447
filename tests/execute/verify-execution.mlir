// RUN: mlir-opt %s --inline --sccp --canonicalize --verify-execution -o %t 2>&1 | FileCheck %s --implicit-check-not=remark

func.func private @launch(i32)

// CHECK: remark: --verify-execution could not run @foreign: call to the external function 'launch', which is not built in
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
