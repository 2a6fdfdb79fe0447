// Package index is MLIR's index dialect: arithmetic on integers as wide as the target's pointers.
//
// That width is not known before lowering, so an operation folds only if it has the same result
// with 32 bits as with 64.
package index

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the index dialect.
var Dialect = ir.NewLazyDialect("index", func(d *ir.Dialect) {
	defineOps(d)
	d.Add(Cmp, SizeOf, Constant, BoolConstant)
	d.Constant = materialize
	d.Enums = []*ir.Enum{predicates}
	d.Impls = append(d.Impls, &rewrite.Inliner{}, &analysis.Poison{Makes: makesPoison})
	attachFolds(d)
})

func makesPoison(op *ir.Op) bool {
	return (op.Is(Shl) || op.Is(ShrS) || op.Is(ShrU)) && arith.MayShiftTooFar(op)
}

// narrowWidth is the least width that a target may give an index.
const narrowWidth = 32

func narrow(n num.Int) num.Int { return n.Resize(narrowWidth, false) }

// The operations from two indexes to a third.
var (
	Add       = &ir.OpDef{Name: "index.add"}
	Sub       = &ir.OpDef{Name: "index.sub"}
	Mul       = &ir.OpDef{Name: "index.mul"}
	DivS      = &ir.OpDef{Name: "index.divs"}
	DivU      = &ir.OpDef{Name: "index.divu"}
	CeilDivS  = &ir.OpDef{Name: "index.ceildivs"}
	CeilDivU  = &ir.OpDef{Name: "index.ceildivu"}
	FloorDivS = &ir.OpDef{Name: "index.floordivs"}
	RemS      = &ir.OpDef{Name: "index.rems"}
	RemU      = &ir.OpDef{Name: "index.remu"}
	MaxS      = &ir.OpDef{Name: "index.maxs"}
	MaxU      = &ir.OpDef{Name: "index.maxu"}
	MinS      = &ir.OpDef{Name: "index.mins"}
	MinU      = &ir.OpDef{Name: "index.minu"}
	Shl       = &ir.OpDef{Name: "index.shl"}
	ShrS      = &ir.OpDef{Name: "index.shrs"}
	ShrU      = &ir.OpDef{Name: "index.shru"}
	And       = &ir.OpDef{Name: "index.and"}
	Or        = &ir.OpDef{Name: "index.or"}
	XOr       = &ir.OpDef{Name: "index.xor"}
)

func defineOps(d *ir.Dialect) {
	d.Define(Add, binary(num.Add, ir.Pure|ir.Commutative))
	d.Define(Sub, binary(num.Sub, ir.Pure))
	d.Define(Mul, binary(num.Mul, ir.Pure|ir.Commutative))
	d.Define(DivS, binary(num.SDiv, ir.NoEffects))
	d.Define(DivU, binary(num.UDiv, ir.NoEffects))
	d.Define(CeilDivS, binary(num.SCeilDiv, ir.NoEffects))
	d.Define(CeilDivU, binary(num.UCeilDiv, ir.NoEffects))
	d.Define(FloorDivS, binary(num.SFloorDiv, ir.NoEffects))
	d.Define(RemS, binary(num.SRem, ir.NoEffects))
	d.Define(RemU, binary(num.URem, ir.NoEffects))
	d.Define(MaxS, binary(num.SMax, ir.Pure|ir.Commutative))
	d.Define(MaxU, binary(num.UMax, ir.Pure|ir.Commutative))
	d.Define(MinS, binary(num.SMin, ir.Pure|ir.Commutative))
	d.Define(MinU, binary(num.UMin, ir.Pure|ir.Commutative))
	d.Define(Shl, binary(num.Shl, ir.Pure))
	d.Define(ShrS, binary(num.AShr, ir.Pure))
	d.Define(ShrU, binary(num.LShr, ir.Pure))
	d.Define(And, binary(num.And, ir.Pure|ir.Commutative))
	d.Define(Or, binary(num.Or, ir.Pure|ir.Commutative))
	d.Define(XOr, binary(num.Xor, ir.Pure|ir.Commutative))

	d.Define(CastS, cast(num.SExt))
	d.Define(CastU, cast(num.ZExt))
}

var (
	twoIndexes  = []ir.Slot{ir.One("lhs", ir.OnlyIndex), ir.One("rhs", ir.OnlyIndex)}
	indexResult = []ir.Slot{ir.One("result", ir.OnlyIndex)}
	boolResult  = []ir.Slot{ir.One("result", ir.OnlyI1)}
)

