// RUN: mlir-opt %s --canonicalize=test-convergence --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @empty_of_constant(
// CHECK-NEXT: %0 = tensor.empty(%arg0) : tensor<2x?xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<2x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast : tensor<?x?xf32>
func.func @empty_of_constant(%n: index) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2, %n) : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @empty_of_negative(
// CHECK-NEXT: %c-1 = arith.constant -1 : index
// CHECK-NEXT: %0 = tensor.empty(%c-1) : tensor<?xf32>
// CHECK-NEXT: return %0 : tensor<?xf32>
func.func @empty_of_negative() -> tensor<?xf32> {
  %m = arith.constant -1 : index
  %0 = tensor.empty(%m) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @cast_of_empty(
// CHECK-NEXT: %0 = tensor.empty(%arg0) : tensor<4x?xf32>
// CHECK-NEXT: return %0 : tensor<4x?xf32>
func.func @cast_of_empty(%n: index) -> tensor<4x?xf32> {
  %e = tensor.empty(%n, %n) : tensor<?x?xf32>
  %0 = tensor.cast %e : tensor<?x?xf32> to tensor<4x?xf32>
  return %0 : tensor<4x?xf32>
}

// CHECK-LABEL: func @dim_of_empty(
// CHECK-NEXT: return %arg0 : index
func.func @dim_of_empty(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %e = tensor.empty(%n) : tensor<2x?xf32>
  %0 = tensor.dim %e, %c1 : tensor<2x?xf32>
  return %0 : index
}

// CHECK-LABEL: func @generate_of_constant(
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg1: index):
// CHECK-NEXT: tensor.yield %arg0 : f32
// CHECK-NEXT: } : tensor<2xf32>
// CHECK-NEXT: %cast = tensor.cast %generated : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @generate_of_constant(%x: f32) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.generate %c2 {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @extract_of_generate(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : index
// CHECK-NEXT: return %0 : index
func.func @extract_of_generate(%n: index) -> index {
  %g = tensor.generate %n {
  ^bb0(%i: index):
    %s = arith.muli %i, %i : index
    tensor.yield %s : index
  } : tensor<?xindex>
  %0 = tensor.extract %g[%n] : tensor<?xindex>
  return %0 : index
}

// CHECK-LABEL: func @extract_of_generate_that_reads(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: %0 = memref.load %arg0[%arg2] : memref<2xf32>
// CHECK-NEXT: tensor.yield %0 : f32
// CHECK-NEXT: } : tensor<2xf32>
// CHECK-NEXT: memref.store %arg1, %arg0[%c1] : memref<2xf32>
// CHECK-NEXT: %extracted = tensor.extract %generated[%c1] : tensor<2xf32>
// CHECK-NEXT: return %extracted : f32
func.func @extract_of_generate_that_reads(%m: memref<2xf32>, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %g = tensor.generate {
  ^bb0(%i: index):
    %s = memref.load %m[%i] : memref<2xf32>
    tensor.yield %s : f32
  } : tensor<2xf32>
  memref.store %x, %m[%c1] : memref<2xf32>
  %0 = tensor.extract %g[%c1] : tensor<2xf32>
  return %0 : f32
}

// CHECK-LABEL: func @constant_elements(
// CHECK-NEXT: %cst = arith.constant dense<[1, 2]> : tensor<2xindex>
// CHECK-NEXT: return %cst : tensor<2xindex>
func.func @constant_elements() -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.from_elements %c1, %c2 : tensor<2xindex>
  return %0 : tensor<2xindex>
}

// CHECK-LABEL: func @constant_splat(
// CHECK-NEXT: %cst = arith.constant dense<1> : tensor<2xindex>
// CHECK-NEXT: return %cst : tensor<2xindex>
func.func @constant_splat() -> tensor<2xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = tensor.splat %c1 : tensor<2xindex>
  %0 = tensor.insert %c1 into %s[%c0] : tensor<2xindex>
  return %0 : tensor<2xindex>
}

// CHECK-LABEL: func @extract_of_sparse(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @extract_of_sparse() -> f32 {
  %c1 = arith.constant 1 : index
  %t = arith.constant sparse<[[1]], [2.0]> : tensor<3xf32>
  %0 = tensor.extract %t[%c1] : tensor<3xf32>
  return %0 : f32
}

// CHECK-LABEL: func @extract_of_complex(
// CHECK-NEXT: %cst = complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: return %cst : complex<f32>
func.func @extract_of_complex() -> complex<f32> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.extract %t[%c1] : tensor<2xcomplex<f32>>
  return %0 : complex<f32>
}

