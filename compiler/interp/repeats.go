package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// repeats finds the instructions that compute what an earlier one of their block has. Lowered code
// works out each address afresh, and machine code would check each step again.
type repeats struct {
	values    map[slot]valueID // what each slot holds
	constants map[uint64]valueID
	computed  map[computation]holder
	last      valueID
}

// valueID is the same for values that are sure to have the same bits.
type valueID int32

type computation struct {
	code     opcode
	form     form
	scale    uint64
	def      *ir.OpDef // with attr, what a movement does
	attr     ir.Attr
	result   ir.Type
	operands [3]valueID
	types    [3]ir.Type
}

type holder struct {
	slot  slot
	value valueID
}

func newRepeats() *repeats {
	return &repeats{values: map[slot]valueID{}, constants: map[uint64]valueID{}, computed: map[computation]holder{}}
}

func (r *repeats) valueIn(t *translator, s slot) valueID {
	if t.isConstant[s] && t.vars[s] != nil && t.slotSpreads[s].kind == asScalar {
		return idIn(r.constants, t.initial[s].Bits, &r.last)
	}
	return idIn(r.values, s, &r.last)
}

func idIn[K comparable](ids map[K]valueID, key K, last *valueID) valueID {
	if ids[key] == 0 {
		*last++
		ids[key] = *last
	}
	return ids[key]
}

// find notes what an instruction sets. If it gives a scalar that a slot already has, it returns that.
func (r *repeats) find(t *translator, in *instr) (earlier slot, ok bool) {
	reads, sets := in.operands()
	c, isPure := describeComputation(in)
	isPure = isPure && len(reads) <= len(c.operands) && len(sets) == 1 && t.slotSpreads[sets[0]].kind == asScalar
	if isPure {
		c.result = t.types[sets[0]]
		for i, s := range reads {
			c.operands[i], c.types[i] = r.valueIn(t, s), t.types[s]
		}
		if h, ok := r.computed[c]; ok && r.values[h.slot] == h.value {
			r.values[sets[0]] = h.value
			return h.slot, true
		}
	}
	for _, s := range sets {
		delete(r.values, s)
	}
	if isPure {
		r.computed[c] = holder{sets[0], r.valueIn(t, sets[0])}
	}
	return 0, false
}

// describeComputation reports false for an instruction whose result may depend on more than its operands.
func describeComputation(in *instr) (c computation, ok bool) {
	c.code = in.code
	switch {
	case in.code == word:
		c.form = in.kernel.form
		return c, c.form.kernel != nil && !c.form.finite
	case in.code == displace:
		c.scale = in.scale
		return c, true
	case in.code == run && isMovement(in.general):
		op := in.general.Op
		c.def = op.Def
		if props := op.Props(); len(props) > 0 {
			c.attr = props[0]
		}
		return c, len(op.Props()) <= 1
	}
	return c, false
}
