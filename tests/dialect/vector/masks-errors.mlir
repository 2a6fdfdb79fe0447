// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{array attr must have length 1 for 0-D vectors}}
  %r = vector.constant_mask [1, 1] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{mask dim size must be either 0 or 1 for 0-D vectors}}
  %r = vector.constant_mask [3] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op must specify array attr of size equal vector result rank}}
  %r = vector.constant_mask [1] : vector<2x2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op array attr of size out of bounds of vector result dimension size}}
  %r = vector.constant_mask [3] : vector<2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op only supports 'none set' or 'all set' scalable dimensions}}
  %r = vector.constant_mask [1] : vector<[2]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %r = vector.constant_mask [1, 0] : vector<2x2xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.create_mask' op must specify exactly one operand for 0-D create_mask}}
  %r = vector.create_mask : vector<i1>
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @below {{'vector.create_mask' op must specify an operand for each result vector dimension}}
  %r = vector.create_mask %a : vector<2x2xi1>
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{custom op 'vector.mask' expects a result if passthru operand is provided}}
  vector.mask %a, %b {  } : vector<3xi1>
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects only one operation to mask}}
  %r = vector.mask %a { %x = vector.reduction <add>, %b : vector<3xf32> into f32 %y = vector.reduction <add>, %b : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects number of results to match mask region yielded values}}
  %r = vector.mask %a {  } : vector<3xi1> -> f32
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects a MaskableOpInterface within the mask region}}
  %r = vector.mask %a { arith.negf %b : vector<3xf32> } : vector<3xi1> -> vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects number of results to match maskable operation number of results}}
  vector.mask %a { %x = vector.reduction <add>, %b : vector<3xf32> into f32 vector.yield } : vector<3xi1>
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects all the results from the MaskableOpInterface to match all the values returned by the terminator}}
  %r = vector.mask %a { %x = vector.reduction <add>, %b : vector<3xf32> into f32 vector.yield %c : f32 } : vector<3xi1> -> f32
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects result type to match maskable operation result type}}
  %r = vector.mask %a { vector.reduction <add>, %b : vector<3xf32> into f32 } : vector<3xi1> -> f64
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op expects a 'vector<5xi1>' mask for the maskable operation}}
  %r = vector.mask %a { vector.transfer_read %d[%e], %c : memref<9xf32>, vector<5xf32> } : vector<3xi1> -> vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.mask' op doesn't expect a passthru argument for this maskable operation}}
  %r = vector.mask %a, %c { vector.reduction <add>, %b : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return
}

// -----

func.func @f(%a: vector<3xi1>, %b: vector<3xf32>, %c: f32, %d: memref<9xf32>, %e: index) {
  // expected-error @below {{'vector.reduction' op unsupported reduction type ''f32'' for kind 'or'}}
  %r = vector.mask %a { vector.reduction <or>, %b : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return
}
