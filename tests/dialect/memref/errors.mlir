// RUN: mlir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{type should be static shaped memref}}
memref.global @g : memref<?xf32>

// -----

func.func @f() {
  // expected-error @+1 {{region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = memref.alloca_scope -> i32 {
    // expected-note @+1 {{region branch point}}
    memref.alloca_scope.return
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{whose value is a power of two}}
  %0 = memref.alloca() {alignment = 3} : memref<f32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{missing dimension operand}}
  %0 = memref.realloc %v : memref<6xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %v[] : memref<6xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{store index operand count not equal to memref rank}}
  memref.store %f, %v[%i, %i] : memref<6xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>, %m: memref<2x3xf32>) {
  // expected-error @+1 {{requires the same shape for all operands}}
  memref.copy %v, %m : memref<6xf32> to memref<2x3xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>, %i: index) {
  // expected-error @+1 {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %v[%i], peek, locality<1>, data : memref<6xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>, %m: memref<2x3xf32>, %i: index) {
  // expected-error @+1 {{expected num elements to be of index type}}
  memref.dma_start %v[%i], %m[%i], %i, %v[%i] : memref<6xf32>, memref<2x3xf32>, memref<6xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{with kind 'xori' expects an integer type}}
  %0 = memref.atomic_rmw xori %f, %v[%i] : (f32, memref<6xf32>) -> f32
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{number of subscripts}}
  %0 = memref.generic_atomic_rmw %v[] : memref<6xf32> { ^bb0(%x: f32): memref.atomic_yield %x : f32 }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'f' does not reference a valid global memref}}
  %0 = memref.get_global @f : memref<f32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %v : memref<6xf32> to memref<6xf32, strided<[2]>>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{alignment must be power of 2}}
  %0 = memref.assume_alignment %v, 6 : memref<6xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>, %i: index) {
  // expected-error @+1 {{offset = dynamic instead of 0}}
  %0 = memref.reinterpret_cast %v to offset: [%i], sizes: [2], strides: [1] : memref<6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{expected 2 offset values, got 1}}
  %0 = memref.subview %m[0] [1] [1] : memref<2x3xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{number of 'offsets' to match}}
  %0 = memref.subview %v[-9223372036854775808] [1] [1] : memref<6xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{mismatch of result layout}}
  %0 = memref.subview %v[1] [2] [1] : memref<6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{mismatch of result sizes}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<2x3xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 6 >= 6}}
  %0 = memref.subview %v[0] [3] [3] : memref<6xf32> to memref<3xf32, strided<[3]>>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{not equivalent to the canonical transposed input type}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{reassociation indices must be contiguous}}
  %0 = memref.expand_shape %v [[1, 0]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%v: memref<6xf32>) {
  // expected-error @+1 {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %v [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{reassociation group 1 is empty}}
  %0 = memref.collapse_shape %m [[0, 1], []] : memref<2x3xf32> into memref<6x1xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{collapsed dim size (5) must equal reassociation group size (6)}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<5xf32>
  return
}

// -----

// An alloca is outside any function.
// expected-error @below {{'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait}}
memref.alloca() : memref<f32>

// -----

