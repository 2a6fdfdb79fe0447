// RUN: mlir-opt %s --allow-unregistered-dialect --convert-scf-to-cf --verify-diagnostics

func.func @use_before_definition(%c: i1) {
  "ext.graph"() ({
    "ext.use"(%late) : (i32) -> ()
    // expected-error @below {{the 'ext.graph' around it uses a value before its definition, which only a region of one block may do}}
    scf.if %c { "ext.act"() : () -> () }
    %late = arith.constant 1 : i32
    "ext.end"() : () -> ()
  }) : () -> ()
  return
}
