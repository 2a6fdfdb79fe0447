package spirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Branch jumps to a block.
var Branch = &ir.OpDef{Name: "spirv.Branch", Lazy: func(name string) *ir.OpDef {
	return core(name, 249, 0, &ir.OpDef{
		Operands:   []ir.Slot{ir.Many("targetOperands", anyType)},
		Successors: []ir.SuccessorSlot{{Name: "target", Operands: "targetOperands"}},
		Traits:     ir.Pure | ir.Terminator,
		Rules:      inFunction,
		Format:     "$target (`(` $targetOperands^ `:` type($targetOperands) `)`)? attr-dict",
		Eval:       interp.Jump,
	})
}}

// BranchConditional jumps to one of two blocks.
var BranchConditional = &ir.OpDef{Name: "spirv.BranchConditional", Lazy: func(name string) *ir.OpDef {
	return core(name, 250, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.One("condition", oneBool), ir.Many("trueTargetOperands", anyType), ir.Many("falseTargetOperands", anyType)},
		Attrs:    []ir.AttrSlot{ir.Optional("branch_weights", ir.I32ListKind)},
		Successors: []ir.SuccessorSlot{
			{Name: "trueTarget", Operands: "trueTargetOperands"}, {Name: "falseTarget", Operands: "falseTargetOperands"},
		},
		Traits: ir.Pure | ir.Terminator | ir.SizedOperands,
		Rules:  inFunction,
		Syntax: &syntax.Hooks{Parse: parseConditional, Print: printConditional},
		Verify: verifyWeights,
		Eval:   interp.CondJump,
	})
}}

// Switch jumps to the block for an integer's value. Successor 0 is the default.
var Switch = &ir.OpDef{Name: "spirv.Switch", Lazy: func(name string) *ir.OpDef {
	return core(name, 251, 0, &ir.OpDef{
		Operands: []ir.Slot{
			ir.One("selector", oneInt), ir.Many("defaultOperands", ir.AnyType), ir.Lists("targetOperands", ir.AnyType, "case_operand_segments"),
		},
		Attrs: []ir.AttrSlot{ir.Optional("literals", cf.CaseValuesKind), ir.Required("case_operand_segments", ir.I32ArrayKind)},
		Successors: []ir.SuccessorSlot{
			{Name: "defaultTarget", Operands: "defaultOperands"}, {Name: "targets", Operands: "targetOperands", Variadic: true},
		},
		Traits: ir.Pure | ir.Terminator | ir.SizedOperands,
		Rules:  inFunction,
		Format: "$selector `:` type($selector) `,` `[` `\\n` custom<Cases>(ref(type($selector)), $defaultOperands, " +
			"type($defaultOperands), $literals, $targetOperands, type($targetOperands)) `]` attr-dict",
		Syntax: cf.Switch.Syntax,
		Verify: verifySwitch,
		Eval:   interp.Switch(cf.CaseValues),
	})
}}

// Kill ends a fragment shader's invocation.
var Kill = &ir.OpDef{Name: "spirv.Kill", Lazy: func(name string) *ir.OpDef {
	return needing("Shader", core(name, 252, 0, &ir.OpDef{
		Traits: ir.Terminator,
		Format: "attr-dict",
		Eval:   interp.Do(func(x interp.Step) { x.Stop(interp.Aborted, "the invocation was killed") }),
	}))
}}

// Return leaves a function that has no result.
var Return = &ir.OpDef{Name: "spirv.Return", Lazy: func(name string) *ir.OpDef {
	return core(name, 253, 0, &ir.OpDef{
		Traits: ir.Pure | ir.Terminator | ir.ReturnLike,
		Rules:  inFunction,
		Format: "attr-dict",
	})
}}

// ReturnValue leaves a function with its result.
var ReturnValue = &ir.OpDef{Name: "spirv.ReturnValue", Lazy: func(name string) *ir.OpDef {
	return core(name, 254, 0, &ir.OpDef{
		Operands: ir.Slots(anyType, "value"),
		Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
		Rules:    inFunction,
		Format:   "$value attr-dict `:` type($value)",
	})
}}

// Unreachable ends a block that it is undefined behaviour to reach.
var Unreachable = &ir.OpDef{Name: "spirv.Unreachable", Lazy: func(name string) *ir.OpDef {
	return core(name, 255, 0, &ir.OpDef{
		Traits: ir.Terminator,
		Rules:  inFunction,
		Format: "attr-dict",
		Verify: func(op *ir.Op) error {
			if op.Block().IsEntry() {
				return op.Errorf("cannot be used in reachable block")
			}
			return nil
		},
		Eval: interp.Do(func(x interp.Step) { x.Undefined("unreachable code was reached") }),
	})
}}