func binary(kernel *num.IntBinary, traits ir.Trait) *ir.OpDef {
	return &ir.OpDef{
		Operands: twoIndexes,
		Results:  indexResult,
		Traits:   traits,
		Format:   "$lhs `,` $rhs attr-dict",
		Eval: interp.IntBinary(kernel).FoldIf(func(_ interp.Site, in, out []num.Int) bool {
			result, fault := kernel.Eval(narrow(in[0]), narrow(in[1]), 0)
			if fault == num.DivisionOverflow { // undefined on a narrow target, so MLIR lets it wrap
				result, fault = num.MinSigned(narrowWidth), num.OK
			}
			return fault == num.OK && result == narrow(out[0])
		}),
	}
}

// The casts between an index and an integer, which extend with the sign or with zeros.
var (
	CastS = &ir.OpDef{Name: "index.casts"}
	CastU = &ir.OpDef{Name: "index.castu"}
)

func cast(kernel *num.IntCast) *ir.OpDef {
	intOrIndex := &ir.Constraint{Summary: "integer or index", Match: ir.IsIntOrIndex}
	return &ir.OpDef{
		Operands: []ir.Slot{ir.One("input", intOrIndex)},
		Results:  []ir.Slot{ir.One("output", intOrIndex)},
		Traits:   ir.Pure,
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
		Impls:    []any{&ir.Cast{Compatible: func(from, to ir.Type) bool { return ir.IsIndex(from) != ir.IsIndex(to) }}},
		Eval: interp.IntCast(kernel).FoldIf(func(s interp.Site, in, out []num.Int) bool {
			result, _ := kernel.Eval(narrow(in[0]), out[0].Width(), 0)
			return ir.IsIndex(s.Type()) || result == out[0]
		}),
	}
}

// predicates are those of Cmp. Their values are those of num.IntPredicate.
var predicates = &ir.Enum{
	Summary: "index comparison predicate kind", Mnemonic: "index.cmp_predicate", Bare: true,
	Class: "::mlir::index::IndexCmpPredicate", AttrClass: "IndexCmpPredicateAttr",
	Cases: arith.IntPredicates.Cases,
}

// Cmp compares indexes.
var Cmp = &ir.OpDef{
	Name:     "index.cmp",
	Operands: twoIndexes,
	Results:  boolResult,
	Attrs:    []ir.AttrSlot{ir.Required("pred", predicates.Kind())},
	Traits:   ir.Pure,
	Format:   "$pred `(` $lhs `,` $rhs `)` attr-dict",
	Eval: interp.IntCompare(PredicateOf).FoldIf(func(s interp.Site, in, out []num.Int) bool {
		return PredicateOf(s.Op).Eval(narrow(in[0]), narrow(in[1])) == out[0].IsOne()
	}),
}

// PredicateOf returns the predicate of a Cmp.
func PredicateOf(op *ir.Op) num.IntPredicate { return num.IntPredicate(op.Int("pred")) }

// SizeOf gives the number of bits in an index.
var SizeOf = &ir.OpDef{
	Name:    "index.sizeof",
	Results: indexResult,
	Traits:  ir.Pure,
	Format:  "attr-dict",
	Eval:    interp.Do(func(x interp.Step) { x.OutInt(0, int64(x.Width(ir.Index))) }),
}

// Constant gives an index.
var Constant = &ir.OpDef{
	Name:      "index.constant",
	Results:   indexResult,
	Attrs:     []ir.AttrSlot{ir.Required("value", ir.IndexKind)},
	Traits:    ir.Pure | ir.ConstantLike,
	Format:    "attr-dict $value",
	NameValue: func(v *ir.Value) string { return "idx" + strconv.FormatInt(v.Op().Int("value"), 10) },
}

// BoolConstant gives true or false.
var BoolConstant = &ir.OpDef{
	Name:      "index.bool.constant",
	Results:   boolResult,
	Attrs:     []ir.AttrSlot{ir.Required("value", ir.BoolKind)},
	Traits:    ir.Pure | ir.ConstantLike,
	Format:    "attr-dict $value",
	NameValue: func(v *ir.Value) string { return strconv.FormatBool(v.Op().Flag("value")) },
}

func materialize(value ir.Attr, t ir.Type, loc ir.Loc) *ir.Op {
	def := Constant
	switch n, ok := value.(*ir.IntAttr); {
	case !ok || n.Type() != t:
		return nil
	case t == ir.Type(ir.I1):
		def = BoolConstant
	case !ir.IsIndex(t):
		return nil
	}
	return ir.NewOp(def, loc, ir.Spec{Attrs: []ir.NamedAttr{ir.Named("value", value)}})
}
