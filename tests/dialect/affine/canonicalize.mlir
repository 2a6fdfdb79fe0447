// RUN: mlir-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

func.func private @use(index)

// CHECK-LABEL: @compose
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to affine_map<()[s0] -> (s0 * 2)>()[%arg1] {
// CHECK-NEXT: affine.load %arg0[%[[I]] * 4 + symbol(%arg1) + 4]
func.func @compose(%m: memref<?xindex>, %n: index) {
  %c4 = arith.constant 4 : index
  %twice = affine.apply affine_map<(i) -> (i * 2)>(%n)
  affine.for %i = 0 to %twice {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %scaled = affine.apply affine_map<(i)[k] -> (i * k)>(%next)[%c4]
    %0 = affine.load %m[%scaled + %n] : memref<?xindex>
    func.call @use(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @counter_ranges
// CHECK: affine.for %[[TILE:.*]] = 0 to 64 step 8 {
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8 {
// CHECK-NEXT: affine.store %arg1, %arg0[%[[TILE]] floordiv 8, %[[I]], 0]
func.func @counter_ranges(%m: memref<8x8x1xf32>, %x: f32) {
  affine.for %tile = 0 to 64 step 8 {
    affine.for %i = 0 to min affine_map<(t) -> (8, 64 - t)>(%tile) {
      affine.store %x, %m[(%tile + %i) floordiv 8, (%tile + %i) mod 8, %i floordiv 8] : memref<8x8x1xf32>
    }
  }
  return
}

// CHECK-LABEL: @extremes
// CHECK-DAG: %[[POISON:.*]] = ub.poison : index
// CHECK-DAG: %[[MIN:.*]] = affine.min affine_map<()[s0, s1] -> (16, s1, s0)>()[%arg1, %arg0]
// CHECK: return %[[MIN]], %arg1, %[[POISON]]
func.func @extremes(%a: index, %b: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %inner = affine.min affine_map<()[a] -> (a, 16)>()[%a]
  %outer = affine.min affine_map<()[x, b] -> (x, b, 16)>()[%inner, %b]
  // mlir-opt takes the first operand here, which is the dimension.
  %symbol = affine.max affine_map<(a)[b] -> (b)>(%a)[%b]
  %undefined = affine.apply affine_map<()[n] -> (4 floordiv n)>()[%c0]
  return %outer, %symbol, %undefined : index, index, index
}

// CHECK-LABEL: @empty_loops
// CHECK-NEXT: %[[LAST:.*]] = affine.for %{{.*}} = 2 to 20 step 5
// CHECK: return %arg0, %arg1, %[[LAST]]
func.func @empty_loops(%a: index, %b: index) -> (index, index, index) {
  %never = affine.for %i = 3 to 3 iter_args(%v = %a) -> index { affine.yield %b : index }
  %wide = affine.for %i = -9223372036854775807 to 9223372036854775807 iter_args(%v = %a) -> index { affine.yield %b : index }
  %last = affine.for %i = 2 to 20 step 5 iter_args(%v = %a) -> index { affine.yield %i : index }
  return %never, %wide, %last : index, index, index
}

// CHECK-LABEL: @conditions
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%arg0] {
// CHECK-NEXT: call @use(%arg0)
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: affine.parallel (%{{.*}}) = (1) to (symbol(%arg0)) {
// CHECK: return %arg1
func.func @conditions(%a: index, %b: index) -> index {
  %c1 = arith.constant 1 : index
  affine.if affine_set<(i, j) : (i - j >= 0)>(%a, %c1) {
    func.call @use(%a) : (index) -> ()
  } else {
  }
  affine.parallel (%i) = (%c1) to (%a) {
    func.call @use(%i) : (index) -> ()
  }
  %0 = affine.if affine_set<(i) : (i == 0)>(%c1) -> index { affine.yield %a : index } else { affine.yield %b : index }
  return %0 : index
}

memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>

// CHECK-LABEL: @loads
// CHECK: %[[SEVEN:.*]] = arith.constant 7 : i32
// CHECK: %[[BEYOND:.*]] = affine.load %{{.*}}[2]
// CHECK: %[[CAST:.*]] = affine.load %arg0[0] : memref<4xi32>
// CHECK: return %[[SEVEN]], %[[BEYOND]], %[[CAST]]
func.func @loads(%m: memref<4xi32>) -> (i32, i32, i32) {
  %table = memref.get_global @table : memref<2xi32>
  %0 = affine.load %table[1] : memref<2xi32>
  %1 = affine.load %table[2] : memref<2xi32>
  %cast = memref.cast %m : memref<4xi32> to memref<?xi32>
  %2 = affine.load %cast[0] : memref<?xi32>
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @take_apart
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0
// CHECK-NEXT: %[[LOW:.*]]:2 = affine.delinearize_index %arg1 into (2, 8)
// CHECK-NEXT: return %arg0, %[[ZERO]], %[[LOW]]#0, %[[LOW]]#1
func.func @take_apart(%a: index, %b: index) -> (index, index, index, index) {
  %whole = affine.linearize_index disjoint [%a, %b] by (3, 16) : index
  %0:4 = affine.delinearize_index %whole into (3, 1, 2, 8) : index, index, index, index
  return %0#0, %0#1, %0#2, %0#3 : index, index, index, index
}

// CHECK-LABEL: @put_together
// CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %arg0 into (2, 15)
// CHECK-NEXT: %[[L:.*]] = affine.linearize_index [%arg1, %[[D]]#1] by (7, 15)
// CHECK-NEXT: return %[[L]], %arg0
func.func @put_together(%x: index, %y: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %d:3 = affine.delinearize_index %x into (2, 3, 5) : index, index, index
  %0 = affine.linearize_index [%c0, %y, %c0, %d#1, %d#2] by (4, 7, 1, 3, 5) : index
  %e:2 = affine.delinearize_index %x into (8) : index, index
  %1 = affine.apply affine_map<(i, j) -> (i * 8 + j)>(%e#0, %e#1)
  return %0, %1 : index, index
}

// A size that is not positive must stay dynamic, or the operation would not verify.
// CHECK-LABEL: @zero_size
// CHECK: affine.delinearize_index %arg0 into (%c0, 4)
func.func @zero_size(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0:3 = affine.delinearize_index %x into (%c0, %c4) : index, index, index
  return %0#1 : index
}
