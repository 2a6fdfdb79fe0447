package num

import (
	"cmp"
	"math"
)

// Order is how two numbers compare. The values are bits, so that a predicate can be a set of them.
type Order uint8

// The outcomes of a comparison.
const (
	Less Order = 1 << iota
	Equal
	Greater
	Unordered // one of them is a NaN
)

func orderOf(sign int) Order { return Less << (sign + 1) }

// IntPredicate is a comparison of two integers.
type IntPredicate uint8

// The predicates, numbered as the arith, index and llvm dialects number them.
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

var intOrders = [...]Order{
	EQ: Equal, NE: Less | Greater,
	SLT: Less, SLE: Less | Equal, SGT: Greater, SGE: Greater | Equal,
	ULT: Less, ULE: Less | Equal, UGT: Greater, UGE: Greater | Equal,
}

// IsSigned reports whether p reads its operands as signed.
func (p IntPredicate) IsSigned() bool { return p >= SLT && p <= SGE }

// Holds reports whether p is true of two integers in that order.
func (p IntPredicate) Holds(order Order) bool { return intOrders[p]&order != 0 }

// Inverse returns the predicate that holds exactly when p does not.
func (p IntPredicate) Inverse() IntPredicate {
	return [...]IntPredicate{NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT}[p]
}

// Swapped returns the predicate that gives p's answer for exchanged operands.
func (p IntPredicate) Swapped() IntPredicate {
	return [...]IntPredicate{EQ, NE, SGT, SGE, SLT, SLE, UGT, UGE, ULT, ULE}[p]
}

// Eval compares integers of any width.
func (p IntPredicate) Eval(x, y Int) bool { return p.Holds(orderOf(x.Cmp(y, p.IsSigned()))) }

// Word compares zero-extended words of a width up to 64.
func (p IntPredicate) Word(x, y uint64, width uint) bool {
	// Flipping the sign bits turns the signed order into the unsigned one.
	flip := bit(p.IsSigned()) << (width - 1)
	return p.Holds(Less << (bit(x^flip >= y^flip) + bit(x^flip > y^flip)))
}

// FloatPredicate is a comparison of two floats. Those that start with O are false if an operand
// is a NaN, and those that start with U are true.
type FloatPredicate uint8

// The predicates, numbered as the arith and llvm dialects number them.
const (
	FFalse FloatPredicate = iota
	FOEQ
	FOGT
	FOGE
	FOLT
	FOLE
	FONE
	FORD
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	FUNO
	FTrue
)

var floatOrders = [...]Order{
	FOEQ: Equal, FUEQ: Unordered | Equal,
	FOGT: Greater, FUGT: Unordered | Greater,
	FOGE: Greater | Equal, FUGE: Unordered | Greater | Equal,
	FOLT: Less, FULT: Unordered | Less,
	FOLE: Less | Equal, FULE: Unordered | Less | Equal,
	FONE: Less | Greater, FUNE: Unordered | Less | Greater,
	FORD: Less | Equal | Greater, FUNO: Unordered,
	FTrue: Less | Equal | Greater | Unordered,
}

// Holds reports whether p is true of two floats in that order.
func (p FloatPredicate) Holds(order Order) bool { return floatOrders[p]&order != 0 }

// Eval compares floats of one format.
func (p FloatPredicate) Eval(x, y Float) bool { return p.Holds(x.Cmp(y)) }

// Word compares the bit patterns of floats of at most 64 bits.
func (p FloatPredicate) Word(x, y uint64, f Format) bool {
	a, b := f.toNative(x), f.toNative(y)
	return p.Holds(choose(math.IsNaN(a) || math.IsNaN(b), Unordered, orderOf(cmp.Compare(a, b))))
}

// Cmp compares x with a y of the same format. The two zeros are equal.
func (x Float) Cmp(y Float) Order {
	switch {
	case x.IsNaN() || y.IsNaN():
		return Unordered
	case x.IsZero() && y.IsZero():
		return Equal
	case x.IsNegative() != y.IsNegative():
		return choose(x.IsNegative(), Less, Greater)
	case x.IsNegative():
		x, y = y, x
	}
	return orderOf(x.body().cmp(y.body()))
}
