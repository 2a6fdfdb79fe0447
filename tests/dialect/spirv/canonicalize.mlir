// RUN: mlir-opt %s --canonicalize --verify-execution | FileCheck %s

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0
func.func @identities(%x: i32) -> i32 {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %ones = spirv.Constant -1 : i32
  %0 = spirv.IAdd %zero, %x : i32
  %1 = spirv.IMul %0, %one : i32
  %2 = spirv.SDiv %1, %one : i32
  %3 = spirv.BitwiseAnd %2, %ones : i32
  %4 = spirv.BitwiseOr %3, %3 : i32
  %5 = spirv.ShiftLeftLogical %4, %zero : i32, i32
  %6 = spirv.Not %5 : i32
  %7 = spirv.Not %6 : i32
  %8 = spirv.Bitcast %7 : i32 to f32
  %9 = spirv.Bitcast %8 : f32 to vector<2xi16>
  %10 = spirv.Bitcast %9 : vector<2xi16> to i32
  %same = spirv.SLessThanEqual %x, %x : i32
  %11 = spirv.Select %same, %10, %zero : i1, i32
  return %11 : i32
}

// CHECK-LABEL: @constants
// CHECK: return %cst0_i32, %cst0_i32, %cst2_i32, %false
func.func @constants(%x: i32, %b: i1) -> (i32, i32, i32, i1) {
  %one = spirv.Constant 1 : i32
  %no = spirv.Constant false
  %nested = spirv.Constant dense<[-7, 3, 5, 6]> : tensor<4xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
  %0 = spirv.ISub %x, %x : i32
  %1 = spirv.UMod %x, %one : i32
  %a = spirv.CompositeExtract %nested[0 : i32, 0 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
  %c = spirv.CompositeExtract %nested[0 : i32, 1 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
  %2 = spirv.SMod %a, %c : i32
  %3 = spirv.LogicalAnd %b, %no : i1
  return %0, %1, %2, %3 : i32, i32, i32, i1
}

// CHECK-LABEL: @undefined
// CHECK: spirv.SDiv
// CHECK: spirv.ShiftLeftLogical
func.func private @undefined() -> (i32, i32) {
  %zero = spirv.Constant 0 : i32
  %wide = spirv.Constant 32 : i32
  %0 = spirv.SDiv %wide, %zero : i32
  %1 = spirv.ShiftLeftLogical %wide, %wide : i32, i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @pairs
// CHECK: %[[WIDE:.*]] = spirv.UConvert
// CHECK: %[[REST:.*]] = spirv.UMod %arg0, %cst4_i32
// CHECK: %[[DIFFER:.*]] = spirv.INotEqual %arg0, %[[WIDE]]
// CHECK: return %[[WIDE]], %[[REST]], %[[DIFFER]]
func.func @pairs(%x: i32, %byte: i8) -> (i32, i32, i1) {
  %mask = spirv.Constant 255 : i32
  %four = spirv.Constant 4 : i32
  %twelve = spirv.Constant 12 : i32
  %wide = spirv.UConvert %byte : i8 to i32
  %0 = spirv.BitwiseAnd %wide, %mask : i32
  %rest = spirv.UMod %x, %twelve : i32
  %1 = spirv.UMod %rest, %four : i32
  %equal = spirv.IEqual %x, %wide : i32
  %2 = spirv.LogicalNot %equal : i1
  return %0, %1, %2 : i32, i32, i1
}

!halves = !spirv.struct<(i32, i32)>

// CHECK-LABEL: @wide
// CHECK: return %arg0, %cst0_i32, %arg0, %cst-1_i32
func.func @wide(%x: i32) -> (i32, i32, i32, i32) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %minus = spirv.Constant -5 : i32
  %sum = spirv.IAddCarry %x, %zero : !halves
  %same = spirv.UMulExtended %x, %one : !halves
  %known = spirv.SMulExtended %minus, %one : !halves
  %0 = spirv.CompositeExtract %sum[0 : i32] : !halves
  %1 = spirv.CompositeExtract %sum[1 : i32] : !halves
  %2 = spirv.CompositeExtract %same[0 : i32] : !halves
  %3 = spirv.CompositeExtract %known[1 : i32] : !halves
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

!rows = !spirv.array<1 x vector<2xi32>>

// CHECK-LABEL: @overlapping_insertion
// CHECK: %[[ROW:.*]] = spirv.CompositeExtract
// CHECK: return %[[ROW]]
func.func @overlapping_insertion(%row: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %before = spirv.CompositeConstruct %row : (vector<2xi32>) -> !rows
  %after = spirv.CompositeInsert %x, %before[0 : i32, 1 : i32] : i32 into !rows
  %0 = spirv.CompositeExtract %after[0 : i32] : !rows
  return %0 : vector<2xi32>
}

// CHECK-LABEL: @stores
// CHECK: %[[AT:.*]] = spirv.AccessChain %{{.*}}[%cst0_i32, %cst0_i32]
// CHECK-NEXT: %[[VALUE:.*]] = spirv.Select %arg0, %arg1, %cst0_i32
// CHECK-NEXT: spirv.Store "Function" %[[AT]], %[[VALUE]]
func.func @stores(%b: i1, %x: i32) -> i32 {
  %zero = spirv.Constant 0 : i32
  %rows = spirv.Variable : !spirv.ptr<!rows, Function>
  %row = spirv.AccessChain %rows[%zero] : !spirv.ptr<!rows, Function>, i32 -> !spirv.ptr<vector<2xi32>, Function>
  %at = spirv.AccessChain %row[%zero] : !spirv.ptr<vector<2xi32>, Function>, i32 -> !spirv.ptr<i32, Function>
  spirv.mlir.selection {
    spirv.BranchConditional %b, ^yes, ^no
  ^yes:
    spirv.Store "Function" %at, %x : i32
    spirv.Branch ^merge
  ^no:
    spirv.Store "Function" %at, %zero : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  %0 = spirv.Load "Function" %at : i32
  return %0 : i32
}

// CHECK-LABEL: @specialized
// CHECK: spirv.SpecConstantOperation wraps "spirv.IMul"
func.func @specialized() -> i32 {
  %one = spirv.Constant 1 : i32
  %0 = spirv.SpecConstantOperation wraps "spirv.IMul"(%one, %one) : (i32, i32) -> i32
  return %0 : i32
}
