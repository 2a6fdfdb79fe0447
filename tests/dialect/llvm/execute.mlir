// The exporter's tests also compile this program with llc, and compare what it prints.
// RUN: mlir-runner %s --entry-point-result=i32 | FileCheck %s --match-full-lines

!record = !llvm.struct<(i8, i64, array<2 x i16>)>

llvm.mlir.global internal constant @format("%ld\0A\00")
llvm.mlir.global internal @table(dense<[[10, 20], [30, 40]]> : tensor<2x2xi64>) : !llvm.array<2 x array<2 x i64>>
llvm.mlir.global internal @hook() : !llvm.ptr {
  %0 = llvm.mlir.addressof @other_name : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias internal @other_name : !llvm.func<i64 (i64)> {
  %0 = llvm.mlir.addressof @fibonacci : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @print(%x: i64) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %0 = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}

llvm.mlir.global_ctors ctors = [@greet], priorities = [200 : i32], data = [#llvm.zero]
llvm.func @greet() {
  %0 = llvm.mlir.constant(100 : i64) : i64
  llvm.call @print(%0) : (i64) -> () // CHECK: 100
  llvm.return
}

// Each argument of the loop is still needed after its next value is known.
llvm.func @fibonacci(%n: i64) -> i64 {
  %c0 = llvm.mlir.zero : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  llvm.br ^test(%c0, %c0, %c1, %c0 : i64, i64, i64, i64)
^test(%i: i64, %a: i64, %b: i64, %total: i64):
  %more = llvm.icmp "slt" %i, %n : i64
  llvm.cond_br %more, ^step, ^end(%total : i64)
^step:
  %next = llvm.add %i, %c1 : i64
  %sum = llvm.add %a, %b : i64
  %term = llvm.mul %i, %a : i64
  %more_total = llvm.add %total, %term : i64
  llvm.br ^test(%next, %b, %sum, %more_total : i64, i64, i64, i64)
^end(%result: i64):
  llvm.return %result : i64
}

llvm.func @clobber(%copy: !llvm.ptr {llvm.byval = i64}) -> i64 {
  %c0 = llvm.mlir.zero : i64
  %old = llvm.load %copy : !llvm.ptr -> i64
  llvm.store %c0, %copy : i64, !llvm.ptr
  llvm.return %old : i64
}

llvm.func @choose(%x: i64) -> i64 {
  %c0 = llvm.mlir.zero : i64
  %first = llvm.blockaddress <function = @choose, tag = <id = 0>> : !llvm.ptr
  %second = llvm.blockaddress <function = @choose, tag = <id = 1>> : !llvm.ptr
  llvm.switch %x : i64, ^jump(%first : !llvm.ptr) [-7: ^jump(%second : !llvm.ptr)]
^jump(%to: !llvm.ptr):
  llvm.indirectbr %to : !llvm.ptr, [^zero, ^same]
^zero:
  llvm.blocktag <id = 0>
  llvm.return %c0 : i64
^same:
  llvm.blocktag <id = 1>
  llvm.return %x : i64
}

llvm.func @main() -> i32 {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c3 = llvm.mlir.constant(3 : i64) : i64
  %n = llvm.mlir.constant(-7 : i64) : i64

  // Integers.
  %0 = llvm.sdiv %n, %c3 : i64
  llvm.call @print(%0) : (i64) -> () // CHECK-NEXT: -2
  %1 = llvm.urem %n, %c3 : i64
  llvm.call @print(%1) : (i64) -> () // CHECK-NEXT: 0
  %2 = llvm.ashr %n, %c1 : i64
  llvm.call @print(%2) : (i64) -> () // CHECK-NEXT: -4
  %3 = llvm.lshr %n, %c3 : i64
  llvm.call @print(%3) : (i64) -> () // CHECK-NEXT: 2305843009213693951
  %4 = llvm.shl %n, %c3 : i64
  llvm.call @print(%4) : (i64) -> () // CHECK-NEXT: -56
  %5 = llvm.intr.smax(%n, %c3) : (i64, i64) -> i64
  llvm.call @print(%5) : (i64) -> () // CHECK-NEXT: 3
  %6 = llvm.intr.usub.sat(%c1, %c3) : (i64, i64) -> i64
  llvm.call @print(%6) : (i64) -> () // CHECK-NEXT: 0
  %7 = llvm.intr.fshl(%c1, %n, %c3) : (i64, i64, i64) -> i64
  llvm.call @print(%7) : (i64) -> () // CHECK-NEXT: 15
  %8 = llvm.intr.bswap(%c3) : (i64) -> i64
  llvm.call @print(%8) : (i64) -> () // CHECK-NEXT: 216172782113783808
  %9 = "llvm.intr.ctlz"(%c3) <{is_zero_poison = true}> : (i64) -> i64
  llvm.call @print(%9) : (i64) -> () // CHECK-NEXT: 62
  %10 = llvm.intr.ucmp(%c3, %n) : (i64, i64) -> i64
  llvm.call @print(%10) : (i64) -> () // CHECK-NEXT: -1
  %checked = "llvm.intr.umul.with.overflow"(%n, %c3) : (i64, i64) -> !llvm.struct<(i64, i1)>
  %overflowed = llvm.extractvalue %checked[1] : !llvm.struct<(i64, i1)>
  %11 = llvm.sext %overflowed : i1 to i64
  llvm.call @print(%11) : (i64) -> () // CHECK-NEXT: -1

  // Floats.
  %x = llvm.sitofp %n : i64 to f64
  %half = llvm.mlir.constant(0.5 : f64) : f64
  %y = llvm.fmul %x, %half : f64
  %12 = llvm.fptosi %y : f64 to i64
  llvm.call @print(%12) : (i64) -> () // CHECK-NEXT: -3
  %13 = llvm.intr.lround(%y) : (f64) -> i64
  llvm.call @print(%13) : (i64) -> () // CHECK-NEXT: -4
  %three = llvm.trunc %c3 : i64 to i32
  %cube = llvm.intr.powi(%y, %three) : (f64, i32) -> f64
  %14 = llvm.bitcast %cube : f64 to i64
  llvm.call @print(%14) : (i64) -> () // CHECK-NEXT: -4592141099732041728
  %negative = "llvm.intr.is.fpclass"(%y) <{bit = 8 : i32}> : (f64) -> i1
  %15 = llvm.select %negative, %c1, %c3 : i1, i64
  llvm.call @print(%15) : (i64) -> () // CHECK-NEXT: 1

  // Vectors.
  %v = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi64>) : vector<4xi64>
  %w = llvm.insertelement %n, %v[%c1 : i64] : vector<4xi64>
  %mixed = llvm.shufflevector %v, %w [5, 0, 3, 3] : vector<4xi64>
  %16 = "llvm.intr.vector.reduce.mul"(%mixed) : (vector<4xi64>) -> i64
  llvm.call @print(%16) : (i64) -> () // CHECK-NEXT: -112
  %short = llvm.trunc %mixed : vector<4xi64> to vector<4xi16>
  %17 = llvm.bitcast %short : vector<4xi16> to i64
  llvm.call @print(%17) : (i64) -> () // CHECK-NEXT: 1125917086842873
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %mask = llvm.intr.get.active.lane.mask %c1, %c3 : i64, i64 to vector<4xi1>
  %some = llvm.intr.masked.load %table, %mask, %v {alignment = 8 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi64>) -> vector<4xi64>
  %18 = "llvm.intr.vector.reduce.add"(%some) : (vector<4xi64>) -> i64
  llvm.call @print(%18) : (i64) -> () // CHECK-NEXT: 37

  // Memory.
  %last = llvm.getelementptr %table[0, %c1, 0] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x array<2 x i64>>
  %19 = llvm.load %last : !llvm.ptr -> i64
  llvm.call @print(%19) : (i64) -> () // CHECK-NEXT: 30
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[1, 2, 1] : (!llvm.ptr) -> !llvm.ptr, !record
  %20 = llvm.ptrtoint %end : !llvm.ptr to i64
  llvm.call @print(%20) : (i64) -> () // CHECK-NEXT: 42
  %slot = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  %byte = llvm.trunc %c1 : i64 to i8
  "llvm.intr.memset.inline"(%slot, %byte) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memcpy"(%slot, %last, %c3) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %21 = llvm.atomicrmw umin %slot, %c3 monotonic : !llvm.ptr, i64
  llvm.call @print(%21) : (i64) -> () // CHECK-NEXT: 72340172838010910
  %22 = llvm.atomicrmw uinc_wrap %slot, %n monotonic : !llvm.ptr, i64
  llvm.call @print(%22) : (i64) -> () // CHECK-NEXT: 3
  %swap = llvm.cmpxchg %slot, %c3, %n monotonic monotonic : !llvm.ptr, i64
  %23 = llvm.extractvalue %swap[0] : !llvm.struct<(i64, i1)>
  llvm.call @print(%23) : (i64) -> () // CHECK-NEXT: 4

  // Calls.
  %24 = llvm.call @clobber(%slot) : (!llvm.ptr {llvm.byval = i64}) -> i64
  llvm.call @print(%24) : (i64) -> () // CHECK-NEXT: 4
  %25 = llvm.load %slot : !llvm.ptr -> i64
  llvm.call @print(%25) : (i64) -> () // CHECK-NEXT: 4
  %hook = llvm.mlir.addressof @hook : !llvm.ptr
  %f = llvm.load %hook : !llvm.ptr -> !llvm.ptr
  %ten = llvm.mlir.constant(10 : index) : i64
  %26 = llvm.call %f(%ten) : !llvm.ptr, (i64) -> i64
  llvm.call @print(%26) : (i64) -> () // CHECK-NEXT: 659
  %27 = llvm.call @choose(%c3) : (i64) -> i64
  llvm.call @print(%27) : (i64) -> () // CHECK-NEXT: 0
  %28 = llvm.call @choose(%n) : (i64) -> i64
  llvm.call @print(%28) : (i64) -> () // CHECK-NEXT: -7
  %status = llvm.mlir.zero : i32
  llvm.return %status : i32
}
