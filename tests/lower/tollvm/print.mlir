// RUN: mlir-runner %s -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-vector-to-llvm -o %t
// RUN: FileCheck %s --check-prefix=LOWERED --implicit-check-not=vector.print < %t
// LOWERED: llvm.call @printI64
// RUN: mlir-runner %t -e main --entry-point-result=void | FileCheck %s --match-full-lines

func.func @main() {
  %true = arith.constant true
  %byte = arith.constant -1 : i8
  %index = arith.constant -1 : index
  %half = arith.constant 0.25 : f16
  %brain = arith.constant 3.0 : bf16
  %small = arith.constant -1.5 : f8E4M3FN
  %matrix = arith.constant dense<[[1.0, 2.0], [3.0, 4.5]]> : vector<2x2xf64>
  // CHECK: 1, -1, 18446744073709551615
  vector.print %true : i1 punctuation <comma>
  vector.print %byte : i8 punctuation <comma>
  vector.print %index : index
  // CHECK-NEXT: ( 0.25, 3 )-1.5
  vector.print punctuation <open>
  vector.print %half : f16 punctuation <comma>
  vector.print %brain : bf16 punctuation <close>
  vector.print %small : f8E4M3FN
  // CHECK-NEXT: matrix: ( ( 1, 2 ), ( 3, 4.5 ) )
  vector.print str "matrix: "
  vector.print %matrix : vector<2x2xf64>
  return
}
