// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=2 \
// RUN:   | FileCheck %s --check-prefix=HEX
// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 \
// RUN:   | FileCheck %s --check-prefix=ELIDE

// HEX: dense<"0x01000200FFFF"> : tensor<3xi16>
// ELIDE: dense_resource<__elided__> : tensor<3xi16>
"ext.op"() {a = dense<[1, 2, -1]> : tensor<3xi16>} : () -> ()

// HEX: dense<"0x05"> : tensor<3xi1>
"ext.op"() {a = dense<[true, false, true]> : tensor<3xi1>} : () -> ()

// HEX: dense<7> : tensor<3xi8>
// ELIDE: dense<7> : tensor<3xi8>
"ext.op"() {a = dense<[7, 7, 7]> : tensor<3xi8>} : () -> ()

// HEX{LITERAL}: sparse<[[0], [1], [3]], "0x010203"> : tensor<4xi8>
// ELIDE: dense_resource<__elided__> : tensor<4xi8>
"ext.op"() {a = sparse<[[0], [1], [3]], [1, 2, 3]> : tensor<4xi8>} : () -> ()
