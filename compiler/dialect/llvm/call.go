package llvm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	bundleOperands = ir.Lists("op_bundle_operands", anyType, "op_bundle_sizes")
	bundleSlots    = []ir.AttrSlot{
		ir.Defaulted("op_bundle_sizes", ir.I32ArrayKind, func() ir.Attr { return ir.I32Array(nil) }),
		ir.Optional("op_bundle_tags", ir.ArrayKind),
	}
	calleeSlots = slices.Concat([]ir.AttrSlot{
		ir.Optional("callee", ir.FlatSymbolKind), ir.Optional("var_callee_type", functionTypeKind), enumSlot("CConv", CConv),
	}, bundleSlots, parameterSlots)

	// Without a "callee", the first operand is the function's address.
	callSite = &ir.Call{
		Callee: func(op *ir.Op) (*ir.SymbolRefAttr, *ir.Value) {
			if callee := ir.AttrAs[*ir.SymbolRefAttr](op, "callee"); callee != nil {
				return callee, nil
			}
			return nil, op.Get("callee_operands")
		},
		Args: CallArgs,
	}
)

// Call calls a function by name or through a pointer.
var Call = &ir.OpDef{
	Name:     "llvm.call",
	Operands: []ir.Slot{ir.Many("callee_operands", anyType), bundleOperands},
	Results:  []ir.Slot{ir.Maybe("result", anyType)},
	Attrs: slices.Concat(calleeSlots, []ir.AttrSlot{fastMathSlot, enumSlot("TailCallKind", TailCall), effectsSlot},
		optionals(ir.UnitKind, "convergent", "no_unwind", "will_return", "no_inline", "always_inline", "inline_hint"), aliasingSlots),
	Traits:        ir.SizedOperands,
	Syntax:        &syntax.Hooks{Parse: parseCall, Print: printCall},
	Verify:        verifyBundles,
	VerifySymbols: verifyCallee,
	Eval:          interp.Calls(isPlainCall, interp.Prepare(prepareCall)),
	Impls:         []any{callSite},
}

// CallIntrinsic calls any of LLVM's intrinsics by name.
var CallIntrinsic = &ir.OpDef{
	Name:     "llvm.call_intrinsic",
	Operands: []ir.Slot{ir.Many("args", anyType), bundleOperands},
	Results:  []ir.Slot{ir.Maybe("results", anyType)},
	Attrs:    slices.Concat([]ir.AttrSlot{ir.Required("intrin", ir.StringKind), fastMathSlot}, bundleSlots, parameterSlots),
	Traits:   ir.SizedOperands,
	Syntax:   &syntax.Hooks{Parse: parseCallIntrinsic, Print: printCallIntrinsic},
	Verify: func(op *ir.Op) error {
		if !strings.HasPrefix(op.Str("intrin"), "llvm.") {
			return op.Errorf("intrinsic name must start with 'llvm.'")
		}
		return verifyBundles(op)
	},
}

// InlineAsm runs assembly code.
var InlineAsm = &ir.OpDef{
	Name:     "llvm.inline_asm",
	Operands: []ir.Slot{ir.Many("operands", anyType)},
	Results:  []ir.Slot{ir.Maybe("res", anyType)},
	Attrs: append(optionals(ir.UnitKind, "has_side_effects", "is_align_stack"),
		ir.Required("asm_string", ir.StringKind), ir.Required("constraints", ir.StringKind), enumSlot("tail_call_kind", TailCall),
		ir.Optional("asm_dialect", asmDialect.Kind()), ir.Optional("operand_attrs", ir.ArrayKind)),
	Format: "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? (`tail_call_kind` `=` $tail_call_kind^)? " +
		"(`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)? attr-dict " +
		"$asm_string `,` $constraints operands `:` functional-type(operands, results)",
	Verify: func(op *ir.Op) error {
		if TailCall.Name(op.Int("tail_call_kind")) == "musttail" {
			return op.Errorf("tail call kind 'musttail' is not supported by this operation")
		}
		return nil
	},
	Effects: func(op *ir.Op) []ir.Effect {
		if op.Flag("has_side_effects") {
			return []ir.Effect{{Kind: ir.Write}, {Kind: ir.Read}}
		}
		return nil
	},
}

