// RUN: mlir-opt %s | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | mlir-opt | FileCheck %s

// CHECK: func.func private @arrays(!spirv.array<4 x vector<2xf32>, stride=8>, !spirv.rtarray<i32, stride=4>, !spirv.ptr<i1, Uniform>)
func.func private @arrays(!spirv.array<4 x vector<2xf32>, stride=8>, !spirv.rtarray<i32, stride=4>, !spirv.ptr<i1, Uniform>)
// CHECK: func.func private @structs(!spirv.struct<()>, !spirv.struct<(f32 [0, RelaxedPrecision, NonWritable], i32 [4, MatrixStride=16]), Block>)
func.func private @structs(!spirv.struct<()>, !spirv.struct<(f32 [0, RelaxedPrecision, NonWritable], i32 [4, MatrixStride=16]), Block>)
// CHECK: func.func private @recursive(!spirv.struct<a, (!spirv.ptr<!spirv.struct<b, (!spirv.ptr<!spirv.struct<a>, Uniform>)>, Uniform>)>)
func.func private @recursive(!spirv.struct<a, (!spirv.ptr<!spirv.struct<b, (!spirv.ptr<!spirv.struct<a>, Uniform>)>, Uniform>)>)
// CHECK: func.func private @matrices(!spirv.matrix<2 x vector<3xf32>>, !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>)
func.func private @matrices(!spirv.matrix<2 x vector<3xf32>>, !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>)
// CHECK: func.func private @images(!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>>)
func.func private @images(!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>>)
// CHECK: func.func private @abi(f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>}) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1], subgroup_size = 32>}
func.func private @abi(f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>}) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1], subgroup_size = 32>}
// CHECK: func.func private @target() attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64>>}
func.func private @target() attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64>>}

