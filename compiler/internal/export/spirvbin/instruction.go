package spirvbin

import (
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// value returns a value's id. One that is not defined yet gets its id now.
func (w *writer) value(v *ir.Value) id {
	result, ok := w.values[v]
	if !ok {
		result = w.newID()
		w.values[v] = result
	}
	return result
}

func (w *writer) valueIDs(to []uint32, values []*ir.Value) []uint32 {
	for _, v := range values {
		to = append(to, w.value(v))
	}
	return to
}

func (w *writer) writeOp(op *ir.Op) {
	switch op.Def {
	case spirv.Constant:
		w.values[op.Result(0)] = w.constant(op.Type(), op.Attr("value"))
	case spirv.Undef:
		w.values[op.Result(0)] = w.undefined(op.Type())
	case spirv.AddressOf, spirv.ReferenceOf:
		w.values[op.Result(0)] = w.symbol(op.Props()[0])
	case spirv.SpecConstantOperation:
		wrapped := op.Body().First()
		words := append(w.result(op), opcode(wrapped.Def))
		w.emit(&w.globals, opSpecConstantOp, w.operands(words, wrapped)...)
	case spirv.Selection, spirv.Loop:
		w.region(op)
	case spirv.Branch, spirv.BranchConditional, spirv.Switch:
		w.branch(op)
	case spirv.Variable:
		w.variable(op)
	case spirv.FunctionCall:
		words := []uint32{w.typeID(ir.None), w.newID()}
		if op.NumResults() > 0 {
			words[0], w.values[op.Result(0)] = w.typeID(op.Type()), words[1]
		}
		w.code(opcode(op.Def), w.valueIDs(append(words, w.symbol(op.Attr("callee"))), op.Operands())...)
	default:
		w.instruction(op)
	}
}

// result returns the type and the id of an operation's result, if it has one, which it decorates.
func (w *writer) result(op *ir.Op) []uint32 {
	if op.NumResults() == 0 {
		return nil
	}
	words := []uint32{w.typeID(op.Type()), w.value(op.Result(0))}
	if op.Discardable() != nil {
		w.decorateLike(words[1], op)
	}
	return words
}

// variable declares a variable at the start of its function. Anywhere else than in the first block
// it must get its initial value each time that control passes.
func (w *writer) variable(op *ir.Op) {
	words := append(w.result(op), uint32(spirv.Function))
	if op.NumOperands() > 0 && len(w.function.blocks) == 1 {
		words = append(words, w.value(op.Operand(0)))
	} else if op.NumOperands() > 0 {
		w.code(opcode(spirv.Store), words[1], w.value(op.Operand(0)))
	}
	w.emit(&w.function.variables, opcode(op.Def), words...)
}

func (w *writer) instruction(op *ir.Op) {
	in := spirv.InstructionOf(op.Def)
	if in == nil {
		w.fail("cannot be serialized: it is not a SPIR-V instruction")
		return
	}
	if in.Set == "" {
		w.code(in.Opcode, w.operands(w.result(op), op)...)
		return
	}
	if w.sets[in.Set] == 0 {
		w.sets[in.Set] = w.newID()
		w.emit(&w.imports, opExtInstImport, append([]uint32{w.sets[in.Set]}, text(in.Set)...)...)
	}
	w.code(opExtInst, w.operands(append(w.result(op), w.sets[in.Set], in.Opcode), op)...)
}

// operands appends an instruction's operands. Its attributes come last, unless they start with a
// scope: then they come first, or just after the pointer of an atomic instruction.
func (w *writer) operands(to []uint32, op *ir.Op) []uint32 {
	values, before := op.Operands(), op.NumOperands()
	if attrs := op.Def.Attrs; len(attrs) > 0 && attrs[0].Kind.Enum == spirv.Enum("Scope") {
		before = 0
		if len(values) > 0 && op.Def.Operands[0].Name == "pointer" {
			before = 1
		}
	}
	to = w.valueIDs(w.attrWords(w.valueIDs(to, values[:before]), op.Props()), values[before:])
	if op.Name() == "spirv.GenericCastToPtrExplicit" {
		to = append(to, uint32(spirv.PointerOf(op.Result(0)).Storage))
	}
	return to
}

// attrWords appends numbers, cases and lists of them as literals; scopes and memory semantics as
// the ids of constants. It skips nil.
func (w *writer) attrWords(to []uint32, attrs []ir.Attr) []uint32 {
	for _, attr := range attrs {
		n, isNumber := ir.IntValue(attr)
		if e, ok := attr.(*ir.EnumAttr); ok && (e.Enum == spirv.Enum("Scope") || e.Enum == spirv.Enum("MemorySemantics")) {
			to = append(to, w.word(n))
		} else if list, ok := attr.(*ir.ArrayAttr); ok {
			to = w.attrWords(to, list.Elems.Slice())
		} else if isNumber {
			to = append(to, uint32(n))
		}
	}
	return to
}
