package ir

import (
	"errors"
	"math"
	"math/bits"
)

// AffineKind says which operator or leaf an [AffineExpr] is.
type AffineKind uint8

// The kinds of affine expression: first the binary operators, then the leaves.
const (
	AffineKindAdd AffineKind = iota
	AffineKindMul
	AffineKindMod
	AffineKindFloorDiv
	AffineKindCeilDiv
	AffineKindConst
	AffineKindDim
	AffineKindSymbol
)

// Limits on an affine expression, far above real use. Whatever builds
// expressions from a user's input checks [AffineExpr.TooLarge] as it goes.
const (
	MaxAffineDepth = 1 << 14 // operators on the way from the root to a leaf
	MaxAffineSize  = 1 << 20 // operators and leaves, when written out
)

// AffineExpr is an expression over dimensions (d0, d1, ...) and symbols (s0,
// s1, ...). It is immutable and interned, so equal expressions are equal pointers.
type AffineExpr struct {
	Kind     AffineKind
	LHS, RHS *AffineExpr // the operands of a binary operator; nil in a leaf
	Value    int64       // the value of a constant
	Pos      int         // the position of a dimension or symbol

	id uint64 // stands for the expression in a Key

	// These are derived from the operands once, so that no query walks the tree.
	divisor    uint64 // divides every value of the expression; 0 if it is always 0
	size       int32  // saturates just above MaxAffineSize
	depth      int32
	numDims    int // one more than the highest position used
	numSymbols int
	semiAffine bool
}

// AffineDim returns the dimension at position pos.
func AffineDim(pos int) *AffineExpr { return affineLeaf(AffineKindDim, int64(pos)) }

// AffineSymbol returns the symbol at position pos.
func AffineSymbol(pos int) *AffineExpr { return affineLeaf(AffineKindSymbol, int64(pos)) }

// AffineConst returns the constant c.
func AffineConst(c int64) *AffineExpr { return affineLeaf(AffineKindConst, c) }

func newAffineLeaf(kind AffineKind, n int64) *AffineExpr {
	e := &AffineExpr{Kind: kind, id: lastID.Add(1), divisor: 1, size: 1}
	switch kind {
	case AffineKindDim:
		e.Pos, e.numDims = int(n), int(n)+1
	case AffineKindSymbol:
		e.Pos, e.numSymbols = int(n), int(n)+1
	default:
		e.Value, e.divisor = n, magnitude(n)
	}
	return e
}

func newAffineBinary(kind AffineKind, l, r *AffineExpr) *AffineExpr {
	linear := kind == AffineKindAdd || r.IsConst() || kind == AffineKindMul && l.IsConst()
	return &AffineExpr{
		Kind: kind, LHS: l, RHS: r,
		id:         lastID.Add(1),
		divisor:    binaryDivisor(kind, l, r),
		size:       min(l.size+r.size+1, MaxAffineSize+1),
		depth:      max(l.depth, r.depth) + 1,
		numDims:    max(l.numDims, r.numDims),
		numSymbols: max(l.numSymbols, r.numSymbols),
		semiAffine: l.semiAffine || r.semiAffine || !linear,
	}
}

func binaryDivisor(kind AffineKind, l, r *AffineExpr) uint64 {
	switch kind {
	case AffineKindAdd, AffineKindMod:
		return gcd(l.divisor, r.divisor)
	case AffineKindMul:
		if hi, lo := bits.Mul64(l.divisor, r.divisor); hi == 0 && lo <= math.MaxInt64 {
			return lo
		}
		return max(l.divisor, r.divisor)
	}
	if r.IsConst() && r.Value != 0 && l.divisor%r.divisor == 0 {
		return l.divisor / r.divisor
	}
	return 1
}

// IsBinary reports whether e is an operator, and so has an LHS and an RHS.
func (e *AffineExpr) IsBinary() bool { return e.Kind < AffineKindConst }

