package tollvm

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// vectorMemory builds the accesses of one operation to the rows of a vector in a memref.
type vectorMemory struct {
	*lowering
	op      vectorOp
	t       *ir.MemRefType
	base    *ir.Value // the memref
	indices []*ir.Value
	first   *ir.Value // the address of the element that the indices name
	strides []int64
	row     *ir.VectorType
	stored  *rows // nil for an operation that reads
}

// memoryOf starts on an operation with a "base", whose indices are in the named slot.
func (l *lowering) memoryOf(op vectorOp, slot string) (*vectorMemory, error) {
	m := &vectorMemory{lowering: l, op: op, t: memref.TypeOf(op.Get("base")), row: l.vectorRow(vector.MovedType(op.Op))}
	if m.t == nil {
		return nil, noForm(op.Get("base").Type())
	}
	m.base = l.r.Value(op.Get("base"))
	for _, index := range op.Group(slot) {
		m.indices = append(m.indices, l.r.Value(index))
	}
	m.first = l.address(m.t, m.base, m.indices, false)
	m.strides, _, _ = m.t.Strides()
	if op.NumResults() == 0 {
		m.stored = l.rowsOf(op.Get("valueToStore"))
	} else if !ir.IsVector(op.Type()) {
		return nil, noForm(op.Type())
	}
	return m, nil
}

// eachRow reads or writes each row of the vector, and returns the operation's results.
func (m *vectorMemory) eachRow(access func(i int, position []int64) *ir.Value) ([]*ir.Value, error) {
	if m.stored == nil {
		return one(m.fromRows(m.op.Type(), access))
	}
	eachRow(vector.MovedType(m.op.Op), func(i int, position []int64) { access(i, position) })
	return nil, nil
}

func (m *vectorMemory) stride(dim int) *ir.Value {
	return m.staticOr(m.strides[dim], m.base, stridesField, int64(dim))
}

// addressAt returns the address of the element that is some steps from the first along some of the
// memref's dimensions.
func (m *vectorMemory) addressAt(dims []int, steps []int64) *ir.Value {
	var fixed int64
	address, elem := m.first, m.convert(m.t.Elem())
	for i, n := range steps {
		switch dim := dims[i]; {
		case dim == vector.Broadcasted || n == 0:
		case m.strides[dim] == ir.Dynamic:
			address = m.step(address, elem, m.New(llvm.Mul, m.stride(dim), m.index(n)), false)
		default:
			fixed += n * m.strides[dim]
		}
	}
	switch {
	case fixed == 0:
		return address
	case fixed > 0 && fixed < 1<<28: // a constant index of llvm.getelementptr has 29 bits
		return m.gep(address, elem, ir.KnownIndex(fixed))
	}
	return m.step(address, elem, m.index(fixed), false)
}

// addresses builds a row of addresses, which are each some steps from start along a dimension.
func (m *vectorMemory) addresses(start, steps *ir.Value, dim int) *ir.Value {
	if dim >= 0 && m.strides[dim] != 1 {
		wide := withElem(steps.Type(), m.indexType)
		steps = m.New(llvm.Mul, m.resize(steps, wide, llvm.SExt), m.splat(wide, m.stride(dim)))
	}
	pointers := withElem(steps.Type(), start.Type())
	return llvm.NewVectorGEP(m.Builder, pointers, m.convert(m.t.Elem()), start, steps)
}

// rowAddress returns where a row is that runs from start along a dimension: at start itself, or at a
// row of addresses if its lanes are not laid out as those of a vector. LLVM packs the lanes of a vector,
// while each element of a memref takes whole bytes.
func (m *vectorMemory) rowAddress(start *ir.Value, dim int) *ir.Value {
	elem := m.row.Elem()
	packed := !ir.IsIntOrFloat(elem) || int64(ir.BitWidth(elem)) == 8*m.layout.SizeOf(elem)
	if dim < 0 || m.strides[dim] == 1 && packed || rowWidth(m.row) == 1 && !m.row.IsScalable() {
		return start
	}
	return m.addresses(start, m.laneNumbers(withElem(m.row, m.indexType)), dim)
}

// alignment returns what is known of the address of a row. A vector in a memref of scalars is aligned
// only as its elements are.
func (m *vectorMemory) alignment(address *ir.Value) int64 {
	natural := m.layout.AlignOf(m.convert(m.t.Elem()))
	promised := int64(0)
	if m.op.Def.AttrIndex("alignment") >= 0 {
		promised = m.op.Int("alignment")
	}
	switch gathers := m.op.Is(vector.Gather) || m.op.Is(vector.Scatter); {
	case promised != 0 && (gathers || address == m.first):
		return promised
	case promised != 0:
		return min(promised, natural)
	case m.vectorAlignment && m.op.Def.AttrIndex("alignment") >= 0 && (gathers || address == m.first):
		return m.layout.AlignOf(m.row)
	}
	return natural
}

