// The interpreter names what it cannot run, at the operation that needs it.

// RUN: not mlir-runner %s -e strided_dma --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=STRIDED-DMA
func.func @strided_dma() {
  %i = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  // STRIDED-DMA: [[@LINE+1]]:3: error: a strided 'memref.dma_start' cannot be run
  memref.dma_start %m[%i], %m[%i], %i, %m[%i], %i, %i : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// RUN: not mlir-runner %s -e strided_affine_dma --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=STRIDED-AFFINE-DMA
func.func @strided_affine_dma() {
  %i = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  // STRIDED-AFFINE-DMA: [[@LINE+1]]:3: error: a DMA with strides, or whose maps do not fit its memrefs
  affine.dma_start %m[0], %m[0], %m[0], %i, %i, %i : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// RUN: not mlir-runner %s -e external_global --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=EXTERNAL-GLOBAL
memref.global "private" @external : memref<2xi8>
func.func @external_global() {
  // EXTERNAL-GLOBAL: [[@LINE+1]]:8: error: the global @external is external
  %m = memref.get_global @external : memref<2xi8>
  return
}

// RUN: not mlir-runner %s -e strided_global --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=STRIDED-GLOBAL
memref.global "private" @strided : memref<2xi8, strided<[3]>> = uninitialized
func.func @strided_global() {
  // STRIDED-GLOBAL: [[@LINE+1]]:8: error: the global @strided is not laid out in row-major order
  %m = memref.get_global @strided : memref<2xi8, strided<[3]>>
  return
}

// RUN: not mlir-runner %s -e external_variable --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=EXTERNAL-VARIABLE
llvm.mlir.global external @elsewhere() : i8
func.func @external_variable() {
  // EXTERNAL-VARIABLE: [[@LINE+1]]:8: error: the external variable 'elsewhere' is not built in
  %p = llvm.mlir.addressof @elsewhere : !llvm.ptr
  return
}

// RUN: not mlir-runner %s -e vector_of_vectors --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=VECTOR-OF-VECTORS
func.func @vector_of_vectors() {
  %m = memref.alloc() : memref<4xf32>
  // VECTOR-OF-VECTORS: [[@LINE+1]]:8: error: 'affine.vector_load' of 'vector<2x2xf32>' cannot be run on this memref
  %v = affine.vector_load %m[0] : memref<4xf32>, vector<2x2xf32>
  return
}

// RUN: not mlir-runner %s -e quantize_to_any --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=QUANTIZE-TO-ANY
func.func @quantize_to_any() {
  %x = arith.constant 1.0 : f32
  // QUANTIZE-TO-ANY: [[@LINE+1]]:8: error: 'quant.qcast' can only run on a uniform quantized type
  %q = quant.qcast %x : f32 to !quant.any<i8:f32>
  return
}

// RUN: not mlir-runner %s -e dynamic_variable --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=DYNAMIC-VARIABLE
tosa.variable @dynamic : tensor<?xf32>
func.func @dynamic_variable() {
  // DYNAMIC-VARIABLE: [[@LINE+1]]:8: error: the variable @dynamic has no static size
  %t = tosa.variable_read @dynamic : tensor<?xf32>
  return
}

// RUN: not mlir-runner %s -e huge_shape --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=HUGE-SHAPE
func.func @huge_shape() {
  // HUGE-SHAPE: [[@LINE+1]]:8: error: a shape may have at most 65536 sizes
  %s = tosa.const_shape {values = dense<1> : tensor<70000xindex>} : () -> !tosa.shape<70000>
  return
}

// RUN: not mlir-runner %s -e reverse_changes_element --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=REVERSE-CHANGES-ELEMENT
func.func @reverse_changes_element() {
  %t = arith.constant dense<1> : tensor<2xi8>
  // REVERSE-CHANGES-ELEMENT: [[@LINE+1]]:8: error: 'tosa.reverse' is not defined from 'i8' to '!tosa.mxint8'
  %r = tosa.reverse %t {axis = 0 : i32} : (tensor<2xi8>) -> tensor<2x!tosa.mxint8>
  return
}

// RUN: not mlir-runner %s -e narrowing_contraction --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=NARROWING-CONTRACTION
func.func @narrowing_contraction() {
  %v = arith.constant dense<1> : vector<2xi32>
  %a = arith.constant 0 : i8
  // NARROWING-CONTRACTION: [[@LINE+1]]:8: error: 'vector.contract' cannot extend 'i32' to 'i8'
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %a : vector<2xi32>, vector<2xi32> into i8
  return
}

// RUN: not mlir-runner %s -e unranked_padding --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=UNRANKED-PADDING
func.func @unranked_padding() {
  %t = arith.constant dense<1.0> : tensor<1xf32>
  %u = tensor.cast %t : tensor<1xf32> to tensor<*xf32>
  %s = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  // UNRANKED-PADDING: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.pad' is not valid: it has 4 amounts of padding for 1 dimensions
  %r = tosa.pad %u, %s, %t : (tensor<*xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e unranked_concat --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=UNRANKED-CONCAT
func.func @unranked_concat() {
  %t = arith.constant dense<1.0> : tensor<1xf32>
  %u = tensor.cast %t : tensor<1xf32> to tensor<*xf32>
  // UNRANKED-CONCAT: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.concat' is not valid: an operand of rank 1 has no axis 2
  %r = tosa.concat %u, %u {axis = 2 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e unranked_argmax --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=UNRANKED-ARGMAX
func.func @unranked_argmax() {
  %t = arith.constant dense<1.0> : tensor<1xf32>
  %u = tensor.cast %t : tensor<1xf32> to tensor<*xf32>
  // UNRANKED-ARGMAX: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.argmax' is not valid: an operand of rank 1 has no axis 2
  %r = tosa.argmax %u {axis = 2 : i32} : (tensor<*xf32>) -> tensor<*xi32>
  return
}

// RUN: not mlir-runner %s -e unranked_gather --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=UNRANKED-GATHER
func.func @unranked_gather() {
  %t = arith.constant dense<1.0> : tensor<1xf32>
  %u = tensor.cast %t : tensor<1xf32> to tensor<*xf32>
  %k = arith.constant dense<0> : tensor<1x1xi32>
  // UNRANKED-GATHER: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.gather' is not valid: operand #0 has rank 1, not 3
  %r = tosa.gather %u, %k : (tensor<*xf32>, tensor<1x1xi32>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e unranked_slice --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=UNRANKED-SLICE
func.func @unranked_slice() {
  %t = arith.constant dense<1.0> : tensor<1xf32>
  %u = tensor.cast %t : tensor<1xf32> to tensor<*xf32>
  %start = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  // UNRANKED-SLICE: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.slice' is not valid: it has 2 starts and 1 sizes
  %r = tosa.slice %u, %start, %size : (tensor<*xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e complex_migraphx --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=COMPLEX-MIGRAPHX
func.func @complex_migraphx() {
  %t = ub.poison : !migraphx.shaped<2xcomplex<f32>, 1>
  // COMPLEX-MIGRAPHX: [[@LINE+1]]:8: error: 'migraphx.transpose' op has elements of type 'complex<f32>': only integers and floats are supported
  %r = migraphx.transpose %t {permutation = [0]} : <2xcomplex<f32>, 1> -> <2xcomplex<f32>, 1>
  return
}

// RUN: not mlir-runner %s -e integer_winograd --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=INTEGER-WINOGRAD
func.func @integer_winograd() {
  %f = arith.constant dense<1> : tensor<1x3x3x1xi32>
  %o = tensor.empty() : tensor<4x4x1x1xi32>
  // INTEGER-WINOGRAD: [[@LINE+1]]:8: error: 'linalg.winograd_filter_transform' op has a meaning only on floats
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<1x3x3x1xi32>) outs(%o : tensor<4x4x1x1xi32>) -> tensor<4x4x1x1xi32>
  return
}

// RUN: not mlir-runner %s -e region_left_by_return --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=REGION-LEFT-BY-RETURN
func.func @region_left_by_return() {
  // REGION-LEFT-BY-RETURN: [[@LINE+1]]:3: error: a region of 'scf.execute_region' can only be left through 'scf.yield'
  scf.execute_region {
    llvm.return
  }
  return
}

// RUN: not mlir-runner %s -e cooperative_element --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=COOPERATIVE-ELEMENT
func.func @cooperative_element() {
  %x = spirv.Constant 1.0 : f32
  %a = spirv.CompositeConstruct %x : (f32) -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  // COOPERATIVE-ELEMENT: [[@LINE+1]]:8: error: a value of type '!spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>' cannot be run
  %r = spirv.CompositeExtract %a[0 : i32] : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  return
}

// RUN: not mlir-runner %s -e blocks_of_scalar --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=BLOCKS-OF-SCALAR
func.func @blocks_of_scalar() {
  %t0 = arith.constant dense<1.0> : tensor<f32>
  %t = tensor.cast %t0 : tensor<f32> to tensor<*xf32>
  // BLOCKS-OF-SCALAR: [[@LINE+1]]:10: error: undefined behaviour: 'tosa.cast_to_block_scaled' is not valid: a tensor of rank 0 has no blocks
  %r:2 = tosa.cast_to_block_scaled %t {block_size = BLOCK_SIZE_32} : (tensor<*xf32>) -> (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>)
  return
}

// RUN: not mlir-runner %s -e partial_block --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=PARTIAL-BLOCK
func.func @partial_block() {
  %t0 = arith.constant dense<1.0> : tensor<5xf32>
  %t = tensor.cast %t0 : tensor<5xf32> to tensor<*xf32>
  // PARTIAL-BLOCK: [[@LINE+1]]:10: error: undefined behaviour: 'tosa.cast_to_block_scaled' is not valid: 5 elements do not make blocks of 32
  %r:2 = tosa.cast_to_block_scaled %t {block_size = BLOCK_SIZE_32} : (tensor<*xf32>) -> (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>)
  return
}

// RUN: not mlir-runner %s -e too_many_scales --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=TOO-MANY-SCALES
func.func @too_many_scales() {
  %t0 = arith.constant dense<1.0> : tensor<32xf8E5M2>
  %t = tensor.cast %t0 : tensor<32xf8E5M2> to tensor<*xf8E5M2>
  %s0 = arith.constant dense<1.0> : tensor<2xf8E8M0FNU>
  %s = tensor.cast %s0 : tensor<2xf8E8M0FNU> to tensor<*xf8E8M0FNU>
  // TOO-MANY-SCALES: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.cast_from_block_scaled' is not valid: data of the shape [32] cannot have scales of the shape [2]
  %r = tosa.cast_from_block_scaled %t, %s {block_size = BLOCK_SIZE_32} : (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e partial_window --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=PARTIAL-WINDOW
func.func @partial_window() {
  %t0 = arith.constant dense<1.0> : tensor<1x3x3x1xf32>
  %t = tensor.cast %t0 : tensor<1x3x3x1xf32> to tensor<*xf32>
  // PARTIAL-WINDOW: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.max_pool2d' is not valid: steps of 2 do not exactly cover a distance of 1
  %r = tosa.max_pool2d %t {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e negative_size --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=NEGATIVE-SIZE
func.func @negative_size() {
  %t0 = arith.constant dense<1.0> : tensor<1xf32>
  %t = tensor.cast %t0 : tensor<1xf32> to tensor<*xf32>
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %three = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s = tosa.sub_shape %one, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // NEGATIVE-SIZE: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.tile' is not valid: nothing says how often to repeat dimension 0
  %r = tosa.tile %t, %s : (tensor<*xf32>, !tosa.shape<1>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e resize_by_zero --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=RESIZE-BY-ZERO
func.func @resize_by_zero() {
  %t0 = arith.constant dense<1.0> : tensor<1x1x1x1xf32>
  %t = tensor.cast %t0 : tensor<1x1x1x1xf32> to tensor<*xf32>
  %ones = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s = tosa.sub_shape %ones, %ones : (!tosa.shape<4>, !tosa.shape<4>) -> !tosa.shape<4>
  // RESIZE-BY-ZERO: [[@LINE+1]]:8: error: undefined behaviour: 'tosa.resize' is not valid: its scale [0, 0, 0, 0] is not positive
  %r = tosa.resize %t, %s, %zeros, %zeros {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// RUN: not mlir-runner %s -e cooperative_sum --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=COOPERATIVE-SUM
func.func @cooperative_sum() {
  %x = spirv.Constant 1.0 : f32
  %a = spirv.CompositeConstruct %x : (f32) -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  // COOPERATIVE-SUM: [[@LINE+1]]:8: error: 'spirv.FAdd' cannot run on '!spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>'
  %r = spirv.FAdd %a, %a : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  return
}

// RUN: not mlir-runner %s -e cooperative_scaling --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=COOPERATIVE-SCALING
func.func @cooperative_scaling() {
  %x = spirv.Constant 1.0 : f32
  %a = spirv.CompositeConstruct %x : (f32) -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  // COOPERATIVE-SCALING: [[@LINE+1]]:8: error: cooperative matrices cannot be run
  %r = spirv.MatrixTimesScalar %a, %x : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>, f32
  return
}
