// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
func.func @f(%x: i64) -> (i32, i64) {
  %r = arith.trunci %x : i64 to i32
  return %r, %x : i32, i64
}
//--- after
func.func @f(%x: vector<2xi32>) -> (i32, vector<2xi32>) {
  %r = vector.extract %x[0] : i32 from vector<2xi32>
  return %r, %x : i32, vector<2xi32>
}
