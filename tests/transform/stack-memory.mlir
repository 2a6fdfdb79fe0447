// RUN: mlir-opt %s --inline=default-pipeline= --verify-execution | FileCheck %s --check-prefix=INLINE
// RUN: mlir-opt %s --convert-scf-to-cf | FileCheck %s --check-prefix=LOWER
// RUN: mlir-opt %s --canonicalize | FileCheck %s --check-prefix=SCOPE

func.func private @fixed(%x: i32) {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}

func.func private @sized(%n: index) {
  %m = memref.alloca(%n) : memref<?xi32>
  return
}

// A fixed allocation moves out of the loop. Any other would pile up, so its call stays.
// INLINE-LABEL: func @calls_in_while(
// INLINE-NEXT: memref.alloca
// INLINE: scf.while
// INLINE: memref.store
// INLINE-NEXT: call @sized
func.func @calls_in_while(%x: i32) {
  %c2 = arith.constant 2 : index
  %false = arith.constant false
  scf.while : () -> () {
    func.call @fixed(%x) : (i32) -> ()
    func.call @sized(%c2) : (index) -> ()
    scf.condition(%false)
  } do {
    scf.yield
  }
  return
}

// After the loop, any call may be inlined.
// INLINE-LABEL: func @calls_in_blocks(
// INLINE-NEXT: memref.alloca() : memref<i32>
// INLINE: call @sized
// INLINE-NEXT: cf.cond_br
// INLINE: memref.alloca(%{{.*}}) : memref<?xi32>
func.func @calls_in_blocks(%x: i32) {
  %c2 = arith.constant 2 : index
  %false = arith.constant false
  cf.br ^loop
^loop:
  call @fixed(%x) : (i32) -> ()
  call @sized(%c2) : (index) -> ()
  cf.cond_br %false, ^loop, ^done
^done:
  call @sized(%c2) : (index) -> ()
  return
}

// Each round of a loop ends its stack memory, before lowering and after.
// LOWER-LABEL: func @rounds(
// LOWER-NEXT: memref.alloca() : memref<i32>
// LOWER: %[[STACK:.*]] = llvm.intr.stacksave
// LOWER-NEXT: memref.alloca(%{{.*}}) : memref<?xi32>
// LOWER-NEXT: memref.alloca() : memref<100000xi32>
// LOWER: llvm.intr.stackrestore %[[STACK]]
func.func @rounds() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %sized = memref.alloca(%i) : memref<?xi32>
    %large = memref.alloca() : memref<100000xi32>
    scf.parallel (%j) = (%c0) to (%c2) step (%c1) {
      %fixed = memref.alloca() : memref<i32>
    }
  }
  return
}

// A loop that runs once still ends its stack memory in each round of the loop around it.
// SCOPE-LABEL: func @runs_once(
// SCOPE: scf.for %
// SCOPE: scf.parallel
// SCOPE: scf.forall
func.func @runs_once(%again: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.while : () -> () {
    scf.for %i = %c0 to %c1 step %c1 {
      %m = memref.alloca() : memref<i32>
      func.call @touch(%m) : (memref<i32>) -> ()
    }
    scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
      %m = memref.alloca() : memref<i32>
      func.call @touch(%m) : (memref<i32>) -> ()
    }
    scf.forall (%i) in (1) {
      %m = memref.alloca() : memref<i32>
      func.call @touch(%m) : (memref<i32>) -> ()
    }
    scf.condition(%again)
  } do {
    scf.yield
  }
  return
}

func.func private @touch(memref<i32>)

// The test may be what keeps a size sane.
// SCOPE-LABEL: func @guarded(
// SCOPE: memref.alloca() : memref<4xi32>
// SCOPE-NEXT: scf.if
// SCOPE-NEXT: memref.alloca_scope
// SCOPE-NEXT: memref.alloca(%{{.*}}) : memref<?xi32>
// SCOPE-NEXT: memref.alloca() : memref<1000000000xi32>
func.func @guarded(%fits: i1, %n: index) {
  scf.if %fits {
    memref.alloca_scope {
      %sized = memref.alloca(%n) : memref<?xi32>
      %huge = memref.alloca() : memref<1000000000xi32>
      %small = memref.alloca() : memref<4xi32>
      func.call @use(%sized, %huge, %small) : (memref<?xi32>, memref<1000000000xi32>, memref<4xi32>) -> ()
    }
  }
  return
}

func.func private @use(memref<?xi32>, memref<1000000000xi32>, memref<4xi32>)
