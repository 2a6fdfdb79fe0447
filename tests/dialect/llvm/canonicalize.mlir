// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @comparisons
// CHECK-DAG: %[[NO:.*]] = llvm.mlir.constant(dense<false> : vector<2xi1>)
// CHECK-DAG: %[[YES:.*]] = llvm.mlir.constant(true)
// CHECK: %[[LESS:.*]] = llvm.icmp "slt"
// CHECK: return %[[NO]], %[[YES]], %[[LESS]]
func.func @comparisons(%v: vector<2xi32>, %n: i32) -> (vector<2xi1>, i1, i1) {
  %0 = llvm.icmp "ne" %v, %v : vector<2xi32>
  %null = llvm.mlir.zero : !llvm.ptr
  %slot = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %1 = llvm.icmp "ne" %null, %slot : !llvm.ptr
  %2 = llvm.icmp "slt" %n, %n : i32
  return %0, %1, %2 : vector<2xi1>, i1, i1
}

// CHECK-LABEL: @integers
// CHECK-DAG: %[[BITS:.*]] = llvm.mlir.constant(2295 : i32)
// CHECK-DAG: %[[WIDE:.*]] = llvm.shl
// CHECK-DAG: %[[SUM:.*]] = llvm.add %arg0, %{{.*}} : i32
// CHECK: return %[[BITS]], %[[WIDE]], %[[SUM]]
func.func @integers(%x: i32) -> (i32, i32, i32) {
  %ones = llvm.mlir.constant(-1 : i8) : i8
  %three = llvm.mlir.constant(3 : i32) : i32
  %0 = llvm.zext %ones : i8 to i32
  %1 = llvm.shl %0, %three : i32
  %mask = llvm.mlir.constant(2295 : i32) : i32
  %2 = llvm.or %mask, %mask : i32
  %3 = llvm.shl %1, %0 : i32
  %4 = llvm.add %three, %x : i32
  return %2, %3, %4 : i32, i32, i32
}

// CHECK-LABEL: @casts
// CHECK-NEXT: %[[ONE:.*]] = llvm.bitcast %arg0 : i32 to vector<2xi16>
// CHECK-NEXT: return %[[ONE]], %arg1
func.func @casts(%x: i32, %p: !llvm.ptr) -> (vector<2xi16>, !llvm.ptr) {
  %0 = llvm.bitcast %x : i32 to f32
  %1 = llvm.bitcast %0 : f32 to vector<2xi16>
  %2 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %3 = llvm.addrspacecast %2 : !llvm.ptr<1> to !llvm.ptr
  return %1, %3 : vector<2xi16>, !llvm.ptr
}

// CHECK-LABEL: @addresses
// CHECK-NEXT: %[[BIG:.*]] = llvm.mlir.constant(268435456 : i64)
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr %arg0[%[[BIG]], 0]
// CHECK-NEXT: return %arg0, %[[AT]]
func.func @addresses(%p: !llvm.ptr) -> (!llvm.ptr, !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : index) : i64
  %big = llvm.mlir.constant(268435456 : i64) : i64
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %1 = llvm.getelementptr %p[%big, %zero] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<2 x i32>
  return %0, %1 : !llvm.ptr, !llvm.ptr
}

!nested = !llvm.struct<(i32, array<2 x i32>)>

// CHECK-LABEL: @aggregates
// CHECK-DAG: %[[SEVEN:.*]] = llvm.mlir.constant(7 : i32)
// CHECK-DAG: %[[POISON:.*]] = llvm.mlir.poison : i32
// CHECK: %[[INNER:.*]] = llvm.extractvalue %{{[0-9]+}}[1, 1]
// CHECK: %[[PAST:.*]] = llvm.extractvalue %arg0[1, 0]
// CHECK: return %arg1, %[[INNER]], %[[PAST]], %[[SEVEN]], %[[POISON]]
func.func @aggregates(%s: !nested, %x: i32, %a: !llvm.array<2 x i32>) -> (i32, i32, i32, i32, i32) {
  %0 = llvm.insertvalue %x, %s[0] : !nested
  %1 = llvm.insertvalue %a, %0[1] : !nested
  %2 = llvm.extractvalue %1[0] : !nested
  %3 = llvm.extractvalue %1[1, 1] : !nested
  %4 = llvm.extractvalue %0[1] : !nested
  %5 = llvm.extractvalue %4[0] : !llvm.array<2 x i32>
  %list = llvm.mlir.constant(dense<[6, 7]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %6 = llvm.extractvalue %list[1] : !llvm.array<2 x i32>
  %poison = llvm.mlir.poison : !nested
  %7 = llvm.extractvalue %poison[1, 1] : !nested
  return %2, %3, %5, %6, %7 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: @effects
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: llvm.inline_asm has_side_effects
// CHECK-NEXT: return %arg1
func.func @effects(%p: !llvm.ptr, %v: vector<1xi32>, %w: vector<1xi32>) -> vector<1xi32> {
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.inline_asm "", "" : () -> ()
  llvm.inline_asm has_side_effects "", "" : () -> ()
  %2 = llvm.shufflevector %v, %w [0] : vector<1xi32>
  return %2 : vector<1xi32>
}
