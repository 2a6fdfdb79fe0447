// Each operation's meaning, as written, canonicalized and lowered.

// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --inline --canonicalize | mlir-runner --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --lower-affine -o %t
// RUN: FileCheck %s --input-file %t --check-prefix=GONE
// GONE-NOT: affine{{\.}}
// RUN: mlir-runner %t --entry-point-result=void | FileCheck %s --match-full-lines

func.func @show(%x: index) {
  %0 = arith.index_cast %x : index to i64
  vector.print %0 : i64
  return
}

func.func @divide(%x: index, %y: index) {
  %0 = affine.apply affine_map<()[x, y] -> (x floordiv y)>()[%x, %y]
  %1 = affine.apply affine_map<()[x, y] -> (x ceildiv y)>()[%x, %y]
  %2 = affine.apply affine_map<()[x, y] -> (x mod y)>()[%x, %y]
  %3:2 = affine.delinearize_index %x into (%y) : index, index
  %all = memref.alloca() : memref<5xindex>
  affine.store %0, %all[0] : memref<5xindex>
  affine.store %1, %all[1] : memref<5xindex>
  affine.store %2, %all[2] : memref<5xindex>
  affine.store %3#0, %all[3] : memref<5xindex>
  affine.store %3#1, %all[4] : memref<5xindex>
  %4 = affine.vector_load %all[0] : memref<5xindex>, vector<5xindex>
  %5 = arith.index_cast %4 : vector<5xindex> to vector<5xi64>
  vector.print %5 : vector<5xi64>
  return
}

// Simplification spells the remainder in this bound with a product, which overflows for the least x.
func.func @trips(%x: index, %y: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = affine.for %i = 0 to affine_map<()[x, y] -> (x mod 16 + y)>()[%x, %y] iter_args(%n = %c0) -> index {
    %1 = arith.addi %n, %c1 : index
    affine.yield %1 : index
  }
  return %0 : index
}

func.func @main() {
  %least = arith.constant -9223372036854775808 : index
  %most = arith.constant 9223372036854775807 : index
  %minus7 = arith.constant -7 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index

  // CHECK: ( -3, -2, 2, -3, 2 )
  call @divide(%minus7, %c3) : (index, index) -> ()
  // CHECK-NEXT: ( -3074457345618258603, -3074457345618258602, 1, -3074457345618258603, 1 )
  call @divide(%least, %c3) : (index, index) -> ()
  // CHECK-NEXT: ( -9223372036854775808, -9223372036854775808, 0, -9223372036854775808, 0 )
  call @divide(%least, %c1) : (index, index) -> ()
  // CHECK-NEXT: ( -2, -1, 9223372036854775806, -2, 9223372036854775806 )
  call @divide(%least, %most) : (index, index) -> ()
  // CHECK-NEXT: ( 3074457345618258602, 3074457345618258603, 1, 3074457345618258602, 1 )
  call @divide(%most, %c3) : (index, index) -> ()
  // CHECK-NEXT: 3
  %trips = call @trips(%least, %c3) : (index, index) -> index
  call @show(%trips) : (index) -> ()

  // CHECK-NEXT: 17
  %last = affine.for %i = max affine_map<(x) -> (x, 2)>(%minus7) to min affine_map<(x) -> (x, 20)>(%most) step 5
      iter_args(%v = %c1) -> index {
    affine.yield %i : index
  }
  call @show(%last) : (index) -> ()

  // CHECK-NEXT: 58
  %low = affine.min affine_map<(x, y) -> (x, y)>(%c1, %c3)
  %high = affine.max affine_map<(x, y) -> (x, y)>(%c1, %c3)
  %whole = affine.linearize_index [%high, %c3, %low] by (5, %c3) : index
  %more = affine.if affine_set<(x) : (x - 55 == 0, x >= 0)>(%whole) -> index {
    %0 = affine.apply affine_map<(x) -> (x + 3)>(%whole)
    affine.yield %0 : index
  } else {
    affine.yield %c1 : index
  }
  call @show(%more) : (index) -> ()

  // CHECK-NEXT: ( 3, 4, 3, 4 )
  // CHECK-NEXT: 14
  // CHECK-NEXT: 144
  %grid = memref.alloca() : memref<2x4xi32>
  %tag = memref.alloca() : memref<1xi32>
  %row = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %c2 = arith.constant 2 : index
  affine.vector_store %row, %grid[0, 0] : memref<2x4xi32>, vector<4xi32>
  affine.for %half = 0 to 2 {
    affine.prefetch %grid[0, 2], read, locality<1>, data : memref<2x4xi32>
    affine.dma_start %grid[0, 2], %grid[1, %half * 2], %tag[0], %c2 : memref<2x4xi32>, memref<2x4xi32>, memref<1xi32>
    affine.dma_wait %tag[0], %c2 : memref<1xi32>
  }
  %copy = affine.vector_load %grid[1, 0] : memref<2x4xi32>, vector<4xi32>
  vector.print %copy : vector<4xi32>
  %sum, %product = affine.parallel (%i, %j) = (0, 0) to (2, 4) step (1, 2) reduce ("addi", "muli") -> (i32, i32) {
    %0 = affine.load %grid[1, %j + %i] : memref<2x4xi32>
    affine.yield %0, %0 : i32, i32
  }
  vector.print %sum : i32
  vector.print %product : i32
  return
}
