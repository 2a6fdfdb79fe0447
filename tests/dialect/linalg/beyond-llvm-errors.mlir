// RUN: mlir-opt %s --split-input-file --verify-diagnostics
// LLVM 22 accepts these, crashes on them, or words the error otherwise.

func.func @maximum_of_complex(%m: memref<4xcomplex<f32>>) {
  // expected-error @below {{custom op 'linalg.max' unsupported operation: max_signed of complex numbers}}
  linalg.max ins(%m, %m : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%m : memref<4xcomplex<f32>>)
  return
}

// -----

func.func @reduce_of_nothing() {
  // expected-error @below {{'linalg.reduce' op expected at least one input}}
  "linalg.reduce"() <{dimensions = array<i64>}> ({
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @subscript_divides_by_zero(%m: memref<4xf32>) {
  // expected-error @below {{'linalg.generic' op cannot evaluate expression #0 in (d0) -> (d0 floordiv 0)}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 floordiv 0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^body(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @loop_without_operands() {
  // expected-error @below {{'linalg.generic' op expected the shape-to-loops map to be non-null}}
  "linalg.generic"() <{indexing_maps = [], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 0, 0>}> ({
    linalg.yield
  }) : () -> ()
  return
}

// -----

func.func @copy_of_complex_to_integer(%a: memref<2xcomplex<f32>>, %b: memref<2xi32>) {
  // expected-error @below {{type of yield operand 1 ('complex<f32>') doesn't match the element type}}
  linalg.copy ins(%a : memref<2xcomplex<f32>>) outs(%b : memref<2xi32>)
  return
}
