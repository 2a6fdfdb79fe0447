package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// EffectFree reports whether the operation is known not to touch memory.
func EffectFree(op *ir.Op) bool { return effectFree(op, nil) }

func effectFree(op *ir.Op, memo *insideMemo) bool {
	return effectsAll(op, memo, func(*ir.Op, ir.Effect) bool { return false })
}

// CanSpeculate reports whether running the operation where it was not run before cannot cause
// undefined behaviour or an endless loop.
func CanSpeculate(op *ir.Op) bool { return canSpeculate(op, nil) }

func canSpeculate(op *ir.Op, memo *insideMemo) bool {
	switch {
	case op.Def.Speculate != nil && !op.Def.Speculate(op):
		return false
	case op.Has(ir.RecursiveSpeculate):
		return memo.all(op, func(inner *ir.Op) bool { return canSpeculate(inner, memo) })
	}
	return op.Def.Speculate != nil || op.Has(ir.Speculatable)
}

// IsPure reports whether the operation may be moved, copied or dropped freely.
func IsPure(op *ir.Op) bool { return CanSpeculate(op) && EffectFree(op) }

// Removable reports whether the operation could be erased if its results were unused: it at most
// reads, or works on memory that it allocates.
func Removable(op *ir.Op) bool { return removable(op, nil) }

func removable(op *ir.Op, memo *insideMemo) bool {
	if op.MayHave(ir.Terminator) || op.Def.Traits&(ir.Symbol|ir.OptionalSymbol) != 0 {
		return false
	}
	return effectsAll(op, memo, func(owner *ir.Op, e ir.Effect) bool {
		return e.Kind == ir.Read || e.On != nil && e.On.Op() == owner && allocates(owner, e.On)
	})
}

func allocates(op *ir.Op, v *ir.Value) bool {
	effects, _ := op.AppendEffects(nil)
	for _, e := range effects {
		if e.On == v && e.Kind&ir.Allocate != 0 {
			return true
		}
	}
	return false
}

// IsDead reports whether the operation is unused and removable.
func IsDead(op *ir.Op) bool { return op.Unused() && Removable(op) }

// effectsAll reports whether the effects of the operation, with those inside it where they count,
// are known and all satisfy ok. Owner is the operation that has the effect.
func effectsAll(op *ir.Op, memo *insideMemo, ok func(owner *ir.Op, e ir.Effect) bool) bool {
	if op.Has(ir.NoEffects) {
		return true
	}
	effects, known := op.AppendEffects(make([]ir.Effect, 0, 2))
	for _, e := range effects {
		known = known && ok(op, e)
	}
	return known && (!op.Has(ir.RecursiveEffects) || memo.all(op, func(inner *ir.Op) bool { return effectsAll(inner, memo, ok) }))
}

// Purity answers like the functions with the same names, but remembers what it finds within
// regions, so that asking about each level of a nest takes linear time. The zero Purity is ready.
type Purity struct{ effectFree, speculatable, removable insideMemo }

// EffectFree is [EffectFree].
func (p *Purity) EffectFree(op *ir.Op) bool { return effectFree(op, &p.effectFree) }

// IsPure is [IsPure].
func (p *Purity) IsPure(op *ir.Op) bool { return canSpeculate(op, &p.speculatable) && p.EffectFree(op) }

// Removable is [Removable].
func (p *Purity) Removable(op *ir.Op) bool { return removable(op, &p.removable) }

// Changed must follow any change to the IR that may change an answer. The operation that made an
// answer no is checked first next time, so that asking again about a long body is quick. If it lies
// more than recheckDepth levels down, the answer stays no.
func (p *Purity) Changed() {
	p.effectFree.version++
	p.speculatable.version++
	p.removable.version++
}

const recheckDepth = 64

// insideMemo holds the answers to one question about all that is within an operation.
type insideMemo struct {
	answers map[*ir.Op]*insideAnswer
	version int
	depth   int // of the calls to stillFails
}

type insideAnswer struct {
	failed  *ir.Op // nil if all passed
	version int
}

// all reports whether each operation directly within op is ok. The memo may be nil.
func (m *insideMemo) all(op *ir.Op, ok func(*ir.Op) bool) bool {
	if m == nil {
		return firstNot(op, ok) == nil
	}
	answer := m.answers[op]
	if answer == nil {
		if m.answers == nil {
			m.answers = map[*ir.Op]*insideAnswer{}
		}
		answer = &insideAnswer{version: -1}
		m.answers[op] = answer
	}
	if answer.version != m.version && (answer.failed == nil || answer.failed.Parent() != op || !m.stillFails(answer.failed, ok)) {
		answer.failed = firstNot(op, ok)
	}
	answer.version = m.version
	return answer.failed == nil
}

func (m *insideMemo) stillFails(op *ir.Op, ok func(*ir.Op) bool) bool {
	m.depth++
	defer func() { m.depth-- }()
	return m.depth > recheckDepth || !ok(op)
}

func firstNot(op *ir.Op, ok func(*ir.Op) bool) *ir.Op {
	for _, r := range op.Regions() {
		for inner := range r.Ops() {
			if !ok(inner) {
				return inner
			}
		}
	}
	return nil
}
