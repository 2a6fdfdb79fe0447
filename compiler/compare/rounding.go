package compare

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// formatOf returns the format of the floats in a value that is not in memory, or 0.
func formatOf(t ir.Type) num.Format {
	elem := ir.ElemOrSelf(t)
	if pair, ok := elem.(*ir.ComplexType); ok {
		elem = pair.Elem
	}
	if float, ok := elem.(*ir.FloatType); ok && !ir.IsMemRef(t) {
		return float.Format
	}
	return 0
}

// floatRange is what rounding needs to know of a format, as far as a float64 can follow it.
type floatRange struct {
	format         num.Format // 0 for a type with no floats
	smallestNormal float64
	huge           float64 // a few of this size may overflow
	lastPlace      float64 // the value of the last digit of 1
	approximation  float64 // the relative error of a result that keeps two thirds of its digits
}

func rangeOf(format num.Format) floatRange {
	if format == 0 {
		return floatRange{}
	}
	const headroom, leastExponent, mostDigits = 16, -1022, 53
	digits := min(format.Precision(), mostDigits)
	return floatRange{
		format:         format,
		smallestNormal: math.Ldexp(1, max(format.MinExponent(), leastExponent)),
		huge:           format.Largest(false).Float64() / headroom,
		lastPlace:      math.Ldexp(1, 1-digits),
		approximation:  math.Ldexp(1, -digits*2/3),
	}
}

func (f *floatRange) floatOf(v interp.Value) float64 {
	switch f.format {
	case num.F32:
		return float64(math.Float32frombits(uint32(v.Bits)))
	case num.F64:
		return math.Float64frombits(v.Bits)
	}
	return v.Float(f.format).Float64()
}

func (f *floatRange) valueOf(x float64) interp.Value {
	switch f.format {
	case num.F32:
		return interp.Value{Bits: uint64(math.Float32bits(float32(x)))}
	case num.F64:
		return interp.Value{Bits: math.Float64bits(x)}
	}
	return interp.FromBits(num.FromFloat64(f.format, x).Bits())
}

// isBeyondFloat64 reports whether x is a finite f80 or f128 that is too large for a float64.
func isBeyondFloat64(x num.Float) bool {
	return x.IsFinite() && math.IsInf(x.Float64(), 0)
}

// magnitudes sums up some floats.
type magnitudes struct {
	largest   float64 // of the finite ones
	huge      bool    // one is so large that another order may overflow
	subnormal bool
	nonFinite bool
	nan       bool
	zero      bool
	exponent  float64 // the magnitude of an integer beside them
}

func (m *magnitudes) add(v interp.Value, f *floatRange) {
	if v.Poison {
		return
	}
	if array, ok := v.Ref.(*interp.Array); ok {
		for i := range array.Len() {
			m.add(array.At(i), f)
		}
		return
	}
	switch size := math.Abs(f.floatOf(v)); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		m.nonFinite, m.nan = true, m.nan || math.IsNaN(size)
	case size == 0:
		m.zero = true
	default:
		m.largest = max(m.largest, size)
		m.huge, m.subnormal = m.huge || size > f.huge, m.subnormal || size < f.smallestNormal
	}
}

// rounding moves the floats in one result of an operation.
type rounding struct {
	*runner
	floatRange
	result    int
	liberties interp.Liberties

	operands []interp.Value // those of the current run
	types    []ir.Type
	ranges   []floatRange
}

func (r *runner) newRounding(op *ir.Op, result int, liberties interp.Liberties, format num.Format) *rounding {
	e := &rounding{runner: r, floatRange: rangeOf(format), result: result, liberties: liberties, types: op.OperandTypes()}
	e.operands = make([]interp.Value, len(e.types))
	for _, t := range e.types {
		e.ranges = append(e.ranges, rangeOf(formatOf(t)))
	}
	return e
}

func (e *rounding) has(liberties interp.Liberties) bool { return e.liberties&liberties != 0 }

// operandsAt sums up the operands of element i of a result with n, or all of their elements if n is 0.
func (e *rounding) operandsAt(i, n int) (m magnitudes) {
	for j, v := range e.operands {
		if n > 0 && lengthOf(v) == n && ir.Is[ir.Shaped](e.types[j]) {
			v = v.Elem(i)
		}
		if e.ranges[j].format != 0 {
			m.add(v, &e.ranges[j])
		} else if v.Ref == nil && ir.IsInt(ir.ElemOrSelf(e.types[j])) {
			m.exponent = math.Abs(float64(v.Int(e.Width(e.types[j])).Int64()))
		}
	}
	return m
}

