package affine

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Simplification regroups sums and distributes products, so a part of an expression may overflow where
// no part of the original did, and yet give the right whole. Such parts wrap around.

// isExact reports whether it is an error for the top operation of e to overflow, where e is a result
// or an operand of a division. It is not for a sum whose parts may have wrapped.
func isExact(e *affinemap.Expr) bool {
	mayWrap := func(part *affinemap.Expr) bool { return part.IsBinary() && !part.IsDivision() }
	return e.Kind != affinemap.KindAdd || !mayWrap(e.LHS) && !mayWrap(e.RHS)
}

// emitMap emits the code of a map, whose inputs are the operands from first on, and returns where its
// results are.
func emitMap(c interp.Code, m *affinemap.Map, first int) []interp.Reg {
	type part struct {
		e     *affinemap.Expr
		flags num.Flags
	}
	at := map[part]interp.Reg{}
	var emit func(e *affinemap.Expr, isWhole bool) interp.Reg
	emit = func(e *affinemap.Expr, isWhole bool) interp.Reg {
		key := part{e, overflowFlags(c.Reading(), e, isWhole)}
		switch _, done := at[key]; {
		case done:
		case e.IsDim():
			at[key] = c.Operand(first + e.Pos)
		case e.IsSymbol():
			at[key] = c.Operand(first + m.NumDims + e.Pos)
		case e.IsConst():
			at[key] = emitConstant(c, e.Value, key.flags)
		default:
			at[key] = emitBinary(c, e, key.flags, emit(e.LHS, e.IsDivision()), emit(e.RHS, e.IsDivision()))
		}
		return at[key]
	}
	results := make([]interp.Reg, m.Results.Len())
	for i, result := range m.Results.All() {
		results[i] = emit(result, true)
	}
	return results
}

func overflowFlags(reading interp.Reading, e *affinemap.Expr, isWhole bool) num.Flags {
	if reading == interp.Lenient || reading == interp.Plain && (!isWhole || !isExact(e)) {
		return 0
	}
	return num.NSW
}

// emitConstant gives poison for a number that overflows a narrow index, unless it may wrap.
func emitConstant(c interp.Code, n int64, flags num.Flags) interp.Reg {
	if flags != 0 && c.WrapIndex(n) != n {
		return c.Constant(ir.Index, interp.Value{Poison: true})
	}
	return c.Index(n)
}

func emitBinary(c interp.Code, e *affinemap.Expr, flags num.Flags, x, y interp.Reg) interp.Reg {
	switch e.Kind {
	case affinemap.KindAdd:
		return c.Apply(num.Add, flags, x, y)
	case affinemap.KindMul:
		return c.Apply(num.Mul, flags, x, y)
	}
	if !e.RHS.IsConst() || e.RHS.Value <= 0 || c.WrapIndex(e.RHS.Value) != e.RHS.Value {
		c.Require(c.Compare(num.SGT, y, c.Index(0)), func(x interp.Step) {
			if x.In(0).Poison {
				x.Undefined("an affine expression divides by poison")
			}
			x.Undefined("an affine expression divides by %d, which is not positive", x.Int(0))
		}, y)
	}
	switch e.Kind {
	case affinemap.KindMod:
		return c.Apply(num.SMod, 0, x, y)
	case affinemap.KindFloorDiv:
		return c.Apply(num.SFloorDiv, 0, x, y)
	}
	return c.Apply(num.SCeilDiv, 0, x, y)
}

// emitDefinedMap is like emitMap, but poison among the inputs or an overflow is undefined behaviour.
func emitDefinedMap(c interp.Code, m *affinemap.Map, first int) []interp.Reg {
	for i := range m.NumInputs() {
		c.Defined(first + i)
	}
	results := emitMap(c, m, first)
	for i, r := range results {
		if !m.Results.At(i).IsDim() && !m.Results.At(i).IsSymbol() {
			c.RequireDefined(r, func(x interp.Step) { x.Undefined("an affine expression overflows") })
		}
	}
	return results
}

// emitExtremum combines some indexes by num.SMin or num.SMax.
func emitExtremum(c interp.Code, pick *num.IntBinary, values []interp.Reg) interp.Reg {
	if len(values) == 0 {
		c.Unsupported("'%s' cannot be run: its map has no result", c.Op.Name())
	}
	result := values[0]
	for _, v := range values[1:] {
		result = c.Apply(pick, 0, result, v)
	}
	return result
}

// emitRange emits the bounds of a loop, whose maps take the operands from the given ones on.
func emitRange(c interp.Code, lower, upper *affinemap.Map, firstLower, firstUpper int, step int64) interp.Range {
	if step <= 0 {
		c.Undefined("the loop's step, %d, is not positive", step)
	}
	return interp.Range{
		Lower:   emitExtremum(c, num.SMax, emitDefinedMap(c, lower, firstLower)),
		Upper:   emitExtremum(c, num.SMin, emitDefinedMap(c, upper, firstUpper)),
		Step:    c.Index(min(step, int64(num.Mask(uint(c.Width(ir.Index)-1))))),
		MayWrap: true,
	}
}

// passPoison makes every result poison if an operand is, and reports whether it did.
func passPoison(x interp.Step) bool {
	for i := range x.Op.NumOperands() {
		if x.In(i).Poison {
			poisonResults(x)
			return true
		}
	}
	return false
}

func poisonResults(x interp.Step) {
	for i := range x.Op.NumResults() {
		x.Out(i, interp.Value{Poison: true})
	}
}
