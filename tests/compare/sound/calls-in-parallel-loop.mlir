// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/before %t/after

//--- before
func.func private @visit(index) -> i32
func.func @f(%m: memref<2xi32>) {
  scf.forall (%i) in (2) {
    %j = affine.apply affine_map<(i) -> (i)>(%i)
    %v = func.call @visit(%j) : (index) -> i32
    memref.store %v, %m[%j] : memref<2xi32>
  }
  return
}
//--- after
func.func private @visit(index) -> i32
func.func @f(%m: memref<2xi32>) {
  scf.forall (%i) in (2) {
    %j = affine.apply affine_map<(i) -> (1 - i)>(%i)
    %v = func.call @visit(%j) : (index) -> i32
    memref.store %v, %m[%j] : memref<2xi32>
  }
  return
}