// FunctionCall calls a function by name.
var FunctionCall = &ir.OpDef{Name: "spirv.FunctionCall", Lazy: func(name string) *ir.OpDef {
	return core(name, 57, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.Many("arguments", anyType)},
		Results:  []ir.Slot{ir.Maybe("return_value", anyType)},
		Attrs: []ir.AttrSlot{
			ir.Required("callee", ir.FlatSymbolKind), ir.Optional(ir.ArgAttrsAttr, ir.DictListKind), ir.Optional(ir.ResultAttrsAttr, ir.DictListKind),
		},
		Rules:         inFunction,
		Format:        "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)",
		VerifySymbols: verifyCallee,
		Impls:         []any{ir.DirectCall},
	})
}}

func branchOps() []*ir.OpDef {
	return []*ir.OpDef{
		Branch, BranchConditional, Switch, Kill, Return, ReturnValue, Unreachable, FunctionCall,
		needing("SPV_KHR_expect_assume ExpectAssumeKHR", core("spirv.KHR.AssumeTrue", 5630, 0, &ir.OpDef{
			Operands: ir.Slots(oneBool, "condition"),
			Format:   "$condition attr-dict",
			Eval: interp.Do(func(x interp.Step) {
				if !x.Bool(0) {
					x.Undefined("an assumption is false")
				}
			}),
		})),
	}
}

// NewBranch builds a jump.
func NewBranch(b *ir.Builder, to *ir.Block, args ...*ir.Value) *ir.Op {
	return b.Create(Branch, ir.Spec{Operands: args, Successors: []*ir.Block{to}})
}

// NewBranchConditional builds a conditional branch.
func NewBranchConditional(b *ir.Builder, condition *ir.Value, yes *ir.Block, yesArgs []*ir.Value, no *ir.Block, noArgs []*ir.Value) *ir.Op {
	return b.Create(BranchConditional, cf.CondBrSpec(condition, yes, yesArgs, no, noArgs))
}

func parseConditional(p *syntax.OpParser) {
	p.AddValues("condition", p.Resolve(p.Operand(), ir.I1))
	if p.Accept("[") {
		yes := p.AttrOfType(ir.I32)
		p.Expect(",")
		p.SetAttr("branch_weights", ir.Array(yes, p.AttrOfType(ir.I32)))
		p.Expect("]")
	}
	for _, successor := range p.Def.Successors {
		p.Expect(",")
		to, args := p.Edge()
		p.AddSuccessors(to)
		p.AddValues(successor.Operands, args...)
	}
}

func printConditional(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operand(0))
	if op.Attr("branch_weights") != nil {
		p.Str(" [").Ints(op.Ints("branch_weights")).Byte(']')
	}
	for i, to := range op.Successors() {
		p.Str(", ")
		p.Edge(to, op.SuccessorOperands(i))
	}
}

func verifyWeights(op *ir.Op) error {
	switch weights := op.Ints("branch_weights"); {
	case op.Attr("branch_weights") == nil:
	case len(weights) != 2:
		return op.Errorf("must have exactly two branch weights")
	case slices.Equal(weights, []int64{0, 0}):
		return op.Errorf("branch weights cannot both be zero")
	}
	return nil
}

func verifySwitch(op *ir.Op) error {
	literals := 0
	if dense := ir.AttrAs[*ir.DenseAttr](op, "literals"); dense != nil {
		if selector, elem := op.Operand(0).Type(), dense.ShapedType().Elem(); selector != elem {
			return op.Errorf("'selector' type ('%v') should match literals type ('%v')", selector, elem)
		}
		literals = dense.Len()
	}
	if targets := op.NumSuccessors() - 1; literals != targets {
		return op.Errorf("number of literals (%d) should match number of targets (%d)", literals, targets)
	}
	return nil
}

func verifyCallee(op *ir.Op, symbols *ir.Symbols) error {
	ref := ir.AttrAs[*ir.SymbolRefAttr](op, "callee")
	callee := symbols.Lookup(op, ref)
	if !callee.Is(Func) {
		return op.Errorf("callee function '%s' not found in nearest symbol table", ref.Root)
	}
	inputs, results := callee.Signature()
	if len(inputs) != op.NumOperands() {
		return op.Errorf("has incorrect number of operands for callee: expected %d, but provided %d", len(inputs), op.NumOperands())
	}
	for i, want := range inputs {
		if have := op.Operand(i).Type(); have != want {
			return op.Errorf("operand type mismatch: expected operand type '%v', but provided '%v' for operand number %d", want, have, i)
		}
	}
	if len(results) != op.NumResults() {
		return op.Errorf("has incorrect number of results has for callee: expected %d, but provided %d", len(results), op.NumResults())
	}
	if len(results) > 0 && results[0] != op.Type() {
		return op.Errorf("result type mismatch: expected '%v', but provided '%v'", results[0], op.Type())
	}
	return nil
}
