// A reduction of floats may take its terms in any order, and is still checked where none rounds.
// RUN: split-file %s %t
// RUN: mlir-runner --same-as %t/original %t/reordered
// RUN: not mlir-runner --same-as %t/original %t/short 2>&1 | FileCheck %s
// CHECK: the input has changed the behaviour of @reduce

// A lowering that forgets vscale shows only at another than 1.
// RUN: mlir-runner --same-as %t/scalable %t/fixed
// RUN: not mlir-runner --same-as %t/scalable %t/fixed --vscale=2 2>&1 | FileCheck %s

//--- original
func.func @reduce(%a: vector<4xf32>, %b: vector<4xf32>, %acc: f32) -> (f32, f32) {
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %a, %b, %acc : vector<4xf32>, vector<4xf32> into f32
  %product = vector.reduction <mul>, %a : vector<4xf32> into f32
  return %dot, %product : f32, f32
}
//--- reordered
func.func @reduce(%a: vector<4xf32>, %b: vector<4xf32>, %acc: f32) -> (f32, f32) {
  %p = vector.shuffle %a, %a [3, 1, 2, 0] : vector<4xf32>, vector<4xf32>
  %q = vector.shuffle %b, %b [3, 1, 2, 0] : vector<4xf32>, vector<4xf32>
  %terms = arith.mulf %p, %q : vector<4xf32>
  %sum = vector.reduction <add>, %terms : vector<4xf32> into f32
  %dot = arith.addf %sum, %acc : f32
  %product = vector.reduction <mul>, %p : vector<4xf32> into f32
  return %dot, %product : f32, f32
}
//--- short
func.func @reduce(%a: vector<4xf32>, %b: vector<4xf32>, %acc: f32) -> (f32, f32) {
  %terms = arith.mulf %a, %b : vector<4xf32>
  %dot = vector.reduction <add>, %terms : vector<4xf32> into f32
  %product = vector.reduction <mul>, %a : vector<4xf32> into f32
  return %dot, %product : f32, f32
}
//--- scalable
func.func @reduce(%x: i32) -> i32 {
  %v = vector.broadcast %x : i32 to vector<[2]xi32>
  %sum = vector.reduction <add>, %v : vector<[2]xi32> into i32
  return %sum : i32
}
//--- fixed
func.func @reduce(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
