package compare

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// input decides all that a run is given. The same input gives both programs the same values.
type input struct {
	seed  uint64
	style style
	// scalars has the value of each argument that is a number, and sizes has the subject's dynamic
	// dimensions. With no scalars, they too come from the seed.
	scalars []interp.Value
	sizes   []int64

	bound     int64 // small integers are below it
	usualSize int64 // of a dynamic dimension of what an opaque operation returns
	constants *constants

	hasGaps     bool // dynamic strides and offsets are not the least possible
	zeroSingles bool // each array of one element, such as a zero point, is zero
	setsGlobals bool
	aliases     bool
	poisons     bool
}

func (in *input) clone() *input {
	other := *in
	other.scalars, other.sizes = slices.Clone(in.scalars), slices.Clone(in.sizes)
	return &other
}

// An unranked argument takes one size for its rank, and then one for each dimension that it may have.
const maxRank = 5

// sizesOf returns how many of an input's sizes an argument takes.
func sizesOf(t ir.Type) int {
	switch shaped, ok := t.(ir.Shaped); {
	case !ok || ir.Is[Type](t):
		return 0
	case !shaped.Ranked():
		return 1 + maxRank
	}
	return ir.NumDynamic(ir.ShapeOf(t))
}

// shapeOf returns the shape of an argument, given the sizes from its own on.
func shapeOf(m *interp.Machine, t ir.Shaped, sizes []int64) []int64 {
	if !t.Ranked() {
		return slices.Clone(sizes[1:][:sizes[0]%(maxRank+1)])
	}
	shape := m.ShapeOf(t)
	for i := range shape {
		if shape[i] == ir.Dynamic {
			shape[i], sizes = sizes[0], sizes[1:]
		}
	}
	return shape
}

func isNumber(t ir.Type) bool { return !ir.Is[Type](t) && ir.IsIntOrIndexOrFloat(ir.StorageOf(t)) }

// argument is the memory that an argument refers to. Both views are nil if there is none.
type argument struct {
	t           ir.Type
	view, whole *interp.MemRef
}

func (r *runner) makeArguments(s *subject) []interp.Value {
	args, sizes := make([]interp.Value, len(s.inputs)), r.input.sizes
	g := r.generatorFor(0)
	for i, t := range s.inputs {
		memory := argument{t: t}
		switch shaped, isShaped := t.(ir.Shaped); {
		case ir.Is[Type](t):
			args[i] = g.value(t)
		case isNumber(t) && r.input.scalars != nil:
			args[i] = r.input.scalars[i]
		case isPointer(t):
			memory.view = g.pointee()
			args[i].Bits = memory.view.Data
		case isShaped:
			args[i], memory.whole = g.shaped(shaped, shapeOf(r.Machine, shaped, sizes))
			memory.view, _ = args[i].Ref.(*interp.MemRef)
			sizes = sizes[sizesOf(t):]
			if memory.view != nil {
				r.padToWords(memory, wordSizeAt(s.op, t))
			}
		default:
			args[i] = g.value(t)
		}
		if earlier := slices.Index(s.inputs[:i], t); r.input.aliases && memory.view != nil && earlier >= 0 && g.random.IntN(4) > 0 {
			args[i], memory = args[earlier], r.arguments[earlier]
		}
		if r.input.poisons && isNumber(t) && g.random.IntN(len(args)) == 0 {
			args[i] = interp.Value{Poison: true}
		}
		r.arguments = append(r.arguments, memory)
	}
	return args
}

// pointee makes memory for a pointer whose use is not known.
func (g *generator) pointee() *interp.MemRef {
	const words = 256
	view := g.NewMemRef(ir.I32, []int64{words}, interp.Heap)
	g.WriteAll(view, g.array(ir.I32, view.Sizes))
	return view
}

