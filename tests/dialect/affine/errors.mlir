// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %square = arith.muli %i, %i : index
    // expected-error@+1 {{operand cannot be used as a dimension id}}
    %0 = affine.load %m[%square] : memref<?xf32>
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s] -> (s)>()[%i]
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{dimension or symbol index mismatch}}
    %0 = affine.apply affine_map<()[s] -> (s)>(%i)
  }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{affine map expect at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{requires 'min' prefix}}
  affine.for %j = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{positive signed integer}}
  affine.for %j = 0 to 2 step -1 {}
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{expected 1 operands for the lower bound map, but got 0}}
  "affine.for"() <{lowerBoundMap = affine_map<(i) -> (i)>, upperBoundMap = affine_map<() -> (1)>, step = 1 : index}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{single index argument}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (1)>, step = 1 : index}> ({ affine.yield }) : () -> ()
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@+2 {{region successor needs 1 inputs}}
    // expected-note@+1 {{region branch point}}
    %0 = affine.if affine_set<() : (0 == 0)>() -> index { affine.yield %i : index }
  }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{same number of results as the yield operands}}
  affine.for %j = 0 to 2 { affine.yield %j : index }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{must all match}}
  affine.parallel (%j) = (0, 0) to (1, 1) {}
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%j) = (0) to (1) reduce ("addf") -> index { affine.yield %j : index }
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{num results must equal memref rank}}
    %0 = affine.load %m[%i, %i] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{same elemental type}}
    %0 = affine.vector_load %m[%i] : memref<?xf32>, vector<2xi32>
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{rw specifier}}
    affine.prefetch %m[%i], both, locality<0>, data : memref<?xf32>
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %square = arith.muli %i, %i : index
    // expected-error@+1 {{dst index must be a valid dimension or symbol}}
    affine.dma_start %m[%i], %m[%square], %m[0], %i : memref<?xf32>, memref<?xf32>, memref<?xf32>
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{requires an affine map in attribute 'tag_map'}}
    "affine.dma_wait"(%m, %i) : (memref<?xf32>, index) -> ()
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{no basis element may be statically non-positive}}
    %0:2 = affine.delinearize_index %i into (0) : index, index
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{a basis element for each index}}
    %0 = affine.linearize_index [%i] by (2, 2) : index
  }
  return
}

// -----

func.func @negative_step() {
  // expected-error @+1 {{expected step to be representable as a positive signed integer}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (3)>, step = -1 : index}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @load_from_tensor(%m: memref<4xf32>) {
  // expected-error @below {{custom op 'affine.load' invalid kind of type specified: expected builtin.memref, but found 'tensor<4xf32>'}}
  affine.load %m[0] : tensor<4xf32>
  return
}

// -----

func.func @store_of_other_element(%n: i32, %m: memref<4xf32>) {
  // expected-error @below {{'affine.store' op value to store must have the same type as memref element type}}
  "affine.store"(%n, %m) <{map = affine_map<() -> (0)>}> : (i32, memref<4xf32>) -> ()
  return
}

// -----

func.func @load_without_subscript(%m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op expects as many subscripts as affine map inputs}}
  "affine.load"(%m) <{map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> f32
  return
}

// -----

func.func @load_of_other_element(%m: memref<4xf32>) {
  // expected-error @below {{'affine.load' op result type must match element type of memref}}
  "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<4xf32>) -> i8
  return
}

// -----

