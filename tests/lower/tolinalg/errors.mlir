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
