// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @extract_gives_other_type(%s: !llvm.struct<(i8)>) {
  // expected-error @below {{'llvm.extractvalue' op Type mismatch: extracting from '!llvm.struct<(i8)>' should produce 'i8' but this op returns 'i16'}}
  "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i8)>) -> i16
  return
}

// -----

func.func @insert_of_other_type(%s: !llvm.struct<(i8)>, %n: i32) {
  // expected-error @below {{'llvm.insertvalue' op Type mismatch: cannot insert 'i32' into '!llvm.struct<(i8)>'}}
  "llvm.insertvalue"(%s, %n) <{position = array<i64: 0>}> : (!llvm.struct<(i8)>, i32) -> !llvm.struct<(i8)>
  return
}

// -----

func.func @extract_from_tensor(%t: f32) {
  llvm.extractvalue %t[0] : tensor<2xi8>
  // expected-error @below {{custom op 'llvm.extractvalue' expected LLVM IR Dialect type, got 'tensor<2xi8>'}}
  return
}

// -----

func.func @extract_past_last_field(%s: !llvm.struct<(i8)>) {
  // expected-error @below {{'llvm.extractvalue' op position out of bounds: 1}}
  "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i8)>) -> i8
  return
}

// -----

func.func @comparison_of_indices(%i: index, %j: index) {
  // expected-error @below {{custom op 'llvm.icmp' expected LLVM dialect-compatible type}}
  llvm.icmp "eq" %i, %j : index
  return
}

// -----

func.func @exchange_of_one_bit(%p: !llvm.ptr, %c: i1) {
  // expected-error @below {{'llvm.atomicrmw' op unexpected LLVM IR type for 'xchg' bin_op}}
  llvm.atomicrmw xchg %p, %c monotonic : !llvm.ptr, i1
  return
}

// -----

func.func @integer_atomic_on_float(%p: !llvm.ptr, %x: f32) {
  // expected-error @below {{'llvm.atomicrmw' op expected LLVM IR integer type}}
  llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, f32
  return
}

// -----

func.func @compare_exchange_of_one_bit(%p: !llvm.ptr, %c: i1) {
  // expected-error @below {{'llvm.cmpxchg' op unexpected LLVM IR type}}
  llvm.cmpxchg %p, %c, %c monotonic monotonic : !llvm.ptr, i1
  return
}

// -----

func.func @unordered_compare_exchange(%p: !llvm.ptr, %n: i32) {
  // expected-error @below {{'llvm.cmpxchg' op ordering must be at least 'monotonic'}}
  llvm.cmpxchg %p, %n, %n unordered monotonic : !llvm.ptr, i32
  return
}

// -----

