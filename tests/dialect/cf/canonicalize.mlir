// RUN: mlir-opt %s --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: @known_edges(
// CHECK-NEXT: return %arg1 :
func.func @known_edges(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %two = arith.constant 2 : i32
  cf.assert %true, "holds"
  cf.cond_br %true, ^switch, ^exit(%x : i32)
^switch:
  cf.switch %two : i32, [default: ^exit(%x : i32), 2: ^exit(%y : i32)]
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @forwarders_meet(
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg1 : i32
// CHECK-NEXT: return %0 :
func.func @forwarders_meet(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^swap(%x, %y : i32, i32), ^exit(%x : i32)
^swap(%first: i32, %second: i32):
  cf.br ^exit(%second : i32)
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @decided_already(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: %0 = arith.addi %arg1, %arg1 : i32
// CHECK-NEXT: return %true, %0 :
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT: return %false, %arg1 :
func.func @decided_already(%c: i1, %x: i32) -> (i1, i32) {
  cf.cond_br %c, ^again, ^no
^again:
  cf.cond_br %c, ^yes, ^no
^yes:
  %twice = arith.addi %x, %x : i32
  return %c, %twice : i1, i32
^no:
  return %c, %x : i1, i32
}

// CHECK-LABEL: @never_taken(
// CHECK-NEXT: return %arg1 :
func.func @never_taken(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^impossible, ^exit
^impossible:
  ub.unreachable
^exit:
  return %x : i32
}

// CHECK-LABEL: @switch_after_switch(
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 1: ^bb2(%arg1 : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: cf.switch %arg0 : i32, [
// CHECK-NEXT: default: ^bb2(%arg0 : i32),
// CHECK-NEXT: 2: ^bb2(%arg2 : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb2(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb1
// CHECK-NEXT: return %0 :
func.func @switch_after_switch(%n: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %n : i32, [default: ^other, 1: ^one]
^one:
  cf.switch %n : i32, [default: ^exit(%n : i32), 1: ^exit(%x : i32)]
^other:
  cf.switch %n : i32, [default: ^exit(%n : i32), 1: ^exit(%x : i32), 2: ^exit(%y : i32), 3: ^exit(%n : i32)]
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @cycle_of_forwarders(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb2
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT: cf.br ^bb1
func.func @cycle_of_forwarders(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

// CHECK-LABEL: @long_chain(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: return %0 :
func.func @long_chain(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^b0(%x : i32), ^b9(%y : i32)
^b0(%v0: i32): cf.br ^b1(%v0 : i32)
^b1(%v1: i32): cf.br ^b2(%v1 : i32)
^b2(%v2: i32): cf.br ^b3(%v2 : i32)
^b3(%v3: i32): cf.br ^b4(%v3 : i32)
^b4(%v4: i32): cf.br ^b5(%v4 : i32)
^b5(%v5: i32): cf.br ^b6(%v5 : i32)
^b6(%v6: i32): cf.br ^b7(%v6 : i32)
^b7(%v7: i32): cf.br ^b8(%v7 : i32)
^b8(%v8: i32): cf.br ^b9(%v8 : i32)
^b9(%v9: i32): cf.br ^b10(%v9 : i32)
^b10(%v10: i32): cf.br ^b11(%v10 : i32)
^b11(%v11: i32): cf.br ^b12(%v11 : i32)
^b12(%v12: i32): cf.br ^b13(%v12 : i32)
^b13(%v13: i32): cf.br ^b14(%v13 : i32)
^b14(%v14: i32): cf.br ^b15(%v14 : i32)
^b15(%v15: i32): cf.br ^b16(%v15 : i32)
^b16(%v16: i32): cf.br ^b17(%v16 : i32)
^b17(%v17: i32): cf.br ^b18(%v17 : i32)
^b18(%v18: i32): cf.br ^b19(%v18 : i32)
^b19(%v19: i32): cf.br ^b20(%v19 : i32)
^b20(%r: i32):
  return %r : i32
}
