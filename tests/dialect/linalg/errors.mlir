// RUN: mlir-opt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (0)}}
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i + s)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (1) to match}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{non-invertible}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{to have 0 dim(s)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = []} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["window"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected number of yield values (0)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected as many non-induction variable region arguments}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{to be greater than or equal to 7, but found 4}}
  linalg.conv_1d ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @+1 {{pure tensor or buffer semantics}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>, %u: memref<*xf32>) {
  // expected-error @+1 {{must be ranked}}
  linalg.copy ins(%u : memref<*xf32>) outs(%u : memref<*xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+2 {{region expects 3 args, got 2}}
  linalg.add ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%i: memref<i8>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%i : memref<i8>) outs(%i : memref<i8>)
  return
}

// -----

func.func @f(%i: memref<i1>) {
  // expected-error @+1 {{sub with bools}}
  linalg.sub ins(%i, %i : memref<i1>, memref<i1>) outs(%i : memref<i1>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{dimensions should not repeat}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%c : memref<4x4x4xf32>) dimensions = [0, 0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{should be in the range [0, 1]}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{expected shape of input (4, 4) to match shape of output (4)}}
  linalg.map { math.exp } ins(%m : memref<4x4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{Unexpected dim expression}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{must have 3 affine maps}}
  linalg.batch_matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>] ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  linalg.index 0 : index
  return
}
