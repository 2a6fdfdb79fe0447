// RUN: mlir-runner %s -e main --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --arith-expand="include-f8e8m0 include-f4e2m1" \
// RUN:   | mlir-runner -e main --entry-point-result=void | FileCheck %s

func.func @extrema(%x: vector<4xf32>, %y: vector<4xf32>) {
  // CHECK: ( 0, 0, nan, nan )
  %max = arith.maximumf %x, %y : vector<4xf32>
  vector.print %max : vector<4xf32>
  // CHECK-NEXT: ( -0, -0, nan, nan )
  %min = arith.minimumf %x, %y : vector<4xf32>
  vector.print %min : vector<4xf32>
  // CHECK-NEXT: 0, 1, 2 )
  %number = arith.maxnumf %x, %y : vector<4xf32>
  vector.print %number : vector<4xf32>
  return
}

func.func @tiny_formats(%x: vector<10xf32>, %exponent: f8E8M0FNU) {
  // CHECK-NEXT: ( 0, -0.5, 1, 1, 2, 2, 4, 4, 6, -6 )
  %narrow = arith.truncf %x : vector<10xf32> to vector<10xf4E2M1FN>
  %wide = arith.extf %narrow : vector<10xf4E2M1FN> to vector<10xf32>
  vector.print %wide : vector<10xf32>
  // CHECK-NEXT: 5.87747e-39
  %least = arith.extf %exponent : f8E8M0FNU to f32
  vector.print %least : f32
  return
}

func.func @main() {
  %x = arith.constant dense<[0.0, -0.0, 0x7FC00000, 2.0]> : vector<4xf32>
  %y = arith.constant dense<[-0.0, 0.0, 1.0, 0x7FC00000]> : vector<4xf32>
  call @extrema(%x, %y) : (vector<4xf32>, vector<4xf32>) -> ()
  %ties = arith.constant dense<[0.25, -0.3, 0.75, 1.25, 1.75, 2.5, 3.5, 5.0, 5.1, -1.0e30]> : vector<10xf32>
  %least = arith.constant 0x00 : f8E8M0FNU
  call @tiny_formats(%ties, %least) : (vector<10xf32>, f8E8M0FNU) -> ()
  return
}
