package affine

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// MayWrap reports whether e subtracts a multiple of a quotient. Simplification spells a remainder
// so, and the parts of that overflow for a large dividend where the remainder did not. Such an
// expression wraps around; in any other, an overflow gives poison.
func MayWrap(e *ir.AffineExpr) (found bool) {
	e.Walk(func(x *ir.AffineExpr) {
		found = found || x.Kind == ir.AffineKindMul && x.LHS.Kind == ir.AffineKindFloorDiv && x.RHS.IsConst() && x.RHS.Value < -1
	})
	return found
}

// evaluator computes a map for one running operation.
type evaluator struct {
	first, count int // the operands that are the map's inputs
	code         []evalStep
	results      []int   // positions in values
	values       []int64 // the inputs, and then one for each other distinct subexpression
	out          []int64
}

type evalStep struct {
	kind           ir.AffineKind
	divides, wraps bool
	to, lhs, rhs   int
}

func newEvaluator(m *ir.AffineMap, firstOperand int) *evaluator {
	ev := &evaluator{first: firstOperand, count: m.NumInputs(), values: make([]int64, m.NumInputs())}
	at := map[*ir.AffineExpr]int{}
	for _, result := range m.Results.All() {
		wraps := MayWrap(result)
		result.Walk(func(e *ir.AffineExpr) {
			switch _, done := at[e]; {
			case done:
			case e.IsDim():
				at[e] = e.Pos
			case e.IsSymbol():
				at[e] = m.NumDims + e.Pos
			default:
				at[e], ev.values = len(ev.values), append(ev.values, e.Value)
				if e.IsBinary() {
					ev.code = append(ev.code, evalStep{e.Kind, e.IsDivision(), wraps, at[e], at[e.LHS], at[e.RHS]})
				}
			}
		})
		ev.results = append(ev.results, at[result])
	}
	ev.out = make([]int64, len(ev.results))
	return ev
}

// run returns the map's results, in a slice that the next run reuses. An overflow is undefined behaviour.
func (ev *evaluator) run(x interp.Step) []int64 {
	results, ok := ev.try(x)
	if !ok {
		x.Undefined("an affine expression overflows")
	}
	return results
}

// try is like run, but reports false after an overflow.
func (ev *evaluator) try(x interp.Step) (results []int64, ok bool) {
	values := ev.values
	x.AppendInts(values[:0], ev.first, ev.count)
	for _, step := range ev.code {
		l, r := values[step.lhs], values[step.rhs]
		if step.divides && r <= 0 {
			x.Undefined("an affine expression divides by %d, which is not positive", r)
		}
		wide := ir.Must(step.kind.Eval(l, r))
		values[step.to] = x.WrapIndex(wide)
		if !step.wraps && (values[step.to] != wide || step.kind.Overflows(l, r)) && x.Reading() != interp.Lenient {
			return nil, false
		}
	}
	for i, position := range ev.results {
		ev.out[i] = values[position]
	}
	return ev.out, true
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
