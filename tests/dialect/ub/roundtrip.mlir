// RUN: mlir-opt %s --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func.func @poison
// CHECK-NEXT: = ub.poison : i32
// CHECK-NEXT: = ub.poison {note} : vector<2xf32>
// CHECK-NEXT: ub.unreachable {why = "poison"}
func.func @poison() -> i32 {
  %plain = ub.poison <#ub.poison> : i32
  %noted = ub.poison {note} : vector<2xf32>
  ub.unreachable {why = "poison"}
}

// CHECK: func.func private @attribute() attributes {value = #ub.poison}
func.func private @attribute() attributes {value = #ub.poison}
