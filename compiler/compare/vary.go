package compare

import (
	"math/bits"
	"math/rand/v2"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// variation is how one run uses the liberties of its operations. The zero variation uses none.
type variation struct {
	random *rand.Rand
	// isFree makes other choices of what is left wholly open: frozen values and addresses. Otherwise
	// floats are rounded another way.
	isFree    bool
	direction float64 // 1 or -1 to move every float the same way, and 0 for either
	isSlight  bool    // floats move no further than to the next one
	uses      int     // how many values it could change
}

// How many further runs may explain a mismatch, and the steps of the original that they get together.
const (
	mostVariants = 32
	freeVariants = 4
	variantSteps = 16_000_000
)

// explanation is the attempt to explain a mismatch by the original's liberties.
type explanation struct {
	*check
	input    *input
	was, now *run

	variants []variant
	mismatch *mismatch // what is left to explain
	doubt    Cause     // set if a further run took another course, or did not finish
}

// mismatchBeyondLiberties returns the mismatch between two runs that further runs of the original do not
// explain, or nil. The cause is Unstable or OverLimit if those runs leave it in doubt.
func (c *check) mismatchBeyondLiberties(in *input, was, now *run) (*mismatch, Cause) {
	e := &explanation{check: c, input: in, was: was, now: now}
	count := int(min(c.scaled(variantSteps)/was.steps+1, mostVariants))
	if was.steps < variantSteps {
		count = max(count, 4) // errors that all go one way may cancel
	}
	directions := []float64{1, -1}
	for n := range count {
		var v variation
		if n < len(directions) {
			v.direction = directions[n]
		} else if fromLast := mostVariants - 1 - n; fromLast < len(directions) {
			v.direction, v.isSlight = directions[fromLast], true
		}
		// It looks again after 1, 2, 4... runs, as each look takes longer.
		if !e.vary(v, n, bits.OnesCount(uint(n+1)) == 1 || n == count-1) {
			break
		}
	}
	for n := 0; e.mismatch != nil && n < min(freeVariants, count); n++ {
		if !e.vary(variation{isFree: true}, n, true) {
			break
		}
	}
	return e.mismatch, e.doubt
}

// vary runs the original again, and reports whether another such run could help.
func (e *explanation) vary(v variation, n int, looksAgain bool) bool {
	const slowdown = 64
	r := e.before(rerounding)
	if v.isFree {
		r = e.before(choosing)
	}
	v.random = rand.New(rand.NewPCG(e.input.seed, uint64(n)))
	r.variation = v
	other := r.run(e.subject, e.op, e.input, slowdown*e.was.steps+firstSteps)
	e.spent += other.steps
	switch {
	case other.hasCourseOf(e.was):
		e.variants = append(e.variants, variant{other, v.isFree})
	case other.err != nil && other.err.Kind == interp.OverLimit:
		e.doubt = OverLimit
	case e.doubt == "":
		e.doubt = Unstable
	}
	if other.isDefined() && e.refinement(nil).mismatch(other, e.now) == nil {
		e.mismatch = nil
	} else if looksAgain {
		e.mismatch = e.refinement(e.variants).mismatch(e.was, e.now)
	}
	return e.mismatch != nil && r.variation.uses > 0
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
	if liberties == 0 || (liberties == interp.Frozen) != (r.mode == choosing) {
		return nil
	}
	results := op.ResultTypes()
	if liberties == interp.Frozen {
		return interp.Amended(func(x interp.Step) { x.Out(0, r.refrozen(x.In(0), x.In(1), results[0])) })
	}
	var roundings []*rounding
	for i, t := range results {
		if format := formatOf(t); format != 0 {
			roundings = append(roundings, r.newRounding(op, i, liberties, format))
		}
	}
	if roundings == nil {
		return nil
	}
	return interp.Amended(func(x interp.Step) {
		for _, e := range roundings {
			for i := range e.operands {
				e.operands[i] = x.In(i)
			}
			x.Out(e.result, e.value(x.In(len(e.operands)+e.result)))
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
