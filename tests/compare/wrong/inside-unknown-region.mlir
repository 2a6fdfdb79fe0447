// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: before: {{.*}}is ext.end(
// CHECK: after: {{.*}}is ext.end(

//--- before
func.func @f(%t: !ext.token) {
  "ext.launch"(%t) ({
  ^bb0(%i: i32):
    "ext.branch"()[^bb1, ^bb2] : () -> ()
  ^bb1:
    "ext.end"() : () -> ()
  ^bb2:
    %j = arith.addi %i, %i : i32
    "ext.end"(%j) : (i32) -> ()
  }) : (!ext.token) -> ()
  "ext.return"() : () -> ()
}
//--- after
func.func @f(%t: !ext.token) {
  "ext.launch"(%t) ({
  ^bb0(%i: i32):
    "ext.branch"()[^bb1, ^bb2] : () -> ()
  ^bb1:
    "ext.end"() : () -> ()
  ^bb2:
    %j = arith.muli %i, %i : i32
    "ext.end"(%j) : (i32) -> ()
  }) : (!ext.token) -> ()
  "ext.return"() : () -> ()
}
