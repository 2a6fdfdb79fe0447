// RUN: circt-opt %s --insert-merge-blocks --split-input-file --verify-diagnostics

// expected-error @below {{multiple exit blocks are not yet supported}}
// expected-error @below {{failed to legalize operation 'func.func'}}
func.func @loop_with_two_exits(%c: i1) {
  cf.br ^head
^head:
  cf.cond_br %c, ^body, ^early
^body:
  cf.cond_br %c, ^head, ^late
^early:
  cf.br ^exit
^late:
  cf.br ^exit
^exit:
  return
}