// VAArg gives the next argument of a variadic function.
var VAArg = &ir.OpDef{
	Name:     "llvm.va_arg",
	Operands: []ir.Slot{ir.One("arg", pointer)},
	Results:  result(anyType),
	Format:   "$arg attr-dict `:` functional-type($arg, $res)",
}

// NewCall builds a call of the function with that name and type.
func NewCall(b *ir.Builder, callee string, t *FunctionType, args ...*ir.Value) *ir.Op {
	op := b.CreateChecked(Call, ir.Spec{Groups: [][]*ir.Value{args, nil}, Types: t.Results(), Attrs: attrs("callee", ir.SymbolRef(callee))})
	if t.Variadic {
		op.SetAttr("var_callee_type", ir.TypeOf(t))
	}
	return op
}

// CallArgs returns the arguments of a Call or an Invoke.
func CallArgs(op *ir.Op) []*ir.Value {
	args := op.Group("callee_operands")
	if op.FindAttr("callee") == nil && len(args) > 0 {
		return args[1:]
	}
	return args
}

func verifyBundles(op *ir.Op) error {
	tags := Elems(op.Attr("op_bundle_tags"))
	if slices.ContainsFunc(tags, func(tag ir.Attr) bool { return !ir.Is[*ir.StringAttr](tag) }) {
		return op.PlainErrorf("operand bundle tag must be a StringAttr")
	}
	if bundles := len(op.Ints("op_bundle_sizes")); bundles != len(tags) {
		return op.PlainErrorf("expected %d operand bundle tags, but actually got %d", bundles, len(tags))
	}
	return nil
}

func verifyVariadicType(op *ir.Op) error {
	t, ok := op.TypeAttr("var_callee_type").(*FunctionType)
	if !ok {
		return nil
	}
	args := CallArgs(op)
	if !t.Variadic {
		return op.Errorf("expected var_callee_type to be a variadic function type")
	}
	if t.Params.Len() > len(args) {
		return op.Errorf("expected var_callee_type to have at most %d parameters", len(args))
	}
	for i, param := range t.Params.All() {
		if param != args[i].Type() {
			return op.Errorf("var_callee_type parameter type mismatch: '%v' != '%v'", param, args[i].Type())
		}
	}
	if op.NumResults() == 0 && t.Result != Void {
		return op.Errorf("expected var_callee_type to return void")
	}
	if op.NumResults() > 0 && t.Result != op.Type() {
		return op.Errorf("var_callee_type return type mismatch: '%v' != '%v'", t.Result, op.Type())
	}
	return nil
}

func verifyAddressOperand(op *ir.Op) error {
	switch address := op.Get("callee_operands"); {
	case op.Attr("callee") != nil:
	case address == nil:
		return op.Errorf("must have either a `callee` attribute or at least an operand")
	case !IsPointer(address.Type()):
		return op.Errorf("indirect call expects a pointer as callee: '%v'", address.Type())
	}
	return nil
}

func verifyCallee(op *ir.Op, symbols *ir.Symbols) error {
	ref := ir.AttrAs[*ir.SymbolRefAttr](op, "callee")
	if err := cmp.Or(verifyVariadicType(op), verifyAddressOperand(op)); err != nil || ref == nil {
		return err
	}
	var t ir.Type
	switch callee := resolve(symbols, op, ref); {
	case callee == nil:
		return op.Errorf("'%s' does not reference a symbol in the current scope", ref.Root)
	case callee.Is(Func):
		if op.Loc.IsUnknown() && callee.Body() != nil && Subprogram(callee) != nil && Subprogram(op.ParentWith(ir.Symbol)) != nil {
			return op.PlainErrorf("inlinable function call in a function with a DISubprogram location must have a debug location")
		}
		t = callee.TypeAttr(ir.FunctionTypeAttr)
	case callee.Is(IFunc):
		t = callee.TypeAttr("i_func_type")
	default:
		return op.Errorf("'%s' does not reference a valid LLVM function or IFunc", ref.Root)
	}
	if signature, ok := t.(*FunctionType); ok {
		return verifyArguments(op, signature)
	}
	return op.Errorf("callee does not have a functional type: '%v'", t)
}

