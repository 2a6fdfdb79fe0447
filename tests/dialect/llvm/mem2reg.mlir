// RUN: mlir-opt %s --mem2reg --verify-execution | FileCheck %s --implicit-check-not=llvm.alloca

// CHECK-LABEL: @joins
// CHECK: llvm.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// CHECK: llvm.br ^bb2(%arg2 : i32)
// CHECK: ^bb2(%[[HELD:.*]]: i32):
// CHECK-NEXT: llvm.return %[[HELD]]
llvm.func @joins(%c: i1, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %same = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.intr.lifetime.start %same : !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.cond_br %c, ^change, ^end
^change:
  llvm.store %y, %slot : i32, !llvm.ptr
  llvm.br ^end
^end:
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @other_types
// CHECK: %[[HELD:.*]] = llvm.bitcast %arg0 : f64 to i64
// CHECK: %[[PART:.*]] = llvm.zext %arg1 : i16 to i64
// CHECK: %[[MASK:.*]] = llvm.mlir.constant(-65536 : i64)
// CHECK: %[[KEPT:.*]] = llvm.and %[[HELD]], %[[MASK]]
// CHECK: %[[BOTH:.*]] = llvm.or %[[KEPT]], %[[PART]]
// CHECK: llvm.trunc %[[BOTH]] : i64 to i32
llvm.func @other_types(%x: f64, %y: i16) -> vector<2xi16> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : f64, !llvm.ptr
  llvm.store %y, %slot : i16, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> vector<2xi16>
  llvm.return %0 : vector<2xi16>
}

// CHECK-LABEL: @transfers
// CHECK: llvm.zext %arg0 : i8 to i32
// CHECK-COUNT-2: llvm.shl
// CHECK-NOT: llvm.intr
// CHECK: llvm.return
llvm.func @transfers(%byte: i8) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %from = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %to = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%from, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy"(%to, %from, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %0 = llvm.load %to : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @kept
// CHECK-COUNT-2: llvm.alloca
llvm.func @kept(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %volatile = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %indexed = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store volatile %x, %volatile : i32, !llvm.ptr
  %half = llvm.getelementptr %indexed[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %half : i32, !llvm.ptr
  llvm.return %x : i32
}

// The high half comes from whichever store ran.
// CHECK-LABEL: @part_after_join
// CHECK: ^bb2(%[[HELD:.*]]: i32):
// CHECK: llvm.and %[[HELD]],
llvm.func @part_after_join(%p: i1, %x: i32, %y: i32, %low: i16) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.cond_br %p, ^other, ^join
^other:
  llvm.store %y, %slot : i32, !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %low, %slot : i16, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// A copy out of a slot is no store, so it needs no block argument.
// CHECK-LABEL: @copy_out
// CHECK: llvm.store %arg1, %arg2
// CHECK: ^bb2:
// CHECK-NEXT: llvm.return %arg1
llvm.func @copy_out(%p: i1, %x: i32, %to: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.cond_br %p, ^copy, ^join
^copy:
  "llvm.intr.memcpy"(%to, %slot, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.br ^join
^join:
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
}
