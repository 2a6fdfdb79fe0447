// RUN: circt-opt %s --lower-cf-to-handshake=lock-irregular --verify-execution -o %t
// RUN: FileCheck %s < %t
// RUN: handshake-runner %t 1 | FileCheck %s --check-prefix=VALUE

memref.global "private" constant @table : memref<2xi8> = dense<[3, 4]>
memref.global "private" @count : memref<2xi8> = dense<[10, 20]>

// Both uses of @count are one memory, and since it changes, the circuit has a lock.
// CHECK-LABEL: handshake.func @main
// CHECK: sync
// CHECK-DAG: memory[ld = 1, st = 0] {{.*}}contents = dense<[3, 4]>
// CHECK-DAG: memory[ld = 2, st = 1] {{.*}}contents = dense<[10, 20]>
// CHECK-NOT: get_global
// VALUE: {{^}}24{{$}}
func.func @main(%i: index) -> i8 {
  %table = memref.get_global @table : memref<2xi8>
  %count = memref.get_global @count : memref<2xi8>
  %0 = memref.load %table[%i] : memref<2xi8>
  %1 = memref.load %count[%i] : memref<2xi8>
  %2 = arith.addi %0, %1 : i8
  memref.store %2, %count[%i] : memref<2xi8>
  cf.br ^again
^again:
  %same = memref.get_global @count : memref<2xi8>
  %3 = memref.load %same[%i] : memref<2xi8>
  return %3 : i8
}
