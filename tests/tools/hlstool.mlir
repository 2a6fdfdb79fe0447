// RUN: hlstool %s --dynamic-hw | FileCheck %s
// CHECK: module top(
// CHECK-NEXT: input clock,
// CHECK-NEXT: input reset,
// CHECK-NEXT: input [7:0] in1_ld0_data,
// CHECK-NEXT: input in1_ld0_data_valid,
// CHECK-NEXT: output in1_ld0_data_ready,
// CHECK-NEXT: input in2_valid,
// CHECK-NEXT: output in2_ready,
// CHECK-NEXT: output [7:0] out0,
// CHECK: output out1_valid,
// CHECK: output [1:0] in1_ld0_addr,

// RUN: hlstool %s --dynamic-hw --ir --output-level=pre-compile | FileCheck %s --check-prefix=PRE
// PRE: memref.load

// RUN: hlstool %s --dynamic-hw --ir --output-level=core --dynamic-parallelism=locking \
// RUN:   | hlstool --dynamic-hw --ir --input-level=post-compile --output-level=post-compile --buffer-size=5 | FileCheck %s --check-prefix=POST
// POST: sync
// POST: buffer [5] seq

// RUN: hlstool %s --dynamic-hw --split-verilog -o %t
// RUN: FileCheck %s < %t/top.sv
// RUN: FileCheck %s --check-prefix=LIST < %t/filelist.f
// LIST: {{^}}top.sv

// RUN: not hlstool %s --calyx-hw 2>&1 | FileCheck %s --check-prefix=CALYX
// CALYX: we do not have the --calyx-hw flow
// RUN: not hlstool %s --dynamic-hw --dc 2>&1 | FileCheck %s --check-prefix=DC
// DC: we do not have the DC dialect
// RUN: not hlstool %s --dynamic-hw --output-level=core 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: there is no Verilog at --output-level=core; use --ir

func.func @top(%unused: memref<4xi8>, %m: memref<2x2xi8>) -> i8 {
  %0 = affine.load %m[1, 0] : memref<2x2xi8>
  return %0 : i8
}
