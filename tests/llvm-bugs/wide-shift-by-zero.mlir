// The bits that cross between the halves are shifted by 32, which is poison.
// RUN: mlir-opt-22 %s --arith-emulate-wide-int=widest-int-supported=32 | mlir-runner --same-as %s
// XFAIL: *
// KNOWN-BUG: wrong-output unreported fails-with="the input has changed the behaviour of @shift"

func.func @shift(%x: i64, %by: i64) -> i64 {
  %r = arith.shli %x, %by : i64
  return %r : i64
}
