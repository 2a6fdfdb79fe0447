// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @chain_into_scalar(%p: !spirv.ptr<f32, Function>, %n: i32) {
  // expected-error @below {{'spirv.AccessChain' op cannot extract from non-composite type 'f32' with index 0}}
  spirv.AccessChain %p[%n] : !spirv.ptr<f32, Function>, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @member_chosen_at_run_time(%n: i32, %p: !spirv.ptr<!spirv.struct<(f32)>, Function>) {
  %0 = spirv.IAdd %n, %n : i32
  // expected-error @below {{'spirv.AccessChain' index must be an integer spirv.Constant to access element of spirv.struct, but provided spirv.IAdd}}
  spirv.AccessChain %p[%0] : !spirv.ptr<!spirv.struct<(f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @member_past_the_last(%p: !spirv.ptr<!spirv.struct<(f32)>, Function>) {
  %0 = spirv.Constant 1 : i32
  // expected-error @below {{'spirv.AccessChain' op index 1 out of bounds for '!spirv.struct<(f32)>'}}
  spirv.AccessChain %p[%0] : !spirv.ptr<!spirv.struct<(f32)>, Function>, i32 -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @chain_gives_other_pointer(%p: !spirv.ptr<!spirv.array<2 x f32>, Function>, %n: i32) {
  // expected-error @below {{'spirv.AccessChain' op invalid result type: expected '!spirv.ptr<f32, Function>', but provided '!spirv.ptr<i32, Function>'}}
  spirv.AccessChain %p[%n] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.ptr<i32, Function>
  return
}

// -----

func.func @copy_between_types(%p: !spirv.ptr<f32, Function>, %q: !spirv.ptr<i32, Function>) {
  // expected-error @below {{'spirv.CopyMemory' op both operands must be pointers to the same type}}
  "spirv.CopyMemory"(%p, %q) : (!spirv.ptr<f32, Function>, !spirv.ptr<i32, Function>) -> ()
  return
}

// -----

func.func @alignment_without_access(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op invalid alignment specification without aligned memory access specification}}
  "spirv.Load"(%p) <{alignment = 4 : i32}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----

func.func @alignment_on_volatile_access(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op invalid alignment specification with non-aligned memory access specification}}
  "spirv.Load"(%p) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Volatile>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----

func.func @aligned_without_alignment(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op missing alignment value}}
  "spirv.Load"(%p) <{memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----

func.func @store_without_value(%p: f32) {
  // expected-error @below {{custom op 'spirv.Store' expected 2 operands}}
  spirv.Store "Function" %p : f32
  return
}

// -----

func.func @load_of_other_type(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{'spirv.Load' op mismatch in result type and pointer type}}
  "spirv.Load"(%p) : (!spirv.ptr<f32, Function>) -> i32
  return
}

// -----

func.func @storage_class_is_a_number(%p: f32) {
  // expected-error @below {{custom op 'spirv.Load' expected storage_class attribute specified as string}}
  spirv.Load [7] %p : f32
  return
}

// -----

func.func @unknown_storage_class(%p: f32) {
  // expected-error @below {{custom op 'spirv.Load' invalid storage_class attribute specification: "Attic"}}
  spirv.Load "Attic" %p : f32
  return
}

// -----

func.func @variable_is_no_pointer() {
  // expected-error @below {{custom op 'spirv.Variable' expected spirv.ptr type}}
  spirv.Variable : f32
  return
}

// -----

func.func @variable_in_two_classes() {
  // expected-error @below {{'spirv.Variable' op storage class must match result pointer's storage class}}
  "spirv.Variable"() <{storage_class = #spirv.storage_class<Function>}> : () -> !spirv.ptr<f32, Private>
  return
}

// -----

func.func @local_variable_with_binding() {
  // expected-error @below {{'spirv.Variable' op cannot have 'descriptor_set' attribute (only allowed in spirv.GlobalVariable)}}
  spirv.Variable bind(0, 1) : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @physical_pointer_without_aliasing() {
  // expected-error @below {{'spirv.Variable' op  with physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'}}
  spirv.Variable : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  return
}

// -----

func.func @physical_pointer_aliased_and_restricted() {
  // expected-error @below {{'spirv.Variable' op  with physical buffer pointer must have exactly one aliasing decoration}}
  spirv.Variable {aliased_pointer, restrict_pointer} : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  return
}

// -----

func.func @generic_from_uniform(%p: !spirv.ptr<f32, Uniform>) {
  // expected-error @below {{pointer must point to the Workgroup, CrossWorkgroup, or Function Storage Class}}
  spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Uniform> to !spirv.ptr<f32, Generic>
  return
}

// -----

func.func @to_generic_gives_function(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{result type must be of storage class Generic}}
  spirv.PtrCastToGeneric %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Function>
  return
}

// -----

func.func @from_generic_takes_function(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{pointer type must be of storage class Generic}}
  spirv.GenericCastToPtr %p : !spirv.ptr<f32, Function> to !spirv.ptr<f32, Function>
  return
}

// -----

func.func @generic_to_uniform(%p: !spirv.ptr<f32, Generic>) {
  // expected-error @below {{result must point to the Workgroup, CrossWorkgroup, or Function Storage Class}}
  spirv.GenericCastToPtr %p : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Uniform>
  return
}

// -----

func.func @generic_cast_changes_pointee(%p: !spirv.ptr<f32, Generic>) {
  // expected-error @below {{'spirv.GenericCastToPtr' op pointer operand's pointee type must have the same as the op result type, but found 'f32' vs 'i32'}}
  spirv.GenericCastToPtr %p : !spirv.ptr<f32, Generic> to !spirv.ptr<i32, Function>
  return
}

// -----

func.func @bitcast_to_same_type(%x: f32) {
  // expected-error @below {{result type must be different from operand type}}
  spirv.Bitcast %x : f32 to f32
  return
}

// -----

func.func @bitcast_pointer_to_integer(%p: !spirv.ptr<f32, Function>) {
  // expected-error @below {{unhandled bit cast conversion from pointer type to non-pointer type}}
  spirv.Bitcast %p : !spirv.ptr<f32, Function> to i64
  return
}

// -----

func.func @bitcast_integer_to_pointer(%n: i64) {
  // expected-error @below {{unhandled bit cast conversion from non-pointer type to pointer type}}
  spirv.Bitcast %n : i64 to !spirv.ptr<f32, Function>
  return
}
