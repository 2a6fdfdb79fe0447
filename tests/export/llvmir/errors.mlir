// RUN: mlir-translate --mlir-to-llvmir %s --split-input-file --verify-diagnostics
// RUN: not mlir-translate %s 2>&1 | FileCheck %s
// CHECK: mlir-translate: no translation is given

// expected-error @below {{cannot be converted to LLVM IR: 'func.func' is not in the llvm dialect; lower it first}}
func.func private @f()

// -----

llvm.func @f(%x: i64) {
  // expected-error @below {{'builtin.unrealized_conversion_cast' is not in the llvm dialect}}
  %0 = builtin.unrealized_conversion_cast %x : i64 to index
  llvm.return
}

// -----

llvm.func @f(%x: i8) {
  // expected-error @below {{there is no trunc from 'i8' to 'i16'}}
  %0 = llvm.trunc %x : i8 to i16
  llvm.return
}

// -----

llvm.func @f(%x: i8) {
  // expected-error @below {{the case 1 occurs twice}}
  llvm.switch %x : i8, ^end [1: ^end, 1: ^end]
^end:
  llvm.return
}

// -----

// expected-error @below {{a constant of type 'i32' cannot have the value 1.000000e+00 : f64}}
llvm.mlir.global @g(1.0) : i32

// -----

// expected-error @below {{constants have more than the limit of 67108864 elements}}
llvm.mlir.global @g(dense<1> : tensor<1000000000xi64>) : !llvm.array<1000000000 x i64>

// -----

// expected-error @below {{the struct "a" contains itself}}
llvm.func @f(!llvm.struct<"a", (struct<"a">)>)

// -----

llvm.mlir.global @g() : i64 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
  // expected-error @below {{this 'llvm.udiv' does not give a constant}}
  %2 = llvm.udiv %1, %1 : i64
  llvm.return %2 : i64
}

// -----

// expected-error @unknown {{a recursive reference to a node that is nowhere defined}}
llvm.func @f() loc(fused<#llvm.di_subprogram<recId = distinct[0]<>, isRecSelf = true>>["f"])

// -----

// A passed attribute is a number.
// expected-error @below {{cannot be converted to LLVM IR: expected the attribute 1 : i64 to be a string or a pair of strings}}
llvm.func @f() attributes {passthrough = [1]}

// -----

// A passed attribute has a value that it cannot take.
// expected-error @below {{cannot be converted to LLVM IR: LLVM attribute 'noinline' cannot be given with the value "yes"}}
llvm.func @f() attributes {passthrough = [["noinline", "yes"]]}

// -----

// A function has a work group size.
// expected-error @below {{cannot be converted to LLVM IR: the attribute 'reqd_work_group_size' is not supported}}
llvm.func @f() attributes {reqd_work_group_size = array<i32: 1, 1, 1>}

// -----

// A personality is absent.
// expected-error @below {{cannot be converted to LLVM IR: @absent is not defined}}
llvm.func @f() attributes {personality = @absent} {
  llvm.return
}

// -----

// A branch is of another dialect.
llvm.func @f() {
  // expected-error @below {{cannot be converted to LLVM IR: 'cf.br' is not in the llvm dialect; lower it first}}
  cf.br ^exit
^exit:
  llvm.return
}

// -----

// An initializer is of another dialect.
llvm.mlir.global @g() : i32 {
  // expected-error @below {{cannot be converted to LLVM IR: 'arith.constant' is not in the llvm dialect; lower it first}}
  %0 = arith.constant 1 : i32
  llvm.return %0 : i32
}

// -----

// An extraction has no position.
llvm.func @f(%s: !llvm.struct<(i8)>) {
  // expected-error @below {{cannot be converted to LLVM IR: the position is empty}}
  "llvm.extractvalue"(%s) <{position = array<i64>}> : (!llvm.struct<(i8)>) -> !llvm.struct<(i8)>
  llvm.return
}

// -----

// A shuffle picks a lane past the last.
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @below {{cannot be converted to LLVM IR: the mask does not fit the vectors}}
  llvm.shufflevector %v, %v [0, 4] : vector<2xi8>
  llvm.return
}

