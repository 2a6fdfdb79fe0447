// A fault late in a hot loop is reported at its operation, as it is when everything is interpreted.
// DEFINE: %{entry} =
// DEFINE: %{flags} =
// DEFINE: %{run} = mlir-runner %s -e %{entry} --entry-point-result=i32 %{flags}
// DEFINE: %{both} = not %{run} 2> %t.hot && not %{run} --no-machine-code 2> %t.interpreted && diff %t.hot %t.interpreted
// DEFINE: %{check} = %{both} && FileCheck %s --input-file=%t.hot --check-prefix

// REDEFINE: %{entry} = past_the_end
// RUN: %{check}=BOUNDS
func.func @past_the_end() -> i32 {
  %m = memref.alloc() : memref<20000xi32>
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 20001 {
    // BOUNDS: :[[@LINE+1]]:5: error: undefined behaviour: index 20000 is out of bounds for dimension 0, of size 20000
    affine.store %one, %m[%i] : memref<20000xi32>
  }
  return %one : i32
}

// REDEFINE: %{entry} = in_a_nest
// RUN: %{check}=NEST
func.func @in_a_nest() -> i32 {
  %t = tensor.generate {
  ^bb0(%i: index, %j: index):
    %k = affine.apply affine_map<(i, j) -> (i * 300 + j - 89000)>(%i, %j)
    %n = arith.index_cast %k : index to i32
    // NEST: :[[@LINE+1]]:10: error: undefined behaviour: division by zero
    %q = arith.divsi %n, %n : i32
    tensor.yield %q : i32
  } : tensor<300x300xi32>
  %c0 = arith.constant 0 : index
  %r = tensor.extract %t[%c0, %c0] : tensor<300x300xi32>
  return %r : i32
}

func.func private @on_stack(%x: i32, %writes: i1) -> (i32, memref<2xi32>) {
  %m = memref.alloca() : memref<2xi32>
  scf.if %writes {
    affine.store %x, %m[0] : memref<2xi32>
  }
  %r = affine.load %m[0] : memref<2xi32>
  return %r, %m : i32, memref<2xi32>
}

// There are enough calls for the stack's allocations to be used again.
func.func private @many_calls(%writes: i1) -> (i32, memref<2xi32>) {
  %one = arith.constant 1 : i32
  %true = arith.constant true
  %x = affine.for %i = 0 to 70000 iter_args(%x = %one) -> i32 {
    %y, %m = func.call @on_stack(%x, %true) : (i32, i1) -> (i32, memref<2xi32>)
    affine.yield %y : i32
  }
  %y, %m = call @on_stack(%x, %writes) : (i32, i1) -> (i32, memref<2xi32>)
  return %y, %m : i32, memref<2xi32>
}

// REDEFINE: %{entry} = stale_stack
// RUN: %{check}=STALE
// STALE: :[[@LINE+1]]:1: error: undefined behaviour: the result of @stale_stack is poison
func.func @stale_stack() -> i32 {
  %false = arith.constant false
  %r, %m = call @many_calls(%false) : (i1) -> (i32, memref<2xi32>)
  return %r : i32
}

// REDEFINE: %{entry} = dead_stack
// RUN: %{check}=DEAD
func.func @dead_stack() -> i32 {
  %true = arith.constant true
  %x, %m = call @many_calls(%true) : (i1) -> (i32, memref<2xi32>)
  // DEAD: :[[@LINE+1]]:8: error: undefined behaviour: load of stack memory after its scope ended
  %r = affine.load %m[0] : memref<2xi32>
  return %r : i32
}

// REDEFINE: %{entry} = endless
// REDEFINE: %{flags} = --max-steps=600000
// RUN: %{check}=STEPS
func.func @endless() -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^again(%one : i32)
^again(%x: i32):
  %y = arith.addi %x, %one : i32
  // STEPS: :[[@LINE+1]]:3: error: the program did not finish within the limit of 600000 steps
  cf.br ^again(%y : i32)
}

// The tensors that the loop has done with do not count, and the memory that it leaks does.
// REDEFINE: %{entry} = leaks
// REDEFINE: %{flags} = --max-memory=1
// RUN: %{check}=MEMORY
func.func @leaks() -> i32 {
  %one = arith.constant 1 : i32
  %ones = tensor.splat %one : tensor<300xi32>
  %last = affine.for %i = 0 to 4000 iter_args(%t = %ones) -> tensor<300xi32> {
    %u = arith.addi %t, %ones : tensor<300xi32>
    affine.yield %u : tensor<300xi32>
  }
  affine.for %i = 0 to 10000 {
    // MEMORY: :[[@LINE+1]]:10: error: the program needs more memory than the limit of 1048576 bytes
    %m = memref.alloc() : memref<8xi32>
  }
  return %one : i32
}

// A tensor is updated through calls in place: a copy at each would take far more steps than these.
// RUN: mlir-runner %s -e through_calls --entry-point-result=i32 --max-steps=1000000 | FileCheck %s --check-prefix=CALLS --match-full-lines
// CALLS: 19999
func.func private @get(%t: tensor<20000xi32>, %i: index) -> i32 {
  %x = tensor.extract %t[%i] : tensor<20000xi32>
  return %x : i32
}

func.func private @set(%t: tensor<20000xi32>, %i: index, %x: i32) -> tensor<20000xi32> {
  %u = tensor.insert %x into %t[%i] : tensor<20000xi32>
  return %u : tensor<20000xi32>
}

func.func @through_calls() -> i32 {
  %zeros = arith.constant dense<0> : tensor<20000xi32>
  %one = arith.constant 1 : i32
  %counts = affine.for %i = 1 to 20000 iter_args(%t = %zeros) -> tensor<20000xi32> {
    %before = affine.apply affine_map<(i) -> (i - 1)>(%i)
    %x = func.call @get(%t, %before) : (tensor<20000xi32>, index) -> i32
    %y = arith.addi %x, %one : i32
    %u = func.call @set(%t, %i, %y) : (tensor<20000xi32>, index, i32) -> tensor<20000xi32>
    affine.yield %u : tensor<20000xi32>
  }
  %last = arith.constant 19999 : index
  %count = call @get(%counts, %last) : (tensor<20000xi32>, index) -> i32
  %zero = call @get(%zeros, %last) : (tensor<20000xi32>, index) -> i32
  %r = arith.addi %count, %zero : i32
  return %r : i32
}
