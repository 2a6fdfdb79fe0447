// RUN: circt-opt %s --handshake-materialize-forks-sinks | FileCheck %s --check-prefix=FORKS
// RUN: circt-opt %s --handshake-materialize-forks-sinks --handshake-dematerialize-forks-sinks | FileCheck %s --check-prefix=PLAIN
// RUN: circt-opt %s --handshake-insert-buffers --handshake-remove-buffers | FileCheck %s --check-prefix=PLAIN
// RUN: circt-opt %s --handshake-insert-buffers='strategy=cycles buffer-size=3' | FileCheck %s --check-prefix=CYCLES
// RUN: circt-opt %s --handshake-lock-functions | FileCheck %s --check-prefix=LOCK
// RUN: circt-opt %s --handshake-split-merges --handshake-add-ids | FileCheck %s --check-prefix=SPLIT
// RUN: not circt-opt %s --handshake-insert-buffers=strategy=some 2>&1 | FileCheck %s --check-prefix=UNKNOWN

handshake.func @loop(%x: i8, %c: i1) -> i8 {
  %0, %index = control_merge %x, %x, %1 : i8, index
  %again, %out = cond_br %c, %0 : i8
  %1 = merge %again : i8
  return %out : i8
}

// FORKS: %0:2 = fork [2] %arg0
// FORKS-NEXT: control_merge %0#0, %0#1, %1
// FORKS-NEXT: sink %index

// PLAIN: @loop
// PLAIN-NEXT: control_merge %arg0, %arg0, %0
// PLAIN-NEXT: cond_br %arg1, %result
// PLAIN-NEXT: %0 = merge %trueResult
// PLAIN-NEXT: return %falseResult

// One register is enough for the cycle.
// CYCLES: buffer [3] seq %result
// CYCLES: %[[MERGED:.*]] = merge
// CYCLES-NEXT: buffer [3] fifo %[[MERGED]]

// LOCK: %0 = buffer [1] seq %[[FREE:.*]] {initValues = [0]}
// LOCK-NEXT: %1:3 = sync %arg0, %arg1, %0
// LOCK: %[[FREE]] = join %falseResult, %1#2

// SPLIT: %c2 = arith.constant {handshake_id = 0 : index} 2 : index
// SPLIT-NEXT: control_merge %arg0, %arg0 {
// SPLIT-NEXT: %0 = pack %result, %index {handshake_id = 0 : index}
// SPLIT-NEXT: %1 = pack %{{.*}}, %c2 {handshake_id = 1 : index}
// SPLIT-NEXT: %2 = merge %0, %1
// SPLIT-NEXT: unpack %2

// UNKNOWN: Unknown buffer strategy: some
