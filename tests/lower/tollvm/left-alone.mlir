// What has no lowering stays, in valid IR, with an error if the input is at fault.
// RUN: mlir-opt %s --finalize-memref-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s

// expected-error @+1 {{redefinition of reserved function 'malloc' of different type '!llvm.func<void (i64)>'}}
llvm.func @malloc(i64)
// CHECK-LABEL: @wrong_malloc
// CHECK-NEXT:  memref.alloc
func.func @wrong_malloc() {
  %m = memref.alloc() : memref<3xi8>
  return
}

// -----
// expected-error @unknown {{conversion of memref memory space "far" to integer address space failed}}
// CHECK: func.func private @named_space
func.func private @named_space(memref<2xi8, "far">)

// -----
// expected-error @unknown {{conversion to strided form failed}}
// CHECK: func.func private @tiled
func.func private @tiled(memref<4xi8, affine_map<(i) -> (i mod 2)>>)

// -----
// expected-error @+1 {{C interface for variadic functions is not supported yet}}
func.func private @variadic(i32) attributes {llvm.emit_c_interface, func.varargs = true}

// -----
// CHECK: func.func private @clash(!llvm.struct<"pair", (index, !llvm.struct<"pair">)>)
func.func private @clash(!llvm.struct<"pair", (index, struct<"pair">)>)
func.func private @taken(!llvm.struct<"_Converted.pair", (f32)>)

// -----
// CHECK-LABEL: @no_such_operation
// CHECK:       arith.sitofp
// CHECK:       arith.addi {{.*}} : tensor<2xi8>
// CHECK:       scf.if
// CHECK-NEXT:  cf.assert
// CHECK:       cf.br ^bb1({{.*}} : index)
func.func @no_such_operation(%n: i32, %t: tensor<2xi8>, %c: i1) {
  %x = arith.sitofp %n : i32 to f8E5M2
  %u = arith.addi %t, %t : tensor<2xi8>
  scf.if %c {
    cf.assert %c, "one block only"
  }
  return
^unreachable(%i: index):
  cf.br ^unreachable(%i : index)
}

// -----
// CHECK-LABEL: @affine_symbol
// CHECK:       affine.for
// CHECK-NEXT:  arith.addi
// CHECK-NEXT:  arith.muli
// CHECK-NEXT:  llvm.sub
// CHECK:       affine.store
func.func @affine_symbol(%n: index, %k: index, %m: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    %twice = arith.addi %n, %n : index
    %at = arith.muli %twice, %n : index
    %stored = arith.subi %n, %k : index
    affine.store %stored, %m[symbol(%at)] : memref<?xindex>
  }
  return
}
