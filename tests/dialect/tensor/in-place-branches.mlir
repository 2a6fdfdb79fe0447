// Between blocks too, the interpreter updates a tensor in place only where nothing else can see it.

// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zeros = arith.constant dense<0> : tensor<3xindex>
  %base = tensor.insert %c3 into %zeros[%c0] : tensor<3xindex>
  cf.br ^head(%c1, %base, %base : index, tensor<3xindex>, tensor<3xindex>)
^head(%i: index, %now: tensor<3xindex>, %before: tensor<3xindex>):
  %more = arith.cmpi ult, %i, %c3 : index
  cf.cond_br %more, ^body, ^done(%now : tensor<3xindex>)
^body:
  %next = tensor.insert %i into %now[%i] : tensor<3xindex>
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j, %next, %now : index, tensor<3xindex>, tensor<3xindex>)

^done(%last: tensor<3xindex>):
  // The tensor of the round before lacks the last insertion, and the first has none.
  // CHECK: 2
  // CHECK-NEXT: 0
  // CHECK-NEXT: 0
  %c2 = arith.constant 2 : index
  %0 = tensor.extract %last[%c2] : tensor<3xindex>
  vector.print %0 : index
  %1 = tensor.extract %before[%c2] : tensor<3xindex>
  vector.print %1 : index
  %2 = tensor.extract %base[%c1] : tensor<3xindex>
  vector.print %2 : index
  %outer = tensor.insert %c1 into %zeros[%c2] : tensor<3xindex>
  cf.br ^again(%c0 : index)

^again(%k: index):
  // A tensor from before a loop is as it was in each round.
  // CHECK-NEXT: 3
  // CHECK-NEXT: 0
  %changed = tensor.insert %c3 into %outer[%k] : tensor<3xindex>
  %3 = tensor.extract %changed[%c0] : tensor<3xindex>
  vector.print %3 : index
  %first = arith.cmpi eq, %k, %c0 : index
  cf.cond_br %first, ^again(%c1 : index), ^end
^end:
  return
}
