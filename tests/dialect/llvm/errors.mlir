// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{invalid array element type: '!llvm.void'}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @below {{struct without a body only allowed in a recursive struct}}
llvm.func @f(!llvm.struct<"a">)

// -----

// expected-error @below {{identified type already used with a different body}}
llvm.func @f(!llvm.struct<"a", (i32)>, !llvm.struct<"a", (i64)>)

// -----

// expected-error @below {{identified type already used with a different body}}
llvm.func @f(!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>)

// -----

// expected-error @below {{identifier already used for an enclosing struct}}
llvm.func @f(!llvm.struct<"a", (struct<"a", ()>)>)

// -----

// expected-error @below {{invalid function result type: '!llvm.label'}}
llvm.func @f(!llvm.func<label ()>)

// -----

// expected-error @below {{unexpected type, expected keyword}}
llvm.func @f(!llvm.i32)

// -----

// expected-error @below {{unknown LLVM type: list}}
llvm.func @f(!llvm.list)

// -----

// expected-error @below {{failed to parse parameter list for target extension type}}
llvm.func @f(!llvm.target<"a", 1, i32>)

// -----

// expected-error @below {{expected string}}
// expected-error @below {{failed to parse LLVMTargetExtType parameter 'extTypeName' which is to be a `::llvm::StringRef`}}
llvm.func @f(!llvm.target<>)

// -----

// expected-error @below {{failed to construct function type: expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @below {{failed to construct function type: expected LLVM type for function results'index'}}
llvm.func @f() -> index

// -----

// expected-error @below {{failed to construct function type: expected zero or one function result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @below {{functions cannot have 'common' linkage}}
llvm.func common @f()

// -----

// expected-error @below {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func private @f()

// -----

// expected-error @below {{expected comdat symbol}}
llvm.func @f() comdat(@f)

// -----

// expected-error @below {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @f(i32 {llvm.noalias})

// -----

// expected-error @below {{"llvm.signext" attribute attached to non-integer LLVM type}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @below {{"llvm.alignstack" should be an integer attribute}}
llvm.func @f(i32 {llvm.alignstack})

// -----

// expected-error @below {{"llvm.elementtype" attribute attached to non-pointer LLVM type}}
llvm.func @f(i32 {llvm.elementtype = i32})

// -----

// expected-error @below {{"llvm.byval" should be a type attribute}}
llvm.func @f(!llvm.ptr {llvm.byval})

// -----

// expected-error @below {{"llvm.sret" is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.sret = i32})

// -----

// expected-error @below {{expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
llvm.func @f() -> (!llvm.void {llvm.noundef})

// -----

// expected-error @below {{no_inline and always_inline attributes are incompatible}}
llvm.func @f() attributes {no_inline, always_inline} { llvm.return }

// -----