// CHECK-LABEL: func @extract_of_elements(
// CHECK-NEXT: return %arg1 : f32
func.func @extract_of_elements(%x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %x, %x, %y, %x : tensor<2x2xf32>
  %0 = tensor.extract %t[%c1, %c0] : tensor<2x2xf32>
  return %0 : f32
}

// CHECK-LABEL: func @extract_out_of_bounds(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2xf32>
// CHECK-NEXT: %extracted = tensor.extract %from_elements[%c2] : tensor<2xf32>
// CHECK-NEXT: return %extracted : f32
func.func @extract_out_of_bounds(%x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %t = tensor.from_elements %x, %x : tensor<2xf32>
  %0 = tensor.extract %t[%c2] : tensor<2xf32>
  return %0 : f32
}

// CHECK-LABEL: func @extract_of_insert(
// CHECK-NEXT: return %arg1 : f32
func.func @extract_of_insert(%t: tensor<?xf32>, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %u = tensor.insert %x into %t[%c1] : tensor<?xf32>
  %0 = tensor.extract %u[%c1] : tensor<?xf32>
  return %0 : f32
}

// CHECK-LABEL: func @extract_of_casts(
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg1] : tensor<2xi8>
// CHECK-NEXT: %0 = arith.index_cast %extracted : i8 to index
// CHECK-NEXT: return %0 : index
func.func @extract_of_casts(%t: tensor<2xi8>, %n: index) -> index {
  %u = arith.index_cast %t : tensor<2xi8> to tensor<2xindex>
  %v = tensor.cast %u : tensor<2xindex> to tensor<?xindex>
  %0 = tensor.extract %v[%n] : tensor<?xindex>
  return %0 : index
}