// -----

// An assumption with bundles has a condition.
llvm.func @f(%c: i1, %p: !llvm.ptr) {
  // expected-error @below {{cannot be converted to LLVM IR: an assumption with operand bundles must have the condition true}}
  llvm.intr.assume %c ["nonnull"(%p : !llvm.ptr)] : i1
  llvm.return
}

// -----

// A module flag is a profile.
// expected-error @below {{cannot be converted to LLVM IR: the module flag "CG Profile" is not supported}}
llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", []>]

// -----

// A struct holds an index.
// expected-error @below {{cannot be converted to LLVM IR: LLVM has no type '!llvm.struct<(index)>'}}
llvm.mlir.global external @g() : !llvm.struct<(index)>

// -----

// An integer has no bits.
// expected-error @below {{cannot be converted to LLVM IR: LLVM has no type 'i0'}}
llvm.func @f(i0)

// -----

// An alignment is three.
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot be converted to LLVM IR: the alignment 3 is not a power of two up to 2^32}}
  llvm.load %p {alignment = 3} : !llvm.ptr -> i8
  llvm.return
}

// -----

// A range is a number.
// expected-error @below {{cannot be converted to LLVM IR: the attribute 'llvm.range' must be a #llvm.constant_range, not 1 : i64}}
llvm.func @f(i8 {llvm.range = 1})

// -----

// Frexp gives no pair.
llvm.func @f(%x: f32) {
  // expected-error @below {{cannot be converted to LLVM IR: 'llvm.intr.frexp' must give a struct of its operand's type and an integer for each lane}}
  "llvm.intr.frexp"(%x) : (f32) -> f32
  llvm.return
}

// -----

// A marker has a value.
// expected-error @below {{cannot be converted to LLVM IR: the attribute 'llvm.allocptr' cannot have the value "yes"}}
llvm.func @f(!llvm.ptr {llvm.allocptr = "yes"})

// -----

llvm.func @overflow_without_struct(%x: i32) {
  // expected-error @below {{'llvm.intr.sadd.with.overflow' must give a struct of its operands' type and an i1 for each lane}}
  %0 = "llvm.intr.sadd.with.overflow"(%x, %x) : (i32, i32) -> i32
  llvm.return
}

// -----

llvm.func @mask_of_another_length(%v: vector<4xi32>, %mask: vector<2xi1>, %n: i32) {
  // expected-error @below {{'llvm.intr.vp.add' must have the same number of lanes in each vector}}
  %0 = "llvm.intr.vp.add"(%v, %v, %mask, %n) : (vector<4xi32>, vector<4xi32>, vector<2xi1>, i32) -> vector<4xi32>
  llvm.return
}

// -----

llvm.func @swap_of_one_byte(%x: i8) {
  // expected-error @below {{'llvm.intr.bswap' must take an even number of bytes}}
  %0 = llvm.intr.bswap(%x) : (i8) -> i8
  llvm.return
}

// -----

llvm.func @personality() -> i32

llvm.func @landing_pad_at_the_entry() attributes {personality = @personality} {
  // expected-error @below {{a landing pad must start a block that an exception leads to}}
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @choice_of_tokens(%c: i1) {
  %none = llvm.mlir.none : !llvm.token
  // expected-error @below {{'llvm.select' cannot take a token}}
  %0 = llvm.select %c, %none, %none : i1, !llvm.token
  llvm.return
}

// -----

llvm.func @assembly_without_output(%x: i32) {
  // expected-error @below {{the constraints have 0 outputs, but the result has 1}}
  %0 = llvm.inline_asm "nop", "r" %x : (i32) -> i32
  llvm.return
}
