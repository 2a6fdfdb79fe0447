// Package tolinalg lowers the migraphx dialect to linalg on tensors.
//
// Between migraphx operations a value is its logical tensor. Wherever any other operation or a block
// has it, as at a function's boundary, it is the flat tensor of its memory. The pass first replaces
// each operation by its expansion between two markers, and then turns the markers that do not cancel
// into reads and writes of memory.
package tolinalg

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/migraphx"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Pass is --migraphx-to-linalg.
var Pass = &pass.Def{
	Name:    "migraphx-to-linalg",
	Title:   "MIGraphXToLinalgPass",
	Summary: "Replace the migraphx dialect by linalg on tensors, with flat tensors at function boundaries",
	Run: func(_ *pass.Run, root *ir.Op) error {
		var own, others []*ir.Op
		root.WalkDown(func(op *ir.Op) bool {
			if isOwn(op) {
				own = append(own, op)
			} else {
				others = append(others, op)
			}
			return true
		})
		if err := check(own, others); err != nil {
			return err
		}
		l := lowering{logical: map[*ir.Value]*ir.Value{}}
		for _, op := range own {
			l.expand(op)
		}
		l.finish(others)
		return nil
	},
}

func isOwn(op *ir.Op) bool { return op.Def.Dialect() == migraphx.Dialect }

// definedBy returns an operation's results and the arguments of its blocks.
func definedBy(op *ir.Op) []*ir.Value {
	values := op.Results()
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			values = append(values, block.Args()...)
		}
	}
	return values
}

// check finds what cannot be lowered, before anything has changed.
func check(own, others []*ir.Op) error {
	for _, op := range own {
		if err := migraphx.CanExpand(op); err != nil {
			return illegal(op, err)
		}
	}
	for _, op := range others {
		if op.Has(ir.ConstantLike) && ir.Is[ir.ElementsAttr](op.ConstantAttr()) && migraphx.TypeOf(op.Result(0)) != nil {
			return illegal(op, op.Errorf("cannot be lowered: use 'migraphx.literal' for a constant of this type"))
		}
		types := slices.Concat(op.OperandTypes(), ir.TypesOf(definedBy(op)))
		if op.IsFunction() {
			types = append(types, slices.Concat(op.Signature())...)
		}
		for _, t := range types {
			if t, ok := t.(*migraphx.ShapedType); ok {
				if _, err := t.Memory(); err != nil {
					return illegal(op, op.Errorf("cannot be lowered: %v", err))
				}
			}
		}
		for _, v := range op.Operands() {
			if source := v.Op(); source != nil && isOwn(source) && migraphx.TypeOf(v) != nil {
				if err := canWrite(v); err != nil {
					return illegal(source, err)
				}
			}
		}
	}
	return nil
}

func illegal(op *ir.Op, why error) error {
	return errors.Join(why, op.PlainErrorf("failed to legalize operation '%s' that was explicitly marked illegal", op.Name()))
}

type lowering struct {
	logical       map[*ir.Value]*ir.Value // the marker that reads each shaped value
	reads, writes []*ir.Op                // the markers
}

func (l *lowering) expand(op *ir.Op) {
	b := ir.Before(op)
	switch op.Def {
	case migraphx.AsLogicalShape:
		l.reads = append(l.reads, op)
	case migraphx.AsUnderlyingShape:
		op.SetOperand(0, as(b, op.Operand(0), migraphx.TypeOf(op.Result(0)).Logical()))
		l.writes = append(l.writes, op)
	default:
		operands := op.Operands()
		for i, v := range operands {
			operands[i] = l.logicalOf(v)
		}
		write := b.NewAs(migraphx.AsUnderlyingShape, op.Type(), migraphx.Expand(b, op, operands))
		l.writes = append(l.writes, write.Op())
		op.ReplaceUses(write)
		op.Erase()
	}
}

// logicalOf returns the logical tensor of a shaped value, which is read once, where it is defined.
func (l *lowering) logicalOf(v *ir.Value) *ir.Value {
	if l.logical[v] == nil {
		b := &ir.Builder{Loc: v.Loc()}
		b.SetAfterValue(v)
		l.logical[v] = b.NewAs(migraphx.AsLogicalShape, migraphx.TypeOf(v).Logical(), v)
		l.reads = append(l.reads, l.logical[v].Op())
	}
	return l.logical[v]
}

// finish gives every remaining shaped value the type of its memory, and removes the markers.
func (l *lowering) finish(others []*ir.Op) {
	read := make([]*migraphx.ShapedType, len(l.reads))
	for i, op := range l.reads {
		read[i] = migraphx.TypeOf(op.Operand(0))
	}
	for _, op := range others {
		convert.Retype(op, inMemory)
	}
	for i, op := range l.reads {
		b, source := ir.Before(op), op.Operand(0)
		if write := source.DefinedBy(migraphx.AsUnderlyingShape); write != nil {
			source = write.Operand(0)
		} else {
			source = readMemory(b, source, read[i])
		}
		op.ReplaceUses(as(b, source, op.Type()))
		op.Erase()
	}
	for _, op := range l.writes {
		if !op.Unused() {
			op.ReplaceUses(writeMemory(ir.Before(op), op.Operand(0), migraphx.TypeOf(op.Result(0))))
		}
		op.Erase()
	}
}

func inMemory(t ir.Type) ir.Type {
	if t, ok := t.(*migraphx.ShapedType); ok {
		return ir.Must(t.Memory())
	}
	return t
}

// as returns a tensor in a type that differs from its own at most in the sign of its elements.
func as(b *ir.Builder, v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.NewAs(tensor.Bitcast, t, v)
}
