// What the specification leaves unpredictable is poison or an error, never a made-up number.

// RUN: not mlir-runner %s -e overflow --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: error: {{.*}}poison
func.func @overflow() {
  %c0 = "tosa.const"() <{values = dense<2147483647> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.add %c0, %c1 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %i = arith.constant 0 : index
  %x = tensor.extract %0[%i] : tensor<1xi32>
  vector.print %x : i32
  return
}

// RUN: not mlir-runner %s -e accumulator --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=ACCUMULATOR
// ACCUMULATOR: error: {{.*}}poison
func.func @accumulator() {
  %c0 = "tosa.const"() <{values = dense<2147483647> : tensor<1x1x2xi32>}> : () -> tensor<1x1x2xi32>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1x2x1xi32>}> : () -> tensor<1x2x1xi32>
  %c2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.matmul %c0, %c1, %c2, %c3 : (tensor<1x1x2xi32>, tensor<1x2x1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1x1xi32>
  %i = arith.constant 0 : index
  %x = tensor.extract %0[%i, %i, %i] : tensor<1x1x1xi32>
  vector.print %x : i32
  return
}

// RUN: not mlir-runner %s -e rescale --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=RESCALE
// RESCALE: error: {{.*}}poison
func.func @rescale() {
  %c0 = "tosa.const"() <{values = dense<512> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c2 = "tosa.const"() <{values = dense<10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %c0, %c1, %c2, %c3, %c4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi8>
  %i = arith.constant 0 : index
  %x = tensor.extract %0[%i] : tensor<1xi8>
  vector.print %x : i8
  return
}

// RUN: not mlir-runner %s -e nan --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=NAN
// NAN: error: {{.*}}poison
func.func @nan() {
  %c0 = "tosa.const"() <{values = dense<0x7FC00000> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.cast %c0 : (tensor<1xf32>) -> tensor<1xi8>
  %i = arith.constant 0 : index
  %x = tensor.extract %0[%i] : tensor<1xi8>
  vector.print %x : i8
  return
}

// RUN: not mlir-runner %s -e twice --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: error: {{.*}}poison
func.func @twice() {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %0 = tosa.scatter %c0, %c1, %c2 : (tensor<1x2x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x2x1xi8>
  %i = arith.constant 0 : index
  %x = tensor.extract %0[%i, %i, %i] : tensor<1x2x1xi8>
  vector.print %x : i8
  return
}

// RUN: not mlir-runner %s -e division --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=DIVISION
// DIVISION: error: {{.*}}division by zero
func.func @division() {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.intdiv %c0, %c1 : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return
}

// RUN: not mlir-runner %s -e index --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=INDEX
// INDEX: error: {{.*}}the index 2, which is out of bounds for 2 rows
func.func @index() {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %c1 = "tosa.const"() <{values = dense<2> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %0 = tosa.gather %c0, %c1 : (tensor<1x2x1xi8>, tensor<1x1xi32>) -> tensor<1x1x1xi8>
  return
}

// RUN: not mlir-runner %s -e shift --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=SHIFT
// SHIFT: error: {{.*}}cannot shift a product of 'i8' by 1
func.func @shift() {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %c0, %c1, %c2 : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return
}

// RUN: not mlir-runner %s -e table --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=TABLE
// TABLE: error: {{.*}}has 2 entries, but 'i8' needs 256
func.func @table() {
  %c0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %0 = tosa.table %c0, %c1 : (tensor<1xi8>, tensor<2xi8>) -> tensor<1xi8>
  return
}

// RUN: not mlir-runner %s -e rows --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=ROWS
// ROWS: error: {{.*}}disagree on the length of a row: 2 and 3
func.func @rows() {
  %c0 = "tosa.const"() <{values = dense<1.0> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %c1 = "tosa.const"() <{values = dense<1.0> : tensor<1x3x1xf32>}> : () -> tensor<1x3x1xf32>
  %c2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %c0, %c1, %c2, %c3 : (tensor<1x1x2xf32>, tensor<1x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
  return
}

// RUN: not mlir-runner %s -e declared --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=DECLARED
// DECLARED: error: {{.*}}gives the shape [1] to a value of type 'tensor<2xi8>'
func.func @declared() {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<2xi8>}> : () -> tensor<2xi8>
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %c0, %s1, %s2 : (tensor<2xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  return
}

// RUN: not mlir-runner %s -e sizes --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=SIZES
// SIZES: error: {{.*}}'tosa.mod_shape' is not defined for [4, 0]
func.func @sizes() {
  %s0 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.mod_shape %s0, %s1 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  return
}

// RUN: not mlir-runner %s -e kind --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: error: {{.*}}'tosa.exp' is not defined for elements of type 'i8'
func.func @kind() {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.exp %c0 : (tensor<1xi8>) -> tensor<1xi8>
  return
}

// RUN: not mlir-runner %s -e custom --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=CUSTOM
// CUSTOM: error: {{.*}}custom operator 'mine' is known only to its back end
func.func @custom() {
  %c0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.custom %c0 {operator_name = "mine", domain_name = "", implementation_attrs = ""} : (tensor<1xi8>) -> tensor<1xi8>
  return
}