// CHECK: spirv.module @all Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel], []> attributes {note} {
spirv.module @all Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel], []> attributes {note} {
  // CHECK: spirv.SpecConstant @size spec_id(3) = 4 : i32
  spirv.SpecConstant @size spec_id(3) = 4 : i32
  // CHECK: spirv.SpecConstantComposite @sizes (@size, @size) : vector<2xi32>
  spirv.SpecConstantComposite @sizes (@size, @size) : vector<2xi32>
  // CHECK: spirv.GlobalVariable @count initializer(@size) bind(0, 1) : !spirv.ptr<i32, Workgroup>
  spirv.GlobalVariable @count initializer(@size) bind(0, 1) : !spirv.ptr<i32, Workgroup>
  // CHECK: spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>

  // CHECK: spirv.func @imported(i32) -> i32 "Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}
  spirv.func @imported(i32) -> i32 "Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}

  // CHECK: spirv.func @constants() "None" {
  spirv.func @constants() "None" {
    // CHECK: %true = spirv.Constant true
    %true = spirv.Constant true
    // CHECK: %cst-1_i32 = spirv.Constant -1 : i32
    %cst-1_i32 = spirv.Constant -1 : i32
    // CHECK: %cst_vec_2xf32 = spirv.Constant dense<1.000000e+00> : vector<2xf32>
    %cst_vec_2xf32 = spirv.Constant dense<1.000000e+00> : vector<2xf32>
    // CHECK: %cst = spirv.Constant dense<[1, 2]> : tensor<2xi32> : !spirv.array<2 x i32>
    %cst = spirv.Constant dense<[1, 2]> : tensor<2xi32> : !spirv.array<2 x i32>
    // CHECK: %0 = spirv.mlir.referenceof @size : i32
    %0 = spirv.mlir.referenceof @size : i32
    // CHECK: %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%0, %cst-1_i32) : (i32, i32) -> i32
    %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%0, %cst-1_i32) : (i32, i32) -> i32
    // CHECK: %2 = spirv.FunctionCall @imported(%1) : (i32) -> i32
    %2 = spirv.FunctionCall @imported(%1) : (i32) -> i32
    spirv.Return
  }

  // CHECK: spirv.func @memory(%arg0: i32, %arg1: !spirv.ptr<!spirv.array<4 x i32>, CrossWorkgroup>) "DontInline" {
  spirv.func @memory(%arg0: i32, %arg1: !spirv.ptr<!spirv.array<4 x i32>, CrossWorkgroup>) "DontInline" {
    // CHECK: %count_addr = spirv.mlir.addressof @count : !spirv.ptr<i32, Workgroup>
    %count_addr = spirv.mlir.addressof @count : !spirv.ptr<i32, Workgroup>
    // CHECK: %0 = spirv.AccessChain %arg1[%arg0] : !spirv.ptr<!spirv.array<4 x i32>, CrossWorkgroup>, i32 -> !spirv.ptr<i32, CrossWorkgroup>
    %0 = spirv.AccessChain %arg1[%arg0] : !spirv.ptr<!spirv.array<4 x i32>, CrossWorkgroup>, i32 -> !spirv.ptr<i32, CrossWorkgroup>
    // CHECK: %1 = spirv.Load "CrossWorkgroup" %0 ["Volatile|Aligned", 4] : i32
    %1 = spirv.Load "CrossWorkgroup" %0 ["Volatile|Aligned", 4] : i32
    // CHECK: spirv.Store "Workgroup" %count_addr, %1 ["Nontemporal"] : i32
    spirv.Store "Workgroup" %count_addr, %1 ["Nontemporal"] : i32
    // CHECK: %2 = spirv.AtomicCompareExchange <Device> <Acquire> <None> %0, %arg0, %1 : !spirv.ptr<i32, CrossWorkgroup>
    %2 = spirv.AtomicCompareExchange <Device> <Acquire> <None> %0, %arg0, %1 : !spirv.ptr<i32, CrossWorkgroup>
    // CHECK: %3 = spirv.PtrCastToGeneric %0 : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<i32, Generic>
    %3 = spirv.PtrCastToGeneric %0 : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<i32, Generic>
    // CHECK: spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
    spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
    spirv.Return
  }

  // CHECK: spirv.func @groups(%arg0: i32, %arg1: i1) "None" {
  spirv.func @groups(%arg0: i32, %arg1: i1) "None" {
    // CHECK: %cst4_i32 = spirv.Constant 4 : i32
    %cst4_i32 = spirv.Constant 4 : i32
    // CHECK: %0 = spirv.GroupIAdd <Workgroup> <Reduce> %arg0 : i32
    %0 = spirv.GroupIAdd <Workgroup> <Reduce> %arg0 : i32
    // CHECK: %1 = spirv.GroupNonUniformSMax <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
    %1 = spirv.GroupNonUniformSMax <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : i32, i32 -> i32
    // CHECK: %2 = spirv.GroupNonUniformBallot <Subgroup> %arg1 : vector<4xi32>
    %2 = spirv.GroupNonUniformBallot <Subgroup> %arg1 : vector<4xi32>
    // CHECK: %3 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg0, %arg0 : i32, i32
    %3 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg0, %arg0 : i32, i32
    spirv.Return
  }

  // CHECK: spirv.func @flow(%arg0: i1, %arg1: i32) -> i32 "None" {
  spirv.func @flow(%arg0: i1, %arg1: i32) -> i32 "None" {
    // CHECK: %0 = spirv.mlir.selection control(Flatten) -> i32 {
    %0 = spirv.mlir.selection control(Flatten) -> i32 {
      // CHECK: spirv.BranchConditional %arg0 [1, 9], ^bb1, ^bb2(%arg1 : i32)
      spirv.BranchConditional %arg0 [1, 9], ^bb1, ^bb2(%arg1 : i32)
    ^bb1:
      // CHECK: spirv.Unreachable
      spirv.Unreachable
    ^bb2(%1: i32):
      // CHECK: spirv.mlir.merge %1 : i32
      spirv.mlir.merge %1 : i32
    }
    // CHECK: spirv.Switch %0 : i32, [
    spirv.Switch %0 : i32, [
      // CHECK: default: ^bb1,
      default: ^bb1,
      // CHECK: 5: ^bb1
      5: ^bb1
    ]
  ^bb1:
    // CHECK: spirv.ReturnValue %0 : i32
    spirv.ReturnValue %0 : i32
  }
  // CHECK: spirv.EntryPoint "Kernel" @constants, @id
  spirv.EntryPoint "Kernel" @constants, @id
  // CHECK: spirv.ExecutionMode @constants "LocalSize", 8, 1, 1
  spirv.ExecutionMode @constants "LocalSize", 8, 1, 1
}
