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
