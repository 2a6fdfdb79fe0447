package tosa

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func controlOps(c *constraints) []*ir.OpDef {
	inputs, outputs := ir.Many("input_list", c.tensor), []ir.Slot{ir.Many("output_list", c.tensor)}
	return []*ir.OpDef{
		{
			Name:       "tosa.cond_if",
			Operands:   []ir.Slot{ir.One("condition", c.bools), inputs},
			Results:    outputs,
			Regions:    []ir.RegionSlot{{Name: "then_graph", Blocks: ir.OneBlock}, {Name: "else_graph", Blocks: ir.OneBlock}},
			Traits:     ir.RecursiveEffects,
			Terminator: "tosa.yield",
			Syntax:     &syntax.Hooks{Parse: parseIf, Print: printIf},
			Verify:     verifyIf,
			Eval:       interp.Do(runIf),
		},
		{
			Name:       "tosa.while_loop",
			Operands:   []ir.Slot{inputs},
			Results:    outputs,
			Regions:    []ir.RegionSlot{{Name: "cond_graph", Blocks: ir.OneBlock}, {Name: "body_graph", Blocks: ir.OneBlock}},
			Traits:     ir.RecursiveEffects | ir.Loop,
			Terminator: "tosa.yield",
			Syntax:     &syntax.Hooks{Parse: parseWhile, Print: printWhile},
			Verify:     verifyWhile,
			Eval:       interp.Do(runWhile),
		},
		{
			Name:     "tosa.yield",
			Operands: []ir.Slot{ir.Many("inputs", c.tensor)},
			Traits:   ir.Pure | ir.Terminator,
			Format:   "$inputs attr-dict `:` type($inputs)",
		},
	}
}

// addInputs resolves the values that a region's arguments start from.
func addInputs(p *syntax.OpParser, refs []syntax.Ref, signature *ir.FunctionType, pos syntax.Pos) {
	if signature.Inputs.Len() != len(refs) {
		p.Fail(pos, "expected as many input types as operands (expected %d got %d)", len(refs), signature.Inputs.Len())
	}
	p.AddValues("input_list", p.ResolveAll(refs, signature.Inputs.Slice(), p.Pos())...)
	p.AddTypes("output_list", signature.Results.Slice()...)
}

// The names in "(%a = %x)" bind nothing here: each region lists its own arguments.
func parseIf(p *syntax.OpParser) {
	condition, hasInputs := p.Operand(), p.At("(")
	var inputs []syntax.Ref
	if hasInputs {
		_, inputs = p.Assignments()
	}
	var t ir.Type
	if !p.Try(func() { p.Expect(":") }) || !p.Try(func() { t = p.Type() }) {
		p.Fail(p.Pos(), "expected type for condition operand")
	}
	p.AddValues("condition", p.Resolve(condition, t))
	if hasInputs {
		var signature ir.Type
		if !p.Try(func() { signature = p.TypeOfClass(ir.FunctionClass) }) {
			p.Fail(p.Pos(), "expected list of types for block arguments followed by arrow type and list of return types")
		}
		addInputs(p, inputs, signature.(*ir.FunctionType), p.Pos())
	} else {
		p.AddTypes("output_list", p.OptionalArrowTypes()...)
	}
	p.SetRegionAsIs("then_graph", p.Region(nil))
	if p.Accept("else") {
		p.SetRegionAsIs("else_graph", p.Region(nil))
	}
	p.AttrDict()
}

// printAssignments writes " (%a = %x, ...)", unless there are no values.
func printAssignments(p *syntax.Printer, args, values []*ir.Value) {
	if len(values) == 0 {
		return
	}
	p.Str(" (")
	for i, v := range values {
		p.Comma(i)
		p.Print(args[i], " = ", v)
	}
	p.Byte(')')
}

func printIf(p *syntax.Printer, op *ir.Op) {
	inputs := op.Group("input_list")
	p.Print(" ", op.Operand(0))
	printAssignments(p, op.Body().Args(), inputs)
	p.Print(" : ", op.Operand(0).Type())
	if len(inputs) > 0 {
		p.Print(" (", ir.TypesOf(inputs), ")")
	}
	p.Str(" -> ").ResultTypes(op.ResultTypes()).Byte(' ')
	p.Region(op.Region(0), syntax.ShowArgs|syntax.ShowTerminator)
	p.Str(" else ")
	p.Region(op.Region(1), syntax.ShowArgs|syntax.ShowTerminator)
	p.AttrDict(op)
}

func parseWhile(p *syntax.OpParser) {
	var args []syntax.Argument
	var inputs []syntax.Ref
	if p.At("(") {
		args, inputs = p.Assignments()
	}
	pos := p.Pos()
	signature := parseSignature(p)
	addInputs(p, inputs, signature, pos)
	for i := range args {
		args[i].Type = signature.Inputs.At(i)
	}
	p.SetRegionAsIs("cond_graph", p.Region(args))
	p.Expect("do")
	p.SetRegionAsIs("body_graph", p.Region(nil))
	p.AttrDictWithKeyword()
}

