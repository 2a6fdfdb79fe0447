// Reducing over no dimension still adds the accumulator: lane 0 is 30 + 4.
// RUN: mlir-opt-22 %s --lower-vector-multi-reduction | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @"

func.func @main() -> i64 {
  %n = arith.constant 1 : index
  %x = arith.constant dense<30> : vector<2x4xi64>
  %acc = arith.constant dense<4> : vector<2x4xi64>
  %m = vector.create_mask %n, %n : vector<2x4xi1>
  %v = vector.mask %m { vector.multi_reduction <add>, %x, %acc [] : vector<2x4xi64> to vector<2x4xi64> } : vector<2x4xi1> -> vector<2x4xi64>
  %r = vector.extract %v[0, 0] : i64 from vector<2x4xi64>
  return %r : i64
}
