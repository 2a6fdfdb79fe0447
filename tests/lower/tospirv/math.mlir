// RUN: mlir-opt %s --convert-math-to-spirv --convert-ub-to-spirv --verify-execution \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GL --implicit-check-not=math.
// RUN: mlir-opt %s --convert-to-spirv --verify-execution | FileCheck %s --check-prefixes=CHECK,CL --implicit-check-not=math.

// CHECK-LABEL: func @floats(
// GL: spirv.GL.Sqrt
// GL: spirv.GL.Floor
// CL: spirv.CL.sqrt
// CL: spirv.CL.round
func.func @floats(%x: f32, %y: f32) -> (f32, f32, f32, f32, i1) {
  %root = math.sqrt %x : f32
  %round = math.round %x : f32
  %signed = math.copysign %x, %y : f32
  %log = math.log2 %x : f32
  %nan = math.isnan %x : f32
  return %root, %round, %signed, %log, %nan : f32, f32, f32, f32, i1
}

// CHECK-LABEL: func @integers(
// GL: spirv.GL.FindUMsb
// CL: spirv.BitCount
// CHECK: spirv.Undef : i32
func.func @integers(%x: i32, %narrow: i8, %flag: i1) -> (i32, i8, i1, index) {
  %zeros = math.ctlz %x : i32
  %magnitude = math.absi %narrow : i8
  %same = math.absi %flag : i1
  %any = ub.poison : index
  return %zeros, %magnitude, %same, %any : i32, i8, i1, index
}
