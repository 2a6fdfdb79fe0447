package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Reduction combines the elements of a vector of at most one dimension into a scalar.
var Reduction = &ir.OpDef{
	Name:     "vector.reduction",
	Operands: []ir.Slot{ir.One("vector", anyVector), ir.Maybe("acc", ir.AnyType)},
	Results:  []ir.Slot{ir.One("dest", ir.AnyType)},
	Attrs:    []ir.AttrSlot{requiredKind, arith.FastMathSlot},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("source operand and result", 0), ir.Derived("dest and acc have the same type", "dest", "acc", nil)},
	Format:   "$kind `,` $vector (`,` $acc^)? " + arith.FastMathFormat + "attr-dict `:` type($vector) `into` type($dest)",
	Verify: func(op *ir.Op) error {
		if rank := rankOf(op.Operand(0).Type()); rank > 1 {
			return op.Errorf("unsupported reduction rank: %d", rank)
		}
		if !kindOf(op).AppliesTo(op.Type()) {
			return op.Errorf("unsupported reduction type ''%v'' for kind '%v'", op.Type(), kindOf(op))
		}
		return nil
	},
	Eval:  interp.Combines(combineLanes, interp.Folded(runCombination)),
	Impls: []any{&combines{describeReduction}, acceptsLoopMask, &interp.Reader{}},
}

// NewReduction builds a Reduction with an accumulator.
func NewReduction(b *ir.Builder, kind Kind, vector, acc *ir.Value) *ir.Op {
	return b.CreateChecked(Reduction, ir.Spec{
		Operands: []*ir.Value{vector, acc},
		Types:    []ir.Type{acc.Type()},
		Attrs:    []ir.NamedAttr{ir.Named("kind", kinds.Attr(int64(kind)))},
	})
}

func describeReduction(op *ir.Op) Combination {
	loops := DimsOf(op.Operand(0).Type())
	c := Combination{Kind: kindOf(op), Loops: loops, Factors: [][]int{FirstNumbers(len(loops))}, Acc: -1}
	if op.NumOperands() == 2 {
		c.Acc = 1
	}
	return c
}

// MultiReduction combines the elements of a vector along some of its dimensions.
var MultiReduction = &ir.OpDef{
	Name:     "vector.multi_reduction",
	Operands: []ir.Slot{ir.One("source", withDims), ir.One("acc", ir.AnyType)},
	Results:  []ir.Slot{ir.One("dest", ir.AnyType)},
	Attrs:    []ir.AttrSlot{requiredKind, ir.Required("reduction_dims", ir.I64ArrayKind)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("dest", "acc"), sameElem("source operand and result", 0)},
	Format:   "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
	Verify: func(op *ir.Op) error {
		c, source := describeMultiReduction(op), op.Operand(0).Type()
		if op.Type() != typeOrScalar(Select(c.Loops, c.Result), ir.ElemOrSelf(source)) {
			return op.Errorf("destination type '%v' is incompatible with source type '%v'", op.Type(), source)
		}
		return nil
	},
	Eval:  interp.Combines(combineLanes, interp.Folded(runCombination)),
	Impls: []any{&combines{describeMultiReduction}, acceptsLoopMask, &interp.Reader{}},
}

func describeMultiReduction(op *ir.Op) Combination {
	loops, reduced := DimsOf(op.Operand(0).Type()), op.Ints("reduction_dims")
	kept := slices.DeleteFunc(FirstNumbers(len(loops)), func(dim int) bool { return slices.Contains(reduced, int64(dim)) })
	return Combination{Kind: kindOf(op), Loops: loops, Factors: [][]int{FirstNumbers(len(loops))}, Result: kept, Acc: 1}
}

// Scan gives the running combination along one dimension, and its last value. An inclusive scan starts
// from the first element and ignores the initial value. An exclusive one starts from the initial value
// and ignores the last element.
var Scan = &ir.OpDef{
	Name:     "vector.scan",
	Operands: []ir.Slot{ir.One("source", withDims), ir.One("initial_value", anyVector)},
	Results:  []ir.Slot{ir.One("dest", withDims), ir.One("accumulated_value", anyVector)},
	Attrs:    []ir.AttrSlot{requiredKind, ir.Required("reduction_dim", ir.I64Kind), ir.Required("inclusive", ir.BoolKind)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("source", "dest"), ir.AllMatch("initial_value", "accumulated_value")},
	Format:   "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",

	NameValue: ir.NameBySlot,
	Verify:    verifyScan,
	Eval:      interp.Folded(runScan),
	Impls:     []any{&interp.Reader{}},
}

func verifyScan(op *ir.Op) error {
	source, initial, dim := shapeOf(op.Operand(0).Type()), shapeOf(op.Operand(1).Type()), op.Int("reduction_dim")
	elem := ir.ElemOrSelf(op.Type())
	switch {
	case dim >= int64(len(source)):
		return op.Errorf("reduction dimension %d has to be less than %d", dim, len(source))
	case len(initial) != len(source)-1:
		return op.Errorf("initial value rank %d has to be equal to %d", len(initial), len(source)-1)
	case dim < 0 || !slices.Equal(initial, slices.Concat(source[:dim], source[dim+1:])):
		return op.Errorf("incompatible input/initial value shapes")
	case !kindOf(op).AppliesTo(elem):
		return op.Errorf("unsupported reduction type '%v' for kind '%v'", elem, kindOf(op))
	}
	return nil
}

func runScan(x interp.Step) {
	source, initial, dim := x.Array(0), x.Array(1), x.Op.Int("reduction_dim")
	elem, inclusive := ir.ElemOrSelf(x.Op.Type()), x.Op.Flag("inclusive")
	length, step := int(source.Shape[dim]), product(source.Shape[dim+1:])
	if initial.Len()*length != source.Len() || ir.ElemOrSelf(x.Op.Operand(1).Type()) != elem {
		x.Undefined("the initial value of the scan does not suit its source")
	}
	combine, running, last := kindOf(x.Op).combiner(x, elem), newResult(x, 0), newResult(x, 1)
	for line := range last.Len() {
		first := line/step*step*length + line%step
		total, next := initial.At(line), first
		if inclusive {
			total, next = source.At(first), first+step
		}
		running.Set(first, total)
		for i := 1; i < length; i++ {
			total = combine(total, source.At(next))
			running.Set(first+i*step, total)
			next += step
		}
		last.Set(line, total)
	}
}
