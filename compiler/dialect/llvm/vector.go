package llvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// ExtractElement gives one lane of a vector.
var ExtractElement = &ir.OpDef{
	Name:     "llvm.extractelement",
	Operands: []ir.Slot{ir.One("vector", vector), ir.One("position", ir.AnySignlessInt)},
	Results:  result(anyType),
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.Derived("result type matches vector element type", "vector", "res", ir.ElemOrSelf)},
	Format:   "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
	Eval:     atLane(1, func(x interp.Step, lane int64) interp.Value { return x.In(0).Elem(int(lane)) }),
}

// InsertElement gives a vector with one lane replaced.
var InsertElement = &ir.OpDef{
	Name:     "llvm.insertelement",
	Operands: []ir.Slot{ir.One("vector", vector), ir.One("value", primitive), ir.One("position", ir.AnySignlessInt)},
	Results:  result(vector),
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.Derived("argument type matches vector element type", "vector", "value", ir.ElemOrSelf), ir.AllMatch("res", "vector"),
	},
	Format: "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
	Eval: atLane(2, func(x interp.Step, lane int64) interp.Value {
		return inserted(x.Machine, x.In(0), x.Op.Type(), []int64{lane}, x.In(1))
	}),
}

// ShuffleVector picks lanes from two vectors. A negative entry of its mask gives poison.
var ShuffleVector = &ir.OpDef{
	Name:     "llvm.shufflevector",
	Operands: []ir.Slot{ir.One("v1", vector), ir.One("v2", vector)},
	Results:  result(vector),
	Attrs:    []ir.AttrSlot{ir.Required("mask", ir.I32ArrayKind)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("v1", "v2")},
	Format:   "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<Shuffled>(ref(type($v1)), type($res), ref($mask))",
	Syntax: syntax.Directives(&syntax.Directive{
		Name: "Shuffled",
		Parse: func(p *syntax.OpParser, _ []string) {
			from := p.SlotTypes("v1")[0]
			if !isVector(from) {
				p.Fail(p.Pos(), "expected an LLVM compatible vector type")
			}
			t, err := shuffledType(from, p.GetAttr("mask").(*ir.DenseArrayAttr).Len())
			p.Check(p.Pos(), err)
			p.AddTypes("res", t)
		},
		Print: func(*syntax.Printer, *ir.Op, []string) {},
	}),
	Verify: func(op *ir.Op) error {
		if ir.IsScalable(op.Operand(0).Type()) && slices.ContainsFunc(op.Ints("mask"), func(n int64) bool { return n != 0 }) {
			return op.Errorf("expected a splat operation for scalable vectors")
		}
		if t, err := shuffledType(op.Operand(0).Type(), len(op.Ints("mask"))); err != nil || op.Type() != t {
			return op.Errorf("expected a result with a lane of the operands for each entry of the mask")
		}
		return nil
	},
	Eval: interp.Moves(2, interp.Do(shuffle)),
}

func shuffledType(from ir.Type, n int) (*ir.VectorType, error) {
	return ir.Vector([]int64{int64(n)}, ir.ElemOrSelf(from), ir.IsScalable(from))
}

// lanes returns the length of a vector if vscale is 1.
func lanes(t ir.Type) int {
	n, _ := Parts(t)
	return n
}

// runLanes returns the length of a vector when the program runs.
func runLanes(x interp.Step, t ir.Type) int {
	n, _ := runParts(x.Machine, t)
	return n
}

// atLane is the meaning of an operation on the lane of operand 0 that another operand gives. It is
// poison if there is no such lane.
func atLane(operand int, compute func(x interp.Step, lane int64) interp.Value) ir.Meaning {
	return interp.Moves(operand, interp.Do(func(x interp.Step) {
		position := x.In(operand)
		lane := position.Int(x.Width(x.Op.Operand(operand).Type()))
		if position.Poison || !lane.IsUint64() || lane.Uint64() >= uint64(runLanes(x, x.Op.Operand(0).Type())) {
			x.Out(0, interp.Value{Poison: true})
		} else {
			x.Out(0, compute(x, int64(lane.Uint64())))
		}
	}))
}

func shuffle(x interp.Step) {
	mask, n := x.Op.Ints("mask"), lanes(x.Op.Operand(0).Type())
	// The mask for scalable vectors is all zeros.
	x.Out(0, compose(x.Machine, x.Op.Type(), runLanes(x, x.Op.Type()), func(i int) interp.Value {
		if at := int(mask[i%len(mask)]); at >= 0 && at < 2*n {
			return x.In(at / n).Elem(at % n)
		}
		return interp.Value{Poison: true}
	}))
}
