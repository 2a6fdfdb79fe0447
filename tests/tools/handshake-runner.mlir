// RUN: handshake-runner %s -5 1,2 "(1.5, (3))" | FileCheck %s --match-full-lines
// CHECK: (1.500000e+00, (3)) 1,-5,0
func.func @main(%x: i8, %m: memref<3xi8>, %t: tuple<f32, tuple<i64>>) -> tuple<f32, tuple<i64>> {
  affine.store %x, %m[1] : memref<3xi8>
  return %t : tuple<f32, tuple<i64>>
}

// RUN: not handshake-runner %s 1 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: @main takes 3 arguments, but the command line has 1
// RUN: not handshake-runner %s 1 1,2,3,4 "(1, (3))" 2>&1 | FileCheck %s --check-prefix=LONG
// LONG: '1,2,3,4' is not a value for argument #1, of type 'memref<3xi8>'

// RUN: handshake-runner %s --top-level-function=preloaded | FileCheck %s --check-prefix=PRELOADED --match-full-lines
// PRELOADED: 20
handshake.func @preloaded(%go: none) -> i8 {
  %none = never : i8
  %0 = buffer [2] seq %none {initValues = [10, 20]} : i8
  return %0 : i8
}

// The source fires for ever, which must not hide the deadlock.
// RUN: handshake-runner %s --top-level-function=stuck 1 | FileCheck %s --check-prefix=FREE --match-full-lines
// FREE: -1
// RUN: not handshake-runner %s --top-level-function=stuck 0 2>&1 | FileCheck %s --check-prefix=STUCK
// STUCK: error: deadlock in @stuck: result #0 never arrives
handshake.func @stuck(%c: i1) -> i1 {
  %tick = source
  sink %tick : none
  %yes, %no = cond_br %c, %c : i1
  // STUCK: :[[@LINE+1]]:8: note: 'arith.andi' is stuck: it waits for a token from 'handshake.cond_br'
  %0 = arith.andi %c, %yes : i1
  return %0 : i1
}
