package execute

import (
	"math"
	"math/cmplx"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// complexFunction returns the functions of libm on a complex double.
func complexFunction(name string) builtin {
	if measure := map[string]func(complex128) float64{"cabs": cmplx.Abs, "carg": cmplx.Phase}[name]; measure != nil {
		return onComplex(func(z complex128) interp.Value { return double(measure(z)) })
	}
	function := map[string]func(complex128) complex128{
		"ccos": complexCos, "clog": complexLog, "conj": cmplx.Conj, "csin": complexSin,
		"csqrt": complexSqrt, "ctan": complexTan, "ctanh": complexTanh,
	}[name]
	if function == nil {
		return nil
	}
	return onComplex(func(z complex128) interp.Value {
		z = function(z)
		return interp.Fields(double(real(z)), double(imag(z)))
	})
}

// These mend Go's functions where they overflow on the way, or differ from C17.

func complexCos(z complex128) complex128 {
	if real(z) == 0 && !math.IsNaN(imag(z)) {
		return complex(math.Cosh(imag(z)), -real(z)*math.Copysign(1, imag(z)))
	}
	return cmplx.Cos(z)
}

func complexSin(z complex128) complex128 {
	if real(z) == 0 {
		return complex(real(z), math.Sinh(imag(z)))
	}
	return cmplx.Sin(z)
}

func complexLog(z complex128) complex128 {
	larger, smaller := max(math.Abs(real(z)), math.Abs(imag(z))), min(math.Abs(real(z)), math.Abs(imag(z)))
	if z == 0 || cmplx.IsInf(z) {
		return cmplx.Log(z)
	}
	ratio := smaller / larger
	return complex(num.Log.Eval(num.FromFloat64(num.F64, larger)).Float64()+math.Log1p(ratio*ratio)/2, cmplx.Phase(z))
}

func complexSqrt(z complex128) complex128 {
	if cmplx.IsNaN(z) {
		return cmplx.NaN()
	}
	return cmplx.Sqrt(z)
}

func complexTan(z complex128) complex128 {
	z = complexTanh(complex(-imag(z), real(z)))
	return complex(imag(z), -real(z))
}

func complexTanh(z complex128) complex128 {
	const large = 40 // beyond this the real part rounds to 1
	x, y := real(z), imag(z)
	sin, cos := math.Sincos(y)
	switch {
	case y == 0:
		return complex(math.Tanh(x), y)
	case x == 0:
		return complex(x, sin/cos)
	case cmplx.IsInf(z) || cmplx.IsNaN(z):
		return cmplx.Tanh(z)
	case math.Abs(x) > large:
		return complex(math.Copysign(1, x), 4*sin*cos*math.Exp(-2*math.Abs(x)))
	}
	sinh := math.Sinh(x)
	divisor := sinh*sinh + cos*cos
	return complex(sinh*math.Cosh(x)/divisor, sin*cos/divisor)
}

func double(x float64) interp.Value { return interp.Value{Bits: math.Float64bits(x)} }

// onComplex makes a function of a complex double, lowered or not. It passes poison on.
func onComplex(compute func(complex128) interp.Value) builtin {
	return func(c *call) interp.Value {
		if len(c.types) == 0 || !isPairOfDoubles(c.types[0]) {
			c.Undefined("'%s' takes a complex number of doubles", c.name)
		}
		v := c.args[0]
		if v.Poison || v.Elem(0).Poison || v.Elem(1).Poison {
			return interp.Value{Poison: true}
		}
		return compute(complex(math.Float64frombits(v.Elem(0).Bits), math.Float64frombits(v.Elem(1).Bits)))
	}
}

func isPairOfDoubles(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.ComplexType:
		return t.Elem == ir.F64
	case layout.Aggregate:
		return t.NumFields() == 2 && t.Field(0) == ir.F64 && t.Field(1) == ir.F64
	}
	return false
}
