// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @scalar(%m: memref<i32>, %i: index) {
  // expected-error @+1 {{expects a source with at least one dimension}}
  %r = "polygeist.subindex"(%m, %i) : (memref<i32>, index) -> memref<i32>
  return
}

// -----
func.func @rank(%m: memref<?xi32>, %i: index) {
  // expected-error @+1 {{expects a result of rank 1 or 0, but got 2}}
  %r = "polygeist.subindex"(%m, %i) : (memref<?xi32>, index) -> memref<?x2xi32>
  return
}

// -----
func.func @rows(%m: memref<?x3xi32>, %i: index) {
  // expected-error @+1 {{expects the result to have the inner sizes of the source}}
  %r = "polygeist.subindex"(%m, %i) : (memref<?x3xi32>, index) -> memref<?x2xi32>
  return
}

// -----
func.func @space(%m: memref<?xi32>, %i: index) {
  // expected-error @+1 {{the same memory space}}
  %r = "polygeist.subindex"(%m, %i) : (memref<?xi32>, index) -> memref<?xi32, 1>
  return
}

// -----
func.func @unknown_rows(%p: !llvm.ptr) {
  // expected-error @+1 {{only the first size is dynamic}}
  %r = "polygeist.pointer2memref"(%p) : (!llvm.ptr) -> memref<2x?xi32>
  return
}
