// RUN: split-file %s %t
// RUN: not hlstool %t/function.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=FUNCTION
// RUN: not hlstool %t/port.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=PORT
// RUN: not hlstool %t/value.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=VALUE
// RUN: not hlstool %t/operation.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=OPERATION
// RUN: not hlstool %t/channel.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=CHANNEL
// RUN: not hlstool %t/memory.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=MEMORY
// RUN: not hlstool %t/latency.mlir --dynamic-hw --input-level=sv 2>&1 | FileCheck %s --check-prefix=LATENCY

//--- function.mlir
// FUNCTION: error: 'func.func' op cannot be written as Verilog
func.func private @f()

//--- port.mlir
// PORT: error: 'hw.module' op port 't' has the type 'tensor<2xi8>', which cannot be written as Verilog
hw.module @m(in %t : tensor<2xi8>) {}

//--- value.mlir
// VALUE: error: a value of type 'tensor<2xi8>' cannot be written as Verilog
hw.module @m() {
  %0 = arith.constant dense<1> : tensor<2xi8>
}

//--- operation.mlir
// OPERATION: error: 'arith.addi' op cannot be written as Verilog
hw.module @m(in %n : i8) {
  %0 = arith.addi %n, %n : i8
}

//--- channel.mlir
// CHANNEL: error: a channel must have exactly one use
hw.module @m(in %c : !esi.channel<i8>) {}

//--- memory.mlir
// MEMORY: error: 'seq.hlmem' op can be written as Verilog only with integer elements
hw.module @m(in %clock : !seq.clock, in %reset : i1) {
  %memory = seq.hlmem @memory %clock, %reset : <2xf32>
}

//--- latency.mlir
// LATENCY: error: 'seq.read' op can be written as Verilog only with a latency of 0, on a memory of this module
hw.module @m(in %clock : !seq.clock, in %on : i1) {
  %memory = seq.hlmem @memory %clock, %on : <2xi8>
  %0 = seq.read %memory[%on] rden %on {latency = 5 : i64} : !seq.hlmem<2xi8>
}
