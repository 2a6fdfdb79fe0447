// RUN: mlir-opt %s --split-input-file --verify-execution --convert-to-spirv 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark --implicit-check-not=memref
// RUN: mlir-opt %s --split-input-file --verify-execution --convert-to-spirv=client-api=vulkan 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark --implicit-check-not=memref

memref.global "private" constant @squares : memref<2x2xi32> = dense<[[0, 1], [4, 9]]>

// CHECK: spirv.EntryPoint {{.*}} @tables
func.func @tables(%all: memref<2x2xi32>, %one: memref<i32>) {
  %squares = memref.get_global @squares : memref<2x2xi32>
  %c1 = arith.constant 1 : index
  memref.copy %squares, %all : memref<2x2xi32> to memref<2x2xi32>
  %nine = memref.load %squares[%c1, %c1] : memref<2x2xi32>
  %old = memref.load %one[] : memref<i32>
  %new = arith.muli %old, %nine : i32
  memref.store %new, %one[] : memref<i32>
  return
}

// -----

// Three bytes are read through the word that holds them.
// CHECK: spirv.func @last_byte
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3,
    [Shader, Linkage, VariablePointers], []>, #spirv.resource_limits<>>} {
  func.func @last_byte(%m: memref<3xi8>) -> i32 {
    %c2 = arith.constant 2 : index
    %0 = memref.load %m[%c2] : memref<3xi8>
    %1 = arith.extui %0 : i8 to i32
    return %1 : i32
  }
}

// -----

// Leaving the loop must not overwrite the header's argument, which the exit reads.
// CHECK: spirv.func @previous
func.func @previous(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %limit = arith.constant 7 : i32
  %start = arith.andi %n, %limit : i32
  cf.br ^loop(%start : i32)
^loop(%i: i32):
  %next = arith.addi %i, %one : i32
  %again = arith.cmpi slt, %next, %limit : i32
  cf.cond_br %again, ^loop(%next : i32), ^exit
^exit:
  return %i : i32
}
