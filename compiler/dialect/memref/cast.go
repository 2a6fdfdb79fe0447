package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Cast changes what a memref's type says, and not the memref.
var Cast = &ir.OpDef{Name: "memref.cast", Lazy: func(name string) *ir.OpDef {
	return cast(name, "cast", canCast)
}}

// MemorySpaceCast views a memref through another memory space.
var MemorySpaceCast = &ir.OpDef{Name: "memref.memory_space_cast", Lazy: func(name string) *ir.OpDef {
	return cast(name, "memspacecast", func(from, to ir.Type) bool {
		a, aRanked := from.(*ir.MemRefType)
		b, bRanked := to.(*ir.MemRefType)
		return ir.ElemOrSelf(from) == ir.ElemOrSelf(to) && aRanked == bRanked &&
			(!aRanked || a.Layout == b.Layout && slices.Equal(a.Shape(), b.Shape()))
	})
}}

func cast(name, result string, compatible func(from, to ir.Type) bool) *ir.OpDef {
	return &ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.One("source", ir.AnyRankOfMemRef)},
		Results:   []ir.Slot{ir.One("dest", ir.AnyRankOfMemRef)},
		Traits:    ir.Pure,
		Format:    conversionFormat,
		NameValue: ir.NameAll(result),
		Impls:     []any{&ir.Cast{Compatible: compatible}},
		Eval:      viewOf(func(_ interp.Step, r interp.MemRef) *interp.MemRef { return &r }),
	}
}

// AssumeAlignment gives its operand, which it promises is aligned.
var AssumeAlignment = &ir.OpDef{
	Name:      "memref.assume_alignment",
	Operands:  []ir.Slot{ir.One("memref", ir.AnyMemRef)},
	Results:   []ir.Slot{ir.One("result", ir.AnyMemRef)},
	Attrs:     []ir.AttrSlot{ir.Required("alignment", ir.I32Kind.AtLeast("whose value is positive", 1))},
	Traits:    ir.Pure | ir.SameTypes,
	Format:    "$memref `,` $alignment attr-dict `:` type($memref)",
	NameValue: ir.NameAll("assume_align"),
	Eval:      passThrough,
	Verify: func(op *ir.Op) error {
		if !isPowerOfTwo(op.Int("alignment")) {
			return op.Errorf("alignment must be power of 2")
		}
		return nil
	},
}

// DistinctObjects gives its operands, which it promises do not alias.
var DistinctObjects = &ir.OpDef{
	Name:     "memref.distinct_objects",
	Operands: []ir.Slot{ir.Many("operands", ir.AnyMemRef)},
	Results:  []ir.Slot{ir.Many("results", ir.AnyMemRef)},
	Traits:   ir.Pure,
	Format:   "$operands attr-dict `:` type($operands)",
	Infer:    func(op *ir.Op) ([]ir.Type, error) { return op.OperandTypes(), nil },
	Eval:     passThrough,
	Verify: func(op *ir.Op) error {
		if !slices.Equal(op.OperandTypes(), op.ResultTypes()) {
			return op.Errorf("operand types and result types must match")
		}
		if op.NumOperands() == 0 {
			return op.Errorf("expected at least one operand")
		}
		return nil
	},
}

var passThrough = interp.Do(func(x interp.Step) { x.Outs(x.Ins()) })

// canCast reports whether a Cast may go from one memref type to another.
func canCast(from, to ir.Type) bool {
	if ir.ElemOrSelf(from) != ir.ElemOrSelf(to) || ir.MemorySpace(from) != ir.MemorySpace(to) {
		return false
	}
	a, aRanked := from.(*ir.MemRefType)
	b, bRanked := to.(*ir.MemRefType)
	switch {
	case !aRanked || !bRanked:
		return aRanked || bRanked
	case a.Layout == b.Layout:
		return ir.CompatibleDims(a.Shape(), b.Shape())
	}
	return IsStrided(a) && IsStrided(b) && ir.CompatibleDims(staticMetadata(a), staticMetadata(b))
}

// yieldView makes r the result. If the result's type says otherwise of r, the result is poison: the
// operations that make views may be speculated, so only using a wrong view is undefined behaviour.
func yieldView(x interp.Step, r *interp.MemRef) {
	t := TypeOf(x.Op.Result(0))
	if r == nil || slices.ContainsFunc(r.Sizes, func(size int64) bool { return size < 0 }) || t != nil && !describes(t, r) {
		x.Out(0, interp.Value{Poison: true})
		return
	}
	x.Out(0, interp.Value{Ref: r})
}

// describes reports whether the type is true of r, apart from strides that reach no element.
func describes(t *ir.MemRefType, r *interp.MemRef) bool {
	if !ir.CompatibleDims(t.Shape(), r.Sizes) {
		return false
	}
	strides, offset, ok := t.Strides()
	if !ok || slices.Contains(r.Sizes, 0) {
		return true
	}
	if IsIdentity(t) && ir.NumDynamic(strides) > 0 {
		strides = denseStrides(r.Sizes)
	}
	for i, stride := range strides {
		if stride != ir.Dynamic && stride != r.Strides[i] && r.Sizes[i] > 1 {
			return false
		}
	}
	return offset == ir.Dynamic || offset == r.Offset
}

// replaceByCast replaces op by a cast of v, which has a more exact type.
func replaceByCast(op *ir.Op, r *rewrite.Rewriter, v *ir.Value) bool {
	r.Replace(op, r.NewAs(Cast, op.Type(), v))
	return true
}

// replaceBySource replaces op by v, through a cast if that has another type.
func replaceBySource(op *ir.Op, r *rewrite.Rewriter, v *ir.Value) bool {
	if v.Type() == op.Type() {
		r.Replace(op, v)
		return true
	}
	return canCast(v.Type(), op.Type()) && replaceByCast(op, r, v)
}

// cast(cast(m)) => cast(m), for two of a kind
func foldCastOfCast(op *ir.Op, _ []ir.Attr) ir.Mixed {
	inner := op.Operand(0).DefinedBy(op.Def)
	if inner == nil || inner == op {
		return ir.Mixed{}
	}
	source := inner.Operand(0)
	if op.Is(Cast) && (TypeOf(source) == nil || !canCast(source.Type(), op.Type())) {
		return ir.Mixed{}
	}
	op.SetOperand(0, source)
	return shaped.InPlace(op, true)
}

// Saying the same twice adds nothing.
func foldAssumeAlignment(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if inner := op.Operand(0).DefinedBy(AssumeAlignment); inner != nil && inner.Int("alignment") == op.Int("alignment") {
		return op.Operand(0).Mixed()
	}
	return ir.Mixed{}
}
