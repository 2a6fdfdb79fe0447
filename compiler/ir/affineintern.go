package ir

var (
	affineExprs Interner[AffineExpr]
	affineMaps  Interner[AffineMap]
	integerSets Interner[IntegerSet]
)

// AffineExpr adds an affine expression.
func (k *Key) AffineExpr(e *AffineExpr) *Key {
	k.nest.grow(2 * int(e.size))
	return k.uint(e.id)
}

// affineLeaf returns the constant, dimension or symbol with the given value or position.
func affineLeaf(kind AffineKind, n int64) *AffineExpr {
	var k Key
	return affineExprs.Get(k.uint(uint64(kind)).Int(n), func() *AffineExpr { return newAffineLeaf(kind, n) })
}

// RawAffineBinary applies a binary operator without simplifying anything.
func RawAffineBinary(kind AffineKind, lhs, rhs *AffineExpr) *AffineExpr {
	var k Key
	k.uint(uint64(kind)).AffineExpr(lhs).AffineExpr(rhs)
	return affineExprs.Get(&k, func() *AffineExpr { return newAffineBinary(kind, lhs, rhs) })
}

// NewAffineMap returns the map from the given numbers of inputs to results,
// which must use no others.
func NewAffineMap(numDims, numSymbols int, results ...*AffineExpr) *AffineMap {
	var k Key
	k.Int(int64(numDims)).Int(int64(numSymbols)).nest.grow(4 * (numDims + numSymbols))
	for _, e := range results {
		k.AffineExpr(e)
	}
	return affineMaps.Get(&k, func() *AffineMap {
		return &AffineMap{NumDims: numDims, NumSymbols: numSymbols, Results: ListOf(results)}
	})
}

// NewIntegerSet returns the set of the points that meet constraints, which must
// use only the given numbers of inputs. No constraints at all are kept as 0 == 0.
func NewIntegerSet(numDims, numSymbols int, constraints ...AffineConstraint) *IntegerSet {
	if len(constraints) == 0 {
		return NewIntegerSet(numDims, numSymbols, AffineConstraint{AffineConst(0), true})
	}
	var k Key
	k.Int(int64(numDims)).Int(int64(numSymbols)).nest.grow(4 * (numDims + numSymbols))
	for _, c := range constraints {
		k.AffineExpr(c.Expr).Bool(c.IsEq)
	}
	return integerSets.Get(&k, func() *IntegerSet {
		return &IntegerSet{NumDims: numDims, NumSymbols: numSymbols, Constraints: ListOf(constraints)}
	})
}
