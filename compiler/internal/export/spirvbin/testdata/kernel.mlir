!node = !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, CrossWorkgroup>)>
!link = !spirv.ptr<!node, CrossWorkgroup>
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Int64, GenericPointer], []> {
  spirv.func @length(%first: !link) -> i32 "None"
      attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "length", linkage_type = <Export>>} {
    %one = spirv.Constant 1 : i32
    %null = spirv.Constant 0 : i64
    spirv.Branch ^visit(%first, %one : !link, i32)
  ^visit(%node: !link, %count: i32):
    %field = spirv.AccessChain %node[%one] : !link, i32 -> !spirv.ptr<!link, CrossWorkgroup>
    %next = spirv.Load "CrossWorkgroup" %field : !link
    %address = spirv.ConvertPtrToU %next : !link to i64
    %last = spirv.IEqual %address, %null : i64
    %more = spirv.IAdd %count, %one : i32
    spirv.BranchConditional %last, ^done, ^visit(%next, %more : !link, i32)
  ^dead:
    spirv.Branch ^visit(%first, %one : !link, i32)
  ^done:
    %result = spirv.FunctionCall @clamp(%count) : (i32) -> i32
    spirv.ReturnValue %result : i32
  }

  spirv.func @pointers(%p: !spirv.ptr<f32, CrossWorkgroup>, %i: i32) "None" {
    %q = spirv.InBoundsPtrAccessChain %p[%i] : !spirv.ptr<f32, CrossWorkgroup>, i32 -> !spirv.ptr<f32, CrossWorkgroup>
    %generic = spirv.PtrCastToGeneric %q : !spirv.ptr<f32, CrossWorkgroup> to !spirv.ptr<f32, Generic>
    %back = spirv.GenericCastToPtrExplicit %generic : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, CrossWorkgroup>
    spirv.CopyMemory "CrossWorkgroup" %p, "CrossWorkgroup" %back ["Volatile"] : f32
    %x = spirv.Load "CrossWorkgroup" %p : f32
    %y = spirv.CL.fma %x, %x, %x : f32
    spirv.Return
  }

  spirv.func @clamp(i32) -> i32 "None"
      attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "clamp", linkage_type = <Import>>}
}