// IsDivision reports whether e is a floordiv, ceildiv or mod.
func (e *AffineExpr) IsDivision() bool { return AffineKindMod <= e.Kind && e.Kind <= AffineKindCeilDiv }

// IsConst reports whether e is a constant.
func (e *AffineExpr) IsConst() bool { return e.Kind == AffineKindConst }

// IsDim reports whether e is a lone dimension.
func (e *AffineExpr) IsDim() bool { return e.Kind == AffineKindDim }

// IsSymbol reports whether e is a lone symbol.
func (e *AffineExpr) IsSymbol() bool { return e.Kind == AffineKindSymbol }

// Is reports whether e is the constant c.
func (e *AffineExpr) Is(c int64) bool { return e.IsConst() && e.Value == c }

// IsPure reports whether e multiplies, divides and takes remainders only by
// constants. Any other expression is called semi-affine.
func (e *AffineExpr) IsPure() bool { return !e.semiAffine }

// IsSymbolic reports whether e is made of symbols and constants alone.
func (e *AffineExpr) IsSymbolic() bool { return e.numDims == 0 }

// NumDims returns the number of dimensions that a map needs in order to hold e.
func (e *AffineExpr) NumDims() int { return e.numDims }

// Size returns the number of operators and leaves in e when written out, up to just above [MaxAffineSize].
func (e *AffineExpr) Size() int { return int(e.size) }

// TooLarge reports whether e is past [MaxAffineDepth] or [MaxAffineSize].
func (e *AffineExpr) TooLarge() bool { return e.depth > MaxAffineDepth || e.size > MaxAffineSize }

// LargestKnownDivisor returns the largest number known to divide every value
// of e, or 0 if e is always 0.
func (e *AffineExpr) LargestKnownDivisor() int64 {
	if e.divisor > math.MaxInt64 {
		return 1 << 62 // the divisor of the least int64 does not fit
	}
	return int64(e.divisor)
}

// IsMultipleOf reports whether factor is known to divide every value of e.
func (e *AffineExpr) IsMultipleOf(factor int64) bool {
	return e.divisor == 0 || factor != 0 && e.divisor%magnitude(factor) == 0
}

// UsesDim reports whether the dimension at pos occurs in e.
func (e *AffineExpr) UsesDim(pos int) bool { return pos < e.numDims && e.uses(AffineKindDim, pos) }

func (e *AffineExpr) uses(kind AffineKind, pos int) bool {
	return foldAffine(e, func(x *AffineExpr, l, r bool) bool {
		return l || r || x.Kind == kind && x.Pos == pos
	})
}

// Walk visits the subexpressions of e, operands before their operator. One
// that occurs several times may be visited only once.
func (e *AffineExpr) Walk(visit func(*AffineExpr)) {
	foldAffine(e, func(x *AffineExpr, _, _ struct{}) struct{} {
		visit(x)
		return struct{}{}
	})
}

// foldAffine computes a value for each node of e from those of its operands,
// which are zero for a leaf. Large nodes are computed once each, because
// sharing can make the tree exponentially larger than the graph.
func foldAffine[T any](e *AffineExpr, combine func(x *AffineExpr, lhs, rhs T) T) T {
	var known map[*AffineExpr]T
	if e.size > smallAffineSize {
		known = map[*AffineExpr]T{}
	}
	return foldAffineNode(e, combine, known)
}

// smallAffineSize is the size up to which recomputing is cheaper than remembering.
const smallAffineSize = 64

func foldAffineNode[T any](e *AffineExpr, combine func(*AffineExpr, T, T) T, known map[*AffineExpr]T) T {
	if !e.IsBinary() {
		var none T
		return combine(e, none, none)
	}
	if v, ok := known[e]; ok {
		return v
	}
	v := combine(e, foldAffineNode(e.LHS, combine, known), foldAffineNode(e.RHS, combine, known))
	if e.size > smallAffineSize {
		known[e] = v
	}
	return v
}

