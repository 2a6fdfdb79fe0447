// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// CHECK-LABEL: @same_at_both_widths(
// CHECK-NEXT: %idx-4 = index.constant -4
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %idx-4, %idx-3, %true :
func.func @same_at_both_widths() -> (index, index, i1) {
  %a = index.constant -7
  %b = index.constant 2
  %0 = index.floordivs %a, %b
  %1 = index.ceildivs %a, %b
  %2 = index.cmp ugt(%a, %b)
  return %0, %1, %2 : index, index, i1
}

// CHECK-LABEL: @depends_on_width(
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: %idx40 = index.constant 40
// CHECK-NEXT: %0 = index.divu %idx4294967296, %idx3
// CHECK-NEXT: %1 = index.cmp slt(%idx3, %idx4294967296)
// CHECK-NEXT: %2 = index.shl %idx3, %idx40
// CHECK-NEXT: return %0, %1, %2 :
func.func @depends_on_width() -> (index, i1, index) {
  %big = index.constant 4294967296
  %three = index.constant 3
  %far = index.constant 40
  %0 = index.divu %big, %three
  %1 = index.cmp slt(%three, %big)
  %2 = index.shl %three, %far
  return %0, %1, %2 : index, i1, index
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: %idx8 = index.constant 8
// CHECK-NEXT: %0 = index.add %arg0, %idx8
// CHECK-NEXT: %1 = index.cmp ne(%arg0, %arg1)
// CHECK-NEXT: return %0, %arg1, %true, %1 :
func.func @identities(%x: index, %y: index) -> (index, index, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %four = index.constant 4
  %0 = index.add %x, %four
  %1 = index.add %0, %four
  %2 = index.mul %y, %one
  %3 = index.maxs %x, %four
  %4 = index.cmp sgt(%3, %one)
  %5 = index.sub %x, %y
  %6 = index.cmp ne(%5, %zero)
  return %1, %2, %4, %6 : index, index, i1, i1
}

// CHECK-LABEL: @difference_may_wrap(
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.sub %arg0, %arg1
// CHECK-NEXT: %1 = index.cmp slt(%0, %idx0)
// CHECK-NEXT: return %1 :
func.func @difference_may_wrap(%x: index, %y: index) -> (i1) {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp slt(%0, %zero)
  return %1 : i1
}

// CHECK-LABEL: @quotient_of_minimum(
// CHECK-NEXT: %idx-4611686018427387904 = index.constant -4611686018427387904
// CHECK-NEXT: return %idx-4611686018427387904 :
func.func @quotient_of_minimum() -> (index) {
  %min = index.constant -9223372036854775808
  %two = index.constant 2
  %0 = index.ceildivs %min, %two
  return %0 : index
}
