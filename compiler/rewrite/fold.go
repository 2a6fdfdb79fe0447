package rewrite

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Fold tries to simplify an operation without creating another. It returns a replacement for each
// result, or none and true if it changed the operation in place.
func Fold(op *ir.Op) ([]ir.Mixed, bool) { return FoldWith(op, KnownOperands(op, nil), nil) }

// KnownOperands appends each operand's constant, or nil where it is not one.
func KnownOperands(op *ir.Op, to []ir.Attr) []ir.Attr {
	for i := range op.NumOperands() {
		to = append(to, op.Operand(i).Constant())
	}
	return to
}

// FoldWith is like Fold, given each operand's constant or nil. It appends the replacements to to.
// It tries the operation's hook, then its meaning, and then its traits.
func FoldWith(op *ir.Op, known []ir.Attr, to []ir.Mixed) ([]ir.Mixed, bool) {
	def, inPlace := op.Def, false
	switch {
	case def.Fold != nil:
		m := def.Fold(op, known)
		inPlace = m.Value != nil && m.Value == op.Result(0)
		if m.Ok() && !inPlace {
			return append(to, m), true
		}
	case def.FoldAll != nil:
		all, ok := def.FoldAll(op, known)
		if ok && len(all) > 0 {
			return append(to, all...), true
		}
		inPlace = ok
	case op.Has(ir.ConstantLike):
		if value := op.FindAttr("value"); value != nil {
			return append(to, ir.Known(value)), true
		}
	}
	if inPlace {
		return to, true // known may describe operands that it no longer has
	}
	if def.Eval != nil && op.NumResults() > 0 && !slices.Contains(known, nil) {
		if values := def.Eval.Constants(op, known); values != nil {
			for _, a := range values {
				to = append(to, ir.Known(a))
			}
			return to, true
		}
	}
	if v := foldByTraits(op); v != nil {
		return append(to, v.Mixed()), true
	}
	return to, op.Has(ir.Commutative) && moveConstantsLast(op, known)
}

func foldByTraits(op *ir.Op) *ir.Value {
	if op.NumOperands() == 0 || op.NumResults() != 1 {
		return nil
	}
	x := op.Operand(0)
	switch {
	case x.Type() != op.Type():
	case op.NumOperands() == 2 && op.Has(ir.Idempotent) && x == op.Operand(1):
		return x
	case op.NumOperands() != 1:
	case op.Has(ir.Idempotent) && x.Op().Is(op.Def), ir.As[*ir.Cast](op) != nil:
		return x
	case op.Has(ir.Involution) && x.Op().Is(op.Def):
		return x.Op().Operand(0)
	}
	return nil
}

func moveConstantsLast(op *ir.Op, known []ir.Attr) bool {
	first := slices.IndexFunc(known, func(a ir.Attr) bool { return a != nil })
	if first < 0 || !slices.Contains(known[first:], nil) {
		return false
	}
	var variables, constants []*ir.Value
	for i := first; i < len(known); i++ {
		if known[i] == nil {
			variables = append(variables, op.Operand(i))
		} else {
			constants = append(constants, op.Operand(i))
		}
	}
	for i, v := range append(variables, constants...) {
		op.SetOperand(first+i, v)
	}
	return true
}

// Materialize returns m as a value. For an attribute it builds a constant of type t with the dialect
// of def, and returns nil if that dialect cannot.
func Materialize(b *ir.Builder, def *ir.OpDef, m ir.Mixed, t ir.Type) *ir.Value {
	if m.Value != nil {
		return m.Value
	}
	if constant := newConstant(def.Dialect(), m.Attr, t, b.Loc); constant != nil {
		return b.Insert(constant).Result(0)
	}
	return nil
}

func newConstant(d *ir.Dialect, value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	if d == nil || d.Constant == nil {
		return nil
	}
	return d.Constant(value, t, loc)
}

// materializeAll turns what op folded to into values, or builds nothing and returns nil.
func materializeAll(b *ir.Builder, op *ir.Op, folded []ir.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(folded))
	for i, m := range folded {
		values[i] = m.Value
		if m.Value == nil {
			constant := newConstant(op.Def.Dialect(), m.Attr, op.Result(i).Type(), op.Loc)
			if constant == nil {
				return nil
			}
			values[i] = constant.Result(0)
		}
	}
	for i, m := range folded {
		if m.Value == nil {
			b.Insert(values[i].Op())
		}
	}
	return values
}

// foldInPlaceLimit bounds how often in a row one operation may fold in place.
const foldInPlaceLimit = 64

// CreateOrFold builds an operation and returns its results, unless it folds: then it returns what
// it folds to and leaves no operation behind.
func CreateOrFold(b *ir.Builder, def *ir.OpDef, spec ir.Spec) []*ir.Value {
	op := ir.NewOp(def, b.Loc, spec)
	// A fold may look at the operation's surroundings, but nobody hears of it unless it stays.
	b.Block.Insert(op, b.Before)
	if values := TryFold(b, op); values != nil {
		op.Erase()
		return values
	}
	if b.Inserted != nil {
		b.Inserted(op)
	}
	return op.Results()
}

// NewOrFold is CreateOrFold for an operation with one result of an inferred type.
func NewOrFold(b *ir.Builder, def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return CreateOrFold(b, def, ir.Spec{Operands: operands})[0]
}

// TryFold returns values that can replace op's results, and builds the constants among them. It
// returns nil if op is a constant, does not fold, or folds only in place.
func TryFold(b *ir.Builder, op *ir.Op) []*ir.Value {
	if op.Has(ir.ConstantLike) {
		return nil
	}
	for range foldInPlaceLimit {
		folded, ok := Fold(op)
		if !ok {
			break
		}
		if len(folded) > 0 {
			return materializeAll(b, op, folded)
		}
	}
	return nil
}
