// RUN: rocmlir-opt %s --migraphx-to-linalg --split-input-file --verify-diagnostics

func.func @dynamic_shape(%x: !migraphx.shaped<?xf32, 1>) {
  // expected-error @+2 {{only static shape is supported}}
  // expected-error @+1 {{failed to legalize operation 'migraphx.exp'}}
  %0 = migraphx.exp %x : <?xf32, 1> -> <?xf32, 1>
  return
}

// -----

// expected-error @+2 {{has a dynamic length or stride, so its size in memory is not known}}
// expected-error @+1 {{failed to legalize operation 'func.func'}}
func.func private @dynamic_stride(!migraphx.shaped<2xf32, ?>)

// -----

// expected-error @+2 {{takes more than 1099511627776 elements of memory}}
// expected-error @+1 {{failed to legalize operation 'func.func'}}
func.func private @huge(!migraphx.shaped<4xf32, 9223372036854775807>)

// -----

func.func @distinct_elements_in_one_place(%x: !migraphx.shaped<2xf32, 1>) -> !migraphx.shaped<2xf32, 0> {
  // expected-error @+2 {{has a stride of 0 along dimension 0, where its elements may differ}}
  // expected-error @+1 {{failed to legalize operation 'migraphx.exp'}}
  %0 = migraphx.exp %x : <2xf32, 1> -> <2xf32, 0>
  return %0 : !migraphx.shaped<2xf32, 0>
}

// -----

func.func @overlap(%x: !migraphx.shaped<2x3xf32, 3x1>) -> !migraphx.shaped<2x3xf32, 2x1> {
  // expected-error @+2 {{the stride 2 of dimension 0 is less than the 3 elements that the smaller strides span}}
  // expected-error @+1 {{failed to legalize operation 'migraphx.exp'}}
  %0 = migraphx.exp %x : <2x3xf32, 3x1> -> <2x3xf32, 2x1>
  return %0 : !migraphx.shaped<2x3xf32, 2x1>
}

// -----

func.func @too_many_elements(%a: !migraphx.shaped<2199023255552xf32, 1>) {
  // expected-error @below {{'migraphx.relu' op has the type '!migraphx.shaped<2199023255552xf32, 1>', with more than 1099511627776 elements}}
  // expected-error @below {{failed to legalize operation 'migraphx.relu' that was explicitly marked illegal}}
  migraphx.relu %a : <2199023255552xf32, 1> -> <2199023255552xf32, 1>
  return
}

// -----

func.func @complex_elements(%a: !migraphx.shaped<2xcomplex<f32>, 1>) {
  // expected-error @below {{'migraphx.transpose' op has elements of type 'complex<f32>': only integers and floats are supported}}
  // expected-error @below {{failed to legalize operation 'migraphx.transpose' that was explicitly marked illegal}}
  migraphx.transpose %a {permutation = [0]} : <2xcomplex<f32>, 1> -> <2xcomplex<f32>, 1>
  return
}

// -----

func.func @too_many_once_padded(%a: !migraphx.shaped<1x1x1x1xf32, 1x1x1x1>) {
  // expected-error @below {{'migraphx.convolution' op has more than 1099511627776 elements once it is padded}}
  // expected-error @below {{failed to legalize operation 'migraphx.convolution' that was explicitly marked illegal}}
  migraphx.convolution %a, %a {dilation = [1, 1], group = 1 : i64, padding = [0, 0, 2000000, 2000000], stride = [4000000, 4000000]} : <1x1x1x1xf32, 1x1x1x1>, <1x1x1x1xf32, 1x1x1x1> -> <1x1x1x1xf32, 1x1x1x1>
  return
}

// -----

func.func @sparse_unsigned_literal() {
  // expected-error @below {{'migraphx.literal' op has a value that is neither dense nor a tensor of signless elements}}
  // expected-error @below {{failed to legalize operation 'migraphx.literal' that was explicitly marked illegal}}
  migraphx.literal (sparse<[[0]], [1]> : tensor<2xui8>) : <2xui8, 1>
  return
}
