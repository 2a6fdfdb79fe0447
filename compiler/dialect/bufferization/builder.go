package bufferization

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Builder builds operations on buffers.
type Builder struct {
	*ir.Builder
	Alignment int64           // of each new buffer, or 0
	Allocated func(*ir.Value) // if set, is told of each memref.alloc

	// SpaceOf, if set, gives the memory space for the buffer of a tensor type.
	SpaceOf func(tensor ir.Type) ir.Attr
}

// BufferType returns the row-major memref with the shape and the elements of a tensor or a memref.
func (b *Builder) BufferType(t ir.Type) ir.Type {
	space := ir.MemorySpace(t)
	if ir.IsTensor(t) && b.SpaceOf != nil {
		space = b.SpaceOf(t)
	}
	return WithLayout(t, nil, space)
}

// WithLayout returns the memref with the shape and the elements of t. If t is unranked, so is that.
func WithLayout(t ir.Type, layout ir.Layout, space ir.Attr) ir.Type {
	if ir.Rank(t) < 0 {
		return ir.Must(ir.UnrankedMemRef(ir.ElemOrSelf(t), space))
	}
	return ir.Must(ir.MemRef(ir.ShapeOf(t), ir.ElemOrSelf(t), layout, space))
}

// AnyLayout returns the layout that every strided memref of t's rank can be cast to.
func AnyLayout(t ir.Type) ir.Layout {
	return ir.Strided(slices.Repeat([]int64{ir.Dynamic}, max(ir.Rank(t), 0)), ir.Dynamic)
}

// Alloc builds a row-major buffer for a ranked tensor or memref type, given its dynamic sizes.
func (b *Builder) Alloc(t ir.Type, dynamicSizes ...*ir.Value) *ir.Value {
	buffer := memref.NewAlloc(b.Builder, memref.Alloc, b.BufferType(t), dynamicSizes...)
	if b.Alignment != 0 {
		buffer.Op().SetAttr("alignment", ir.IntOf(ir.I64, b.Alignment))
	}
	if b.Allocated != nil {
		b.Allocated(buffer)
	}
	return buffer
}

// AllocSized is Alloc, given all of the sizes.
func (b *Builder) AllocSized(t ir.Type, sizes []ir.Mixed) *ir.Value {
	var dynamic []*ir.Value
	for i, size := range ir.ShapeOf(t) {
		if size == ir.Dynamic {
			dynamic = append(dynamic, arith.AsIndex(b.Builder, sizes[i]))
		}
	}
	return b.Alloc(t, dynamic...)
}

// Sizes builds the sizes of a ranked memref.
func (b *Builder) Sizes(buffer *ir.Value) []ir.Mixed {
	sizes := make([]ir.Mixed, ir.Rank(buffer.Type()))
	for i := range sizes {
		sizes[i] = memref.NewDim(b.Builder, buffer, i)
	}
	return sizes
}

// Each builds a loop for each size, one within the other.
func (b *Builder) Each(sizes []ir.Mixed, body func(position []*ir.Value)) {
	if len(sizes) == 0 {
		body(nil)
		return
	}
	repeated := func(n int64) []*ir.Value { return slices.Repeat([]*ir.Value{arith.NewIndex(b.Builder, n)}, len(sizes)) }
	scf.NewLoopNest(b.Builder, repeated(0), arith.AsIndexes(b.Builder, sizes), repeated(1), nil, func(position, _ []*ir.Value) []*ir.Value {
		body(position)
		return nil
	})
}

// uncast returns the memref that v is a cast of, or else v.
func uncast(v *ir.Value) *ir.Value {
	for v.DefinedBy(memref.Cast) != nil {
		v = v.Op().Operand(0)
	}
	return v
}

// Copy builds a copy from one buffer to another, unless they are the same.
func (b *Builder) Copy(from, to *ir.Value) {
	if uncast(from) != uncast(to) {
		b.Do(memref.Copy, from, to)
	}
}

// AllocLike builds a new row-major buffer with the shape of another.
func (b *Builder) AllocLike(buffer *ir.Value) *ir.Value {
	t := buffer.Type()
	if ir.Rank(t) >= 0 {
		return b.AllocSized(t, b.Sizes(buffer))
	}
	if ranked := uncast(buffer); ir.Rank(ranked.Type()) >= 0 {
		return b.NewAs(memref.Cast, t, b.AllocLike(ranked))
	}
	// Nothing allocates an unranked memref, so this reshapes one that has a single dimension.
	zero, one, rank := arith.NewIndex(b.Builder, 0), arith.NewIndex(b.Builder, 1), b.New(memref.Rank, buffer)
	shape := memref.NewAlloc(b.Builder, memref.Alloca, flatType(ir.Index, nil), rank)
	count := scf.NewFor(b.Builder, zero, rank, one, []*ir.Value{one}, func(dim *ir.Value, count []*ir.Value) []*ir.Value {
		size := b.New(memref.Dim, buffer, dim)
		memref.NewStore(b.Builder, size, shape, dim)
		return []*ir.Value{b.New(arith.MulI, count[0], size)}
	})
	return b.NewAs(memref.Reshape, t, b.Alloc(flatType(ir.ElemOrSelf(t), ir.MemorySpace(t)), count.Result(0)), shape)
}

