// RUN: mlir-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-elide-resource-strings-if-larger=14 \
// RUN:   | FileCheck %s --check-prefix=SHORT --implicit-check-not=0x08

"ext.op"() {
  a = dense_resource<second> : tensor<2xi8>,
  b = dense_resource<"the first"> : tensor<1xi8>,
  c = dense_resource<undefined> : tensor<1xi8>
} : () -> ()

// Resources come in the order of their uses, and unused ones are dropped.
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     second: "0x080000000AFF",
// CHECK-NEXT:     "the first": "0x0100000001"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     flag: true,
// CHECK-NEXT:     text: "a\0A"
// CHECK-NEXT:   }
// CHECK-NEXT: }

// SHORT:      builtin: {
// SHORT-NEXT:   "the first": "0x0100000001"
{-#
  external_resources: {tool: {flag: true, text: "a\n"}, empty: {}},
  dialect_resources: {
    builtin: {"the first": "0x0100000001", unused: "0x0100000002", second: "0x080000000aff"}
  }
#-}
