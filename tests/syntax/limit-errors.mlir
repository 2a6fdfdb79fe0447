// RUN: mlir-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// The element count wraps to zero in 64 bits.
// expected-error @+1 {{has more than 2^63-1 elements}}
#a = dense<> : tensor<4294967296x4294967296xi32>

// -----

#a0 = "ten bytes."
#a1 = [#a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0, #a0]
#a2 = [#a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1, #a1]
#a3 = [#a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2, #a2]
#a4 = [#a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3, #a3]
#a5 = [#a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4, #a4]
#a6 = [#a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5, #a5]
#a7 = [#a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6, #a6]
// expected-error @+1 {{this expands to more than the limit of 256 MiB}}
#a8 = [#a7, #a7, #a7, #a7, #a7, #a7, #a7, #a7, #a7, #a7]
