func.func @rectify(%x: !migraphx.shaped<2x3xf32, 1x2>) -> !migraphx.shaped<2x3xf32, 3x1> {
  %y = migraphx.relu %x : <2x3xf32, 1x2> -> <2x3xf32, 3x1>
  return %y : !migraphx.shaped<2x3xf32, 3x1>
}