func.func @realloc_from_strided(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<4xf32, strided<[2]>>'}}
  memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @realloc_to_strided(%m: memref<4xf32>) {
  // expected-error @below {{unsupported layout for result memref type 'memref<8xf32, strided<[2]>>'}}
  memref.realloc %m : memref<4xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----

func.func @realloc_to_other_space(%m: memref<4xf32>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xf32, 1>'}}
  memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @realloc_to_other_element(%m: memref<4xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xi8>'}}
  memref.realloc %m : memref<4xf32> to memref<8xi8>
  return
}

// -----

func.func @realloc_with_needless_size(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<8xf32>'}}
  memref.realloc %m(%i) : memref<4xf32> to memref<8xf32>
  return
}

// -----

func.func @atomic_yield_of_other_type(%m: memref<4xf32>, %i: index, %n: i32) {
  memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^body(%old: f32):
    // expected-error @below {{'memref.atomic_yield' op types mismatch between yield op: 'i32' and its parent: 'f32'}}
    memref.atomic_yield %n : i32
  }
  return
}

// -----

func.func @atomic_without_subscript(%x: f32, %m: memref<4xf32>) {
  // expected-error @below {{'memref.atomic_rmw' op expects the number of subscripts to be equal to memref rank}}
  memref.atomic_rmw addf %x, %m[] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @float_atomic_on_integers(%n: i32, %m: memref<4xi32>, %i: index) {
  // expected-error @below {{'memref.atomic_rmw' op with kind 'addf' expects a floating-point type}}
  memref.atomic_rmw addf %n, %m[%i] : (i32, memref<4xi32>) -> i32
  return
}

// -----

func.func @atomic_body_without_argument(%m: memref<4xf32>, %i: index, %x: f32) {
  // expected-error @below {{'memref.generic_atomic_rmw' op expected single number of entry block arguments}}
  memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @atomic_body_takes_other_type(%m: memref<4xf32>, %i: index, %x: f32) {
  // expected-error @below {{'memref.generic_atomic_rmw' op expected block argument of the same type result type}}
  memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^body(%old: i8):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @atomic_body_stores(%m: memref<4xf32>, %i: index) {
  memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^body(%old: f32):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    memref.store %old, %m[%i] : memref<4xf32>
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @distinct_objects_change_type(%m: memref<4xf32>) {
  // expected-error @below {{'memref.distinct_objects' op operand types and result types must match}}
  "memref.distinct_objects"(%m) : (memref<4xf32>) -> memref<?xf32>
  return
}

// -----

func.func @no_distinct_objects() {
  // expected-error @below {{'memref.distinct_objects' op expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @wait_without_subscript(%t: memref<1xi32>, %i: index) {
  // expected-error @below {{'memref.dma_wait' op expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %t[], %i : memref<1xi32>
  return
}

// -----

func.func @dma_with_half_a_stride(%m: memref<4xf32>, %i: index, %t: f32, %j: index) {
  // expected-error @below {{custom op 'memref.dma_start' expected two stride related operands}}
  memref.dma_start %m[%i], %m[%i], %i, %t[%i], %j : memref<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_with_two_types(%m: memref<4xf32>, %i: index, %t: f32) {
  // expected-error @below {{custom op 'memref.dma_start' fewer/more types expected}}
  memref.dma_start %m[%i], %m[%i], %i, %t[%i] : memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @dma_of_one_operand(%m: memref<4xf32>) {
  // expected-error @below {{'memref.dma_start' op expected at least 4 operands}}
  "memref.dma_start"(%m) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @dma_from_index(%i: index) {
  // expected-error @below {{'memref.dma_start' op expected source to be of memref type}}
  "memref.dma_start"(%i, %i, %i, %i) : (index, index, index, index) -> ()
  return
}

// -----

func.func @dma_lacks_subscripts(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected at least 5 operands}}
  "memref.dma_start"(%m, %i, %m, %i) : (memref<4xf32>, index, memref<4xf32>, index) -> ()
  return
}

// -----

func.func @dma_with_i32_subscript(%m: memref<4xf32>, %n: i32, %s: memref<f32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected source indices to be of index type}}
  "memref.dma_start"(%m, %n, %s, %i, %s) : (memref<4xf32>, i32, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @dma_with_extra_operand(%s: memref<f32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op incorrect number of operands}}
  "memref.dma_start"(%s, %s, %i, %s, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

func.func @dma_with_i32_stride(%s: memref<f32>, %i: index, %n: i32) {
  // expected-error @below {{'memref.dma_start' op expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%s, %s, %i, %s, %n, %i) : (memref<f32>, memref<f32>, index, memref<f32>, i32, index) -> ()
  return
}

// -----

// A global starts as a string.
// expected-error @below {{custom op 'memref.global' initial value should be a unit or elements attribute}}
memref.global @g : memref<2xi8> = "ab"

// -----

// A global has no static size.
// expected-error @below {{'memref.global' op type should be static shaped memref, but got 'memref<?xi8>'}}
"memref.global"() <{sym_name = "g", type = memref<?xi8>}> : () -> ()

// -----

// A global starts with other elements.
// expected-error @below {{'memref.global' op initial value element expected to be of type 'i8', but was of type 'i16'}}
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<2xi16>}> : () -> ()

// -----

// A global starts with another shape.
// expected-error @below {{'memref.global' op initial value shape expected to be 2 but was 3}}
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()

// -----

// A global starts as a number.
// expected-error @below {{'memref.global' op initial value should be a unit or elements attribute, but got 1 : i8}}
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = 1 : i8}> : () -> ()

// -----

// A global is read as another type.
memref.global @g : memref<2xi8>
// expected-error @below {{'memref.get_global' op result type 'memref<3xi8>' does not match type 'memref<2xi8>' of the global memref @g}}
memref.get_global @g : memref<3xi8>

// -----

func.func @prefetch_into_unknown_cache(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{custom op 'memref.prefetch' cache type has to be 'data' or 'instr'}}
  memref.prefetch %m[%i], read, locality<1>, texture : memref<4xf32>
  return
}
