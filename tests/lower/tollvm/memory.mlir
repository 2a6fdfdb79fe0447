// RUN: mlir-runner %s -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --convert-arith-to-llvm --convert-to-llvm --reconcile-unrealized-casts --verify-execution -o %t
// RUN: FileCheck %s --check-prefix=LOWERED --implicit-check-not='{{ (memref|arith|vector|func)\.|unrealized}}' < %t
// LOWERED: llvm.cmpxchg
// RUN: mlir-runner %t -e main --entry-point-result=void | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @shape : memref<2xi16> = dense<[3, 2]>
memref.global "private" @total : memref<f32> = dense<0.5>
memref.global "private" @scratch : memref<16xi8> = uninitialized {alignment = 8}

func.func private @last(%any: memref<*xi32>) -> (memref<*xi32>, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = memref.cast %any : memref<*xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %rank = memref.rank %any : memref<*xi32>
  %inner = arith.subi %rank, %one : index
  %rows = memref.dim %any, %zero : memref<*xi32>
  %columns = memref.dim %m, %inner : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %i = arith.subi %rows, %one : index
  %j = arith.subi %columns, %one : index
  %x = memref.load %m[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  return %any, %x : memref<*xi32>, i32
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %heap = memref.alloc(%two) {alignment = 32} : memref<?x3xi32>
  memref.copy %table, %heap : memref<2x3xi32> to memref<?x3xi32>
  %aligned = memref.assume_alignment %heap, 32 : memref<?x3xi32>
  %row = vector.load %aligned[%one, %zero] : memref<?x3xi32>, vector<3xi32>
  // CHECK: ( 4, 5, 6 )
  vector.print %row : vector<3xi32>

  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %stack = memref.alloca() : memref<3x2xi32>
  memref.copy %turned, %stack : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  %a = memref.load %stack[%zero, %one] : memref<3x2xi32>
  // CHECK-NEXT: 4
  vector.print %a : i32

  // The sizes are narrower than an index.
  %shape = memref.get_global @shape : memref<2xi16>
  %ranked = memref.reshape %table(%shape) : (memref<2x3xi32>, memref<2xi16>) -> memref<?x?xi32>
  %b = memref.load %ranked[%one, %zero] : memref<?x?xi32>
  %list = memref.cast %shape : memref<2xi16> to memref<?xi16>
  %unranked = memref.reshape %table(%list) : (memref<2x3xi32>, memref<?xi16>) -> memref<*xi32>
  %returned, %c = call @last(%unranked) : (memref<*xi32>) -> (memref<*xi32>, i32)
  // CHECK-NEXT: 3, 6
  vector.print %b : i32 punctuation <comma>
  vector.print %c : i32

  %backward = memref.reinterpret_cast %returned to offset: [5], sizes: [3], strides: [-2]
    : memref<*xi32> to memref<3xi32, strided<[-2], offset: 5>>
  %d = memref.load %backward[%two] : memref<3xi32, strided<[-2], offset: 5>>
  // CHECK-NEXT: 2
  vector.print %d : i32

  %scratch = memref.get_global @scratch : memref<16xi8>
  %eight = arith.constant 8 : index
  %words = memref.view %scratch[%eight][%two] : memref<16xi8> to memref<1x?xi32>
  memref.store %d, %words[%zero, %one] : memref<1x?xi32>
  %old = memref.atomic_rmw maxs %c, %words[%zero, %one] : (i32, memref<1x?xi32>) -> i32
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %words
    : memref<1x?xi32> -> memref<i32>, index, index, index, index, index
  %e = memref.load %words[%zero, %one] : memref<1x?xi32>
  // CHECK-NEXT: 2, 6, 2
  vector.print %old : i32 punctuation <comma>
  vector.print %e : i32 punctuation <comma>
  vector.print %strides#0 : index

  %total = memref.get_global @total : memref<f32>
  %before = memref.generic_atomic_rmw %total[] : memref<f32> {
  ^bb0(%x: f32):
    %twice = arith.addf %x, %x : f32
    memref.atomic_yield %twice : f32
  }
  %after = memref.load %total[] : memref<f32>
  // CHECK-NEXT: 0.5, 1
  vector.print %before : f32 punctuation <comma>
  vector.print %after : f32

  %scoped = memref.alloca_scope -> index {
    %cell = memref.alloca() : memref<index>
    memref.store %eight, %cell[] : memref<index>
    %held = memref.load %cell[] : memref<index>
    memref.alloca_scope.return %held : index
  }
  // CHECK-NEXT: 8
  vector.print %scoped : index

  %far = memref.memory_space_cast %heap : memref<?x3xi32> to memref<?x3xi32, 1>
  memref.dealloc %far : memref<?x3xi32, 1>
  return
}
