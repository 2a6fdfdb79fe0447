// RUN: split-file %s %t
// RUN: not mlir-runner --same-as %t/before %t/after 2>&1 | FileCheck %s
// CHECK: before: {{.*}}external call #0 is @lock()
// CHECK: after: {{.*}}external call #0 is @use(0)

//--- before
func.func private @lock()
func.func private @use(i32)
func.func @f(%x: i32) {
  call @lock() : () -> ()
  call @use(%x) : (i32) -> ()
  return
}
//--- after
func.func private @lock()
func.func private @use(i32)
func.func @f(%x: i32) {
  call @use(%x) : (i32) -> ()
  call @lock() : () -> ()
  return
}
