package affinemap

import (
	"errors"
	"math"
	"math/bits"
)

// Kind says which operator or leaf an [Expr] is.
type Kind uint8

// The kinds of affine expression: first the binary operators, then the leaves.
const (
	KindAdd Kind = iota
	KindMul
	KindMod
	KindFloorDiv
	KindCeilDiv
	KindConst
	KindDim
	KindSymbol
)

// Limits on an affine expression, far above real use. Whatever builds
// expressions from a user's input checks [Expr.TooLarge] as it goes.
const (
	MaxDepth = 1 << 14 // operators on the way from the root to a leaf
	MaxSize  = 1 << 20 // operators and leaves, when written out
)

// Expr is an expression over dimensions (d0, d1, ...) and symbols (s0,
// s1, ...). It is immutable and interned, so equal expressions are equal pointers.
type Expr struct {
	Kind     Kind
	LHS, RHS *Expr // the operands of a binary operator; nil in a leaf
	Value    int64 // the value of a constant
	Pos      int   // the position of a dimension or symbol

	id int64 // stands for the expression in a ir.Key

	// These are derived from the operands once, so that no query walks the tree.
	divisor    uint64 // divides every value of the expression; 0 if it is always 0
	size       int32  // saturates just above MaxSize
	depth      int32
	numDims    int // one more than the highest position used
	numSymbols int
	semiAffine bool
}

// Dim returns the dimension at position pos.
func Dim(pos int) *Expr { return leaf(KindDim, int64(pos)) }

// Symbol returns the symbol at position pos.
func Symbol(pos int) *Expr { return leaf(KindSymbol, int64(pos)) }

// Const returns the constant c.
func Const(c int64) *Expr { return leaf(KindConst, c) }

func newLeaf(kind Kind, n int64) *Expr {
	e := &Expr{Kind: kind, id: lastID.Add(1), divisor: 1, size: 1}
	switch kind {
	case KindDim:
		e.Pos, e.numDims = int(n), int(n)+1
	case KindSymbol:
		e.Pos, e.numSymbols = int(n), int(n)+1
	default:
		e.Value, e.divisor = n, magnitude(n)
	}
	return e
}

func newBinary(kind Kind, l, r *Expr) *Expr {
	linear := kind == KindAdd || r.IsConst() || kind == KindMul && l.IsConst()
	return &Expr{
		Kind: kind, LHS: l, RHS: r,
		id:         lastID.Add(1),
		divisor:    binaryDivisor(kind, l, r),
		size:       min(l.size+r.size+1, MaxSize+1),
		depth:      max(l.depth, r.depth) + 1,
		numDims:    max(l.numDims, r.numDims),
		numSymbols: max(l.numSymbols, r.numSymbols),
		semiAffine: l.semiAffine || r.semiAffine || !linear,
	}
}

