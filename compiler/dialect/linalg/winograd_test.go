package linalg_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// winogradProgram prints how far each result of Winograd's algorithm is from that of a convolution.
const winogradProgram = `
func.func @main() {
  %image = tensor.generate { ^bb0(%n: index, %y: index, %x: index, %c: index):
    %i = affine.apply affine_map<(y, x, c) -> ((y * 5 + x * 3 + c) mod 7)>(%y, %x, %c)
    %k = arith.index_cast %i : index to i32
    %v = arith.sitofp %k : i32 to f64
    tensor.yield %v : f64 } : IMAGE
  %filter = tensor.extract_slice %image[0, 0, 1, 0] [1, ROWS, TAPS, 2] [1, 1, 1, 1] : IMAGE to FILTER
  %init = arith.constant dense<1.0> : RESULT
  %want = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : IMAGE, FILTER) outs(%init : RESULT) -> RESULT
  %e0 = tensor.empty() : WEIGHTS
  %g = linalg.winograd_filter_transform fmr(VARIANT) ins(%filter : FILTER) outs(%e0 : WEIGHTS) -> WEIGHTS
  %e1 = tensor.empty() : TILES
  %d = linalg.winograd_input_transform fmr(VARIANT) ins(%image : IMAGE) outs(%e1 : TILES) -> TILES
  %zero = arith.constant dense<0.0> : PRODUCTS
  %p = linalg.contract indexing_maps = [affine_map<(a, b, y, x, n, f, c) -> (a, b, y, x, n, c)>,
      affine_map<(a, b, y, x, n, f, c) -> (a, b, c, f)>, affine_map<(a, b, y, x, n, f, c) -> (a, b, y, x, n, f)>]
    ins(%d, %g : TILES, WEIGHTS) outs(%zero : PRODUCTS) -> PRODUCTS
  %got = linalg.winograd_output_transform fmr(VARIANT) ins(%p : PRODUCTS) outs(%init : RESULT) -> RESULT
  %0 = linalg.map ins(%got, %want : RESULT, RESULT) outs(%init : RESULT) (%x: f64, %y: f64, %unused: f64) {
    %error = arith.subf %x, %y : f64
    vector.print %error : f64
    linalg.yield %error : f64
  }
  return
}`

func TestWinogradIsAConvolution(t *testing.T) {
	tensor := func(shape ...int64) string {
		return "tensor<" + strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", "x") + "xf64>"
	}
	for _, c := range []struct{ m, r, rows int64 }{{2, 3, 3}, {4, 3, 3}, {2, 5, 5}, {4, 3, 1}} {
		tile := c.m + c.r - 1
		tileHeight, height := tile, 2*c.m
		if c.rows == 1 {
			tileHeight, height = 1, 2
		}
		text := strings.NewReplacer(
			"VARIANT", fmt.Sprintf("F_%d_%d", c.m, c.r), "ROWS", fmt.Sprint(c.rows), "TAPS", fmt.Sprint(c.r),
			"IMAGE", tensor(1, height+c.rows-1, 2*c.m+c.r-1, 2), "FILTER", tensor(1, c.rows, c.r, 2),
			"RESULT", tensor(1, height, 2*c.m, 1), "WEIGHTS", tensor(tileHeight, tile, 2, 1),
			"TILES", tensor(tileHeight, tile, 2, 2, 1, 2), "PRODUCTS", tensor(tileHeight, tile, 2, 2, 1, 1),
		).Replace(winogradProgram)
		errors := strings.Fields(testenv.Call(t, text, tools.Standard().Runner, "--entry-point-result=void"))
		if int64(len(errors)) != height*2*c.m {
			t.Fatalf("%+v: %d results", c, len(errors))
		}
		for _, field := range errors {
			if x, err := strconv.ParseFloat(field, 64); err != nil || !(math.Abs(x) < 1e-9) {
				t.Fatalf("%+v: a result is off by %s", c, field)
			}
		}
	}
}