// Subprogram returns the debug information of a function, which may be nil, or nil if it has none.
func Subprogram(function *ir.Op) *record.Attr {
	if function == nil {
		return nil
	}
	if fused, ok := function.Loc.Find(ir.LocFused); ok && IsRecord(fused.Metadata(), "di_subprogram") {
		return fused.Metadata().(*record.Attr)
	}
	return nil
}

func verifyArguments(op *ir.Op, t *FunctionType) error {
	switch _, n := op.Span(0); {
	case t.Variadic && op.FindAttr("var_callee_type") == nil:
		return op.Errorf("missing var_callee_type attribute for vararg call")
	case !t.Variadic && n != t.Params.Len():
		return op.Errorf("incorrect number of operands (%d) for callee (expecting: %d)", n, t.Params.Len())
	case n < t.Params.Len():
		return op.Errorf("incorrect number of operands (%d) for varargs callee (expecting at least: %d)", n, t.Params.Len())
	}
	for i, want := range t.Params.All() {
		if have := op.Operand(i).Type(); have != want {
			return op.Errorf("operand type mismatch for operand %d: '%v' != '%v'", i, have, want)
		}
	}
	switch {
	case op.NumResults() == 0 && t.Result != Void:
		return op.Errorf("expected function call to produce a value")
	case op.NumResults() == 0:
	case t.Result == Void:
		return op.Errorf("calling function with void result must not produce values")
	case op.Type() != t.Result:
		return op.Errorf("result type mismatch: '%v' != '%v'", op.Type(), t.Result)
	}
	return nil
}

func prepareCall(op *ir.Op) interp.Do {
	ref := ir.AttrAs[*ir.SymbolRefAttr](op, "callee")
	_, end := op.Span(0)
	types := ir.TypesOf(CallArgs(op))
	var callee, checked *ir.Op
	var passed int
	var byValue []ir.Type
	return func(x interp.Step) {
		if ref == nil {
			callee = x.FunctionAt(x.Defined(0))
		} else if callee == nil {
			callee, _ = addressOf(x, x.Symbol(ref)).Ref.(*ir.Op)
		}
		if callee == nil || callee != checked {
			passed, byValue = checkCall(x, callee, types)
			checked = callee
		}
		target, args := callee, x.Range(end-len(types), passed) // a recursive call may change callee
		mark := x.StackMark()
		for i, t := range byValue {
			if t != nil {
				original := x.Defined(end - len(types) + i).Bits
				args[i] = interp.Value{Bits: x.Allocate(x.SizeOf(t), interp.Stack)}
				x.Copy(args[i].Bits, original, x.SizeOf(t))
			}
		}
		x.Outs(x.Call(target, args))
		x.Unwind(mark)
	}
}

// checkCall stops a call of something with another type. It returns how many arguments the callee
// takes, and for any that it takes by value the type to copy.
func checkCall(x interp.Step, callee *ir.Op, types []ir.Type) (passed int, byValue []ir.Type) {
	if callee == nil {
		x.Undefined("a call through a pointer that is not a function")
	}
	if !callee.Is(Func) {
		return len(types), nil
	}
	t := TypeOfFunc(callee)
	if passed = len(types); t.Variadic {
		passed = min(passed, t.Params.Len())
	}
	if !slices.Equal(types[:passed], t.Params.Slice()) || !slices.Equal(x.Op.ResultTypes(), t.Results()) {
		x.Undefined("a call of @%s with another type than its own, '%v'", callee.SymbolName(), t)
	}
	if callee.Body() == nil {
		return len(types), nil
	}
	for i := range passed {
		if copied, ok := callee.DictAt(ir.ArgAttrsAttr, i).Get("llvm.byval").(*ir.TypeAttr); ok {
			byValue = append(append(byValue, make([]ir.Type, i-len(byValue))...), copied.Value)
		}
	}
	return passed, byValue
}

// isPlainCall reports whether a call has just its callee's type, and copies no argument.
func isPlainCall(call, callee *ir.Op) bool {
	if !callee.Is(Func) {
		return false
	}
	t := TypeOfFunc(callee)
	for i := range t.Params.Len() {
		if callee.DictAt(ir.ArgAttrsAttr, i).Get("llvm.byval") != nil {
			return false
		}
	}
	return slices.Equal(ir.TypesOf(CallArgs(call)), t.Params.Slice()) && slices.Equal(call.ResultTypes(), t.Results())
}
