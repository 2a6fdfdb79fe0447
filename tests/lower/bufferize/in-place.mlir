// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --verify-execution \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy --implicit-check-not='tensor<'

// CHECK-LABEL: func @loop_of_inserts
// CHECK: scf.for %{{.*}} = %c0 to %c8 step %c1 {
// CHECK: scf.if %arg2 {
// CHECK: memref.store %arg1, %arg0
// CHECK: return %arg0
func.func @loop_of_inserts(%t: tensor<8xi32>, %x: i32, %keep: i1) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%a = %t) -> tensor<8xi32> {
    %b = scf.if %keep -> tensor<8xi32> {
      %new = tensor.insert %x into %a[%i] : tensor<8xi32>
      scf.yield %new : tensor<8xi32>
    } else {
      scf.yield %a : tensor<8xi32>
    }
    scf.yield %b : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// CHECK-LABEL: func @while_loop
// CHECK: scf.while (%{{.*}} = %c0) : (index) -> index
func.func @while_loop(%t: tensor<8xindex>) -> tensor<8xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %r:2 = scf.while (%a = %t, %i = %c0) : (tensor<8xindex>, index) -> (tensor<8xindex>, index) {
    %more = arith.cmpi ult, %i, %c8 : index
    scf.condition(%more) %a, %i : tensor<8xindex>, index
  } do {
  ^bb0(%a: tensor<8xindex>, %i: index):
    %b = tensor.insert %i into %a[%i] : tensor<8xindex>
    %next = arith.addi %i, %c1 : index
    scf.yield %b, %next : tensor<8xindex>, index
  }
  return %r#0 : tensor<8xindex>
}

// CHECK-LABEL: func @loop_of_blocks
// CHECK: memref.alloc
// CHECK: cf.br
func.func @loop_of_blocks() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %t = tensor.empty() : tensor<8xindex>
  cf.br ^loop(%t, %c0 : tensor<8xindex>, index)
^loop(%a: tensor<8xindex>, %i: index):
  %b = tensor.insert %i into %a[%i] : tensor<8xindex>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %i, %c7 : index
  cf.cond_br %more, ^loop(%b, %next : tensor<8xindex>, index), ^exit
^exit:
  %x = tensor.extract %b[%c7] : tensor<8xindex>
  return %x : index
}

// CHECK-LABEL: func @tiles
// CHECK: %[[TILE:.*]] = memref.subview %arg0
// CHECK: linalg.add ins(%[[TILE]], %[[TILE]] : {{.*}}) outs(%[[TILE]] :
func.func @tiles(%t: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %r = affine.for %i = 0 to 4 iter_args(%a = %t) -> tensor<4x2xf32> {
    %tile = tensor.extract_slice %a[%i, 0] [1, 2] [1, 1] : tensor<4x2xf32> to tensor<2xf32>
    %sum = linalg.add ins(%tile, %tile : tensor<2xf32>, tensor<2xf32>) outs(%tile : tensor<2xf32>) -> tensor<2xf32>
    %b = tensor.insert_slice %sum into %a[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>
    affine.yield %b : tensor<4x2xf32>
  }
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func @parallel_tiles
// CHECK: scf.forall (%{{.*}}) in (4) {
func.func @parallel_tiles(%t: tensor<4x2xf32>, %x: f32) -> tensor<4x2xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%a = %t) -> tensor<4x2xf32> {
    %tile = tensor.extract_slice %a[%i, 0] [1, 2] [1, 1] : tensor<4x2xf32> to tensor<2xf32>
    %filled = linalg.fill ins(%x : f32) outs(%tile : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %a[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>
    }
  }
  return %r : tensor<4x2xf32>
}

// Only rows are copied, never the matrix.
// CHECK-LABEL: func @swap_rows
// CHECK: memref.alloc() {{.*}} : memref<2xf32>
// CHECK: memref.copy
// CHECK: memref.alloc() {{.*}} : memref<2xf32>
// CHECK-COUNT-3: memref.copy
func.func @swap_rows(%t: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %a = tensor.extract_slice %t[0, 0] [1, 2] [1, 1] : tensor<4x2xf32> to tensor<2xf32>
  %b = tensor.extract_slice %t[3, 0] [1, 2] [1, 1] : tensor<4x2xf32> to tensor<2xf32>
  %u = tensor.insert_slice %b into %t[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>
  %v = tensor.insert_slice %a into %u[3, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>
  return %v : tensor<4x2xf32>
}

// CHECK-LABEL: func @old_value_is_read
// CHECK: memref.alloc
// CHECK: memref.copy
func.func @old_value_is_read(%t: tensor<i32>, %x: i32) -> (tensor<i32>, i32) {
  %new = tensor.insert %x into %t[] : tensor<i32>
  %old = tensor.extract %t[] : tensor<i32>
  return %new, %old : tensor<i32>, i32
}

// What is wholly overwritten needs a buffer, and no copy.
// CHECK-LABEL: func @not_writable
// CHECK: memref.alloc
func.func @not_writable(%t: tensor<?xi32> {bufferization.writable = false}, %x: i32) -> tensor<?xi32> {
  %new = linalg.fill ins(%x : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  return %new : tensor<?xi32>
}

// CHECK-LABEL: func private @set
func.func private @set(%t: tensor<i32>, %x: i32) -> tensor<i32> {
  %new = tensor.insert %x into %t[] : tensor<i32>
  return %new : tensor<i32>
}

// CHECK-LABEL: func @calls
func.func @calls(%t: tensor<i32>, %x: i32) -> tensor<i32> {
  %a = call @set(%t, %x) : (tensor<i32>, i32) -> tensor<i32>
  %b = call @set(%a, %x) : (tensor<i32>, i32) -> tensor<i32>
  return %b : tensor<i32>
}

// CHECK-LABEL: func @vectors
// CHECK: vector.transfer_write %{{.*}}, %arg0
// CHECK: vector.scatter %arg0
func.func @vectors(%t: tensor<4xi32>, %x: i32, %mask: vector<2xi1>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %where = arith.constant dense<[1, 0]> : vector<2xi32>
  %v = vector.transfer_read %t[%c0], %x : tensor<4xi32>, vector<2xi32>
  %u = vector.transfer_write %v, %t[%c2] : vector<2xi32>, tensor<4xi32>
  %w = vector.scatter %u[%c0] [%where], %mask, %v : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<4xi32>
  return %w : tensor<4xi32>
}

// CHECK-LABEL: func @masked
// CHECK: memref.alloc
// CHECK: memref.copy
// CHECK: vector.transfer_write
func.func @masked(%t: tensor<4xi32>, %v: vector<4xi32>, %mask: vector<4xi1>) -> (tensor<4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant 0 : i32
  %u = vector.mask %mask { vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  %old = vector.mask %mask { vector.transfer_read %t[%c0], %x : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %u, %old : tensor<4xi32>, vector<4xi32>
}
