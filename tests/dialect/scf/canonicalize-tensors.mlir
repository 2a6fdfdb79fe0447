// RUN: mlir-opt %s --canonicalize=test-convergence --verify-execution | FileCheck %s

// CHECK-LABEL: @for_keeps_sizes(
// CHECK: iter_args(%{{.*}} = %arg0) -> (tensor<4xi8>)
func.func @for_keeps_sizes(%t: tensor<4xi8>, %x: i8) -> tensor<?xi8> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = scf.for %i = %c1 to %c3 step %c1 iter_args(%a = %loose) -> tensor<?xi8> {
    %next = tensor.insert %x into %a[%i] : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @for_changes_sizes(
// CHECK: iter_args({{.*}}) -> (tensor<?xi8>)
func.func @for_changes_sizes(%t: tensor<4xi8>) -> tensor<?xi8> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = scf.for %i = %c1 to %c3 step %c1 iter_args(%a = %loose) -> tensor<?xi8> {
    %twice = tensor.concat dim(0) %a, %a : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
    scf.yield %twice : tensor<?xi8>
  }
  return %0 : tensor<?xi8>
}

// The writes are not in the order of the outputs.
// CHECK-LABEL: @forall_keeps_sizes(
// CHECK: scf.forall (%{{.*}}) in (2) shared_outs(%[[A:.*]] = %arg0, %[[B:.*]] = %arg1) -> (tensor<4xi8>, tensor<3xi8>)
// CHECK: into %[[B]][%{{.*}}] [1] [1] : tensor<1xi8> into tensor<3xi8>
// CHECK: into %[[A]][%{{.*}}] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK: return %{{.*}}, %{{.*}}, %arg1, %c4 :
func.func @forall_keeps_sizes(%t: tensor<4xi8>, %u: tensor<3xi8>, %part: tensor<1xi8>)
    -> (tensor<?xi8>, tensor<3xi8>, tensor<3xi8>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0:3 = scf.forall (%i, %j) in (%c2, 1) shared_outs(%a = %loose, %b = %u, %idle = %u) -> (tensor<?xi8>, tensor<3xi8>, tensor<3xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %b[%i] [1] [1] : tensor<1xi8> into tensor<3xi8>
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  %size = tensor.dim %0#0, %c0 : tensor<?xi8>
  return %0#0, %0#1, %0#2, %size : tensor<?xi8>, tensor<3xi8>, tensor<3xi8>, index
}

// CHECK-LABEL: @forall_runs_once(
// CHECK-NEXT: %[[B:.*]] = tensor.insert_slice %arg2 into %arg1[2]
// CHECK-NEXT: %[[FIRST:.*]] = tensor.insert_slice %arg2 into %arg0[0]
// CHECK-NEXT: %[[A:.*]] = tensor.insert_slice %arg2 into %[[FIRST]][2]
// CHECK-NEXT: return %[[A]], %[[B]]
func.func @forall_runs_once(%t: tensor<4xi8>, %u: tensor<4xi8>, %part: tensor<1xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0:2 = scf.forall (%i) = (2) to (3) step (1) shared_outs(%a = %t, %b = %u) -> (tensor<4xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %b[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %part into %a[0] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %0#0, %0#1 : tensor<4xi8>, tensor<4xi8>
}

func.func private @doubled(%t: tensor<?xi8>) -> tensor<?xi8> {
  %0 = tensor.concat dim(0) %t, %t : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @for_grows_in_call(
// CHECK: iter_args({{.*}}) -> (tensor<?xi8>)
func.func @for_grows_in_call(%t: tensor<4xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %loose) -> tensor<?xi8> {
    %next = func.call @doubled(%a) : (tensor<?xi8>) -> tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @for_chooses_other_sizes(
// CHECK: iter_args({{.*}}) -> (tensor<?xi8>)
func.func @for_chooses_other_sizes(%t: tensor<4xi8>, %u: tensor<5xi8>, %c: i1) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %other = tensor.cast %u : tensor<5xi8> to tensor<?xi8>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %loose) -> tensor<?xi8> {
    %next = arith.select %c, %a, %other : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @nest_keeps_sizes(
// CHECK-COUNT-2: iter_args({{.*}}) -> (tensor<4xi8>)
func.func @nest_keeps_sizes(%t: tensor<4xi8>, %x: i8, %c: i1) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %loose = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %loose) -> tensor<?xi8> {
    %inner = scf.for %j = %c0 to %c2 step %c1 iter_args(%b = %a) -> tensor<?xi8> {
      %next = scf.if %c -> tensor<?xi8> {
        %filled = linalg.fill ins(%x : i8) outs(%b : tensor<?xi8>) -> tensor<?xi8>
        scf.yield %filled : tensor<?xi8>
      } else {
        %sum = arith.addi %a, %b : tensor<?xi8>
        scf.yield %sum : tensor<?xi8>
      }
      scf.yield %next : tensor<?xi8>
    }
    scf.yield %inner : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
