// RUN: mlir-opt %s --allow-unregistered-dialect | mlir-opt --allow-unregistered-dialect | FileCheck %s
// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: func.func @groups(%arg0: i1 {x.y}) -> (i8 {x.z = 1 : i64})
// CHECK-NEXT:    %0:3 = "x.many"() <{kept = 1 : i8}> {loose} : () -> (i8, i8, f32)
// CHECK-NEXT:    "x.use"(%0#2, %0#0) : (f32, i8) -> ()
// CHECK-NEXT:    return %0#1 : i8
func.func @groups(%flag: i1 {x.y}) -> (i8 {x.z = 1}) {
  %pair:2, %last = "x.many"() <{kept = 1 : i8}> {loose} : () -> (i8, i8, f32)
  "x.use"(%last, %pair) : (f32, i8) -> ()
  return %pair#1 : i8
}

// A value and a block may be used before the text defines them.
// CHECK-LABEL: func.func @forward
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb1(%0: i32):  // 2 preds: ^bb2, ^bb2
// CHECK-NEXT:    return %1 : i32
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %1 = "x.def"() : () -> i32
// CHECK-NEXT:    cf.switch %1 : i32, [
// CHECK-NEXT:      default: ^bb1(%1 : i32),
// CHECK-NEXT:      7: ^bb1(%1 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb3:  // no predecessors
// GENERIC: "cf.switch"({{.*}})[^bb1, ^bb1] <{case_operand_segments = array<i32: 1>, case_values = dense<7> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}>
func.func @forward() -> i32 {
  cf.br ^define
^use(%unused: i32):
  return %late : i32
^define:
  %late = "x.def"() : () -> i32
  cf.switch %late : i32, [default: ^use(%late : i32), 7: ^use(%late : i32)]
^orphan:
  ub.unreachable
}

// Sibling regions reuse numbers, and a repeated name gets a suffix.
// CHECK-LABEL: func.func @regions
// CHECK-NEXT:    %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT:    "x.two"() ({
// CHECK-NEXT:      %0 = "x.cycle"(%0) : (i8) -> i8
// CHECK-NEXT:    }, {
// CHECK-NEXT:    ^bb0(%arg0: i8):
// CHECK-NEXT:      %c1_i8_0 = arith.constant 1 : i8
// CHECK-NEXT:      %0 = arith.addi %arg0, %c1_i8_0 overflow<nuw> : i8
// CHECK-NEXT:    }) : () -> ()
// GENERIC: "arith.addi"({{.*}}) <{overflowFlags = #arith.overflow<nuw>}> : (i8, i8) -> i8
func.func @regions() {
  %one = arith.constant 1 : i8
  "x.two"() ({
    %a = "x.cycle"(%a) : (i8) -> i8
  }, {
  ^entry(%x: i8):
    %a = arith.constant 1 : i8
    %b = "arith.addi"(%x, %a) {overflowFlags = #arith.overflow<nuw>} : (i8, i8) -> i8
  }) : () -> ()
  return
}

// The custom form has room for one type, so it would not read back.
// CHECK: "arith.xori"(%arg0, %arg1) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
func.func @compatible(%a: tensor<?xi8>, %b: tensor<4xi8>) -> tensor<?xi8> {
  %r = "arith.xori"(%a, %b) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}

// An optional operand does not take the next operation's results.
// CHECK:      vector.print{{$}}
// CHECK-NEXT: %0:2 = "ext.pair"
// CHECK-NEXT: vector.print %0#0 : i8
func.func @optional_operand() {
  vector.print
  %a:2 = "ext.pair"() : () -> (i8, i8)
  vector.print
    %a#0 : i8
  return
}

// The ends of deep brackets are remembered rather than found again.
// CHECK: @deep_type(!llvm.array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x array<1 x ptr<3>>>>>>>>>>>>>>>>>>>, i8)
func.func private @deep_type(!llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.array<1 x !llvm.ptr<3>>>>>>>>>>>>>>>>>>>, i8)

// CHECK: @foreign_space(memref<2xf32, #gpu.address_space<workgroup>>)
func.func private @foreign_space(memref<2xf32, #gpu.address_space<workgroup>>)
