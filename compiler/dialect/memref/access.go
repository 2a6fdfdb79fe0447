package memref

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// AccessAttrs are the attributes of a load or a store: "nontemporal", and then "alignment".
var AccessAttrs = []ir.AttrSlot{
	{Name: "nontemporal", Kind: ir.BoolKind, Optional: true, Default: func() ir.Attr { return ir.Bool(false) }},
	alignment,
}

// Load reads one element.
var Load = &ir.OpDef{
	Name:     "memref.load",
	Operands: []ir.Slot{ir.One("memref", ir.AnyMemRef).With(ir.Read), indices},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs:    AccessAttrs,
	Rules:    []ir.TypeRule{ir.Derived("result type matches element type of 'memref'", "memref", "result", ir.ElemOrSelf)},
	Format:   "$memref `[` $indices `]` attr-dict `:` type($memref)",
	Verify: func(op *ir.Op) error {
		if !isIndexed(op, 0) {
			return op.Errorf("incorrect number of indices for load, expected %d but got %d", ir.Rank(op.Operand(0).Type()), op.NumOperands()-1)
		}
		return nil
	},
	Eval: interp.LoadElement(1),
	Impls: []any{&rewrite.Access{
		CanPromote: func(*ir.Op, rewrite.MemorySlot, *ir.Use) bool { return true },
		Load:       func(_ *ir.Builder, _ *ir.Op, _ rewrite.MemorySlot, held *ir.Value) *ir.Value { return held },
	}},
}

// Store writes one element.
var Store = &ir.OpDef{
	Name:     "memref.store",
	Operands: []ir.Slot{ir.One("value", ir.AnyType), ir.One("memref", ir.AnyMemRef).With(ir.Write), indices},
	Attrs:    AccessAttrs,
	Rules:    []ir.TypeRule{ir.Derived("type of 'value' matches element type of 'memref'", "memref", "value", ir.ElemOrSelf)},
	Format:   "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
	Verify:   verifyIndexed(1, "store index operand count not equal to memref rank"),
	Eval:     interp.StoreElement(2),
	Impls: []any{&rewrite.Access{
		CanPromote: func(_ *ir.Op, _ rewrite.MemorySlot, use *ir.Use) bool { return use.Index() == 1 },
		Store:      func(_ *ir.Builder, op *ir.Op, _ rewrite.MemorySlot, _ *ir.Value) *ir.Value { return op.Operand(0) },
	}},
}

// Copy copies every element to a memref of the same shape. If [IsBlockCopy], it reads the whole source
// first, so the two may overlap. Otherwise that is undefined behaviour, except at elements that are
// copied to themselves.
var Copy = &ir.OpDef{
	Name:     "memref.copy",
	Operands: []ir.Slot{ir.One("source", ir.AnyRankOfMemRef).With(ir.Read), ir.One("target", ir.AnyRankOfMemRef).With(ir.Write)},
	Traits:   ir.SameOperandElemTypes | ir.SameOperandShapes,
	Format:   "$source `,` $target attr-dict `:` type($source) `to` type($target)",
	Eval: interp.Do(func(x interp.Step) {
		from, to := x.MemRef(0), x.MemRef(1)
		switch {
		case !slices.Equal(from.Sizes, to.Sizes):
			x.Undefined("a memref of shape %v is copied to one of shape %v", from.Sizes, to.Sizes)
		case slices.Contains(from.Sizes, 0):
		case from.Base == to.Base && !IsBlockCopy(x.Op) && overwritesSource(x, from, to):
			x.Undefined("the source and the target of a strided copy overlap")
		case isDense(from) && isDense(to) && !ir.IsMemRef(from.Elem) && shaped.Product(from.Sizes) != ir.Dynamic:
			x.Copy(x.AddressOf(to, nil), x.AddressOf(from, nil), shaped.Mul(shaped.Product(from.Sizes), x.SizeOf(from.Elem)))
		default:
			x.WriteAll(to, x.ReadAll(from))
		}
	}),
}

