package vector

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// ExtractStridedSlice gives a box within a vector. Dimensions after those that it lists are whole.
var ExtractStridedSlice = &ir.OpDef{
	Name:     "vector.extract_strided_slice",
	Operands: []ir.Slot{ir.One("source", withDims)},
	Results:  []ir.Slot{ir.One("result", withDims)},
	Attrs: []ir.AttrSlot{
		ir.Required("offsets", ir.I64ListKind), ir.Required("sizes", ir.I64ListKind), ir.Required("strides", ir.I64ListKind),
	},
	Traits: ir.Pure,
	Rules:  []ir.TypeRule{sameElem("operand and result", 0)},
	Format: "$source attr-dict `:` type($source) `to` type($result)",
	Verify: verifyExtractSlice,
	Eval:   interp.Moves(interp.AllOperands, interp.Folded(runRearrangement)),
	Impls:  []any{&Rearrangement{Picker: pickExtractSlice}, &interp.Reader{}},
}

// InsertStridedSlice gives a vector with a box replaced. The box lies along the last dimensions.
var InsertStridedSlice = &ir.OpDef{
	Name:     "vector.insert_strided_slice",
	Operands: []ir.Slot{ir.One("valueToStore", withDims), ir.One("dest", withDims)},
	Results:  []ir.Slot{ir.One("result", withDims)},
	Attrs:    []ir.AttrSlot{ir.Required("offsets", ir.I64ListKind), ir.Required("strides", ir.I64ListKind)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("operand #0 and result", 0), ir.AllMatch("dest", "result")},
	Format:   "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
	Verify:   verifyInsertSlice,
	Eval:     interp.Moves(interp.AllOperands, interp.Folded(runRearrangement)),
	Impls:    []any{&Rearrangement{Picker: pickInsertSlice}, &interp.Reader{}},
}

func verifyExtractSlice(op *ir.Op) error {
	source, offsets, sizes, strides := op.Operand(0).Type(), op.Ints("offsets"), op.Ints("sizes"), op.Ints("strides")
	if len(offsets) != len(sizes) || len(offsets) != len(strides) {
		return op.Errorf("expected offsets, sizes and strides attributes of same size")
	}
	shape := shapeOf(source)
	if len(offsets) > len(shape) {
		return op.Errorf("expected offsets attribute of rank no greater than vector rank")
	}
	if err := cmp.Or(
		verifyWithin(op, "offsets", offsets, shape, 0),
		verifyWithin(op, "sizes", sizes, shape, 1),
		verifyUnitStrides(op, strides),
		verifyEnds(op, "sizes", offsets, sizes, shape),
	); err != nil {
		return err
	}
	dims := DimsOf(source)
	for i, size := range sizes {
		dims[i].Size = size
	}
	if want := TypeOf(dims, ir.ElemOrSelf(source)); op.Type() != ir.Type(want) {
		return op.Errorf("expected result type to be '%v'", want)
	}
	for i, size := range sizes {
		if dims[i].Scalable && size != shape[i] {
			return op.Errorf(partOfScalable, i, size, shape[i])
		}
	}
	return nil
}

const partOfScalable = "expected size at idx=%d to match the corresponding base size from the input vector (%d vs %d)"

func verifyInsertSlice(op *ir.Op) error {
	source, dest, offsets, strides := op.Operand(0).Type(), op.Type(), op.Ints("offsets"), op.Ints("strides")
	leading := rankOf(dest) - rankOf(source)
	switch {
	case len(offsets) != rankOf(dest):
		return op.Errorf("expected offsets of same size as destination vector rank")
	case len(strides) != rankOf(source):
		return op.Errorf("expected strides of same size as source vector rank")
	case leading < 0:
		return op.Errorf("expected source rank to be no greater than destination rank")
	}
	sizes := append(make([]int64, leading), shapeOf(source)...)
	if err := cmp.Or(
		verifyWithin(op, "offsets", offsets, shapeOf(dest), 0),
		verifyUnitStrides(op, strides),
		verifyEnds(op, "source vector shape", offsets, sizes, shapeOf(dest)),
	); err != nil {
		return err
	}
	for i := range rankOf(source) {
		switch part, whole := DimOf(source, i), DimOf(dest, leading+i); {
		case part.Scalable != whole.Scalable:
			return op.Errorf("mismatching scalable flags (at source vector idx=%d)", i)
		case part.Scalable && part.Size != whole.Size:
			return op.Errorf(partOfScalable, i, part.Size, whole.Size)
		}
	}
	return nil
}

// verifyWithin checks that each entry of a list is one of the first shape[i] numbers from lowest.
func verifyWithin(op *ir.Op, what string, list, shape []int64, lowest int64) error {
	for i, n := range list {
		if n < lowest || n-lowest >= shape[i] {
			return op.Errorf("expected %s dimension %d to be confined to [%d, %d)", what, i, lowest, shape[i]+lowest)
		}
	}
	return nil
}

