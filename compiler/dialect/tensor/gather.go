package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var coordinates = ir.One("indices", tensorWhere("ranked tensor of signless integer or index values", ir.RankedTensorClass, holdsIndices))

func holdsIndices(t ir.Type) bool { return ir.IsSignlessIntOrIndex(ir.ElemOrSelf(t)) }

// Gather collects the slices of a tensor that lie at a list of coordinates along some dimensions.
var Gather = &ir.OpDef{
	Name:     "tensor.gather",
	Operands: []ir.Slot{ir.One("source", ir.AnyRankedTensor), coordinates},
	Results:  rankedResult,
	Attrs:    []ir.AttrSlot{ir.Required("gather_dims", ir.I64ArrayKind), ir.Optional("unique", ir.UnitKind)},
	Traits:   ir.NoEffects, // not speculatable: a coordinate may be out of bounds
	Format: "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? " +
		"attr-dict `:` functional-type(operands, results)",
	NameValue: ir.NameAll("gather"),
	Verify: func(op *ir.Op) error {
		if err := verifyPickedDims(op, "gather_dims", "source"); err != nil {
			return err
		}
		return verifyPicked(op, "gather_dims", "source", "result", op.Type())
	},
	Eval: interp.Do(func(x interp.Step) {
		source, dims := x.Array(0), x.Op.Ints("gather_dims")
		full, shape := pickedShapes(source.Shape, x.Array(1).Shape, dims)
		if len(full) == ir.Rank(x.Op.Type()) {
			shape = full
		}
		result := x.NewResult(0, shape)
		eachPicked(x, 1, source, dims, func(i, picked int) { result.Set(i, source.At(picked)) })
		give(x, result)
	}),
}

// Scatter is the inverse of Gather: it gives a tensor with those slices replaced.
var Scatter = &ir.OpDef{
	Name:     "tensor.scatter",
	Operands: []ir.Slot{ir.One("source", ir.AnyRankedTensor), ir.One("dest", ir.AnyRankedTensor), coordinates},
	Results:  rankedResult,
	Attrs:    []ir.AttrSlot{ir.Required("scatter_dims", ir.I64ArrayKind), ir.Optional("unique", ir.UnitKind)},
	Traits:   ir.NoEffects, // not speculatable: a coordinate may be out of bounds
	Format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? " +
		"attr-dict `:` functional-type(operands, results)",
	NameValue: ir.NameAll("scatter"),
	Verify: func(op *ir.Op) error {
		if err := verifyPickedDims(op, "scatter_dims", "dest"); err != nil {
			return err
		}
		if !op.Flag("unique") {
			return op.Errorf("requires 'unique' attribute to be set")
		}
		if err := verifyPicked(op, "scatter_dims", "dest", "source", op.Operand(0).Type()); err != nil {
			return err
		}
		if dest := op.Operand(1).Type(); !ir.CompatibleShapes(dest, op.Type()) || ir.ElemOrSelf(dest) != ir.ElemOrSelf(op.Type()) {
			return op.Errorf("result type '%v' cannot be that of its dest, '%v'", op.Type(), dest)
		}
		return nil
	},
	Eval: interp.Do(runScatter),
}

// verifyPickedDims checks the attribute that says which dimensions of the operand whole have coordinates.
func verifyPickedDims(op *ir.Op, attr, whole string) error {
	dims, rank, indices := op.Ints(attr), int64(len(shapeOf(op.Get(whole)))), shapeOf(op.Get("indices"))
	switch {
	case len(dims) == 0:
		return op.Errorf("%s must be non-empty", attr)
	case int64(len(dims)) > rank:
		return op.Errorf("%s overflow %s rank", attr, whole)
	case len(indices) == 0 || indices[len(indices)-1] != int64(len(dims)):
		return op.Errorf("%s length must match the size of last dimension of indices", attr)
	}
	for _, dim := range dims {
		if dim < 0 {
			return op.Errorf("%s value must be non-negative", attr)
		}
		if dim >= rank {
			return op.Errorf("%s value must be smaller than %s rank", attr, whole)
		}
	}
	for i, dim := range dims[1:] {
		if dim <= dims[i] {
			return op.Errorf("%s values must be strictly increasing", attr)
		}
	}
	return nil
}

// verifyPicked checks that t, the type of what is named, holds the slices of the operand whole.
func verifyPicked(op *ir.Op, attr, whole, named string, t ir.Type) error {
	from := op.Get(whole)
	full, reduced := pickedShapes(shapeOf(from), shapeOf(op.Get("indices")), op.Ints(attr))
	if a, b := withShape(from.Type(), full), withShape(from.Type(), reduced); t != ir.Type(a) && t != ir.Type(b) {
		return op.Errorf("%s type mismatch: expected '%v' or its rank-reduced variant '%v' (got: '%v')", named, a, b, t)
	}
	return nil
}

// pickedShapes returns the shape of all the slices, with and without the dimensions of size 1.
func pickedShapes(whole, indices, dims []int64) (full, reduced []int64) {
	full = slices.Clone(indices[:len(indices)-1])
	reduced = slices.Clone(full)
	for i, size := range whole {
		if _, picked := slices.BinarySearch(dims, int64(i)); picked {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	return full, reduced
}

// eachPicked numbers and visits the elements of whole that the coordinates in an operand select.
func eachPicked(x interp.Step, operand int, whole *interp.Array, dims []int64, visit func(i, picked int)) {
	box := shaped.Box{Offsets: make([]int64, len(whole.Shape)), Sizes: slices.Clone(whole.Shape), Strides: ones(len(whole.Shape))}
	next := 0
	for point := range slices.Chunk(readInts(x, operand), len(dims)) {
		for i, dim := range dims {
			box.Offsets[dim], box.Sizes[dim] = point[i], 1
		}
		box.Each(func(position []int64) {
			visit(next, element(x, whole, position))
			next++
		})
	}
}

func ones(n int) []int64 { return slices.Repeat([]int64{1}, n) }

// readInts returns the elements of an operand, which must all be defined.
func readInts(x interp.Step, operand int) []int64 {
	elems, width := x.Array(operand).Values(), x.Width(x.Op.Operand(operand).Type())
	ints := make([]int64, len(elems))
	for i, elem := range elems {
		if elem.Poison {
			x.Undefined("element %d of operand #%d of '%s' is poison", i, operand, x.Op.Name())
		}
		ints[i] = elem.Int(width).Int64()
	}
	return ints
}

func runScatter(x interp.Step) {
	source, result, dims := x.Array(0), x.CopyArray(x.Array(1)), x.Op.Ints("scatter_dims")
	full, reduced := pickedShapes(result.Shape, x.Array(2).Shape, dims)
	if !slices.Equal(source.Shape, full) && !slices.Equal(source.Shape, reduced) {
		x.Undefined("a tensor of shape %v is scattered to slices of shape %v", source.Shape, full)
	}
	if ir.ElemOrSelf(x.Op.Type()) != ir.ElemOrSelf(x.Op.Operand(1).Type()) {
		x.Undefined("the result and the destination have different element types")
	}
	written := map[int]bool{}
	eachPicked(x, 2, result, dims, func(i, picked int) {
		if written[picked] {
			x.Undefined("the coordinates are not unique")
		}
		written[picked] = true
		result.Set(picked, source.At(i))
	})
	give(x, result)
}
