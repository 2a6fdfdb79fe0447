// Package comb is the part of CIRCT's comb dialect that circuits are lowered to: logic with no state.
package comb

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Dialect is the comb dialect.
var Dialect = ir.NewLazyDialect("comb", func(d *ir.Dialect) {
	defineOps(d)
	d.Add(ICmp, Mux, Extract, Concat, Replicate)
	d.Constant = materialize
})

// The operations on one or more integers of one width.
var (
	Add = &ir.OpDef{Name: "comb.add"}
	Mul = &ir.OpDef{Name: "comb.mul"}
	And = &ir.OpDef{Name: "comb.and"}
	Or  = &ir.OpDef{Name: "comb.or"}
	Xor = &ir.OpDef{Name: "comb.xor"}
)

// The operations on two.
var (
	Sub  = &ir.OpDef{Name: "comb.sub"}
	DivU = &ir.OpDef{Name: "comb.divu"}
	DivS = &ir.OpDef{Name: "comb.divs"}
	ModU = &ir.OpDef{Name: "comb.modu"}
	ModS = &ir.OpDef{Name: "comb.mods"}
	Shl  = &ir.OpDef{Name: "comb.shl"}
	ShrU = &ir.OpDef{Name: "comb.shru"}
	ShrS = &ir.OpDef{Name: "comb.shrs"}
)

func defineOps(d *ir.Dialect) {
	d.Define(Add, variadic(num.Add))
	d.Define(Mul, variadic(num.Mul))
	d.Define(And, variadic(num.And))
	d.Define(Or, variadic(num.Or))
	d.Define(Xor, variadic(num.Xor))

	d.Define(Sub, binary(interp.IntBinary(num.Sub)))
	d.Define(DivU, binary(division(num.UDiv, nil)))
	d.Define(DivS, binary(division(num.SDiv, num.Int.Neg)))
	d.Define(ModU, binary(division(num.URem, nil)))
	d.Define(ModS, binary(division(num.SRem, zeroLike)))
	d.Define(Shl, binary(chained(num.Shl)))
	d.Define(ShrU, binary(chained(num.LShr)))
	d.Define(ShrS, binary(chained(num.AShr)))
}

var (
	twoState = ir.Optional("twoState", ir.UnitKind)
	result   = []ir.Slot{ir.One("result", ir.AnySignlessInt)}
	pair     = []ir.Slot{ir.One("lhs", ir.AnySignlessInt), ir.One("rhs", ir.AnySignlessInt)}

	// predicates are numbered as num.IntPredicate is.
	predicates = &ir.Enum{
		Summary: "hw.icmp comparison predicate",
		Cases:   ir.Numbered("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
	}
)

func variadic(kernel *num.IntBinary) *ir.OpDef {
	return &ir.OpDef{
		Operands: []ir.Slot{ir.Many("inputs", ir.AnySignlessInt)},
		Results:  result,
		Attrs:    []ir.AttrSlot{twoState},
		Traits:   ir.Pure | ir.SameTypes,
		Format:   "(`bin` $twoState^)? $inputs attr-dict `:` type($result)",
		Eval:     chained(kernel),
	}
}

func binary(meaning ir.Meaning) *ir.OpDef {
	return &ir.OpDef{
		Operands: pair,
		Results:  result,
		Attrs:    []ir.AttrSlot{twoState},
		Traits:   ir.Pure | ir.SameTypes,
		Format:   "(`bin` $twoState^)? $lhs `,` $rhs attr-dict `:` type($result)",
		Eval:     meaning,
	}
}

// ICmp compares two integers.
var ICmp = &ir.OpDef{
	Name:     "comb.icmp",
	Operands: pair,
	Results:  []ir.Slot{ir.One("result", ir.OnlyI1)},
	Attrs:    []ir.AttrSlot{ir.Required("predicate", predicates.Kind()), twoState},
	Traits:   ir.Pure | ir.SameOperandTypes,
	Format:   "(`bin` $twoState^)? $predicate $lhs `,` $rhs attr-dict `:` type($lhs)",
	Eval:     interp.IntCompare(func(op *ir.Op) num.IntPredicate { return num.IntPredicate(op.Int("predicate")) }),
}

// Mux chooses between two values.
var Mux = &ir.OpDef{
	Name:     "comb.mux",
	Operands: []ir.Slot{ir.One("cond", ir.OnlyI1), ir.One("trueValue", ir.AnyType), ir.One("falseValue", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs:    []ir.AttrSlot{twoState},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("trueValue", "falseValue", "result")},
	Format:   "(`bin` $twoState^)? $cond `,` $trueValue `,` $falseValue attr-dict `:` qualified(type($result))",
	Eval:     interp.Select,
	Fold:     foldMux,
}

// Extract gives a range of bits.
var Extract = &ir.OpDef{
	Name:     "comb.extract",
	Operands: []ir.Slot{ir.One("input", ir.AnySignlessInt)},
	Results:  result,
	Attrs:    []ir.AttrSlot{ir.Required("lowBit", ir.I32Kind)},
	Traits:   ir.Pure,
	Format:   "$input `from` $lowBit attr-dict `:` functional-type($input, $result)",
	Eval: computed(func(op *ir.Op, in []num.Int) num.Int {
		return in[0].Extract(int(op.Int("lowBit")), ir.BitWidth(op.Type()))
	}),
	Verify: func(op *ir.Op) error {
		if low := int(op.Int("lowBit")); low < 0 || low+ir.BitWidth(op.Type()) > ir.BitWidth(op.Operand(0).Type()) {
			return op.Errorf("from bit too large for input")
		}
		return nil
	},
}

// Concat joins integers. The first gives the highest bits.
var Concat = &ir.OpDef{
	Name:     "comb.concat",
	Operands: []ir.Slot{ir.Many("inputs", ir.AnySignlessInt)},
	Results:  result,
	Traits:   ir.Pure,
	Format:   "$inputs attr-dict `:` type($inputs)",
	Eval:     computed(concat),
	Infer: func(op *ir.Op) ([]ir.Type, error) {
		width := 0
		for _, t := range op.OperandTypes() {
			if !ir.IsSignlessInt(t) {
				return nil, op.Errorf("operands must be signless integers")
			}
			width += ir.BitWidth(t)
		}
		if width > ir.MaxIntWidth {
			return nil, op.Errorf("result is wider than the limit of %d bits", ir.MaxIntWidth)
		}
		return []ir.Type{ir.Int(width)}, nil
	},
}

// Replicate joins copies of an integer.
var Replicate = &ir.OpDef{
	Name:     "comb.replicate",
	Operands: []ir.Slot{ir.One("input", ir.AnySignlessInt)},
	Results:  result,
	Traits:   ir.Pure,
	Format:   "$input attr-dict `:` functional-type($input, $result)",
	Eval:     computed(replicate),
	Verify: func(op *ir.Op) error {
		if from, to := ir.BitWidth(op.Operand(0).Type()), ir.BitWidth(op.Type()); from == 0 || to < from || to%from != 0 {
			return op.Errorf("replicate must produce integer multiple of operand")
		}
		return nil
	},
}
