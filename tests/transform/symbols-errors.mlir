// RUN: mlir-opt %s --allow-unregistered-dialect --symbol-dce --verify-diagnostics

// expected-error @+1 {{operation contains potentially unknown symbol table}}
func.func @main() {
  "ext.region"() ({
    "ext.end"() : () -> ()
  }) : () -> ()
  return
}
