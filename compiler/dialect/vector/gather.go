package vector

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var (
	tensorOrMemRef = &ir.Constraint{Summary: "Tensor or MemRef of any type values", Class: ir.ShapedClass, Match: func(t ir.Type) bool {
		return ir.IsTensor(t) || ir.Is[*ir.MemRefType](t)
	}}
	indexVector = &ir.Constraint{Summary: "vector of integer or index values", Class: ir.VectorClass, Match: func(t ir.Type) bool {
		return hasDims(t) && ir.IsIntOrIndex(ir.ElemOrSelf(t))
	}}
)

const gatherFormat = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` "

// Gather reads, for each lane that is set in a mask, the element at the offsets with that lane's
// index added to the last. The other lanes come from pass_thru.
var Gather = &ir.OpDef{
	Name: "vector.gather",
	Operands: []ir.Slot{
		ir.One("base", tensorOrMemRef).With(ir.Read), ir.Many("offsets", ir.OnlyIndex),
		ir.One("indices", indexVector), ir.One("mask", maskWithDims), ir.One("pass_thru", withDims),
	},
	Results: []ir.Slot{ir.One("result", withDims)},
	Attrs:   aligned,
	Format:  gatherFormat + "$pass_thru attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
	Verify:  func(op *ir.Op) error { return verifyGather(op, "result") },
	Eval: interp.Do(func(x interp.Step) {
		base, result := readable(x, 0), startResult(x)
		eachGathered(x, &base, result.Shape, func(lane int, at []int64) { result.Set(lane, base.load(at)) })
	}),
	Impls: []any{&interp.Reader{}, &maskable{maskType: func(op *ir.Op) ir.Type { return ir.I1SameShape(op.Get("indices").Type()) }}},
}

// Scatter writes where a Gather reads, lane by lane in order. It gives a new tensor for a tensor.
var Scatter = &ir.OpDef{
	Name: "vector.scatter",
	Operands: []ir.Slot{
		ir.One("base", tensorOrMemRef).With(ir.Write), ir.Many("offsets", ir.OnlyIndex),
		ir.One("indices", indexVector), ir.One("mask", maskWithDims), ir.One("valueToStore", withDims),
	},
	Results: []ir.Slot{ir.Maybe("result", ir.AnyRankedTensor)},
	Attrs:   aligned,
	Format: gatherFormat + "$valueToStore attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) " +
		"(`->` type($result)^)?",
	Verify: verifyScatter,
	Eval: interp.Do(func(x interp.Step) {
		base, value := writable(x, 0), x.Array(x.Op.NumOperands()-1)
		eachGathered(x, &base, value.Shape, func(lane int, at []int64) { base.store(at, value.At(lane)) })
	}),
	Impls: []any{&interp.Updater{Operand: 0}},
}

func verifyScatter(op *ir.Op) error {
	if err := verifyGather(op, "valueToStore"); err != nil {
		return err
	}
	if op.NumResults() > 0 && op.Type() != op.Operand(0).Type() {
		return op.Errorf("expected a result only for a tensor base, and of its type")
	}
	return nil
}

// verifyGather checks a Gather or a Scatter. Moved names its vector.
func verifyGather(op *ir.Op, moved string) error {
	if !op.Operand(0).Type().(ir.Shaped).Ranked() {
		return op.Errorf("requires base to be a memref or ranked tensor type")
	}
	if err := verifyElements(op, moved, "offsets"); err != nil {
		return err
	}
	for _, slot := range [...]string{"indices", "mask"} {
		if !sameShape(MovedType(op), op.Get(slot).Type()) {
			return op.Errorf("expected %s dim to match %s dim", moved, slot)
		}
	}
	return verifyPassThru(op)
}

// eachGathered visits each active lane of a Gather or a Scatter, with the indices of its element.
func eachGathered(x interp.Step, base *storage, shape []int64, visit func(lane int, at []int64)) {
	start, steps, mask := x.Ints("offsets"), lanewiseOperand(x, "indices", shape), lanewiseOperand(x, "mask", shape)
	outer, width, at := enclosing(x).mask, x.Width(x.Op.Get("indices").Type()), make([]int64, len(start))
	for lane := range steps.Len() {
		if !isActive(x, outer, lane) || !isActive(x, mask, lane) {
			continue
		}
		step := steps.At(lane)
		if step.Poison {
			x.Undefined("the index of lane %d is poison", lane)
		}
		distance := step.Int(width).Resize(64, true)
		if copy(at, start) > 0 {
			at[len(at)-1] += distance.Int64()
		} else if !distance.IsZero() {
			x.Undefined("the index of lane %d is out of bounds", lane)
		}
		base.carry(at)
		visit(lane, at)
	}
}
