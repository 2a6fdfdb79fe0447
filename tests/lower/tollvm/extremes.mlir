// Rounding division at the ends of an index's range, where negating or moving the dividend overflows.
// RUN: mlir-opt %s --convert-to-llvm -o %t
// RUN: FileCheck %s --check-prefix=LOWERED --implicit-check-not='{{index\.|unrealized}}' < %t
// LOWERED: llvm.sdiv
// RUN: mlir-runner %t -e main --entry-point-result=void | FileCheck %s --match-full-lines

func.func @both(%x: index, %y: index) {
  %up = index.ceildivs %x, %y
  %down = index.floordivs %x, %y
  %a = index.casts %up : index to i64
  %b = index.casts %down : index to i64
  vector.print %a : i64 punctuation <comma>
  vector.print %b : i64
  return
}

func.func @main() {
  %min = index.constant -9223372036854775808
  %next = index.constant -9223372036854775807
  %max = index.constant 9223372036854775807
  %minus = index.constant -1
  %three = index.constant 3
  // CHECK: -3074457345618258602, -3074457345618258603
  call @both(%min, %three) : (index, index) -> ()
  // CHECK-NEXT: 9223372036854775807, 9223372036854775807
  call @both(%next, %minus) : (index, index) -> ()
  // CHECK-NEXT: -9223372036854775807, -9223372036854775807
  call @both(%max, %minus) : (index, index) -> ()
  // CHECK-NEXT: 0, -1
  call @both(%max, %min) : (index, index) -> ()
  return
}
