// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s
// RUN: mlir-opt %s --inline | mlir-runner --entry-point-result=void | FileCheck %s
// RUN: not mlir-runner %s -e mismatch --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=MISMATCH
// RUN: not mlir-runner %s -e endless --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=ENDLESS

!t = tensor<2x2xi32>

func.func private @printNewline()
func.func private @printMemrefI32(memref<*xi32>)
memref.global @length : memref<index> = dense<3>

func.func private @show(%t: !t) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %x = tensor.extract %t[%i, %j] : !t
      vector.print %x : i32 punctuation <comma>
    }
  }
  call @printNewline() : () -> ()
  return
}

func.func private @square(%a: !t) -> !t {
  %0 = linalg.matmul ins(%a, %a : !t, !t) outs(%a : !t) -> !t
  return %0 : !t
}

func.func @main() {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : !t
  // The product is added to the init, which itself stays as it was.
  // CHECK: 8, 12, 18, 26,
  // CHECK: 1, 2, 3, 4,
  %0 = call @square(%a) : (!t) -> !t
  call @show(%0) : (!t) -> ()
  call @show(%a) : (!t) -> ()

  // CHECK: 5, 6, 8, 9,
  %image = arith.constant dense<[[[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]]> : tensor<1x1x3x3xi32>
  %zeros = arith.constant dense<0> : tensor<1x1x2x2xi32>
  %1 = linalg.pooling_nchw_max ins(%image, %a : tensor<1x1x3x3xi32>, !t) outs(%zeros : tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
  %2 = tensor.collapse_shape %1 [[0, 1, 2], [3]] : tensor<1x1x2x2xi32> into !t
  call @show(%2) : (!t) -> ()

  // CHECK: [0, 1, 2]
  %m = memref.alloca() : memref<3xi32>
  linalg.map outs(%m : memref<3xi32>) (%old: i32) {
    %i = linalg.index 0 : index
    %x = arith.index_cast %i : index to i32
    linalg.yield %x : i32
  }
  %any = memref.cast %m : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

func.func @mismatch() {
  %length = memref.get_global @length : memref<index>
  %n = memref.load %length[] : memref<index>
  %a = memref.alloca(%n) : memref<?xi32>
  %b = memref.alloca() : memref<2xi32>
  // MISMATCH: execute.mlir:[[@LINE+1]]:3: error: {{.*}}dimension #0 of operand #1 has size 2, but its loop runs 3 times
  linalg.copy ins(%a : memref<?xi32>) outs(%b : memref<2xi32>)
  return
}

// More iterations than an int64 can count still start, and so reach the end of the memory.
func.func @endless() {
  %n = arith.constant 9223372036854775807 : index
  %x = arith.constant 1 : i32
  %m = memref.alloca() : memref<2xi32>
  %all = memref.reinterpret_cast %m to offset: [0], sizes: [%n, %n], strides: [1, 1] : memref<2xi32> to memref<?x?xi32, strided<[1, 1]>>
  // ENDLESS: :[[@LINE+1]]:3: error:
  linalg.fill ins(%x : i32) outs(%all : memref<?x?xi32, strided<[1, 1]>>)
  return
}
