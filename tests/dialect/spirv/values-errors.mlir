// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @scaling_changes_length(%v: vector<2xf32>, %x: f32) {
  // expected-error @below {{'spirv.VectorTimesScalar' op vector operand and result type mismatch}}
  spirv.VectorTimesScalar %v, %x : (vector<2xf32>, f32) -> vector<3xf32>
  return
}

// -----

func.func @scaling_by_other_float(%v: vector<2xf32>, %x: f16) {
  // expected-error @below {{'spirv.VectorTimesScalar' op scalar operand and result element type match}}
  spirv.VectorTimesScalar %v, %x : (vector<2xf32>, f16) -> vector<2xf32>
  return
}

// -----

func.func @carry_without_struct(%n: i32) {
  // expected-error @below {{custom op 'spirv.IAddCarry' expected spirv.struct type with two members}}
  spirv.IAddCarry %n, %n : i32
  return
}

// -----

func.func @carry_with_one_member(%n: i32) {
  // expected-error @below {{'spirv.IAddCarry' op expected result struct type containing two members}}
  "spirv.IAddCarry"(%n, %n) : (i32, i32) -> !spirv.struct<(i32)>
  return
}

// -----

func.func @conversion_changes_rows(%a: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>) {
  // expected-error @below {{'spirv.FConvert' op requires the same shape for all operands and results}}
  spirv.FConvert %a : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA> to !spirv.coopmatrix<4x8xf16, Subgroup, MatrixA>
  return
}

// -----

func.func @extract_past_last_lane(%v: vector<2xf32>) {
  // expected-error @below {{index 2 out of bounds for 'vector<2xf32>'}}
  "spirv.CompositeExtract"(%v) <{indices = [2 : i32]}> : (vector<2xf32>) -> f32
  return
}

// -----

func.func @extract_gives_other_type(%v: vector<2xf32>) {
  // expected-error @below {{'spirv.CompositeExtract' op invalid result type: expected 'f32' but provided 'i32'}}
  "spirv.CompositeExtract"(%v) <{indices = [0 : i32]}> : (vector<2xf32>) -> i32
  return
}

// -----

func.func @indices_are_not_a_list(%v: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' expected a 32-bit integer array attribute for 'indices'}}
  spirv.CompositeExtract %v 0 : i32 : vector<2xf32>
  return
}

// -----

func.func @extract_without_index(%v: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' expected at least one index for spirv.CompositeExtract}}
  spirv.CompositeExtract %v[] : vector<2xf32>
  return
}

// -----

func.func @index_is_a_string(%v: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' expected an 32-bit integer for index, but found '"x"'}}
  spirv.CompositeExtract %v["x"] : vector<2xf32>
  return
}

// -----

func.func @extract_from_lane(%v: vector<2xf32>) {
  // expected-error @below {{custom op 'spirv.CompositeExtract' cannot extract from non-composite type 'f32' with index 0}}
  spirv.CompositeExtract %v[0 : i32, 0 : i32] : vector<2xf32>
  return
}

// -----

func.func @insert_without_object(%v: f32) {
  // expected-error @below {{custom op 'spirv.CompositeInsert' expected 2 operands}}
  spirv.CompositeInsert %v[0 : i32] : f32 into vector<2xf32>
  return
}

// -----

func.func @insert_past_last_lane(%x: f32, %v: vector<2xf32>) {
  // expected-error @below {{index 2 out of bounds for 'vector<2xf32>'}}
  spirv.CompositeInsert %x, %v[2 : i32] : f32 into vector<2xf32>
  return
}

// -----

