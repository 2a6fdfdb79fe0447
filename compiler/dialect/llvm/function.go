package llvm

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Func defines or declares a function.
var Func = &ir.OpDef{
	Name: "llvm.func",
	Attrs: slices.Concat(
		[]ir.AttrSlot{
			ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind), ir.Required(ir.FunctionTypeAttr, functionTypeKind),
			ir.Optional(ir.VisibilityAttr, ir.StringKind), enumSlot("linkage", Linkage), enumSlot("CConv", CConv),
			visibilitySlot, unnamedAddrSlot, comdatSlot, alignmentSlot, effectsSlot,
			ir.Optional("personality", ir.FlatSymbolKind), ir.Optional("passthrough", ir.ArrayKind),
			ir.Optional("function_entry_count", ir.I64Kind), ir.Optional("intel_reqd_sub_group_size", ir.I32Kind),
			ir.Optional("vscale_range", recordKind("vscale_range", "")),
			ir.Optional("frame_pointer", recordKind("framePointerKind", "")),
			ir.Optional("uwtable_kind", recordKind("uwtableKind", "")),
			ir.Optional("target_features", recordKind("target_features", "LLVM target features attribute")),
			ir.Optional("vec_type_hint", recordKind("vec_type_hint", "Explicit vectorization compiler hint")),
		},
		parameterSlots,
		optionals(ir.UnitKind, "dso_local", "convergent", "no_inline", "always_inline", "inline_hint", "no_unwind", "will_return",
			"optimize_none", "arm_streaming", "arm_locally_streaming", "arm_streaming_compatible", "arm_new_za", "arm_in_za",
			"arm_out_za", "arm_inout_za", "arm_preserves_za"),
		optionals(ir.StringKind, "garbageCollector", "section", "target_cpu", "tune_cpu", "reciprocal_estimates", "prefer_vector_width",
			"denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "instrument_function_entry", "instrument_function_exit"),
		optionals(ir.BoolKind, "no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"),
		optionals(ir.I32ArrayKind, "work_group_size_hint", "reqd_work_group_size"),
	),
	Regions:       []ir.RegionSlot{{Name: "body"}},
	Traits:        ir.Symbol | ir.Isolated | ir.AffineScope | ir.AllocaScope,
	Syntax:        &syntax.Hooks{Parse: parseFunc, Print: printFunc},
	VerifyRegions: verifyEntryBlock,
	VerifySymbols: verifyComdat,
	Impls: []any{&ir.Function{
		PublicDeclarations: true,
		Split: func(t ir.Type) (inputs, results []ir.Type) {
			if f, ok := t.(*FunctionType); ok {
				return f.Params.Slice(), f.Results()
			}
			return nil, nil
		},
		Join: func(old ir.Type, inputs, results []ir.Type) ir.Type {
			return ir.Must(Function(resultOrVoid(results), inputs, old.(*FunctionType).Variadic))
		},
	}},
}

// Return leaves a function, or gives the value of a global's region.
var Return = &ir.OpDef{
	Name:     "llvm.return",
	Operands: []ir.Slot{ir.Maybe("arg", anyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Format:   "attr-dict ($arg^ `:` type($arg))?",
}

// NewFunc builds an external function with no body. Region(0).AddBlock(t.Params...) gives it one.
func NewFunc(b *ir.Builder, name string, t *FunctionType) *ir.Op {
	return b.CreateChecked(Func, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(name)), ir.Named(ir.FunctionTypeAttr, ir.TypeOf(t)),
	}})
}

// TypeOfFunc returns the type of a Func.
func TypeOfFunc(op *ir.Op) *FunctionType { return op.TypeAttr(ir.FunctionTypeAttr).(*FunctionType) }

func parseFunc(p *syntax.OpParser) {
	p.SetAttr("linkage", acceptCase(p.Parser, Linkage))
	p.SetAttr("visibility_", acceptCase(p.Parser, Visibility))
	p.SetAttr("unnamed_addr", acceptCase(p.Parser, UnnamedAddr))
	p.SetAttr("CConv", acceptCase(p.Parser, CConv))
	pos := p.Pos()
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	s := p.Signature(true)
	switch {
	case len(s.Results) > 1:
		p.Fail(pos, "failed to construct function type: expected zero or one function result")
	case !allCompatible(s.ArgTypes()):
		p.Fail(pos, "failed to construct function type: expected LLVM type for function arguments")
	case !allCompatible(s.Results):
		p.Fail(pos, "failed to construct function type: expected LLVM type for function results'%v'", s.Results[0])
	}
	t, err := Function(resultOrVoid(s.Results), s.ArgTypes(), s.Variadic)
	p.Check(pos, err)
	p.SetAttr(ir.FunctionTypeAttr, ir.TypeOf(t))
	if p.Accept("vscale_range") {
		p.Expect("(")
		least := ir.IntOf(ir.I32, p.Int())
		p.Expect(",")
		p.SetAttr("vscale_range", newRecord("vscale_range", least, ir.IntOf(ir.I32, p.Int())))
		p.Expect(")")
	}
	parseComdat(p)
	p.AttrDictWithKeyword()
	p.FunctionAttrs(&s)
	if p.At("{") { // an empty region makes a declaration
		p.SetRegionAsIs("body", p.Region(s.Args))
	}
}

