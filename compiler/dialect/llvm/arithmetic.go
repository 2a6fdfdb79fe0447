package llvm

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The operations from two integers to a third.
var (
	Add  = &ir.OpDef{Name: "llvm.add"}
	Sub  = &ir.OpDef{Name: "llvm.sub"}
	Mul  = &ir.OpDef{Name: "llvm.mul"}
	UDiv = &ir.OpDef{Name: "llvm.udiv"}
	SDiv = &ir.OpDef{Name: "llvm.sdiv"}
	URem = &ir.OpDef{Name: "llvm.urem"}
	SRem = &ir.OpDef{Name: "llvm.srem"}
	And  = &ir.OpDef{Name: "llvm.and"}
	Or   = &ir.OpDef{Name: "llvm.or"}
	XOr  = &ir.OpDef{Name: "llvm.xor"}
	Shl  = &ir.OpDef{Name: "llvm.shl"}
	LShr = &ir.OpDef{Name: "llvm.lshr"}
	AShr = &ir.OpDef{Name: "llvm.ashr"}
)

// The operations on floats.
var (
	FAdd = &ir.OpDef{Name: "llvm.fadd"}
	FSub = &ir.OpDef{Name: "llvm.fsub"}
	FMul = &ir.OpDef{Name: "llvm.fmul"}
	FDiv = &ir.OpDef{Name: "llvm.fdiv"}
	FRem = &ir.OpDef{Name: "llvm.frem"}
	FNeg = &ir.OpDef{
		Name:     "llvm.fneg",
		Operands: []ir.Slot{ir.One("operand", floats)},
		Results:  result(floats),
		Attrs:    []ir.AttrSlot{fastMathSlot},
		Traits:   ir.Pure | ir.SameTypes,
		Format:   "$operand attr-dict `:` type($res)",
		Eval:     elementwise(interp.FloatUnary(num.FNeg)),
	}
)

func defineArithmeticOps(d *ir.Dialect) {
	d.Define(Add, intBinary(num.Add, mayWrap, commutes))
	d.Define(Sub, intBinary(num.Sub, mayWrap))
	d.Define(Mul, intBinary(num.Mul, mayWrap, commutes))
	d.Define(UDiv, intBinary(num.UDiv, mayBeExact, arith.UnsignedDivision))
	d.Define(SDiv, intBinary(num.SDiv, mayBeExact, arith.SignedDivision))
	d.Define(URem, intBinary(num.URem, arith.UnsignedDivision))
	d.Define(SRem, intBinary(num.SRem, arith.SignedDivision))
	d.Define(And, intBinary(num.And))
	d.Define(Or, intBinary(num.Or, promises("disjoint", "isDisjoint")))
	d.Define(XOr, intBinary(num.Xor))
	d.Define(Shl, intBinary(num.Shl, mayWrap))
	d.Define(LShr, intBinary(num.LShr, mayBeExact))
	d.Define(AShr, intBinary(num.AShr, mayBeExact))

	d.Define(FAdd, floatBinary(num.FAdd))
	d.Define(FSub, floatBinary(num.FSub))
	d.Define(FMul, floatBinary(num.FMul))
	d.Define(FDiv, floatBinary(num.FDiv))
	d.Define(FRem, floatBinary(num.FRem))

	d.Define(ICmp, comparison(intPredicates, ir.AnyOf("", ints, pointers), interp.IntCompare(arith.IntPredicateOf)))
	d.Define(FCmp, comparison(floatPredicates, floats, interp.FloatCompare(arith.FloatPredicateOf), fastMathSlot))
}

type option func(*ir.OpDef)

func with(def *ir.OpDef, options ...option) *ir.OpDef {
	for _, apply := range options {
		apply(def)
	}
	return def
}

func binary(operand *ir.Constraint, meaning ir.Meaning) *ir.OpDef {
	return &ir.OpDef{
		Operands: []ir.Slot{ir.One("lhs", operand), ir.One("rhs", operand)},
		Results:  result(operand),
		Traits:   ir.Pure | ir.SameTypes,
		Format:   "$lhs `,` $rhs attr-dict `:` type($res)",
		Eval:     elementwise(meaning),
	}
}

func intBinary(kernel *num.IntBinary, options ...option) *ir.OpDef {
	return with(binary(ints, interp.IntBinary(kernel)), options...)
}

func floatBinary(kernel *num.FloatBinary) *ir.OpDef {
	def := binary(floats, interp.FloatBinary(kernel))
	def.Attrs = []ir.AttrSlot{fastMathSlot}
	return def
}

func commutes(def *ir.OpDef) { def.Traits |= ir.Commutative }

func mayWrap(def *ir.OpDef) {
	def.Attrs, def.Syntax = []ir.AttrSlot{overflowSlot}, overflowSyntax
	def.Format = strings.Replace(def.Format, "attr-dict", overflowFormat+"attr-dict", 1)
}

