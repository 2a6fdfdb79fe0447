package shaped

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// SliceFormat is the "[offsets] [sizes] [strides]" part of a format. It needs SliceSyntax.
const SliceFormat = "custom<DynamicIndexList>($offsets, $static_offsets) " +
	"custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)"

// SliceSyntax is the Syntax of an operation whose only directive is indexList.
var SliceSyntax = syntax.Directives(indexList)

// SliceAttrs are the attributes of an operation with offsets, sizes and strides.
var SliceAttrs = []ir.AttrSlot{
	ir.Required("static_offsets", ir.I64ArrayKind),
	ir.Required("static_sizes", ir.I64ArrayKind),
	ir.Required("static_strides", ir.I64ArrayKind),
}

// SliceOperands returns the leading slots followed by offsets, sizes and strides. The operation also
// needs ir.SizedOperands.
func SliceOperands(leading ...ir.Slot) []ir.Slot {
	return append(leading, ir.Many("offsets", ir.OnlyIndex), ir.Many("sizes", ir.OnlyIndex), ir.Many("strides", ir.OnlyIndex))
}

// Sliced is the interface of an operation with SliceOperands and SliceAttrs. It verifies them.
type Sliced struct {
	// Lengths returns how many offsets there must be, and how many sizes and strides.
	Lengths func(op *ir.Op) (offsets, rank int)
}

// SliceInto returns the interface of an operation that selects part of its ranked operand i.
func SliceInto(i int) *Sliced {
	return &Sliced{Lengths: func(op *ir.Op) (int, int) {
		rank := ir.Rank(op.Operand(i).Type())
		return rank, rank
	}}
}

// Check implements ir.Checked.
func (s *Sliced) Check(op *ir.Op) error {
	box := BoxOf(op)
	lists := [...][]int64{box.Sizes, box.Strides, box.Offsets}
	for i, slot := range [...]string{"sizes", "strides", "offsets"} {
		_, values := op.GroupSpan(slot)
		if want := ir.NumDynamic(lists[i]); values != want {
			return op.PlainErrorf("expected the number of '%s' to match the number of dynamic entries in 'static_%[1]s' (%d vs %d)",
				slot, values, want)
		}
	}
	offsets, rank := s.Lengths(op)
	const mismatch = "expected mixed %s rank to match mixed %s rank (%d vs %d) so the rank of the result type is well-formed."
	switch {
	case len(box.Offsets) != len(box.Sizes) && (len(box.Offsets) != 1 || offsets != 1):
		return op.PlainErrorf(mismatch, "offsets", "sizes", len(box.Offsets), len(box.Sizes))
	case len(box.Sizes) != len(box.Strides):
		return op.PlainErrorf(mismatch, "sizes", "strides", len(box.Sizes), len(box.Strides))
	case len(box.Offsets) != offsets:
		return VerifyList(op, "offset", offsets, box.Offsets, 0)
	case len(box.Sizes) != rank:
		return VerifyList(op, "size", rank, box.Sizes, 0)
	}
	if i := slices.IndexFunc(box.Offsets, isNegative); i >= 0 {
		return op.PlainErrorf("expected offsets to be non-negative, but got %d", box.Offsets[i])
	}
	if i := slices.IndexFunc(box.Sizes, isNegative); i >= 0 {
		return op.PlainErrorf("expected sizes to be non-negative, but got %d", box.Sizes[i])
	}
	return nil
}

func isNegative(n int64) bool { return n < 0 && n != ir.Dynamic }

// Slice is the offsets, sizes and strides of a Sliced operation.
type Slice struct{ Offsets, Sizes, Strides []ir.Mixed }

// SliceOf returns an operation's slice, in new lists.
func SliceOf(op *ir.Op) Slice {
	box := BoxOf(op)
	first, _ := op.GroupSpan("offsets")
	sizes, strides := len(box.Offsets), len(box.Offsets)+len(box.Sizes)
	all := make([]ir.Mixed, 0, strides+len(box.Strides))
	for _, static := range [...][]int64{box.Offsets, box.Sizes, box.Strides} {
		all = appendJoined(all, static, func(i int) *ir.Value { return op.Operand(first + i) })
		first += ir.NumDynamic(static)
	}
	return Slice{all[:sizes:sizes], all[sizes:strides:strides], all[strides:]}
}

// HasConstantOperand reports whether an integer constant defines any operand.
func HasConstantOperand(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if ir.Is[*ir.IntAttr](op.Operand(i).Constant()) {
			return true
		}
	}
	return false
}

