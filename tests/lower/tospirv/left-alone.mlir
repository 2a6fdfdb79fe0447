// RUN: mlir-opt %s --split-input-file --convert-func-to-spirv | FileCheck %s
// RUN: mlir-opt %s --split-input-file --convert-scf-to-spirv | FileCheck %s

// The result would widen, and what is returned would not.
// CHECK-LABEL: func.func @returns_already
func.func @returns_already() -> i8 {
  %0 = spirv.Constant 1 : i8
  spirv.ReturnValue %0 : i8
}

// -----

// CHECK-LABEL: spirv.func @physical
// CHECK-SAME: {spirv.decoration = #spirv.decoration<Aliased>}
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [Shader, PhysicalStorageBufferAddresses], []>, #spirv.resource_limits<>>} {
  func.func @physical(%m: memref<f32, #spirv.storage_class<PhysicalStorageBuffer>>) {
    return
  }
}