// promises gives an operation a flag that is written as a keyword before its operands.
func promises(keyword, attr string) option {
	return func(def *ir.OpDef) {
		def.Attrs = optionals(ir.UnitKind, attr)
		def.Format = "(`" + keyword + "` $" + attr + "^)? " + def.Format
	}
}

var mayBeExact = promises("exact", ExactAttr)

// The comparisons.
var (
	ICmp = &ir.OpDef{Name: "llvm.icmp"}
	FCmp = &ir.OpDef{Name: "llvm.fcmp"}
)

func comparison(predicates *ir.Enum, operand *ir.Constraint, meaning ir.Meaning, more ...ir.AttrSlot) *ir.OpDef {
	return &ir.OpDef{
		Operands: []ir.Slot{ir.One("lhs", operand), ir.One("rhs", operand)},
		Results:  result(bools),
		Attrs:    append([]ir.AttrSlot{ir.Required("predicate", predicates.Kind())}, more...),
		Traits:   ir.Pure | ir.SameOperandTypes,
		Rules:    []ir.TypeRule{ir.Derived("result type has i1 element type and same shape as operands", "lhs", "res", ir.I1SameShape)},
		Syntax: &syntax.Hooks{
			Parse: func(p *syntax.OpParser) { parseComparison(p, predicates) },
			Print: func(p *syntax.Printer, op *ir.Op) {
				p.Byte(' ').Quoted(predicates.Name(op.Int("predicate"))).Byte(' ')
				p.Value(op.Operand(0))
				p.Str(", ")
				p.Value(op.Operand(1))
				printAttrs(p, op, "predicate")
				p.Str(" : ").Type(op.Operand(0).Type())
			},
		},
		Eval: elementwise(meaning),
	}
}

func parseComparison(p *syntax.OpParser, predicates *ir.Enum) {
	predicatePos := p.Pos()
	name := p.AttrOfKind(ir.KindOf[*ir.StringAttr]("", ""), "predicate").(*ir.StringAttr).Value
	lhs := p.Operand()
	p.Expect(",")
	rhs := p.Operand()
	p.AttrDict()
	p.Expect(":")
	typePos, t := p.Pos(), p.Type()
	p.AddValues("lhs", p.Resolve(lhs, t))
	p.AddValues("rhs", p.Resolve(rhs, t))
	predicate, ok := predicates.Value(name)
	if !ok {
		p.Fail(predicatePos, "'%s' is an incorrect value of the 'predicate' attribute", name)
	}
	if !IsCompatible(t) {
		p.Fail(typePos, "expected LLVM dialect-compatible type")
	}
	p.SetAttr("predicate", predicates.Attr(predicate))
	p.AddTypes("res", ir.I1SameShape(t))
}

// NewICmp builds a comparison of integers or pointers.
func NewICmp(b *ir.Builder, predicate num.IntPredicate, x, y *ir.Value) *ir.Value {
	return b.CreateChecked(ICmp, ir.Spec{Operands: []*ir.Value{x, y}, Attrs: attrs("predicate", intPredicates.Attr(int64(predicate)))}).Result(0)
}

// NewFCmp builds a comparison of floats.
func NewFCmp(b *ir.Builder, predicate num.FloatPredicate, x, y *ir.Value) *ir.Value {
	return b.CreateChecked(FCmp, ir.Spec{Operands: []*ir.Value{x, y}, Attrs: attrs("predicate", floatPredicates.Attr(int64(predicate)))}).Result(0)
}

// Select chooses between two values.
var Select = &ir.OpDef{
	Name:     "llvm.select",
	Operands: []ir.Slot{ir.One("condition", bools), ir.One("trueValue", anyType), ir.One("falseValue", anyType)},
	Results:  result(anyType),
	Attrs:    []ir.AttrSlot{fastMathSlot},
	Traits:   ir.Pure,
	Rules:    []ir.TypeRule{ir.AllMatch("trueValue", "falseValue", "res")},
	Format:   "operands attr-dict `:` type($condition) `,` type($res)",
	Eval: only(func(op *ir.Op) bool {
		condition := op.Operand(0).Type()
		return !ir.IsVector(condition) || SameLanes(condition, op.Type())
	}, interp.Select),
}

// Freeze turns poison into some value. The interpreter picks zero.
var Freeze = &ir.OpDef{
	Name:     "llvm.freeze",
	Operands: []ir.Slot{ir.One("val", anyType)},
	Results:  result(anyType),
	Traits:   ir.Pure | ir.SameTypes,
	Format:   "$val attr-dict `:` type($val)",
	Impls:    []any{new(interp.Freezes)},
	Eval:     interp.Do(func(x interp.Step) { x.Out(0, frozen(x.Machine, x.In(0), x.Op.Type())) }),
}
