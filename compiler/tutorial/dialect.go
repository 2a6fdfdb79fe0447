package main

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Toy is the dialect of saturating arithmetic.
var Toy = ir.NewDialect("toy", func(d *ir.Dialect) {
	record.AddTypes(d, Sat)
	d.Add(From, To, Add, Sub, Mul)
	Add.Fold = foldAddOfZero
	rewrite.Canonical(d, Add, "AddOfSelf", addOfSelf)
})

// Sat is the type !toy.sat<i16>: an integer that stops at its limits, where an i16 would wrap around.
var Sat = &record.Def{
	Name:      "toy.sat",
	Fields:    []record.Field{record.Required("integer", record.AnyType)},
	Separator: ",", // so the field is written without its name
	Storage:   func(v record.Values) ir.Type { return v.TypeAt("integer") },
	Verify: func(v record.Values) error {
		if t := v.TypeAt("integer"); !narrowInt.Match(t) {
			return fmt.Errorf("only i8, i16 and i32 can saturate, not %v", t)
		}
		return nil
	},
}

var (
	anySat    = Sat.Constraint("a saturating integer")
	narrowInt = ir.AnyOf("", ir.OnlyI8, ir.Exactly("16-bit signless integer", ir.Int(16)), ir.OnlyI32)
)

func satOf(integer ir.Type) ir.Type { return ir.Must(Sat.NewType(ir.TypeOf(integer))) }

// From makes an integer saturate.
var From = &ir.OpDef{
	Name:     "toy.from",
	Operands: []ir.Slot{ir.One("input", narrowInt)},
	Results:  []ir.Slot{ir.One("result", anySat)},
	Rules:    []ir.TypeRule{ir.Derived("the result holds the input's type", "input", "result", satOf)},
	Traits:   ir.Pure,
	Format:   "$input attr-dict `:` type($input)",
	Eval:     interp.Do(copyNumber),
}

// To gives a saturating integer as a plain one, which may be wider.
var To = &ir.OpDef{
	Name:     "toy.to",
	Operands: []ir.Slot{ir.One("input", anySat)},
	Results:  []ir.Slot{ir.One("result", ir.AnySignlessInt)},
	Traits:   ir.Pure,
	Format:   "$input attr-dict `:` qualified(type($input)) `to` type($result)",
	Eval:     interp.Do(copyNumber),
	Verify: func(op *ir.Op) error {
		if from := op.Operand(0).Type(); ir.BitWidth(op.Type()) < ir.BitWidth(ir.StorageOf(from)) {
			return op.Errorf("cannot fit %v in %v", from, op.Type())
		}
		return nil
	},
}

// The arithmetic.
var (
	Add = binary("toy.add", ir.Commutative, func(a, b int64) int64 { return a + b })
	Sub = binary("toy.sub", 0, func(a, b int64) int64 { return a - b })
	Mul = binary("toy.mul", ir.Commutative, func(a, b int64) int64 { return a * b })
)

func binary(name string, traits ir.Trait, exact func(a, b int64) int64) *ir.OpDef {
	return &ir.OpDef{
		Name:     name,
		Operands: ir.Slots(anySat, "lhs", "rhs"),
		Results:  ir.Slots(anySat, "result"),
		Traits:   ir.Pure | ir.SameTypes | traits,
		Format:   "$lhs `,` $rhs attr-dict `:` qualified(type($result))",
		Eval: interp.Do(func(x interp.Step) {
			lowest, highest := limits(x.Op.Type())
			x.OutInt(0, min(max(exact(x.Int(0), x.Int(1)), lowest), highest))
		}),
	}
}

func copyNumber(x interp.Step) { x.OutInt(0, x.Int(0)) }

// limits returns the range of a Sat.
func limits(t ir.Type) (lowest, highest int64) {
	highest = 1<<(ir.BitWidth(ir.StorageOf(t))-1) - 1
	return -highest - 1, highest
}

// newNumber builds a constant of a Sat type.
func newNumber(b *ir.Builder, t ir.Type, n int64) *ir.Value {
	return b.New(From, arith.NewInt(b, ir.StorageOf(t), n))
}
