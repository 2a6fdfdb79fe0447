// No rewrite may overflow where the value that it computes does not.
// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --lower-affine | mlir-runner --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --canonicalize --lower-affine | mlir-runner --entry-point-result=void | FileCheck %s

// The lowering adds the first and the last digit before the one that the loop changes.
// CHECK: {{^}}4611686018427387904{{$}}
func.func @digits(%first: index, %last: index) {
  affine.for %i = -2305843009213693952 to -2305843009213693950 {
    %whole = affine.linearize_index [%first, %i, %last] by (2, 2) : index
    vector.print %whole : index
  }
  return
}

// The counter's range makes a term constant, which must not take it out of the dividend.
// CHECK: {{^}}2305843009213693951{{$}}
func.func @constant_term(%x: index, %y: index) {
  affine.for %i = -32 to -30 {
    %quotient = affine.apply affine_map<(d0)[s0, s1] -> ((s0 + s1 + d0 floordiv 8) floordiv 4)>(%i)[%x, %y]
    vector.print %quotient : index
  }
  return
}

func.func @main() {
  %quarter = arith.constant 0x1000000000000000 : index
  %big = arith.constant 0x4000000000000000 : index
  call @digits(%quarter, %big) : (index, index) -> ()
  call @constant_term(%big, %big) : (index, index) -> ()
  return
}
