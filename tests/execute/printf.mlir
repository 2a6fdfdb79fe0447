// What glibc prints.
// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --strict-whitespace
// CHECK: [ff 44 65535 0x00ff 0 010 +007  ffffffff 18446744073709551615]
// CHECK: [   1 2    0.2 A    ab   abc  3 % (nil)]
// CHECK: [100000 1E-05 1.50000 2e+00 3. -0003.14   +inf    nan -INF]
// CHECK: [0x1p-1 -0X1.4P+3 0x2.0p+0 0x0.0000000000001p-1022 0x0.000000000000000p+0]

// RUN: not mlir-runner %s -e count --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: printf's conversion %n is not built in
// RUN: not mlir-runner %s -e wide --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: a width or precision of printf is over the limit of 16777216

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @word("abc\00")
llvm.mlir.global internal constant @integers_format("[%hhx %hhd %hu %#06x %#x %#o %+.3d %.0d %x %lu]\0A\00")
llvm.mlir.global internal constant @fields_format("[%*d %*d %.*f %-4c %.2s %5s % d %% %p]\0A\00")
llvm.mlir.global internal constant @floats_format("[%g %G %#g %.0e %#.0f %08.2F %+6f %06f %E]\0A\00")
llvm.mlir.global internal constant @hex_format("[%a %A %.1a %a %.15a]\0A\00")
llvm.mlir.global internal constant @count_format("[%n]\0A\00")
llvm.mlir.global internal constant @wide_format("[%99999999d]\0A\00")

llvm.func @integers() {
  %format = llvm.mlir.addressof @integers_format : !llvm.ptr
  %0 = llvm.mlir.constant(-1 : i32) : i32
  %1 = llvm.mlir.constant(300 : i32) : i32
  %2 = llvm.mlir.constant(-1 : i32) : i32
  %3 = llvm.mlir.constant(255 : i32) : i32
  %4 = llvm.mlir.constant(0 : i32) : i32
  %5 = llvm.mlir.constant(8 : i32) : i32
  %6 = llvm.mlir.constant(7 : i32) : i32
  %7 = llvm.mlir.constant(0 : i32) : i32
  %8 = llvm.mlir.constant(-1 : i64) : i64
  %9 = llvm.mlir.constant(-1 : i64) : i64
  %count = llvm.call @printf(%format, %0, %1, %2, %3, %4, %5, %6, %7, %8, %9) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, i32, i32, i32, i32, i32, i32, i32, i64, i64) -> i32
  llvm.return
}

llvm.func @fields() {
  %format = llvm.mlir.addressof @fields_format : !llvm.ptr
  %0 = llvm.mlir.constant(4 : i32) : i32
  %1 = llvm.mlir.constant(1 : i32) : i32
  %2 = llvm.mlir.constant(-4 : i32) : i32
  %3 = llvm.mlir.constant(2 : i32) : i32
  %4 = llvm.mlir.constant(1 : i32) : i32
  %5 = llvm.mlir.constant(0.25 : f64) : f64
  %6 = llvm.mlir.constant(65 : i32) : i32
  %7 = llvm.mlir.addressof @word : !llvm.ptr
  %8 = llvm.mlir.addressof @word : !llvm.ptr
  %9 = llvm.mlir.constant(3 : i32) : i32
  %10 = llvm.mlir.constant(0 : i64) : i64
  %count = llvm.call @printf(%format, %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, i32, i32, i32, i32, f64, i32, !llvm.ptr, !llvm.ptr, i32, i64) -> i32
  llvm.return
}

llvm.func @floats() {
  %format = llvm.mlir.addressof @floats_format : !llvm.ptr
  %0 = llvm.mlir.constant(100000.0 : f64) : f64
  %1 = llvm.mlir.constant(1.0e-5 : f64) : f64
  %2 = llvm.mlir.constant(1.5 : f64) : f64
  %3 = llvm.mlir.constant(2.5 : f64) : f64
  %4 = llvm.mlir.constant(3.0 : f64) : f64
  %5 = llvm.mlir.constant(-3.14159 : f64) : f64
  %6 = llvm.mlir.constant(0x7FF0000000000000 : f64) : f64
  %7 = llvm.mlir.constant(0x7FF8000000000000 : f64) : f64
  %8 = llvm.mlir.constant(0xFFF0000000000000 : f64) : f64
  %count = llvm.call @printf(%format, %0, %1, %2, %3, %4, %5, %6, %7, %8) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, f64, f64, f64, f64, f64, f64, f64, f64, f64) -> i32
  llvm.return
}

llvm.func @hex() {
  %format = llvm.mlir.addressof @hex_format : !llvm.ptr
  %0 = llvm.mlir.constant(0.5 : f64) : f64
  %1 = llvm.mlir.constant(-10.0 : f64) : f64
  %2 = llvm.mlir.constant(1.999 : f64) : f64
  %3 = llvm.mlir.constant(0x0000000000000001 : f64) : f64
  %4 = llvm.mlir.constant(0.0 : f64) : f64
  %count = llvm.call @printf(%format, %0, %1, %2, %3, %4) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, f64, f64, f64, f64, f64) -> i32
  llvm.return
}

llvm.func @count() {
  %format = llvm.mlir.addressof @count_format : !llvm.ptr
  %0 = llvm.mlir.addressof @word : !llvm.ptr
  %count = llvm.call @printf(%format, %0) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.return
}

llvm.func @wide() {
  %format = llvm.mlir.addressof @wide_format : !llvm.ptr
  %0 = llvm.mlir.constant(1 : i32) : i32
  %count = llvm.call @printf(%format, %0) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.call @integers() : () -> ()
  llvm.call @fields() : () -> ()
  llvm.call @floats() : () -> ()
  llvm.call @hex() : () -> ()
  llvm.return
}
