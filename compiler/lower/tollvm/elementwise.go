package tollvm

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// maxUnrolled bounds how many rows or elements of one vector get operations of their own.
const maxUnrolled = 1 << 16

var (
	errTooLarge    = errors.New("its vector is too large to unroll")
	errFloatAsBits = errors.New("LLVM has no arithmetic on its float type")
)

// rowBuilder builds a result of type t from operands that are scalars or one-dimensional vectors.
type rowBuilder func(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value

// elementwise makes the pattern of an operation that maps over vectors.
func elementwise(build rowBuilder) pattern {
	return func(l *lowering, op *ir.Op) error {
		if l.hasFloatAsBits(op) {
			return errFloatAsBits
		}
		return l.byRows(op, build)
	}
}

// byRows builds op's result. A vector of several dimensions is an array of rows, each built alone.
func (l *lowering) byRows(op *ir.Op, build rowBuilder) error {
	t, err := l.resultType(op)
	if err != nil {
		return err
	}
	if !l.hasRows(op) {
		return l.replace(op, build(l, op, t, l.r.In))
	}
	shape := ir.ShapeOf(op.Type())
	shape = shape[:len(shape)-1]
	if n, ok := ir.ShapeProduct(shape); !ok || n > maxUnrolled {
		return errTooLarge
	}
	result, in := l.poison(t), make([]*ir.Value, len(l.r.In))
	interp.EachIndex(shape, func(position []int64) {
		for i, v := range l.r.In {
			in[i] = v
			if ir.Is[*llvm.ArrayType](v.Type()) {
				in[i] = l.extract(v, position...)
			}
		}
		result = l.insert(result, build(l, op, fieldType(t, position...), in), position...)
	})
	return l.replace(op, result)
}

func (l *lowering) hasRows(op *ir.Op) bool {
	return op.NumOperands() > 0 && ir.IsVector(op.Operand(0).Type()) && ir.Rank(op.Operand(0).Type()) > 1
}

// hasFloatAsBits reports whether op uses a float type that becomes an integer.
func (l *lowering) hasFloatAsBits(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if isFloatAsBits(ir.ElemOrSelf(op.Operand(i).Type())) {
			return true
		}
	}
	return isFloatAsBits(ir.ElemOrSelf(op.Type()))
}

// renamed makes the pattern of an operation that has an equal in the llvm dialect.
func renamed(def *ir.OpDef) pattern {
	rename := renamedBits(def)
	return func(l *lowering, op *ir.Op) error {
		if l.hasFloatAsBits(op) {
			return errFloatAsBits
		}
		return rename(l, op)
	}
}

// renamedBits is like renamed for an operation that moves floats and does not compute with them.
func renamedBits(def *ir.OpDef) pattern {
	row := func(l *lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value { return l.like(op, def, t, in...) }
	return func(l *lowering, op *ir.Op) error {
		if l.hasRows(op) {
			return l.byRows(op, row)
		} else if def == llvm.Constant && ir.IsMemRef(op.Type()) {
			return noForm(op.Type())
		}
		return l.r.Rename(op, def, flagsFor(op, def))
	}
}

// dropAttrs makes a pattern leave out the attributes that the operation does not declare.
func dropAttrs(p pattern) pattern {
	return func(l *lowering, op *ir.Op) error {
		attrs := op.Discardable()
		op.SetDiscardable(nil)
		err := p(l, op)
		if err != nil {
			op.SetDiscardable(attrs)
		}
		return err
	}
}

// like builds a def with the flags and attributes of op.
func (l *lowering) like(op *ir.Op, def *ir.OpDef, t ir.Type, in ...*ir.Value) *ir.Value {
	return l.with(def, t, convert.CarriedAttrs(op, def, flagsFor(op, def)), in...)
}

// flagsFor returns op's fast-math or overflow flags as def takes them. Both dialects have the same
// names for the flags.
func flagsFor(op *ir.Op, def *ir.OpDef) ir.NamedAttr {
	at := slices.IndexFunc(op.Props(), func(a ir.Attr) bool { _, ok := a.(*ir.EnumAttr); return ok })
	if at < 0 {
		return ir.NamedAttr{}
	}
	switch flags := op.Props()[at].(*ir.EnumAttr); {
	case flags.Enum == arith.Overflow:
		return ir.Named(arith.OverflowAttr, llvm.Overflow.Attr(flags.Value))
	case flags.Enum != arith.FastMath:
		return ir.NamedAttr{}
	case !def.Declares(llvm.FastMathAttr):
		return ir.Named(arith.FastMathAttr, flags)
	default:
		bits, _ := llvm.FastMath.Parse(arith.FastMath.Name(flags.Value))
		return ir.Named(llvm.FastMathAttr, llvm.FastMath.Attr(bits))
	}
}