// expected-error @below {{target features must start with '+' or '-'}}
llvm.func @f() attributes {target_features = #llvm.target_features<["a"]>}

// -----

// expected-error @below {{target features can not be null or empty}}
llvm.func @f() attributes {target_features = #llvm.target_features<["+a", ""]>}

// -----

// expected-error @below {{attribute 'linkage' occurs more than once in the attribute list}}
llvm.func @f() attributes {linkage = #llvm.linkage<internal>}

// -----

// expected-error @below {{expected valid '@'-identifier for symbol name}}
llvm.func cc_12 @f()

// -----

// expected-error @below {{struct is missing required parameter: domain}}
llvm.func @f() attributes {a = #llvm.alias_scope<id = "a">}

// -----

// expected-error @below {{id of an alias scope must be a StringAttr or a DistrinctAttr}}
llvm.func @f() attributes {a = #llvm.alias_scope<id = 1, domain = <id = "d">>}

// -----

// expected-error @below {{invalid kind of attribute specified}}
// expected-error @below {{failed to parse LLVM_AliasScopeAttr parameter 'domain' which is to be a `AliasScopeDomainAttr`}}
llvm.func @f() attributes {a = #llvm.alias_scope<id = "a", domain = #llvm.tbaa_root>}

// -----

// expected-error @below {{duplicate or unknown struct parameter name: full}}
llvm.func @f() attributes {a = #llvm.loop_unroll<full = true, full = true>}

// -----

// expected-error @below {{invalid debug info debug info tag name: X}}
// expected-error @below {{failed to parse LLVM_DIBasicTypeAttr parameter 'tag' which is to be a `unsigned`}}
llvm.func @f() attributes {a = #llvm.di_basic_type<tag = X, name = "a">}

// -----

// expected-error @below {{expected '<'}}
// expected-error @below {{failed to parse LLVM_TBAATagAttr parameter 'base_type' which is to be a `TBAATypeDescriptorAttr`}}
llvm.func @f() attributes {a = #llvm.tbaa_tag<base_type = 1>}

// -----

// expected-error @below {{invalid kind of attribute specified}}
// expected-error @below {{failed to parse LLVM_TBAAMemberAttr parameter 'typeDesc' which is to be a `TBAANodeAttr`}}
// expected-error @below {{failed to parse LLVM_TBAATypeDescriptorAttr parameter 'members' which is to be a `::llvm::ArrayRef<TBAAMemberAttr>`}}
llvm.func @f() attributes {a = #llvm.tbaa_type_desc<id = "a", members = {<1, 0>}>}

// -----

// expected-error @below {{unknown attribute `nothing` in dialect `llvm`}}
llvm.func @f() attributes {a = #llvm.nothing}

// -----

// expected-error @below {{expected 1 operand}}
// expected-note @below {{when returning from function}}
llvm.func @f() -> i32 { llvm.return }

// -----

// expected-error @below {{attribute 'function_type' failed to satisfy constraint: type attribute of LLVM function type}}
"llvm.func"() <{sym_name = "f", function_type = () -> ()}> ({}) : () -> ()

// -----

// expected-error @below {{entry block argument #0 is not of LLVM type}}
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (index)>}> ({ ^a(%a: index): llvm.return }) : () -> ()

// -----

// expected-error @below {{type can only be omitted for string globals}}
llvm.mlir.global @g(1)

// -----

// expected-error @below {{expected zero or one type}}
llvm.mlir.global @g() : i32, i32

// -----

// expected-error @below {{expects type to be a valid element type for an LLVM global}}
llvm.mlir.global @g() : !llvm.label

// -----

// expected-error @below {{requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @below {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g(1 : i32) : i32

// -----

// expected-error @below {{expected array type for 'appending' linkage}}
llvm.mlir.global appending @g() : i32

// -----

// expected-error @below {{alignment attribute is not a power of 2}}
llvm.mlir.global @g() {alignment = 3} : i32

// -----

// expected-error @below {{attribute 'addr_space' failed to satisfy constraint: 32-bit signless integer attribute whose value is non-negative}}
llvm.mlir.global @g() {addr_space = -1 : i32} : i32

// -----

// expected-error @below {{this target extension type cannot be used in a global}}
llvm.mlir.global @g() : !llvm.target<"a">

// -----

// expected-error @below {{initializer region cannot return void}}
llvm.mlir.global @g() : i32 { llvm.return }

// -----

// expected-error @below {{block with no terminator, has %0 = "llvm.mlir.zero"() : () -> i32}}
llvm.mlir.global @g() : i32 { %0 = llvm.mlir.zero : i32 }

// -----

// expected-error @below {{expects regions to end with 'llvm.return', found 'llvm.unreachable'}}
// expected-note @below {{in custom textual format, the absence of terminator implies 'llvm.return'}}
llvm.mlir.global @g() : i32 { llvm.unreachable }

// -----

// expected-error @below {{expects a non-empty block}}
llvm.mlir.global @g() : i32 { ^a: }

// -----

// expected-error @below {{initializer region type 'i64' does not match global type 'i32'}}
llvm.mlir.global @g() : i32 { %0 = llvm.mlir.zero : i64 llvm.return %0 : i64 }

// -----

// expected-error @below {{cannot have both initializer value and region}}
llvm.mlir.global @g(1 : i32) : i32 { %0 = llvm.mlir.zero : i32 llvm.return %0 : i32 }

// -----

// expected-error @below {{requires attribute 'global_type'}}
"llvm.mlir.global"() ({}) {sym_name = "g"} : () -> ()

// -----

// expected-error @below {{requires attribute 'global_type'}}
"llvm.mlir.global"() ({}) {} : () -> ()

// -----

// expected-error @below {{'common' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally}}
llvm.mlir.alias common @a : i32 { %0 = llvm.mlir.zero : !llvm.ptr llvm.return %0 : !llvm.ptr }

// -----

// expected-error @below {{initializer region must always return a pointer}}
llvm.mlir.alias @a : i32 { %0 = llvm.mlir.zero : i32 llvm.return %0 : i32 }

// -----

// expected-error @below {{expected '{' to begin a region}}
llvm.mlir.alias @a : i32

// -----

// expected-error @below {{must have a function resolver}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @i

// -----

// expected-error @below {{resolver must be a definition}}
llvm.func @r() -> !llvm.ptr llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @r

// -----

// expected-error @below {{only comdat selector symbols can appear in a comdat region}}
llvm.comdat @c { llvm.func @f() }

// -----

// expected-error @below {{ctors, priorities, and data must have the same number of elements}}
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []

// -----

// expected-error @below {{'f' does not have a definition}}
llvm.func @f() llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @below {{data element must be symbol or #llvm.zero}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [1]

// -----

// expected-error @below {{expected a module flag attribute}}
llvm.module_flags [1]

// -----

// expected-error @below {{only integer and string values are currently supported for unknown key '"a"'}}
llvm.module_flags [#llvm.mlir.module_flag<error, "a", []>]

// -----

// expected-error @below {{expected 'llvm.data_layout' to be a string attributes}}
module attributes {llvm.data_layout = 1} {}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{must appear at the module level}}
  llvm.linker_options ["a"]
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{symbol's parent must have the SymbolTable trait}}
  llvm.mlir.global @g() : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'}}
  %0 = llvm.dso_local_equivalent @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expects an existing block label target in the referenced function}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{duplicate block tag '1' in the same function:}}
  llvm.blocktag <id = 1> llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected integer type}}
  %0 = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{attribute and type have different float semantics}}
  %0 = llvm.mlir.constant(1.0 : f64) : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected integer type of width 16}}
  %0 = llvm.mlir.constant(1.0 : f16) : i8
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected vector or array type}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected integer element type for integer elements attribute}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{attribute and type have different float semantics}}
  %0 = llvm.mlir.constant(dense<1.0> : vector<2xf64>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected array or struct type for array attribute}}
  %0 = llvm.mlir.constant([1]) : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected element of array attribute to be floating point or integer}}
  %0 = llvm.mlir.constant([[1]]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{nested attribute for struct element at index 0 must be a zero, or undef, or array attribute}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x struct<(i32)>>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{does not support target extension type.}}
  %0 = llvm.mlir.constant(0) : !llvm.target<"spirv.a">
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{target extension type does not support zero-initializer}}
  %0 = llvm.mlir.zero : !llvm.target<"a">
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{operand #0 must be signless integer or LLVM dialect-compatible vector of signless integer, but got 'f32'}}
  %0 = llvm.add %x, %x : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected one of [none, nsw, nuw] for LLVM integer overflow flags, got: x}}
  %0 = llvm.add %i, %i overflow<x> : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{'oeq' is an incorrect value of the 'predicate' attribute}}
  %0 = llvm.icmp "oeq" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{integer width of the output type is smaller or equal to the integer width of the input type}}
  %0 = llvm.sext %i : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{can only cast pointers from and to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{this target extension type cannot be used in alloca}}
  %0 = llvm.alloca %i x !llvm.target<"a"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{requires attribute 'elem_type'}}
  %0 = llvm.alloca %i x i32 : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{result #0 must be LLVM type with size, but got '!llvm.struct<"o", opaque>'}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  llvm.return
}

