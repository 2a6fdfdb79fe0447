// RUN: mlir-opt %s --convert-math-to-llvm --convert-arith-to-llvm --convert-index-to-llvm --convert-ub-to-llvm \
// RUN:   --convert-func-to-llvm --reconcile-unrealized-casts --verify-execution \
// RUN: | FileCheck %s --implicit-check-not='{{ (arith|math|index|ub|func)\.|unrealized}}'
// RUN: mlir-opt %s --convert-to-llvm --verify-execution | FileCheck %s --implicit-check-not='{{ (arith|math|index|ub|func)\.|unrealized}}'

// CHECK-LABEL: @flags
// CHECK: llvm.add %arg0, %arg1 overflow<nsw> {note} : i32
// CHECK: llvm.lshr exact
// CHECK: llvm.trunc %{{.*}} overflow<nuw> : i32 to i8
// CHECK: llvm.fmul %arg2, %arg2 {fastmathFlags = #llvm.fastmath<contract, reassoc>}
// CHECK: llvm.intr.experimental.constrained.fptrunc %{{.*}} towardzero ignore : f32 to f16
// CHECK: llvm.fcmp "olt"
func.func @flags(%a: i32, %b: i32, %x: f32) -> (i32, i8, f16, i1) {
  %0 = arith.addi %a, %b overflow<nsw> {note} : i32
  %1 = arith.shrui %a, %b exact : i32
  %2 = arith.trunci %1 overflow<nuw> : i32 to i8
  %3 = arith.mulf %x, %x fastmath<reassoc,contract> : f32
  %4 = arith.truncf %3 toward_zero : f32 to f16
  %5 = arith.cmpf olt, %x, %3 : f32
  return %0, %2, %4, %5 : i32, i8, f16, i1
}

// CHECK-LABEL: @rounded
// CHECK-COUNT-2: llvm.sdiv
// CHECK: llvm.udiv
func.func @rounded(%a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = arith.ceildivsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.ceildivui %a, %b : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @extended
// CHECK: llvm.intr.uadd.with.overflow
// CHECK: llvm.mul {{.*}} : i128
// CHECK: llvm.mul {{.*}} : vector<2xi2>
func.func @extended(%a: index, %b: index, %v: vector<2xi1>, %w: vector<2xi1>) -> (i1, index, vector<2xi1>) {
  %sum, %carry = arith.addui_extended %a, %b : index, i1
  %low, %high = arith.mului_extended %sum, %b : index
  %l, %h = arith.mulsi_extended %v, %w : vector<2xi1>
  return %carry, %high, %h : i1, index, vector<2xi1>
}

// CHECK-LABEL: @rows(%arg0: !llvm.array<2 x vector<3xi32>>
// CHECK-COUNT-2: llvm.intr.abs
// CHECK-COUNT-2: llvm.icmp "slt"
// CHECK-COUNT-2: llvm.select {{.*}} : vector<3xi1>, vector<3xi32>
// CHECK: llvm.select %arg1, {{.*}} : i1, !llvm.array<2 x vector<3xi32>>
// CHECK-COUNT-2: llvm.zext {{.*}} to vector<3xi64>
func.func @rows(%v: vector<2x3xi32>, %c: i1) -> vector<2x3xindex> {
  %k = arith.constant dense<7> : vector<2x3xi32>
  %0 = math.absi %v : vector<2x3xi32>
  %1 = arith.cmpi slt, %0, %k : vector<2x3xi32>
  %2 = arith.select %1, %v, %k : vector<2x3xi1>, vector<2x3xi32>
  %3 = arith.select %c, %2, %0 : vector<2x3xi32>
  %4 = arith.index_castui %3 : vector<2x3xi32> to vector<2x3xindex>
  return %4 : vector<2x3xindex>
}

// CHECK-LABEL: @small_floats(%arg0: i8, %arg1: i1) -> i8
// CHECK: llvm.select {{.*}} : i1, i8
// CHECK-NEXT: llvm.return
func.func @small_floats(%x: f8E4M3FN, %c: i1) -> i8 {
  %one = arith.constant 1.0 : f8E4M3FN
  %0 = arith.select %c, %x, %one : f8E4M3FN
  %1 = arith.bitcast %0 : f8E4M3FN to i8
  return %1 : i8
}

// CHECK-LABEL: @intrinsics
// CHECK: llvm.intr.sqrt
// CHECK-NEXT: llvm.fdiv
// CHECK: llvm.intr.sincos
// CHECK: llvm.intr.is.fpclass{{.*}}bit = 504
// CHECK: llvm.intr.ctlz{{.*}}is_zero_poison = false
// CHECK: llvm.intr.maximum
func.func @intrinsics(%x: f64, %a: i16) -> (i1, i16, f64) {
  %0 = math.rsqrt %x : f64
  %sin, %cos = math.sincos %0 : f64
  %1 = math.isfinite %cos : f64
  %2 = math.ctlz %a : i16
  %3 = arith.maximumf %sin, %x : f64
  return %1, %2, %3 : i1, i16, f64
}

// CHECK-LABEL: @indexes
// CHECK: llvm.mlir.constant(64 : i64)
// CHECK: llvm.intr.umin
// CHECK: llvm.icmp "uge"
// CHECK: llvm.sext
// CHECK: llvm.mlir.poison : i64
func.func @indexes(%a: index, %b: index, %n: i8) -> (index, index, index, i1, index) {
  %bits = index.sizeof
  %0 = index.minu %a, %bits
  %1 = index.cmp uge(%0, %b)
  %2 = index.casts %n : i8 to index
  %unused = ub.poison : index
  %3 = index.ceildivs %a, %b
  %4 = index.floordivs %a, %b
  %5 = index.ceildivu %a, %b
  return %3, %4, %5, %1, %2 : index, index, index, i1, index
}
