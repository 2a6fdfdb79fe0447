package tools_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Changing bytes seldom gets past the parser. Changing an operation's parts reaches every verifier,
// and whatever they let through must print, transform and run without a panic.
func FuzzMutations(f *testing.F) {
	addSuite(f, func(text []byte) { f.Add(text, digest(text)) })
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) { checkMutant(t, text, seed) })
}

func checkMutant(t testing.TB, text []byte, seed uint64) {
	module, err := loadText(text)
	if err != nil {
		return
	}
	m := newMutator(module, seed)
	for range 1 + m.IntN(2) {
		m.mutate(choose(m, m.ops))
	}
	text = syntax.Print(module, syntax.PrintOptions{Generic: true, LocalScope: true})
	t.Logf("the mutant:\n%s", text)
	if module, err = loadText(text); err != nil {
		return
	}
	checkRoundTrip(t, module)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, _ = compare.New(module, compare.Options{Effort: 10}).Compare(ctx, module)
	checkPasses(t, module, seed)
}

// A mutator puts one part of a module in place of another.
type mutator struct {
	*rand.Rand
	ops    []*ir.Op
	values []*ir.Value
	types  []ir.Type
	attrs  []ir.Attr
}

func choose[T any](m *mutator, from []T) T { return from[m.IntN(len(from))] }

func newMutator(module *ir.Op, seed uint64) *mutator {
	m := &mutator{Rand: rand.New(rand.NewPCG(seed, 0)), ops: slices.Collect(module.All())}
	m.types = []ir.Type{ir.I1, ir.Int(0), ir.Int(129), ir.UInt(8), ir.Index, ir.F32, ir.None}
	m.attrs = []ir.Attr{nil, nil, ir.Unit, ir.Array(), ir.Str("")}
	for _, op := range m.ops {
		m.values = append(m.values, op.Results()...)
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				m.values = append(m.values, b.Args()...)
			}
		}
		for _, attr := range op.Attrs() {
			m.attrs = append(m.attrs, attr.Value)
		}
	}
	m.types = append(m.types, ir.TypesOf(m.values)...)
	return m
}

func (m *mutator) mutate(op *ir.Op) {
	switch kind, operands := m.IntN(10), op.Operands(); {
	case kind < 3 && len(op.Def.Attrs) > 0:
		name := choose(m, op.Def.Attrs).Name
		op.SetAttr(name, m.attr(op.Attr(name)))
	case kind == 3 && len(op.Regions()) > 0:
		m.mutateRegion(choose(m, op.Regions()))
	case kind < 6 && len(operands) > 0:
		op.SetOperand(m.IntN(len(operands)), choose(m, m.values))
	case kind == 6 && len(m.values) > 0:
		m.resizeOperands(op)
	case len(m.values) > 0:
		m.retype(choose(m, m.values))
	}
}

func (m *mutator) resizeOperands(op *ir.Op) {
	operands := append(op.Operands(), choose(m, m.values))
	operands = operands[:max(len(operands)-2*m.IntN(2), 0)]
	if sizes := ir.FindAttrAs[*ir.DenseArrayAttr](op, ir.OperandSizesAttr).Ints(); len(sizes) > 0 {
		sizes[m.IntN(len(sizes))] += int64(len(operands) - op.NumOperands())
		op.SetAttr(ir.OperandSizesAttr, ir.I32Array(sizes))
	}
	op.SetOperands(operands)
}

func (m *mutator) mutateRegion(r *ir.Region) {
	switch {
	case r.Empty() || m.IntN(4) == 0:
		r.AddBlock()
	case m.IntN(3) == 0:
		r.Entry().AddArg(choose(m, m.types), ir.Loc{})
	case m.IntN(2) == 0 && r.Last().Last() != nil && r.Last().NumSuccs() == 0:
		r.Last().Last().Detach()
	default:
		new(ir.Region).Splice(r, nil)
	}
}

// retype changes the type of one value or of all that share it, and keeps functions' types in step.
func (m *mutator) retype(v *ir.Value) {
	from, to, all := v.Type(), m.typ(v.Type()), m.IntN(2) == 0
	for _, other := range m.values {
		if other == v || all && other.Type() == from {
			other.SetType(to)
		}
	}
	for _, op := range m.ops {
		if op.Name() == "func.func" && op.Body() != nil && op.Region(0).Last().Last() != nil {
			op.SetAttr(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(op.Body().ArgTypes(), op.Region(0).Last().Last().OperandTypes())))
		}
	}
}

func (m *mutator) number() int64 {
	return choose(m, []int64{0, 0, 1, 2, 3, -1, 64, ir.Dynamic, math.MaxInt64, 1 << 31})
}

func (m *mutator) numbers(list []int64) []int64 {
	list = append(slices.Clone(list), m.number())
	list[m.IntN(len(list))] = m.number()
	return list[:max(len(list)-choose(m, []int{0, 1, 1, 1, 2}), 0)]
}

func (m *mutator) typ(t ir.Type) ir.Type {
	var shaped ir.Shaped
	var err error
	switch old, ok := t.(ir.Shaped); {
	case m.IntN(4) == 0:
		return choose(m, m.types)
	case ok && m.IntN(3) == 0:
		shaped, err = old.WithElem(choose(m, m.types))
	case ok:
		shaped, err = old.WithShape(m.numbers(old.Shape()))
	case m.IntN(2) == 0:
		shaped, err = ir.Vector([]int64{2}, t)
	default:
		shaped, err = ir.Tensor(m.numbers(nil), t, nil)
	}
	if err != nil {
		return choose(m, m.types)
	}
	return shaped
}

func (m *mutator) attr(old ir.Attr) ir.Attr {
	switch a := old.(type) {
	case *ir.IntAttr:
		return ir.IntOf(a.Type(), m.number())
	case *ir.TypeAttr:
		return ir.TypeOf(m.typ(a.Value))
	case *ir.DenseArrayAttr:
		if a.Elem == ir.Type(ir.I64) {
			return ir.I64Array(m.numbers(a.Ints()))
		} else if a.Elem == ir.Type(ir.I32) {
			return ir.I32Array(m.numbers(a.Ints()))
		}
	case *ir.ArrayAttr:
		if elems := a.Elems.Slice(); len(elems) > 0 {
			i := m.IntN(len(elems))
			elems[i] = m.attr(elems[i])
			if elems[i] == nil || m.IntN(4) == 0 {
				elems = slices.Delete(elems, i, i+1)
			}
			return ir.Array(elems...)
		}
	}
	return choose(m, m.attrs)
}
