package compare

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// variation is how one run uses the liberties of its operations. The zero variation uses none.
type variation struct {
	random *rand.Rand
	// isFree makes other choices of what is left wholly open: frozen values and addresses. Otherwise
	// floats are rounded another way.
	isFree    bool
	direction float64 // 1 or -1 to move every float the same way, and 0 for either
	uses      int     // how many values it could change
}

// mismatchBeyondLiberties returns the mismatch between two runs that further runs of the original do not
// explain, or nil. It is not stable if some of those took another course.
func (c *check) mismatchBeyondLiberties(in *input, was, now *run) (m *mismatch, isStable bool) {
	const mostVariants, leastVariants, freeVariants = 32, 4, 4
	count := int(min(max(c.scaled(mostSteps)/was.steps, leastVariants), mostVariants))
	r := c.before(varying)
	var variants []variant
	isStable = true
	// try reports whether the variation could change anything.
	try := func(v variation, n int) bool {
		v.random = rand.New(rand.NewPCG(in.seed, uint64(n)))
		r.variation = v
		other := r.run(c.subject, c.op, in, 8*was.steps+firstSteps)
		c.spent += other.steps
		if other.hasCourseOf(was) {
			variants = append(variants, variant{other, v.isFree})
		} else {
			isStable = false
		}
		if other.isDefined() && c.refinement(nil).mismatch(other, now) == nil {
			m = nil
		} else if n&(n+1) == 0 || n == count-1 || v.isFree { // ever less often, as each look takes longer
			m = c.refinement(variants).mismatch(was, now)
		}
		return m != nil && r.variation.uses > 0
	}
	directions := []float64{1, -1}
	for n := range count {
		var v variation
		if n < len(directions) {
			v.direction = directions[n]
		}
		if !try(v, n) {
			break
		}
	}
	for n := 0; m != nil && n < freeVariants; n++ {
		if !try(variation{isFree: true}, n) {
			break
		}
	}
	return m, isStable
}

// moveAllocations changes the address of all that the function will allocate.
func (v *variation) moveAllocations(m *interp.Machine) {
	const enoughForTwoBytes = 17 // of the address
	for i := 0; v.isFree && i < enoughForTwoBytes; i++ {
		m.Allocate(0, interp.Static)
	}
}

// varied returns the meaning of an operation that uses its liberties, or nil if it has none.
func (r *runner) varied(op *ir.Op) ir.Meaning {
	liberties := r.LibertiesOf(op)
	if liberties == 0 {
		return nil
	}
	operands, results := op.OperandTypes(), op.ResultTypes()
	if liberties == interp.Frozen {
		return interp.Amended(func(x interp.Step) {
			if r.variation.isFree {
				x.Out(0, r.refrozen(x.In(0), x.In(1), results[0]))
			}
		})
	}
	return interp.Amended(func(x interp.Step) {
		for i, t := range results {
			if format := formatOf(t); format != 0 && !r.variation.isFree {
				e := rounding{runner: r, liberties: liberties, format: format, operands: x.Range(0, len(operands)), types: operands}
				x.Out(i, e.value(x.In(len(operands)+i)))
			}
		}
	})
}

// refrozen returns a frozen value with other choices for the parts that were poison.
func (r *runner) refrozen(operand, frozen interp.Value, t ir.Type) interp.Value {
	if array, ok := frozen.Ref.(*interp.Array); ok {
		array = r.CopyArray(array)
		for i := range array.Len() {
			array.Set(i, r.refrozen(operand.Elem(i), array.At(i), partType(t, i)))
		}
		return array.Value()
	}
	if !operand.Poison {
		return frozen
	}
	r.variation.uses++
	width := r.Width(t)
	if r.variation.uses == 1 && r.variation.random.IntN(2) == 0 {
		return interp.FromBits(num.AllOnes(width))
	}
	return interp.FromBits(num.NewUint(width, r.variation.random.Uint64()))
}

// formatOf returns the format of the floats in a value that is not in memory, or 0.
func formatOf(t ir.Type) num.Format {
	elem := ir.ElemOrSelf(t)
	if pair, ok := elem.(*ir.ComplexType); ok {
		elem = pair.Elem
	}
	if float, ok := elem.(*ir.FloatType); ok && !ir.IsMemRef(t) && !ir.Is[layout.Aggregate](t) {
		return float.Format
	}
	return 0
}

// rounding moves the floats in one result of an operation.
type rounding struct {
	*runner
	liberties interp.Liberties
	format    num.Format
	operands  []interp.Value
	types     []ir.Type
}

