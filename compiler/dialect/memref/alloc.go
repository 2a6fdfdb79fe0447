package memref

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Alloc allocates on the heap.
var Alloc = &ir.OpDef{Name: "memref.alloc", Lazy: func(name string) *ir.OpDef {
	return allocation(name, interp.Heap, verifyAllocation)
}}

// Alloca allocates until the end of the enclosing allocation scope.
var Alloca = &ir.OpDef{Name: "memref.alloca", Lazy: func(name string) *ir.OpDef {
	return allocation(name, interp.Stack, verifyAlloca, &rewrite.Allocator{
		Slots: func(op *ir.Op) []rewrite.MemorySlot {
			if n, ok := ir.NumElements(op.Type()); !ok || n != 1 {
				return nil
			}
			return []rewrite.MemorySlot{{Pointer: op.Result(0), Elem: ir.ElemOrSelf(op.Type())}}
		},
		Default: func(b *ir.Builder, slot rewrite.MemorySlot) *ir.Value { return b.NewAs(ub.Poison, slot.Elem) },
		Modest:  isModest,
	})
}}

// modestBytes is the most stack memory that may be allocated where the program would not have.
const modestBytes = 256 << 10

func isModest(op *ir.Op) bool {
	t := TypeOf(op.Result(0))
	count, static := ir.NumElements(t)
	return static && op.NumOperands() == 0 && IsIdentity(t) && count <= modestBytes/max(layout.Of(op).SizeOf(t.Elem()), 1)
}

func allocation(name string, lifetime interp.Lifetime, verify func(*ir.Op) error, impls ...any) *ir.OpDef {
	return &ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.Many("dynamicSizes", ir.OnlyIndex), ir.Many("symbolOperands", ir.OnlyIndex)},
		Results:   []ir.Slot{ir.One("memref", ir.AnyMemRef).With(ir.Allocate)},
		Attrs:     []ir.AttrSlot{alignment},
		Traits:    ir.SizedOperands,
		Format:    "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
		NameValue: ir.NameAll(strings.TrimPrefix(name, "memref.")),
		Verify:    verify,
		Impls:     append(impls, shaped.SizedBy("dynamicSizes")),
		Eval:      allocationMeaning(lifetime),
	}
}

func allocationMeaning(lifetime interp.Lifetime) ir.Meaning {
	run := interp.Do(func(x interp.Step) {
		t := TypeOf(x.Op.Result(0))
		sizes := shaped.ReadList(x, t.Shape(), "dynamicSizes")
		strides, offset := placement(x, t, sizes, x.Ints("symbolOperands"))
		x.Out(0, interp.Value{Ref: x.NewStridedMemRef(t.Elem(), sizes, strides, offset, lifetime)})
	})
	if lifetime != interp.Stack {
		return run
	}
	return interp.AllocatesOnStack(func(op *ir.Op, l *layout.Layout) int64 {
		t := TypeOf(op.Result(0))
		size, ok := ir.ShapeProduct(append(t.Shape(), l.SizeOf(t.Elem())))
		if !ok || !IsIdentity(t) {
			return 0
		}
		return size
	}, run)
}

