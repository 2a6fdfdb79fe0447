// The descriptor of a returned memref does not pile up on the stack, whatever its rank.
// RUN: mlir-opt %s --lower-to-llvm | mlir-runner --entry-point-result=void --max-memory=1 | FileCheck %s
// CHECK: {{^}}done

!high = memref<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xi8>

func.func @forget(%m: !high) -> memref<*xi8> {
  %u = memref.cast %m : !high to memref<*xi8>
  return %u : memref<*xi8>
}

func.func @main() {
  %m = memref.alloca() : !high
  affine.for %i = 0 to 2000 {
    %u = func.call @forget(%m) : (!high) -> memref<*xi8>
  }
  vector.print str "done\n"
  return
}
