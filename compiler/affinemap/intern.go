package affinemap

import (
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

var (
	internedExprs ir.Interner[Expr]
	internedMaps  ir.Interner[Map]
	internedSets  ir.Interner[IntegerSet]
)

// lastID numbers the expressions, so that a key can name one.
var lastID atomic.Int64

func addToKey(k *ir.Key, e *Expr) *ir.Key { return k.Int(e.id).AddSize(2 * int(e.size)) }

// leaf returns the constant, dimension or symbol with the given value or position.
func leaf(kind Kind, n int64) *Expr {
	var k ir.Key
	return internedExprs.Get(k.Int(int64(kind)).Int(n), func() *Expr { return newLeaf(kind, n) })
}

// RawBinary applies a binary operator without simplifying anything.
func RawBinary(kind Kind, lhs, rhs *Expr) *Expr {
	var k ir.Key
	k.Int(int64(kind))
	addToKey(&k, lhs)
	addToKey(&k, rhs)
	return internedExprs.Get(&k, func() *Expr { return newBinary(kind, lhs, rhs) })
}

// New returns the map from the given numbers of inputs to results,
// which must use no others.
func New(numDims, numSymbols int, results ...*Expr) *Map {
	var k ir.Key
	k.Int(int64(numDims)).Int(int64(numSymbols)).AddSize(4 * (numDims + numSymbols))
	for _, e := range results {
		addToKey(&k, e)
	}
	return internedMaps.Get(&k, func() *Map {
		return &Map{NumDims: numDims, NumSymbols: numSymbols, Results: ir.ListOf(results)}
	})
}

// NewIntegerSet returns the set of the points that meet constraints, which must
// use only the given numbers of inputs. No constraints at all are kept as 0 == 0.
func NewIntegerSet(numDims, numSymbols int, constraints ...Constraint) *IntegerSet {
	if len(constraints) == 0 {
		return NewIntegerSet(numDims, numSymbols, Constraint{Const(0), true})
	}
	var k ir.Key
	k.Int(int64(numDims)).Int(int64(numSymbols)).AddSize(4 * (numDims + numSymbols))
	for _, c := range constraints {
		addToKey(&k, c.Expr).Bool(c.IsEq)
	}
	return internedSets.Get(&k, func() *IntegerSet {
		return &IntegerSet{NumDims: numDims, NumSymbols: numSymbols, Constraints: ir.ListOf(constraints)}
	})
}
