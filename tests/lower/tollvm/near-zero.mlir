// expm1 and log1p keep their digits near 0, and their values at the ends of the range.
// RUN: mlir-opt %s --convert-math-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --convert-to-llvm | mlir-runner --entry-point-result=void | FileCheck %s

func.func @both(%x: vector<8xf32>) {
  %e = math.expm1 %x : vector<8xf32>
  vector.print %e : vector<8xf32>
  %l = math.log1p %x : vector<8xf32>
  vector.print %l : vector<8xf32>
  return
}

// CHECK:      ( 1e-10, -1e-30, 2.00002e-05, -0, 0.648721, -0.632121, inf, inf )
// CHECK-NEXT: ( 1e-10, -1e-30, 1.99998e-05, -0, 0.405465, -inf, 6.90875, inf )
func.func @main() {
  %x = arith.constant dense<[1.0e-10, -1.0e-30, 2.0e-5, -0.0, 0.5, -1.0, 1000.0, 0x7F800000]> : vector<8xf32>
  call @both(%x) : (vector<8xf32>) -> ()
  return
}
