func.func @dot(%a: memref<3xi32>, %b: memref<3xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 0 to 3 iter_args(%acc = %zero) -> i32 {
    %x = affine.load %a[%i] : memref<3xi32>
    %y = affine.load %b[%i] : memref<3xi32>
    %product = arith.muli %x, %y : i32
    %next = arith.addi %acc, %product : i32
    affine.yield %next : i32
  }
  return %sum : i32
}

func.func @main() -> i32 {
  %answer = arith.constant 42 : i32
  return %answer : i32
}
