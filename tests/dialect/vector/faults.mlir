// Undefined behaviour and poison are found at the operation.
// DEFINE: %{run} = not mlir-runner %s --entry-point-result=void 2>&1 -e

// RUN: %{run} broken_promise | FileCheck %s --check-prefix=PROMISE
func.func @broken_promise() {
  %t = arith.constant dense<1> : tensor<3xi8>
  %i = arith.constant 2 : index
  %pad = arith.constant 0 : i8
  // PROMISE: faults.mlir:[[@LINE+1]]:8: error: undefined behaviour: the indices [3] are out of bounds for the sizes [3]
  %v = vector.transfer_read %t[%i], %pad {in_bounds = [true]} : tensor<3xi8>, vector<2xi8>
  return
}

// RUN: %{run} past_the_last_row | FileCheck %s --check-prefix=ROW
func.func @past_the_last_row() {
  %m = memref.alloca() : memref<2x2xi8>
  %i = arith.constant 1 : index
  // ROW: faults.mlir:[[@LINE+1]]:8: error: undefined behaviour: index 2 is out of bounds for dimension 0, of size 2
  %v = vector.load %m[%i, %i] : memref<2x2xi8>, vector<2xi8>
  return
}

// RUN: %{run} poison_mask | FileCheck %s --check-prefix=MASK
func.func @poison_mask() {
  %m = memref.alloca() : memref<2xi8>
  %i = arith.constant 0 : index
  %bound = ub.poison : index
  %mask = vector.create_mask %bound : vector<2xi1>
  %v = arith.constant dense<1> : vector<2xi8>
  // MASK: faults.mlir:[[@LINE+1]]:3: error: undefined behaviour: lane 0 of the mask is poison
  vector.maskedstore %m[%i], %mask, %v : memref<2xi8>, vector<2xi1>, vector<2xi8>
  return
}

// RUN: %{run} poison_index | FileCheck %s --check-prefix=INDEX
func.func @poison_index() {
  %m = memref.alloca() : memref<2xi8>
  %i = arith.constant 0 : index
  %v = arith.constant dense<1> : vector<2xi8>
  %steps = vector.shuffle %v, %v [0, -1] : vector<2xi8>, vector<2xi8>
  %mask = vector.constant_mask [2] : vector<2xi1>
  // INDEX: faults.mlir:[[@LINE+1]]:3: error: undefined behaviour: the index of lane 1 is poison
  vector.scatter %m[%i][%steps], %mask, %v : memref<2xi8>, vector<2xi8>, vector<2xi1>, vector<2xi8>
  return
}

// RUN: %{run} position_out_of_bounds | FileCheck %s --check-prefix=POSITION
func.func @position_out_of_bounds() {
  %v = arith.constant dense<1> : vector<2xi8>
  %i = arith.constant 2 : index
  %x = vector.extract %v[%i] : i8 from vector<2xi8>
  // POSITION: faults.mlir:[[@LINE+1]]:3: error: undefined behaviour: the value to print is poison
  vector.print %x : i8
  return
}

// RUN: %{run} promised_no_nan | FileCheck %s --check-prefix=NAN
func.func @promised_no_nan() {
  %v = arith.constant dense<[1.0, 0x7FC00000]> : vector<2xf32>
  %x = vector.reduction <maxnumf>, %v fastmath<nnan> : vector<2xf32> into f32
  // NAN: faults.mlir:[[@LINE+1]]:3: error: undefined behaviour: the value to print is poison
  vector.print %x : f32
  return
}

// RUN: %{run} value_does_not_fit | FileCheck %s --check-prefix=FIT
func.func @value_does_not_fit() {
  %row = arith.constant dense<1> : vector<3xi8>
  %v = arith.constant dense<1> : vector<2x2xi8>
  // FIT: faults.mlir:[[@LINE+1]]:8: error: undefined behaviour: a 'vector<3xi8>' does not fit at this position of a 'vector<2x2xi8>'
  %w = vector.insert %row, %v[1] : vector<3xi8> into vector<2x2xi8>
  return
}

// RUN: %{run} other_elements | FileCheck %s --check-prefix=OTHER
func.func @other_elements() {
  %m = memref.alloca() : memref<4xi8>
  %i = arith.constant 0 : index
  %pad = arith.constant 0 : i8
  // OTHER: faults.mlir:[[@LINE+1]]:8: error: a transfer between 'memref<4xi8>' and 'vector<1xi32>' has no meaning
  %v = vector.transfer_read %m[%i], %pad : memref<4xi8>, vector<1xi32>
  return
}

// RUN: %{run} wrong_kind | FileCheck %s --check-prefix=KIND
func.func @wrong_kind() {
  %v = arith.constant dense<1.0> : vector<2xf32>
  %acc = arith.constant 0.0 : f32
  // KIND: faults.mlir:[[@LINE+1]]:8: error: the kind 'xor' does not apply to 'f32'
  %x = vector.multi_reduction <xor>, %v, %acc [0] : vector<2xf32> to f32
  return
}

// RUN: %{run} scalable_on_one_side --vscale=2 | FileCheck %s --check-prefix=SIDE
func.func @scalable_on_one_side() {
  %v = arith.constant dense<1> : vector<[4]xi8>
  // SIDE: faults.mlir:[[@LINE+1]]:8: error: undefined behaviour: the source has 64 bits and the result 32
  %w = vector.bitcast %v : vector<[4]xi8> to vector<1xi32>
  return
}
