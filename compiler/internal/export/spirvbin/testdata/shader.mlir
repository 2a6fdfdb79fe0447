!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int64, Float64, Int16, GroupNonUniformArithmetic], []> {
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1

  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %ids = spirv.Load "Input" %id : vector<3xi32>
    %x = spirv.CompositeExtract %ids[0 : i32] : vector<3xi32>
    %data = spirv.mlir.addressof @data : !buffer
    %at = spirv.AccessChain %data[%zero, %x] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %step = spirv.mlir.referenceof @step : i32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%step, %step) : (i32, i32) -> i32
    %old = spirv.AtomicIAdd <Device> <AcquireRelease|UniformMemory> %at, %twice : !spirv.ptr<i32, StorageBuffer>
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %all = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %old : i32 -> i32
    %sum = spirv.FunctionCall @loops(%all) : (i32) -> i32
    spirv.Store "StorageBuffer" %at, %sum ["Aligned", 4] : i32
    spirv.FunctionCall @values() : () -> ()
    spirv.Return
  }

  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) : !buffer
  spirv.GlobalVariable @steps initializer(@pair) : !spirv.ptr<vector<2xi32>, Private>
  spirv.SpecConstantComposite @pair (@step, @step) : vector<2xi32>
  spirv.SpecConstant @step spec_id(0) = 2 : i32
  spirv.SpecConstant @enabled = true

  spirv.func @values() "None" {
    %signless = spirv.Constant -1 : i16
    %unsigned = spirv.Constant 1 : ui16
    %signed = spirv.Constant -1 : si16
    %long = spirv.Constant -2 : i64
    %double = spirv.Constant 0.1 : f64
    %flags = spirv.Constant dense<[true, false]> : vector<2xi1>
    %v = spirv.Constant dense<1.5> : vector<2xf32>
    %list = spirv.Constant [dense<0.0> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>
    %table = spirv.Constant dense<[1, 2, 3, 4]> : tensor<4xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
    %root = spirv.GL.Sqrt %v : vector<2xf32> {relaxed_precision}
    %any = spirv.Undef : vector<2xf32>
    %chosen = spirv.Select %flags, %root, %any : vector<2xi1>, vector<2xf32>
    %swapped = spirv.VectorShuffle [1 : i32, -1 : i32] %chosen, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
    %matrix = spirv.CompositeConstruct %v, %swapped : (vector<2xf32>, vector<2xf32>) -> !spirv.matrix<2 x vector<2xf32>>
    %product = spirv.MatrixTimesVector %matrix, %v : !spirv.matrix<2 x vector<2xf32>>, vector<2xf32> -> vector<2xf32>
    %halves = spirv.UMulExtended %long, %long : !spirv.struct<(i64, i64)>
    spirv.Return
  }

  spirv.func @loops(%n: i32) -> i32 "DontInline" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %result = spirv.mlir.loop control(Unroll) -> i32 {
      spirv.Branch ^header(%zero, %zero : i32, i32)
    ^header(%i: i32, %sum: i32):
      %more = spirv.SLessThan %i, %n : i32
      // A construct in the header, with two edges to one block.
      %term = spirv.mlir.selection -> i32 {
        spirv.BranchConditional %more [3, 1], ^merge(%i : i32), ^merge(%one : i32)
      ^merge(%value: i32):
        spirv.mlir.merge %value : i32
      }
      spirv.BranchConditional %more, ^body, ^merge(%sum : i32)
    ^later:
      %loaded = spirv.Load "Function" %scratch : i32
      spirv.Branch ^continue
    ^body:
      %scratch = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
      spirv.mlir.selection {
        spirv.Switch %i : i32, [default: ^merge, 7: ^leave, 8: ^leave]
      ^leave:
        spirv.ReturnValue %term : i32
      ^merge:
        spirv.mlir.merge
      }
      spirv.Branch ^later
    ^continue:
      %next = spirv.IAdd %i, %loaded : i32
      %total = spirv.IAdd %sum, %term : i32
      spirv.Branch ^header(%next, %total : i32, i32)
    ^merge(%final: i32):
      spirv.mlir.merge %final : i32
    }
    // Neither its continue block nor its merge block can be reached.
    %never = spirv.mlir.loop -> i32 {
      spirv.Branch ^header(%result : i32)
    ^header(%x: i32):
      spirv.ReturnValue %x : i32
    ^continue:
      spirv.Branch ^header(%one : i32)
    ^merge(%y: i32):
      spirv.mlir.merge %y : i32
    }
    spirv.ReturnValue %never : i32
  }
}
