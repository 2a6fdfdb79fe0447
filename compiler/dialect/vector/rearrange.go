package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Broadcast repeats a scalar or a vector along new leading dimensions, and along those of size 1.
var Broadcast = &ir.OpDef{
	Name:     "vector.broadcast",
	Operands: []ir.Slot{ir.One("source", ir.AnyType)},
	Results:  []ir.Slot{ir.One("vector", anyVector)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("source operand and result", 0)},
	Format:   "$source attr-dict `:` type($source) `to` type($vector)",
	Verify:   verifyBroadcast,
	Eval:     interp.Moves(interp.AllOperands, interp.Folded(runBroadcast)),
	Impls:    []any{&Rearrangement{Picker: pickBroadcast}, &interp.Reader{}},
}

func verifyBroadcast(op *ir.Op) error {
	source, result := op.Operand(0).Type(), op.Type()
	added := rankOf(result) - rankOf(source)
	switch {
	case source == ir.ElemOrSelf(result):
		return nil
	case !ir.IsVector(source):
		return op.Errorf("source type is not a vector")
	case added < 0:
		return op.Errorf("source rank higher than destination rank")
	}
	for i := range rankOf(source) {
		if from, to := DimOf(source, i), DimOf(result, added+i); from != to && from != (Dim{Size: 1}) {
			return op.Errorf("dimension mismatch (%v vs. %v)", from, to)
		}
	}
	return nil
}

func pickBroadcast(op *ir.Op, _ int, shape func(ir.Type) []int64) Picker {
	source, result := shape(op.Operand(0).Type()), shape(op.Type())
	strides := make([]int64, len(result))
	for i, stride := range ir.RowMajorStrides(source) {
		if source[i] != 1 {
			strides[len(result)-len(source)+i] = stride
		}
	}
	return strided(result, strides, 0)
}

func runBroadcast(x interp.Step) {
	if ir.IsVector(x.Op.Operand(0).Type()) {
		runRearrangement(x)
	} else {
		newResult(x, 0).Fill(x.In(0))
	}
}

// Shuffle picks along the first dimension of two vectors that are laid end to end.
var Shuffle = &ir.OpDef{
	Name:     "vector.shuffle",
	Operands: []ir.Slot{ir.One("v1", fixedVector), ir.One("v2", fixedVector)},
	Results:  []ir.Slot{ir.One("vector", withDims)},
	Attrs:    []ir.AttrSlot{ir.Required("mask", ir.I64ArrayKind)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("first operand v1 and result", 0), sameElem("second operand v2 and result", 1)},
	Infer:    inferShuffle,
	Format:   "operands $mask attr-dict `:` type(operands)",
	Verify:   verifyShuffle,
	Eval:     interp.Moves(interp.AllOperands, interp.Folded(runRearrangement)),
	Impls:    []any{&Rearrangement{Picker: pickShuffle}, &interp.Reader{}},
}

func inferShuffle(op *ir.Op) ([]ir.Type, error) {
	if op.NumOperands() == 0 || !ir.IsVector(op.Operand(0).Type()) {
		return nil, op.Errorf("requires vector operands")
	}
	first := op.Operand(0).Type()
	length := max(len(op.Ints("mask")), 1) // the verifier refuses an empty mask
	shape := append([]int64{int64(length)}, innerShape(first)...)
	return []ir.Type{ir.Must(ir.Vector(shape, ir.ElemOrSelf(first)))}, nil
}

// innerShape returns the sizes of a vector after its first.
func innerShape(t ir.Type) []int64 { return shapeOf(t)[min(1, rankOf(t)):] }

// outerSize returns the first size of a vector, which is 1 if it has no dimensions.
func outerSize(t ir.Type) int64 {
	if !hasDims(t) {
		return 1
	}
	return DimOf(t, 0).Size
}

func verifyShuffle(op *ir.Op) error {
	first, second, result, mask := op.Operand(0).Type(), op.Operand(1).Type(), op.Type(), op.Ints("mask")
	switch {
	case rankOf(first) != rankOf(second) || rankOf(result) != max(rankOf(first), 1):
		return op.Errorf("rank mismatch")
	case !slices.Equal(innerShape(first), innerShape(result)) || !slices.Equal(innerShape(second), innerShape(result)):
		return op.Errorf("dimension mismatch")
	case len(mask) == 0:
		return op.Errorf("invalid mask length")
	case int64(len(mask)) != outerSize(result):
		return op.Errorf("mask length mismatch")
	}
	for i, at := range mask {
		if at < PoisonIndex || at >= outerSize(first)+outerSize(second) {
			return op.Errorf("mask index #%d out of range", i+1)
		}
	}
	return nil
}

func pickShuffle(op *ir.Op, _ int, _ func(ir.Type) []int64) Picker {
	first := op.Operand(0).Type()
	mask, inFirst, inner := op.Ints("mask"), int(outerSize(first)), product(innerShape(first))
	return func(lane int) (operand, from int) {
		at := int(mask[lane/inner])
		if at >= inFirst {
			return 1, (at-inFirst)*inner + lane%inner
		}
		return 0, at*inner + lane%inner // negative for PoisonIndex
	}
}

