// RUN: mlir-opt %s --buffer-deallocation-pipeline --verify-execution | FileCheck %s --implicit-check-not=memref.dealloc

// A buffer goes after its last use, not at the end.
// CHECK-LABEL: func @early
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: arith.muli
func.func @early(%x: i8) -> i8 {
  %m = memref.alloc() : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %y = memref.load %m[] : memref<i8>
  %z = arith.muli %y, %y : i8
  return %z : i8
}

// The caller owns each result, so all but one of these are copies.
// CHECK-LABEL: func @results
// CHECK: %[[M:.*]] = memref.alloc
// CHECK-COUNT-3: memref.copy
// CHECK: return %[[M]],
func.func @results(%arg: memref<4xi8>) -> (memref<4xi8>, memref<4xi8>, memref<2xi8, strided<[2], offset: 1>>) {
  %m = memref.alloc() : memref<4xi8>
  memref.copy %arg, %m : memref<4xi8> to memref<4xi8>
  %odd = memref.subview %arg[1] [2] [2] : memref<4xi8> to memref<2xi8, strided<[2], offset: 1>>
  return %m, %m, %odd : memref<4xi8>, memref<4xi8>, memref<2xi8, strided<[2], offset: 1>>
}

// CHECK-LABEL: func @maybe
// CHECK: scf.if %arg1 {
// CHECK: memref.dealloc
func.func @maybe(%arg: memref<i8>, %new: i1) -> i8 {
  %m = scf.if %new -> memref<i8> {
    %copy = bufferization.clone %arg : memref<i8> to memref<i8>
    scf.yield %copy : memref<i8>
  } else {
    scf.yield %arg : memref<i8>
  }
  %x = memref.load %m[] : memref<i8>
  return %x : i8
}

// A buffer whose address is in memory lasts as long as its block.
// CHECK-LABEL: func @stored
// CHECK-COUNT-2: memref.load
// CHECK: memref.dealloc
func.func @stored(%x: i8) -> i8 {
  %m = memref.alloc() : memref<i8>
  %box = memref.alloca() : memref<memref<i8>>
  memref.store %x, %m[] : memref<i8>
  memref.store %m, %box[] : memref<memref<i8>>
  %again = memref.load %box[] : memref<memref<i8>>
  %y = memref.load %again[] : memref<i8>
  return %y : i8
}

// CHECK-LABEL: func @grown
// CHECK-COUNT-2: memref.dealloc
func.func @grown(%x: i8) -> i8 {
  %m = memref.alloc() : memref<1xi8>
  affine.store %x, %m[0] : memref<1xi8>
  %more = memref.realloc %m : memref<1xi8> to memref<2xi8>
  %y = affine.load %more[0] : memref<2xi8>
  return %y : i8
}

// CHECK-LABEL: func @by_hand
// CHECK: memref.dealloc %{{.*}} {bufferization.manual_deallocation}
func.func @by_hand(%arg: memref<i8>) {
  %m = memref.alloc() {bufferization.manual_deallocation} : memref<i8>
  memref.copy %arg, %m : memref<i8> to memref<i8>
  memref.dealloc %m {bufferization.manual_deallocation} : memref<i8>
  return
}

// CHECK-LABEL: func @tiled
// CHECK: memref.alloc() : memref<4xi8, #map>
func.func @tiled(%arg: memref<4xi8, affine_map<(i) -> (i floordiv 2, i mod 2)>>) -> memref<4xi8, affine_map<(i) -> (i floordiv 2, i mod 2)>> {
  return %arg : memref<4xi8, affine_map<(i) -> (i floordiv 2, i mod 2)>>
}
