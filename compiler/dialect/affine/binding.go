package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Binding is an affine map with a value for each dimension and then for each symbol. Its methods
// leave it unchanged.
type Binding struct {
	Map      *affinemap.Map
	Operands []*ir.Value
}

// MapAttr is the name of the attribute that holds the map of an operation that has just one.
const MapAttr = "map"

var mapSlot = ir.Required(MapAttr, affinemap.MapAttrKind)

func mapOf(op *ir.Op) *affinemap.Map { return ir.AttrAs[*affinemap.Map](op, MapAttr) }

// BindingOf returns the map of an apply, min, max, load, store or prefetch, with its operands.
func BindingOf(op *ir.Op) Binding {
	m := mapOf(op)
	return Binding{m, op.OperandRange(op.NumOperands()-m.NumInputs(), m.NumInputs())}
}

// bindMixed returns the binding of a map to operands, with the constant attributes moved into the map.
func bindMixed(m *affinemap.Map, operands ...ir.Mixed) Binding {
	var in inputs
	exprs := make([]*affinemap.Expr, len(operands))
	for i, operand := range operands {
		if operand.Value != nil {
			exprs[i] = in.add(operand.Value, i >= m.NumDims)
		} else {
			n, _ := operand.ConstInt()
			exprs[i] = affinemap.Const(n)
		}
	}
	return in.substitute(m, exprs)
}

// dims returns the operands that are dimensions.
func (b Binding) dims() []*ir.Value { return slices.Clip(b.Operands[:b.Map.NumDims]) }

// symbols returns the operands that are symbols.
func (b Binding) symbols() []*ir.Value { return slices.Clip(b.Operands[b.Map.NumDims:]) }

// Operand returns the value of a lone dimension or symbol, and nil for any other expression.
func (b Binding) Operand(e *affinemap.Expr) *ir.Value {
	switch {
	case e.IsDim():
		return b.Operands[e.Pos]
	case e.IsSymbol():
		return b.Operands[b.Map.NumDims+e.Pos]
	}
	return nil
}

func (b Binding) equal(other Binding) bool {
	return b.Map == other.Map && slices.Equal(b.Operands, other.Operands)
}

func (b Binding) withResults(results ...*affinemap.Expr) Binding {
	return Binding{b.Map.WithResults(results...), b.Operands}
}

// spec returns the content of an operation whose map operands follow the leading ones.
func (b Binding) spec(leading ...*ir.Value) ir.Spec {
	return ir.Spec{Operands: append(leading, b.Operands...), Attrs: []ir.NamedAttr{ir.Named(MapAttr, b.Map)}}
}

// input is an operand of a map.
type input struct {
	v  *ir.Value
	as role
}

// inputs collects the operands of a map that is being built.
type inputs struct{ dims, symbols []*ir.Value }

func inputsOf(b Binding) inputs { return inputs{slices.Clone(b.dims()), slices.Clone(b.symbols())} }

// add appends an operand, and returns the expression that stands for it.
func (in *inputs) add(v *ir.Value, as role) *affinemap.Expr {
	if as == symbol {
		in.symbols = append(in.symbols, v)
		return affinemap.Symbol(len(in.symbols) - 1)
	}
	in.dims = append(in.dims, v)
	return affinemap.Dim(len(in.dims) - 1)
}

// absorb appends the operands of b, and returns its results in terms of them.
func (in *inputs) absorb(b Binding) []*affinemap.Expr {
	shifted := b.Map.ShiftDims(len(in.dims), 0).ShiftSymbols(len(in.symbols), 0)
	in.dims, in.symbols = append(in.dims, b.dims()...), append(in.symbols, b.symbols()...)
	return shifted.Results.Slice()
}

func (in *inputs) bind(results []*affinemap.Expr) Binding {
	return Binding{affinemap.New(len(in.dims), len(in.symbols), results...), slices.Concat(in.dims, in.symbols)}
}

// substitute binds m with each of its inputs replaced by an expression; nil for an unused one.
func (in *inputs) substitute(m *affinemap.Map, exprs []*affinemap.Expr) Binding {
	m = m.ReplaceDimsAndSymbols(exprs[:m.NumDims], exprs[m.NumDims:], len(in.dims), len(in.symbols))
	return Binding{m, slices.Concat(in.dims, in.symbols)}
}

// recast gives the other role to each operand with the role from that pick selects. Those come
// after the operands that have the other role already.
func (b Binding) recast(from role, pick func(*ir.Value) bool) Binding {
	var moved []int
	for i, v := range b.Operands {
		if role(i >= b.Map.NumDims) == from && pick(v) {
			moved = append(moved, i)
		}
	}
	if moved == nil {
		return b
	}
	var in inputs
	exprs := make([]*affinemap.Expr, len(b.Operands))
	for i, v := range b.Operands {
		if _, found := slices.BinarySearch(moved, i); !found {
			exprs[i] = in.add(v, i >= b.Map.NumDims)
		}
	}
	for _, i := range moved {
		exprs[i] = in.add(b.Operands[i], !from)
	}
	return in.substitute(b.Map, exprs)
}

func isSymbol(v *ir.Value) bool {
	valid, _ := classify(v, symbol)
	return valid
}

func isOnlyDimension(v *ir.Value) bool {
	if valid, certain := classify(v, symbol); valid || !certain {
		return false
	}
	valid, _ := classify(v, dimension)
	return valid
}

// Canonical returns the binding with each operand a symbol if it can be, and with no operand that
// is unused, repeated or constant.
func (b Binding) Canonical() Binding {
	if len(b.Operands) == 0 {
		return b
	}
	b = b.recast(dimension, isSymbol).recast(symbol, isOnlyDimension)
	var in inputs
	seen := map[input]*affinemap.Expr{}
	exprs := make([]*affinemap.Expr, len(b.Operands))
	for i, used := range b.Map.UsedInputs() {
		key := input{b.Operands[i], i >= b.Map.NumDims}
		if n, constant := key.v.ConstInt(); constant {
			exprs[i] = affinemap.Const(n)
		} else {
			exprs[i] = seen[key]
			if used && exprs[i] == nil {
				exprs[i] = in.add(key.v, key.as)
				seen[key] = exprs[i]
			}
		}
	}
	if len(seen) == len(b.Operands) {
		return b
	}
	canonical := in.substitute(b.Map, exprs)
	replace := func(e *affinemap.Expr) *affinemap.Expr {
		return e.ReplaceDimsAndSymbols(exprs[:b.Map.NumDims], exprs[b.Map.NumDims:])
	}
	for _, e := range b.Map.Results.All() {
		if canonical.maySplitDividend(e, replace) {
			return b
		}
	}
	return canonical
}
