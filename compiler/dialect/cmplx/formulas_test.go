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
		{"sqrt %x", 0x1p-1074, 0, 0x1p-537},
		{"rsqrt %x", 0x1p-1074, 0, 0x1p537},
		{"sign %x", 1.5e308 + 1.5e308i, 0, complex(math.Sqrt(0.5), math.Sqrt(0.5))},
		{"log %x", 1.5e308 + 1.5e308i, 0, complex(math.Log(1.5)+308*math.Ln10+math.Ln2/2, math.Pi/4)},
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

// Go's functions follow Annex G of the C standard at zeros, infinities and NaNs.
func TestSpecialValuesAgreeWithGo(t *testing.T) {
	references := map[string]func(complex128) complex128{
		"sqrt": cmplx.Sqrt, "exp": cmplx.Exp, "log": cmplx.Log, "sin": cmplx.Sin, "cos": cmplx.Cos, "tan": cmplx.Tan, "tanh": cmplx.Tanh,
	}
	parts := []float64{0, math.Copysign(0, -1), 1, -2.5, math.Inf(1), math.Inf(-1), math.NaN()}
	for name, reference := range references {
		run := compile(t, name+" %x")
		for _, re := range parts {
			for _, im := range parts {
				z := complex(re, im)
				got, want := run(z, 0), reference(z)
				if cmplx.IsNaN(got) && cmplx.IsNaN(want) && (re == 0 || im == 0) {
					continue // Go and C17 differ on whether the other part stays 0
				}
				agree := func(got, want float64) bool {
					if cmplx.IsInf(z) || cmplx.IsNaN(z) { // C leaves several of these signs open
						got, want = math.Abs(got), math.Abs(want)
					}
					return got == want || math.IsNaN(got) && math.IsNaN(want) || math.Abs(got-want) <= 1e-13
				}
				if !agree(real(got), real(want)) || !agree(imag(got), imag(want)) {
					t.Errorf("%s%v = %v, want %v", name, z, got, want)
				}
			}
		}
	}
}
