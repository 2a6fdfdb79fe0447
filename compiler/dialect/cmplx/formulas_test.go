package cmplx_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// compile returns a function that runs an operation on complex<f64>, which is written as in "add %x, %y".
func compile(t *testing.T, operation string) func(x, y complex128) complex128 {
	text := fmt.Sprintf(`func.func @f(%%x: complex<f64>, %%y: complex<f64>) -> complex<f64> {
		%%0 = complex.%s : complex<f64>
		return %%0 : complex<f64> }`, operation)
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: tools.Standard().Registry()})
	testenv.Check(t, err)
	m := interp.New(t.Context(), interp.Options{})
	value := func(z complex128) interp.Value {
		return interp.Fields(interp.Value{Bits: math.Float64bits(real(z))}, interp.Value{Bits: math.Float64bits(imag(z))})
	}
	return func(x, y complex128) complex128 {
		results, err := m.Call(file.Op.Body().First(), value(x), value(y))
		testenv.Check(t, err)
		return complex(results[0].Elem(0).Float(num.F64).Float64(), results[0].Elem(1).Float(num.F64).Float64())
	}
}

func near(got, want complex128) bool {
	return got == want || cmplx.Abs(got-want) <= 1e-13*cmplx.Abs(want)
}

func TestFormulasAgreeWithGo(t *testing.T) {
	ofOne := func(f func(complex128) complex128) func(x, _ complex128) complex128 {
		return func(x, _ complex128) complex128 { return f(x) }
	}
	references := map[string]func(x, y complex128) complex128{
		"add %x, %y": func(x, y complex128) complex128 { return x + y },
		"sub %x, %y": func(x, y complex128) complex128 { return x - y },
		"mul %x, %y": func(x, y complex128) complex128 { return x * y },
		"div %x, %y": func(x, y complex128) complex128 { return x / y },
		"pow %x, %y": cmplx.Pow,
		"neg %x":     func(x, _ complex128) complex128 { return -x },
		"sign %x":    func(x, _ complex128) complex128 { return x / complex(cmplx.Abs(x), 0) },
		"rsqrt %x":   func(x, _ complex128) complex128 { return 1 / cmplx.Sqrt(x) },
		"expm1 %x":   func(x, _ complex128) complex128 { return cmplx.Exp(x) - 1 },
		"log1p %x":   func(x, _ complex128) complex128 { return cmplx.Log(1 + x) },
		"conj %x":    ofOne(cmplx.Conj),
		"sqrt %x":    ofOne(cmplx.Sqrt),
		"exp %x":     ofOne(cmplx.Exp),
		"log %x":     ofOne(cmplx.Log),
		"sin %x":     ofOne(cmplx.Sin),
		"cos %x":     ofOne(cmplx.Cos),
		"tan %x":     ofOne(cmplx.Tan),
		"tanh %x":    ofOne(cmplx.Tanh),
	}
	points := []complex128{0.3 + 0.2i, -2 + 0.5i, 1.5 - 3i, -0.7 - 0.9i, 2, -3, 2i, 45 + 1i}
	for operation, reference := range references {
		run := compile(t, operation)
		for i, x := range points {
			y := points[(i+1)%4]
			if got, want := run(x, y), reference(x, y); !near(got, want) {
				t.Errorf("%s with %v and %v = %v, want %v", operation, x, y, got, want)
			}
		}
	}
}

func TestFormulasAtTheExtremes(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		operation  string
		x, y, want complex128
	}{
		{"div %x, %y", 1e300 + 1e300i, 1e300 - 1e300i, 1i},
		{"div %x, %y", 1 - 1i, 0, complex(inf, -inf)},
		{"div %x, %y", 1 + 1i, complex(inf, inf), 0},
		{"div %x, %y", complex(inf, math.NaN()), 1 + 1i, complex(inf, -inf)},
		{"sqrt %x", complex(1, inf), 0, complex(inf, inf)},
		{"sqrt %x", -1.69e308, 0, 1.3e154i},
		{"sqrt %x", 0, 0, 0},
		{"exp %x", 1000, 0, complex(inf, 0)},
		{"expm1 %x", 1e-20 + 1e-20i, 0, 1e-20 + 1e-20i},
		{"log1p %x", 1e-20 + 1e-20i, 0, 1e-20 + 1e-20i},
		{"tanh %x", -1000 + 1i, 0, -1},
		{"pow %x, %y", 0, 0, 1},
		{"pow %x, %y", 0, 2, 0},
		{"atan2 %x, %y", 1, -1, 3 * math.Pi / 4},
	} {
		if got := compile(t, c.operation)(c.x, c.y); !near(got, c.want) {
			t.Errorf("%s with %v and %v = %v, want %v", c.operation, c.x, c.y, got, c.want)
		}
	}
}
