// RUN: mlir-opt %s --convert-to-spirv --verify-execution 2>&1 | FileCheck %s --implicit-check-not=remark

// Once an index has 32 bits, the original overflows at that width too, and so nothing is reported.

// CHECK: spirv.func @least
func.func @least(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<(a, b) -> (a + b, a * 3)>(%a, %b)
  return %0 : index
}

// CHECK: spirv.func @digits
func.func @digits(%a: index, %b: index) -> (index, index) {
  %0:3 = affine.delinearize_index %a into (%b, %b) : index, index, index
  %1 = affine.linearize_index [%a, %b] by (7) : index
  return %0#0, %1 : index, index
}
