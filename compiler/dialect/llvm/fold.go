package llvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func attachFolds(d *ir.Dialect) {
	ICmp.Fold, GEP.Fold = foldICmp, foldGEP
	rewrite.Canonical(d, ExtractValue, "ExtractionsFromLongChain", insertChain().Shortcut)
	ExtractValue.Fold, ShuffleVector.Fold = foldExtractValue, foldShuffle
	Bitcast.Fold, AddrSpaceCast.Fold = foldCastChain, foldCastChain
	ZExt.Fold, Shl.Fold, Or.Fold = foldZExt, foldInts(num.Shl), foldInts(num.Or)
}

// knownInt returns the bits of operand i if it is a constant scalar.
func knownInt(op *ir.Op, known []ir.Attr, i int) (num.Int, bool) {
	t := op.Operand(i).Type()
	if a, ok := known[i].(*ir.IntAttr); ok && ir.IsInt(t) {
		return IntBits(a, ir.BitWidth(t)), true
	}
	return num.Int{}, false
}

func foldInts(kernel *num.IntBinary) func(*ir.Op, []ir.Attr) ir.Mixed {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed {
		x, knowsX := knownInt(op, known, 0)
		if y, knowsY := knownInt(op, known, 1); knowsX && knowsY {
			if value, fault := kernel.Eval(x, y, 0); fault == num.OK {
				return ir.Known(ir.NewInt(op.Type(), value))
			}
		}
		return ir.Mixed{}
	}
}

func foldZExt(op *ir.Op, known []ir.Attr) ir.Mixed {
	if x, ok := knownInt(op, known, 0); ok {
		return ir.Known(ir.NewInt(op.Type(), x.Resize(ir.BitWidth(op.Type()), false)))
	}
	return ir.Mixed{}
}

// x == x => true, and alloca == null => false; likewise for !=
func foldICmp(op *ir.Op, _ []ir.Attr) ir.Mixed {
	predicate, x, y := arith.IntPredicateOf(op), op.Operand(0), op.Operand(1)
	switch {
	case predicate != num.EQ && predicate != num.NE:
	case x == y:
		return ir.Known(arith.Splat(op.Type(), num.Bool(predicate == num.EQ)))
	case x.Op().Is(Alloca) && y.Op().Is(Zero):
		return ir.Known(ir.Bool(predicate == num.NE))
	case x.Op().Is(Zero) && y.Op().Is(Alloca):
		op.SetOperand(0, y)
		op.SetOperand(1, x)
		return op.Result(0).Mixed()
	}
	return ir.Mixed{}
}

// cast(x) => x if that has the type, and cast(cast(x)) => cast(x)
func foldCastChain(op *ir.Op, _ []ir.Attr) ir.Mixed {
	x := op.Operand(0)
	if x.Type() == op.Type() {
		return x.Mixed()
	}
	inner := x.DefinedBy(op.Def)
	if inner == nil || inner.Operand(0) == x {
		return ir.Mixed{}
	}
	x = inner.Operand(0)
	if x.Type() == op.Type() {
		return x.Mixed()
	}
	op.SetOperand(0, x)
	return op.Result(0).Mixed()
}

// p[0] => p, and small constant indices move into the attribute
func foldGEP(op *ir.Op, known []ir.Attr) ir.Mixed {
	indices, operand, changed := Indices(op), 0, false
	for i, index := range indices {
		if index.Value == nil {
			continue
		}
		operand++
		if n, ok := knownInt(op, known, operand); ok && n.SignificantBits() <= constantIndexBits {
			indices[i], changed = Index{Const: n.Int64()}, true
		}
	}
	base := op.Operand(0)
	if len(indices) == 1 && indices[0] == (Index{}) && base.Type() == op.Type() {
		return base.Mixed()
	}
	if !changed {
		return ir.Mixed{}
	}
	operands, raw := splitIndices(base, indices)
	op.SetOperands(operands)
	op.SetAttr("rawConstantIndices", raw)
	return op.Result(0).Mixed()
}

// A shuffle that picks the only lane of its first vector is that vector.
func foldShuffle(op *ir.Op, _ []ir.Attr) ir.Mixed {
	mask, t := op.Ints("mask"), op.Operand(0).Type()
	if len(mask) == 1 && lanes(t) == 1 && !ir.IsScalable(t) && t == op.Type() && mask[0] == 0 {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// An extraction looks through other extractions, constants, and insertions.
func foldExtractValue(op *ir.Op, _ []ir.Attr) ir.Mixed {
	container, position := op.Operand(0), op.Ints("position")
	if outer := container.DefinedBy(ExtractValue); outer != nil && outer != op {
		return retarget(op, outer.Operand(0), slices.Concat(outer.Ints("position"), position))
	}
	if value := container.Constant(); value != nil {
		for _, i := range position {
			value = PartOfConstant(value, int(i))
		}
		return ir.Known(value)
	}
	source := insertChain().Source(op)
	if source == nil {
		return ir.Mixed{}
	}
	if insertion := source.DefinedBy(InsertValue); insertion != nil && len(insertion.Ints("position")) == len(position) {
		return insertion.Operand(1).Mixed()
	}
	return retarget(op, source, position)
}

func insertChain() shaped.InsertChain {
	return shaped.InsertChain{Insert: InsertValue, Extract: ExtractValue, Into: 0, Position: "position"}
}

func retarget(op *ir.Op, container *ir.Value, position []int64) ir.Mixed {
	if container == op.Operand(0) {
		return ir.Mixed{}
	}
	op.SetOperand(0, container)
	op.SetAttr("position", ir.I64Array(position))
	return op.Result(0).Mixed()
}

// PartOfConstant returns part i of a constant aggregate, or nil if it has no attribute of its own.
func PartOfConstant(a ir.Attr, i int) ir.Attr {
	switch a := a.(type) {
	case *ZeroAttr, *UnsetAttr:
		return a
	case *ir.ArrayAttr:
		if i < a.Elems.Len() {
			return a.Elems.At(i)
		}
	case interface {
		ir.ElementsAttr
		At(i int) ir.Attr
	}:
		if shape := a.ShapedType().Shape(); len(shape) == 1 && int64(i) < shape[0] {
			return a.At(i)
		}
	}
	return nil
}
