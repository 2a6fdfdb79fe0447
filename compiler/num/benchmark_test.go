package num_test

import (
	"math"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/num"
)

func BenchmarkIntWord(b *testing.B) {
	for _, c := range binaryCases {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.kernel.Word(123456789, 13, 64, 0)
			}
		})
	}
}

func BenchmarkFloatWord(b *testing.B) {
	for _, f := range []num.Format{num.F16, num.F32, num.F64} {
		x := num.FromFloat64(f, 1.7).Word()
		b.Run("FAdd/"+f.String(), func(b *testing.B) {
			for b.Loop() {
				num.FAdd.Word(x, x, f)
			}
		})
		b.Run("Exp/"+f.String(), func(b *testing.B) {
			for b.Loop() {
				num.Exp.Word(x, f)
			}
		})
	}
}

func BenchmarkFloatText(b *testing.B) {
	for _, f := range []num.Format{num.F16, num.F32, num.F64} {
		for _, v := range []float64{1.5, math.Pi / 100} {
			x, buf := num.FromFloat64(f, v), make([]byte, 0, 64)
			b.Run(f.String()+"/"+x.String(), func(b *testing.B) {
				for b.Loop() {
					x.AppendText(buf)
				}
			})
		}
	}
}