func.func @yield_in_scf_region() {
  scf.execute_region {
    // expected-error @below {{'affine.yield' op only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @yield_of_other_type(%n: i32, %x: f32) {
  affine.if affine_set<() : (0 == 0)>() -> f32 {
    // expected-error @below {{'affine.yield' op types mismatch between yield op and its parent}}
    affine.yield %n : i32
  } else {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @apply_of_a_string(%i: index) {
  // expected-error @below {{custom op 'affine.apply' invalid kind of attribute specified}}
  affine.apply "map"(%i)
  return
}

// -----

func.func @apply_without_operand() {
  // expected-error @below {{'affine.apply' op operand count and affine map dimension and symbol count must match}}
  "affine.apply"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @apply_with_two_results(%i: index) {
  // expected-error @below {{'affine.apply' op mapping must produce one value}}
  "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @min_without_operand() {
  // expected-error @below {{'affine.min' op operand count and affine map dimension and symbol count must match}}
  "affine.min"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @dma_with_half_a_stride(%m: memref<4xf32>, %t: f32, %i: index, %j: index) {
  // expected-error @below {{custom op 'affine.dma_start' expected two stride related operands}}
  affine.dma_start %m[0], %m[0], %t[0], %i, %j : memref<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_with_two_types(%m: memref<4xf32>, %t: f32, %i: index) {
  // expected-error @below {{custom op 'affine.dma_start' expected three types}}
  affine.dma_start %m[0], %m[0], %t[0], %i : memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @dma_from_tensor(%s: tensor<4xf32>, %m: memref<4xf32>, %t: memref<1xi32>, %i: index) {
  // expected-error @below {{'affine.dma_start' op expected DMA source to be of memref type}}
  affine.dma_start %s[0], %m[0], %t[0], %i : tensor<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_with_two_counts(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{'affine.dma_start' op incorrect number of operands}}
  "affine.dma_start"(%m, %m, %m, %i, %i) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<4xf32>, memref<4xf32>, memref<4xf32>, index, index) -> ()
  return
}

// -----

func.func @wait_with_i32_subscript(%m: memref<4xf32>, %n: i32, %i: index) {
  // expected-error @below {{'affine.dma_wait' op index to dma_wait must have 'index' type}}
  "affine.dma_wait"(%m, %n, %i) {tag_map = affine_map<(d0) -> (d0)>} : (memref<4xf32>, i32, index) -> ()
  return
}

// -----

func.func @loop_with_extra_result(%x: f32) {
  // expected-error @below {{custom op 'affine.for' mismatch between the number of loop-carried values and results}}
  affine.for %iv = 0 to 3 iter_args(%sum = %x) -> (f32, f32) {
  }
  return
}

// -----

func.func @bound_of_two_values(%i: index, %j: index) {
  // expected-error @below {{custom op 'affine.for' expected only one loop bound operand}}
  affine.for %iv = 0 to %i, %j {
  }
  return
}

// -----

func.func @bound_is_a_string() {
  // expected-error @below {{custom op 'affine.for' expected valid affine map representation for loop bounds}}
  affine.for %iv = 0 to "three" {
  }
  return
}

// -----

func.func @bound_lacks_dimension() {
  // expected-error @below {{custom op 'affine.for' dim operand count and affine map dim count must match}}
  affine.for %iv = 0 to affine_map<(d0) -> (d0)>() {
  }
  return
}

// -----

func.func @bound_lacks_symbol() {
  // expected-error @below {{custom op 'affine.for' symbol operand count and affine map symbol count must match}}
  affine.for %iv = 0 to affine_map<()[s0] -> (s0)>() {
  }
  return
}

// -----

func.func @bound_without_result() {
  // expected-error @below {{'affine.for' op expected upper bound map to have at least one result}}
  affine.for %iv = 0 to affine_map<() -> ()>() {
  }
  return
}

// -----

func.func @condition_without_operand() {
  // expected-error @below {{'affine.if' op operand count and condition integer set dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {}) : () -> ()
  return
}

// -----

func.func @basis_value_without_marker(%i: index, %j: index) {
  // expected-error @below {{'affine.delinearize_index' op mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite}}
  "affine.delinearize_index"(%i, %j) <{static_basis = array<i64: 2, 3>}> : (index, index) -> (index, index)
  return
}

// -----

func.func @step_is_a_value(%i: index) {
  // expected-error @below {{custom op 'affine.parallel' steps must be constant integers}}
  affine.parallel (%iv) = (0) to (8) step (%i) {
  }
  return
}

// -----

func.func @unknown_reduction(%x: f32) {
  // expected-error @below {{custom op 'affine.parallel' invalid reduction value: "mean"}}
  affine.parallel (%iv) = (0) to (8) reduce ("mean") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @result_without_reduction(%x: f32) {
  // expected-error @below {{'affine.parallel' op a reduction must be specified for each output}}
  affine.parallel (%iv) = (0) to (8) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @bound_groups_exceed_map() {
  // expected-error @below {{'affine.parallel' op expected lower bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (8)>, upperBoundsGroups = dense<1> : tensor<1xi32>, steps = [1], reductions = []}> ({
  ^body(%iv: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @prefetch_with_extra_subscript(%m: memref<4xf32>) {
  // expected-error @below {{'affine.prefetch' op affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[0, 0], read, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_without_operand(%m: memref<4xf32>) {
  // expected-error @below {{'affine.prefetch' op too few operands}}
  "affine.prefetch"(%m) <{map = affine_map<(d0) -> (d0)>, isWrite = false, localityHint = 1 : i32, isDataCache = true}> : (memref<4xf32>) -> ()
  return
}

// -----

// A DMA tag is a tensor.
func.func @f(%t: tensor<1xi32>, %i: index) {
  // expected-error @below {{custom op 'affine.dma_wait' expected tag to be of memref type}}
  affine.dma_wait %t[0], %i : tensor<1xi32>
  return
}
