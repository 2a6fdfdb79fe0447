package compare

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// lower returns a value of an original type as one of the type that has taken its place.
func (r *runner) lower(v interp.Value, from, to ir.Type) interp.Value {
	switch {
	case from == to || v.Poison:
		return v
	case isBufferized(from, to):
		return r.lower(r.inBuffer(v, interp.Static), bufferOf(from), to)
	case ir.IsMemRef(from) && ir.IsMemRef(to):
		return interp.Value{Ref: r.lowerView(v.Ref.(*interp.MemRef), from, to)}
	}
	v = r.convert(v, from, to)
	if array, ok := v.Ref.(*interp.Array); ok && ir.IsTensor(to) && !hasShape(to, array.Shape) {
		r.Unsupported("a '%v' cannot be passed as a '%v'", from, to)
	}
	return v
}

// raise is the inverse of lower.
func (r *runner) raise(v interp.Value, from, to ir.Type) interp.Value {
	switch {
	case from == to || v.Poison:
		return v
	case isBufferized(to, from):
		buffer := r.raise(v, from, bufferOf(to))
		if buffer.Poison {
			return buffer
		}
		return r.ReadAll(buffer.Ref.(*interp.MemRef)).Value()
	case ir.IsMemRef(from) && ir.IsMemRef(to):
		return interp.Value{Ref: r.raiseView(v.Ref.(*interp.MemRef), from, to)}
	case ir.IsMemRef(to) && !ir.HasStaticShape(to) && !ir.Is[layout.Aggregate](from):
		r.Unsupported("a '%v' is passed without its sizes", to)
	}
	return r.convert(v, from, to)
}

// convert is lower and raise for values that are not in memory.
func (r *runner) convert(v interp.Value, from, to ir.Type) interp.Value {
	fromElem, toElem := ir.StorageOf(ir.ElemOrSelf(from)), ir.StorageOf(ir.ElemOrSelf(to))
	fromCount, isFromStatic := countOf(from)
	toCount, isToStatic := countOf(to)
	isPlain := ir.IsIntOrIndexOrFloat(fromElem) && ir.IsIntOrIndexOrFloat(toElem) && !ir.IsMemRef(from) && !ir.IsMemRef(to)
	switch {
	case ir.IsTensor(from) && ir.IsTensor(to) && fromElem == toElem && (ir.Rank(from) == ir.Rank(to) || !isFromStatic || !isToStatic):
		return v // with the shape that it has
	case !isPlain || !isFromStatic || !isToStatic || fromCount == toCount:
		return r.Convert(v, from, to)
	case fromCount*int64(r.Width(fromElem)) != toCount*int64(r.Width(toElem)):
		r.Unsupported("a '%v' cannot stand for a '%v'", from, to)
	}
	return r.repack(v, from, to)
}

// countOf returns how many elements a type has, which is one if it is not shaped.
func countOf(t ir.Type) (n int64, isStatic bool) {
	if !ir.Is[ir.Shaped](t) {
		return 1, true
	}
	return ir.NumElements(t)
}

// repack splits or joins integers, with the low bits first, as the emulation of wide integers does.
func (r *runner) repack(v interp.Value, from, to ir.Type) interp.Value {
	fromWidth, toWidth := r.Width(from), r.Width(to)
	if max(fromWidth, toWidth)%max(min(fromWidth, toWidth), 1) != 0 || fromWidth == 0 || toWidth == 0 {
		r.Unsupported("a '%v' cannot stand for a '%v'", from, to)
	}
	source := func(i int) interp.Value {
		if ir.Is[ir.Shaped](from) {
			return v.Elem(i)
		}
		return v
	}
	element := func(i int) interp.Value {
		bits, poison := num.Zero(toWidth), false
		for done := 0; done < toWidth; done += fromWidth {
			at := i*toWidth + done
			part := source(at / fromWidth)
			bits = bits.Or(part.Int(fromWidth).LShr(at%fromWidth).Resize(toWidth, false).Shl(done))
			poison = poison || part.Poison
		}
		joined := interp.FromBits(bits)
		joined.Poison = poison
		return joined
	}
	if !ir.Is[ir.Shaped](to) {
		return element(0)
	}
	array := r.NewZeros(ir.ElemOrSelf(to), r.ShapeOf(to))
	for i := range array.Len() {
		array.Set(i, element(i))
	}
	return array.Value()
}

func hasShape(t ir.Type, shape []int64) bool {
	return !t.(ir.Shaped).Ranked() || len(shape) == ir.Rank(t) && ir.CompatibleDims(ir.ShapeOf(t), shape)
}