// -----

// expected-note @below {{prior use here}}
llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{use of value '%p' expects different type than prior uses: 'i32' vs '!llvm.ptr'}}
  %0 = llvm.load %p : i32 -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected op to return a single LLVM pointer type}}
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{unsupported ordering 'acquire'}}
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{index 1 indexing a struct is out of bounds}}
  %0 = llvm.getelementptr %p[0, -1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected one of [none, inbounds_flag, nusw, nuw, inbounds] for ::mlir::LLVM::GEPNoWrapFlags, got: x}}
  %0 = llvm.getelementptr x %p[0] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected as many dynamic indices as specified in 'rawConstantIndices'}}
  %0 = "llvm.getelementptr"(%p, %i) <{elem_type = i8, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected LLVM IR floating point type}}
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected LLVM IR floating point type for vector element}}
  %0 = llvm.atomicrmw fadd %p, %v monotonic : !llvm.ptr, vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected at least 'monotonic' ordering}}
  %0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{failure ordering cannot be 'release' or 'acq_rel'}}
  %0 = llvm.cmpxchg %p, %i, %i acquire release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  %0 = llvm.extractvalue %i[0] : i32
// expected-error @below {{expected LLVM IR structure/array type, got: 'i32'}}
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  %0 = llvm.extractvalue %i[2] : !llvm.array<2 x i32>
// expected-error @below {{position out of bounds: 2}}
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  %0 = llvm.shufflevector %v, %v [0] : vector<2x2xi32>
// expected-error @below {{expected an LLVM compatible vector type}}
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected a splat operation for scalable vectors}}
  %s = llvm.mlir.zero : vector<[2]xi32> %0 = llvm.shufflevector %s, %s [0, 1] : vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{incorrect number of operands (0) for callee (expecting: 4)}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{'missing' does not reference a symbol in the current scope}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{indirect call expects a pointer as callee: 'i32'}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected '('}}
  // expected-error @below {{expected direct call to have 1 trailing types}}
  llvm.call @f() : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected string}}
  // expected-error @below {{expect operand bundle tag}}
  llvm.call %p() [1()] : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected var_callee_type to be a variadic function type}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{tail call kind 'musttail' is not supported by this operation}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{first operation in unwind destination should be a llvm.landingpad operation}}
  llvm.invoke %p() to ^a unwind ^a : !llvm.ptr, () -> () ^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{llvm.landingpad needs to be in a function with a personality}}
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  llvm.switch %i : i32, ^a [1: ^a] {branch_weights = array<i32: 1>} ^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expects number of case values to match number of case destinations}}
  "llvm.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () ^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{succOperands count (0) does not match with the total size (1) specified in attribute 'indbr_operand_segments'}}
  "llvm.indirectbr"(%p)[^a] <{indbr_operand_segments = array<i32: 1>}> : (!llvm.ptr) -> () ^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected result type to be an homogeneous struct with two elements matching the operand type, but got 'f32'}}
  %0 = llvm.intr.sincos(%x) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got 'i32'}}
  %0 = llvm.intr.sqrt(%i) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = llvm.intr.sqrt(%x) : (f32) -> f64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{requires a single operand}}
  %0 = llvm.intr.sqrt(%x, %x) : (f32, f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{requires attribute 'is_zero_poison'}}
  %0 = "llvm.intr.ctlz"(%i) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{requires the same element type for all operands and results}}
  %0 = "llvm.intr.vector.reduce.add"(%v) : (vector<2xi32>) -> i64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{failed to verify that result has twice as many elements as 'vec1'}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{failed to verify that it is not extracting scalable from fixed-length vectors.}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi32> from vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{failed to verify that vectors are not bigger than 2^17 bits.}}
  %0 = llvm.intr.vector.extract %v[0] : vector<8192xi32> from vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{expected operand #1 type to be 'vector<2x!llvm.ptr>'}}
  %q = llvm.mlir.zero : vector<4x!llvm.ptr> %m = llvm.mlir.zero : vector<2xi1> %0 = llvm.intr.masked.gather %q, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<2xi1>) -> vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{invalid kind of type specified: expected builtin.vector, but found 'i32'}}
  %0 = llvm.intr.matrix.transpose %v {rows = 1 : i32, columns = 2 : i32} : vector<2xi32> into i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %x: f32, %v: vector<2xi32>, %p: !llvm.ptr) {
  // expected-error @below {{requires all operands to have the same type}}
  %0 = llvm.intr.scmp(%i, %v) : (i32, vector<2xi32>) -> i8
  llvm.return
}

// -----

// An empty region makes a declaration.
// expected-error @below {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func private @f() {}

// -----

// expected-error @below {{invalid kind of attribute specified}}
llvm.module_flags 1

// -----

func.func @stray_overflow_bit(%a: i32) {
  // expected-error @+1 {{Invalid attribute `overflowFlags` in property conversion}}
  %0 = "llvm.add"(%a, %a) <{overflowFlags = 64 : i32}> : (i32, i32) -> i32
  return
}
