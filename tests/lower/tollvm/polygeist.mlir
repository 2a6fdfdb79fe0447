// RUN: mlir-runner %s -e main --entry-point-result=void | FileCheck %s --check-prefix=VALUE --match-full-lines
// RUN: polygeist-opt %s --convert-polygeist-to-llvm --verify-execution -o %t
// RUN: FileCheck %s < %t --implicit-check-not='{{(polygeist|affine|scf|cf|arith|math|memref|func|vector)\.|unrealized}}'
// RUN: mlir-runner %t -e main --entry-point-result=void | FileCheck %s --check-prefix=VALUE --match-full-lines
// RUN: polygeist-opt %s --convert-polygeist-to-llvm=use-c-style-memref=0 --verify-execution -o %t
// RUN: FileCheck %s < %t --check-prefix=DESCRIPTOR --implicit-check-not='{{(polygeist|affine|scf|cf|arith|math|memref|func|vector)\.|unrealized}}'
// RUN: mlir-runner %t -e main --entry-point-result=void | FileCheck %s --check-prefix=VALUE --match-full-lines

memref.global constant @table : memref<3x2xi32> = dense<[[1, 2], [3, 4], [5, 6]]>

// CHECK-LABEL:      llvm.func @second_of_row(%arg0: !llvm.ptr, %arg1: i64) -> i32
// CHECK:            llvm.getelementptr %arg0[%arg1, 0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i32>
// DESCRIPTOR-LABEL: llvm.func @second_of_row(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64,
func.func private @second_of_row(%m: memref<?x2xi32>, %i: index) -> i32 {
  %row = "polygeist.subindex"(%m, %i) : (memref<?x2xi32>, index) -> memref<2xi32>
  %x = affine.load %row[1] : memref<2xi32>
  return %x : i32
}

// The loop is left at the break, or it would take 2^62 trips.
func.func private @first_square_above(%limit: index, %end: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %r:2 = scf.for %i = %zero to %end step %one iter_args(%found = %zero, %going = %true) -> (index, i1) {
    %next:2 = scf.if %going -> (index, i1) {
      %square = arith.muli %i, %i : index
      %small = arith.cmpi sle, %square, %limit : index
      %on = arith.andi %small, %going : i1
      scf.yield %square, %on : index, i1
    } else {
      scf.yield %found, %false : index, i1
    }
    scf.yield %next#0, %next#1 : index, i1
  }
  return %r#0 : index
}

// RUN: mlir-runner %t -e long_loop --entry-point-result=i64 | FileCheck %s --check-prefix=BREAK --match-full-lines
// BREAK: 36
func.func @long_loop() -> i64 {
  %limit = arith.constant 30 : index
  %end = arith.constant 0x4000000000000000 : index
  %r = call @first_square_above(%limit, %end) : (index, index) -> index
  %n = arith.index_cast %r : index to i64
  return %n : i64
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %table = memref.get_global @table : memref<3x2xi32>
  %copy = memref.alloc(%three) {alignment = 64} : memref<?x2xi32>
  memref.copy %table, %copy : memref<3x2xi32> to memref<?x2xi32>
  %rest = "polygeist.subindex"(%copy, %one) : (memref<?x2xi32>, index) -> memref<?x2xi32>
  %x = call @second_of_row(%rest, %one) : (memref<?x2xi32>, index) -> i32
  // VALUE: 6
  vector.print %x : i32

  %pointer = "polygeist.memref2pointer"(%rest) : (memref<?x2xi32>) -> !llvm.ptr
  %bytes = "polygeist.pointer2memref"(%pointer) : (!llvm.ptr) -> memref<?xi8>
  %int = "polygeist.typeSize"() {source = i32} : () -> index
  %byte = memref.load %bytes[%int] : memref<?xi8>
  // VALUE-NEXT: 4
  vector.print %byte : i8
  memref.dealloc %copy : memref<?x2xi32>

  %size = "polygeist.typeSize"() {source = !llvm.struct<(i8, f64, i16)>} : () -> index
  %align = "polygeist.typeAlign"() {source = !llvm.struct<(i8, f64, i16)>} : () -> index
  // VALUE-NEXT: 24
  // VALUE-NEXT: 8
  vector.print %size : index
  vector.print %align : index

  // CHECK: llvm.mlir.undef : i64
  %local = memref.alloca() : memref<index>
  %nothing = "polygeist.undef"() : () -> index
  memref.store %nothing, %local[] : memref<index>
  %none = call @first_square_above(%size, %zero) : (index, index) -> index
  %last = call @first_square_above(%size, %three) : (index, index) -> index
  // VALUE-NEXT: 0
  // VALUE-NEXT: 4
  vector.print %none : index
  vector.print %last : index

  // VALUE-NEXT: 0
  // VALUE-NEXT: 1
  affine.for %i = 0 to 2 {
    %r = memref.alloca_scope -> index {
      %s = scf.execute_region -> index { scf.yield %i : index }
      memref.alloca_scope.return %s : index
    }
    vector.print %r : index
  }
  return
}

// CHECK-LABEL: llvm.func @c_math
// CHECK:       llvm.call @erff(%arg0)
// CHECK:       llvm.call @cbrt(%arg1)
// CHECK:       "llvm.intr.is.fpclass"({{.*}}) <{bit = 516 : i32}>
func.func @c_math(%x: f32, %y: f64) -> (f32, i1) {
  %a = math.erf %x : f32
  %b = math.cbrt %y : f64
  %c = math.isinf %b : f64
  return %a, %c : f32, i1
}
