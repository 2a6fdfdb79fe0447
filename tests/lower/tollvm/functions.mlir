// RUN: mlir-opt %s --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts --verify-execution \
// RUN: | FileCheck %s --implicit-check-not='{{ (func|cf)\.|unrealized}}'

// CHECK: llvm.mlir.global private constant @assert_msg_0(dense<[98, 0]>
// CHECK: llvm.mlir.global private constant @assert_msg(dense<[97, 0]>

// CHECK-LABEL: llvm.func private @outside(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64)
// CHECK:       llvm.call @_mlir_ciface_outside(
// CHECK:       llvm.func @_mlir_ciface_outside(!llvm.ptr, !llvm.ptr {llvm.noalias})
func.func private @outside(memref<?xf32> {llvm.noalias}) -> (i32, index) attributes {llvm.emit_c_interface}

// CHECK: llvm.func extern_weak @variadic(i64, ...) attributes {memory_effects = #llvm.memory_effects<other = none
func.func private @variadic(index) attributes {func.varargs = true, llvm.linkage = #llvm.linkage<extern_weak>, llvm.readnone}

// CHECK-LABEL: llvm.func @by_value(%arg0: !llvm.ptr {llvm.byval = i64})
// CHECK-NEXT:  %[[X:.*]] = llvm.load %arg0
// CHECK-NEXT:  llvm.call @variadic(%[[X]]) vararg(!llvm.func<void (i64, ...)>)
func.func private @by_value(%x: index {llvm.byval = index}) {
  call @variadic(%x) : (index) -> ()
  return
}

// CHECK-LABEL: llvm.func @swap(%arg0: i64, %arg1: i8) -> !llvm.struct<(i8, i64)>
// CHECK:       llvm.func @_mlir_ciface_swap(%arg0: !llvm.ptr, %arg1: i64, %arg2: i8)
func.func @swap(%a: index, %b: ui8) -> (ui8, index) attributes {llvm.emit_c_interface} {
  return %b, %a : ui8, index
}

// CHECK-LABEL: llvm.func @indirect
// CHECK:       %[[F:.*]] = llvm.mlir.addressof @swap
// CHECK:       llvm.call %[[F]](%arg0, %arg1)
func.func @indirect(%a: index, %b: ui8) -> index {
  %f = constant @swap : (index, ui8) -> (ui8, index)
  %r:2 = call_indirect %f(%a, %b) : (index, ui8) -> (ui8, index)
  return %r#1 : index
}

// An unranked result crosses the return on the heap.
// CHECK-LABEL: llvm.func @unranked
// CHECK:       llvm.call @unranked(
// CHECK:       llvm.call @free(
// CHECK:       llvm.call @malloc(
func.func private @unranked(%m: memref<*xf32>) -> memref<*xf32> {
  %r = call @unranked(%m) : (memref<*xf32>) -> memref<*xf32>
  return %r : memref<*xf32>
}

// CHECK-LABEL: llvm.func @branches
// CHECK:       llvm.cond_br %arg0 weights([1, 9]), ^{{.*}}(%arg2 : i64)
// CHECK:       llvm.switch %arg1 : i8
// CHECK:       llvm.call @puts(
// CHECK-NEXT:  llvm.call @abort()
// CHECK-NEXT:  llvm.unreachable
func.func @branches(%c: i1, %n: i8, %a: index, %b: index, %d: i1) -> index {
  cf.assert %d, "a"
  cf.assert %d, "b"
  cf.cond_br %c weights([1, 9]), ^end(%a : index), ^choose
^choose:
  cf.switch %n : i8, [default: ^end(%a : index), 1: ^end(%b : index)]
^end(%r: index):
  return %r : index
}

// Code that cannot be reached must not keep a func.return.
// CHECK-LABEL:   llvm.func @unreachable
// CHECK-COUNT-2: llvm.return
func.func @unreachable() {
  return
^dead:
  return
}

// CHECK: llvm.func @recursive(!llvm.struct<"_Converted.node", (array<2 x struct<"_Converted.node">>, i64)>)
func.func private @recursive(!llvm.struct<"node", (array<2 x struct<"node">>, index)>)