func verifyUnitStrides(op *ir.Op, strides []int64) error {
	if slices.ContainsFunc(strides, func(n int64) bool { return n != 1 }) {
		return op.Errorf("expected strides to be confined to [1, 2)")
	}
	return nil
}

// verifyEnds checks that a box ends within a shape. What names its sizes.
func verifyEnds(op *ir.Op, what string, offsets, sizes, shape []int64) error {
	for i := range offsets {
		if end := offsets[i] + sizes[i]; end < 0 || end > shape[i] {
			return op.Errorf("expected sum(offsets, %s) dimension %d to be confined to [1, %d)", what, i, shape[i]+1)
		}
	}
	return nil
}

func pickExtractSlice(op *ir.Op, _ int, shape func(ir.Type) []int64) Picker {
	strides := ir.RowMajorStrides(shape(op.Operand(0).Type()))
	return strided(shape(op.Type()), strides, int64(Offset(op.Ints("offsets"), strides)))
}

func pickInsertSlice(op *ir.Op, _ int, shape func(ir.Type) []int64) Picker {
	dest, source, offsets := shape(op.Type()), shape(op.Operand(0).Type()), op.Ints("offsets")
	box := append(slices.Repeat([]int64{1}, len(dest)-len(source)), source...)
	strides := ir.RowMajorStrides(box)
	return func(lane int) (operand, from int) {
		rest, at := int64(lane), int64(0)
		for i := len(dest) - 1; i >= 0; i-- {
			index := rest%dest[i] - offsets[i]
			if index < 0 || index >= box[i] {
				return 1, lane
			}
			at += index * strides[i]
			rest /= dest[i]
		}
		return 0, int(at)
	}
}

var scalableRow = &ir.Constraint{Summary: " of ranks 1", Class: ir.VectorClass, Match: func(t ir.Type) bool {
	return rankOf(t) == 1 && ir.IsScalable(t)
}}

// ScalableExtract gives adjacent lanes of a scalable vector. Those past its end are poison.
var ScalableExtract = &ir.OpDef{
	Name:     "vector.scalable.extract",
	Operands: []ir.Slot{ir.One("source", scalableRow)},
	Results:  []ir.Slot{ir.One("result", rankedOne)},
	Attrs:    []ir.AttrSlot{ir.Required("pos", ir.I64Kind)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		sameElem("all of {source, result}", 0),
		ir.Holds("position is a multiple of the result length.", func(op *ir.Op) bool { return isMultiple(op, op.Type()) }),
	},
	Format: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
	Eval:   interp.Moves(interp.AllOperands, interp.Do(runRearrangement)),
	Impls: []any{&interp.Reader{}, &Rearrangement{Picker: func(op *ir.Op, _ int, shape func(ir.Type) []int64) Picker {
		start, _ := partLanes(op, op.Type(), shape)
		return func(lane int) (operand, from int) { return 0, start + lane }
	}}},
}

// ScalableInsert gives a scalable vector with adjacent lanes replaced.
var ScalableInsert = &ir.OpDef{
	Name:     "vector.scalable.insert",
	Operands: []ir.Slot{ir.One("valueToStore", rankedOne), ir.One("dest", scalableRow)},
	Results:  []ir.Slot{ir.One("result", scalableRow)},
	Attrs:    []ir.AttrSlot{ir.Required("pos", ir.I64Kind)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.Holds("all of {valueToStore, dest} have same element type", func(op *ir.Op) bool {
			return ir.ElemOrSelf(op.Operand(0).Type()) == ir.ElemOrSelf(op.Operand(1).Type())
		}),
		ir.AllMatch("dest", "result"),
		ir.Holds("position is a multiple of the source length.", func(op *ir.Op) bool { return isMultiple(op, op.Operand(0).Type()) }),
	},
	Format: "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
	Eval:   interp.Moves(interp.AllOperands, interp.Do(runRearrangement)),
	Impls: []any{&interp.Reader{}, &Rearrangement{Picker: func(op *ir.Op, _ int, shape func(ir.Type) []int64) Picker {
		start, count := partLanes(op, op.Operand(0).Type(), shape)
		return func(lane int) (operand, from int) {
			if lane >= start && lane-start < count {
				return 0, lane - start
			}
			return 1, lane
		}
	}}},
}

func isMultiple(op *ir.Op, part ir.Type) bool {
	return uint64(op.Int("pos"))%uint64(lastSize(part)) == 0
}

// partLanes returns the lanes that a part takes up in a scalable vector. As in LLVM IR, the position
// of a scalable part is multiplied by vscale.
func partLanes(op *ir.Op, part ir.Type, shape func(ir.Type) []int64) (start, count int) {
	size := shape(part)[0]
	return int(op.Int("pos") / lastSize(part) * size), int(size)
}
