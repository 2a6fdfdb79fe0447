package tohw

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// A formula gives the data of a unit's result from that of its operands.
type formula func(l *logic, in []*ir.Value) *ir.Value

// operatorOf returns the unit that computes an operation's results once it has all of its operands.
func operatorOf(op *ir.Op) unit {
	formulas := formulasOf(op)
	if formulas == nil {
		return unit{}
	}
	return unit{clocked: len(formulas) > 1, build: func(l *logic) {
		if len(formulas) == 1 {
			l.join(l.in, l.out[0])
		} else {
			l.joinAndFork(l.in, l.out)
		}
		for i, compute := range formulas {
			l.drive(l.out[i].data, compute(l, each(l.in, dataOf)))
		}
	}}
}

// formulasOf returns a formula for each result, or nil.
func formulasOf(op *ir.Op) []formula {
	switch op.Def {
	case arith.MulSIExtended, arith.MulUIExtended:
		return []formula{gate(comb.Mul), highProduct(op.Is(arith.MulSIExtended))}
	case arith.AddUIExtended:
		return []formula{gate(comb.Add), func(l *logic, in []*ir.Value) *ir.Value { return l.compare(num.ULT, l.apply(comb.Add, in...), in[0]) }}
	}
	if compute := formulaOf(op); compute != nil {
		return []formula{compute}
	}
	return nil
}

func formulaOf(op *ir.Op) formula {
	for _, row := range [...]struct{ arith, index, gate *ir.OpDef }{
		{arith.AddI, index.Add, comb.Add}, {arith.SubI, index.Sub, comb.Sub}, {arith.MulI, index.Mul, comb.Mul},
		{arith.DivUI, index.DivU, comb.DivU}, {arith.DivSI, index.DivS, comb.DivS},
		{arith.RemUI, index.RemU, comb.ModU}, {arith.RemSI, index.RemS, comb.ModS},
		{arith.AndI, index.And, comb.And}, {arith.OrI, index.Or, comb.Or}, {arith.XOrI, index.XOr, comb.Xor},
		{arith.ShLI, index.Shl, comb.Shl}, {arith.ShRUI, index.ShrU, comb.ShrU}, {arith.ShRSI, index.ShrS, comb.ShrS},
	} {
		if op.Is(row.arith) || op.Is(row.index) {
			return gate(row.gate)
		}
	}
	switch op.Def {
	case arith.MaxSI, index.MaxS:
		return extreme(num.SGE)
	case arith.MaxUI, index.MaxU:
		return extreme(num.UGE)
	case arith.MinSI, index.MinS:
		return extreme(num.SLE)
	case arith.MinUI, index.MinU:
		return extreme(num.ULE)
	case arith.ExtSI, arith.IndexCast, index.CastS:
		return cast(true)
	case arith.ExtUI, arith.IndexCastUI, arith.TruncI, index.CastU:
		return cast(false)
	case arith.CmpI:
		return comparison(arith.IntPredicateOf(op))
	case index.Cmp:
		return comparison(index.PredicateOf(op))
	case math.AbsI:
		return magnitude
	case arith.Select:
		return func(l *logic, in []*ir.Value) *ir.Value { return l.choose(in[0], in[1], in[2]) }
	case arith.Constant:
		return func(l *logic, _ []*ir.Value) *ir.Value { return l.value() }
	case handshake.Join:
		return func(l *logic, _ []*ir.Value) *ir.Value { return l.constant(0, 0) }
	case handshake.Pack, hw.StructCreate:
		return func(l *logic, in []*ir.Value) *ir.Value { return l.NewAs(hw.StructCreate, l.out[0].data.Type(), in...) }
	}
	return nil
}

func gate(def *ir.OpDef) formula {
	return func(l *logic, in []*ir.Value) *ir.Value { return l.apply(def, in...) }
}

func comparison(predicate num.IntPredicate) formula {
	return func(l *logic, in []*ir.Value) *ir.Value { return l.compare(predicate, in[0], in[1]) }
}

func magnitude(l *logic, in []*ir.Value) *ir.Value {
	zero := l.zero(in[0].Type())
	return l.choose(l.compare(num.SLT, in[0], zero), l.apply(comb.Sub, zero, in[0]), in[0])
}

// extreme gives the first operand if it compares so with the second, and else the second.
func extreme(predicate num.IntPredicate) formula {
	return func(l *logic, in []*ir.Value) *ir.Value {
		return l.choose(l.compare(predicate, in[0], in[1]), in[0], in[1])
	}
}

func cast(signed bool) formula {
	return func(l *logic, in []*ir.Value) *ir.Value { return l.resize(in[0], width(l.out[0].data), signed) }
}

func highProduct(signed bool) formula {
	return func(l *logic, in []*ir.Value) *ir.Value {
		n := width(in[0])
		return l.extract(l.apply(comb.Mul, l.resize(in[0], 2*n, signed), l.resize(in[1], 2*n, signed)), n, n)
	}
}