func flatType(elem ir.Type, space ir.Attr) ir.Type {
	return ir.Must(ir.MemRef([]int64{ir.Dynamic}, elem, nil, space))
}

// Duplicate builds a new row-major buffer with the elements of another.
func (b *Builder) Duplicate(buffer *ir.Value) *ir.Value {
	copied := b.AllocLike(buffer)
	b.Do(memref.Copy, uncast(buffer), uncast(copied))
	return copied
}

// DuplicateAs builds a new buffer of type t with the elements of another.
func (b *Builder) DuplicateAs(buffer *ir.Value, t ir.Type) *ir.Value {
	ranked, ok := t.(*ir.MemRefType)
	if !ok {
		copied := b.Duplicate(buffer)
		if ir.MemorySpace(copied.Type()) != ir.MemorySpace(t) {
			copied = b.NewAs(memref.MemorySpaceCast, WithLayout(copied.Type(), nil, ir.MemorySpace(t)), copied)
		}
		return b.Cast(copied, t)
	}
	if ir.Rank(buffer.Type()) < 0 {
		buffer = b.NewAs(memref.Cast, WithLayout(t, AnyLayout(t), ir.MemorySpace(buffer.Type())), buffer)
	}
	copied := b.allocWithLayout(ranked, b.Sizes(buffer))
	b.Do(memref.Copy, buffer, copied)
	return b.Cast(copied, t)
}

// allocWithLayout builds a buffer that can be cast to t. A stride that t leaves open is the least
// that clears the dimensions after it.
func (b *Builder) allocWithLayout(t *ir.MemRefType, sizes []ir.Mixed) *ir.Value {
	if plain := WithLayout(t, nil, t.Space); Fits(plain, t) {
		return b.AllocSized(plain, sizes)
	}
	strides, offset, strided := t.Strides()
	if !strided {
		buffer := b.AllocSized(t, sizes)
		buffer.SetType(t)
		return buffer
	}
	offset = max(offset, 0)
	layout := memref.Metadata{Offset: ir.KnownIndex(offset), Sizes: shaped.Indexes(t.Shape()...), Strides: shaped.Indexes(strides...)}
	reach := arith.NewIndex(b.Builder, 1)
	for i, size := range slices.Backward(t.Shape()) {
		if size == ir.Dynamic {
			layout.Sizes[i] = arith.AsIndex(b.Builder, sizes[i]).Mixed()
		}
		if strides[i] == ir.Dynamic {
			layout.Strides[i] = reach.Mixed()
		}
		span := b.New(arith.MulI, arith.AsIndex(b.Builder, layout.Strides[i]), arith.AsIndex(b.Builder, layout.Sizes[i]))
		reach = b.New(arith.MaxSI, reach, span)
	}
	layout.Base = b.Alloc(flatType(t.Elem(), t.Space), b.New(arith.AddI, reach, arith.NewIndex(b.Builder, offset)))
	return memref.NewReinterpretCast(b.Builder, WithLayout(t, ir.Strided(strides, offset), t.Space), layout)
}

// Fits reports whether every memref of one type has the memory space and the layout of another.
func Fits(from, to ir.Type) bool {
	source, sourceRanked := from.(*ir.MemRefType)
	target, targetRanked := to.(*ir.MemRefType)
	switch {
	case from == to:
		return true
	case ir.MemorySpace(from) != ir.MemorySpace(to):
		return false
	case !targetRanked:
		return true
	case !sourceRanked:
		return target.Layout == AnyLayout(to)
	case target.Layout == nil:
		return source.Layout == nil || isRowMajor(source)
	}
	has, hasOffset, ok := source.Strides()
	wants, wantsOffset, strided := target.Strides()
	implies := func(has, wants int64) bool { return wants == ir.Dynamic || has == wants }
	return ok && strided && implies(hasOffset, wantsOffset) && slices.EqualFunc(has, wants, implies)
}

func isRowMajor(t *ir.MemRefType) bool {
	strides, offset, ok := t.Strides()
	return ok && offset == 0 && !slices.Contains(strides, ir.Dynamic) && slices.Equal(strides, ir.RowMajorStrides(t.Shape()))
}

// Cast builds a memref.cast, unless the buffer has type t.
func (b *Builder) Cast(buffer *ir.Value, t ir.Type) *ir.Value {
	if buffer.Type() == t {
		return buffer
	}
	return b.NewAs(memref.Cast, t, buffer)
}

// As returns a buffer as a memref of type t: by a cast if it [Fits], and otherwise as a copy.
func (b *Builder) As(buffer *ir.Value, t ir.Type) *ir.Value {
	if source := uncast(buffer); source.Type() == t {
		return source
	}
	if Fits(buffer.Type(), t) {
		return b.Cast(buffer, t)
	}
	return b.DuplicateAs(buffer, t)
}
