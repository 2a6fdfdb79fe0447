// RUN: mlir-opt %s --allow-unregistered-dialect --one-shot-bufferize=allow-unknown-ops | FileCheck %s --check-prefix=INSIDE
// RUN: mlir-opt %s --allow-unregistered-dialect --one-shot-bufferize='allow-unknown-ops bufferize-function-boundaries' | FileCheck %s --check-prefix=INFER
// RUN: mlir-opt %s --allow-unregistered-dialect --one-shot-bufferize='dialect-filter=tensor unknown-type-conversion=identity-layout-map buffer-alignment=0' \
// RUN:   | FileCheck %s --check-prefix=FILTER
// RUN: mlir-opt %s --allow-unregistered-dialect --one-shot-bufferize='allow-unknown-ops bufferize-function-boundaries use-encoding-for-memory-space \
// RUN:   function-boundary-type-conversion=fully-dynamic-layout-map no-analysis-func-filter=set' | FileCheck %s --check-prefix=DYNAMIC
// RUN: not mlir-opt %s --allow-unregistered-dialect --one-shot-bufferize=test-analysis-only 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not mlir-opt %s --allow-unregistered-dialect --one-shot-bufferize=buffer-alignment=3 2>&1 | FileCheck %s --check-prefix=ALIGNMENT
// REFUSED: error: the option 'test-analysis-only' of --one-shot-bufferize is not supported
// ALIGNMENT: error: the buffer alignment must be a power of two, not 3

// INSIDE: memref.global "private" constant @__constant_2xf32 : memref<2xf32> = dense<1.000000e+00> {alignment = 64 : i64}

// INSIDE-LABEL: func @set(%arg0: tensor<2xf32>
// INSIDE: bufferization.to_buffer %arg0 read_only : tensor<2xf32> to memref<2xf32, strided<[?], offset: ?>>
// INSIDE: memref.copy
// INSIDE: bufferization.to_tensor
// INFER-LABEL: func @set(%arg0: memref<2xf32, strided<[?], offset: ?>>
// INFER-NOT: memref.copy
// FILTER-LABEL: func @set
// FILTER: to memref<2xf32>{{$}}
// FILTER: memref.alloc() : memref<2xf32>
// DYNAMIC-LABEL: func @set
// DYNAMIC: memref.copy
func.func @set(%t: tensor<2xf32>, %x: f32, %i: index) -> tensor<2xf32> {
  %0 = tensor.insert %x into %t[%i] : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// INSIDE-LABEL: func @unknown
// INFER-LABEL: func @unknown
// INFER: %[[T:.*]] = bufferization.to_tensor
// INFER-NEXT: "ext.use"(%[[T]])
// FILTER-LABEL: func @unknown
// FILTER-NEXT: arith.constant dense
func.func @unknown() {
  %t = arith.constant dense<1.0> : tensor<2xf32>
  "ext.use"(%t) : (tensor<2xf32>) -> ()
  return
}

// INFER-LABEL: func @new() -> memref<2xf32>
// DYNAMIC-LABEL: func @new() -> memref<2xf32, strided<[?], offset: ?>, 3>
func.func @new() -> tensor<2xf32, 3> {
  %0 = tensor.empty() : tensor<2xf32, 3>
  return %0 : tensor<2xf32, 3>
}

func.func private @look(tensor<2xf32> {bufferization.access = "read", bufferization.buffer_layout = affine_map<(i) -> (i)>})

// INFER-LABEL: func @by_hand
// INFER: %[[M:.*]] = memref.alloc() {{.*}} : memref<2xf32>
// INFER-NEXT: call @look(%[[M]]) : (memref<2xf32>) -> ()
// INFER-NEXT: memref.dealloc %[[M]]
// INFER-NEXT: memref.alloc() {{.*}} : memref<2xf32, 1>
// INFER-NEXT: memref.store %arg1, %arg0[]
// INFER-NEXT: return
func.func @by_hand(%m: memref<f32>, %x: f32) {
  %t = bufferization.alloc_tensor() : tensor<2xf32>
  call @look(%t) : (tensor<2xf32>) -> ()
  bufferization.dealloc_tensor %t : tensor<2xf32>
  %elsewhere = bufferization.alloc_tensor() {memory_space = 1} : tensor<2xf32>
  %old = bufferization.to_tensor %m restrict writable : memref<f32> to tensor<f32>
  %new = tensor.insert %x into %old[] : tensor<f32>
  bufferization.materialize_in_destination %new in writable %m : (tensor<f32>, memref<f32>) -> ()
  return
}
