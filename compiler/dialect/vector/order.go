package vector

import (
	"math"
	"math/bits"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// orderCheck finds out whether a sum or a product of floats may depend on how it is computed. MLIR
// fixes neither the order of the terms nor whether a multiplication is fused, and its passes change
// both. The methods do nothing on a nil check.
type orderCheck struct {
	kind   Kind
	format num.Format

	terms     int
	rounded   bool // a product of two factors was rounded
	allMinus0 bool // every term is -0, so it shows whether a sum starts from +0

	// Of the finite terms other than zero. For a sum, every partial result is a multiple of unit and
	// at most large. For a product, it lies between small and large and has at most width bits.
	unit, small, large float64
	width              int
}

// start begins a new result. The first value is a term if it is an accumulator.
func (c *orderCheck) start(first interp.Value, isTerm bool) {
	if c == nil {
		return
	}
	*c = orderCheck{kind: c.kind, format: c.format, allMinus0: true, unit: math.Inf(1), small: 1}
	if c.kind == Mul {
		c.large = 1
	}
	if isTerm {
		c.add(first)
	}
}

func (c *orderCheck) add(term interp.Value) {
	if c == nil || term.Poison {
		return
	}
	c.terms++
	value := term.Float(c.format)
	c.allMinus0 = c.allMinus0 && value.IsNegZero()
	if value.IsZero() || !value.IsFinite() {
		return
	}
	size := math.Abs(value.Float64())
	fraction, exponent := math.Frexp(size)
	width := 53 - bits.TrailingZeros64(uint64(math.Ldexp(fraction, 53)))
	if c.kind == Add {
		c.unit = min(c.unit, math.Ldexp(1, exponent-width))
		c.large += size
		return
	}
	c.small *= min(size, 1)
	c.large *= max(size, 1)
	if width > 1 {
		c.width += width
	}
}

func (c *orderCheck) addProduct(first, second, product interp.Value) {
	if c == nil || product.Poison {
		return
	}
	c.add(product)
	x, y, z := first.Float(c.format), second.Float(c.format), product.Float(c.format)
	if c.kind == Add && x.IsFinite() && y.IsFinite() && !x.IsZero() && !y.IsZero() {
		// What is lost below the smallest normal number does not show in the fused difference.
		c.rounded = c.rounded || !z.IsNormal() || !num.FMA.Eval(x, y, z.Neg()).IsZero()
	}
}

// matters reports whether another way to compute the result could give another value.
func (c *orderCheck) matters(result interp.Value) bool {
	if c == nil || result.Poison {
		return false
	}
	precision := min(c.format.Precision(), 53)
	switch {
	case c.rounded || c.kind == Add && c.allMinus0 && c.terms > 0:
		return true
	case c.terms <= 2:
		return false
	case c.large > c.format.Largest(false).Float64():
		return true
	case c.kind == Add:
		return c.large/c.unit >= math.Ldexp(1, precision)
	}
	return c.width > precision || c.small < math.Ldexp(1, c.format.MinExponent())
}