// Prefetch hints that an element is about to be used.
var Prefetch = &ir.OpDef{
	Name:     "memref.prefetch",
	Operands: []ir.Slot{ir.One("memref", ir.AnyMemRef).With(ir.Write), indices},
	Attrs:    shaped.PrefetchAttrs,
	Format:   "$memref `[` $indices `]` `,` custom<Hints>($isWrite, $localityHint, $isDataCache) attr-dict `:` type($memref)",
	Syntax:   syntax.Directives(&syntax.Directive{Name: "Hints", Parse: parseHints, Print: printHints}),
	Verify:   verifyIndexed(0, "too few indices"),
	Eval:     interp.Nothing,
}

// NewLoad builds a Load.
func NewLoad(b *ir.Builder, memref *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.CreateChecked(Load, ir.Spec{Operands: append([]*ir.Value{memref}, indices...)}).Result(0)
}

// NewStore builds a Store.
func NewStore(b *ir.Builder, value, memref *ir.Value, indices ...*ir.Value) *ir.Op {
	return b.CreateChecked(Store, ir.Spec{Operands: append([]*ir.Value{value, memref}, indices...)})
}

// isIndexed reports whether the operands after a memref are one for each of its dimensions.
func isIndexed(op *ir.Op, memref int) bool {
	return op.NumOperands()-memref-1 == TypeOf(op.Operand(memref)).Rank()
}

func verifyIndexed(memref int, fault string) func(*ir.Op) error {
	return func(op *ir.Op) error {
		if !isIndexed(op, memref) {
			return op.Errorf("%s", fault)
		}
		return nil
	}
}

// element returns the address and type of what a memref operand and the indices after it name.
func element(x interp.Step, memref int) (interp.Address, ir.Type) {
	var buffer [8]int64
	r := x.MemRef(memref)
	return x.Element(r, x.AppendInts(buffer[:0], memref+1, len(r.Sizes))), r.Elem
}

// isDense reports whether the elements are adjacent and in row-major order.
func isDense(r *interp.MemRef) bool { return slices.Equal(r.Strides, denseStrides(r.Sizes)) }

func parseHints(p *syntax.OpParser, _ []string) {
	shaped.ParsePrefetchHints(p, func() ir.Attr { return p.AttrOfKind(ir.I32Kind, "localityHint") }).Set(p)
}

func printHints(p *syntax.Printer, op *ir.Op, _ []string) { shaped.PrintPrefetchHints(p, op) }

// store v, cast(m) => store v, m
func foldStore(op *ir.Op, _ []ir.Attr) ([]ir.Mixed, bool) {
	return nil, shaped.FoldMemRefCasts(op, op.Operand(0))
}

// copy cast(a), cast(b) => copy a, b, for casts that only forget
func foldCopy(op *ir.Op, _ []ir.Attr) (_ []ir.Mixed, changed bool) {
	for i := range 2 {
		source := shaped.WeakeningCastSource(op.Operand(i))
		if source == nil || !ir.CompatibleShapes(source.Type(), op.Operand(1-i).Type()) {
			continue
		}
		if isContiguous(source.Type()) || !IsBlockCopy(op) { // or an overlap would become undefined
			op.SetOperand(i, source)
			changed = true
		}
	}
	return nil, changed
}

// A copy of no elements does nothing.
func eraseEmptyCopy(op *ir.Op, r *rewrite.Rewriter) bool {
	empty := slices.Contains(ir.ShapeOf(op.Operand(0).Type()), 0) || slices.Contains(ir.ShapeOf(op.Operand(1).Type()), 0)
	if empty {
		r.Erase(op)
	}
	return empty
}

// copy m, m does nothing.
func eraseSelfCopy(op *ir.Op, r *rewrite.Rewriter) bool {
	same := op.Operand(0) == op.Operand(1)
	if same {
		r.Erase(op)
	}
	return same
}
