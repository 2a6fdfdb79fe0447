package affinemap

// Bounds holds inclusive constant bounds, either of which may be unknown.
type Bounds struct {
	Lower, Upper       int64
	HasLower, HasUpper bool
}

// Bounds returns constant bounds on e, given those of its inputs: the numDims
// dimensions, and then the symbols. It sees through sums of inputs, and
// divisions and remainders of those by positive constants.
func (e *Expr) Bounds(numDims int, inputs []Bounds) Bounds {
	if !e.IsBinary() || e.Kind == KindAdd || e.Kind == KindMul {
		return e.linearBounds(numDims, inputs)
	}
	c := e.RHS.Value
	if !e.RHS.IsConst() || c < 1 {
		return Bounds{}
	}
	b := e.LHS.Bounds(numDims, inputs)
	switch {
	case e.Kind == KindFloorDiv:
		b.Lower, b.Upper = floorDiv(b.Lower, c), floorDiv(b.Upper, c)
	case e.Kind == KindCeilDiv:
		b.Lower, b.Upper = ceilDiv(b.Lower, c), ceilDiv(b.Upper, c)
	case b.HasLower && b.HasUpper && floorDiv(b.Lower, c) == floorDiv(b.Upper, c):
		b.Lower, b.Upper = floorMod(b.Lower, c), floorMod(b.Upper, c)
	default:
		b = Bounds{Lower: 0, Upper: c - 1, HasLower: true, HasUpper: true}
	}
	return b
}

func (e *Expr) linearBounds(numDims int, inputs []Bounds) Bounds {
	f := flattener{numDims: numDims, numSymbols: len(inputs) - numDims}
	form := f.flatten(e)
	if f.failed || len(f.locals) > 0 {
		return Bounds{}
	}
	sum := Bounds{Lower: form.constant, Upper: form.constant, HasLower: true, HasUpper: true}
	for _, t := range form.terms {
		b := inputs[t.variable]
		if t.coefficient < 0 {
			b = Bounds{Lower: b.Upper, Upper: b.Lower, HasLower: b.HasUpper, HasUpper: b.HasLower}
		}
		sum.HasLower = sum.HasLower && b.HasLower
		if sum.HasLower {
			sum.Lower = f.add(sum.Lower, f.mul(b.Lower, t.coefficient))
		}
		sum.HasUpper = sum.HasUpper && b.HasUpper
		if sum.HasUpper {
			sum.Upper = f.add(sum.Upper, f.mul(b.Upper, t.coefficient))
		}
	}
	if f.wrapped {
		return Bounds{}
	}
	return sum
}
