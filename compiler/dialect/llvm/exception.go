package llvm

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Invoke is a Call that goes on to one block, or to another if the callee throws. The interpreter
// never throws.
var Invoke = &ir.OpDef{
	Name: "llvm.invoke",
	Operands: []ir.Slot{
		ir.Many("callee_operands", anyType), ir.Many("normalDestOperands", anyType), ir.Many("unwindDestOperands", anyType), bundleOperands,
	},
	Results: Call.Results,
	Attrs:   slices.Concat(calleeSlots, []ir.AttrSlot{weightsSlot}),
	Successors: []ir.SuccessorSlot{
		{Name: "normalDest", Operands: "normalDestOperands"}, {Name: "unwindDest", Operands: "unwindDestOperands"},
	},
	Traits: ir.SizedOperands | ir.Terminator,
	Syntax: Call.Syntax,
	Eval:   interp.ThenJump(Call.Eval),
	Impls:  []any{callSite},
}

// LandingPad starts a block that an exception leads to.
var LandingPad = &ir.OpDef{
	Name:     "llvm.landingpad",
	Operands: []ir.Slot{ir.Many("clauses", anyType)},
	Results:  result(anyType),
	Attrs:    optionals(ir.UnitKind, "cleanup"),
	Syntax:   &syntax.Hooks{Parse: parseLandingPad, Print: printLandingPad},
}

// Resume throws an exception on.
var Resume = &ir.OpDef{
	Name:     "llvm.resume",
	Operands: []ir.Slot{ir.One("value", anyType)},
	Traits:   ir.Terminator,
	Format:   "$value attr-dict `:` type($value)",
}

// ClauseKind returns "filter" or "catch" for an operand of a LandingPad.
func ClauseKind(clause *ir.Value) string {
	if ir.Is[*ArrayType](clause.Type()) {
		return "filter"
	}
	return "catch"
}

func parseLandingPad(p *syntax.OpParser) {
	if p.Accept("cleanup") {
		p.SetAttr("cleanup", ir.Unit)
	}
	for p.Accept("(") && (p.Accept("filter") || p.Accept("catch")) {
		ref := p.Operand()
		p.AddValues("clauses", p.Resolve(ref, p.ColonType()))
		p.Expect(")")
	}
	p.AttrDict()
	p.AddTypes("res", p.ColonType())
}

func printLandingPad(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ')
	if op.Flag("cleanup") {
		p.Str("cleanup ")
	}
	for _, clause := range op.Operands() {
		p.Print("(", ClauseKind(clause), " ", clause, " : ", clause.Type(), ") ")
	}
	p.AttrDict(op, "cleanup")
	p.Str(": ").Type(op.Type())
}

func verifyInvoke(op *ir.Op) error {
	if err := cmp.Or(cf.VerifyWeights(op), verifyVariadicType(op), verifyAddressOperand(op)); err != nil {
		return err
	}
	switch first := op.Successor(1).First(); {
	case first == nil:
		return op.PlainErrorf("must have at least one operation in unwind destination")
	case !first.Is(LandingPad):
		return op.PlainErrorf("first operation in unwind destination should be a llvm.landingpad operation")
	}
	return verifyBundles(op)
}

// verifyPersonality checks the function around a landing pad, if there is one.
func verifyPersonality(pad, function *ir.Op) error {
	if function != nil && function.FindAttr("personality") == nil {
		return pad.PlainErrorf("llvm.landingpad needs to be in a function with a personality")
	}
	return nil
}

func verifyLandingPad(op *ir.Op) error {
	if err := verifyPersonality(op, enclosingFunc(op)); err != nil {
		return err
	}
	if !op.Flag("cleanup") && op.NumOperands() == 0 {
		return op.PlainErrorf("landingpad instruction expects at least one clause or cleanup attribute")
	}
	for i, clause := range op.Operands() {
		switch source := clause.Op(); {
		case ClauseKind(clause) == "filter", source.Is(Zero), source.Is(AddressOf):
		case !source.Is(Bitcast):
			return op.PlainErrorf("clause #%d is not a known constant - null, addressof, bitcast", i)
		case source.NumOperands() != 1 || !source.Operand(0).Op().Is(AddressOf):
			return op.PlainErrorf("constant clauses expected").
				Note(source.Loc, "global addresses expected as operand to bitcast used in clauses for landingpad")
		}
	}
	return nil
}