func.func @cases_wider_than_value(%n: i32) {
  // expected-error @below {{expects case value type to match condition value type}}
  "llvm.switch"(%n)[^exit, ^exit] <{case_values = dense<1> : vector<1xi64>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @extend_vector_to_scalar(%v: vector<2xi8>) {
  // expected-error @below {{input type is a vector but output type is an integer}}
  llvm.zext %v : vector<2xi8> to i32
  return
}

// -----

func.func @extend_scalar_to_vector(%n: i32) {
  // expected-error @below {{input type is an integer but output type is a vector}}
  llvm.sext %n : i32 to vector<2xi64>
  return
}

// -----

func.func @extend_to_more_lanes(%v: vector<2xi8>) {
  // expected-error @below {{input and output vectors are of incompatible shape}}
  llvm.zext %v : vector<2xi8> to vector<4xi16>
  return
}

// -----

func.func @bitcast_pointer_to_vector(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.bitcast' op cannot cast pointer to vector of pointers}}
  llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  return
}

// -----

func.func @bitcast_vector_to_pointer(%v: vector<1x!llvm.ptr>) {
  // expected-error @below {{'llvm.bitcast' op cannot cast vector of pointers to pointer}}
  llvm.bitcast %v : vector<1x!llvm.ptr> to !llvm.ptr
  return
}

// -----

func.func @bitcast_to_other_space(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.bitcast' op cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
  llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  return
}

// -----

func.func @string_longer_than_array() {
  // expected-error @below {{'llvm.mlir.constant' op expected array type of 3 i8 elements for the string constant}}
  llvm.mlir.constant("abc") : !llvm.array<2 x i8>
  return
}

// -----

func.func @constant_is_a_type() {
  // expected-error @below {{'llvm.mlir.constant' op only supports integer, float, string or elements attributes}}
  llvm.mlir.constant(i8) : i8
  return
}

// -----

func.func @struct_from_number() {
  // expected-error @below {{'llvm.mlir.constant' op expected array attribute for struct type}}
  llvm.mlir.constant(1 : i8) : !llvm.struct<(i8)>
  return
}

// -----

func.func @struct_lacks_field() {
  // expected-error @below {{'llvm.mlir.constant' op expected array attribute of size 2}}
  llvm.mlir.constant([1 : i8]) : !llvm.struct<(i8, i8)>
  return
}

// -----

func.func @struct_constant_holds_pointer() {
  // expected-error @below {{'llvm.mlir.constant' op expected struct element types to be floating point type or integer type}}
  llvm.mlir.constant([1 : i8]) : !llvm.struct<(ptr)>
  return
}

// -----

func.func @field_of_other_type() {
  // expected-error @below {{'llvm.mlir.constant' op struct element at index 0 is of wrong type}}
  llvm.mlir.constant([1 : i8]) : !llvm.struct<(i16)>
  return
}

// -----

func.func @scalable_constant_varies() {
  // expected-error @below {{'llvm.mlir.constant' op scalable vector type requires a splat attribute}}
  llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  return
}

// -----

func.func @too_few_lanes() {
  // expected-error @below {{'llvm.mlir.constant' op type and attribute have a different number of elements: 3 vs. 2}}
  llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<3xi8>
  return
}

// -----

func.func @too_few_structs() {
  // expected-error @below {{'llvm.mlir.constant' op array attribute size does not match array type size in dimension 0: 1 vs. 2}}
  llvm.mlir.constant([[1 : i8]]) : !llvm.array<2 x struct<(i8)>>
  return
}

// -----

func.func @list_for_array_of_integers() {
  // expected-error @below {{'llvm.mlir.constant' op for array with an array attribute must have a struct element type}}
  llvm.mlir.constant([1 : i8]) : !llvm.array<1 x i8>
  return
}

// -----

func.func @number_for_inner_array() {
  // expected-error @below {{'llvm.mlir.constant' op nested attribute for sub-array in dimension 0 at index 0 must be a zero, or undef, or array attribute}}
  llvm.mlir.constant([1 : i8]) : !llvm.array<1 x array<1 x struct<(i8)>>>
  return
}

// -----

func.func @inner_struct_lacks_field() {
  // expected-error @below {{'llvm.mlir.constant' op nested array attribute size for struct element at index 0 must match struct size: 1 vs. 2}}
  llvm.mlir.constant([[1 : i8]]) : !llvm.array<1 x struct<(i8, i8)>>
  return
}

// -----

func.func @bare_inbounds_flag(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op 'inbounds_flag' cannot be used directly.}}
  llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  return
}

// -----

func.func @index_into_integer(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op type 'i8' cannot be indexed (index #1)}}
  llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, i8
  return
}

// -----

func.func @alignment_is_a_string(%n: i32) {
  // expected-error @below {{custom op 'llvm.alloca' expected integer alignment}}
  llvm.alloca %n x i8 {alignment = "eight"} : (i32) -> !llvm.ptr
  return
}

// -----

func.func @alloca_without_result(%n: i32) {
  // expected-error @below {{custom op 'llvm.alloca' expected trailing function type with one argument and one result}}
  llvm.alloca %n x i8 : (i32) -> ()
  return
}

// -----

func.func @scope_on_plain_load(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op expected syncscope to be null for non-atomic access}}
  "llvm.load"(%p) <{syncscope = "agent"}> : (!llvm.ptr) -> i8
  return
}

// -----

func.func @atomic_load_of_one_bit(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op unsupported type 'i1' for atomic access}}
  llvm.load %p atomic acquire {alignment = 1} : !llvm.ptr -> i1
  return
}

// -----

func.func @atomic_load_without_alignment(%p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op expected alignment for atomic access}}
  llvm.load %p atomic acquire : !llvm.ptr -> i32
  return
}
