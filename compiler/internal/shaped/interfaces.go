package shaped

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// DimLike is the interface of an operation that gives the size of operand 0 along the dimension in
// operand 1.
type DimLike struct{}

// DimOf returns the shaped value and the dimension whose size v is, or nils.
func DimOf(v *ir.Value) (source, dim *ir.Value) {
	if op := v.Op(); op != nil && ir.As[*DimLike](op) != nil {
		return op.Operand(0), op.Operand(1)
	}
	return nil, nil
}

// CanSpeculateDim is the Speculate hook of a DimLike operation: the dimension must be known to exist.
func CanSpeculateDim(op *ir.Op) bool {
	dim, ok := op.Operand(1).ConstInt()
	return ok && dim >= 0 && dim < int64(ir.Rank(op.Operand(0).Type()))
}

// RunDim sets the result of a running [DimLike] operation, given the sizes of its kind of operand.
func RunDim(x interp.Step, kind string, sizes []int64) {
	dim := x.Int(1)
	if dim < 0 || dim >= int64(len(sizes)) {
		x.Undefined("a %s of rank %d has no dimension %d", kind, len(sizes), dim)
	}
	x.OutInt(0, sizes[dim])
}

// FoldRank is the Fold hook of an operation that gives the rank of operand 0.
func FoldRank(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if rank := ir.Rank(op.Operand(0).Type()); rank >= 0 {
		return ir.KnownIndex(int64(rank))
	}
	return ir.Mixed{}
}

// Sized is the interface of an operation that is told the sizes of its one result, such as an
// allocation. Asking builds nothing.
type Sized struct {
	// Sizes has an entry for each dimension of the result.
	Sizes func(op *ir.Op) []ir.Mixed
}

// SizedBy returns the interface of an operation with an operand in a slot for each dynamic size.
func SizedBy(slot string) *Sized {
	return &Sized{Sizes: func(op *ir.Op) []ir.Mixed { return Join(ir.ShapeOf(op.Type()), op.Group(slot)) }}
}

// SizesOf returns the sizes of v if a Sized operation defines it, and otherwise nil.
func SizesOf(v *ir.Value) []ir.Mixed {
	if op := v.Op(); op != nil {
		if sized := ir.As[*Sized](op); sized != nil {
			return sized.Sizes(op)
		}
	}
	return nil
}

// Reify is the interface of an operation that can compute its results' sizes from its operands.
type Reify struct {
	// Sizes builds the sizes of a result, or returns nil if it cannot.
	Sizes func(b *ir.Builder, op *ir.Op, result int) []ir.Mixed
}

// ReifySizes builds the sizes of v without using v. It returns nil unless a Reify or Sized operation
// defines v.
func ReifySizes(b *ir.Builder, v *ir.Value) []ir.Mixed {
	if op := v.Op(); op != nil {
		if reify := ir.As[*Reify](op); reify != nil {
			return reify.Sizes(b, op, v.Index())
		}
	}
	return SizesOf(v)
}

// VerifySizes checks that a slot has one operand for each dynamic dimension of the result.
func VerifySizes(op *ir.Op, slot string) error {
	_, given := op.GroupSpan(slot)
	if want := ir.NumDynamic(ir.ShapeOf(op.Type())); given != want {
		return op.Errorf("incorrect number of dynamic sizes, has %d, expected %d", given, want)
	}
	return nil
}
