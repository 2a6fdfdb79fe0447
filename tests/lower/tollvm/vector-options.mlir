// RUN: mlir-opt %s --convert-vector-to-llvm | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: mlir-opt %s --convert-vector-to-llvm='reassociate-fp-reductions force-32bit-vector-indices=0 use-vector-alignment vector-contract-lowering=dot' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ASKED

// CHECK-LABEL: @sum
// PLAIN: "llvm.intr.vector.reduce.fadd"({{.*}}) <{fastmathFlags = #llvm.fastmath<nnan>}>
// ASKED: "llvm.intr.vector.reduce.fadd"({{.*}}) <{fastmathFlags = #llvm.fastmath<nnan, reassoc>}>
func.func @sum(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <add>, %v fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}

// CHECK-LABEL: @mask
// PLAIN: llvm.icmp "slt" {{.*}} : vector<4xi32>
// ASKED: llvm.icmp "slt" {{.*}} : vector<4xi64>
func.func @mask(%n: index) -> vector<4xi1> {
  %r = vector.create_mask %n : vector<4xi1>
  return %r : vector<4xi1>
}

// An alignment is that of the first row alone.
// CHECK-LABEL: @aligned
// PLAIN: llvm.load %{{.*}} {alignment = 4 : i64}
// ASKED: llvm.load %{{.*}} {alignment = 16 : i64}
// CHECK: llvm.store {{.*}} {alignment = 64 : i64, nontemporal}
// CHECK: llvm.store {{.*}} {alignment = 4 : i64, nontemporal}
func.func @aligned(%m: memref<4x5xf32>, %i: index, %v: vector<2x4xf32>) -> vector<4xf32> {
  %r = vector.load %m[%i, %i] : memref<4x5xf32>, vector<4xf32>
  vector.store %v, %m[%i, %i] {alignment = 64, nontemporal = true} : memref<4x5xf32>, vector<2x4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @matrix_times_vector
// PLAIN-COUNT-3: llvm.add {{.*}} : vector<2xi32>
// ASKED-COUNT-2: llvm.intr.vector.reduce.add
func.func @matrix_times_vector(%a: vector<2x3xi32>, %x: vector<3xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %a, %x, %y : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
