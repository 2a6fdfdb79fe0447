// RUN: mlir-runner %s --entry-point-result=void | FileCheck %s

!whole = !quant.uniform<u8<1:250>:f32, 0.5:128>
!rows = !quant.uniform<i8:f32:0, {1.0, 4.0:-1}>

func.func private @round_trip(%x: f32) {
  %0 = quant.qcast %x : f32 to !whole
  %1 = quant.dcast %0 : !whole to f32
  vector.print %1 : f32
  return
}

func.func @main() {
  // 1.25 / 0.5 is a tie, which goes to the even 2.
  // CHECK: {{^}}1{{$}}
  %tie = arith.constant 1.25 : f32
  call @round_trip(%tie) : (f32) -> ()

  // The stored number stops at 250.
  // CHECK-NEXT: 61
  %large = arith.constant 1000.0 : f32
  call @round_trip(%large) : (f32) -> ()

  // The second row has its own scale and zero point: 8 / 4 - 1.
  // CHECK-NEXT: {{^}}1{{$}}
  %eights = arith.constant dense<8.0> : tensor<2xf32>
  %0 = quant.qcast %eights : tensor<2xf32> to tensor<2x!rows>
  %1 = quant.scast %0 : tensor<2x!rows> to tensor<2xi8>
  %one = arith.constant 1 : index
  %2 = tensor.extract %1[%one] : tensor<2xi8>
  vector.print %2 : i8
  return
}
