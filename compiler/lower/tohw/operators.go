package tohw

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/dialect/hw"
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
	for _, row := range [...]struct{ from, to *ir.OpDef }{
		{arith.AddI, comb.Add}, {arith.SubI, comb.Sub}, {arith.MulI, comb.Mul},
		{arith.DivUI, comb.DivU}, {arith.DivSI, comb.DivS}, {arith.RemUI, comb.ModU}, {arith.RemSI, comb.ModS},
		{arith.AndI, comb.And}, {arith.OrI, comb.Or}, {arith.XOrI, comb.Xor},
		{arith.ShLI, comb.Shl}, {arith.ShRUI, comb.ShrU}, {arith.ShRSI, comb.ShrS},
	} {
		if op.Is(row.from) {
			return gate(row.to)
		}
	}
	switch op.Def {
	case arith.MaxSI:
		return extreme(num.SGE)
	case arith.MaxUI:
		return extreme(num.UGE)
	case arith.MinSI:
		return extreme(num.SLE)
	case arith.MinUI:
		return extreme(num.ULE)
	case arith.ExtSI, arith.IndexCast:
		return cast(true)
	case arith.ExtUI, arith.IndexCastUI, arith.TruncI:
		return cast(false)
	case arith.CmpI:
		return func(l *logic, in []*ir.Value) *ir.Value { return l.compare(arith.IntPredicateOf(op), in[0], in[1]) }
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
