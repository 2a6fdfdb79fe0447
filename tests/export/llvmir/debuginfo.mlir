// RUN: mlir-translate --mlir-to-llvmir %s | FileCheck %s

#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc !7",
  isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#link = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", file = #file, line = 1,
  flags = "Public|TypePassByValue", sizeInBits = 64,
  elements = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #link, sizeInBits = 64>>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, sizeInBits = 128,
  elements = #llvm.di_subrange<count = 4 : i64, lowerBound = -1 : i64>>
#signature = #llvm.di_subroutine_type<types = #llvm.di_null_type, #int>
#outer = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "outer", file = #file, line = 9,
  scopeLine = 10, subprogramFlags = "Definition|Optimized", type = #signature>
#inner = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file, line = 4,
  subprogramFlags = "LocalToUnit|Definition", type = #signature>
#outside = #llvm.di_subprogram<scope = #llvm.di_namespace<name = "lib", exportSymbols = false>, name = "outside", type = #signature>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 12, column = 3>
#x = #llvm.di_local_variable<scope = #outer, name = "x", file = #file, line = 9, arg = 1, type = #int>
#cells = #llvm.di_local_variable<scope = #block, name = "cells", file = #file, line = 13, type = #row, flags = Artificial>
#head = #llvm.di_global_variable<scope = #unit, name = "head", file = #file, line = 2, type = #list, isDefined = true>

// CHECK: @head = global ptr null, !dbg [[HEAD:![0-9]+]]
llvm.mlir.global @head(#llvm.zero) {dbg_exprs = [#llvm.di_global_variable_expression<var = #head>]} : !llvm.ptr

// CHECK: declare !dbg [[OUTSIDE:![0-9]+]] void @outside(i32)
llvm.func @outside(i32) loc(fused<#outside>["list.c":3:1])

// CHECK:      define void @outer(i32 %0) !dbg [[OUTER:![0-9]+]] {
// CHECK-NEXT:   #dbg_value(i32 %0, [[X:![0-9]+]], !DIExpression(DW_OP_plus_uconst, 4), [[START:![0-9]+]])
// CHECK-NEXT: %2 = alloca i32, i32 %0, align 4, !dbg [[IN_BLOCK:![0-9]+]]
// CHECK-NEXT:   #dbg_declare(ptr %2, [[CELLS:![0-9]+]], !DIExpression(), [[IN_BLOCK]])
// CHECK-NEXT:   #dbg_label([[LABEL:![0-9]+]], [[START]])
// CHECK-NEXT: %3 = add i32 %0, %0, !dbg [[INLINED:![0-9]+]]
// CHECK-NEXT: call void @outside(i32 %3), !dbg [[MERGED:![0-9]+]]
// CHECK-NEXT: ret void{{$}}
llvm.func @outer(%x: i32) {
  llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_plus_uconst(4)]> = %x : i32 loc("list.c":10:1)
  llvm.intr.dbg.value #x = %x : i32 loc(unknown)
  %cells = llvm.alloca %x x i32 {alignment = 4 : i64} : (i32) -> !llvm.ptr loc(fused<#block>["list.c":13:5])
  llvm.intr.dbg.declare #cells = %cells : !llvm.ptr loc(fused<#block>["list.c":13:5])
  llvm.intr.dbg.label #llvm.di_label<scope = #outer, name = "again", file = #file, line = 10> loc("named"("list.c":10:1))
  %twice = llvm.add %x, %x : i32 loc(callsite(fused<#inner>["list.c":5:7] at "list.c":15:2))
  llvm.call @outside(%twice) : (i32) -> () loc(fused["list.c":16:2, "list.c":16:9])
  llvm.return loc(unknown)
} loc(fused<#outer>["list.c":9:1])

// CHECK:     !llvm.dbg.cu = !{[[UNIT:![0-9]+]]}
// CHECK-DAG: [[HEAD]] = !DIGlobalVariableExpression(var: [[VARIABLE:![0-9]+]], expr: !DIExpression())
// CHECK-DAG: [[UNIT]] = distinct !DICompileUnit(language: DW_LANG_C11, file: [[FILE:![0-9]+]], producer: "cc !7", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: [[GLOBALS:![0-9]+]], nameTableKind: None)
// CHECK-DAG: [[FILE]] = !DIFile(filename: "list.c", directory: "/src")
// CHECK-DAG: [[GLOBALS]] = !{[[HEAD]]}
// CHECK-DAG: [[LIST:![0-9]+]] = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "list", file: [[FILE]], line: 1, size: 64, flags: DIFlagPublic | DIFlagTypePassByValue, elements:
// CHECK-DAG: [[VARIABLE]] = distinct !DIGlobalVariable(name: "head", scope: [[UNIT]], file: [[FILE]], line: 2, type: [[LIST]], isLocal: false, isDefinition: true)
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: [[LIST]], size: 64, dwarfAddressSpace: 0)
// CHECK-DAG: [[OUTSIDE]] = !DISubprogram(name: "outside", scope: {{![0-9]+}}, type: {{![0-9]+}}, spFlags: 0)
// CHECK-DAG: [[OUTER]] = distinct !DISubprogram(name: "outer", scope: [[FILE]], file: [[FILE]], line: 9, type: {{![0-9]+}}, scopeLine: 10, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: [[UNIT]])
// CHECK-DAG: [[X]] = !DILocalVariable(name: "x", arg: 1, scope: [[OUTER]],
// CHECK-DAG: [[START]] = !DILocation(line: 10, column: 1, scope: [[OUTER]])
// CHECK-DAG: [[BLOCK:![0-9]+]] = distinct !DILexicalBlock(scope: [[OUTER]], file: [[FILE]], line: 12, column: 3)
// CHECK-DAG: [[IN_BLOCK]] = !DILocation(line: 13, column: 5, scope: [[BLOCK]])
// CHECK-DAG: [[CELLS]] = !DILocalVariable(name: "cells", scope: [[BLOCK]], {{.*}} flags: DIFlagArtificial)
// CHECK-DAG: !DISubrange(count: 4, lowerBound: -1)
// CHECK-DAG: [[LABEL]] = !DILabel(scope: [[OUTER]], name: "again", file: [[FILE]], line: 10)
// CHECK-DAG: [[CALL:![0-9]+]] = !DILocation(line: 15, column: 2, scope: [[OUTER]])
// CHECK-DAG: [[INLINED]] = !DILocation(line: 5, column: 7, scope: {{![0-9]+}}, inlinedAt: [[CALL]])
// CHECK-DAG: [[MERGED]] = !DILocation(line: 16, scope: [[OUTER]])
