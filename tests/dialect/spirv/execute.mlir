// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-opt %s --canonicalize | mlir-runner --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: mlir-runner %s -e answer --entry-point-result=i32 | FileCheck %s --check-prefix=ANSWER
// RUN: not mlir-runner %s -e unwritten --entry-point-result=i32 2>&1 | FileCheck %s --check-prefix=POISON

func.func @values() {
  %m7 = spirv.Constant -7 : i32
  %three = spirv.Constant 3 : i32
  %byte = spirv.Constant 1 : i8
  %f = spirv.Constant -1.5 : f32
  %two = spirv.Constant 2.0 : f32
  %v = spirv.Constant dense<[3.0, 4.0]> : vector<2xf32>
  %column = spirv.Constant dense<[1.0, 2.0]> : vector<2xf32>
  %matrix = spirv.CompositeConstruct %column, %v : (vector<2xf32>, vector<2xf32>) -> !spirv.matrix<2 x vector<2xf32>>
  %transposed = spirv.Transpose %matrix : !spirv.matrix<2 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
  %packed = spirv.GL.PackHalf2x16 %v : vector<2xf32> -> i32
  %sum = spirv.IAddCarry %m7, %m7 : !spirv.struct<(i32, i32)>
  %difference = spirv.ISubBorrow %three, %m7 : !spirv.struct<(i32, i32)>
  %product = spirv.SMulExtended %m7, %three : !spirv.struct<(i32, i32)>
  %0 = spirv.SRem %m7, %three : i32
  vector.print %0 : i32  // CHECK: -1
  %1 = spirv.SMod %m7, %three : i32
  vector.print %1 : i32  // CHECK-NEXT: 2
  %2 = spirv.SDiv %m7, %three : i32
  vector.print %2 : i32  // CHECK-NEXT: -2
  %3 = spirv.UMod %m7, %three : i32
  vector.print %3 : i32  // CHECK-NEXT: 0
  %4 = spirv.FMod %f, %two : f32
  vector.print %4 : f32  // CHECK-NEXT: 0.5
  %5 = spirv.FRem %f, %two : f32
  vector.print %5 : f32  // CHECK-NEXT: -1.5
  %6 = spirv.ShiftRightArithmetic %m7, %byte : i32, i8
  vector.print %6 : i32  // CHECK-NEXT: -4
  %7 = spirv.BitFieldSExtract %m7, %byte, %three : i32, i8, i32
  vector.print %7 : i32  // CHECK-NEXT: -4
  %8 = spirv.BitFieldUExtract %m7, %byte, %three : i32, i8, i32
  vector.print %8 : i32  // CHECK-NEXT: 4
  %9 = spirv.BitFieldInsert %m7, %three, %byte, %three : i32, i8, i32
  vector.print %9 : i32  // CHECK-NEXT: -9
  %10 = spirv.ULessThan %m7, %three : i32
  vector.print %10 : i1  // CHECK-NEXT: 0
  %11 = spirv.FUnordLessThan %f, %two : f32
  vector.print %11 : i1  // CHECK-NEXT: 1
  %12 = spirv.IsInf %f : f32
  vector.print %12 : i1  // CHECK-NEXT: 0
  %13 = spirv.UConvert %m7 : i32 to i64
  vector.print %13 : i64  // CHECK-NEXT: 4294967289
  %14 = spirv.ConvertFToS %f : f32 to i32
  vector.print %14 : i32  // CHECK-NEXT: -1
  %15 = spirv.Bitcast %m7 : i32 to vector<2xi16>
  vector.print %15 : vector<2xi16>  // CHECK-NEXT: ( -7, -1 )
  %16 = spirv.VectorTimesScalar %v, %two : (vector<2xf32>, f32) -> vector<2xf32>
  vector.print %16 : vector<2xf32>  // CHECK-NEXT: ( 6, 8 )
  %17 = spirv.Dot %v, %v : vector<2xf32> -> f32
  vector.print %17 : f32  // CHECK-NEXT: 25
  %18 = spirv.VectorShuffle [3 : i32, 0 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  vector.print %18 : vector<2xf32>  // CHECK-NEXT: ( 4, 3 )
  %19 = spirv.VectorInsertDynamic %f, %v[%byte] : vector<2xf32>, i8
  vector.print %19 : vector<2xf32>  // CHECK-NEXT: ( 3, -1.5 )
  %20 = spirv.CompositeConstruct %f, %v : (f32, vector<2xf32>) -> vector<3xf32>
  vector.print %20 : vector<3xf32>  // CHECK-NEXT: ( -1.5, 3, 4 )
  %21 = spirv.MatrixTimesVector %matrix, %v : !spirv.matrix<2 x vector<2xf32>>, vector<2xf32> -> vector<2xf32>
  vector.print %21 : vector<2xf32>  // CHECK-NEXT: ( 15, 22 )
  %22 = spirv.VectorTimesMatrix %v, %matrix : vector<2xf32>, !spirv.matrix<2 x vector<2xf32>> -> vector<2xf32>
  vector.print %22 : vector<2xf32>  // CHECK-NEXT: ( 11, 25 )
  %23 = spirv.MatrixTimesVector %transposed, %v : !spirv.matrix<2 x vector<2xf32>>, vector<2xf32> -> vector<2xf32>
  vector.print %23 : vector<2xf32>  // CHECK-NEXT: ( 11, 25 )
  %24 = spirv.SUDot %m7, %three, <PackedVectorFormat4x8Bit> : i32 -> i32
  vector.print %24 : i32  // CHECK-NEXT: -21
  %25 = spirv.UDotAccSat %m7, %three, %m7, <PackedVectorFormat4x8Bit> : i32 -> i32
  vector.print %25 : i32  // CHECK-NEXT: -1
  %26 = spirv.GL.Length %v : vector<2xf32> -> f32
  vector.print %26 : f32  // CHECK-NEXT: 5
  %27 = spirv.GL.Normalize %v : vector<2xf32>
  vector.print %27 : vector<2xf32>  // CHECK-NEXT: ( 0.6, 0.8 )
  %28 = spirv.GL.Fract %f : f32
  vector.print %28 : f32  // CHECK-NEXT: 0.5
  %29 = spirv.GL.FSign %f : f32
  vector.print %29 : f32  // CHECK-NEXT: -1
  %30 = spirv.GL.SClamp %m7, %three, %three : i32
  vector.print %30 : i32  // CHECK-NEXT: 3
  %31 = spirv.GL.FindSMsb %m7 : i32
  vector.print %31 : i32  // CHECK-NEXT: 2
  %32 = spirv.GL.FindUMsb %m7 : i32
  vector.print %32 : i32  // CHECK-NEXT: 31
  %33 = spirv.GL.FindILsb %m7 : i32
  vector.print %33 : i32  // CHECK-NEXT: 0
  %34 = spirv.GL.Ldexp %f : f32, %three : i32 -> f32
  vector.print %34 : f32  // CHECK-NEXT: -12
  %35 = spirv.CL.mix %f, %two, %two : f32
  vector.print %35 : f32  // CHECK-NEXT: 5.5
  %36 = spirv.CL.s_abs %m7 : i32
  vector.print %36 : i32  // CHECK-NEXT: 7
  %37 = spirv.GL.UnpackHalf2x16 %packed : i32 -> vector<2xf32>
  vector.print %37 : vector<2xf32>  // CHECK-NEXT: ( 3, 4 )
  %38 = spirv.CompositeExtract %sum[1 : i32] : !spirv.struct<(i32, i32)>
  vector.print %38 : i32  // CHECK-NEXT: 1
  %39 = spirv.CompositeExtract %difference[0 : i32] : !spirv.struct<(i32, i32)>
  vector.print %39 : i32  // CHECK-NEXT: 10
  %40 = spirv.CompositeExtract %difference[1 : i32] : !spirv.struct<(i32, i32)>
  vector.print %40 : i32  // CHECK-NEXT: 1
  %41 = spirv.CompositeExtract %product[1 : i32] : !spirv.struct<(i32, i32)>
  vector.print %41 : i32  // CHECK-NEXT: -1
  return
}

// A memref and the pointer that it is cast to share their memory.
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
func.func @casts() {
  %zero = spirv.Constant 0 : i32
  %two = spirv.Constant 2 : i32
  %at = arith.constant 2 : index
  %memref = memref.alloca() : memref<4xi32>
  memref.store %two, %memref[%at] : memref<4xi32>
  %buffer = builtin.unrealized_conversion_cast %memref : memref<4xi32> to !buffer
  %element = spirv.AccessChain %buffer[%zero, %two] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
  %old = spirv.AtomicIAdd <Device> <None> %element, %two : !spirv.ptr<i32, StorageBuffer>
  vector.print %old : i32  // CHECK-NEXT: 2
  %again = builtin.unrealized_conversion_cast %buffer : !buffer to memref<4xi32>
  %new = memref.load %again[%at] : memref<4xi32>
  vector.print %new : i32  // CHECK-NEXT: 4
  %tensor = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %array = builtin.unrealized_conversion_cast %tensor : tensor<2x2xi32> to !spirv.array<4 x i32>
  %third = spirv.CompositeExtract %array[2 : i32] : !spirv.array<4 x i32>
  vector.print %third : i32  // CHECK-NEXT: 3
  return
}

func.func @main() {
  call @values() : () -> ()
  call @casts() : () -> ()
  return
}

!table = !spirv.array<2 x !spirv.array<2 x i32>>
spirv.module Logical GLSL450 {
  spirv.SpecConstant @limit = 6 : i32
  spirv.GlobalVariable @total initializer(@limit) : !spirv.ptr<i32, Private>

  // It returns from inside a selection inside a loop.
  spirv.func @first_square_above(%n: i32) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    spirv.mlir.loop {
      spirv.Branch ^header(%one : i32)
    ^header(%i: i32):
      %square = spirv.IMul %i, %i : i32
      %found = spirv.SGreaterThan %square, %n : i32
      spirv.mlir.selection {
        spirv.BranchConditional %found, ^leave, ^stay
      ^leave:
        spirv.ReturnValue %square : i32
      ^stay:
        spirv.mlir.merge
      }
      spirv.Branch ^continue
    ^continue:
      %next = spirv.IAdd %i, %one : i32
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %n : i32
  }

  // ANSWER: 39
  spirv.func @answer() -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %values = spirv.Constant dense<[10, 20, 30, 40]> : tensor<4xi32> : !table
    %table = spirv.Variable init(%values) : !spirv.ptr<!table, Function>
    %element = spirv.AccessChain %table[%one, %zero] : !spirv.ptr<!table, Function>, i32, i32 -> !spirv.ptr<i32, Function>
    %thirty = spirv.Load "Function" %element : i32
    %total = spirv.mlir.addressof @total : !spirv.ptr<i32, Private>
    %six = spirv.Load "Private" %total : i32
    %chosen = spirv.mlir.selection -> i32 {
      spirv.Switch %six : i32, [default: ^merge(%zero : i32), 6: ^merge(%thirty : i32)]
    ^merge(%value: i32):
      spirv.mlir.merge %value : i32
    }
    %nine = spirv.FunctionCall @first_square_above(%six) : (i32) -> i32
    %sum = spirv.IAdd %chosen, %nine : i32
    spirv.ReturnValue %sum : i32
  }

  // POISON: the result of @unwritten is poison
  spirv.func @unwritten() -> i32 "None" {
    %variable = spirv.Variable : !spirv.ptr<i32, Function>
    %value = spirv.Load "Function" %variable : i32
    spirv.ReturnValue %value : i32
  }
}
