package bufferize

import (
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var (
	emptyModel   = &model{Rewrite: rewriteEmpty}
	bitcastModel = &model{Rewrite: rewriteBitcast}
)

// tensorModel returns the interface of an operation of the tensor dialect, or nil.
func tensorModel(op *ir.Op) *model {
	switch op.Def {
	case tensor.Bitcast, tensor.ExpandShape, tensor.CollapseShape:
		if ir.Rank(op.Operand(0).Type()) < 0 || ir.Rank(op.Type()) < 0 {
			return nil
		}
	case tensor.Pad, tensor.Gather, tensor.Scatter: // their verifiers let the element type change, which has no meaning
		if ir.ElemOrSelf(op.Operand(0).Type()) != ir.ElemOrSelf(op.Type()) {
			return nil
		}
	}
	return tensorModels()[op.Def]
}

var tensorModels = sync.OnceValue(func() map[*ir.OpDef]*model {
	shapeOnly := func(*ir.Op, int) access { return access{} }
	return map[*ir.OpDef]*model{
		tensor.Dim:     {Access: shapeOnly, Rewrite: renamed(memref.Dim)},
		tensor.Rank:    {Access: shapeOnly, Rewrite: renamed(memref.Rank)},
		tensor.Extract: {Rewrite: renamed(memref.Load)},

		tensor.Cast:          {Access: sameBuffer, Rewrite: one(buildCast)},
		tensor.ExtractSlice:  {Access: viewOfAny, Rewrite: one(buildExtractSlice)},
		tensor.ExpandShape:   {Access: viewOfAny, Rewrite: one(buildExpandShape)},
		tensor.CollapseShape: {Access: viewOfAny, Rewrite: one(buildCollapseShape)},
		tensor.Reshape:       {Access: viewOfFirst, Rewrite: one(buildReshape)},

		tensor.Insert:      {Access: updatesSecond, Rewrite: one(buildInsert)},
		tensor.InsertSlice: {Access: accessOfInsertSlice, Rewrite: rewriteInsertSlice},
		tensor.Scatter:     {Access: updatesSecond, Rewrite: one(buildScatter)},

		tensor.Empty:        emptyModel,
		tensor.Bitcast:      bitcastModel,
		tensor.FromElements: {Rewrite: one(buildFromElements)},
		tensor.Splat:        {Rewrite: one(buildSplat)},
		tensor.Generate:     {Rewrite: one(buildGenerate)},
		tensor.Pad:          {Rewrite: one(buildPad)},
		tensor.Concat:       {Rewrite: one(buildConcat)},
		tensor.Gather:       {Rewrite: one(buildGather)},
	}
})

func sameBuffer(op *ir.Op, _ int) access { return access{Result: op.Result(0)} }

func viewOfFirst(op *ir.Op, operand int) access {
	if operand > 0 {
		return access{Reads: true}
	}
	return viewOfAny(op, operand)
}

func updatesSecond(op *ir.Op, operand int) access {
	if operand != 1 {
		return access{Reads: true}
	}
	return access{Reads: true, Writes: true, Result: op.Result(0)}
}

func accessOfInsertSlice(op *ir.Op, operand int) access {
	a := updatesSecond(op, operand)
	a.Reads = operand == 0 || !shaped.SliceOf(op).Covers(ir.ShapeOf(op.Type()))
	return a
}

func renamed(def *ir.OpDef) func(*builder, *ir.Op) []*ir.Value {
	return func(b *builder, op *ir.Op) []*ir.Value { return []*ir.Value{b.NewAs(def, op.Type(), op.Operands()...)} }
}

func buildCast(b *builder, op *ir.Op) *ir.Value { return castLike(b, op.Operand(0), op.Type()) }

// subView builds the view of a slice of a buffer, less the dimensions that a shape leaves out.
func subView(b *builder, whole *ir.Value, s shaped.Slice, shape []int64) *ir.Value {
	var dropped []bool
	if len(shape) < len(s.Sizes) {
		dropped, _ = shaped.DroppedDims(shaped.Static(s.Sizes), shape, false)
	}
	return memref.NewSubView(b.Builder, whole, s, dropped)
}

func buildExtractSlice(b *builder, op *ir.Op) *ir.Value {
	return subView(b, op.Operand(0), shaped.SliceOf(op), ir.ShapeOf(op.Type()))
}

func rewriteInsertSlice(b *builder, op *ir.Op) []*ir.Value {
	source, dest := op.Operand(0), op.Operand(1)
	b.Copy(source, subView(b, dest, shaped.SliceOf(op), ir.ShapeOf(source.Type())))
	return []*ir.Value{dest}
}

func buildExpandShape(b *builder, op *ir.Op) *ir.Value {
	source, groups := op.Operand(0), shaped.GroupsOf(op)
	t := memref.ExpandedType(memref.TypeOf(source), ir.ShapeOf(op.Type()), groups)
	sizes := shaped.OutputShape(op)
	for i, size := range t.Shape() {
		if size != ir.Dynamic { // a tensor's list may contradict its type, and a memref's may not
			sizes[i] = ir.KnownIndex(size)
		}
	}
	return memref.Reshapes.NewExpand(b.Builder, t, source, groups, sizes)
}

func buildCollapseShape(b *builder, op *ir.Op) *ir.Value {
	source, groups := op.Operand(0), shaped.GroupsOf(op)
	if !isSureToCollapse(memref.TypeOf(source), groups) {
		source = b.Duplicate(source)
	}
	return memref.Reshapes.NewCollapse(b.Builder, memref.CollapsedType(memref.TypeOf(source), groups), source, groups)
}

// isSureToCollapse reports whether the type shows each group of dimensions to be contiguous.
func isSureToCollapse(t *ir.MemRefType, groups shaped.Groups) bool {
	if memref.IsIdentity(t) {
		return true
	}
	strides, _, _ := t.Strides()
	for _, group := range groups {
		long := slices.DeleteFunc(slices.Clone(group), func(dim int64) bool { return t.Shape()[dim] == 1 })
		if len(long) > 1 && (ir.NumDynamic(shaped.Part(strides, group)) > 0 || ir.NumDynamic(shaped.Part(t.Shape(), long[1:])) > 0) {
			return false
		}
	}
	return memref.CollapsedType(t, groups) != nil
}

func buildReshape(b *builder, op *ir.Op) *ir.Value {
	source := op.Operand(0)
	if t := memref.TypeOf(source); t == nil || !memref.IsIdentity(t) {
		source = b.Duplicate(source)
	}
	return b.NewAs(memref.Reshape, bufferization.WithLayout(op.Type(), nil, ir.MemorySpace(source.Type())), source, op.Operand(1))
}

func buildInsert(b *builder, op *ir.Op) *ir.Value {
	b.Do(memref.Store, op.Operands()...)
	return op.Operand(1)
}

func rewriteEmpty(b *builder, op *ir.Op) []*ir.Value {
	return []*ir.Value{b.Alloc(op.Type(), op.Operands()...)}
}

// fill sets each element of a buffer, and returns the buffer.
func fill(b *builder, buffer *ir.Value, element func(position []*ir.Value) *ir.Value) *ir.Value {
	b.Each(b.Sizes(buffer), func(position []*ir.Value) { memref.NewStore(b.Builder, element(position), buffer, position...) })
	return buffer
}

func rewriteBitcast(b *builder, op *ir.Op) []*ir.Value {
	source, elem := op.Operand(0), ir.ElemOrSelf(op.Type())
	cast := func(v *ir.Value, def *ir.OpDef, to ir.Type) *ir.Value {
		if v.Type() == to {
			return v
		}
		return b.NewAs(def, to, v)
	}
	result := fill(b, b.AllocSized(ir.WithElemOrSelf(source.Type(), elem), b.Sizes(source)), func(position []*ir.Value) *ir.Value {
		x := memref.NewLoad(b.Builder, source, position...)
		x = cast(x, ir.UnrealizedCast, signless(x.Type()))
		return cast(cast(x, arith.Bitcast, signless(elem)), ir.UnrealizedCast, elem)
	})
	return []*ir.Value{castLike(b, result, op.Type())}
}

func buildFromElements(b *builder, op *ir.Op) *ir.Value {
	buffer, shape := b.Alloc(op.Type()), ir.ShapeOf(op.Type())
	if op.NumOperands() == 0 {
		return buffer
	}
	var counters []*ir.Value
	position, next := make([]*ir.Value, len(shape)), 0
	interp.EachIndex(shape, func(indices []int64) {
		for i, index := range indices {
			if index == int64(len(counters)) {
				counters = append(counters, arith.NewIndex(b.Builder, index))
			}
			position[i] = counters[index]
		}
		memref.NewStore(b.Builder, op.Operand(next), buffer, position...)
		next++
	})
	return buffer
}

func buildSplat(b *builder, op *ir.Op) *ir.Value {
	return fill(b, b.Alloc(op.Type(), op.Group("dynamicSizes")...), func([]*ir.Value) *ir.Value { return op.Operand(0) })
}

// inlineBody moves the body of a Generate or a Pad to the builder's place, and returns what it yields.
func inlineBody(b *builder, op *ir.Op, position []*ir.Value) *ir.Value {
	body := op.Body()
	for i, arg := range body.Args() {
		arg.ReplaceUses(position[i])
	}
	yield := body.Last()
	element := yield.Operand(0)
	yield.Erase()
	b.Block.Splice(body, b.Before)
	return element
}

func buildGenerate(b *builder, op *ir.Op) *ir.Value {
	return fill(b, b.Alloc(op.Type(), op.Operands()...), func(position []*ir.Value) *ir.Value { return inlineBody(b, op, position) })
}

// sum builds the total of two sizes.
func sum(b *builder, x, y ir.Mixed) ir.Mixed {
	if m, ok := x.ConstInt(); ok {
		if n, ok := y.ConstInt(); ok {
			return ir.KnownIndex(m + n)
		}
	}
	return b.New(arith.AddI, arith.AsIndex(b.Builder, x), arith.AsIndex(b.Builder, y)).Mixed()
}

// copyInto builds a copy of a buffer to a place within a larger one.
func copyInto(b *builder, part, whole *ir.Value, offsets, sizes []ir.Mixed) {
	b.Copy(part, memref.NewSubView(b.Builder, whole, shaped.Slice{Offsets: offsets, Sizes: sizes, Strides: shaped.Repeat(1, len(sizes))}, nil))
}

func buildPad(b *builder, op *ir.Op) *ir.Value {
	source, low, high := op.Operand(0), shaped.List(op, "low", "static_low"), shaped.List(op, "high", "static_high")
	inner := b.Sizes(source)
	ends, sizes := make([]ir.Mixed, len(inner)), make([]ir.Mixed, len(inner))
	for i := range sizes {
		ends[i] = sum(b, low[i], inner[i])
		sizes[i] = sum(b, ends[i], high[i])
	}
	padded := b.AllocSized(op.Type(), sizes)
	if tensor.PaddingValue(op) != nil && op.Body().Len() <= 2 {
		fill(b, padded, func(position []*ir.Value) *ir.Value { return inlineBody(b, op, position) })
	} else { // the body need not be defined where the source goes
		starts, limits := arith.AsIndexes(b.Builder, low), arith.AsIndexes(b.Builder, ends)
		b.Each(sizes, func(position []*ir.Value) {
			outside := arith.NewBool(b.Builder, false)
			for i, index := range position {
				outside = b.New(arith.OrI, outside, arith.NewCmpI(b.Builder, num.SLT, index, starts[i]))
				outside = b.New(arith.OrI, outside, arith.NewCmpI(b.Builder, num.SGE, index, limits[i]))
			}
			scf.NewIf(b.Builder, outside, nil, func() []*ir.Value {
				memref.NewStore(b.Builder, inlineBody(b, op, position), padded, position...)
				return nil
			}, nil)
		})
	}
	copyInto(b, source, padded, low, inner)
	return padded
}

func buildConcat(b *builder, op *ir.Op) *ir.Value {
	dim := int(op.Int("dim"))
	starts, parts := []ir.Mixed{ir.KnownIndex(0)}, make([][]ir.Mixed, op.NumOperands())
	for i, input := range op.Operands() {
		parts[i] = b.Sizes(input)
		starts = append(starts, sum(b, starts[i], parts[i][dim]))
	}
	sizes := slices.Clone(parts[0])
	sizes[dim] = starts[len(parts)]
	whole := b.AllocSized(op.Type(), sizes)
	for i, input := range op.Operands() {
		offsets := shaped.Repeat(0, len(sizes))
		offsets[dim] = starts[i]
		copyInto(b, input, whole, offsets, parts[i])
	}
	return whole
}

// pickedSizes builds the sizes of what a Gather gives or a Scatter takes, which has that rank.
func pickedSizes(b *builder, whole, coordinates *ir.Value, dims []int64, rank int) []ir.Mixed {
	sizes := b.Sizes(coordinates)
	sizes = sizes[:len(sizes)-1]
	keepsDims := len(sizes)+ir.Rank(whole.Type()) == rank
	for dim, size := range b.Sizes(whole) {
		if !slices.Contains(dims, int64(dim)) {
			sizes = append(sizes, size)
		} else if keepsDims {
			sizes = append(sizes, ir.KnownIndex(1))
		}
	}
	return sizes
}

// pickedPosition builds the position in the whole that goes with a position in the picked slices.
func pickedPosition(b *builder, whole, coordinates *ir.Value, dims []int64, position []*ir.Value) (picked []*ir.Value) {
	batch := ir.Rank(coordinates.Type()) - 1
	rest := position[batch:]
	keepsDims := len(rest) == ir.Rank(whole.Type())
	for dim := range int64(ir.Rank(whole.Type())) {
		which := slices.Index(dims, dim)
		if which < 0 {
			picked, rest = append(picked, rest[0]), rest[1:]
			continue
		}
		at := append(slices.Clone(position[:batch]), arith.NewIndex(b.Builder, int64(which)))
		picked = append(picked, arith.CastInt(b.Builder, memref.NewLoad(b.Builder, coordinates, at...), ir.Index, true))
		if keepsDims {
			rest = rest[1:]
		}
	}
	return picked
}

func buildGather(b *builder, op *ir.Op) *ir.Value {
	source, coordinates, dims := op.Operand(0), op.Operand(1), op.Ints("gather_dims")
	result := b.AllocSized(op.Type(), pickedSizes(b, source, coordinates, dims, ir.Rank(op.Type())))
	return fill(b, result, func(position []*ir.Value) *ir.Value {
		return memref.NewLoad(b.Builder, source, pickedPosition(b, source, coordinates, dims, position)...)
	})
}

func buildScatter(b *builder, op *ir.Op) *ir.Value {
	source, dest := op.Operand(0), op.Operand(1)
	b.Each(b.Sizes(source), func(position []*ir.Value) {
		at := pickedPosition(b, dest, op.Operand(2), op.Ints("scatter_dims"), position)
		memref.NewStore(b.Builder, memref.NewLoad(b.Builder, source, position...), dest, at...)
	})
	return dest
}