func printWhile(p *syntax.Printer, op *ir.Op) {
	printAssignments(p, op.Body().Args(), op.Operands())
	p.Str(" : ").Signature(op.OperandTypes(), op.ResultTypes()).Byte(' ')
	p.Region(op.Region(0), syntax.ShowTerminator)
	p.Str(" do ")
	p.Region(op.Region(1), syntax.ShowArgs|syntax.ShowTerminator)
	p.AttrDictWithKeyword(op)
}

// verifyAlike checks that two types could be one. The names are for the error.
func verifyAlike(op *ir.Op, a ir.Type, aName string, b ir.Type, bName string) error {
	if !ir.Is[ir.Shaped](a) || !ir.Is[ir.Shaped](b) {
		return op.Errorf("require same element type for %s ('%v') and %s ('%v')", aName, a, bName, b)
	}
	if x, y := ir.ElemOrSelf(a), ir.ElemOrSelf(b); x != y {
		return op.Errorf("require same element type for %s ('%v') and %s ('%v')", aName, x, bName, y)
	}
	if !ir.CompatibleShapes(a, b) {
		return op.Errorf("require same shapes for %s ('%v') and %s ('%v')", aName, a, bName, b)
	}
	return nil
}

func verifyListsAlike(op *ir.Op, a []*ir.Value, aName string, b []*ir.Value, bName string) error {
	if len(a) != len(b) {
		return op.Errorf("require same number of values in %s (%d) and %s (%d)", aName, len(a), bName, len(b))
	}
	for i := range a {
		if err := verifyAlike(op, a[i].Type(), aName, b[i].Type(), bName); err != nil {
			return err
		}
	}
	return nil
}

// yieldOf returns the tosa.yield that ends a region, or nil. That fault is reported with the region's own.
func yieldOf(op *ir.Op, region int) *ir.Op {
	if last := op.Region(region).Entry().Last(); last != nil && last.Name() == "tosa.yield" {
		return last
	}
	return nil
}

// verifyYield checks what a region yields against a list of values.
func verifyYield(op *ir.Op, region int, want []*ir.Value, name string) error {
	if yield := yieldOf(op, region); yield != nil {
		return verifyListsAlike(op, yield.Operands(), "'"+op.Def.Regions[region].Name+"' results", want, name)
	}
	return nil
}

func verifyArguments(op *ir.Op, region int) error {
	name := "'" + op.Def.Regions[region].Name + "' arguments"
	return verifyListsAlike(op, op.Region(region).Entry().Args(), name, op.Group("input_list"), "'input_list'")
}

// hasOneElement reports whether a tensor may have just one element.
func hasOneElement(v *ir.Value) bool {
	n, static := ir.NumElements(v.Type())
	return !static || n == 1
}

func verifyIf(op *ir.Op) error {
	err := firstError(verifyArguments(op, 0), verifyArguments(op, 1),
		verifyYield(op, 0, op.Results(), "'output_list'"), verifyYield(op, 1, op.Results(), "'output_list'"))
	if err == nil && !hasOneElement(op.Operand(0)) {
		return op.Errorf("'condition' must be a size 1 tensor, got '%v'", op.Operand(0).Type())
	}
	return err
}

func verifyWhile(op *ir.Op) error {
	err := firstError(verifyListsAlike(op, op.Operands(), "'input_list'", op.Results(), "'output_list'"),
		verifyArguments(op, 0), verifyArguments(op, 1), verifyYield(op, 1, op.Operands(), "'input_list'"))
	switch test := yieldOf(op, 0); {
	case err != nil || test == nil:
		return err
	case test.NumOperands() != 1:
		return op.Errorf("require 'cond_graph' only have one result")
	case !hasOneElement(test.Operand(0)):
		return op.Errorf("'cond_graph' result must be a size 1 tensor, got '%v'", test.Operand(0).Type())
	case !isIntOfWidth(elemOf(test.Operand(0)), 1):
		return op.Errorf("'cond_graph' result must be a boolean tensor, got '%v'", test.Operand(0).Type())
	}
	return nil
}

// holds returns a condition, which is the first operand of x.
func holds(x interp.Step) bool {
	condition := x.Array(0)
	if condition.Len() != 1 || condition.IsPoison(0) {
		x.Undefined("a condition must have one element, which is not poison")
	}
	return condition.Bits(0) != 0
}

// fitted returns tensors, once it has checked that they have shapes which their new values allow.
func fitted(x interp.Step, tensors []interp.Value, values []*ir.Value) []interp.Value {
	for i, v := range tensors {
		if a, ok := v.Ref.(*interp.Array); ok {
			checkShape(x, a, values[i])
		}
	}
	return tensors
}

func runRegion(x interp.Step, region int, args []interp.Value) interp.Step {
	return x.Run(region, fitted(x, args, x.Op.Region(region).Entry().Args())...)
}

func runIf(x interp.Step) {
	yield := runRegion(x, choose(holds(x), 0, 1), x.Group("input_list"))
	x.Outs(fitted(x, yield.Ins(), x.Op.Results()))
}

func runWhile(x interp.Step) {
	values := x.Ins()
	for holds(runRegion(x, 0, values)) {
		values = runRegion(x, 1, values).Ins()
	}
	x.Outs(fitted(x, values, x.Op.Results()))
}