// Interleave alternates the elements of two vectors along the last dimension.
var Interleave = &ir.OpDef{
	Name:     "vector.interleave",
	Operands: []ir.Slot{ir.One("lhs", anyVector), ir.One("rhs", anyVector)},
	Results:  []ir.Slot{ir.One("result", withDims)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.AllMatch("lhs", "rhs"),
		ir.Derived("type of 'result' is double the width of the inputs", "lhs", "result", doubled),
	},
	Format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
	Eval:   interp.Moves(interp.AllOperands, interp.Folded(runRearrangement)),
	Impls: []any{&interp.Reader{}, &Rearrangement{Picker: func(*ir.Op, int, func(ir.Type) []int64) Picker {
		return func(lane int) (operand, from int) { return lane % 2, lane / 2 }
	}}},
}

// Deinterleave gives the even and the odd elements along the last dimension.
var Deinterleave = &ir.OpDef{
	Name:     "vector.deinterleave",
	Operands: []ir.Slot{ir.One("source", withDims)},
	Results:  []ir.Slot{ir.One("res1", withDims), ir.One("res2", withDims)},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.Holds("the trailing dimension of the source vector has an even number of elements", func(op *ir.Op) bool {
			return lastSize(op.Operand(0).Type())%2 == 0
		}),
		ir.Derived("the trailing dimension of the results is half the width of source trailing dimension", "source", "res1", halved),
		ir.AllMatch("res1", "res2"),
	},
	Format:    "$source attr-dict `:` type($source) `->` type($res1)",
	NameValue: ir.NameBySlot,
	Eval:      interp.Moves(interp.AllOperands, interp.Folded(runRearrangement)),
	Impls: []any{&interp.Reader{}, &Rearrangement{Picker: func(_ *ir.Op, result int, _ func(ir.Type) []int64) Picker {
		return func(lane int) (operand, from int) { return 0, 2*lane + result }
	}}},
}

// lastSize returns the last size of a vector, which is 1 if it has no dimensions.
func lastSize(t ir.Type) int64 {
	if !hasDims(t) {
		return 1
	}
	return DimOf(t, rankOf(t)-1).Size
}

// withLastSize returns a vector type with another last size, or nil if that is not positive.
func withLastSize(t ir.Type, size int64) ir.Type {
	dims := DimsOf(t)
	switch {
	case size <= 0:
		return nil
	case len(dims) == 0:
		dims = []Dim{{Size: size}}
	default:
		dims[len(dims)-1].Size = size
	}
	return TypeOf(dims, ir.ElemOrSelf(t))
}

func doubled(t ir.Type) ir.Type { return withLastSize(t, 2*lastSize(t)) }

func halved(t ir.Type) ir.Type { return withLastSize(t, max(lastSize(t)/2, 1)) }

// Transpose permutes dimensions: dimension i of its result is dimension permutation[i] of its operand.
var Transpose = &ir.OpDef{
	Name:     "vector.transpose",
	Operands: []ir.Slot{ir.One("vector", anyVector)},
	Results:  []ir.Slot{ir.One("result", anyVector)},
	Attrs:    []ir.AttrSlot{ir.Required("permutation", ir.I64ArrayKind)},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{sameElem("operand and result", 0)},
	Format:   "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
	Verify:   verifyTranspose,
	Eval:     interp.Moves(interp.AllOperands, interp.Folded(runRearrangement)),
	Impls:    []any{&Rearrangement{Picker: pickTranspose}, &interp.Reader{}},
}

// NewTranspose builds a Transpose, unless the permutation changes nothing.
func NewTranspose(b *ir.Builder, source *ir.Value, permutation []int) *ir.Value {
	if slices.IsSorted(permutation) {
		return source
	}
	order := make([]int64, len(permutation))
	for i, dim := range permutation {
		order[i] = int64(dim)
	}
	return b.CreateChecked(Transpose, ir.Spec{
		Operands: []*ir.Value{source},
		Types:    []ir.Type{TypeOf(Select(DimsOf(source.Type()), permutation), ir.ElemOrSelf(source.Type()))},
		Attrs:    []ir.NamedAttr{ir.Named("permutation", ir.I64Array(order))},
	}).Result(0)
}

func verifyTranspose(op *ir.Op) error {
	source, result, permutation := shapeOf(op.Operand(0).Type()), shapeOf(op.Type()), op.Ints("permutation")
	if len(source) != len(result) {
		return op.Errorf("vector result rank mismatch: %d", len(result))
	}
	if len(permutation) != len(result) {
		return op.Errorf("transposition length mismatch: %d", len(permutation))
	}
	seen := make([]bool, len(source))
	for i, dim := range permutation {
		switch {
		case dim < 0 || dim >= int64(len(source)):
			return op.Errorf("transposition index out of range: %d", dim)
		case seen[dim]:
			return op.Errorf("duplicate position index: %d", dim)
		case result[i] != source[dim]:
			return op.Errorf("dimension size mismatch at: %d", dim)
		}
		seen[dim] = true
	}
	return nil
}

func pickTranspose(op *ir.Op, _ int, shape func(ir.Type) []int64) Picker {
	strides := ir.RowMajorStrides(shape(op.Operand(0).Type()))
	return strided(shape(op.Type()), Select(strides, op.Ints("permutation")), 0)
}
