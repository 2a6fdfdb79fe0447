// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// An address is in another space.
llvm.mlir.global @g() {addr_space = 1 : i32} : i8
llvm.func @f() {
  // expected-error @below {{'llvm.mlir.addressof' op pointer address space must match address space of the referenced global or alias}}
  llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

// An equivalent names an alias of data.
llvm.mlir.global @g() : i8
llvm.mlir.alias external @a : i8 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @f() {
  // expected-error @below {{'llvm.dso_local_equivalent' op must reference an alias to a function}}
  llvm.dso_local_equivalent @a : !llvm.ptr
  llvm.return
}

// -----

// An equivalent names a weak function.
llvm.func extern_weak @g()
llvm.func @f() {
  // expected-error @below {{'llvm.dso_local_equivalent' op target function with 'extern_weak' linkage not allowed}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

func.func @block_address_in_absent_function() {
  // expected-error @below {{'llvm.blockaddress' op expects an existing block label target in the referenced function}}
  llvm.blockaddress <function = @absent, tag = <id = 0>> : !llvm.ptr
  return
}

// -----

// An ifunc has common linkage.
// expected-error @below {{'llvm.mlir.ifunc' op 'common' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage}}
llvm.mlir.ifunc common @f : !llvm.func<void ()>, !llvm.ptr @pick

// -----

// An alias is of a token.
// expected-error @below {{'llvm.mlir.alias' op expects type to be a valid element type for an LLVM global alias}}
llvm.mlir.alias external @a : !llvm.token {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// A resolver returns nothing.
llvm.func @pick() {
  llvm.return
}
// expected-error @below {{'llvm.mlir.ifunc' op resolver must return a pointer}}
llvm.mlir.ifunc external @f : !llvm.func<void ()>, !llvm.ptr @pick

// -----

// A resolver is in another space.
llvm.func @pick() -> !llvm.ptr {
  llvm.unreachable
}
// expected-error @below {{'llvm.mlir.ifunc' op resolver has incorrect type}}
llvm.mlir.ifunc external @f : !llvm.func<void ()>, !llvm.ptr<1> @pick

// -----

// A layout has an empty part.
// expected-error @below {{'builtin.module' op invalid data layout descriptor: empty specification is not allowed}}
module attributes {llvm.data_layout = "e--i8:8"} {}

// -----

// A layout has an unknown part.
// expected-error @below {{'builtin.module' op invalid data layout descriptor: unknown specifier 'z'}}
module attributes {llvm.data_layout = "z8"} {}

// -----

// A void result has attributes.
// expected-error @below {{cannot attach result attributes to functions with a void return}}
func.func private @f() -> (!llvm.void {llvm.noundef})

// -----

// An unoptimized function may be inlined.
// expected-error @below {{'llvm.func' op with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// A target global has a value.
// expected-error @below {{'llvm.mlir.global' op global with target extension type can only be initialized with zero-initializer}}
llvm.mlir.global @g(0 : i32) : !llvm.target<"spirv.Event">

// -----

// An initializer stores.
llvm.mlir.global @g() : !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @below {{ops with side effects not allowed in global initializers}}
  llvm.store %0, %0 : !llvm.ptr, !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// A feature holds a comma.
// expected-error @below {{target features can not contain ','}}
llvm.func @f() attributes {target_features = #llvm.target_features<["+a,+b"]>}

// -----

// A call profile is a number.
// expected-error @below {{'CG Profile' key expects an array of '#llvm.cgprofile_entry'}}
llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", 1 : i32>]

// -----

// A profile summary is a number.
// expected-error @below {{'ProfileSummary' key expects a '#llvm.profile_summary' attribute}}
llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", 1 : i32>]

// -----

// A constructor is absent.
// expected-error @below {{'llvm.mlir.global_ctors' op 'absent' does not reference a valid LLVM function}}
llvm.mlir.global_ctors ctors = [@absent], priorities = [1 : i32], data = [#llvm.zero]

// -----

// A struct holds void.
// expected-error @below {{invalid LLVM structure element type: '!llvm.void'}}
llvm.func @f(!llvm.struct<(void)>)

// -----

// A parameter is void.
// expected-error @below {{invalid function argument type: '!llvm.void'}}
func.func private @f(!llvm.func<i8 (void)>)

// -----

// A struct without a name is opaque.
// expected-error @below {{only identified structs can be opaque}}
llvm.func @f(!llvm.struct<opaque>)

// -----

// An expression step takes a string.
// expected-error @below {{expected integer value}}
// expected-error @below {{expected integer operand}}
// expected-error @below {{failed to parse LLVM_DIExpressionAttr parameter 'operations' which is to be a `::llvm::ArrayRef<DIExpressionElemAttr>`}}
module attributes {test.expression = #llvm.di_expression<[DW_OP_plus_uconst("one")]>} {}

// -----

// A linkage is a number.
// expected-error @below {{expected keyword for LLVM linkage types}}
// expected-error @below {{failed to parse LinkageAttr parameter 'linkage' which is to be a `linkage::Linkage`}}
module attributes {test.linkage = #llvm.linkage<3>} {}
