// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected array length greater than 0}}
func.func private @f(!spirv.array<0 x f32>)

// -----

// expected-error @+1 {{only 1/8/16/32/64-bit integer type allowed}}
func.func private @f(!spirv.array<4 x i3>)

// -----

// expected-error @+1 {{ArrayStride must be greater than zero}}
func.func private @f(!spirv.rtarray<f32, stride=0>)

// -----

// expected-error @+1 {{cannot use 'index' to compose SPIR-V types}}
func.func private @f(!spirv.ptr<index, Input>)

// -----

// expected-error @+1 {{unknown storage class: Nowhere}}
func.func private @f(!spirv.ptr<f32, Nowhere>)

// -----

// expected-error @+1 {{offset specification must be given for all members}}
func.func private @f(!spirv.struct<(f32 [0], i32)>)

// -----

// expected-error @+1 {{recursive struct reference not nested in struct definition}}
func.func private @f(!spirv.struct<a>)

// -----

// expected-error @+1 {{contains itself other than through a pointer}}
func.func private @f(!spirv.struct<a, (!spirv.array<2 x !spirv.struct<a>>)>)

// -----

// expected-error @+1 {{was defined before with other members}}
func.func private @f(!spirv.struct<a, (i32)>, !spirv.struct<a, (f32)>)

// -----

// expected-error @+1 {{matrix is expected to have 2, 3, or 4 columns}}
func.func private @f(!spirv.matrix<5 x vector<2xf32>>)

// -----

// expected-error @+1 {{unknown capability: Flying}}
func.func private @f(i32 {a.b = #spirv.vce<v1.0, [Flying], []>})

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: speed}}
func.func private @f(i32 {a.b = #spirv.resource_limits<speed = 1>})

// -----

// expected-error @+1 {{must be a spirv::InterfaceVarABIAttr}}
func.func private @f(i32 {spirv.interface_var_abi = 1})

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{operand #0 must be 8/16/32/64-bit integer}}
  spirv.IAdd %b, %b : i1
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{all operand types and struct member types are the same}}
  spirv.IAddCarry %i, %i : !spirv.struct<(i32, i64)>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{expected the different bit widths}}
  spirv.SConvert %i : i32 to si32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{mismatch in result type bitwidth 64 and operand type bitwidth 32}}
  spirv.Bitcast %i : i32 to f64
  return
}

// -----

func.func @f(%c: vector<2xi1>, %i: i32) {
  // expected-error @+1 {{result expected to be of vector type}}
  spirv.Select %c, %i, %i : vector<2xi1>, i32
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{index 2 out of bounds}}
  spirv.CompositeExtract %v[2 : i32] : vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>, %i: i32) {
  // expected-error @+1 {{object operand type should be 'f32'}}
  spirv.CompositeInsert %i, %v[0 : i32] : i32 into vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{expected 3, but provided 4}}
  spirv.CompositeConstruct %v, %v : (vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{component selector 4 out of range}}
  spirv.VectorShuffle [0 : i32, 4 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{result number of elements (2) does not match}}
  spirv.Constant [1 : i32] : !spirv.array<2 x i32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{can only be used to model function-level variables}}
  spirv.Variable : !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{initializer must be the result of a constant}}
  spirv.Variable init(%f) : !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Input>) {
  // expected-error @+1 {{is a power of two}}
  spirv.Load "Input" %p ["Aligned", 3] : f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.struct<(f32)>, Input>, %i: i32) {
  // expected-error @+1 {{index must be an integer spirv.Constant}}
  spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.struct<(f32)>, Input>, i32 -> !spirv.ptr<f32, Input>
  return
}

// -----

func.func @f(%p: !spirv.ptr<i32, Workgroup>) {
  // expected-error @+1 {{at most one of these four memory constraints}}
  spirv.AtomicIIncrement <Device> <Acquire|Release> %p : !spirv.ptr<i32, Workgroup>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{execution scope must be 'Workgroup' or 'Subgroup'}}
  spirv.GroupIAdd <Device> <Reduce> %i : i32
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{requires Packed Vector Format attribute}}
  spirv.SDot %i, %i : i32 -> i32
  return
}

// -----

func.func @f(%m: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @+1 {{input matrix rows count must be equal}}
  spirv.Transpose %m : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must have a selection header block}}
  spirv.mlir.selection { spirv.mlir.merge }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{result types do not match}}
  spirv.mlir.selection -> i32 { spirv.Branch ^end ^end: spirv.mlir.merge }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{requires a loop continue block}}
  spirv.mlir.loop { spirv.Branch ^head ^head: spirv.Branch ^end ^end: spirv.mlir.merge }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{callee function 'missing' not found}}
  spirv.FunctionCall @missing() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected spirv.GlobalVariable symbol}}
  spirv.mlir.addressof @f : !spirv.ptr<f32, Input>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{must be defined by a constant operation}}
  spirv.SpecConstantOperation wraps "spirv.IAdd"(%i, %i) : (i32, i32) -> i32
  return
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{cannot contain external functions}}
  spirv.func @f() "None"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{cannot be used in functions returning value}}
  spirv.func @f() -> i32 "None" { spirv.Return }
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{function 'f' not found}}
  spirv.EntryPoint "GLCompute" @f
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{storage class cannot be 'Function'}}
  spirv.GlobalVariable @g : !spirv.ptr<f32, Function>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{is not a specialization constant}}
  spirv.SpecConstantComposite @c (@a, @a) : vector<2xi32>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{can only contain spirv.* ops}}
  func.func private @f()
}
