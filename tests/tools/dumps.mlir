// DEFINE: %{opt} = mlir-opt %s -o %t -p 'any(func.func(cse,sccp))'

// RUN: %{opt} --mlir-print-ir-before=cse --mlir-print-ir-after=sccp 2>&1 | FileCheck %s --check-prefix=NAMED --implicit-check-not=Dump
// NAMED:      IR Dump Before CSE (cse) //
// NAMED-NEXT: func.func @changed
// NAMED-NEXT:   ub.poison
// NAMED:      IR Dump After SCCP (sccp) //
// NAMED-NEXT: func.func @changed
// NAMED-NEXT:   return
// NAMED:      IR Dump Before CSE
// NAMED:      IR Dump After SCCP

// RUN: %{opt} --mlir-print-ir-after-all --mlir-print-ir-after-change --mlir-print-ir-module-scope --mlir-disable-threading 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGE --implicit-check-not=Dump
// CHANGE:      IR Dump After CSE (cse) ('func.func' operation: @changed) //
// CHANGE-NEXT: module {

// RUN: not mlir-opt %s -p 'any(func.func(cse,symbol-dce))' --mlir-print-ir-after-failure 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILED --implicit-check-not=Dump
// FAILED-COUNT-2: IR Dump After SymbolDCE Failed (symbol-dce) //

// RUN: rm -rf %t.tree
// RUN: %{opt} --mlir-print-ir-after-all --mlir-print-ir-tree-dir=%t.tree
// RUN: FileCheck %s --check-prefix=TREE < %t.tree/builtin_module_no-symbol-name/func_func_.._same/0_1_sccp.mlir
// TREE:      IR Dump After SCCP
// TREE-NEXT: func.func @"../same"

// RUN: %{opt} --mlir-timing 2>&1 | FileCheck %s --check-prefix=TIME --strict-whitespace
// TIME:      ----User Time----  ----Wall Time----  ----Name----
// TIME-NEXT: %)  Parser
// TIME-NEXT: %)  'func.func' Pipeline
// TIME-NEXT: %)    CSE
// TIME-NEXT: %)    SCCP
// TIME-NEXT: %)  Output
// TIME-NEXT: %)  Rest
// TIME-NEXT: %)  Total

// RUN: %{opt} --mlir-timing --mlir-timing-display=list --mlir-output-format=json --mlir-disable-threading 2>&1 \
// RUN:   | FileCheck %s --check-prefix=JSON
// JSON:      [
// JSON-NEXT: {"wall": {"duration": {{.*}}}, "name": "root"},
// JSON:      "name": "Total"}{{$}}
// JSON-NEXT: ]
func.func @changed() {
  %0 = ub.poison : i32
  return
}
func.func @"../same"() {
  return
}
