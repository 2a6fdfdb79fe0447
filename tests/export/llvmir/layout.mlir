// RUN: mlir-translate --mlir-to-llvmir --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: target datalayout = "E-m:e-G3-Fn32-n32:64-S128-i16:16:32-f64:32-p1:32:32:64"
module attributes {dlti.dl_spec = #dlti.dl_spec<
  i16 = dense<[16, 32]> : vector<2xi64>, f64 = dense<32> : vector<2xi64>, index = 32 : i32,
  !llvm.ptr<1> = dense<[32, 32, 64]> : vector<3xi64>,
  "dlti.endianness" = "big", "dlti.mangling_mode" = "e", "dlti.alloca_memory_space" = 0 : ui64,
  "dlti.global_memory_space" = 3 : ui64,
  "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>,
  "dlti.legal_int_widths" = array<i32: 32, 64>, "dlti.stack_alignment" = 128 : i64>} {
}

// -----

// CHECK-LABEL: define void @indirect(
// CHECK-NEXT: call addrspace(1) void %0()
// CHECK-NEXT: call void %1()
llvm.func @indirect(%far: !llvm.ptr<1>, %near: !llvm.ptr) {
  llvm.call %far() : !llvm.ptr<1>, () -> ()
  llvm.call %near() : !llvm.ptr, () -> ()
  llvm.return
}

// -----

// CHECK-LABEL: define void @outside_the_program_space(
// CHECK-NEXT: call addrspace(0) void %0()
module attributes {llvm.data_layout = "P1"} {
  llvm.func @outside_the_program_space(%near: !llvm.ptr) {
    llvm.call %near() : !llvm.ptr, () -> ()
    llvm.return
  }
}

// -----

// expected-error @below {{LLVM's data layout cannot have this entry for 'bf16'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<bf16 = dense<16> : vector<2xi64>>} {
}

// -----

// expected-error @below {{LLVM's data layout cannot say "dlti.default_memory_space" = 3 : ui64}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.default_memory_space" = 3 : ui64>} {
}
