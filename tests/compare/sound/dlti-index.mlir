// The lowering follows the 32-bit index of the data layout, and so must the check.
// RUN: mlir-opt %s --convert-arith-to-llvm --verify-execution

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
func.func @inc(%x: i64) -> i64 {
  %i = arith.index_cast %x : i64 to index
  %r = arith.index_cast %i : index to i64
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 4294967301 : i64
  %r = call @inc(%x) : (i64) -> i64
  return %r : i64
}
}