// Spec returns the content of a Sliced operation with these leading operands. Result is nil for an
// operation that has none, or that infers it.
func (s Slice) Spec(result ir.Type, leading ...*ir.Value) (spec ir.Spec) {
	if result != nil {
		spec.Types = []ir.Type{result}
	}
	spec.Groups, spec.Attrs = make([][]*ir.Value, 0, len(leading)+len(SliceAttrs)), make([]ir.NamedAttr, 0, len(SliceAttrs))
	for i := range leading {
		spec.Groups = append(spec.Groups, leading[i:i+1])
	}
	for i, list := range [...][]ir.Mixed{s.Offsets, s.Sizes, s.Strides} {
		static, dynamic := Split(list)
		spec.Groups = append(spec.Groups, dynamic)
		spec.Attrs = append(spec.Attrs, ir.Named(SliceAttrs[i].Name, ir.I64Array(static)))
	}
	return spec
}

// Covers reports whether the slice is known to be the whole of a shape.
func (s Slice) Covers(shape []int64) bool {
	return All(s.Offsets, 0) && All(s.Strides, 1) && slices.EqualFunc(s.Sizes, shape, Is)
}

// Box returns the slice's static numbers.
func (s Slice) Box() Box { return Box{Static(s.Offsets), Static(s.Sizes), Static(s.Strides)} }

// FoldSlice returns the slice of op with constant operands made static, for the canonicalization
// that rebuilds op. It reports false if there are none, or if the slice would then be refused as
// outside the shape. As in MLIR, one call folds only the first list that has any.
func FoldSlice(op *ir.Op, shape []int64) (Slice, bool) {
	if !HasConstantOperand(op) {
		return Slice{}, false
	}
	s := SliceOf(op)
	changed := FoldList(s.Offsets, 0) || FoldList(s.Sizes, 0) || FoldList(s.Strides, AnyIndex)
	return s, changed && s.Box().CheckWithin(shape) == nil
}

// Box is a slice in plain numbers. Before run time, any of them may be ir.Dynamic.
type Box struct{ Offsets, Sizes, Strides []int64 }

// BoxOf returns the static numbers of a Sliced operation.
func BoxOf(op *ir.Op) Box {
	return Box{op.Ints("static_offsets"), op.Ints("static_sizes"), op.Ints("static_strides")}
}

// CheckWithin says how the box is known to leave a shape, or returns nil. A verifier reports that with
// op.PlainErrorf.
func (b Box) CheckWithin(shape []int64) error {
	for i, extent := range shape {
		offset := b.Offsets[i]
		if extent == ir.Dynamic || offset == ir.Dynamic {
			continue
		}
		if offset >= extent {
			return fmt.Errorf("offset %d is out-of-bounds: %d >= %d", i, offset, extent)
		}
		if last := b.last(i); b.Strides[i] != ir.Dynamic && last >= extent {
			return fmt.Errorf("slice along dimension %d runs out-of-bounds: %d >= %d", i, last, extent)
		}
	}
	return nil
}

// last returns the final index along a dimension, or ir.Dynamic.
func (b Box) last(i int) int64 { return Add(b.Offsets[i], Mul(Add(b.Sizes[i], -1), b.Strides[i])) }

// ReadBox returns the numbers of a running Sliced operation.
func ReadBox(x interp.Step) Box {
	b := BoxOf(x.Op)
	return Box{ReadList(x, b.Offsets, "offsets"), ReadList(x, b.Sizes, "sizes"), ReadList(x, b.Strides, "strides")}
}

// ReadBoxWithin is like ReadBox. It is undefined behaviour if the box has a position outside the shape.
func ReadBoxWithin(x interp.Step, shape []int64) Box {
	b := ReadBox(x)
	if i := b.Outside(shape); i >= 0 {
		x.Undefined("the slice with offset %d, size %d and stride %d is out of bounds for dimension %d, of size %d",
			b.Offsets[i], b.Sizes[i], b.Strides[i], i, shape[i])
	}
	return b
}

// Outside returns a dimension along which a box with no dynamic numbers leaves the shape, or -1.
func (b Box) Outside(shape []int64) int {
	for i, extent := range shape {
		first, last := b.Offsets[i], b.last(i)
		if b.Sizes[i] < 0 || b.Sizes[i] > 0 && (min(first, last) < 0 || max(first, last) >= extent) {
			return i
		}
	}
	return -1
}

// Each calls visit with the position in the whole of each element of the box, in row-major order.
// The slice is reused.
func (b Box) Each(visit func(position []int64)) {
	position := make([]int64, len(b.Sizes))
	interp.EachIndex(b.Sizes, func(indices []int64) {
		for i, index := range indices {
			position[i] = b.Offsets[i] + index*b.Strides[i]
		}
		visit(position)
	})
}
