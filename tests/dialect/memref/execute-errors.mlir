// RUN: not mlir-runner %s -e beyond --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=BEYOND
func.func @beyond() -> i32 {
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<2xi32>
  // BEYOND: [[@LINE+1]]:8: error: undefined behaviour: index 2 is out of bounds for dimension 0, of size 2
  %x = memref.load %m[%c2] : memref<2xi32>
  return %x : i32
}

// RUN: not mlir-runner %s -e freed --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=FREED
func.func @freed() -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  // FREED: [[@LINE+1]]:8: error: undefined behaviour: load after free
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}

// RUN: not mlir-runner %s -e escaped --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=ESCAPED
func.func @escaped() -> i32 {
  %m = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32>
  }
  // ESCAPED: [[@LINE+1]]:8: error: undefined behaviour: load of stack memory after its scope ended
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}

// A view may be speculated, so a wrong one fails only where it is used.
// RUN: not mlir-runner %s -e wrong_view --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=VIEW
func.func @wrong_view() -> i32 {
  %c2 = arith.constant 2 : index
  %m = memref.alloca(%c2) : memref<?xi32>
  %three = memref.cast %m : memref<?xi32> to memref<3xi32>
  // VIEW: [[@LINE+1]]:8: error: undefined behaviour: operand #0 of 'memref.load' is poison
  %x = memref.load %three[%c2] : memref<3xi32>
  return %x : i32
}
