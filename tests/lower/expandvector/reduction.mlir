// RUN: mlir-opt %s --lower-vector-multi-reduction --verify-execution | FileCheck %s --check-prefixes=CHECK,SLICES
// RUN: mlir-opt %s --lower-vector-multi-reduction=lowering-strategy=inner-reduction --verify-execution | FileCheck %s --check-prefixes=CHECK,ELEMENTS

// CHECK-LABEL: @unsigned_rows
// SLICES:           vector.transpose
// SLICES-COUNT-3:   arith.maxui {{.*}} : vector<2xi8>
// ELEMENTS-COUNT-2: vector.reduction <maxui>, {{.*}} : vector<3xui8> into ui8
// CHECK-NOT:        vector.multi_reduction
func.func @unsigned_rows(%v: vector<2x3xui8>, %acc: vector<2xui8>) -> vector<2xui8> {
  %r = vector.multi_reduction <maxui>, %v, %acc [1] : vector<2x3xui8> to vector<2xui8>
  return %r : vector<2xui8>
}

// Neither dimension can be written out.
// CHECK-LABEL: @two_scalable
// CHECK-NEXT: vector.multi_reduction
func.func @two_scalable(%v: vector<[2]x[2]xi8>, %acc: vector<[2]xi8>) -> vector<[2]xi8> {
  %r = vector.multi_reduction <add>, %v, %acc [1] : vector<[2]x[2]xi8> to vector<[2]xi8>
  return %r : vector<[2]xi8>
}
