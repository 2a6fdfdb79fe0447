// RUN: mlir-opt %s --allow-unregistered-dialect --convert-scf-to-cf | FileCheck %s --implicit-check-not=scf.

// CHECK-LABEL: @for(
// CHECK-NEXT: cf.br ^bb1(%arg0, %arg3 : i8, f32)
// CHECK-NEXT: ^bb1(%[[I:.*]]: i8, %[[X:.*]]: f32):
// CHECK-NEXT: %[[MORE:.*]] = arith.cmpi ult, %[[I]], %arg1
// CHECK-NEXT: cf.cond_br %[[MORE]], ^bb2, ^bb3
// CHECK: %[[NEXT:.*]] = arith.addi %[[I]], %arg2
// CHECK-NEXT: cf.br ^bb1(%[[NEXT]], %{{.*}} : i8, f32) {llvm.loop_annotation = {{[^,]*}}}
// CHECK: return %[[X]]
func.func @for(%from: i8, %to: i8, %by: i8, %x: f32) -> f32 {
  %0 = scf.for unsigned %i = %from to %to step %by iter_args(%a = %x) -> f32 : i8 {
    %next = arith.negf %a : f32
    scf.yield %next : f32
  } {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>, tag}
  return %0 : f32
}

// CHECK-LABEL: @negated_if(
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb3(%arg2 : f32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.br ^bb3(%arg1 : f32)
// CHECK-NEXT: ^bb3(%[[R:.*]]: f32):
// CHECK: return %[[R]]
func.func @negated_if(%c: i1, %x: f32, %y: f32) -> f32 {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  %0 = scf.if %not -> f32 { scf.yield %x : f32 } else { scf.yield %y : f32 }
  return %0 : f32
}

// CHECK-LABEL: @do_while(
// CHECK: ^bb1(%{{.*}}: i1):
// CHECK-NEXT: cf.cond_br %{{.*}}, ^bb1(%arg1 : i1), ^bb2
// CHECK: return %arg1
func.func @do_while(%c: i1, %d: i1) -> i1 {
  %0 = scf.while (%a = %c) : (i1) -> i1 {
    scf.condition(%a) %d : i1
  } do {
  ^body(%b: i1):
    scf.yield %b : i1
  }
  return %0 : i1
}

// CHECK-LABEL: @switch(
// CHECK-NEXT: arith.index_cast %arg0 : index to i64
// CHECK: default: ^bb2,
// CHECK-NEXT: 4294967297: ^bb1
func.func @switch(%n: index) {
  scf.index_switch %n case 4294967297 { scf.yield } default {}
  return
}