// isBufferized reports whether a tensor has become a memref, or a pointer or a descriptor for one.
func isBufferized(was, now ir.Type) bool {
	if !ir.IsTensor(was) || !ir.IsMemRefElement(ir.StorageOf(ir.ElemOrSelf(was))) {
		return false
	}
	descriptor, ok := now.(layout.Aggregate)
	return ir.IsMemRef(now) || isPointer(now) || ok && descriptor.NumFields() > 1 && isPointer(descriptor.Field(1))
}

// bufferOf returns the type that every buffer of a tensor has.
func bufferOf(tensor ir.Type) ir.Type {
	elem := ir.StorageOf(ir.ElemOrSelf(tensor))
	if !tensor.(ir.Shaped).Ranked() {
		return ir.Must(ir.UnrankedMemRef(elem, nil))
	}
	strided := ir.Strided(slices.Repeat([]int64{ir.Dynamic}, ir.Rank(tensor)), ir.Dynamic)
	return ir.Must(ir.MemRef(ir.ShapeOf(tensor), elem, strided, nil))
}

// inBuffer returns a new memref with a tensor's elements.
func (r *runner) inBuffer(tensor interp.Value, lifetime interp.Lifetime) interp.Value {
	elements := tensor.Ref.(*interp.Array)
	buffer := r.NewMemRef(elements.ElemType(), elements.Shape, lifetime)
	r.WriteAll(buffer, elements)
	return interp.Value{Ref: buffer}
}

// withElem returns a view with the elements of another memref type, which must have the same bits.
func (r *runner) withElem(view *interp.MemRef, t ir.Type) *interp.MemRef {
	elem := ir.ElemOrSelf(t)
	bitsOf := func(elem ir.Type) int64 {
		n, _ := countOf(elem)
		return n * int64(r.Width(elem))
	}
	if elem != view.Elem && (bitsOf(elem) != bitsOf(view.Elem) || r.SizeOf(elem) != r.SizeOf(view.Elem)) {
		r.Unsupported("elements of type '%v' cannot stand for those of type '%v'", elem, view.Elem)
	}
	other := *view
	other.Elem = elem
	return &other
}

// tiling returns the layout of a memref type, if that is not strided and the other type has its results
// as dimensions.
func tiling(was, now ir.Type) *affinemap.Map {
	before, ok := was.(*ir.MemRefType)
	after, isRanked := now.(*ir.MemRefType)
	if !ok || !isRanked || after.Layout != nil {
		return nil
	}
	_, _, isStrided := before.Strides()
	if m, ok := before.Layout.(*affinemap.Map); ok && !isStrided && m.NumSymbols == 0 && m.Results.Len() == after.Rank() {
		return m
	}
	return nil
}

// copyTiled copies the elements of a memref with a tiled layout to its normal form, or back.
func (r *runner) copyTiled(m *affinemap.Map, tiled, normal *interp.MemRef, toNormal bool) {
	interp.EachIndex(tiled.Sizes, func(indices []int64) {
		position, err := m.Eval(indices)
		if err != nil {
			r.Unsupported("the layout %v cannot be evaluated", m)
		}
		to, from := r.AddressOf(tiled, indices), r.Element(normal, position)
		if toNormal {
			to, from = from, to
		}
		r.Copy(to, from, r.SizeOf(tiled.Elem))
	})
}

// lowerView passes a memref as one whose type reads the same elements from the same bytes.
func (r *runner) lowerView(view *interp.MemRef, from, to ir.Type) *interp.MemRef {
	view = r.withElem(view, to)
	if m := tiling(from, to); m != nil && ir.HasStaticShape(to) {
		normal := r.NewMemRef(view.Elem, ir.ShapeOf(to), interp.Heap)
		r.copyTiled(m, view, normal, true)
		r.copiesBack = append(r.copiesBack, func() { r.copyTiled(m, view, normal, false) })
		return normal
	}
	switch {
	case tiling(from, to) != nil:
	case hasLayout(to, view):
		return view
	case ir.HasStaticShape(to) && to.(*ir.MemRefType).Layout == nil: // it has been flattened
		view.Sizes, view.Strides, view.Offset = ir.ShapeOf(to), ir.RowMajorStrides(ir.ShapeOf(to)), 0
		return view
	}
	r.Unsupported("a '%v' cannot be passed as a '%v'", from, to)
	return nil
}

// hasLayout reports whether a view has the sizes, the strides and the offset that a type states.
func hasLayout(t ir.Type, view *interp.MemRef) bool {
	ranked, ok := t.(*ir.MemRefType)
	if !ok {
		return true
	}
	strides, offset, isStrided := ranked.Strides()
	if !hasShape(t, view.Sizes) || !isStrided || slices.Contains(view.Sizes, 0) {
		return hasShape(t, view.Sizes)
	}
	return ir.CompatibleDims(append(strides, offset), append(slices.Clone(view.Strides), view.Offset))
}

