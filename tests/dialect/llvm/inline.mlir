// RUN: mlir-opt %s --inline --split-input-file | FileCheck %s

llvm.func @use(!llvm.ptr)
llvm.func @with_stack(%n: i32, %c: i1) {
  %two = llvm.mlir.constant(2 : i32) : i32
  %fixed = llvm.alloca %two x i32 : (i32) -> !llvm.ptr
  %sized = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%fixed) : (!llvm.ptr) -> ()
  llvm.cond_br %c, ^more, ^end
^more:
  llvm.call @use(%sized) : (!llvm.ptr) -> ()
  llvm.br ^end
^end:
  llvm.return
}

// The stack must not grow each time round the loop.
// CHECK-LABEL: llvm.func @loop
// CHECK: %[[FIXED:.*]] = llvm.alloca %{{.*}} x i32
// CHECK: ^bb1:
// CHECK: %[[MARK:.*]] = llvm.intr.stacksave
// CHECK: llvm.intr.lifetime.start %[[FIXED]]
// CHECK: llvm.alloca %arg0 x i8
// CHECK: llvm.intr.stackrestore %[[MARK]]
// CHECK: llvm.intr.lifetime.end %[[FIXED]]
llvm.func @loop(%n: i32, %c: i1) {
  llvm.br ^again
^again:
  llvm.call @with_stack(%n, %c) : (i32, i1) -> ()
  llvm.br ^again
}

// -----

llvm.func @clobber(%p: !llvm.ptr {llvm.byval = f64}, %x: f64) {
  llvm.store %x, %p : f64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: llvm.func @by_value
// CHECK: %[[COPY:.*]] = llvm.alloca %{{.*}} x f64 {alignment = 8 : i64}
// CHECK: "llvm.intr.memcpy"(%[[COPY]], %arg0,
// CHECK: llvm.store %arg1, %[[COPY]]
llvm.func @by_value(%p: !llvm.ptr, %x: f64) {
  llvm.call @clobber(%p, %x) : (!llvm.ptr, f64) -> ()
  llvm.return
}

// -----

#scope = #llvm.alias_scope<id = distinct[0]<>, domain = <id = distinct[1]<>>>
llvm.func @scoped(%p: !llvm.ptr) {
  llvm.store %p, %p {alias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: llvm.func @twice
// CHECK-NEXT: alias_scopes = [#alias_scope1]
// CHECK-NEXT: alias_scopes = [#alias_scope2]
llvm.func @twice(%p: !llvm.ptr) {
  llvm.call @scoped(%p) : (!llvm.ptr) -> ()
  llvm.call @scoped(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @never() attributes {no_inline} { llvm.return }
llvm.func @jumps() attributes {passthrough = ["returns_twice"]} { llvm.return }
llvm.func @variadic(...) { llvm.return }
llvm.func @plain() { llvm.return }

// CHECK-LABEL: llvm.func @refused
// CHECK-COUNT-4: llvm.call
llvm.func @refused() {
  llvm.call @never() : () -> ()
  llvm.call @jumps() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.call @plain() {no_inline} : () -> ()
  llvm.return
}
