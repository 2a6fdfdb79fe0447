// What the random programs of compiler/lower/expandvector leave out, before and after each lowering.
// RUN: mlir-runner %s --entry-point-result=void --vscale=3 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-vector-to-scf=lower-tensors | mlir-runner --entry-point-result=void --vscale=3 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-vector-to-scf='lower-tensors full-unroll target-rank=0' | mlir-runner --entry-point-result=void --vscale=3 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-vector-to-llvm | mlir-runner --entry-point-result=void --vscale=3 | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --entry-point-result=void --vscale=3 | FileCheck %s --match-full-lines

// CHECK:      ( ( 1, 3, 6 ), ( 4, 9, 15 ) )
// CHECK-NEXT: ( 6, 15 )
// CHECK-NEXT: ( ( 10, 20, 30 ), ( 10, 40, 90 ) )
// CHECK-NEXT: ( 10, 40, 90 )
func.func private @scans(%v: vector<2x3xi32>) {
  %two = arith.constant dense<100> : vector<2xi32>
  %three = arith.constant dense<[10, 20, 30]> : vector<3xi32>
  %a:2 = vector.scan <add>, %v, %two {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %a#0 : vector<2x3xi32>
  vector.print %a#1 : vector<2xi32>
  %b:2 = vector.scan <mul>, %v, %three {inclusive = false, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  vector.print %b#0 : vector<2x3xi32>
  vector.print %b#1 : vector<3xi32>
  return
}

// CHECK-NEXT: ( ( 1, 0, 0 ), ( 2, 0, 0 ) )
// CHECK-NEXT: ( 2, 0, 0 )
// CHECK-NEXT: ( 1, 4, -1 )
// CHECK-NEXT: ( 0, 0, 2 )
// CHECK-NEXT: ( 0, 0, 0 )
func.func private @tensors(%v: vector<2x3xi32>, %one: index, %pad: i32) {
  %zero = arith.constant 0 : index
  %none = arith.constant 0 : i32
  %blank = arith.constant dense<0> : tensor<2x3xi32>
  %t = vector.transfer_write %v, %blank[%zero, %one] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, tensor<2x3xi32>
  %column = vector.transfer_read %t[%zero, %one], %none {permutation_map = affine_map<(i, j) -> (i)>} : tensor<2x3xi32>, vector<2xi32>
  %u = vector.transfer_write %column, %blank[%zero, %zero] {permutation_map = affine_map<(i, j) -> (i)>} : vector<2xi32>, tensor<2x3xi32>
  %all = vector.transfer_read %u[%zero, %zero], %pad : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>
  %steps = arith.constant dense<[3, 1, 99]> : vector<3xi8>
  %mask = arith.constant dense<[true, true, false]> : vector<3xi1>
  %zeros = arith.constant dense<0> : vector<3xi32>
  // An index past the end of a row reaches the next.
  %gathered = vector.gather %u[%zero, %zero][%steps], %mask, %zeros : tensor<2x3xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %gathered : vector<3xi32>
  %row = vector.transfer_read %t[%zero, %one], %pad : tensor<2x3xi32>, vector<3xi32>
  vector.print %row : vector<3xi32>
  %back = arith.constant dense<[2, 1, 99]> : vector<3xi8>
  %w = vector.scatter %blank[%zero, %zero][%back], %mask, %gathered : tensor<2x3xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> -> tensor<2x3xi32>
  %scattered = vector.transfer_read %w[%zero, %zero], %pad : tensor<2x3xi32>, vector<3xi32>
  vector.print %scattered : vector<3xi32>
  %unchanged = vector.transfer_read %blank[%zero, %zero], %pad : tensor<2x3xi32>, vector<3xi32>
  vector.print %unchanged : vector<3xi32>
  return
}

// CHECK-NEXT: ( ( ( 1, 2, 3 ), ( 4, 5, 6 ) ), ( ( -1, -1, -1 ), ( -1, -1, -1 ) ) )
// CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 5, 6 ) )
// CHECK-NEXT: ( 4, 5, 6 )
func.func private @elements_that_are_vectors(%v: vector<2x3xi32>, %one: index, %pad: i32) {
  %zero = arith.constant 0 : index
  %m = memref.alloca() : memref<1x2xvector<2x3xi32>>
  vector.store %v, %m[%zero, %one] : memref<1x2xvector<2x3xi32>>, vector<2x3xi32>
  %pads = vector.broadcast %pad : i32 to vector<2x3xi32>
  %both = vector.transfer_read %m[%zero, %one], %pads : memref<1x2xvector<2x3xi32>>, vector<2x2x3xi32>
  vector.print %both : vector<2x2x3xi32>
  vector.transfer_write %both, %m[%zero, %zero] : vector<2x2x3xi32>, memref<1x2xvector<2x3xi32>>
  %first = vector.load %m[%zero, %zero] : memref<1x2xvector<2x3xi32>>, vector<2x3xi32>
  vector.print %first : vector<2x3xi32>
  %rows = vector.type_cast %m : memref<1x2xvector<2x3xi32>> to memref<1x2x2xvector<3xi32>>
  %row = memref.load %rows[%zero, %zero, %one] : memref<1x2x2xvector<3xi32>>
  vector.print %row : vector<3xi32>
  return
}

// CHECK-NEXT: ( 7 )
// CHECK-NEXT: ( 7, -1 )
// CHECK-NEXT: 6
// CHECK-NEXT: ( 1 )
// CHECK-NEXT: ( -1 )
// CHECK-NEXT: ( 7, -1 )
func.func private @no_dimensions(%one: index, %pad: i32) {
  %seven = arith.constant 7 : i32
  %padded = vector.broadcast %pad : i32 to vector<i32>
  %v = vector.insert %seven, %padded[] : i32 into vector<i32>
  %m = memref.alloca() : memref<i32>
  vector.transfer_write %v, %m[] : vector<i32>, memref<i32>
  %read = vector.transfer_read %m[], %pad : memref<i32>, vector<i32>
  vector.print %read : vector<i32>
  %pair = vector.interleave %read, %padded : vector<i32> -> vector<2xi32>
  vector.print %pair : vector<2xi32>
  %sum = vector.reduction <add>, %read, %pad : vector<i32> into i32
  vector.print %sum : i32
  %mask = vector.create_mask %one : vector<i1>
  vector.print %mask : vector<i1>
  %lane = vector.extract %pair[1] : vector<1xi32> from vector<2xi32>
  vector.print %lane : vector<1xi32>
  %first = vector.create_mask %one : vector<2xi1>
  %pads = vector.broadcast %pad : i32 to vector<2xi32>
  %loaded = vector.maskedload %m[], %first, %pads : memref<i32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  vector.print %loaded : vector<2xi32>
  return
}

// CHECK-NEXT: ( 1, -1, -1 )
// CHECK-NEXT: ( 1, 2, 3 )
// CHECK-NEXT: -0
// CHECK-NEXT: 4294967295
// CHECK-NEXT: ( 1, 2, 3 )
// CHECK-NEXT: ( 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0 )
func.func private @masks(%v: vector<2x3xi32>, %one: index, %pad: i32) {
  %mask = vector.create_mask %one : vector<3xi1>
  %row = vector.extract %v[0] : vector<3xi32> from vector<2x3xi32>
  %pads = vector.broadcast %pad : i32 to vector<3xi32>
  %chosen = vector.mask %mask, %pads { vector.yield %row : vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  vector.print %chosen : vector<3xi32>
  %whole = vector.mask %mask { vector.yield %row : vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  vector.print %whole : vector<3xi32>
  // The lanes that are off do not even add a zero.
  %minus = arith.constant -0.0 : f32
  %floats = arith.constant dense<[-0.0, 1.0, 2.0]> : vector<3xf32>
  %sum = vector.mask %mask { vector.reduction <add>, %floats, %minus : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %sum : f32
  %off = vector.constant_mask [0] : vector<3xi1>
  %unsigned = vector.bitcast %row : vector<3xi32> to vector<3xui32>
  %least = vector.mask %off { vector.reduction <minui>, %unsigned : vector<3xui32> into ui32 } : vector<3xi1> -> ui32
  vector.print %least : ui32
  vector.print %unsigned : vector<3xui32>
  %bytes = vector.bitcast %row : vector<3xi32> to vector<12xi8>
  vector.print %bytes : vector<12xi8>
  return
}

// CHECK-NEXT: 3
// CHECK-NEXT: ( 0, 1, 2, 3, 4, 5 )
// CHECK-NEXT: ( 1, 1, 1, 1, 1, 1 )
func.func private @scalable() {
  %vscale = vector.vscale
  vector.print %vscale : index
  %step = vector.step : vector<[2]xindex>
  vector.print %step : vector<[2]xindex>
  %all = vector.constant_mask [2] : vector<[2]xi1>
  vector.print %all : vector<[2]xi1>
  return
}

func.func @main() {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %one = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  call @scans(%v) : (vector<2x3xi32>) -> ()
  call @tensors(%v, %one, %pad) : (vector<2x3xi32>, index, i32) -> ()
  call @elements_that_are_vectors(%v, %one, %pad) : (vector<2x3xi32>, index, i32) -> ()
  call @no_dimensions(%one, %pad) : (index, i32) -> ()
  call @masks(%v, %one, %pad) : (vector<2x3xi32>, index, i32) -> ()
  call @scalable() : () -> ()
  return
}
