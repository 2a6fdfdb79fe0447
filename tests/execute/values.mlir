// RUN: mlir-runner %s --shared-libs=libmlir_c_runner_utils.so | FileCheck %s --match-full-lines

func.func private @printF64(f64)
func.func private @printNewline()
func.func private @cbrt(f64) -> f64

// Block arguments change places all at once.
func.func @swap(%n: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%zero, %one, %n : i32, i32, i32)
^loop(%a: i32, %b: i32, %left: i32):
  %next = arith.subi %left, %one : i32
  cf.switch %left : i32, [default: ^loop(%b, %a, %next : i32, i32, i32), 0: ^done]
^done:
  return %a, %b : i32, i32
}

func.func @main() -> f32 {
  // CHECK: 1, 0
  %three = arith.constant 3 : i32
  %swap = constant @swap : (i32) -> (i32, i32)
  %a, %b = call_indirect %swap(%three) : (i32) -> (i32, i32)
  vector.print %a : i32 punctuation <comma>
  vector.print %b : i32

  // CHECK-NEXT: 340282366920938463463374607431768211456
  %wide = arith.constant 0x10000000000000000 : i200
  %square = arith.muli %wide, %wide : i200
  vector.print %square : i200

  // CHECK-NEXT: ( ( 2.19922, -inf ), ( 0, 0.000200033 ) )
  %halves = arith.constant dense<[[1.1, -60000.0], [0.0, 1.0e-4]]> : vector<2x2xf16>
  %doubled = arith.addf %halves, %halves : vector<2x2xf16>
  vector.print %doubled : vector<2x2xf16>

  // Poison that is not chosen does no harm.
  // CHECK-NEXT: 3
  %poison = ub.poison : i32
  %true = arith.constant true
  %chosen = arith.select %true, %three, %poison : i32
  vector.print %chosen : i32

  // CHECK-NEXT: 1e+07
  %volume = arith.constant 1.0e21 : f64
  %side = call @cbrt(%volume) : (f64) -> f64
  call @printF64(%side) : (f64) -> ()
  call @printNewline() : () -> ()

  // CHECK-NEXT: 1.500000e+00
  %result = arith.constant 1.5 : f32
  return %result : f32
}
