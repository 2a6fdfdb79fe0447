package ir

// EffectKind is a set of things that an operation does to memory.
type EffectKind uint8

// The kinds of effect.
const (
	Read EffectKind = 1 << iota
	Write
	Allocate
	Free
)

// Effect is something that an operation does to the memory behind a value, or to any if On is nil.
type Effect struct {
	Kind EffectKind
	On   *Value
}

// Always returns an Effects hook for an operation that may do this to any memory.
func Always(kind EffectKind) func(*Op) []Effect {
	return func(*Op) []Effect { return []Effect{{Kind: kind}} }
}

// OwnEffects returns the effects of the operation, without those of the operations inside it.
// It reports false if they are not known, in which case it may do anything.
func (op *Op) OwnEffects() (effects []Effect, known bool) { return op.appendEffects(nil) }

func (op *Op) appendEffects(effects []Effect) (_ []Effect, known bool) {
	def := op.Def
	if op.Has(NoEffects) {
		return nil, true
	}
	known = op.Has(RecursiveEffects)
	for i := range def.Operands {
		if kind := def.Operands[i].Effect; kind != 0 {
			known = true
			start, n := op.Span(i)
			for j := range n {
				effects = append(effects, Effect{kind, op.Operand(start + j)})
			}
		}
	}
	for i := range def.Results {
		if kind := def.Results[i].Effect; kind != 0 {
			known = true
			start, n := op.ResultSpan(i)
			for j := range n {
				effects = append(effects, Effect{kind, op.Result(start + j)})
			}
		}
	}
	if def.Effects != nil {
		return append(effects, def.Effects(op)...), true
	}
	return effects, known
}

// effectsAll reports whether the effects of the operation, with those inside it where they count,
// are known and all satisfy ok. Owner is the operation that has the effect.
func (op *Op) effectsAll(memo *insideMemo, ok func(owner *Op, e Effect) bool) bool {
	if op.Has(NoEffects) {
		return true
	}
	effects, known := op.appendEffects(make([]Effect, 0, 2))
	for _, e := range effects {
		known = known && ok(op, e)
	}
	return known && (!op.Has(RecursiveEffects) || memo.all(op, func(inner *Op) bool { return inner.effectsAll(memo, ok) }))
}

// EffectFree reports whether the operation is known not to touch memory.
func (op *Op) EffectFree() bool { return op.effectFree(nil) }

func (op *Op) effectFree(memo *insideMemo) bool {
	return op.effectsAll(memo, func(*Op, Effect) bool { return false })
}

// CanSpeculate reports whether running the operation where it was not run before cannot cause
// undefined behaviour or an endless loop.
func (op *Op) CanSpeculate() bool { return op.canSpeculate(nil) }

func (op *Op) canSpeculate(memo *insideMemo) bool {
	switch {
	case op.Def.Speculate != nil && !op.Def.Speculate(op):
		return false
	case op.Has(RecursiveSpeculate):
		return memo.all(op, func(inner *Op) bool { return inner.canSpeculate(memo) })
	}
	return op.Def.Speculate != nil || op.Has(Speculatable)
}

// IsPure reports whether the operation may be moved, copied or dropped freely.
func (op *Op) IsPure() bool { return op.CanSpeculate() && op.EffectFree() }

// Removable reports whether the operation could be erased if its results were unused: it at most
// reads, or works on memory that it allocates.
func (op *Op) Removable() bool { return op.removable(nil) }

func (op *Op) removable(memo *insideMemo) bool {
	if op.MayHave(Terminator) || op.Def.Traits&(Symbol|OptionalSymbol) != 0 {
		return false
	}
	return op.effectsAll(memo, func(owner *Op, e Effect) bool {
		return e.Kind == Read || e.On != nil && e.On.op == owner && owner.allocates(e.On)
	})
}

func (op *Op) allocates(v *Value) bool {
	effects, _ := op.OwnEffects()
	for _, e := range effects {
		if e.On == v && e.Kind&Allocate != 0 {
			return true
		}
	}
	return false
}

// IsDead reports whether the operation is unused and removable.
func (op *Op) IsDead() bool { return op.Unused() && op.Removable() }