func (e *rounding) value(v interp.Value) interp.Value {
	array, ok := v.Ref.(*interp.Array)
	if !ok || v.Poison || array.ElemType() == nil { // a number, which may be complex
		return e.number(v, e.operandsAt(0, 0))
	}
	isElementwise := !e.has(interp.Accumulated) && !slices.ContainsFunc(e.operands, func(operand interp.Value) bool {
		return lengthOf(operand) >= 0 && lengthOf(operand) != array.Len()
	})
	var around magnitudes
	if !isElementwise {
		around = e.operandsAt(0, 0)
	}
	if e.has(interp.Accumulated) { // the terms may be products
		around.largest = max(around.largest, around.largest*around.largest)
		around.add(v, &e.floatRange)
		around.huge = around.huge || around.largest > e.huge
	}
	array = e.CopyArray(array)
	for i := range array.Len() {
		if isElementwise {
			around = e.operandsAt(i, array.Len())
		}
		array.Set(i, e.number(array.At(i), around))
	}
	return array.Value()
}

// number moves a float or a complex number, given the operands that it came from. It gives poison where
// the liberties allow any result.
func (e *rounding) number(v interp.Value, operands magnitudes) interp.Value {
	if v.Poison {
		return v
	}
	e.variation.uses++
	var own magnitudes
	own.add(v, &e.floatRange)
	parts, isComplex := v.Ref.(*interp.Array)
	isHuge := own.huge || operands.huge
	isExtreme := isHuge || own.subnormal || operands.subnormal
	switch {
	case e.has(interp.Rewritten|interp.Accumulated|interp.OnlyFinite) && (own.nonFinite || operands.nonFinite),
		e.has(interp.Accumulated|interp.Reordered) && isHuge,
		e.has(interp.Rewritten) && isExtreme,
		e.has(interp.Approximated) && isComplex && isExtreme,                     // a step of its formula may overflow
		e.has(interp.Approximated) && isComplex && own.nan && operands.nonFinite, // formulas differ on which part is NaN
		e.has(interp.Unrounded|interp.Reordered) && own.nonFinite && !operands.nonFinite:
		return interp.Value{Poison: true}
	}
	distance := e.distance(own.largest, operands)
	if isComplex {
		return interp.Fields(e.float(parts.At(0), distance, operands, true), e.float(parts.At(1), distance, operands, true))
	}
	return e.float(v, distance, operands, false)
}

// distance returns how far a result of some size may be off.
func (e *rounding) distance(size float64, operands magnitudes) (distance float64) {
	if e.has(interp.Reordered | interp.Rewritten | interp.Accumulated) { // its terms may have cancelled
		size = max(size, operands.largest)
	}
	lastPlace := max(size, e.smallestNormal) * e.lastPlace
	if e.has(interp.NearOne) {
		lastPlace = max(lastPlace, e.lastPlace)
	}
	switch {
	case e.has(interp.Approximated | interp.Accumulated): // each multiplication of a power may round
		return max(lastPlace*max(operands.exponent, 1), size*e.approximation, e.smallestNormal)
	case e.has(interp.Unrounded | interp.Reordered | interp.Rewritten):
		return lastPlace
	}
	return 0
}

// float moves one float, which may be a part of a complex number.
func (e *rounding) float(v interp.Value, distance float64, operands magnitudes, isPart bool) interp.Value {
	x, direction := e.floatOf(v), e.variation.direction
	if direction == 0 {
		// The distance varies too, or a periodic function of the result would be sampled at only two points.
		random := e.variation.random.Float64() - 0.5
		direction = math.Copysign(1, random) + random/4
	}
	isInfinite := math.IsInf(x, 0)
	isExactZero := x == 0 && (distance == 0 || operands.zero && !e.has(interp.Accumulated) && !isPart)
	isSignOpen := isExactZero || isInfinite && operands.zero // as after a division by zero
	switch {
	case v.Poison:
	case isInfinite && isBeyondFloat64(v.Float(e.format)):
		share := e.distance(1, magnitudes{exponent: operands.exponent})
		factor := num.FromFloat64(e.format, 1+direction*share)
		return interp.FromBits(num.FMul.Eval(v.Float(e.format), factor).Bits())
	case e.has(interp.SignlessZero) && isSignOpen, e.has(interp.Approximated) && isExactZero:
		return e.valueOf(math.Copysign(x, direction))
	case !isExactZero && !isInfinite && !math.IsNaN(x) && distance > 0:
		if e.variation.isSlight { // the next float may be special, such as a whole number
			_, exponent := math.Frexp(x)
			distance = min(distance, math.Ldexp(e.lastPlace, exponent-1))
		}
		return e.valueOf(x + direction*distance)
	}
	return v
}
