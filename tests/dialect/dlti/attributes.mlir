// RUN: mlir-opt %s | mlir-opt --convert-arith-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts | FileCheck %s

// CHECK:      dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little", index = 32 : i64, !llvm.ptr<1> = dense<32> : vector<4xi64>,
// CHECK-SAME: "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<8, function_dependent = true>>
// CHECK-SAME: #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"lanes" = 4 : i32>>
// CHECK-SAME: my.entry = #dlti.dl_entry<i8, #dlti.map<>>
module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<"dlti.endianness", "little">, index = 32, !llvm.ptr<1> = dense<32> : vector<4xi64>,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<8, function_dependent = true>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"lanes" = 4 : i32>>,
  my.entry = #dlti.dl_entry<i8, #dlti.map<>>
} {
  // CHECK:      llvm.func @twice(%arg0: i32) -> i32
  // CHECK-NEXT: llvm.add %arg0, %arg0 : i32
  func.func @twice(%x: index) -> index {
    %y = arith.addi %x, %x : index
    return %y : index
  }
}
