// Package index is MLIR's index dialect: arithmetic on integers as wide as the target's pointers.
//
// That width is not known before lowering, so an operation folds only if it has the same result
// with 32 bits as with 64.
package index

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the index dialect.
var Dialect = ir.NewDialect("index", func(d *ir.Dialect) {
	d.Add(Add, Sub, Mul, DivS, DivU, CeilDivS, CeilDivU, FloorDivS, RemS, RemU, MaxS, MaxU, MinS, MinU,
		Shl, ShrS, ShrU, And, Or, XOr, CastS, CastU, Cmp, SizeOf, Constant, BoolConstant)
	d.Constant = materialize
	d.Enums = []*ir.Enum{predicates}
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachFolds()
})

// narrowWidth is the least width that a target may give an index.
const narrowWidth = 32

func narrow(n num.Int) num.Int { return n.Resize(narrowWidth, false) }

// The operations from two indexes to a third.
var (
	Add       = binary("index.add", num.Add, ir.Pure|ir.Commutative)
	Sub       = binary("index.sub", num.Sub, ir.Pure)
	Mul       = binary("index.mul", num.Mul, ir.Pure|ir.Commutative)
	DivS      = binary("index.divs", num.SDiv, ir.NoEffects)
	DivU      = binary("index.divu", num.UDiv, ir.NoEffects)
	CeilDivS  = binary("index.ceildivs", num.SCeilDiv, ir.NoEffects)
	CeilDivU  = binary("index.ceildivu", num.UCeilDiv, ir.NoEffects)
	FloorDivS = binary("index.floordivs", num.SFloorDiv, ir.NoEffects)
	RemS      = binary("index.rems", num.SRem, ir.NoEffects)
	RemU      = binary("index.remu", num.URem, ir.NoEffects)
	MaxS      = binary("index.maxs", num.SMax, ir.Pure|ir.Commutative)
	MaxU      = binary("index.maxu", num.UMax, ir.Pure|ir.Commutative)
	MinS      = binary("index.mins", num.SMin, ir.Pure|ir.Commutative)
	MinU      = binary("index.minu", num.UMin, ir.Pure|ir.Commutative)
	Shl       = binary("index.shl", num.Shl, ir.Pure)
	ShrS      = binary("index.shrs", num.AShr, ir.Pure)
	ShrU      = binary("index.shru", num.LShr, ir.Pure)
	And       = binary("index.and", num.And, ir.Pure|ir.Commutative)
	Or        = binary("index.or", num.Or, ir.Pure|ir.Commutative)
	XOr       = binary("index.xor", num.Xor, ir.Pure|ir.Commutative)
)

var (
	twoIndexes  = []ir.Slot{ir.One("lhs", ir.OnlyIndex), ir.One("rhs", ir.OnlyIndex)}
	indexResult = []ir.Slot{ir.One("result", ir.OnlyIndex)}
	boolResult  = []ir.Slot{ir.One("result", ir.OnlyI1)}
)

func binary(name string, kernel *num.IntBinary, traits ir.Trait) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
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
	CastS = cast("index.casts", num.SExt)
	CastU = cast("index.castu", num.ZExt)
)

func cast(name string, kernel *num.IntCast) *ir.OpDef {
	intOrIndex := &ir.Constraint{Summary: "integer or index", Match: ir.IsIntOrIndex}
	return &ir.OpDef{
		Name:     name,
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
