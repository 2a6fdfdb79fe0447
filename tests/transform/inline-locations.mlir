// RUN: mlir-opt %s --inline --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

func.func private @inner(%f: () -> ()) {
  call_indirect %f() : () -> () loc("inner")
  return
}

func.func private @middle(%f: () -> ()) {
  call @inner(%f) : (() -> ()) -> () loc("middle")
  return
}

// CHECK: call_indirect {{.*}} loc(callsite("inner" at callsite("middle" at "outer")))
func.func @outer(%f: () -> ()) {
  call @middle(%f) : (() -> ()) -> () loc("outer")
  return
}
