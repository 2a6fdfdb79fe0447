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
