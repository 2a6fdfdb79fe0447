package ir

// Mapping says which values and blocks stand for others in a copy. The zero Mapping is empty.
type Mapping struct {
	values map[*Value]*Value
	blocks map[*Block]*Block
}

// Map makes to stand for from.
func (m *Mapping) Map(from, to *Value) {
	if m.values == nil {
		m.values = map[*Value]*Value{}
	}
	m.values[from] = to
}

// MapAll maps each value to the one at the same position.
func (m *Mapping) MapAll(from, to []*Value) {
	for i, v := range from {
		m.Map(v, to[i])
	}
}

// MapBlock makes to stand for from.
func (m *Mapping) MapBlock(from, to *Block) {
	if m.blocks == nil {
		m.blocks = map[*Block]*Block{}
	}
	m.blocks[from] = to
}

// Value returns what stands for v, which is v itself unless it is mapped.
func (m *Mapping) Value(v *Value) *Value {
	if to, ok := m.values[v]; ok {
		return to
	}
	return v
}

// Values returns what stands for each value, in a new slice.
func (m *Mapping) Values(values []*Value) []*Value {
	mapped := make([]*Value, len(values))
	for i, v := range values {
		mapped[i] = m.Value(v)
	}
	return mapped
}

// Block returns what stands for b, which is b itself unless it is mapped.
func (m *Mapping) Block(b *Block) *Block {
	if to, ok := m.blocks[b]; ok {
		return to
	}
	return b
}

// Clone returns a detached deep copy, and records the copied values in m, which may be nil.
func (op *Op) Clone(m *Mapping) *Op {
	if m == nil {
		m = new(Mapping)
	}
	clone := op.cloneShell(m)
	clone.fillFrom(op, m)
	return clone
}

// CloneInto copies the region's blocks into another, before before or else last. An argument that
// m maps already is left out of its block's copy.
func (r *Region) CloneInto(dest *Region, before *Block, m *Mapping) {
	if m == nil {
		m = new(Mapping)
	}
	// Operands come last, since they may name values that are defined further on.
	blocks := make([]*Block, 0, r.len)
	for b := range r.Blocks() {
		clone := NewBlock()
		m.MapBlock(b, clone)
		for _, arg := range b.args {
			if _, mapped := m.values[arg]; !mapped {
				m.Map(arg, clone.AddArg(arg.typ, arg.Loc()))
			}
		}
		for op := range b.Ops() {
			clone.ops.insert(op.cloneShell(m), nil)
		}
		blocks = append(blocks, clone)
	}
	from := r.first
	for _, b := range blocks {
		for op, clone := from.First(), b.First(); op != nil; op, clone = op.next, clone.next {
			clone.fillFrom(op, m)
		}
		from = from.next
	}
	for _, b := range blocks {
		dest.Insert(b, before)
	}
}

func (op *Op) cloneShell(m *Mapping) *Op {
	clone := allocOp(op.Def, op.Loc, op.NumOperands(), op.NumResults())
	for i, a := range op.Props() {
		clone.setProp(i, a)
	}
	clone.attrs = op.attrs
	for i := range op.results() {
		clone.results()[i].typ = op.results()[i].typ
		m.Map(&op.results()[i], &clone.results()[i])
	}
	if op.more != nil {
		clone.allocMore(len(op.more.regions), len(op.more.successors))
		clone.more.opaque, clone.more.registry = op.more.opaque, op.more.registry
	}
	return clone
}

func (op *Op) fillFrom(from *Op, m *Mapping) {
	for i := range op.uses() {
		op.uses()[i].Set(m.Value(from.Operand(i)))
	}
	for i := range op.NumSuccessors() {
		op.SetSuccessor(i, m.Block(from.Successor(i)))
	}
	for i, r := range from.Regions() {
		r.CloneInto(op.Region(i), nil, m)
	}
}
