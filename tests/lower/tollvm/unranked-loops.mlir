// Unranked descriptors do not pile up on the stack, and each name keeps its own.
// DEFINE: %{run} = mlir-runner --entry-point-result=void --max-memory=1 | FileCheck %s
// RUN: mlir-opt %s --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts | %{run}
// RUN: mlir-opt %s --lower-to-llvm | %{run}
// RUN: mlir-opt %s --convert-scf-to-cf --finalize-memref-to-llvm --convert-func-to-llvm --convert-to-llvm --reconcile-unrealized-casts | %{run}
// RUN: mlir-opt %s --convert-scf-to-cf --convert-func-to-llvm --convert-cf-to-llvm --convert-to-llvm --reconcile-unrealized-casts | %{run}
// RUN: mlir-opt %s --finalize-memref-to-llvm --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts | %{run}

func.func @same(%u: memref<*xi8>) -> memref<*xi8> {
  return %u : memref<*xi8>
}

func.func @print_size(%u: memref<*xi8>) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %u, %c0 : memref<*xi8>
  vector.print %size : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 10001 : index
  %m = memref.alloc(%n) : memref<?xi8>
  %whole = memref.cast %m : memref<?xi8> to memref<*xi8>
  %r:5 = scf.for %i = %c0 to %n step %c1 iter_args(%last = %whole, %before = %whole, %a = %whole, %b = %whole, %first = %whole)
      -> (memref<*xi8>, memref<*xi8>, memref<*xi8>, memref<*xi8>, memref<*xi8>) {
    %part = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<?xi8> to memref<?xi8>
    %cast = memref.cast %part : memref<?xi8> to memref<*xi8>
    %result = func.call @same(%cast) : (memref<*xi8>) -> memref<*xi8>
    %is_second = arith.cmpi eq, %i, %c1 : index
    %swapped = arith.select %is_second, %result, %a : memref<*xi8>
    %kept = scf.if %is_second -> memref<*xi8> {
      scf.yield %cast : memref<*xi8>
    } else {
      scf.yield %first : memref<*xi8>
    }
    scf.yield %result, %last, %b, %swapped, %kept : memref<*xi8>, memref<*xi8>, memref<*xi8>, memref<*xi8>, memref<*xi8>
  }
  // CHECK:      {{^}}10000{{$}}
  // CHECK-NEXT: {{^}}9999{{$}}
  // CHECK-NEXT: {{^}}1{{$}}
  // CHECK-NEXT: {{^}}10001{{$}}
  // CHECK-NEXT: {{^}}1{{$}}
  call @print_size(%r#0) : (memref<*xi8>) -> ()
  call @print_size(%r#1) : (memref<*xi8>) -> ()
  call @print_size(%r#2) : (memref<*xi8>) -> ()
  call @print_size(%r#3) : (memref<*xi8>) -> ()
  call @print_size(%r#4) : (memref<*xi8>) -> ()
  memref.dealloc %m : memref<?xi8>
  return
}
