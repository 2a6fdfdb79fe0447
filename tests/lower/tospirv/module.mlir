// RUN: mlir-opt %s --split-input-file --convert-to-spirv --verify-execution \
// RUN:   | FileCheck %s --check-prefixes=CHECK,KERNEL --implicit-check-not=_cast
// RUN: mlir-opt %s --split-input-file --convert-to-spirv=client-api=vulkan --verify-execution \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SHADER --implicit-check-not=_cast

// A kernel keeps its blocks. A shader runs them from one loop, even if they form a loop with two ways in.
// KERNEL: spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Addresses, Int64, Kernel, Linkage], []>
// SHADER: spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Int64, Linkage, Shader], []>
// CHECK: spirv.func @irreducible({{.*}}) -> !spirv.struct<(i32, i64)> {{.*}}linkage_type = <Export>
// KERNEL: spirv.Switch
// SHADER: spirv.mlir.loop
func.func @irreducible(%n: index, %way: i1, %x: i64, %y: i64) -> (index, i64) {
  %one = arith.constant 1 : index
  cf.switch %way : i1, [default: ^even(%n, %x, %y : index, i64, i64), 1: ^odd(%n, %y, %x : index, i64, i64)]
^even(%i: index, %a: i64, %b: i64):
  %less = arith.shrui %i, %one : index
  cf.cond_br %way, ^odd(%less, %b, %a : index, i64, i64), ^odd(%less, %a, %b : index, i64, i64)
^odd(%j: index, %c: i64, %d: i64):
  %difference = arith.subi %c, %d : i64
  %again = arith.cmpi ugt, %j, %one : index
  cf.cond_br %again, ^even(%j, %d, %difference : index, i64, i64), ^done
^done:
  return %j, %difference : index, i64
^never:
  cf.br ^done
}

// -----

// SHADER: requires #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>
// SHADER: spirv.GlobalVariable @reverse_arg_0 bind(0, 0)
// SHADER: spirv.func @reverse()
// KERNEL: spirv.func @reverse(%arg0: !spirv.ptr<!spirv.array<8 x f32>, CrossWorkgroup>)
// CHECK: spirv.Variable : !spirv.ptr<{{.*}}!spirv.array<4 x f32>{{.*}}, Function>
// KERNEL: spirv.EntryPoint "Kernel" @reverse
// SHADER: spirv.EntryPoint "GLCompute" @reverse
// CHECK: spirv.ExecutionMode @reverse "LocalSize", 2, 1, 1
func.func @reverse(%data: memref<8xf32>) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
  %copy = memref.alloc() : memref<4xf32>
  %odd = memref.subview %data[1] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 1>>
  affine.for %i = 0 to 4 {
    %x = affine.load %odd[%i] : memref<4xf32, strided<[2], offset: 1>>
    affine.store %x, %copy[3 - %i] : memref<4xf32>
  }
  affine.parallel (%i) = (0) to (4) {
    %x = affine.load %copy[%i] : memref<4xf32>
    affine.store %x, %data[%i] : memref<8xf32>
  }
  memref.dealloc %copy : memref<4xf32>
  return
}

// -----

// Local memory may be lent to another function, and an integer may have any width up to 64.
// CHECK: spirv.func @bump(%arg0: !spirv.ptr<{{i32|!spirv.array<1 x i32>}}, Function>)
func.func private @bump(%cell: memref<i5>) {
  %x = memref.load %cell[] : memref<i5>
  %twice = arith.addi %x, %x : i5
  memref.store %twice, %cell[] : memref<i5>
  return
}

// CHECK: spirv.func @lend(%arg0: i32, %arg1: i32) -> !spirv.struct<(i32, i32, i32, i64)>
func.func @lend(%x: i5, %y: i5) -> (i5, i5, i5, i33) {
  %cell = memref.alloca() : memref<i5>
  memref.store %x, %cell[] : memref<i5>
  call @bump(%cell) : (memref<i5>) -> ()
  %z = memref.load %cell[] : memref<i5>
  %quotient = arith.divui %z, %y : i5
  %leading = math.ctlz %z : i5
  %trailing = math.cttz %z : i5
  %wide = arith.extsi %z : i5 to i33
  return %quotient, %leading, %trailing, %wide : i5, i5, i5, i33
}

// -----

// The module's own target decides, whatever the option says.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Linkage], []>, #spirv.resource_limits<>>} {
  // CHECK: requires #spirv.vce<v1.0, [Addresses, GenericPointer, Kernel, Linkage], []>
  // CHECK: spirv.func @elsewhere(i32) {{.*}}linkage_type = <Import>
  func.func private @elsewhere(i16)

  // CHECK: spirv.func @either(%arg0: !spirv.ptr<!spirv.array<1 x i32>, CrossWorkgroup>
  // CHECK-COUNT-2: spirv.PtrCastToGeneric
  func.func @either(%buffer: memref<i32>, %own: i1, %x: i32) {
    %local = memref.alloca() : memref<i32>
    %chosen = scf.if %own -> memref<i32> {
      scf.yield %local : memref<i32>
    } else {
      scf.yield %buffer : memref<i32>
    }
    memref.store %x, %chosen[] : memref<i32>
    return
  }
}