func binaryDivisor(kind Kind, l, r *Expr) uint64 {
	switch kind {
	case KindAdd, KindMod:
		return gcd(l.divisor, r.divisor)
	case KindMul:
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
func (e *Expr) IsBinary() bool { return e.Kind < KindConst }

// IsDivision reports whether e is a floordiv, ceildiv or mod.
func (e *Expr) IsDivision() bool { return KindMod <= e.Kind && e.Kind <= KindCeilDiv }

// IsConst reports whether e is a constant.
func (e *Expr) IsConst() bool { return e.Kind == KindConst }

// IsDim reports whether e is a lone dimension.
func (e *Expr) IsDim() bool { return e.Kind == KindDim }

// IsSymbol reports whether e is a lone symbol.
func (e *Expr) IsSymbol() bool { return e.Kind == KindSymbol }

// Is reports whether e is the constant c.
func (e *Expr) Is(c int64) bool { return e.IsConst() && e.Value == c }

// IsPure reports whether e multiplies, divides and takes remainders only by
// constants. Any other expression is called semi-affine.
func (e *Expr) IsPure() bool { return !e.semiAffine }

// IsSymbolic reports whether e is made of symbols and constants alone.
func (e *Expr) IsSymbolic() bool { return e.numDims == 0 }

// NumDims returns the number of dimensions that a map needs in order to hold e.
func (e *Expr) NumDims() int { return e.numDims }

// Size returns the number of operators and leaves in e when written out, up to just above [MaxSize].
func (e *Expr) Size() int { return int(e.size) }

// TooLarge reports whether e is past [MaxDepth] or [MaxSize].
func (e *Expr) TooLarge() bool { return e.depth > MaxDepth || e.size > MaxSize }

// LargestKnownDivisor returns the largest number known to divide every value
// of e, or 0 if e is always 0.
func (e *Expr) LargestKnownDivisor() int64 {
	if e.divisor > math.MaxInt64 {
		return 1 << 62 // the divisor of the least int64 does not fit
	}
	return int64(e.divisor)
}

// isMultipleOf reports whether factor is known to divide every value of e.
func (e *Expr) isMultipleOf(factor int64) bool {
	return e.divisor == 0 || factor != 0 && e.divisor%magnitude(factor) == 0
}

// UsesDim reports whether the dimension at pos occurs in e.
func (e *Expr) UsesDim(pos int) bool { return pos < e.numDims && e.uses(KindDim, pos) }

func (e *Expr) uses(kind Kind, pos int) bool {
	return foldExpr(e, func(x *Expr, l, r bool) bool {
		return l || r || x.Kind == kind && x.Pos == pos
	})
}

// Walk visits the subexpressions of e, operands before their operator. One
// that occurs several times may be visited only once.
func (e *Expr) Walk(visit func(*Expr)) {
	foldExpr(e, func(x *Expr, _, _ struct{}) struct{} {
		visit(x)
		return struct{}{}
	})
}

// foldExpr computes a value for each node of e from those of its operands,
// which are zero for a leaf. Large nodes are computed once each, because
// sharing can make the tree exponentially larger than the graph.
func foldExpr[T any](e *Expr, combine func(x *Expr, lhs, rhs T) T) T {
	var known map[*Expr]T
	if e.size > smallSize {
		known = map[*Expr]T{}
	}
	return foldNode(e, combine, known)
}

// smallSize is the size up to which recomputing is cheaper than remembering.
const smallSize = 64

func foldNode[T any](e *Expr, combine func(*Expr, T, T) T, known map[*Expr]T) T {
	if !e.IsBinary() {
		var none T
		return combine(e, none, none)
	}
	if v, ok := known[e]; ok {
		return v
	}
	v := combine(e, foldNode(e.LHS, combine, known), foldNode(e.RHS, combine, known))
	if e.size > smallSize {
		known[e] = v
	}
	return v
}

// substitute replaces each subexpression for which replacement returns
// non-nil, and simplifies the operators above it. Where replacements nest, the
// outermost wins.
func (e *Expr) substitute(replacement func(*Expr) *Expr) *Expr {
	return foldExpr(e, func(x, l, r *Expr) *Expr {
		if with := replacement(x); with != nil {
			return with
		}
		if l == x.LHS && r == x.RHS {
			return x
		}
		return Binary(x.Kind, l, r)
	})
}

// Replace replaces each occurrence of old in e.
func (e *Expr) Replace(old, with *Expr) *Expr {
	return e.substitute(func(x *Expr) *Expr {
		if x == old {
			return with
		}
		return nil
	})
}

// ReplaceDimsAndSymbols replaces dimension i by dims[i] and symbol i by
// symbols[i]. Those whose entry is missing or nil stay.
func (e *Expr) ReplaceDimsAndSymbols(dims, symbols []*Expr) *Expr {
	return e.substitute(func(x *Expr) *Expr {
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
func (e *Expr) ShiftDims(shift, from int) *Expr {
	return e.shift(KindDim, shift, from)
}

// shiftSymbols adds shift to the position of each symbol at or after from.
func (e *Expr) shiftSymbols(shift, from int) *Expr {
	return e.shift(KindSymbol, shift, from)
}

func (e *Expr) shift(kind Kind, shift, from int) *Expr {
	return e.substitute(func(x *Expr) *Expr {
		if x.Kind != kind || x.Pos < from {
			return nil
		}
		return leaf(kind, int64(x.Pos+shift))
	})
}

// The reasons for which an affine expression has no value.
var (
	ErrDivisionByZero = errors.New("division by zero")
	ErrModulus        = errors.New("modulo by a negative value")
	ErrOverflow       = errors.New("division overflows")
)

// Eval returns the value of e, given a value for every dimension and symbol in
// it. Sums and products wrap around, as they do on the index type.
func (e *Expr) Eval(dims, symbols []int64) (int64, error) {
	var firstErr error
	value := foldExpr(e, func(x *Expr, l, r int64) int64 {
		switch x.Kind {
		case KindConst:
			return x.Value
		case KindDim:
			return dims[x.Pos]
		case KindSymbol:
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

// Eval applies the binary operator k to two values.
func (k Kind) Eval(l, r int64) (int64, error) {
	switch {
	case k == KindAdd:
		return l + r, nil
	case k == KindMul:
		return l * r, nil
	case r == 0:
		return 0, ErrDivisionByZero
	case k == KindMod && r < 0:
		return 0, ErrModulus
	case k == KindMod:
		return floorMod(l, r), nil
	case l == math.MinInt64 && r == -1:
		return 0, ErrOverflow
	case k == KindFloorDiv:
		return floorDiv(l, r), nil
	}
	return ceilDiv(l, r), nil
}
