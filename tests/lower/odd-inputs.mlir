// Valid IR that a lowering cannot take is left alone or refused, and never made invalid.
// RUN: split-file %s %t

// RUN: mlir-opt %t/constant.mlir --convert-to-llvm | FileCheck %s --check-prefix=CONSTANT
// CONSTANT: arith.constant dense<1> : memref<2xi32>
// RUN: not mlir-opt %t/constant.mlir --convert-to-spirv 2>&1 | FileCheck %s --check-prefix=SPACE
// RUN: not mlir-opt %t/constant.mlir --map-memref-spirv-storage-class 2>&1 | FileCheck %s --check-prefix=SPACE
// SPACE: error: {{.*}}'arith.constant'
//--- constant.mlir
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %m = arith.constant dense<1> : memref<2xi32>
  %v = memref.load %m[%c0] : memref<2xi32>
  return %v : i32
}

// RUN: not mlir-opt %t/byval.mlir --convert-scf-to-spirv --verify-each=0 2>&1 | FileCheck %s --check-prefix=BYVAL
// BYVAL: error: "llvm.byval" attribute attached to non-pointer LLVM type
//--- byval.mlir
func.func @f(%i: index {llvm.byval = i32}) {
  return
}

// RUN: not mlir-opt %t/noalias.mlir --convert-func-to-llvm --verify-each=0 2>&1 | FileCheck %s --check-prefix=NOALIAS
// NOALIAS: error: "llvm.noalias" attribute attached to non-pointer LLVM type
//--- noalias.mlir
func.func private @f(index {llvm.noalias})

// RUN: not mlir-opt %t/return.mlir --convert-func-to-llvm 2>&1 | FileCheck %s --check-prefix=RETURN
// RETURN: error: 'llvm.return' op does not return the types that its function is lowered to
//--- return.mlir
func.func @f(%x: i32) -> index {
  llvm.return %x : i32
}

// RUN: not mlir-opt %t/caller.mlir --lower-cf-to-handshake 2>&1 | FileCheck %s --check-prefix=CALLER
// CALLER: error: 'func.call' op is outside any 'func.func', and so cannot use a circuit
//--- caller.mlir
func.func private @g()
llvm.func @f() {
  func.call @g() : () -> ()
  llvm.return
}

// RUN: mlir-opt %t/names.mlir --handshake-lower-extmem-to-hw=wrap-esi | FileCheck %s --check-prefix=NAMES
// NAMES: hw.module @f_esi_wrapper_0(
//--- names.mlir
hw.module.extern @f_esi_wrapper()
handshake.func @f(%go: none) -> none {
  return %go : none
}

// RUN: not mlir-opt %t/shaped.mlir --migraphx-to-linalg 2>&1 | FileCheck %s --check-prefix=SHAPED
// SHAPED: error: 'arith.constant' op cannot be lowered: use 'migraphx.literal'
//--- shaped.mlir
%0 = arith.constant dense<1> : !migraphx.shaped<2xi8, 1>

// RUN: mlir-opt %t/selection.mlir --convert-cf-to-llvm | FileCheck %s --check-prefix=SELECTION
// SELECTION: cf.assert
//--- selection.mlir
func.func @f(%c: i1) {
  spirv.mlir.selection {
    cf.assert %c, "no"
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// RUN: not mlir-opt %t/outside.mlir --convert-to-spirv 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: error: {{.*}}SPIR-V has no calls outside a function
//--- outside.mlir
func.func private @g()
func.call @g() : () -> ()
