package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func foldPad(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if op.Operand(0).Type() == op.Type() && ir.HasStaticShape(op.Type()) && !op.Flag("nofold") {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// exactShape returns all that is known of the shape of a Pad if it padded source by p. It reports
// false if that contradicts its type.
func exactShape(op *ir.Op, source []int64, p Padding) ([]int64, bool) {
	shape, ok := joinShapes(ir.ShapeOf(op.Type()), p.shape(source))
	return shape, ok && !ir.HasNegativeSize(shape)
}

// repad builds a Pad with the body, which it takes, and the other attributes of op.
func repad(op *ir.Op, r *rewrite.Rewriter, shape []int64, source *ir.Value, p Padding) *ir.Value {
	spec := p.spec(withShape(op.Type(), shape), source)
	spec.Attrs, spec.Regions = append(spec.Attrs, ir.Named("nofold", op.Attr("nofold"))), op.Regions()
	pad := r.Create(Pad, spec)
	pad.SetDiscardable(op.Discardable())
	return pad.Result(0)
}

// pad(t) by nothing => cast(t)
func padOfNothing(op *ir.Op, r *rewrite.Rewriter) bool {
	p, source := paddingOf(op), op.Operand(0)
	return shaped.All(p.Low, 0) && shaped.All(p.High, 0) && !op.Flag("nofold") && CanCast(source.Type(), op.Type()) &&
		replaceByCast(op, r, source)
}

// pad(cast(t)) => cast(pad(t))
func padOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := exactSource(op.Operand(0))
	if source == nil {
		return false
	}
	p := paddingOf(op)
	shape, ok := exactShape(op, shapeOf(source), p)
	if ok && slices.Equal(shape, ir.ShapeOf(op.Type())) {
		r.SetOperand(op, 0, source)
		return true
	}
	return ok && replaceByCast(op, r, repad(op, r, shape, source, p))
}

// cast(pad(t)) => pad(t) with the sizes that the cast asserts, if that is its only user
func padThenCast(op *ir.Op, r *rewrite.Rewriter) bool {
	if !op.Result(0).HasOneUse() {
		return false
	}
	cast := op.Result(0).FirstUse().Owner()
	// A cast in another block may not run, so what it asserts need not hold.
	if !cast.Is(Cast) || refined(cast, Pad) == nil || cast.Block() != op.Block() {
		return false
	}
	r.Replace(cast, CastTo(r.Builder, repad(op, r, ir.ShapeOf(cast.Type()), op.Operand(0), paddingOf(op)), cast.Type()))
	r.Erase(op)
	return true
}

// pad with constant operands => cast(pad with them static), if its type then says more
func padOfConstants(op *ir.Op, r *rewrite.Rewriter) bool {
	p := paddingOf(op)
	shaped.FoldList(p.Low, shaped.AnyIndex)
	shaped.FoldList(p.High, shaped.AnyIndex)
	shape, ok := exactShape(op, shapeOf(op.Operand(0)), p)
	return ok && !slices.Equal(shape, ir.ShapeOf(op.Type())) && replaceByCast(op, r, repad(op, r, shape, op.Operand(0), p))
}

// pad(pad(t, v), v) => pad(t, v)
func padOfPad(op *ir.Op, r *rewrite.Rewriter) bool {
	first := op.Operand(0).DefinedBy(Pad)
	if first == nil || first == op || op.Flag("nofold") || first.Flag("nofold") ||
		PaddingValue(op) == nil || PaddingValue(op) != PaddingValue(first) {
		return false
	}
	p, q := paddingOf(op), paddingOf(first)
	// A negative amount may crop, and what it crops does not come back.
	if ir.HasNegativeSize(shaped.Static(slices.Concat(p.Low, p.High, q.Low, q.High))) {
		return false
	}
	for i := range p.High {
		p.High[i] = sum(r.Builder, p.High[i], q.High[i])
	}
	for i := range p.Low {
		p.Low[i] = sum(r.Builder, p.Low[i], q.Low[i])
	}
	source := first.Operand(0)
	shape, ok := exactShape(op, shapeOf(source), p)
	if !ok { // the types were wrong all along, which only a run may report
		source, shape = r.NewAs(Cast, withShape(source.Type(), slices.Repeat([]int64{ir.Dynamic}, len(p.Low))), source), ir.ShapeOf(op.Type())
	}
	return replaceByCast(op, r, repad(op, r, shape, source, p))
}

// tile is a slice with strides of 1 that is padded at its high ends by a constant.
type tile struct {
	shaped.Slice
	Padding
	source *ir.Value
	value  ir.Attr
}

// tileOf returns the tile that a Pad makes, or nil.
func tileOf(pad *ir.Op) *tile {
	slice := pad.Operand(0).DefinedBy(ExtractSlice)
	if slice == nil || PaddingValue(pad) == nil {
		return nil
	}
	t := &tile{shaped.SliceOf(slice), paddingOf(pad), slice.Operand(0), yielded(pad).Constant()}
	if t.value == nil || len(t.Sizes) != len(t.Low) || !shaped.All(t.Strides, 1) || !shaped.All(t.Low, 0) {
		return nil
	}
	return t
}

// pad(slice(pad(slice(t)))) => pad(slice(t)), if the two steps work on different dimensions
func padOfOtherDims(op *ir.Op, r *rewrite.Rewriter) bool {
	second := tileOf(op)
	if second == nil {
		return false
	}
	firstPad := second.source.DefinedBy(Pad)
	if firstPad == nil || firstPad.Flag("nofold") {
		return false
	}
	first := tileOf(firstPad)
	if first == nil || first.value != second.value {
		return false
	}
	for i, size := range shapeOf(second.source) {
		firstPads, secondPads := !shaped.Is(first.High[i], 0), !shaped.Is(second.High[i], 0)
		switch {
		case firstPads && (secondPads || !shaped.Is(second.Sizes[i], size)):
			return false
		case !secondPads && shaped.Is(second.Offsets[i], 0):
			second.Offsets[i] = first.Offsets[i]
		case firstPads || !shaped.Is(first.Offsets[i], 0):
			return false
		}
		if firstPads {
			second.Sizes[i], second.High[i] = first.Sizes[i], first.High[i]
		} else if !secondPads {
			second.High[i] = ir.KnownIndex(0)
		}
	}
	shape, ok := exactShape(op, shaped.Static(second.Sizes), second.Padding)
	return ok && second.Box().CheckWithin(shapeOf(first.source)) == nil &&
		replaceByCast(op, r, repad(op, r, shape, NewExtractSlice(r.Builder, first.source, second.Slice, nil), second.Padding))
}
