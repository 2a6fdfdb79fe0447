// RUN: mlir-opt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefix=BARE
// BARE:      llvm.func @fixed(%arg0: !llvm.ptr) -> !llvm.ptr
// BARE:      llvm.call @fixed(%{{.*}}) : (!llvm.ptr) -> !llvm.ptr
// BARE:      func.func @sized(

// RUN: mlir-opt %s --llvm-request-c-wrappers --convert-func-to-llvm=index-bitwidth=32 | FileCheck %s --check-prefix=WRAP
// WRAP:      llvm.func @_mlir_ciface_fixed(%arg0: !llvm.ptr, %arg1: !llvm.ptr)
// WRAP:      llvm.func @_mlir_ciface_sized(%arg0: !llvm.ptr, %arg1: i32, %arg2: f32)

// RUN: mlir-opt %s --finalize-memref-to-llvm='use-aligned-alloc use-generic-functions' | FileCheck %s --check-prefix=HEAP
// HEAP:      llvm.urem
// HEAP:      llvm.call @_mlir_memref_to_llvm_aligned_alloc(
// HEAP:      llvm.call @_mlir_memref_to_llvm_free(

// RUN: mlir-opt %s --convert-to-llvm=filter-dialects=math | FileCheck %s --check-prefix=ONLY
// ONLY:      memref.alloc
// ONLY:      llvm.intr.log
// ONLY:      llvm.intr.exp

// RUN: mlir-opt %s --convert-math-to-llvm=approximate-log1p=0 | FileCheck %s --check-prefix=EXACT
// EXACT:     math.log1p

// RUN: mlir-opt %s --set-llvm-module-datalayout=data-layout=e-p:32:32 | FileCheck %s --check-prefix=LAYOUT
// LAYOUT:    llvm.data_layout = "e-p:32:32"

// RUN: not mlir-opt %s --convert-to-llvm=filter-dialects=shape 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN:   error: dialect not loaded: shape

func.func @fixed(%m: memref<4xf32>) -> memref<4xf32> {
  %r = call @fixed(%m) : (memref<4xf32>) -> memref<4xf32>
  return %r : memref<4xf32>
}

func.func @sized(%unused: memref<?xf32>, %n: index, %x: f32) -> f32 {
  %m = memref.alloc(%n) : memref<?xi8>
  memref.dealloc %m : memref<?xi8>
  %y = math.log1p %x : f32
  %z = math.expm1 %y : f32
  return %z : f32
}
