// RUN: mlir-opt %s --split-input-file --convert-to-spirv --verify-diagnostics

// expected-error @below {{failed to legalize operation 'func.func' that was explicitly marked illegal: the type 'i128' has no converted form}}
func.func @wide(%x: i128) {
  return
}

// -----

func.func @tensors(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @below {{SPIR-V does not compute on tensors such as 'tensor<2xf32>'}}
  %y = arith.negf %x : tensor<2xf32>
  return %y : tensor<2xf32>
}

// -----

func.func @asserts(%holds: i1) {
  // expected-error @below {{failed to legalize operation 'cf.assert'}}
  cf.assert %holds, "it must"
  return
}

// -----

func.func @dynamic(%n: index) {
  // expected-error @below {{SPIR-V allocates only memory of a static size}}
  %m = memref.alloca(%n) : memref<?xf32>
  return
}

// -----

func.func @heap() -> memref<4xf32> {
  // expected-error @below {{there is no heap}}
  %m = memref.alloc() : memref<4xf32>
  return %m : memref<4xf32>
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @below {{'spirv.func' needs Linkage, which the target environment lacks}}
  func.func @library(%x: i32) -> i32 {
    return %x : i32
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Linkage, Float64], []>, #spirv.resource_limits<>>} {
  func.func @double(%x: f64) -> f64 {
    // expected-error @below {{SPIR-V has no 'spirv.GL.Sin' of the type '(f64) -> f64'}}
    %y = math.sin %x : f64
    return %y : f64
  }
}

// -----

// expected-error @+1 {{failed to legalize operation 'func.func'}}
func.func @scalable(%v: vector<[4]xi32>) -> vector<[4]xi32> {
  return %v : vector<[4]xi32>
}

// -----

// expected-error @+1 {{what it returns does not match its type}}
func.func @wrong_return(%x: f32) -> i32 {
  spirv.ReturnValue %x : f32
}

// -----

// expected-error @below {{has 4097 elements, and a constant that is lowered to SPIR-V may have at most 4096}}
memref.global "private" constant @table : memref<4097xi32> = dense<1>

func.func @long_table(%i: index) -> i32 {
  %table = memref.get_global @table : memref<4097xi32>
  %x = memref.load %table[%i] : memref<4097xi32>
  return %x : i32
}

// -----

func.func @emulated_rounding_mode(%x: f32) -> bf16 {
  // expected-error @below {{an emulated float can be rounded only to nearest even}}
  %y = arith.truncf %x upward : f32 to bf16
  return %y : bf16
}

// -----

func.func @load_from_image(%m: memref<4xf32, #spirv.storage_class<Image>>, %i: index) {
  // expected-error @below {{failed to legalize operation 'memref.load' that was explicitly marked illegal: images are not supported}}
  memref.load %m[%i] : memref<4xf32, #spirv.storage_class<Image>>
  return
}

// -----

func.func @atomic_multiplication(%n: i32, %m: memref<4xi32>, %i: index) {
  // expected-error @below {{failed to legalize operation 'memref.atomic_rmw' that was explicitly marked illegal: there is no atomic instruction for 'muli'}}
  memref.atomic_rmw muli %n, %m[%i] : (i32, memref<4xi32>) -> i32
  return
}

// -----

func.func @rounding_away_from_zero(%x: f64) {
  // expected-error @below {{failed to legalize operation 'arith.truncf' that was explicitly marked illegal: SPIR-V has no such rounding mode}}
  arith.truncf %x to_nearest_away : f64 to f32
  return
}

// -----

func.func @alloca_in_buffer_memory() {
  // expected-error @below {{failed to legalize operation 'memref.alloca' that was explicitly marked illegal: its memory is not in the Function storage class}}
  memref.alloca() : memref<4xf32, #spirv.storage_class<Uniform>>
  return
}

// -----

func.func @huge_alignment(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{failed to legalize operation 'memref.load' that was explicitly marked illegal: its alignment does not fit in 32 bits}}
  memref.load %m[%i] {alignment = 4294967296} : memref<4xf32>
  return
}

// -----

func.func @physical_vector_without_alignment(%m: memref<4xvector<2xf32>, #spirv.storage_class<PhysicalStorageBuffer>>, %i: index) {
  // expected-error @below {{failed to legalize operation 'memref.load' that was explicitly marked illegal: it needs an alignment}}
  memref.load %m[%i] : memref<4xvector<2xf32>, #spirv.storage_class<PhysicalStorageBuffer>>
  return
}

// -----

func.func @foreign_terminator(%c: i1) {
  cf.cond_br %c, ^other, ^exit
^other:
  // expected-error @below {{failed to legalize operation 'llvm.br' that was explicitly marked illegal: no pattern converts it}}
  llvm.br ^exit
^exit:
  return
}

// -----

// A resource is too short.
func.func @f() -> tensor<2xi32> {
  // expected-error @below {{resource is not a valid buffer}}
  %0 = arith.constant dense_resource<short> : tensor<2xi32>
  return %0 : tensor<2xi32>
}
{-# dialect_resources: {builtin: {short: "0x04000000010000"}} #-}