// CHECK-LABEL: func @insert_into_cast(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %inserted = tensor.insert %arg1 into %arg0[%c1] : tensor<2xf32>
// CHECK-NEXT: %cast = tensor.cast %inserted : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @insert_into_cast(%t: tensor<2xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %u = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %0 = tensor.insert %x into %u[%c1] : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @gather_of_splat(
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+00> : tensor<3xf32>
// CHECK-NEXT: return %cst : tensor<3xf32>
func.func @gather_of_splat(%i: tensor<3x1xi8>) -> tensor<3xf32> {
  %t = arith.constant dense<1.0> : tensor<4xf32>
  %0 = tensor.gather %t[%i] gather_dims([0]) : (tensor<4xf32>, tensor<3x1xi8>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @rank(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: return %c2 : index
func.func @rank(%t: tensor<?x?xf32>) -> index {
  %0 = tensor.rank %t : tensor<?x?xf32>
  return %0 : index
}

// CHECK-LABEL: func @dim_of_update(
// CHECK-NEXT: %dim = tensor.dim %arg0, %arg2 : tensor<*xf32>
// CHECK-NEXT: return %dim : index
func.func @dim_of_update(%t: tensor<*xf32>, %x: f32, %n: index) -> index {
  %u = tensor.cast %t : tensor<*xf32> to tensor<?xf32>
  %v = tensor.insert %x into %u[%n] : tensor<?xf32>
  %0 = tensor.dim %v, %n : tensor<?xf32>
  return %0 : index
}

// CHECK-LABEL: func @dim_of_slice(
// CHECK-NEXT: return %arg1 : index
func.func @dim_of_slice(%t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %u = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.dim %u, %c0 : tensor<?xf32>
  return %0 : index
}

// CHECK-LABEL: func @dim_of_reshape(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %extracted = tensor.extract %arg1[%c1] : tensor<2xi32>
// CHECK-NEXT: %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: return %0 : index
func.func @dim_of_reshape(%t: tensor<?xf32>, %s: tensor<2xi32>) -> index {
  %c1 = arith.constant 1 : index
  %u = tensor.reshape %t(%s) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %0 = tensor.dim %u, %c1 : tensor<?x?xf32>
  return %0 : index
}

// CHECK-LABEL: func @cast_of_cast(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<?x3xf32>
// CHECK-NEXT: return %cast : tensor<?x3xf32>
func.func @cast_of_cast(%t: tensor<2x?xf32>) -> tensor<?x3xf32> {
  %u = tensor.cast %t : tensor<2x?xf32> to tensor<*xf32>
  %0 = tensor.cast %u : tensor<*xf32> to tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: func @cast_that_asserts(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %cast : tensor<2xf32> to tensor<*xf32>
// CHECK-NEXT: return %cast_0 : tensor<*xf32>
func.func @cast_that_asserts(%t: tensor<?xf32>) -> tensor<*xf32> {
  %u = tensor.cast %t : tensor<?xf32> to tensor<2xf32>
  %0 = tensor.cast %u : tensor<2xf32> to tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @bitcast_of_bitcast(
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<2xf32> to tensor<2xui32>
// CHECK-NEXT: return %0 : tensor<2xui32>
func.func @bitcast_of_bitcast(%t: tensor<2xf32>) -> tensor<2xui32> {
  %u = tensor.bitcast %t : tensor<2xf32> to tensor<2xi32>
  %0 = tensor.bitcast %u : tensor<2xi32> to tensor<2xui32>
  return %0 : tensor<2xui32>
}

// CHECK-LABEL: func @reshape_of_reshape(
// CHECK-NEXT: return %arg0 : tensor<?xf32>
func.func @reshape_of_reshape(%t: tensor<?xf32>, %s: tensor<2xi32>, %r: tensor<1xi32>) -> tensor<?xf32> {
  %u = tensor.reshape %t(%s) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %0 = tensor.reshape %u(%r) : (tensor<?x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @reshape_to_own_shape(
// CHECK-NEXT: return %arg0 : tensor<2x?xf32>
func.func @reshape_to_own_shape(%t: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d = tensor.dim %t, %c1 : tensor<2x?xf32>
  %s = tensor.from_elements %c2, %d : tensor<2xindex>
  %0 = tensor.reshape %t(%s) : (tensor<2x?xf32>, tensor<2xindex>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func @collapse_of_expand(
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
// CHECK-NEXT: return %collapsed : tensor<8xf32>
func.func @collapse_of_expand(%t: tensor<2x4xf32>) -> tensor<8xf32> {
  %u = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
  %0 = tensor.collapse_shape %u [[0, 1, 2]] : tensor<2x2x2xf32> into tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @collapse_of_cast(
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
// CHECK-NEXT: %cast = tensor.cast %collapsed : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @collapse_of_cast(%t: tensor<2x4xf32>) -> tensor<?xf32> {
  %u = tensor.cast %t : tensor<2x4xf32> to tensor<?x4xf32>
  %0 = tensor.collapse_shape %u [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @expand_of_cast(
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
// CHECK-NEXT: %cast = tensor.cast %expanded : tensor<2x2xf32> to tensor<?x2xf32>
// CHECK-NEXT: return %cast : tensor<?x2xf32>
func.func @expand_of_cast(%t: tensor<4xf32>) -> tensor<?x2xf32> {
  %c2 = arith.constant 2 : index
  %u = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.expand_shape %u [[0, 1]] output_shape [%c2, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @expand_of_splat(
// CHECK-NEXT: %splat = tensor.splat %arg0 : tensor<2x2xf32>
// CHECK-NEXT: return %splat : tensor<2x2xf32>
func.func @expand_of_splat(%x: f32) -> tensor<2x2xf32> {
  %u = tensor.splat %x : tensor<4xf32>
  %0 = tensor.expand_shape %u [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @collapse_of_elements(
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2xf32>
// CHECK-NEXT: return %from_elements : tensor<2xf32>
func.func @collapse_of_elements(%x: f32) -> tensor<2xf32> {
  %u = tensor.from_elements %x, %x : tensor<1x2xf32>
  %0 = tensor.collapse_shape %u [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @slice_of_constants(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[1, 0] [1, 2] [1, 2] : tensor<4x4xf32> to tensor<2xf32>
// CHECK-NEXT: %cast = tensor.cast %extracted_slice : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @slice_of_constants(%t: tensor<4x4xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %u = tensor.cast %t : tensor<4x4xf32> to tensor<?x?xf32>
  %0 = tensor.extract_slice %u[%c1, 0] [1, %c2] [1, %c2] : tensor<?x?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @slice_keeps_its_dimensions(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xf32> to tensor<1x3xf32>
// CHECK-NEXT: return %extracted_slice : tensor<1x3xf32>
func.func @slice_keeps_its_dimensions(%t: tensor<4x4x4xf32>) -> tensor<1x3xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[%c0, 0, 0] [1, 3, 1] [1, 1, 1] : tensor<4x4x4xf32> to tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// CHECK-LABEL: func @slice_out_of_bounds(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%c2] [1] [1] : tensor<2xf32> to tensor<1xf32>
// CHECK-NEXT: return %extracted_slice : tensor<1xf32>
func.func @slice_out_of_bounds(%t: tensor<2xf32>) -> tensor<1xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%c2] [1] [1] : tensor<2xf32> to tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-LABEL: func @cast_of_slice(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [3] [1] : tensor<8xf32> to tensor<3xf32>
// CHECK-NEXT: return %extracted_slice : tensor<3xf32>
func.func @cast_of_slice(%t: tensor<8xf32>, %n: index) -> tensor<3xf32> {
  %u = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %0 = tensor.cast %u : tensor<?xf32> to tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @slice_of_insertion(
// CHECK-NEXT: return %arg1 : tensor<2xf32>
func.func @slice_of_insertion(%t: tensor<8xf32>, %p: tensor<2xf32>, %n: index) -> tensor<2xf32> {
  %u = tensor.insert_slice %p into %t[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %0 = tensor.extract_slice %u[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @insertion_of_slice(
// CHECK-NEXT: return %arg0 : tensor<8xf32>
func.func @insertion_of_slice(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %u = tensor.extract_slice %t[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %0 = tensor.insert_slice %u into %t[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @insertion_overwritten(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %arg0[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: return %inserted_slice : tensor<8xf32>
func.func @insertion_overwritten(%t: tensor<8xf32>, %p: tensor<2xf32>, %q: tensor<2xf32>) -> tensor<8xf32> {
  %u = tensor.insert_slice %p into %t[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %0 = tensor.insert_slice %q into %u[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @insertion_of_all(
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: return %cast : tensor<2xf32>
func.func @insertion_of_all(%t: tensor<2xf32>, %p: tensor<?xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.insert_slice %p into %t[%c0] [%c2] [1] : tensor<?xf32> into tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @insertion_of_casts(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg1 into %arg0[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: %cast = tensor.cast %inserted_slice : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @insertion_of_casts(%t: tensor<8xf32>, %p: tensor<2xf32>, %n: index) -> tensor<?xf32> {
  %u = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %q = tensor.cast %p : tensor<2xf32> to tensor<?xf32>
  %0 = tensor.insert_slice %q into %u[1] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @parallel_insertion(
// CHECK-NEXT: %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<8xf32>) {
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %cast into %arg3[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<8xf32>
func.func @parallel_insertion(%t: tensor<8xf32>, %p: tensor<?xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<8xf32> { scf.forall.in_parallel { tensor.parallel_insert_slice %p into %o[%i] [%c2] [1] : tensor<?xf32> into tensor<8xf32> } }
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @pad_of_nothing(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: return %cast : tensor<2xf32>
func.func @pad_of_nothing(%t: tensor<?xf32>, %x: f32) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[%c0] high[0] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @pad_nofold(
// CHECK-NEXT: %padded = tensor.pad %arg0 nofold low[0] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<2xf32>
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @pad_nofold(%t: tensor<2xf32>, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t nofold low[%c0] high[0] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @pad_of_cast(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<3xf32>
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @pad_of_cast(%t: tensor<2xf32>, %x: f32) -> tensor<?xf32> {
  %u = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %0 = tensor.pad %u low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @cast_of_pad(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: return %padded : tensor<4xf32>
func.func @cast_of_pad(%t: tensor<?xf32>, %x: f32) -> tensor<4xf32> {
  %u = tensor.pad %t low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.cast %u : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @pad_of_pad(
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg2]
// CHECK-NEXT: %padded = tensor.pad %arg0 low[3] high[%0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: return %padded : tensor<?xf32>
func.func @pad_of_pad(%t: tensor<2xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %u = tensor.pad %t low[1] high[%n] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  %0 = tensor.pad %u low[2] high[1] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @pad_of_other_dimensions(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[2, 3] [%arg1, %arg2] [1, 1] : tensor<9x9xf32> to tensor<?x?xf32>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[0, 0] high[%arg2, %arg1] {
// CHECK-NEXT: ^bb0(%arg3: index, %arg4: index):
// CHECK-NEXT: tensor.yield %cst : f32
// CHECK-NEXT: } : tensor<?x?xf32> to tensor<4x4xf32>
// CHECK-NEXT: return %padded : tensor<4x4xf32>
func.func @pad_of_other_dimensions(%t: tensor<9x9xf32>, %n: index, %m: index) -> tensor<4x4xf32> {
  %x = arith.constant 0.0 : f32
  %s = tensor.extract_slice %t[2, 0] [%n, 9] [1, 1] : tensor<9x9xf32> to tensor<?x9xf32>
  %p = tensor.pad %s low[0, 0] high[%m, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x9xf32> to tensor<4x9xf32>
  %u = tensor.extract_slice %p[0, 3] [4, %m] [1, 1] : tensor<4x9xf32> to tensor<4x?xf32>
  %0 = tensor.pad %u low[0, 0] high[0, %n] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

// CHECK-LABEL: func @concat_of_one(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: return %cast : tensor<2xf32>
func.func @concat_of_one(%t: tensor<?xf32>) -> tensor<2xf32> {
  %0 = tensor.concat dim(0) %t : (tensor<?xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @concat_shares_sizes(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<1x?xf32> to tensor<1x3xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %concat : tensor<3x3xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast_0 : tensor<?x?xf32>
func.func @concat_shares_sizes(%t: tensor<1x?xf32>, %u: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %0 = tensor.concat dim(0) %t, %u : (tensor<1x?xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