// Substitute replaces each subexpression for which replacement returns
// non-nil, and simplifies the operators above it. Where replacements nest, the
// outermost wins.
func (e *AffineExpr) Substitute(replacement func(*AffineExpr) *AffineExpr) *AffineExpr {
	return foldAffine(e, func(x, l, r *AffineExpr) *AffineExpr {
		if with := replacement(x); with != nil {
			return with
		}
		if l == x.LHS && r == x.RHS {
			return x
		}
		return AffineBinary(x.Kind, l, r)
	})
}

// Replace replaces each occurrence of old in e.
func (e *AffineExpr) Replace(old, with *AffineExpr) *AffineExpr {
	return e.Substitute(func(x *AffineExpr) *AffineExpr {
		if x == old {
			return with
		}
		return nil
	})
}

// ReplaceDimsAndSymbols replaces dimension i by dims[i] and symbol i by
// symbols[i]. Those whose entry is missing or nil stay.
func (e *AffineExpr) ReplaceDimsAndSymbols(dims, symbols []*AffineExpr) *AffineExpr {
	return e.Substitute(func(x *AffineExpr) *AffineExpr {
		switch {
		case x.IsDim() && x.Pos < len(dims):
			return dims[x.Pos]
		case x.IsSymbol() && x.Pos < len(symbols):
			return symbols[x.Pos]
		}
		return nil
	})
}

// ShiftDims adds shift to the position of each dimension at or after from.
func (e *AffineExpr) ShiftDims(shift, from int) *AffineExpr {
	return e.shift(AffineKindDim, shift, from)
}

// ShiftSymbols adds shift to the position of each symbol at or after from.
func (e *AffineExpr) ShiftSymbols(shift, from int) *AffineExpr {
	return e.shift(AffineKindSymbol, shift, from)
}

func (e *AffineExpr) shift(kind AffineKind, shift, from int) *AffineExpr {
	return e.Substitute(func(x *AffineExpr) *AffineExpr {
		if x.Kind != kind || x.Pos < from {
			return nil
		}
		return affineLeaf(kind, int64(x.Pos+shift))
	})
}

// The reasons for which an affine expression has no value.
var (
	ErrAffineDivisionByZero = errors.New("division by zero")
	ErrAffineModulus        = errors.New("modulo by a negative value")
	ErrAffineOverflow       = errors.New("division overflows")
)

// Eval returns the value of e, given a value for every dimension and symbol in
// it. Sums and products wrap around, as they do on the index type.
func (e *AffineExpr) Eval(dims, symbols []int64) (int64, error) {
	var firstErr error
	value := foldAffine(e, func(x *AffineExpr, l, r int64) int64 {
		switch x.Kind {
		case AffineKindConst:
			return x.Value
		case AffineKindDim:
			return dims[x.Pos]
		case AffineKindSymbol:
			return symbols[x.Pos]
		}
		v, err := x.Kind.Eval(l, r)
		if firstErr == nil {
			firstErr = err
		}
		return v
	})
	return value, firstErr
}

// Overflows reports whether the operator k is a sum or a product that wraps around on two values.
func (k AffineKind) Overflows(l, r int64) bool {
	var w wrapWatch
	switch k {
	case AffineKindAdd:
		w.add(l, r)
	case AffineKindMul:
		w.mul(l, r)
	}
	return w.wrapped
}

// Eval applies the binary operator k to two values.
func (k AffineKind) Eval(l, r int64) (int64, error) {
	switch {
	case k == AffineKindAdd:
		return l + r, nil
	case k == AffineKindMul:
		return l * r, nil
	case r == 0:
		return 0, ErrAffineDivisionByZero
	case k == AffineKindMod && r < 0:
		return 0, ErrAffineModulus
	case k == AffineKindMod:
		return floorMod(l, r), nil
	case l == math.MinInt64 && r == -1:
		return 0, ErrAffineOverflow
	case k == AffineKindFloorDiv:
		return floorDiv(l, r), nil
	}
	return ceilDiv(l, r), nil
}