func.func @insert_changes_length(%x: f32, %v: vector<2xf32>) {
  // expected-error @below {{'spirv.CompositeInsert' op result type should be the same as the composite type, but found 'vector<2xf32>' vs 'vector<3xf32>'}}
  "spirv.CompositeInsert"(%x, %v) <{indices = [0 : i32]}> : (f32, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @cooperative_matrix_from_two_values(%x: f32) {
  // expected-error @below {{'spirv.CompositeConstruct' op has incorrect number of operands: expected 1, but provided 2}}
  spirv.CompositeConstruct %x, %x : (f32, f32) -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  return
}

// -----

func.func @part_of_other_type(%x: f32, %n: i32) {
  // expected-error @below {{'spirv.CompositeConstruct' op operand type mismatch: expected operand type 'f32', but provided 'i32'}}
  spirv.CompositeConstruct %x, %n : (f32, i32) -> vector<2xf32>
  return
}

// -----

func.func @array_lacks_part(%x: f32) {
  // expected-error @below {{'spirv.CompositeConstruct' op expected to return a vector or cooperative matrix when the number of constituents is less than what the result needs}}
  spirv.CompositeConstruct %x : (f32) -> !spirv.array<2 x f32>
  return
}

// -----

func.func @vector_from_array(%a: !spirv.array<2 x f32>) {
  // expected-error @below {{'spirv.CompositeConstruct' op operand type mismatch: expected operand to have a scalar or vector type, but provided '!spirv.array<2 x f32>'}}
  spirv.CompositeConstruct %a : (!spirv.array<2 x f32>) -> vector<2xf32>
  return
}

// -----

func.func @vector_from_other_lanes(%v: vector<2xi32>) {
  // expected-error @below {{'spirv.CompositeConstruct' op operand element type mismatch: expected to be 'f32', but provided 'i32'}}
  spirv.CompositeConstruct %v, %v : (vector<2xi32>, vector<2xi32>) -> vector<4xf32>
  return
}

// -----

func.func @shuffle_lacks_selector(%v: vector<2xf32>) {
  // expected-error @below {{'spirv.VectorShuffle' op result type element count (3) mismatch with the number of component selectors (2)}}
  spirv.VectorShuffle [0 : i32, 1 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<3xf32>
  return
}

// -----

func.func @constant_of_other_type() {
  // expected-error @below {{'spirv.Constant' op result type ('i64') does not match value type ('i32')}}
  "spirv.Constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----

func.func @list_for_vector() {
  // expected-error @below {{'spirv.Constant' op must have spirv.array result type for array value}}
  spirv.Constant [1 : i32, 2 : i32] : vector<2xi32>
  return
}

// -----

func.func @constant_is_unit() {
  // expected-error @below {{'spirv.Constant' op cannot have attribute: unit}}
  "spirv.Constant"() <{value = unit}> : () -> i32
  return
}

// -----

func.func @elements_for_scalar() {
  // expected-error @below {{'spirv.Constant' op result or element type ('i32') does not match value type ('tensor<2xi32>'), must be the same or spirv.array}}
  "spirv.Constant"() <{value = dense<1> : tensor<2xi32>}> : () -> i32
  return
}

// -----

func.func @elements_for_array_of_vectors() {
  // expected-error @below {{'spirv.Constant' op only support nested array result type}}
  spirv.Constant dense<1> : tensor<4xi32> : !spirv.array<2 x vector<2xi32>>
  return
}

// -----

func.func @elements_of_other_type() {
  // expected-error @below {{'spirv.Constant' op result element type ('f32') does not match value element type ('i32')}}
  spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<2 x f32>
  return
}

// -----

func.func @too_few_elements() {
  // expected-error @below {{'spirv.Constant' op result number of elements (3) does not match value number of elements (2)}}
  spirv.Constant dense<1> : tensor<2xi32> : !spirv.array<3 x i32>
  return
}

// -----

func.func @packed_format_on_vectors(%v: vector<4xi8>) {
  // expected-error @below {{'spirv.SDot' op with invalid format attribute for vector operands of type 'vector<4xi8>'}}
  spirv.SDot %v, %v, <PackedVectorFormat4x8Bit> : vector<4xi8> -> i32
  return
}

// -----

func.func @packed_in_64_bits(%n: i64) {
  // expected-error @below {{'spirv.SDot' op with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer vector operands to be 32-bits wide}}
  spirv.SDot %n, %n, <PackedVectorFormat4x8Bit> : i64 -> i64
  return
}

// -----

func.func @dot_result_too_narrow(%v: vector<4xi16>) {
  // expected-error @below {{'spirv.SDot' op result type has insufficient bit-width (8 bits) for the specified vector operand type (64 bits)}}
  spirv.SDot %v, %v : vector<4xi16> -> i8
  return
}

// -----

func.func @frexp_with_one_member(%x: f32) {
  // expected-error @below {{result type must be a struct type with two memebers}}
  spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f32)>
  return
}

// -----

func.func @frexp_changes_float(%x: f32) {
  // expected-error @below {{member zero of the resulting struct type must be the same type as the operand}}
  spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f16, i32)>
  return
}

// -----

func.func @frexp_with_narrow_exponent(%x: f32) {
  // expected-error @below {{member one of the resulting struct type must be a scalar or vector of 32 bit integer type}}
  spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f32, i16)>
  return
}

// -----

func.func @frexp_with_extra_exponent(%v: vector<2xf32>) {
  // expected-error @below {{member one of the resulting struct type must have the same number of components as the operand type}}
  spirv.GL.FrexpStruct %v : vector<2xf32> -> !spirv.struct<(vector<2xf32>, vector<3xi32>)>
  return
}

// -----

func.func @ldexp_of_scalar_by_vector(%x: f32, %e: vector<2xi32>) {
  // expected-error @below {{'spirv.GL.Ldexp' op operands must both be scalars or vectors}}
  spirv.GL.Ldexp %x : f32, %e : vector<2xi32> -> f32
  return
}

// -----

func.func @ldexp_with_extra_exponent(%v: vector<2xf32>, %e: vector<3xi32>) {
  // expected-error @below {{'spirv.GL.Ldexp' op operands must have the same number of elements}}
  spirv.GL.Ldexp %v : vector<2xf32>, %e : vector<3xi32> -> vector<2xf32>
  return
}

// -----

func.func @local_id_of_four(%x: f32, %v: vector<4xi32>) {
  // expected-error @below {{'spirv.GroupBroadcast' op localid is a vector and can be with only  2 or 3 components, actual number is 4}}
  spirv.GroupBroadcast <Workgroup> %x, %v : f32, vector<4xi32>
  return
}

// -----

func.func @shuffle_by_signed_id(%x: f32, %n: si32) {
  // expected-error @below {{'spirv.GroupNonUniformShuffle' op second operand must be a singless/unsigned integer}}
  spirv.GroupNonUniformShuffle <Subgroup> %x, %n : f32, si32
  return
}

// -----

func.func @cluster_without_size(%n: i32) {
  // expected-error @below {{'spirv.GroupNonUniformIAdd' op cluster size operand must be provided for 'ClusteredReduce' group operation}}
  spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %n : i32 -> i32
  return
}

// -----

func.func @cluster_size_varies(%n: i32) {
  // expected-error @below {{'spirv.GroupNonUniformIAdd' op cluster size operand must come from a constant op}}
  spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %n cluster_size(%n) : i32, i32 -> i32
  return
}

// -----

func.func @cluster_of_three(%n: i32) {
  %0 = spirv.Constant 3 : i32
  // expected-error @below {{'spirv.GroupNonUniformIAdd' op cluster size operand must be a power of two}}
  spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %n cluster_size(%0) : i32, i32 -> i32
  return
}

// -----

func.func @condition_of_other_length(%c: vector<2xi1>, %v: vector<3xf32>) {
  // expected-error @below {{'spirv.Select' op result should have the same number of elements as the condition when condition is of vector type}}
  spirv.Select %c, %v, %v : vector<2xi1>, vector<3xf32>
  return
}
