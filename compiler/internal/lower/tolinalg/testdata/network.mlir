// Convolution, bias, relu, reshape, dot and softmax, on an image whose channels lie last in memory.
func.func @network(%image: !migraphx.shaped<2x2x4x4xf32, 32x1x8x2>, %filter: !migraphx.shaped<3x2x3x3xf32, 18x9x3x1>,
    %bias: !migraphx.shaped<3xf32, 1>, %weights: !migraphx.shaped<12x4xf32, 1x12>) -> !migraphx.shaped<2x4xf32, 4x1> {
  %0 = migraphx.convolution %image, %filter {padding = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], group = 1}
    : <2x2x4x4xf32, 32x1x8x2>, <3x2x3x3xf32, 18x9x3x1> -> <2x3x2x2xf32, 12x4x2x1>
  %1 = migraphx.broadcast %bias {axis = 1, out_lens = [2, 3, 2, 2]} : <3xf32, 1> -> <2x3x2x2xf32, 0x1x0x0>
  %2 = migraphx.add %0, %1 : <2x3x2x2xf32, 12x4x2x1>, <2x3x2x2xf32, 0x1x0x0> -> <2x3x2x2xf32, 12x4x2x1>
  %3 = migraphx.relu %2 : <2x3x2x2xf32, 12x4x2x1> -> <2x3x2x2xf32, 12x4x2x1>
  %4 = migraphx.reshape %3 {dims = [2, -1]} : <2x3x2x2xf32, 12x4x2x1> -> <2x12xf32, 12x1>
  %5 = migraphx.dot %4, %weights : <2x12xf32, 12x1>, <12x4xf32, 1x12> -> <2x4xf32, 4x1>
  %6 = migraphx.softmax %5 {axis = 1} : <2x4xf32, 4x1> -> <2x4xf32, 4x1>
  return %6 : !migraphx.shaped<2x4xf32, 4x1>
}