func (e *rounding) has(liberties interp.Liberties) bool { return e.liberties&liberties != 0 }

// magnitudes sums up some floats.
type magnitudes struct {
	largest   float64 // of the finite ones
	extreme   bool    // one is so large or so small that another order may overflow or underflow
	nonFinite bool
	zero      bool
}

func (m *magnitudes) add(v interp.Value, format num.Format) {
	if array, ok := v.Ref.(*interp.Array); ok && !v.Poison {
		for i := range array.Len() {
			m.add(array.At(i), format)
		}
		return
	}
	switch x := v.Float(format); {
	case v.Poison:
	case !x.IsFinite():
		m.nonFinite = true
	case x.IsZero():
		m.zero = true
	default:
		size := math.Abs(x.Float64())
		m.largest = max(m.largest, size)
		m.extreme = m.extreme || x.IsSubnormal() || isHuge(size, format)
	}
}

func isHuge(size float64, format num.Format) bool {
	const headroom = 16
	return size > format.Largest(false).Float64()/headroom
}

// operandsAt sums up the operands of element i of a result with n, or all of their elements if n is 0.
func (e *rounding) operandsAt(i, n int) (m magnitudes) {
	for j, v := range e.operands {
		format := formatOf(e.types[j])
		if format == 0 {
			continue
		}
		if n > 0 && lengthOf(v) == n && ir.Is[ir.Shaped](e.types[j]) {
			v = v.Elem(i)
		}
		m.add(v, format)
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
		around.add(v, e.format)
		around.extreme = around.extreme || isHuge(around.largest, e.format)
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

// number moves a float or a complex number, given the operands that it came from.
func (e *rounding) number(v interp.Value, operands magnitudes) interp.Value {
	if v.Poison {
		return v
	}
	e.variation.uses++
	var own magnitudes
	own.add(v, e.format)
	overflowed := own.nonFinite && !operands.nonFinite
	switch {
	case e.has(interp.Rewritten|interp.Accumulated) && (own.nonFinite || operands.nonFinite),
		e.has(interp.Rewritten|interp.Accumulated|interp.Reordered) && (own.extreme || operands.extreme),
		e.has(interp.Unrounded|interp.Reordered) && overflowed:
		return interp.Value{Poison: true}
	}
	distance := e.distance(own.largest, operands.largest)
	if parts, ok := v.Ref.(*interp.Array); ok {
		if e.has(interp.Approximated) && (own.extreme || operands.extreme || operands.nonFinite || own.nonFinite) {
			return interp.Value{Poison: true} // the formulas for complex numbers agree only away from the extremes
		}
		return interp.Fields(e.float(parts.At(0), distance, operands), e.float(parts.At(1), distance, operands))
	}
	return e.float(v, distance, operands)
}

// distance returns how far a result of some size may be off.
func (e *rounding) distance(size, operands float64) (distance float64) {
	precision := e.format.Precision()
	smallestNormal := math.Ldexp(1, max(e.format.MinExponent(), -1022))
	lastPlace := func(size float64) float64 { return math.Ldexp(max(size, smallestNormal), 1-min(precision, 53)) }
	if e.has(interp.Unrounded) {
		distance = lastPlace(size)
	}
	if e.has(interp.Reordered | interp.Rewritten) {
		distance = lastPlace(max(size, operands))
	}
	if e.has(interp.Accumulated) {
		size = max(size, operands)
	}
	if e.has(interp.Approximated | interp.Accumulated) { // it keeps two thirds of its digits
		distance = max(distance, lastPlace(size), math.Ldexp(size, -min(precision, 53)*2/3), smallestNormal)
	}
	return distance
}

func (e *rounding) float(v interp.Value, distance float64, operands magnitudes) interp.Value {
	x := v.Float(e.format)
	direction := e.variation.direction
	if direction == 0 {
		direction = float64(2*e.variation.random.IntN(2) - 1)
	}
	isSignOpen := x.IsZero() || x.IsInf() && operands.zero // as after a division by zero
	switch {
	case v.Poison:
		return v
	case e.has(interp.SignlessZero) && isSignOpen && (distance == 0 || !x.IsZero() || operands.largest == 0):
		if x.IsNegative() != (direction < 0) {
			x = x.Neg()
		}
	case x.IsFinite() && distance > 0:
		x = num.FromFloat64(e.format, x.Float64()+direction*distance)
	}
	return interp.FromBits(x.Bits())
}
