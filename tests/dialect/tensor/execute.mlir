// Each operation's meaning, before and after canonicalization.

// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --inline --canonicalize | mlir-runner --entry-point-result=void | FileCheck %s --match-full-lines

// Prints a tensor's elements on one line.
func.func private @show(%t: tensor<*xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rank = tensor.rank %t : tensor<*xi32>
  %n = scf.for %i = %c0 to %rank step %c1 iter_args(%p = %c1) -> index {
    %size = tensor.dim %t, %i : tensor<*xi32>
    %q = arith.muli %p, %size : index
    scf.yield %q : index
  }
  %shape = tensor.from_elements %n : tensor<1xindex>
  %flat = tensor.reshape %t(%shape) : (tensor<*xi32>, tensor<1xindex>) -> tensor<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %e = tensor.extract %flat[%i] : tensor<?xi32>
    vector.print %e : i32 punctuation <no_punctuation>
    vector.print punctuation <comma>
  }
  vector.print %rank : index
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %grid = arith.constant dense<[[0, 1, 2], [10, 11, 12]]> : tensor<2x3xi32>
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
  %one = arith.constant dense<1.0> : tensor<1xf32>
  %blank = tensor.empty() : tensor<2x2xi32>

  // CHECK: 0, 2, 1
  %0 = tensor.generate %c2 {
  ^bb0(%i: index):
    %twice = arith.muli %i, %c2 : index
    %e = arith.index_cast %twice : index to i32
    tensor.yield %e : i32
  } : tensor<?xi32>
  %any0 = tensor.cast %0 : tensor<?xi32> to tensor<*xi32>
  call @show(%any0) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 9, 9, 2
  %1 = tensor.splat %nine[%c2] : tensor<1x?xi32>
  %any1 = tensor.cast %1 : tensor<1x?xi32> to tensor<*xi32>
  call @show(%any1) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 0, 1, 2, 10, 11, 9, 2
  %2 = tensor.insert %nine into %grid[%c1, %c2] : tensor<2x3xi32>
  %any2 = tensor.cast %2 : tensor<2x3xi32> to tensor<*xi32>
  call @show(%any2) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 10, 12, 1
  %3 = tensor.extract_slice %grid[%c1, 0] [1, %c2] [1, 2] : tensor<2x3xi32> to tensor<?xi32>
  %any3 = tensor.cast %3 : tensor<?xi32> to tensor<*xi32>
  call @show(%any3) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 0, 10, 2, 10, 12, 12, 2
  %4 = tensor.insert_slice %3 into %grid[0, 1] [%c2, 1] [1, 1] : tensor<?xi32> into tensor<2x3xi32>
  %any4 = tensor.cast %4 : tensor<2x3xi32> to tensor<*xi32>
  call @show(%any4) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 9, 10, 12, 9, 9, 1
  %5 = tensor.pad %3 low[1] high[%c2] {
  ^bb0(%i: index):
    tensor.yield %nine : i32
  } : tensor<?xi32> to tensor<?xi32>
  %any5 = tensor.cast %5 : tensor<?xi32> to tensor<*xi32>
  call @show(%any5) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 0, 1, 2, 0, 1, 2, 10, 11, 12, 10, 11, 9, 2
  %6 = tensor.concat dim(1) %grid, %2 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x6xi32>
  %any6 = tensor.cast %6 : tensor<2x6xi32> to tensor<*xi32>
  call @show(%any6) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 10, 12, 2
  %7 = tensor.expand_shape %3 [[0, 1]] output_shape [%c2, 1] : tensor<?xi32> into tensor<?x1xi32>
  %any7 = tensor.cast %7 : tensor<?x1xi32> to tensor<*xi32>
  call @show(%any7) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 0, 1, 2, 10, 11, 9, 1
  %8 = tensor.collapse_shape %2 [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %any8 = tensor.cast %8 : tensor<6xi32> to tensor<*xi32>
  call @show(%any8) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 2, 12, 0, 10, 2
  %9 = tensor.gather %grid[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xi8>) -> tensor<2x2xi32>
  %any9 = tensor.cast %9 : tensor<2x2xi32> to tensor<*xi32>
  call @show(%any9) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 0, 1, 2, 10, 11, 12, 2
  %10 = tensor.scatter %9 into %2[%at] scatter_dims([1]) unique
    : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xi8>) -> tensor<2x3xi32>
  %any10 = tensor.cast %10 : tensor<2x3xi32> to tensor<*xi32>
  call @show(%any10) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 1065353216, 1
  %11 = tensor.bitcast %one : tensor<1xf32> to tensor<1xi32>
  %any11 = tensor.cast %11 : tensor<1xi32> to tensor<*xi32>
  call @show(%any11) : (tensor<*xi32>) -> ()

  // CHECK-NEXT: 9, 9, 9, 9, 2
  %12 = scf.forall (%i) in (2) shared_outs(%o = %blank) -> tensor<2x2xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %o[%i, 0] [1, %c2] [1, 1] : tensor<1x?xi32> into tensor<2x2xi32>
    }
  }
  %any12 = tensor.cast %12 : tensor<2x2xi32> to tensor<*xi32>
  call @show(%any12) : (tensor<*xi32>) -> ()
  return
}
