package llvmir

import (
	"cmp"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// argument is an operand of a call.
type argument struct {
	typ, attributes, value string
	suffix                 string // what it adds to the name of an intrinsic that is overloaded on it
}

func (a argument) text() string { return a.typ + a.attributes + " " + a.value }

func (b *body) argument(t ir.Type, value string) argument {
	return argument{typ: b.typ(t), value: value, suffix: mangled(t)}
}

func (b *body) arguments(op *ir.Op, values []*ir.Value) []argument {
	args := make([]argument, len(values))
	for i, v := range values {
		args[i] = argument{typ: b.typ(v.Type()), attributes: b.parameterAttributes(op.DictAt(ir.ArgAttrsAttr, i)), value: b.values[v]}
	}
	return args
}

func (b *body) resultType(op *ir.Op) string {
	if op.NumResults() == 0 {
		return "void"
	}
	return b.typ(op.Type())
}

func (b *body) call(op *ir.Op, targets []*node) string {
	var callee string
	var args []argument
	switch ref := ir.FindAttrAs[*ir.SymbolRefAttr](op, "callee"); {
	case op.Is(llvm.InlineAsm):
		return b.inlineAsm(op)
	case op.Is(llvm.CallIntrinsic): // LLVM declares it, and completes an overloaded name
		callee, args = identifier("@", op.FindStr("intrin")), b.arguments(op, op.Group("args"))
	case ref != nil:
		callee, args = b.defined(ref), b.arguments(op, llvm.CallArgs(op))
	default:
		callee, args = b.values[op.Operand(0)], b.arguments(op, llvm.CallArgs(op))
	}
	text := b.callOf(op, callee, args, b.functionAttributes(op))
	if op.Is(llvm.Invoke) {
		text += continued + "to " + label(targets[0]) + " unwind " + label(targets[1])
	}
	return text
}

func (b *body) callOf(op *ir.Op, callee string, args []argument, attributes []string) string {
	tail := max(op.FindInt("TailCallKind"), op.FindInt("tail_call_kind"))
	signature := b.resultType(op)
	if variadic := ir.FindAttrAs[*ir.TypeAttr](op, "var_callee_type"); variadic != nil {
		signature = b.typ(variadic.Value)
	}
	if op.Is(llvm.Call) || op.Is(llvm.Invoke) {
		signature = b.calleeSpace(op) + signature
	}
	text := when(tail != 0, llvm.TailCall.Name(tail)+" ") + cmp.Or(when(op.Is(llvm.Invoke), "invoke"), "call") + flags(op) + convention(op) +
		b.parameterAttributes(op.DictAt(ir.ResultAttrsAttr, 0)) + " " + signature + " " + callee +
		"(" + commas(mapped(args, argument.text)) + ")" + b.group(attributes)
	if ir.FindAttrAs[*ir.DenseArrayAttr](op, "op_bundle_sizes").Len() == 0 {
		return text
	}
	return text + " [ " + commas(mapped(llvm.Bundles(op), func(bundle llvm.Bundle) string {
		return quote(bundle.Tag) + "(" + commas(mapped(bundle.Operands, b.operand)) + ")"
	})) + " ]"
}

// calleeSpace returns what an indirect call says of its pointer, which LLVM otherwise takes to be
// in the program's address space.
func (b *body) calleeSpace(call *ir.Op) string {
	if call.Attr("callee") != nil {
		return ""
	}
	space := int64(call.Operand(0).Type().(*llvm.PointerType).Space)
	namesProgramSpace := strings.Contains("-"+b.layoutText, "-P")
	return when(space != 0 || namesProgramSpace, "addrspace("+decimal(space)+") ")
}

// checkConstraints compares the constraints of inline assembly with its operands and its result.
func (b *body) checkConstraints(op *ir.Op) {
	var inputs, outputs, results int
	for constraint := range strings.SplitSeq(op.Str("constraints"), ",") {
		switch {
		case constraint == "", strings.HasPrefix(constraint, "~"), strings.HasPrefix(constraint, "!"):
		case strings.HasPrefix(constraint, "=") && !strings.HasPrefix(constraint, "=*"): // that one is passed by address
			outputs++
		default:
			inputs++
		}
	}
	if op.NumResults() > 0 && op.Type() != llvm.Void {
		results = 1
		if fields, ok := op.Type().(*llvm.StructType); ok && outputs > 1 {
			results = fields.NumFields()
		}
	}
	if outputs != results {
		b.refuse("the constraints have %d outputs, but the result has %d", outputs, results)
	}
	if inputs != op.NumOperands() {
		b.refuse("the constraints have %d inputs, but there are %d operands", inputs, op.NumOperands())
	}
}

func (b *body) inlineAsm(op *ir.Op) string {
	b.checkConstraints(op)
	args := b.arguments(op, op.Operands())
	for i := range args {
		if t, ok := op.DictAt("operand_attrs", i).Get("elementtype").(*ir.TypeAttr); ok {
			args[i].attributes = " elementtype(" + b.typ(t.Value) + ")"
		}
	}
	return b.callOf(op, "asm "+when(op.Flag("has_side_effects"), "sideeffect ")+when(op.Flag("is_align_stack"), "alignstack ")+
		when(op.Int("asm_dialect") != 0, "inteldialect ")+quote(op.Str("asm_string"))+", "+quote(op.Str("constraints")), args, nil)
}
