// RUN: not mlir-translate --mlir-to-llvmir %s 2>&1 | FileCheck %s
// CHECK: error: cannot be converted to LLVM IR: its location is inlined through more than the limit of 4096 calls

#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true, emissionKind = Full>
#f = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition>
#calls1 = loc(fused<#f>["a.c":1:1])
#calls4 = loc(callsite(callsite(#calls1 at #calls1) at callsite(#calls1 at #calls1)))
#calls16 = loc(callsite(callsite(#calls4 at #calls4) at callsite(#calls4 at #calls4)))
#calls64 = loc(callsite(callsite(#calls16 at #calls16) at callsite(#calls16 at #calls16)))
#calls256 = loc(callsite(callsite(#calls64 at #calls64) at callsite(#calls64 at #calls64)))
#calls1024 = loc(callsite(callsite(#calls256 at #calls256) at callsite(#calls256 at #calls256)))
#calls4096 = loc(callsite(callsite(#calls1024 at #calls1024) at callsite(#calls1024 at #calls1024)))
#calls16384 = loc(callsite(callsite(#calls4096 at #calls4096) at callsite(#calls4096 at #calls4096)))
llvm.func @f() {
  llvm.return loc(#calls16384)
} loc(#calls1)
