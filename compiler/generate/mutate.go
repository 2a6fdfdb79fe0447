package generate

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Mutate returns a module in generic form that differs from the text in a few places, or "" if it
// finds none. Operations of dialects that the registry lacks must be in generic form. The result is
// valid as far as the registry can tell, but it may have undefined behaviour or a race, and may not end.
func Mutate(seed uint64, text string, registry *ir.Registry) string {
	m := mutator{palette: newPalette(rand.New(rand.NewPCG(seed, 0))), registry: registry}
	file := load(text, m.registry)
	if file == nil {
		return ""
	}
	original := printGeneric(file)
	text = original
	const attempts = 12
	for wanted, left := oneOf(m.Rand, 1, 1, 2, 3), attempts; wanted > 0 && left > 0; left-- {
		if mutant := m.mutate(text); mutant != text && load(mutant, m.registry) != nil {
			text = mutant
			wanted--
		}
	}
	if text == original {
		return ""
	}
	return text
}

type mutator struct {
	palette
	registry *ir.Registry
	ops      []*ir.Op // of the module that is being changed
}

func printGeneric(file *syntax.File) string {
	return string(syntax.Print(file.Op, syntax.PrintOptions{Generic: true, AssumeVerified: true, Resources: file.Resources}))
}

// mutate makes one change, which may leave the module invalid or as it was.
func (m *mutator) mutate(text string) string {
	if m.IntN(4) == 0 {
		return m.retype(text)
	}
	file := load(text, m.registry)
	m.ops = slices.DeleteFunc(slices.Collect(file.Op.All()), func(op *ir.Op) bool { return op == file.Op })
	if len(m.ops) > 0 {
		change := oneOf(m.Rand, m.rewire, m.rewire, m.swapOperands, m.duplicate, m.bypass, m.moveUp,
			m.changeAttr, m.changeAttr, m.changeAttr, m.rename, m.interpose)
		change(oneOf(m.Rand, m.ops...))
	}
	return printGeneric(file)
}

// retype changes one size or one element type wherever it is, so that the types still agree.
func (m *mutator) retype(text string) string {
	if m.IntN(2) == 0 {
		scalars := regexp.MustCompile(`(?:\b|x)(?:i\d+|f16|bf16|f32|f64)\b`)
		found := scalars.FindAllString(text, -1)
		if len(found) == 0 {
			return text
		}
		old := strings.TrimPrefix(oneOf(m.Rand, found...), "x")
		with := oneOf(m.Rand, "f16", "bf16", "f32", "f64", "f80", "f8E4M3FN", "i32", "complex<f32>")
		if isInt(old) {
			with = oneOf(m.Rand, "i1", "i3", "i8", "i32", "i64", "i128", "ui8", "index", "f32")
		}
		// The type of a dense array is a part of its operation's declaration.
		return regexp.MustCompile(`(array<)?(\b|x)`+old+`\b`).ReplaceAllStringFunc(text, func(match string) string {
			if strings.HasPrefix(match, "array<") {
				return match
			}
			return strings.TrimSuffix(match, old) + with
		})
	}
	shapes := regexp.MustCompile(`<(?:[\d?]+x)+`)
	found := shapes.FindAllString(text, -1)
	if len(found) == 0 {
		return text
	}
	sizes := func(shape string) []string { return strings.SplitAfter(shape[1:], "x") }
	chosen := sizes(oneOf(m.Rand, found...))
	old, with := chosen[m.IntN(len(chosen)-1)], oneOf(m.Rand, "0x", "1x", "1x", "?x", "3x", "")
	return shapes.ReplaceAllStringFunc(text, func(shape string) string {
		return "<" + strings.Join(mapped(sizes(shape), func(size string) string {
			if size == old {
				return with
			}
			return size
		}), "")
	})
}

// rewire gives an operand another value of its type.
func (m *mutator) rewire(op *ir.Op) {
	if op.NumOperands() == 0 {
		return
	}
	i := m.IntN(op.NumOperands())
	old := op.Operand(i)
	others := slices.DeleteFunc(visibleAt(op), func(v *ir.Value) bool { return v == old || v.Type() != old.Type() })
	if len(others) > 0 {
		op.SetOperand(i, oneOf(m.Rand, others...))
	}
}

func (m *mutator) swapOperands(op *ir.Op) {
	if n := op.NumOperands(); n > 1 {
		i, j := m.IntN(n), m.IntN(n)
		if a, b := op.Operand(i), op.Operand(j); a.Type() == b.Type() {
			op.SetOperand(i, b)
			op.SetOperand(j, a)
		}
	}
}

// isMovable reports whether an operation is surely no terminator and no symbol.
func isMovable(op *ir.Op) bool { return op.Next() != nil && op.FindAttr("sym_name") == nil }

// duplicate repeats an operation, on its own result where the types allow.
func (m *mutator) duplicate(op *ir.Op) {
	if !isMovable(op) {
		return
	}
	first := ir.Before(op).Clone(op, nil)
	for i, operand := range op.Operands() {
		if first.NumResults() > 0 && operand.Type() == first.Result(0).Type() && m.IntN(2) == 0 {
			op.SetOperand(i, first.Result(0))
		}
	}
}

// bypass erases an operation, and gives its users other values.
func (m *mutator) bypass(op *ir.Op) {
	if !isMovable(op) {
		return
	}
	others := append(op.Operands(), visibleAt(op)...)
	for _, result := range op.Results() {
		if i := slices.IndexFunc(others, func(v *ir.Value) bool { return v.Type() == result.Type() }); i >= 0 {
			result.ReplaceUses(others[i])
		}
	}
	if op.Unused() {
		op.Erase()
	}
}

