package ir

// Purity answers like the methods of [Op] with the same names, but remembers what it finds within
// regions, so that asking about each level of a nest takes linear time. The zero Purity is ready.
type Purity struct{ effectFree, speculatable, removable insideMemo }

// EffectFree is [Op.EffectFree].
func (p *Purity) EffectFree(op *Op) bool { return op.effectFree(&p.effectFree) }

// IsPure is [Op.IsPure].
func (p *Purity) IsPure(op *Op) bool { return op.canSpeculate(&p.speculatable) && p.EffectFree(op) }

// Removable is [Op.Removable].
func (p *Purity) Removable(op *Op) bool { return op.removable(&p.removable) }

// Changed must follow any change to the IR that may change an answer. What was in the way before
// is still tried first, so that asking again about a long body is quick. But if that lies more than
// recheckDepth levels down, the answer stays no.
func (p *Purity) Changed() {
	p.effectFree.version++
	p.speculatable.version++
	p.removable.version++
}

const recheckDepth = 64

// insideMemo holds the answers to one question about all that is within an operation.
type insideMemo struct {
	answers map[*Op]*insideAnswer
	version int
	depth   int // of the calls to stillFails
}

type insideAnswer struct {
	failed  *Op // nil if all passed
	version int
}

// all reports whether each operation directly within op is ok. The memo may be nil.
func (m *insideMemo) all(op *Op, ok func(*Op) bool) bool {
	if m == nil {
		return op.firstNot(ok) == nil
	}
	answer := m.answers[op]
	if answer == nil {
		if m.answers == nil {
			m.answers = map[*Op]*insideAnswer{}
		}
		answer = &insideAnswer{version: -1}
		m.answers[op] = answer
	}
	if answer.version != m.version && (answer.failed == nil || answer.failed.Parent() != op || !m.stillFails(answer.failed, ok)) {
		answer.failed = op.firstNot(ok)
	}
	answer.version = m.version
	return answer.failed == nil
}

func (m *insideMemo) stillFails(op *Op, ok func(*Op) bool) bool {
	m.depth++
	defer func() { m.depth-- }()
	return m.depth > recheckDepth || !ok(op)
}

func (op *Op) firstNot(ok func(*Op) bool) *Op {
	for _, r := range op.Regions() {
		for inner := range r.Ops() {
			if !ok(inner) {
				return inner
			}
		}
	}
	return nil
}
