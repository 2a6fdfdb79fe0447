package affine

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// loopOf returns the affine.for whose counter v is, or nil.
func loopOf(v *ir.Value) *ir.Op {
	if v != nil && v.IsArg() && v.Index() == 0 && v.Region().Parent().Is(For) && v.Region().Parent().Int("step") > 0 {
		return v.Region().Parent()
	}
	return nil
}

// counterBounds returns the first and last value of a loop's counter, where they are constants.
func counterBounds(v *ir.Value) (bounds affinemap.Bounds) {
	loop := loopOf(v)
	if loop == nil {
		return bounds
	}
	bounds.Lower, bounds.HasLower = lower.of(loop).SingleConstant()
	bounds.Upper, bounds.HasUpper = upper.of(loop).SingleConstant()
	bounds.Upper--
	if trips, known := tripCount(loop); trips > 0 {
		bounds.Upper = bounds.Lower + int64(trips-1)*loop.Int("step")
	} else if known { // any bounds hold for a loop that never runs, and these give MLIR's output
		bounds.Upper -= (bounds.Upper - bounds.Lower) % loop.Int("step")
	}
	return bounds
}

// ranger simplifies a map by what is known of the loop counters among its operands.
type ranger struct {
	Binding
	inputs []affinemap.Bounds
}

func newRanger(b Binding) ranger {
	r := ranger{b, make([]affinemap.Bounds, len(b.Operands))}
	for i, v := range b.Operands {
		r.inputs[i] = counterBounds(v)
	}
	return r
}

// bounds gives up on a large expression: simplify asks about every dividend, and those may nest.
func (r ranger) bounds(e *affinemap.Expr) affinemap.Bounds {
	if e.Size() > maxBounded {
		return affinemap.Bounds{}
	}
	return e.Bounds(r.Map.NumDims, r.inputs)
}

const maxBounded = 48

// withinRanges drops the divisions and remainders that the ranges of the counters make needless.
func (b Binding) withinRanges() Binding {
	if len(b.Operands) == 0 {
		return b
	}
	r, results := newRanger(b), b.Map.Results.Slice()
	for i, e := range results {
		if e.Size() <= maxComposed {
			results[i] = r.simplify(e)
		}
	}
	return b.withResults(results...)
}

func (r ranger) simplify(e *affinemap.Expr) *affinemap.Expr {
	if !e.IsBinary() {
		return e
	}
	lhs, rhs := r.simplify(e.LHS), r.simplify(e.RHS)
	if lhs != e.LHS && r.splitsDividend(e.Kind, lhs, rhs) {
		return e
	}
	e = affinemap.Binary(e.Kind, lhs, rhs)
	if !e.IsDivision() || !e.RHS.IsConst() || e.RHS.Value <= 0 {
		return e
	}
	c, mod, floor := e.RHS.Value, e.Kind == affinemap.KindMod, e.Kind == affinemap.KindFloorDiv
	if b := r.bounds(e.LHS); b.HasLower && b.HasUpper {
		first, last := ir.Must(e.Kind.Eval(b.Lower, c)), ir.Must(e.Kind.Eval(b.Upper, c))
		switch {
		case !mod && first == last:
			return affinemap.Const(first)
		case mod && 0 <= b.Lower && b.Lower < c && b.Upper < c:
			return e.LHS
		}
	}
	switch multiple, rest, k := r.splitRemainder(e.LHS); {
	case multiple != nil && floor && c%k == 0 && r.staysInRange(multiple, k):
		return multiple.FloorDiv(e.RHS)
	case multiple != nil && mod && k%c == 0:
		return rest.Mod(e.RHS)
	case multiple == nil && (floor && r.isBelow(e.LHS, c) || mod && r.divisor(e.LHS)%c == 0):
		return affinemap.Const(0)
	}
	return e
}

// splitRemainder sees e as a multiple of k plus a rest in [0, k). It returns nils if it cannot.
func (r ranger) splitRemainder(e *affinemap.Expr) (multiple, rest *affinemap.Expr, k int64) {
	if e.Kind == affinemap.KindAdd {
		for _, terms := range [...][2]*affinemap.Expr{{e.LHS, e.RHS}, {e.RHS, e.LHS}} {
			k = r.divisor(terms[0])
			if k > 0 && r.isBelow(terms[1], k) {
				return terms[0], terms[1], k
			}
		}
	}
	return nil, nil, 0
}

// staysInRange reports whether a multiple of k fits an index, given that it does with less than k added.
// Only a power of two is sure to divide the least index.
func (r ranger) staysInRange(multiple *affinemap.Expr, k int64) bool {
	return k&(k-1) == 0 || !multiple.IsBinary() || r.bounds(multiple).HasLower
}

// counted returns the loop whose counter e is, or nil.
func (r ranger) counted(e *affinemap.Expr) *ir.Op {
	if !e.IsDim() {
		return nil
	}
	return loopOf(r.Operands[e.Pos])
}

// divisor returns the largest number that is known to divide e.
func (r ranger) divisor(e *affinemap.Expr) int64 {
	loop := r.counted(e)
	if loop == nil {
		return e.LargestKnownDivisor()
	}
	common := loop.Int("step")
	for _, start := range lower.of(loop).Results.All() {
		for rest := start.LargestKnownDivisor(); rest != 0; {
			common, rest = rest, common%rest
		}
	}
	return common
}

// isBelow reports whether e is a constant or a counter in [0, k).
func (r ranger) isBelow(e *affinemap.Expr, k int64) bool {
	if loop := r.counted(e); loop != nil {
		from, hasFrom := lower.of(loop).SingleConstant()
		to, hasTo := upper.of(loop).SingleConstant()
		return hasFrom && hasTo && from >= 0 && to <= k
	}
	return e.IsConst() && 0 <= e.Value && e.Value < k
}

// withoutDominated drops the results that cannot be the greatest, or else those that cannot be the least.
func (b Binding) withoutDominated(greatest bool) Binding {
	if len(b.Operands) == 0 || sizeOf(b.Map.Results.Slice()) > maxComposed {
		return b
	}
	r, all := newRanger(b), make([]affinemap.Bounds, b.Map.Results.Len())
	for i, e := range b.Map.Results.All() {
		all[i] = r.bounds(e)
	}
	isFixed := func(x affinemap.Bounds) bool { return x.HasLower && x.HasUpper && x.Lower == x.Upper }
	beats := func(i, j int) bool {
		high, low := all[i], all[j]
		if !greatest {
			high, low = low, high
		}
		tie := isFixed(high) && high == low
		return i != j && high.HasLower && low.HasUpper && high.Lower >= low.Upper && (!tie || i < j)
	}
	var results []*affinemap.Expr
	for j, e := range b.Map.Results.All() {
		beaten := false
		for i := range all {
			beaten = beaten || beats(i, j)
		}
		if isFixed(all[j]) {
			e = affinemap.Const(all[j].Lower)
		}
		if !beaten {
			results = append(results, e)
		}
	}
	if results == nil { // the ranges are empty, in a loop that never runs
		return b
	}
	return b.withResults(results...)
}
