package ir

import "sync/atomic"

// Mixed is a value or a constant attribute: what a fold gives, or one size in a list of static
// and dynamic sizes. The zero Mixed is neither.
type Mixed struct {
	Value *Value
	Attr  Attr
}

// Mixed wraps the value.
func (v *Value) Mixed() Mixed { return Mixed{Value: v} }

// Known wraps a constant.
func Known(a Attr) Mixed { return Mixed{Attr: a} }

// KnownIndex wraps a constant of type index.
func KnownIndex(n int64) Mixed {
	if uint64(n) >= uint64(len(smallIndexes)) {
		return Mixed{Attr: IntOf(Index, n)}
	}
	if smallIndexes[n].Load() == nil {
		smallIndexes[n].Store(IntOf(Index, n))
	}
	return Mixed{Attr: smallIndexes[n].Load()}
}

// smallIndexes spares interning the sizes and strides that every pattern on a slice asks for.
var smallIndexes [65]atomic.Pointer[IntAttr]

// Ok reports whether m holds anything.
func (m Mixed) Ok() bool { return m.Value != nil || m.Attr != nil }

// ConstInt returns the integer that m holds, directly or through a constant operation.
func (m Mixed) ConstInt() (int64, bool) {
	a := m.Attr
	if m.Value != nil {
		a = m.Value.Constant()
	}
	if n, ok := a.(*IntAttr); ok {
		return n.Value.Int64(), true
	}
	return 0, false
}

// MixedOf wraps each value.
func MixedOf(values []*Value) []Mixed {
	mixed := make([]Mixed, len(values))
	for i, v := range values {
		mixed[i].Value = v
	}
	return mixed
}
