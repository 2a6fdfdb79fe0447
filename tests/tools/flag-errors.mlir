// RUN: not mlir-opt %s --canonicalise 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG:      Unknown command line argument '--canonicalise'
// FLAG-NEXT: Did you mean '--canonicalize'?

// RUN: not mlir-opt %s -p 'any(canonicalise)' 2>&1 | FileCheck %s --check-prefix=PASS
// PASS: 1:1: error: 'canonicalise' does not refer to a registered pass or pass pipeline; did you mean 'canonicalize'?

// RUN: not mlir-opt %s --canonicalize=top-down=2 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: mlir-opt: for the --top-down option: '2' is invalid value for boolean argument!

// RUN: not mlir-opt %s --cse -p 'any(cse)' 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: '-pass-pipeline' option can't be used with individual pass options

// RUN: not mlir-opt %s --emit-bytecode 2>&1 | FileCheck %s --check-prefix=BYTECODE
// BYTECODE: MLIR bytecode is not supported

// RUN: not mlir-opt %s --no-implicit-module 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: source must contain a single top-level operation, found: 0

// RUN: echo 'funk.func @f()' | not mlir-opt 2>&1 | FileCheck %s --check-prefix=DIALECT
// RUN: echo '"funk.func"() : () -> ()' | not mlir-opt 2>&1 | FileCheck %s --check-prefix=DIALECT
// DIALECT: did you mean 'func' for 'funk'?
