// Each part is written as it is printed. The exporter's tests give the first to llc.
// RUN: split-file %s %t
// RUN: mlir-opt %t/operations.mlir --verify-roundtrip | diff -b %t/operations.mlir -
// RUN: mlir-opt %t/metadata.mlir --verify-roundtrip | diff -b %t/metadata.mlir -

//--- operations.mlir
#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "d">
#loop_unroll = #llvm.loop_unroll<disable = true>
#loop_vectorize = #llvm.loop_vectorize<disable = false, width = 4 : i32>
#tbaa_root = #llvm.tbaa_root<id = "root">
#alias_scope = #llvm.alias_scope<id = distinct[2]<>, domain = #alias_scope_domain>
#alias_scope1 = #llvm.alias_scope<id = "n", domain = #alias_scope_domain, description = "e">
#loop_annotation = #llvm.loop_annotation<vectorize = #loop_vectorize, unroll = #loop_unroll, mustProgress = true, parallelAccesses = #access_group>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
module attributes {llvm.ident = "tests"} {
  llvm.comdat @groups {
    llvm.comdat_selector @any any
  }
  llvm.mlir.global weak hidden thread_local unnamed_addr constant @text("a\22b\00") comdat(@groups::@any) {addr_space = 0 : i32, alignment = 4 : i64, section = "s"}
  llvm.mlir.global external @declared() {addr_space = 0 : i32} : i32
  llvm.mlir.global common @zeroed(0 : i32) {addr_space = 0 : i32} : i32
  llvm.mlir.global internal @"two words"(dense<[[1.000000e+00, 2.500000e+00], [1.000000e-01, 0.000000e+00]]> : tensor<2x2xf32>) {addr_space = 0 : i32} : !llvm.array<2 x array<2 x f32>>
  llvm.mlir.global external @splat(dense<3> : vector<4xi8>) {addr_space = 0 : i32} : vector<4xi8>
  llvm.mlir.global external @pair([1.000000e+00 : f80, 2.000000e+00 : f128]) {addr_space = 0 : i32} : !llvm.struct<packed (f80, f128)>
  llvm.mlir.global private @built() {addr_space = 0 : i32} : !llvm.struct<"node", (ptr, i64)> {
    %0 = llvm.mlir.undef : !llvm.struct<"node", (ptr, i64)>
    %1 = llvm.mlir.addressof @zeroed : !llvm.ptr
    %2 = llvm.mlir.constant(3 : i64) : i64
    %3 = llvm.mul %2, %2 : i64
    %4 = llvm.insertvalue %1, %0[0] : !llvm.struct<"node", (ptr, i64)>
    %5 = llvm.insertvalue %3, %4[1] : !llvm.struct<"node", (ptr, i64)>
    llvm.return %5 : !llvm.struct<"node", (ptr, i64)>
  }
  llvm.mlir.alias private @inside : i8 {
    %0 = llvm.mlir.addressof @zeroed : !llvm.ptr
    %1 = llvm.getelementptr %0[2] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.return %1 : !llvm.ptr
  }
  llvm.mlir.ifunc internal @picked : !llvm.func<void ()>, !llvm.ptr @resolver
  llvm.mlir.global_ctors ctors = [@nothing], priorities = [7 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@nothing], priorities = [7 : i32], data = [@zeroed]
  llvm.linker_options ["a", "b"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
  llvm.func @variadic(i32 {llvm.noundef, llvm.signext}, ...) -> (i32 {llvm.range = #llvm.constant_range<i32, -1, 4>})
  llvm.func internal fastcc @nothing() vscale_range(1, 2) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, no_inline, passthrough = ["cold", ["a", "b"]], target_features = #llvm.target_features<["+sse2"]>, uwtable_kind = #llvm.uwtableKind<sync>} {
    llvm.return
  }
  llvm.func @resolver() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @nothing : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @numbers(%arg0: i32, %arg1: f32, %arg2: vector<4xi32>, %arg3: !llvm.ptr {llvm.align = 4 : i64, llvm.noalias}) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.sdiv exact %arg2, %arg2 : vector<4xi32>
    %2 = llvm.or disjoint %arg0, %arg0 : i32
    %3 = llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
    %4 = llvm.fneg %arg1 : f32
    %5 = llvm.icmp "ule" %arg2, %arg2 : vector<4xi32>
    %6 = llvm.fcmp "_true" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %7 = llvm.select %5, %arg2, %1 : vector<4xi1>, vector<4xi32>
    %8 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %9 = llvm.zext nneg %arg0 : i32 to i64
    %10 = llvm.uitofp nneg %arg0 : i32 to f64
    %11 = llvm.inttoptr %9 dereferenceable<bytes = 4, mayBeNull = true> : i64 to !llvm.ptr
    %12 = llvm.addrspacecast %arg3 : !llvm.ptr to !llvm.ptr<1>
    %13 = llvm.bitcast %arg2 : vector<4xi32> to i128
    %14 = llvm.freeze %arg0 : i32
    %15 = llvm.extractelement %arg2[%arg0 : i32] : vector<4xi32>
    %16 = llvm.insertelement %arg0, %arg2[%9 : i64] : vector<4xi32>
    %17 = llvm.shufflevector %arg2, %arg2 [7, -1] : vector<4xi32>
    llvm.return
  }
  llvm.func @memory(%arg0: i32, %arg1: !llvm.ptr) {
    %0 = llvm.alloca %arg0 x !llvm.array<2 x i64> {alignment = 16 : i64} : (i32) -> !llvm.ptr
    %1 = llvm.getelementptr inbounds|nuw %0[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i64>
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    %2 = llvm.load volatile %arg1 atomic syncscope("singlethread") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    %3 = llvm.load %arg1 invariant {access_groups = [#access_group], alias_scopes = [#alias_scope], noalias_scopes = [#alias_scope1], tbaa = [#tbaa_tag]} : !llvm.ptr -> !llvm.struct<(i32, array<2 x i8>)>
    %4 = llvm.extractvalue %3[1, 0] : !llvm.struct<(i32, array<2 x i8>)>
    llvm.store %arg0, %arg1 {nontemporal} : i32, !llvm.ptr
    %5 = llvm.atomicrmw volatile _xor %arg1, %arg0 acq_rel : !llvm.ptr, i32
    %6 = llvm.cmpxchg weak %arg1, %arg0, %arg0 seq_cst monotonic : !llvm.ptr, i32
    llvm.fence syncscope("singlethread") release
    llvm.return
  }
  llvm.func @control(%arg0: i32, %arg1: i1, %arg2: !llvm.ptr) -> i32 attributes {personality = @variadic} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.call tail @variadic(%arg0, %arg2) vararg(!llvm.func<i32 (i32, ...)>) {no_unwind} : (i32 {llvm.signext}, !llvm.ptr) -> i32
    llvm.call fastcc %arg2(%arg0) : !llvm.ptr, (i32) -> ()
    %2 = llvm.call_intrinsic "llvm.ctpop"(%arg0) : (i32) -> i32
    %3 = llvm.inline_asm has_side_effects asm_dialect = intel "", "=r,r" %arg0 : (i32) -> i32
    llvm.cond_br %arg1 weights([1, 2]), ^bb1(%1 : i32), ^bb1(%2 : i32)
  ^bb1(%4: i32):  // 5 preds: ^bb0, ^bb0, ^bb1, ^bb1, ^bb3
    llvm.switch %4 : i32, ^bb2 [
      -1: ^bb5,
      2: ^bb1(%arg0 : i32),
      3: ^bb1(%3 : i32)
    ]
  ^bb2:  // pred: ^bb1
    %5 = llvm.blockaddress <function = @control, tag = <id = 1>> : !llvm.ptr
    llvm.indirectbr %5 : !llvm.ptr, [
    ^bb3,
    ^bb4
    ]
  ^bb3:  // pred: ^bb2
    llvm.blocktag <id = 1>
    llvm.br ^bb1(%4 : i32) {loop_annotation = #loop_annotation}
  ^bb4:  // pred: ^bb2
    llvm.unreachable
  ^bb5:  // pred: ^bb1
    %6 = llvm.invoke @variadic(%arg0) to ^bb6 unwind ^bb7 vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
  ^bb6:  // pred: ^bb5
    llvm.return %6 : i32
  ^bb7:  // pred: ^bb5
    %7 = llvm.landingpad cleanup (catch %0 : !llvm.ptr) : !llvm.struct<(ptr, i32)>
    llvm.resume %7 : !llvm.struct<(ptr, i32)>
  }
  llvm.func @intrinsics(%arg0: i32, %arg1: i64, %arg2: i8, %arg3: i1, %arg4: f32, %arg5: vector<4xf32>, %arg6: vector<4xi1>, %arg7: !llvm.ptr, %arg8: vector<4x!llvm.ptr>, ...) {
    %0 = llvm.intr.sqrt(%arg5) {fastmathFlags = #llvm.fastmath<afn>} : (vector<4xf32>) -> vector<4xf32>
    %1 = llvm.intr.powi(%arg4, %arg0) : (f32, i32) -> f32
    %2 = llvm.intr.frexp(%arg4) : (f32) -> !llvm.struct<(f32, i32)>
    %3 = llvm.intr.sincos(%arg4) : (f32) -> !llvm.struct<(f32, f32)>
    %4 = llvm.intr.lround(%arg4) : (f32) -> i64
    %5 = "llvm.intr.is.fpclass"(%arg4) <{bit = 3 : i32}> : (f32) -> i1
    %6 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
    %7 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %8 = llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i8
    %9 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
    %10 = llvm.mlir.constant(true) : i1
    llvm.intr.assume %10 ["nonnull"(%arg7 : !llvm.ptr)] : i1
    %11 = llvm.intr.stacksave : !llvm.ptr
    %12 = llvm.alloca %arg0 x i64 : (i32) -> !llvm.ptr
    llvm.intr.lifetime.start %12 : !llvm.ptr
    llvm.intr.vastart %12 : !llvm.ptr
    llvm.intr.vacopy %12 to %arg7 : !llvm.ptr, !llvm.ptr
    %13 = llvm.va_arg %12 : (!llvm.ptr) -> i32
    llvm.intr.vaend %12 : !llvm.ptr
    "llvm.intr.memcpy"(%12, %arg7, %arg1) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memset.inline"(%12, %arg2) <{isVolatile = true, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
    "llvm.intr.prefetch"(%arg7) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    %14 = llvm.intr.invariant.start 4, %arg7 : !llvm.ptr
    llvm.intr.invariant.end %14, 4, %arg7 : !llvm.ptr
    llvm.intr.stackrestore %11 : !llvm.ptr
    %15 = llvm.intr.ptrmask %arg7, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
    %16 = "llvm.intr.vector.reduce.fadd"(%arg4, %arg5) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %17 = llvm.intr.vector.extract %arg5[2] : vector<2xf32> from vector<4xf32>
    %18 = llvm.intr.vector.insert %17, %arg5[0] : vector<2xf32> into vector<4xf32>
    %19 = llvm.intr.masked.load %arg7, %arg6 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    llvm.intr.masked.store %arg5, %arg7, %arg6 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %20 = llvm.intr.masked.gather %arg8, %arg6, %arg5 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg5, %arg8, %arg6 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %21 = "llvm.intr.vp.fadd"(%arg5, %arg5, %arg6, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %22 = "llvm.intr.vp.reduce.fmax"(%arg4, %arg5, %arg6, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %23 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i32, i32 to vector<4xi1>
    %24 = llvm.intr.experimental.constrained.fptrunc %arg4 tonearest ignore : f32 to f16
    llvm.intr.ubsantrap <{failureKind = 1 : i8}>
    llvm.return
  }
}

//--- metadata.mlir
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_file = #llvm.di_file<"a.c" in "src">
#di_null_type = #llvm.di_null_type
#mmra_tag = #llvm.mmra_tag<"a":"b">
#tbaa_root = #llvm.tbaa_root
#di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #di_file, isOptimized = false, emissionKind = Full>
#di_composite_type = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, flags = "Public|Vector", elements = #llvm.di_subrange<count = 4 : i64>, #llvm.di_subrange<>>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_null_type, #di_composite_type>
#di_subprogram = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #di_compile_unit, scope = #di_file, name = "f", subprogramFlags = "Definition|Optimized", type = #di_subroutine_type>
#di_label = #llvm.di_label<scope = #di_subprogram, name = "l">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x", arg = 1, type = #di_basic_type>
module {
  llvm.func @types(!llvm.ptr<3>, !llvm.array<0 x !llvm.ppc_fp128>, !llvm.struct<()>, !llvm.struct<"hidden", opaque>, !llvm.struct<"a", packed (struct<"b", (struct<"a">)>)>, !llvm.target<"t", !llvm.ptr, 1>, !llvm.x86_amx, !llvm.metadata, vector<[4]x!llvm.ptr>)
  func.func private @foreign(!llvm.struct<(!llvm.struct<(index)>)>, !llvm.func<void (label, token, ...)>)
  llvm.func @debug(%arg0: !llvm.ptr) attributes {a = #mmra_tag, b = #tbaa_root, c = #llvm.target<triple = "t", chip = "c", features = <[]>>, d = [#llvm.zero, #llvm.undef, #llvm.poison], memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = none, targetMem0 = none, targetMem1 = readwrite>} {
    llvm.intr.dbg.declare #di_local_variable = %arg0 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(4, DW_ATE_signed)]> = %arg0 : !llvm.ptr
    llvm.intr.dbg.label #di_label
    %0 = llvm.mlir.none : !llvm.token
    %1 = llvm.intr.coro.size : i32
    %2 = llvm.intr.coro.id %1, %arg0, %arg0, %arg0 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %3 = llvm.intr.coro.begin %2, %arg0 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    llvm.intr.coro.resume %3 : !llvm.ptr
    llvm.return
  }
  llvm.func @matrices(%arg0: vector<4xf32>, %arg1: !llvm.ptr, %arg2: i64) {
    %0 = llvm.intr.matrix.multiply %arg0, %arg0 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %1 = llvm.intr.matrix.column.major.load %arg1, <stride = %arg2> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
    llvm.return
  }
}

