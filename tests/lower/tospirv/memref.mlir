// RUN: mlir-opt %s --split-input-file --map-memref-spirv-storage-class --convert-memref-to-spirv --verify-execution \
// RUN:   | FileCheck %s --implicit-check-not=memref.

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.GlobalVariable @__workgroup_mem__0 : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, Workgroup>

  // CHECK-LABEL: @strided(
  // CHECK: spirv.IMul %{{.*}}, %cst8_i32
  // CHECK: spirv.Load "StorageBuffer" %{{.*}} ["Aligned|Nontemporal", 4] : f32
  func.func @strided(%m: memref<4x5xf32, strided<[8, 1], offset: 3>>, %i: index, %j: index) -> f32 {
    %x = memref.load %m[%i, %j] {alignment = 4, nontemporal = true} : memref<4x5xf32, strided<[8, 1], offset: 3>>
    return %x : f32
  }

  // CHECK-LABEL: @packed(
  // CHECK: spirv.SDiv %{{.*}}, %cst4_i32
  // CHECK: spirv.AtomicAnd <Device> <AcquireRelease>
  // CHECK: spirv.AtomicOr <Device> <AcquireRelease>
  func.func @packed(%m: memref<8xi8>, %flags: memref<8xi1>, %i: index, %j: index) -> i1 {
    %x = memref.load %m[%i] : memref<8xi8>
    memref.store %x, %m[%j] : memref<8xi8>
    %flag = memref.load %flags[%i] : memref<8xi1>
    memref.store %flag, %flags[%j] : memref<8xi1>
    return %flag : i1
  }

  // CHECK-LABEL: @atomic(
  // CHECK: spirv.AtomicSMax <Device> <AcquireRelease>
  func.func @atomic(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
    %old = memref.atomic_rmw maxs %x, %m[%i] : (i32, memref<4xi32>) -> i32
    return %old : i32
  }

  // CHECK-LABEL: @allocations(
  // CHECK: spirv.mlir.addressof @__workgroup_mem__0
  // CHECK: spirv.Variable : !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32>)>, Function>
  func.func @allocations(%i: index, %x: f32) -> f32 {
    %shared = memref.alloc() : memref<4xf32, 3>
    %own = memref.alloca() : memref<f32, 6>
    memref.store %x, %shared[%i] : memref<4xf32, 3>
    %y = memref.load %shared[%i] : memref<4xf32, 3>
    memref.store %y, %own[] : memref<f32, 6>
    %z = memref.load %own[] : memref<f32, 6>
    memref.dealloc %shared : memref<4xf32, 3>
    return %z : f32
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer], []>, #spirv.resource_limits<>>} {
  // A static offset is added by the access, and so must not move the pointer too.
  // CHECK-LABEL: @static_offset(
  // CHECK-NOT: spirv.InBoundsPtrAccessChain
  // CHECK: spirv.PtrAccessChain
  func.func @static_offset(%m: memref<?xf32>, %i: index) -> f32 {
    %view = memref.reinterpret_cast %m to offset: [1], sizes: [%i], strides: [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: 1>>
    %zero = arith.constant 0 : index
    %x = memref.load %view[%zero] : memref<?xf32, strided<[1], offset: 1>>
    return %x : f32
  }

  // CHECK-LABEL: @spaces(
  // CHECK: spirv.PtrCastToGeneric %{{.*}} : !spirv.ptr<f32, CrossWorkgroup> to !spirv.ptr<f32, Generic>
  // CHECK: spirv.GenericCastToPtr %{{.*}} : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>
  func.func @spaces(%m: memref<?xf32>, %i: index) -> f32 {
    %view = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 3>
    %x = memref.load %view[%i] : memref<?xf32, 3>
    return %x : f32
  }
}
