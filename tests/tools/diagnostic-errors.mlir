// RUN: not mlir-opt --split-input-file < %s 2>&1 | FileCheck %s --strict-whitespace

// CHECK:      {{^}}<unknown>:0: error: loc("name"): 'builtin.module' op can only contain
// CHECK-NEXT: {{^}}<unknown>:0: note: loc("name"): see current operation: {{$}}
// CHECK-NEXT: {{^}}"builtin.module"() ({
module attributes {a} {} loc("name")

// -----

// A source line is shown where the file has one.
// CHECK:      {{^}}absent.c:3:4: error:
// CHECK-NEXT: {{^}}<stdin>:1:4: note: called from
// CHECK-NEXT: {{^}}// RUN{{:}} not mlir-opt
// CHECK-NEXT: {{^}}   ^{{$}}
// CHECK-NEXT: {{^}}<unknown>:0: note: called from
// CHECK-NEXT: {{^}}absent.c:3:4: note: see current operation:
module attributes {a} {} loc(fused["x", callsite("absent.c":3:4 at callsite("<stdin>":1:4 at unknown))])

// Text after a marker keeps its column.
// CHECK: {{^}}<stdin>:[[@LINE+1]]:10: error: custom op 'stray' is unknown
// ----- stray