// access reads a row of type t, or writes row i, in the lanes that are set in a mask that may be nil.
// The other lanes of what it reads come from passthru.
func (m *vectorMemory) access(i int, t *ir.VectorType, address, mask, passthru *ir.Value) *ir.Value {
	scattered := ir.IsVector(address.Type())
	if mask == nil && !scattered {
		attrs := []ir.NamedAttr{ir.Named("alignment", ir.IntOf(ir.I64, m.alignment(address)))}
		if (m.op.Is(vector.Load) || m.op.Is(vector.Store)) && m.op.Flag("nontemporal") {
			attrs = append(attrs, ir.Named("nontemporal", ir.Unit))
		}
		if m.stored == nil {
			return m.with(llvm.Load, t, attrs, address)
		}
		m.Create(llvm.Store, ir.Spec{Operands: []*ir.Value{m.stored.row(i), address}, Attrs: attrs})
		return nil
	}
	if mask == nil {
		mask = m.integer(withElem(t, ir.I1), 1)
	}
	read, write := "masked.load", "masked.store"
	if scattered {
		read, write = "masked.gather", "masked.scatter"
	}
	attrs := []ir.NamedAttr{ir.Named("alignment", ir.IntOf(ir.I32, min(m.alignment(address), 1<<30)))}
	if m.stored != nil {
		m.Create(llvm.Intrinsic(write), ir.Spec{Operands: []*ir.Value{m.stored.row(i), address, mask}, Attrs: attrs})
		return nil
	}
	if passthru == nil {
		passthru = m.poison(t)
	}
	return m.with(llvm.Intrinsic(read), t, attrs, address, mask, passthru)
}

var errUnequalLanes = errors.New("its vectors differ in shape")

// lanewiseRows returns the rows of each named operand, or nil for one that the operation does not
// declare. Each must have the shape of the vector that it moves.
func (m *vectorMemory) lanewiseRows(names ...string) ([]*rows, error) {
	all := make([]*rows, len(names))
	for i, name := range names {
		if _, declared := m.op.Def.Part(name); !declared {
			continue
		}
		if !slices.Equal(vector.DimsOf(m.op.Get(name).Type()), vector.DimsOf(vector.MovedType(m.op.Op))) {
			return nil, errUnequalLanes
		}
		all[i] = m.rowsOf(m.op.Get(name))
	}
	return all, nil
}

// buildAccess builds the loads and the stores whose vector lies along the last dimensions of a memref.
func buildAccess(l *lowering, op vectorOp) ([]*ir.Value, error) {
	m, err := l.memoryOf(op, "indices")
	if err != nil {
		return nil, err
	}
	moved := vector.MovedType(op.Op)
	if m.t.Elem() == ir.Type(moved) {
		return m.eachRow(func(i int, position []int64) *ir.Value {
			return m.access(i, m.row, m.within(m.first, position), nil, nil)
		})
	}
	operands, err := m.lanewiseRows("mask", "pass_thru")
	if err != nil {
		return nil, err
	}
	mask, passthru, last := operands[0], operands[1], m.t.Rank()-1
	packs := op.Is(vector.ExpandLoad) || op.Is(vector.CompressStore)
	if packs && last >= 0 && m.strides[last] != 1 {
		return nil, errors.New("the last stride of its memref is not 1")
	}
	dims := make([]int, moved.Rank())
	for i := range dims {
		dims[i] = max(m.t.Rank()-len(dims)+i, vector.Broadcasted)
	}
	return m.eachRow(func(i int, position []int64) *ir.Value {
		start := m.addressAt(dims, position)
		switch {
		case !packs:
			return m.access(i, m.row, m.rowAddress(start, last), mask.row(i), passthru.row(i))
		case m.stored == nil:
			return m.NewAs(llvm.Intrinsic("masked.expandload"), m.row, start, mask.row(i), passthru.row(i))
		}
		m.Do(llvm.Intrinsic("masked.compressstore"), m.stored.row(i), start, mask.row(i))
		return nil
	})
}

// within returns the address of a row in an element that is a vector.
func (m *vectorMemory) within(element *ir.Value, position []int64) *ir.Value {
	if !slices.ContainsFunc(position, func(n int64) bool { return n != 0 }) {
		return element
	}
	indices := []ir.Mixed{ir.KnownIndex(0)}
	for _, n := range position {
		indices = append(indices, ir.KnownIndex(n))
	}
	return m.gep(element, m.convert(m.t.Elem()), indices...)
}

func buildGather(l *lowering, op vectorOp) ([]*ir.Value, error) {
	m, err := l.memoryOf(op, "offsets")
	if err != nil {
		return nil, err
	}
	operands, err := m.lanewiseRows("indices", "mask", "pass_thru")
	if err != nil {
		return nil, err
	}
	steps, mask, passthru, outer := operands[0], operands[1], operands[2], l.rowsOf(op.mask)
	return m.eachRow(func(i int, _ []int64) *ir.Value {
		return m.access(i, m.row, m.addresses(m.first, steps.row(i), m.t.Rank()-1), m.both(outer.row(i), mask.row(i)), passthru.row(i))
	})
}
