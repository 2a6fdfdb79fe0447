package affine

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// MayWrap reports whether e subtracts a multiple of a quotient. Simplification spells a remainder
// so, and the parts of that overflow for a large dividend where the remainder did not. Such an
// expression wraps around; in any other, an overflow gives poison.
func MayWrap(e *affinemap.Expr) (found bool) {
	e.Walk(func(x *affinemap.Expr) {
		found = found || x.Kind == affinemap.KindMul && x.LHS.Kind == affinemap.KindFloorDiv && x.RHS.IsConst() && x.RHS.Value < -1
	})
	return found
}

// emitMap emits the code of a map, whose inputs are the operands from first on, and returns where its
// results are. An overflow gives poison.
func emitMap(c interp.Code, m *affinemap.Map, first int) []interp.Reg {
	at := map[*affinemap.Expr]interp.Reg{}
	results := make([]interp.Reg, m.Results.Len())
	for i, result := range m.Results.All() {
		flags := num.NSW
		if MayWrap(result) || c.Reading() == interp.Lenient {
			flags = 0
		}
		result.Walk(func(e *affinemap.Expr) {
			switch _, done := at[e]; {
			case done:
			case e.IsDim():
				at[e] = c.Operand(first + e.Pos)
			case e.IsSymbol():
				at[e] = c.Operand(first + m.NumDims + e.Pos)
			case e.IsConst():
				at[e] = emitConstant(c, e.Value, flags)
			default:
				at[e] = emitBinary(c, e, flags, at[e.LHS], at[e.RHS])
			}
		})
		results[i] = at[result]
	}
	return results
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
