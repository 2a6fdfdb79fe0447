// RUN: mlir-opt %s --split-input-file --map-memref-spirv-storage-class --convert-arith-to-spirv --verify-diagnostics

// expected-error @below {{'func.func' op failed to legalize memory space}}
func.func private @no_such_space(memref<f32, 2>)

// -----

func.func @unsigned(%x: i8, %y: i8) -> i1 {
  // expected-error @below {{bitwidth emulation is not implemented yet on unsigned op}}
  // expected-error @below {{failed to legalize operation 'arith.cmpi'}}
  %less = arith.cmpi ult, %x, %y : i8
  return %less : i1
}

// -----

func.func @bits_of_an_emulated_float(%x: f16) -> i16 {
  // expected-error @below {{failed to legalize operation 'arith.bitcast'}}
  %bits = arith.bitcast %x : f16 to i16
  return %bits : i16
}

// -----

func.func @index_out_of_range() -> index {
  // expected-error @below {{failed to legalize operation 'arith.constant'}}
  %n = arith.constant 5000000000 : index
  return %n : index
}

// -----

func.func @no_blob() -> tensor<2xf32> {
  // expected-error @below {{could not find resource blob}}
  // expected-error @below {{failed to legalize operation 'arith.constant'}}
  %t = arith.constant dense_resource<missing> : tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

func.func @under_affine(%n: index) {
  affine.for %i = 0 to 7 {
    %twice = arith.addi %n, %n : index
    // expected-error @+1 {{is no dimension or symbol after this conversion; run --lower-affine first}}
    affine.for %j = 0 to %twice {
    }
  }
  return
}
