// An option that asks for what a pass does not do is an error.

// RUN: not mlir-opt %s --convert-vector-to-llvm=enable-amx 2>&1 | FileCheck %s -DOPTION=enable-amx
// RUN: not mlir-opt %s --convert-vector-to-llvm=vector-contract-lowering=llvmintr 2>&1 | FileCheck %s -DOPTION=vector-contract-lowering=llvmintr
// RUN: not mlir-opt %s -p 'any(func.func(tosa-to-linalg{aggressive-reduce-constant}))' 2>&1 | FileCheck %s -DOPTION=aggressive-reduce-constant
// CHECK: error: the option '[[OPTION]]' of --{{.*}} is not supported

func.func @f() {
  return
}
