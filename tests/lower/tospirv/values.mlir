// Every operation keeps its value on booleans, on emulated integers whose upper bits are stale, and at
// the ends of its range.
// RUN: mlir-opt %s --convert-arith-to-spirv --convert-index-to-spirv --verify-execution 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=arith. --implicit-check-not=index. --implicit-check-not=warning
// RUN: mlir-opt %s --convert-to-spirv --verify-execution 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=arith. --implicit-check-not=index. --implicit-check-not=warning

// CHECK-LABEL: func @boolean_arithmetic(
func.func @boolean_arithmetic(%x: i1, %y: i1) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %addi = arith.addi %x, %y : i1
  %subi = arith.subi %x, %y : i1
  %muli = arith.muli %x, %y : i1
  %andi = arith.andi %x, %y : i1
  %ori = arith.ori %x, %y : i1
  %xori = arith.xori %x, %y : i1
  %maxsi = arith.maxsi %x, %y : i1
  %maxui = arith.maxui %x, %y : i1
  %minsi = arith.minsi %x, %y : i1
  %minui = arith.minui %x, %y : i1
  %shli = arith.shli %x, %y : i1
  %shrsi = arith.shrsi %x, %y : i1
  %shrui = arith.shrui %x, %y : i1
  return %addi, %subi, %muli, %andi, %ori, %xori, %maxsi, %maxui, %minsi, %minui, %shli, %shrsi, %shrui : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: func @boolean_division(
func.func @boolean_division(%x: i1, %y: i1) -> (i1, i1, i1, i1, i1, i1, i1) {
  %divsi = arith.divsi %x, %y : i1
  %divui = arith.divui %x, %y : i1
  %remsi = arith.remsi %x, %y : i1
  %remui = arith.remui %x, %y : i1
  %ceildivsi = arith.ceildivsi %x, %y : i1
  %ceildivui = arith.ceildivui %x, %y : i1
  %floordivsi = arith.floordivsi %x, %y : i1
  return %divsi, %divui, %remsi, %remui, %ceildivsi, %ceildivui, %floordivsi : i1, i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: func @boolean_order(
func.func @boolean_order(%x: i1, %y: i1) -> (i1, i1, i1, i1, i1, i1) {
  %eq = arith.cmpi eq, %x, %y : i1
  %ne = arith.cmpi ne, %x, %y : i1
  %slt = arith.cmpi slt, %x, %y : i1
  %sge = arith.cmpi sge, %x, %y : i1
  %ult = arith.cmpi ult, %x, %y : i1
  %uge = arith.cmpi uge, %x, %y : i1
  return %eq, %ne, %slt, %sge, %ult, %uge : i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: func @from_boolean(
func.func @from_boolean(%x: i1) -> (i8, i32, index, index, f32, f32, index) {
  %extsi_i8 = arith.extsi %x : i1 to i8
  %extui_i32 = arith.extui %x : i1 to i32
  %index_cast_index = arith.index_cast %x : i1 to index
  %index_castui_index = arith.index_castui %x : i1 to index
  %sitofp_f32 = arith.sitofp %x : i1 to f32
  %uitofp_f32 = arith.uitofp %x : i1 to f32
  %casts = index.casts %x : i1 to index
  return %extsi_i8, %extui_i32, %index_cast_index, %index_castui_index, %sitofp_f32, %uitofp_f32, %casts : i8, i32, index, index, f32, f32, index
}

// CHECK-LABEL: func @to_boolean(
func.func @to_boolean(%x: index, %y: f32) -> (i1, i1, i1, i1) {
  %index_cast_i1 = arith.index_cast %x : index to i1
  %index_castui_i1 = arith.index_castui %x : index to i1
  %signed = arith.fptosi %y : f32 to i1
  %unsigned = arith.fptoui %y : f32 to i1
  return %index_cast_i1, %index_castui_i1, %signed, %unsigned : i1, i1, i1, i1
}

// CHECK-LABEL: func @narrow_arithmetic(
func.func @narrow_arithmetic(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8, i1, i1) {
  %x = arith.muli %a, %b : i8
  %y = arith.addi %a, %b : i8
  %maxsi = arith.maxsi %x, %y : i8
  %maxui = arith.maxui %x, %y : i8
  %minsi = arith.minsi %x, %y : i8
  %minui = arith.minui %x, %y : i8
  %shli = arith.shli %x, %y : i8
  %shrsi = arith.shrsi %x, %y : i8
  %shrui = arith.shrui %x, %y : i8
  %eq = arith.cmpi eq, %x, %y : i8
  %slt = arith.cmpi slt, %x, %y : i8
  return %maxsi, %maxui, %minsi, %minui, %shli, %shrsi, %shrui, %eq, %slt : i8, i8, i8, i8, i8, i8, i8, i1, i1
}

// CHECK-LABEL: func @narrow_division(
func.func @narrow_division(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8) {
  %x = arith.muli %a, %b : i8
  %y = arith.addi %a, %b : i8
  %divsi = arith.divsi %x, %y : i8
  %remsi = arith.remsi %x, %y : i8
  %ceildivsi = arith.ceildivsi %x, %y : i8
  %ceildivui = arith.ceildivui %x, %y : i8
  %floordivsi = arith.floordivsi %x, %y : i8
  return %divsi, %remsi, %ceildivsi, %ceildivui, %floordivsi : i8, i8, i8, i8, i8
}

// CHECK-LABEL: func @from_narrow(
func.func @from_narrow(%a: i8, %b: i8) -> (i16, i32, i32, index, index, f32, f32) {
  %x = arith.muli %a, %b : i8
  %extsi_i16 = arith.extsi %x : i8 to i16
  %extsi_i32 = arith.extsi %x : i8 to i32
  %extui_i32 = arith.extui %x : i8 to i32
  %index_cast_index = arith.index_cast %x : i8 to index
  %index_castui_index = arith.index_castui %x : i8 to index
  %sitofp_f32 = arith.sitofp %x : i8 to f32
  %uitofp_f32 = arith.uitofp %x : i8 to f32
  return %extsi_i16, %extsi_i32, %extui_i32, %index_cast_index, %index_castui_index, %sitofp_f32, %uitofp_f32 : i16, i32, i32, index, index, f32, f32
}

// CHECK-LABEL: func @boolean_extended(
func.func @boolean_extended(%x: i1, %y: i1) -> (i1, i1, i1, i1, i1) {
  %sum, %carry = arith.addui_extended %x, %y : i1, i1
  %signed:2 = arith.mulsi_extended %x, %y : i1
  %unsigned:2 = arith.mului_extended %x, %y : i1
  return %sum, %carry, %signed#0, %signed#1, %unsigned#1 : i1, i1, i1, i1, i1
}

// CHECK-LABEL: func @narrow_extended(
func.func @narrow_extended(%x: i8, %y: i8) -> (i8, i1, i8, i8, i8) {
  %sum, %carry = arith.addui_extended %x, %y : i8, i1
  %signed:2 = arith.mulsi_extended %x, %y : i8
  %unsigned:2 = arith.mului_extended %x, %y : i8
  return %sum, %carry, %signed#0, %signed#1, %unsigned#1 : i8, i1, i8, i8, i8
}

// CHECK-LABEL: func @word_extended(
func.func @word_extended(%x: i32, %y: i32) -> (i32, i1, i32, i32, i32) {
  %sum, %carry = arith.addui_extended %x, %y : i32, i1
  %signed:2 = arith.mulsi_extended %x, %y : i32
  %unsigned:2 = arith.mului_extended %x, %y : i32
  return %sum, %carry, %signed#0, %signed#1, %unsigned#1 : i32, i1, i32, i32, i32
}

// CHECK-LABEL: func @least_dividend(
func.func @least_dividend(%y: index) -> (index, index, index) {
  %x = index.constant -2147483648
  %rem = arith.remsi %x, %y : index
  %ceil = index.ceildivs %x, %y
  %floor = index.floordivs %x, %y
  return %rem, %ceil, %floor : index, index, index
}

// CHECK-LABEL: func @index_division(
func.func @index_division(%x: index, %y: index) -> (index, index, index, index, index, index, index, index) {
  %rem = arith.remsi %x, %y : index
  %divs = index.divs %x, %y
  %divu = index.divu %x, %y
  %rems = index.rems %x, %y
  %remu = index.remu %x, %y
  %ceildivs = index.ceildivs %x, %y
  %ceildivu = index.ceildivu %x, %y
  %floordivs = index.floordivs %x, %y
  return %rem, %divs, %divu, %rems, %remu, %ceildivs, %ceildivu, %floordivs : index, index, index, index, index, index, index, index
}

// CHECK-LABEL: func @fold_at_32_bits(
func.func @fold_at_32_bits() -> (index, index) {
  %x = arith.constant -1 : index
  %y = arith.constant 7 : index
  %shrui = arith.shrui %x, %y : index
  %remui = arith.remui %x, %y : index
  return %shrui, %remui : index, index
}

// CHECK-LABEL: func @floats(
func.func @floats(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32, i1, i1, i1, i1, i1) {
  %remf = arith.remf %x, %y : f32
  %maximumf = arith.maximumf %x, %y : f32
  %minimumf = arith.minimumf %x, %y : f32
  %maxnumf = arith.maxnumf %x, %y : f32
  %minnumf = arith.minnumf %x, %y : f32
  %ord = arith.cmpf ord, %x, %y : f32
  %uno = arith.cmpf uno, %x, %y : f32
  %true = arith.cmpf true, %x, %y : f32
  %one = arith.cmpf one, %x, %y : f32
  %ule = arith.cmpf ule, %x, %y : f32
  return %remf, %maximumf, %minimumf, %maxnumf, %minnumf, %ord, %uno, %true, %one, %ule : f32, f32, f32, f32, f32, i1, i1, i1, i1, i1
}
