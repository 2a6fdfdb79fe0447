package llvm

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// ExtractValue gives a part of an array or a struct.
var ExtractValue = &ir.OpDef{
	Name:     "llvm.extractvalue",
	Operands: []ir.Slot{ir.One("container", aggregate)},
	Results:  result(anyType),
	Attrs:    positionSlots,
	Traits:   ir.Pure,
	Format:   "$container `` $position attr-dict `:` type($container) custom<PartType>(type($res), ref(type($container)), ref($position))",
	Syntax:   partTypeSyntax,
	Verify: func(op *ir.Op) error {
		t, err := verifyPosition(op)
		if err == nil && t != op.Type() {
			return op.Errorf("Type mismatch: extracting from '%v' should produce '%v' but this op returns '%v'", op.Operand(0).Type(), t, op.Type())
		}
		return err
	},
	Eval: interp.PerOp(func(op *ir.Op) ir.Meaning { return interp.Part(op.Ints("position")) }),
}

// InsertValue gives an array or a struct with one part replaced.
var InsertValue = &ir.OpDef{
	Name:     "llvm.insertvalue",
	Operands: []ir.Slot{ir.One("container", aggregate), ir.One("value", primitive)},
	Results:  result(aggregate),
	Attrs:    positionSlots,
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("container", "res")},
	Format: "$value `,` $container `` $position attr-dict `:` type($container) " +
		"custom<PartType>(type($value), ref(type($container)), ref($position))",
	Syntax: partTypeSyntax,
	Verify: func(op *ir.Op) error {
		t, err := verifyPosition(op)
		if err == nil && t != op.Operand(1).Type() {
			return op.Errorf("Type mismatch: cannot insert '%v' into '%v'", op.Operand(1).Type(), op.Type())
		}
		return err
	},
	Eval: interp.Moves(2, interp.Prepare(func(op *ir.Op) interp.Do {
		position := op.Ints("position")
		return func(x interp.Step) { x.Out(0, inserted(x.Machine, x.In(0), op.Type(), position, x.In(1))) }
	})),
}

var (
	positionSlots = []ir.AttrSlot{ir.Required("position", ir.I64ArrayKind)}

	// partTypeSyntax writes nothing: it works out the type of the part.
	partTypeSyntax = syntax.Directives(&syntax.Directive{
		Name: "PartType",
		Parse: func(p *syntax.OpParser, slots []string) {
			t, err := partType(p.SlotTypes("container")[0], p.GetAttr("position").(*ir.DenseArrayAttr).Ints())
			p.Check(p.Pos(), err)
			p.AddTypes(slots[0], t)
		},
		Print: func(*syntax.Printer, *ir.Op, []string) {},
	})
)

// NewExtractValue builds an ExtractValue. The position must be valid.
func NewExtractValue(b *ir.Builder, container *ir.Value, position ...int64) *ir.Value {
	return b.CreateChecked(ExtractValue, ir.Spec{
		Operands: []*ir.Value{container}, Types: []ir.Type{ir.Must(partType(container.Type(), position))},
		Attrs: attrs("position", ir.I64Array(position)),
	}).Result(0)
}

// NewInsertValue builds an InsertValue.
func NewInsertValue(b *ir.Builder, container, value *ir.Value, position ...int64) *ir.Value {
	return b.CreateChecked(InsertValue, ir.Spec{Operands: []*ir.Value{container, value}, Attrs: attrs("position", ir.I64Array(position))}).Result(0)
}

func partType(t ir.Type, position []int64) (ir.Type, error) {
	if !IsCompatible(t) {
		return nil, fmt.Errorf("expected LLVM IR Dialect type, got '%v'", t)
	}
	for _, i := range position {
		whole, ok := t.(layout.Aggregate)
		if !ok {
			return nil, fmt.Errorf("expected LLVM IR structure/array type, got: '%v'", t)
		}
		if i < 0 || i >= int64(whole.NumFields()) {
			return nil, fmt.Errorf("position out of bounds: %d", i)
		}
		t = whole.Field(int(i))
	}
	return t, nil
}

func verifyPosition(op *ir.Op) (ir.Type, error) {
	t, err := partType(op.Operand(0).Type(), op.Ints("position"))
	if err != nil {
		return nil, op.Errorf("%v", err)
	}
	return t, nil
}

// inserted returns whole, which has type t, with v at a position.
func inserted(m *interp.Machine, whole interp.Value, t ir.Type, position []int64, v interp.Value) interp.Value {
	if len(position) == 0 {
		return v
	}
	n, part := runParts(m, t)
	at := int(position[0])
	return compose(m, t, n, func(i int) interp.Value {
		if i == at {
			return inserted(m, whole.Elem(i), part(i), position[1:], v)
		}
		return whole.Elem(i)
	})
}
