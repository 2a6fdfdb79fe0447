// RUN: mlir-opt %s --allow-unregistered-dialect --symbol-dce | FileCheck %s --implicit-check-not=@dead
// RUN: mlir-opt %s --allow-unregistered-dialect --symbol-privatize=exclude=main | FileCheck %s --check-prefix=PRIVATE

func.func private @dead_ping() {
  call @dead_pong() : () -> ()
  return
}
func.func private @dead_pong() {
  call @dead_ping() : () -> ()
  return
}

// CHECK: module @inner
// CHECK-NEXT: func nested @used
module @inner {
  func.func nested @dead_nested()
  func.func nested @used()
}

// CHECK: func @other
// PRIVATE: func private @other
func.func @other() {
  return
}

// CHECK: func @main
// PRIVATE: func @main
func.func @main() {
  "ext.keep"() {all = [@inner::@used, @missing]} : () -> ()
  return
}
