// RUN: mlir-opt %s --symbol-dce --mlir-generate-reproducer=%t -o %t.out
// RUN: FileCheck %s --check-prefix=SAVED < %t
// RUN: mlir-opt %t --run-reproducer | FileCheck %s --check-prefix=AGAIN
// SAVED: func.func private @unused
// SAVED: pipeline: "builtin.module(symbol-dce)"
// AGAIN:      module {
// AGAIN-NEXT: }
// AGAIN-NOT:  mlir_reproducer

// RUN: not mlir-opt %s -p 'any(cse,func.func(symbol-dce))' --mlir-pass-pipeline-crash-reproducer=%t \
// RUN:   --mlir-pass-pipeline-local-reproducer 2>&1 | FileCheck %s --check-prefix=NOTE
// RUN: FileCheck %s --check-prefix=LOCAL < %t
// RUN: not mlir-opt %t --run-reproducer 2>&1 | FileCheck %s --check-prefix=FAILS
// NOTE: Pipeline failed while executing `SymbolDCE` on 'func.func' operation: @unused: reproducer generated at
// LOCAL-NOT: ub.poison
// LOCAL:     pipeline: "builtin.module(func.func(symbol-dce))"
// FAILS: does not define a symbol table
func.func private @unused() {
  %0 = ub.poison : i32
  return
}
