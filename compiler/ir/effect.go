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

// AppendEffects appends the effects of the operation, without those of the operations inside it.
// It reports false if they are not known, in which case it may do anything.
func (op *Op) AppendEffects(effects []Effect) (_ []Effect, known bool) {
	def := op.Def
	if op.Has(NoEffects) {
		return effects, true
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