// memRef makes a memref. If it has gaps or an offset, the whole buffer is filled and returned too, so
// that a stray access shows.
func (g *generator) memRef(t ir.Shaped, shape []int64) (view, whole *interp.MemRef) {
	strides, offset := g.layoutOf(t, shape)
	view = g.NewStridedMemRef(t.Elem(), shape, strides, offset, interp.Heap)
	elements, _ := ir.ShapeProduct(shape)
	room := g.Remaining(view.Base) / max(g.SizeOf(t.Elem()), 1)
	const mostGaps = 1 << 16
	if elements == 0 || room <= elements || room > elements+mostGaps {
		g.WriteAll(view, g.array(t.Elem(), shape))
		return view, nil
	}
	whole = flatView(view.Base, t.Elem(), room)
	g.WriteAll(whole, g.array(t.Elem(), whole.Sizes))
	return view, whole
}

// layoutOf chooses the strides and the offset that a type leaves open. The interpreter keeps a memref
// whose layout is not strided in row-major order.
func (g *generator) layoutOf(t ir.Shaped, shape []int64) (strides []int64, offset int64) {
	ranked, ok := t.(*ir.MemRefType)
	if !ok || ranked.Layout == nil {
		return ir.RowMajorStrides(shape), 0
	}
	static, offset, ok := ranked.Strides()
	if !ok {
		return ir.RowMajorStrides(shape), 0
	}
	if offset == ir.Dynamic {
		offset = g.gap(5)
	}
	strides = fillStrides(static, shape, func() int64 { return g.gap(3) })
	if overlaps(shape, strides) {
		strides = fillStrides(static, shape, func() int64 { return 0 })
	}
	if overlaps(shape, strides) && !ir.HasStaticShape(t) && !slices.Contains(static, 0) {
		g.Undefined("the sizes %v are too large for the strides %v", shape, strides)
	}
	return strides, offset
}

func (g *generator) gap(limit int64) int64 {
	if !g.hasGaps {
		return 0
	}
	return g.random.Int64N(limit)
}

// fillStrides makes each dynamic stride step over all that the other dimensions reach, and a gap.
func fillStrides(static, shape []int64, gap func() int64) []int64 {
	strides, extent := slices.Clone(static), int64(1)
	for i := len(strides) - 1; i >= 0; i-- {
		if strides[i] == ir.Dynamic {
			strides[i] = extent + gap()
		}
		extent = max(extent, strides[i]*shape[i])
	}
	return strides
}

// overlaps reports whether two positions may share an element.
func overlaps(shape, strides []int64) bool {
	type dimension struct{ size, stride int64 }
	var dims []dimension
	for i, size := range shape {
		if size > 1 {
			dims = append(dims, dimension{size, max(strides[i], -strides[i])})
		}
	}
	slices.SortFunc(dims, func(a, b dimension) int { return cmp.Compare(a.stride, b.stride) })
	reach := int64(0)
	for _, d := range dims {
		if d.stride <= reach {
			return true
		}
		reach += (d.size - 1) * d.stride
	}
	return false
}

// wordSizeAt returns what the size of a function's buffer is a multiple of. Code for a device may reach
// a narrow element through the word around it.
func wordSizeAt(function *ir.Op, memRef ir.Type) int64 {
	for op := function; op != nil; op = op.Parent() {
		for _, a := range op.Attrs() {
			if device, ok := a.Value.(interp.Device); ok {
				return device.WordSize()
			}
		}
	}
	if ir.MemorySpace(memRef) != nil {
		const usualWord = 4
		return usualWord
	}
	return 1
}

// padToWords moves a new memref to memory of whole words.
func (r *runner) padToWords(memory argument, word int64) {
	old := memory.view.Base
	size := r.Remaining(old)
	if size%word == 0 {
		return
	}
	padded := size + word - size%word
	base := r.Allocate(padded, interp.Heap)
	r.Fill(base, interp.Value{}, padded)
	r.Copy(base, old, size)
	r.Free(old)
	for _, view := range []*interp.MemRef{memory.view, memory.whole} {
		if view != nil {
			view.Base, view.Data = base, base+(view.Data-old)
		}
	}
}
