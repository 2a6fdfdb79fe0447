// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --same-as %s | FileCheck %s
// CHECK: functions that behave the same: 2

// Poison that does no harm before lowering does none after it.

func.func @mask_of_a_lane_out_of_bounds(%pad: i32) -> vector<2xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = memref.alloca(%one) : memref<?xi32>
  memref.store %pad, %m[%zero] : memref<?xi32>
  %ones = arith.constant dense<true> : vector<2xi1>
  %shifts = arith.constant dense<[false, true]> : vector<2xi1>
  %mask = arith.shli %ones, %shifts : vector<2xi1>
  %v = vector.transfer_read %m[%zero], %pad, %mask : memref<?xi32>, vector<2xi32>
  return %v : vector<2xi32>
}

func.func @view_of_an_undefined_memref(%x: i32) -> i32 {
  %m = "polygeist.undef"() : () -> memref<?xi64>
  %two = arith.constant 2 : index
  %rest = "polygeist.subindex"(%m, %two) : (memref<?xi64>, index) -> memref<?xi64>
  return %x : i32
}