// moveUp puts an operation before the one above it, or before its parent.
func (m *mutator) moveUp(op *ir.Op) {
	target := op.Prev()
	if target == nil {
		target = op.Parent()
	}
	visible := visibleAt(target)
	isHidden := func(v *ir.Value) bool { return !slices.Contains(visible, v) }
	if isMovable(op) && target.Block() != nil && len(op.Regions()) == 0 && !slices.ContainsFunc(op.Operands(), isHidden) {
		op.MoveBefore(target)
	}
}

// rename replaces an operation with another of its dialect, on the same operands.
func (m *mutator) rename(op *ir.Op) {
	if len(op.Regions()) > 0 || !isMovable(op) {
		return
	}
	var defs []*ir.OpDef
	if !op.Has(ir.Unregistered) {
		defs = slices.DeleteFunc(op.Def.Dialect().Ops(), func(def *ir.OpDef) bool {
			return !isPlain(def) || len(def.Operands) != len(op.Def.Operands) || len(def.Results) != len(op.Def.Results)
		})
	}
	for _, other := range m.ops {
		if other.DialectName() == op.DialectName() && other.NumOperands() == op.NumOperands() && other.NumResults() == op.NumResults() {
			defs = append(defs, other.Def)
		}
	}
	spec := ir.Spec{Operands: op.Operands(), Types: op.ResultTypes(), Exact: true}
	def := oneOf(m.Rand, defs...)
	spec.Attrs = slices.DeleteFunc(op.Attrs(), func(a ir.NamedAttr) bool { return op.Def.Declares(a.Name) && !def.Declares(a.Name) })
	renamed := ir.Before(op).Create(def, spec)
	if op.Has(ir.Unregistered) && renamed.Has(ir.Unregistered) {
		renamed.SetOpaqueProps(op.OpaqueProps())
	}
	op.ReplaceUses(renamed.Results()...)
	op.Erase()
}

// interpose passes an operand through a new operation of a dialect that the module uses.
func (m *mutator) interpose(op *ir.Op) {
	function, dialect := op.ParentWith(ir.Isolated), oneOf(m.Rand, m.ops...).Def.Dialect()
	if function == nil || !function.IsFunction() || dialect == nil {
		return
	}
	maker := newOpMaker(m.Rand, function, []*ir.Dialect{dialect}, nil)
	maker.interpose(op)
	_, results := function.Signature()
	function.SetSignature(function.Body().ArgTypes(), results)
}

func (m *mutator) changeAttr(op *ir.Op) {
	if props := op.OpaqueProps(); props != nil && !op.IsFunction() {
		op.SetOpaqueProps(m.changed(props))
		return
	}
	attrs := slices.DeleteFunc(op.Attrs(), func(a ir.NamedAttr) bool { return a.Name == ir.OperandSizesAttr })
	if len(attrs) == 0 {
		return
	}
	attr := oneOf(m.Rand, attrs...)
	if m.IntN(8) == 0 {
		op.SetAttr(attr.Name, nil)
	} else {
		op.SetAttr(attr.Name, m.changed(attr.Value))
	}
}

// nearby gives no huge number, for which a pass might rightly take all the time or memory there is.
func (m *mutator) nearby(n int64) int64 {
	return oneOf(m.Rand, 0, 0, 1, 1, -1, 2, n+1, n-1, n*2, -n)
}

// changed returns an attribute of the same class, which may be the same one.
func (m *mutator) changed(attr ir.Attr) ir.Attr {
	switch a := attr.(type) {
	case *ir.IntAttr:
		return ir.IntOf(a.Type(), m.nearby(a.Int64()))
	case *ir.EnumAttr:
		return a.Enum.Attr(oneOf(m.Rand, a.Enum.Cases...).Value)
	case *ir.DenseArrayAttr:
		switch a.Elem {
		case ir.Type(ir.I32):
			return ir.I32Array(changedList(m, a.Ints(), m.nearby))
		case ir.Type(ir.I64):
			return ir.I64Array(changedList(m, a.Ints(), m.nearby))
		}
	case *ir.ArrayAttr:
		return ir.Array(changedList(m, a.Elems.Slice(), m.changed)...)
	case *ir.DictAttr:
		if a.Len() > 0 {
			entry := oneOf(m.Rand, a.All()...)
			return a.With(entry.Name, m.changed(entry.Value))
		}
	case *affinemap.Map:
		return a.WithResults(changedList(m, a.Results.Slice(), m.changedExpr)...)
	case ir.TypedAttr:
		if other := m.constant(a.Type()); other != nil {
			return other
		}
	}
	return attr
}

func (m *mutator) changedExpr(e *affinemap.Expr) *affinemap.Expr {
	if e.IsConst() || m.IntN(3) == 0 {
		return affinemap.Const(oneOf[int64](m.Rand, 0, 0, 1, 2, -1, 7))
	}
	two := affinemap.Const(2)
	return oneOf(m.Rand, e.Add(affinemap.Const(oneOf[int64](m.Rand, 1, -1))), e.Mul(two), e.FloorDiv(two), e.Mod(two))
}

// changedList changes, drops, repeats or swaps entries of a list that the caller owns.
func changedList[T any](m *mutator, list []T, change func(T) T) []T {
	if len(list) == 0 {
		return list
	}
	i, j := m.IntN(len(list)), m.IntN(len(list))
	switch m.IntN(8) {
	case 0:
		return slices.Delete(list, i, i+1)
	case 1:
		return slices.Insert(list, i, list[j])
	case 2, 3:
		list[i], list[j] = list[j], list[i]
	default:
		list[i] = change(list[i])
	}
	return list
}
