// Package layout says how a target keeps values in memory: their sizes and alignments, the order of
// their bytes, and the widths of a pointer and an index.
//
// A module describes its target in "dlti.dl_spec", in "llvm.data_layout" or in both. Where it says
// nothing, the target is a little-endian 64-bit machine.
package layout

import (
	"math/bits"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Layout is one target's data layout. It remembers its answers, so it is not safe for concurrent
// use, and its fields may be changed only before the first question.
type Layout struct {
	IndexWidth int // in bits
	BigEndian  bool
	VScale     int64 // what each scalable dimension of a vector is multiplied by

	pointers                map[int64]pointer // by address space
	ints, floats, vectors   map[int64]int64   // alignments in bytes, by width in bits
	leastAggregateAlignment int64
	arrangements            map[Aggregate]*Arrangement
}

type pointer struct {
	width int
	align int64
}

// Default returns the layout of a little-endian 64-bit machine.
func Default() *Layout { return &Layout{IndexWidth: ir.IndexWidth, VScale: 1} }

// Pointer is implemented by a dialect's pointer type. Any other type that this package does not
// know takes eight bytes.
type Pointer interface{ AddressSpace() int64 }

// Aggregate is implemented by a dialect's type that is made of fields.
type Aggregate interface {
	NumFields() int
	Field(i int) ir.Type
	// Arrange works out where the fields are. Ask [Layout.Arrangement], which remembers it.
	Arrange(l *Layout) Arrangement
}

// Arrangement is where an aggregate's fields are, in bytes.
type Arrangement struct {
	Size, Align int64
	Offsets     []int64 // nil if the fields are Stride apart
	Stride      int64
}

// Offset returns where field i is.
func (a *Arrangement) Offset(i int) int64 {
	if a.Offsets == nil {
		return int64(i) * a.Stride
	}
	return a.Offsets[i]
}

// MaxSize is where sizes stop growing, far past any memory, so that sums of them do not overflow.
const MaxSize = 1 << 56

// Repeated arranges n elements a stride apart. A stride of 0 stands for their size.
func (l *Layout) Repeated(elem ir.Type, n uint64, stride int64) Arrangement {
	size, align := l.Measure(elem)
	if stride == 0 {
		stride = size
	}
	return Arrangement{Size: stride * int64(min(n, MaxSize/uint64(max(stride, 1)))), Align: align, Stride: stride}
}

// Struct arranges fields as C does, or with no padding if they are packed.
func (l *Layout) Struct(fields []ir.Type, packed bool) Arrangement {
	a := Arrangement{Align: 1, Offsets: make([]int64, len(fields))}
	for i, field := range fields {
		size, align := l.Measure(field)
		if packed {
			align = 1
		}
		a.Offsets[i] = RoundUp(a.Size, align)
		a.Size, a.Align = min(a.Offsets[i]+size, MaxSize), max(a.Align, align)
	}
	a.Size = RoundUp(a.Size, a.Align)
	if !packed && l.leastAggregateAlignment > a.Align {
		a.Align = l.leastAggregateAlignment
		a.Size = RoundUp(a.Size, a.Align)
	}
	return a
}

// Arrangement returns where an aggregate's fields are. The caller must not change it.
func (l *Layout) Arrangement(t Aggregate) *Arrangement {
	if known := l.arrangements[t]; known != nil {
		return known
	}
	if l.arrangements == nil {
		l.arrangements = map[Aggregate]*Arrangement{}
	}
	a := t.Arrange(l)
	l.arrangements[t] = &a
	return &a
}

// Measure returns the bytes that a value of type t takes in an array, and its alignment.
func (l *Layout) Measure(t ir.Type) (size, align int64) {
	switch t := t.(type) {
	case *ir.IntegerType:
		return l.integer(int64(ir.BitWidth(t)))
	case *ir.FloatType:
		width := int64(ir.BitWidth(t))
		return aligned(bytesFor(width), l.floats[width], 16)
	case *ir.ComplexType:
		size, align = l.Measure(t.Elem)
		return 2 * size, align
	case *ir.VectorType:
		return l.vector(t)
	case Pointer:
		p := l.pointer(t.AddressSpace())
		return RoundUp(bytesFor(int64(p.width)), p.align), p.align
	case Aggregate:
		a := l.Arrangement(t)
		return a.Size, a.Align
	}
	if ir.IsIndex(t) {
		return l.integer(int64(l.IndexWidth))
	}
	return 8, 8
}

// SizeOf returns the first result of Measure.
func (l *Layout) SizeOf(t ir.Type) int64 {
	size, _ := l.Measure(t)
	return size
}

// AlignOf returns the second result of Measure.
func (l *Layout) AlignOf(t ir.Type) int64 {
	_, align := l.Measure(t)
	return align
}

// PointerWidth returns the bits in a pointer into an address space.
func (l *Layout) PointerWidth(space int64) int { return l.pointer(space).width }

func (l *Layout) pointer(space int64) pointer {
	if p, ok := l.pointers[space]; ok {
		return p
	}
	if p, ok := l.pointers[0]; ok {
		return p
	}
	return pointer{width: 64, align: 8}
}

// integer aligns a width that has no entry as the next wider one that has, or else as the widest.
func (l *Layout) integer(width int64) (size, align int64) {
	if l.ints == nil {
		return aligned(bytesFor(width), 0, 16)
	}
	var wider, widest int64
	for listed := range l.ints {
		widest = max(widest, listed)
		if listed >= width && (wider == 0 || listed < wider) {
			wider = listed
		}
	}
	if wider == 0 {
		wider = widest
	}
	return aligned(bytesFor(width), l.ints[wider], 16)
}

// vector measures a vector as an array of its rows.
func (l *Layout) vector(t *ir.VectorType) (size, align int64) {
	shape := l.Shape(t)
	rows, ok := ir.ShapeProduct(shape[:max(len(shape)-1, 0)])
	size, align = l.Row(t)
	if !ok || rows > MaxSize/size {
		return MaxSize, align
	}
	return rows * size, align
}

// Row measures the last dimension of a vector. Each element takes at least a byte.
func (l *Layout) Row(t *ir.VectorType) (size, align int64) {
	length := int64(1)
	if shape := l.Shape(t); len(shape) > 0 {
		length = shape[len(shape)-1]
	}
	size = l.Repeated(t.Elem(), uint64(length), 0).Size
	return aligned(max(size, 1), l.vectors[8*size], MaxSize)
}

// Shape returns a vector's shape, with each scalable dimension multiplied by VScale.
func (l *Layout) Shape(t *ir.VectorType) []int64 {
	if !t.IsScalable() {
		return t.Shape()
	}
	shape := make([]int64, t.Rank())
	for i, size := range t.Shape() {
		shape[i] = size
		if t.Scalable.At(i) {
			shape[i] = min(size, MaxSize/l.VScale) * l.VScale
		}
	}
	return shape
}

// aligned pads a size to an alignment. If that is 0, it is the next power of two up to a limit.
func aligned(size, align, limit int64) (int64, int64) {
	if align == 0 {
		align = min(1<<bits.Len64(uint64(max(size, 1)-1)), limit)
	}
	return RoundUp(size, align), align
}

func bytesFor(width int64) int64 { return (width + 7) / 8 }

// RoundUp returns the least multiple of align that is at least n.
func RoundUp(n, align int64) int64 { return (n + align - 1) / align * align }