// Realloc moves a one-dimensional allocation to one of another size.
var Realloc = &ir.OpDef{
	Name:     "memref.realloc",
	Operands: []ir.Slot{ir.One("source", vectorMemRef).With(ir.Free), ir.Maybe("dynamicResultSize", ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("result", vectorMemRef).With(ir.Allocate)},
	Attrs:    []ir.AttrSlot{alignment},
	Format:   "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)",
	Verify:   verifyRealloc,
	Eval: interp.Do(func(x interp.Step) {
		old := x.MemRef(0)
		moved := x.NewMemRef(old.Elem, shaped.ReadList(x, ir.ShapeOf(x.Op.Type()), "dynamicResultSize"), interp.Heap)
		x.Copy(moved.Data, old.Data, min(old.Sizes[0], moved.Sizes[0])*x.SizeOf(old.Elem))
		x.Free(old.Base)
		x.Out(0, interp.Value{Ref: moved})
	}),
}

// Dealloc frees what Alloc or Realloc gave.
var Dealloc = &ir.OpDef{
	Name:     "memref.dealloc",
	Operands: []ir.Slot{ir.One("memref", ir.AnyRankOfMemRef).With(ir.Free)},
	Format:   "$memref attr-dict `:` type($memref)",
	Eval:     interp.Do(func(x interp.Step) { x.Free(x.MemRef(0).Base) }),
}

// NewAlloc builds an Alloc or an Alloca, whose layout has no symbols.
func NewAlloc(b *ir.Builder, def *ir.OpDef, t ir.Type, dynamicSizes ...*ir.Value) *ir.Value {
	return b.CreateChecked(def, ir.Spec{Groups: [][]*ir.Value{dynamicSizes, nil}, Types: []ir.Type{t}}).Result(0)
}

func verifyAllocation(op *ir.Op) error {
	if err := shaped.VerifySizes(op, "dynamicSizes"); err != nil {
		return err
	}
	want := 0
	if t := TypeOf(op.Result(0)); !IsIdentity(t) && affinemap.OfLayout(t) != nil {
		want = affinemap.OfLayout(t).NumSymbols
	}
	if _, given := op.GroupSpan("symbolOperands"); given != want {
		return op.Errorf("symbol operand count does not equal memref symbol count: expected %d, got %d", want, given)
	}
	return nil
}

func verifyAlloca(op *ir.Op) error {
	if op.ParentWith(ir.AllocaScope) == nil {
		return op.Errorf("requires an ancestor op with AutomaticAllocationScope trait")
	}
	return verifyAllocation(op)
}

func verifyRealloc(op *ir.Op) error {
	from, to := TypeOf(op.Operand(0)), TypeOf(op.Result(0))
	switch sized := op.NumOperands() > 1; {
	case !IsIdentity(from):
		return op.PlainErrorf("unsupported layout for source memref type '%v'", from)
	case !IsIdentity(to):
		return op.PlainErrorf("unsupported layout for result memref type '%v'", to)
	case from.Space != to.Space:
		return op.PlainErrorf("different memory spaces specified for source memref type '%v' and result memref type '%v'", from, to)
	case from.Elem() != to.Elem():
		return op.PlainErrorf("different element types specified for source memref type '%v' and result memref type '%v'", from, to)
	case !ir.HasStaticShape(to) && !sized:
		return op.PlainErrorf("missing dimension operand for result type '%v'", to)
	case ir.HasStaticShape(to) && sized:
		return op.PlainErrorf("unnecessary dimension operand for result type '%v'", to)
	}
	return nil
}

// placement returns the strides and offset of a new allocation. No operation can see where a layout
// that is not strided puts the elements, so they are in row-major order.
func placement(x interp.Step, t *ir.MemRefType, sizes, symbols []int64) (strides []int64, offset int64) {
	if IsIdentity(t) || !IsStrided(t) {
		return denseStrides(sizes), 0
	}
	layout, inputs := affinemap.OfLayout(t), append(make([]int64, len(sizes)), symbols...)
	position := func() int64 {
		results, err := layout.Eval(inputs)
		if err != nil {
			x.Undefined("the layout of '%v' has no value: %v", t, err)
		}
		return results[0]
	}
	offset = position()
	for i := range sizes {
		inputs[i] = 1
		strides = append(strides, position()-offset)
		inputs[i] = 0
	}
	return strides, offset
}

// denseStrides returns the row-major strides for sizes at run time.
func denseStrides(sizes []int64) []int64 {
	strides, stride := make([]int64, len(sizes)), int64(1)
	for i := len(sizes) - 1; i >= 0; i-- {
		strides[i], stride = stride, stride*sizes[i]
	}
	return strides
}

// alloc(constant) => cast(alloc()) with that size in its type
func allocOfConstantSizes(op *ir.Op, r *rewrite.Rewriter) bool {
	t, sizes := withConstantSizes(op, "dynamicSizes")
	return t != nil && replaceByCast(op, r, r.Create(op.Def, ir.Spec{
		Groups: [][]*ir.Value{sizes, op.Group("symbolOperands")},
		Types:  []ir.Type{t},
		Attrs:  []ir.NamedAttr{ir.Named(alignment.Name, op.Attr(alignment.Name))},
	}).Result(0))
}

// An allocation that is only written to and freed goes, with those writes.
func eraseUnreadAlloc(op *ir.Op, r *rewrite.Rewriter) bool {
	for use := range op.Result(0).Uses() {
		if user := use.Owner(); !user.Is(Dealloc) && (!user.Is(Store) || use.Index() == 0) {
			return false
		}
	}
	for _, user := range op.Result(0).Users() {
		r.Erase(user)
	}
	r.Erase(op)
	return true
}
