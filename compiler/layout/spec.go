package layout

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The attributes in which an operation describes the target of everything inside it.
const (
	SpecAttr   = "dlti.dl_spec"
	StringAttr = "llvm.data_layout"
)

// Spec is implemented by the value of SpecAttr.
type Spec interface {
	// Entries yields each key, a string or a type attribute, with its value.
	Entries() iter.Seq2[ir.Attr, ir.Attr]
}

// Of returns the layout that applies at an operation. An inner description overrides an outer one.
func Of(op *ir.Op) *Layout {
	l := Default()
	for _, description := range slices.Backward(Descriptions(op)) {
		switch description := description.(type) {
		case Spec:
			for key, value := range description.Entries() {
				l.addEntry(key, value)
			}
		case *ir.StringAttr:
			l.addString(description.Value)
		}
	}
	return l
}

// Descriptions returns the attributes that Of reads, innermost first. Where they are equal, so are
// the layouts.
func Descriptions(op *ir.Op) (descriptions []ir.Attr) {
	for ; op != nil; op = op.Parent() {
		for _, name := range [...]string{StringAttr, SpecAttr} {
			if a := op.Discardable().Get(name); a != nil {
				descriptions = append(descriptions, a)
			}
		}
	}
	return descriptions
}

// IndexWidth is Of(op).IndexWidth, and quicker.
func IndexWidth(op *ir.Op) int {
	for ; op != nil; op = op.Parent() {
		if _, ok := op.Discardable().Get(SpecAttr).(Spec); ok {
			return Of(op).IndexWidth
		}
	}
	return ir.IndexWidth
}

// addEntry applies an entry of a Spec. Its numbers are bits: an alignment and a preferred one, which
// for a pointer follow its width.
func (l *Layout) addEntry(key, value ir.Attr) {
	if key == ir.Attr(ir.Str("dlti.endianness")) {
		l.BigEndian = value == ir.Attr(ir.Str("big"))
	}
	typed, ok := key.(*ir.TypeAttr)
	if !ok {
		return
	}
	if width, ok := ir.IntValue(value); ok && ir.IsIndex(typed.Value) {
		l.IndexWidth = int(width)
	}
	dense, ok := value.(*ir.DenseAttr)
	if !ok || !ir.IsInt(dense.ShapedType().Elem()) || dense.Len() < 1 || dense.Len() > 4 {
		return
	}
	numbers := dense.Ints()
	switch t := typed.Value.(type) {
	case *ir.IntegerType:
		l.setInteger(int64(ir.BitWidth(t)), numbers[0])
	case *ir.FloatType:
		set(&l.floats, int64(ir.BitWidth(t)), alignment(numbers[0]))
	case Pointer:
		l.setPointer(t.AddressSpace(), numbers)
	case Aggregate:
		l.leastAggregateAlignment = alignment(numbers[0])
	}
}

// addString applies one of LLVM's descriptions, such as "E-p1:32:32-i64:64".
func (l *Layout) addString(description string) {
	if description == "" {
		return
	}
	if l.ints == nil {
		l.ints = map[int64]int64{8: 1, 16: 2, 32: 4, 64: 4} // what LLVM assumes where a description is silent
	}
	for entry := range strings.SplitSeq(description, "-") {
		if entry == "" {
			continue
		}
		var numbers []int64
		for field := range strings.SplitSeq(entry[1:], ":") {
			n, _ := strconv.ParseInt(field, 10, 32)
			numbers = append(numbers, n)
		}
		switch kind := entry[0]; {
		case kind == 'e' || kind == 'E':
			l.BigEndian = kind == 'E'
		case len(numbers) < 2:
		case kind == 'p':
			l.setPointer(numbers[0], numbers[1:])
		case kind == 'i':
			l.setInteger(numbers[0], numbers[1])
		case kind == 'f':
			set(&l.floats, numbers[0], alignment(numbers[1]))
		case kind == 'v':
			set(&l.vectors, numbers[0], alignment(numbers[1]))
		case kind == 'a':
			l.leastAggregateAlignment = alignment(numbers[1])
		}
	}
}

func (l *Layout) setInteger(width, alignBits int64) {
	if l.ints == nil {
		l.ints = map[int64]int64{8: 1, 16: 2, 32: 4, 64: 8}
	}
	l.ints[width] = alignment(alignBits)
}

// setPointer takes a width, and perhaps an alignment, in bits.
func (l *Layout) setPointer(space int64, numbers []int64) {
	if numbers[0] < 1 || numbers[0] > ir.MaxIntWidth {
		return
	}
	var align int64
	if len(numbers) > 1 {
		align = alignment(numbers[1])
	}
	_, align = aligned(bytesFor(numbers[0]), align, 16)
	set(&l.pointers, space, pointer{int(numbers[0]), align})
}

// alignment turns bits into bytes. It gives 0, which stands for the natural alignment, for nonsense.
func alignment(bits int64) int64 {
	if bits < 8 || bits > 1<<32 || bits&(bits-1) != 0 {
		return 0
	}
	return bits / 8
}

func set[V any](table *map[int64]V, key int64, value V) {
	if *table == nil {
		*table = map[int64]V{}
	}
	(*table)[key] = value
}