// raiseView is the inverse of lowerView.
func (r *runner) raiseView(view *interp.MemRef, from, to ir.Type) *interp.MemRef {
	view = r.withElem(view, to)
	m := tiling(to, from)
	switch {
	case m == nil && (!to.(ir.Shaped).Ranked() || ir.Rank(to) == len(view.Sizes) && (ir.Rank(to) != 1 || hasShape(to, view.Sizes))):
		return view
	case !ir.HasStaticShape(to):
	case m != nil:
		tiled := r.NewMemRef(view.Elem, ir.ShapeOf(to), interp.Heap)
		r.copyTiled(m, tiled, view, false)
		r.copiesBack = append(r.copiesBack, func() { r.copyTiled(m, tiled, view, true) })
		return tiled
	default:
		strides, offset, ok := to.(*ir.MemRefType).Strides()
		if ok && offset != ir.Dynamic && ir.NumDynamic(strides) == 0 {
			view.Sizes, view.Strides, view.Offset = ir.ShapeOf(to), strides, view.Offset+offset
			return view
		}
	}
	r.Unsupported("a '%v' cannot stand for a '%v'", from, to)
	return nil
}

// fieldsOf returns how many of some types are the fields of the descriptor of a memref or a tensor, or 0.
// A ranked one has two pointers, an offset, the sizes and the strides. An unranked one has the rank, and
// a pointer to those.
func fieldsOf(t ir.Type, types []ir.Type) int {
	switch {
	case !ir.IsMemRef(t) && !ir.IsTensor(t) || len(types) < 2 || !isPointer(types[1]):
		return 0
	case !t.(ir.Shaped).Ranked() && ir.IsInt(types[0]):
		return 2
	}
	if n := 3 + 2*ir.Rank(t); t.(ir.Shaped).Ranked() && n <= len(types) && isPointer(types[0]) && ir.IsInt(types[2]) {
		return n
	}
	return 0
}

// descriptorTypes returns the types of the fields of a ranked descriptor.
func descriptorTypes(pointer, index ir.Type, rank int) []ir.Type {
	return append([]ir.Type{pointer, pointer}, slices.Repeat([]ir.Type{index}, 1+2*rank)...)
}

// spread returns the fields of the descriptor of a memref or a tensor.
func (r *runner) spread(v interp.Value, t ir.Type, types []ir.Type) []interp.Value {
	if ir.IsTensor(t) {
		v = r.inBuffer(v, interp.Static)
	}
	view, index := v.Ref.(*interp.MemRef), types[len(types)-1]
	if !t.(ir.Shaped).Ranked() {
		index = types[0]
	}
	fields := []interp.Value{{Bits: view.Base}, {Bits: view.Data}}
	for _, n := range slices.Concat([]int64{view.Offset}, view.Sizes, view.Strides) {
		fields = append(fields, r.FromInt(index, n))
	}
	if t.(ir.Shaped).Ranked() {
		return fields
	}
	const mostBytes = 8
	start := r.Allocate(int64(len(fields))*mostBytes, interp.Static)
	at := start
	for i, field := range descriptorTypes(types[1], index, len(view.Sizes)) {
		r.Store(at, field, fields[i])
		at += interp.Address(r.SizeOf(field))
	}
	return []interp.Value{r.FromInt(index, int64(len(view.Sizes))), {Bits: start}}
}

// gather is the inverse of spread.
func (r *runner) gather(fields []interp.Value, types []ir.Type, t ir.Type) interp.Value {
	hasPoison := func(fields []interp.Value) bool {
		return slices.ContainsFunc(fields, func(v interp.Value) bool { return v.Poison })
	}
	if !t.(ir.Shaped).Ranked() && !hasPoison(fields) {
		rank, at := fields[0].Bits, fields[1].Bits
		types, fields = descriptorTypes(types[1], types[0], int(min(rank, uint64(r.Remaining(at))))), nil
		for _, field := range types {
			fields = append(fields, r.Load(at, field))
			at += interp.Address(r.SizeOf(field))
		}
	}
	if hasPoison(fields) {
		return interp.Value{Poison: true}
	}
	var numbers []int64
	for _, v := range fields[2:] {
		numbers = append(numbers, v.Int(r.Width(types[2])).Int64())
	}
	rank := len(numbers) / 2
	view := &interp.MemRef{
		Base: fields[0].Bits, Data: fields[1].Bits, Offset: numbers[0], Sizes: numbers[1 : 1+rank], Strides: numbers[1+rank:],
		Elem: ir.StorageOf(ir.ElemOrSelf(t)),
	}
	if ir.IsTensor(t) {
		return r.ReadAll(view).Value()
	}
	return interp.Value{Ref: view}
}
