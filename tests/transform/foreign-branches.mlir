// RUN: mlir-opt %s --mem2reg --canonicalize=region-simplify=aggressive --verify-execution | FileCheck %s
// RUN: not mlir-opt %s --maximize-ssa 2>&1 | FileCheck %s --check-prefix=MAXIMIZE

// A branch of the llvm dialect cannot pass an index, so no block gains one as its argument.
// MAXIMIZE: error: 'func.func' op has a branch that cannot pass a value of the type

// CHECK-LABEL: @twins(
// CHECK-COUNT-2: vector.print
func.func @twins(%c: i1, %x: index, %y: index) {
  llvm.cond_br %c, ^a, ^b
^a:
  vector.print %x : index
  return
^b:
  vector.print %y : index
  return
}

// CHECK-LABEL: @slot(
// CHECK: memref.load
func.func @slot(%c: i1, %x: index, %y: index) -> index {
  %m = memref.alloca() : memref<index>
  memref.store %x, %m[] : memref<index>
  llvm.cond_br %c, ^a, ^b
^a:
  memref.store %y, %m[] : memref<index>
  llvm.br ^b
^b:
  %v = memref.load %m[] : memref<index>
  return %v : index
}
