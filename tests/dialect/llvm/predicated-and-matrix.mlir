// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: not mlir-runner %s -e too_long --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=LONG

func.func @main() {
  %v = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
  %mask = arith.constant dense<[true, false, true, true, true, true]> : vector<6xi1>
  %four = arith.constant 4 : i32
  // CHECK: 12
  %sum = "llvm.intr.vp.reduce.add"(%four, %v, %mask, %four) : (i32, vector<6xi32>, vector<6xi1>, i32) -> i32
  vector.print %sum : i32
  // CHECK-NEXT: 9
  %squares = "llvm.intr.vp.mul"(%v, %v, %mask, %four) : (vector<6xi32>, vector<6xi32>, vector<6xi1>, i32) -> vector<6xi32>
  %third = vector.extract %squares[2] : i32 from vector<6xi32>
  vector.print %third : i32
  // CHECK-NEXT: ( 1, 3, 5, 2, 4, 6 )
  %t = llvm.intr.matrix.transpose %v {rows = 2 : i32, columns = 3 : i32} : vector<6xi32> into vector<6xi32>
  vector.print %t : vector<6xi32>
  // CHECK-NEXT: ( 22, 28, 49, 64 )
  %product = llvm.intr.matrix.multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32}
      : (vector<6xi32>, vector<6xi32>) -> vector<4xi32>
  vector.print %product : vector<4xi32>
  return
}

func.func @too_long() {
  %v = arith.constant dense<1> : vector<2xi32>
  %mask = arith.constant dense<true> : vector<2xi1>
  %three = arith.constant 3 : i32
  // LONG: undefined behaviour: the vector length 3 is more than the number of lanes
  %sum = "llvm.intr.vp.reduce.add"(%three, %v, %mask, %three) : (i32, vector<2xi32>, vector<2xi1>, i32) -> i32
  return
}
