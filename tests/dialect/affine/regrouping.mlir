// Simplification keeps the value of an expression in which nothing overflows, however large its operands.
// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --canonicalize | mlir-runner --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --canonicalize --lower-affine | mlir-runner --entry-point-result=void | FileCheck %s

func.func @parts(%big: index, %same: index, %negative: index) {
  // CHECK: {{^}}0{{$}}
  %difference = affine.apply affine_map<(d0, d1) -> (d0 - d1)>(%big, %same)
  %distributed = affine.apply affine_map<(d0) -> (d0 * 4)>(%difference)
  vector.print %distributed : index

  // CHECK-NEXT: {{^}}4611686018427387904{{$}}
  %reordered = affine.apply affine_map<(d0, d1, d2) -> (d0 + d2 * 4 + d1)>(%big, %same, %negative)
  vector.print %reordered : index

  // CHECK-NEXT: {{^}}1152921504606846976{{$}}
  %composed = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%reordered)
  vector.print %composed : index

  // CHECK-NEXT: {{^}}2{{$}}
  %remainder = affine.apply affine_map<(d0, d1, d2) -> ((d0 + d2 * 3 + d1) mod 3)>(%big, %same, %negative)
  vector.print %remainder : index
  return
}

func.func @main() {
  %big = arith.constant 0x4000000000000000 : index
  %negative = arith.constant -0x1000000000000000 : index
  call @parts(%big, %big, %negative) : (index, index, index) -> ()
  return
}