func printFunc(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ')
	printCase(p, op, "linkage", Linkage)
	printCase(p, op, "visibility_", Visibility)
	printCase(p, op, "unnamed_addr", UnnamedAddr)
	printCase(p, op, "CConv", CConv)
	p.SymbolName(op.SymbolName())
	t := TypeOfFunc(op)
	p.FunctionSignature(op, t.Params.Slice(), t.Results(), t.Variadic)
	if scale := ir.AttrAs[*record.Attr](op, "vscale_range"); scale != nil {
		p.Str(" vscale_range(").Int(scale.Int("minRange")).Str(", ").Int(scale.Int("maxRange")).Byte(')')
	}
	printComdat(p, op)
	p.FunctionBody(op, "linkage", "visibility_", "unnamed_addr", "CConv", "comdat", "vscale_range")
}

func verifyFunc(op *ir.Op) error {
	switch linkage := op.Int("linkage"); {
	case linkage == Common:
		return op.Errorf("functions cannot have 'common' linkage")
	case op.Body() == nil:
		if linkage != External && linkage != ExternWeak {
			return op.Errorf("external functions must have 'external' or 'extern_weak' linkage")
		}
		return nil
	case op.Flag("no_inline") && op.Flag("always_inline"):
		return op.PlainErrorf("no_inline and always_inline attributes are incompatible")
	case op.Flag("optimize_none") && !op.Flag("no_inline"):
		return op.Errorf("with optimize_none must also be no_inline")
	}
	return verifyConsistency(op)
}

// VerifyBody checks a valid function of another dialect by the rules for the body of a Func.
func VerifyBody(function *ir.Op) error {
	for op := range function.Region(0).All() {
		if op.Is(LandingPad) {
			if err := verifyPersonality(op, function); err != nil {
				return err
			}
		}
	}
	return verifyConsistency(function)
}

// verifyConsistency checks what a function's operations, which are not verified yet, must agree on.
func verifyConsistency(function *ir.Op) error {
	var exception ir.Type
	differs := func(t ir.Type) bool {
		exception = cmp.Or(exception, t)
		return exception != t
	}
	tags := map[*record.Attr]bool{}
	for op := range function.Region(0).All() {
		switch op.Def {
		case LandingPad:
			if op.NumResults() == 1 && differs(op.Type()) {
				return function.PlainErrorf("'llvm.landingpad' should have a consistent result type inside a function")
			}
		case Resume:
			if op.NumOperands() == 1 && differs(op.Operand(0).Type()) {
				return function.PlainErrorf("'llvm.resume' should have a consistent input type inside a function")
			}
		case BlockTag:
			tag := ir.AttrAs[*record.Attr](op, "tag")
			if tag != nil && tags[tag] {
				return op.PlainErrorf("duplicate block tag '%d' in the same function: ", tag.Int("id"))
			}
			tags[tag] = true
		}
	}
	return nil
}

func verifyEntryBlock(op *ir.Op) error {
	for i, t := range TypeOfFunc(op).Params.All() {
		if op.Body() != nil && !IsCompatible(t) {
			return op.Errorf("entry block argument #%d is not of LLVM type", i)
		}
	}
	return nil
}

func enclosingFunc(op *ir.Op) *ir.Op {
	for op != nil && !op.Is(Func) {
		op = op.Parent()
	}
	return op
}

func verifyReturn(op *ir.Op) error {
	function := enclosingFunc(op)
	if function == nil {
		return nil
	}
	var problem string
	switch want := TypeOfFunc(function).Result; {
	case want == Void && op.NumOperands() == 0:
		return nil
	case want == Void:
		problem = "expected no operands"
	case op.NumOperands() == 0:
		problem = "expected 1 operand"
	case op.Operand(0).Type() != want:
		problem = "mismatching result types"
	default:
		return nil
	}
	return op.Errorf("%s", problem).Note(function.Loc, "when returning from function")
}
