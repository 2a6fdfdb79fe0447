// RUN: not mlir-opt %s --canonicalize --verify-execution 2>&1 | FileCheck %s

// CHECK: remark: {{.*}}the program prints more than the limit of 16 MiB
func.func @chatter() {
  cf.br ^again
^again:
  vector.print str "a line that is long enough to reach the limit in a few hundred thousand rounds\n"
  cf.br ^again
}
