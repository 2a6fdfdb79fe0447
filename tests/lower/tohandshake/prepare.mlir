// RUN: circt-opt %s --verify-execution --insert-merge-blocks --maximize-ssa --flatten-memref --handshake-legalize-memrefs 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark --implicit-check-not=memref.copy --implicit-check-not=memref.dealloc

// CHECK-LABEL: @three_ways(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1(%arg1, %arg2, %arg3 : i1, i8, i8), ^bb3(%arg2, %arg3 : i8, i8)
// CHECK: ^bb2(%[[X:.*]]: i8, %[[Y:.*]]: i8): // 2 preds: ^bb1, ^bb1
// CHECK-NEXT: cf.br ^bb3(%[[X]], %[[Y]] : i8, i8)
func.func @three_ways(%c: i1, %d: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^inner, ^join(%x : i8)
^inner:
  cf.cond_br %d, ^join(%x : i8), ^join(%y : i8)
^join(%0: i8):
  %1 = arith.subi %0, %y : i8
  return %1 : i8
}

// CHECK: memref.global constant @table : memref<4xi8> = dense<[1, 2, 3, 4]>
memref.global constant @table : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: @cube(%arg0: memref<24xi8>, %arg1: memref<1xi8>, %arg2: memref<4xi8>) -> index
// CHECK: arith.muli
// CHECK: arith.shli
// CHECK: scf.for
func.func @cube(%m: memref<2x3x4xi8>, %cell: memref<i8>, %copy: memref<2x2xi8>) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.load %m[%c1, %c2, %c1] : memref<2x3x4xi8>
  memref.store %0, %cell[] : memref<i8>
  %table = memref.get_global @table : memref<2x2xi8>
  %heap = memref.alloc() : memref<2x2xi8>
  memref.copy %table, %heap : memref<2x2xi8> to memref<2x2xi8>
  %row = memref.collapse_shape %heap [[0, 1]] : memref<2x2xi8> into memref<4xi8>
  memref.store %0, %row[%c2] : memref<4xi8>
  memref.copy %heap, %copy : memref<2x2xi8> to memref<2x2xi8>
  memref.dealloc %heap : memref<2x2xi8>
  %size = memref.dim %m, %c1 : memref<2x3x4xi8>
  return %size : index
}
