// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// The type is unknown.
// expected-error @below {{unknown SPIR-V type: queue}}
func.func private @f(!spirv.queue)

// -----

// An array has two lengths.
// expected-error @below {{expected single integer for array element count}}
func.func private @f(!spirv.array<2x2xf32>)

// -----

// An array holds vectors of rank two.
// expected-error @below {{only 1-D vector allowed but found 'vector<2x2xf32>'}}
func.func private @f(!spirv.array<2 x vector<2x2xf32>>)

// -----

// An array holds vectors of five.
// expected-error @below {{vector length has to be less than or equal to 4 but found 5}}
func.func private @f(!spirv.array<2 x vector<5xf32>>)

// -----

// A matrix has two column counts.
// expected-error @below {{expected single unsigned integer for number of columns}}
func.func private @f(!spirv.matrix<2x2 x vector<2xf32>>)

// -----

// A column is a scalar.
// expected-error @below {{matrix must be composed using vector type, got 'f32'}}
func.func private @f(!spirv.matrix<2 x f32>)

// -----

// A column has rank two.
// expected-error @below {{only 1-D vector allowed but found 'vector<2x2xf32>'}}
func.func private @f(!spirv.matrix<2 x vector<2x2xf32>>)

// -----

// A column is too long.
// expected-error @below {{matrix columns size has to be less than or equal to 4 and greater than or equal 2, but found 8}}
func.func private @f(!spirv.matrix<2 x vector<8xf32>>)

// -----

// A column holds integers.
// expected-error @below {{matrix columns' elements must be of Float type, got 'i32'}}
func.func private @f(!spirv.matrix<2 x vector<2xi32>>)

// -----

// A cooperative matrix has one size.
// expected-error @below {{expected row and column count}}
func.func private @f(!spirv.coopmatrix<8xf32, Subgroup, MatrixA>)

// -----

// The scope is unknown.
// expected-error @below {{invalid scope <id> attribute specification: Planet}}
func.func private @f(!spirv.coopmatrix<8x8xf32, Planet, MatrixA>)

// -----

// A sampled image is of a float.
// expected-error @below {{sampled image must be composed using image type, got 'f32'}}
func.func private @f(!spirv.sampled_image<f32>)

// -----

// A sampled image is of a buffer.
// expected-error @below {{sampled image Dim must not be SubpassData or Buffer, got Buffer}}
func.func private @f(!spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>>)

// -----

// A struct is defined inside itself.
// expected-error @below {{identifier already used for an enclosing struct}}
func.func private @f(!spirv.struct<node, (!spirv.ptr<!spirv.struct<node, (f32)>, Uniform>)>)

// -----

// Only the first member has an offset.
// expected-error @below {{offset specification must be given for all members}}
func.func private @f(!spirv.struct<(f32 [0], f32)>)

// -----

// An interface lacks its binding.
// expected-error @below {{missing binding}}
func.func private @f(f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, )>})

// -----

// The attribute is unknown.
// expected-error @below {{unknown SPIR-V attribute kind: colour}}
module attributes {test.value = #spirv.colour<red>} {}

// -----

// An entry point ABI is a number.
// expected-error @below {{'spirv.entry_point_abi' attribute must be an entry point ABI attribute}}
func.func private @f() attributes {spirv.entry_point_abi = 1}

// -----

// A target is a number.
// expected-error @below {{'spirv.target_env' must be a spirv::TargetEnvAttr}}
module attributes {spirv.target_env = 1} {}

// -----

// An operation has an unknown attribute.
// expected-error @below {{found unsupported 'spirv.colour' attribute on operation}}
module attributes {spirv.colour} {}

// -----

// A result has an attribute.
// expected-error @below {{cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type}}
func.func private @f() -> (f32 {spirv.decoration = #spirv.decoration<Aliased>})

// -----

// A decoration is a number.
// expected-error @below {{'spirv.decoration' must be a spirv::DecorationAttr}}
func.func private @f(f32 {spirv.decoration = 1})

// -----

// An argument has an unknown attribute.
// expected-error @below {{found unsupported 'spirv.colour' attribute on region argument}}
func.func private @f(f32 {spirv.colour})

// -----

// A vector argument has a storage class.
// expected-error @below {{'spirv.interface_var_abi' attribute cannot specify storage class when attaching to a non-scalar value}}
func.func private @f(vector<2xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>})

// -----

// Only the last member has an offset.
// expected-error @below {{offset specification must be given for all members}}
func.func private @f(!spirv.struct<(f32, f32 [4])>)

// -----

// The last member has a decoration, but no offset.
// expected-error @below {{offset specification must be given for all members}}
func.func private @f(!spirv.struct<(f32 [0], f32 [NonWritable])>)
