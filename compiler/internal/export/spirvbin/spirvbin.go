// Package spirvbin writes a spirv.module as a SPIR-V binary.
//
// Types, constants and globals are written when they are first used, and each only once.
package spirvbin

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The opcodes of the instructions that are not operations of the dialect.
const (
	opUndef                 = 1
	opName                  = 5
	opExtension             = 10
	opExtInstImport         = 11
	opExtInst               = 12
	opMemoryModel           = 14
	opCapability            = 17
	opTypeVoid              = 19
	opTypeBool              = 20
	opTypeInt               = 21
	opTypeFloat             = 22
	opTypeVector            = 23
	opTypeMatrix            = 24
	opTypeImage             = 25
	opTypeSampledImage      = 27
	opTypeArray             = 28
	opTypeRuntimeArray      = 29
	opTypeStruct            = 30
	opTypePointer           = 32
	opTypeFunction          = 33
	opTypeForwardPointer    = 39
	opConstantTrue          = 41
	opConstantFalse         = 42
	opConstant              = 43
	opConstantComposite     = 44
	opConstantNull          = 46
	opSpecConstantTrue      = 48
	opSpecConstantComposite = 51
	opSpecConstantOp        = 52
	opFunction              = 54
	opFunctionParameter     = 55
	opFunctionEnd           = 56
	opDecorate              = 71
	opMemberDecorate        = 72
	opPhi                   = 245
	opLoopMerge             = 246
	opSelectionMerge        = 247
	opLabel                 = 248
	opTypeCoopMatrix        = 4456
)

const (
	magic    = 0x07230203
	maxWords = 1<<16 - 1 // in one instruction
)

// An id names a type, a value or a block. A word may be one.
type id = uint32

// A section is a run of instructions.
type section []uint32

type writer struct {
	// The module's sections, in order.
	features, imports, entries, modes, names, decorations, globals, declarations, definitions section

	module  *ir.Op
	symbols ir.Symbols
	at      *ir.Op // what is being written
	err     error  // the first fault, after which the output is of no use
	bound   id

	values   map[*ir.Value]id
	defined  map[*ir.Op]id // functions, global variables and specialization constants
	types    map[ir.Type]id
	structs  map[string]*namedStruct
	unique   map[string]id // by the words of a type or a constant
	sets     map[string]id
	isBlock  map[id]bool
	function *function
}

// Export returns the binary for a verified spirv.module, or for the only one inside another module.
func Export(top *ir.Op) ([]byte, error) {
	module, err := findModule(top)
	if err != nil {
		return nil, err
	}
	triple, ok := module.Attr("vce_triple").(*spirv.VCEAttr)
	if !ok {
		return nil, module.PlainErrorf("module must have 'vce_triple' attribute to be serializeable")
	}
	w := &writer{
		module: module, at: module, bound: 1, values: map[*ir.Value]id{}, defined: map[*ir.Op]id{}, types: map[ir.Type]id{},
		structs: map[string]*namedStruct{}, unique: map[string]id{}, sets: map[string]id{}, isBlock: map[id]bool{},
	}
	for _, name := range triple.Capabilities.All() {
		w.emit(&w.features, opCapability, enumWord("Capability", name))
	}
	for _, name := range triple.Extensions.All() {
		w.emit(&w.features, opExtension, text(name)...)
	}
	for op := range module.Region(0).Ops() {
		w.moduleItem(op)
	}
	w.emit(&w.imports, opMemoryModel, uint32(module.Int("addressing_model")), uint32(module.Int("memory_model")))
	if w.err != nil {
		return nil, w.err
	}
	header := section{magic, 1<<16 | uint32(triple.Version)<<8, 0, w.bound, 0}
	return wordBytes(slices.Concat(header, w.features, w.imports, w.entries, w.modes, w.names, w.decorations,
		w.globals, w.declarations, w.definitions)), nil
}

func findModule(top *ir.Op) (*ir.Op, error) {
	var modules []*ir.Op
	top.WalkDown(func(op *ir.Op) bool {
		if op.Is(spirv.Module) {
			modules = append(modules, op)
		}
		return op.Has(ir.SymbolTable)
	})
	if len(modules) != 1 {
		return nil, ir.Errorf(top.Loc, "expected one 'spirv.module' to serialize, but found %d", len(modules))
	}
	return modules[0], nil
}

func (w *writer) moduleItem(op *ir.Op) {
	w.at = op
	switch op.Def {
	case spirv.Func:
		w.writeFunction(op)
	case spirv.GlobalVariable, spirv.SpecConstant, spirv.SpecConstantComposite:
		w.define(op)
	case spirv.EntryPoint:
		words := append([]uint32{uint32(op.Int("execution_model")), w.symbol(op.Attr("fn"))}, text(rootOf(op.Attr("fn")))...)
		for _, global := range ir.AttrAs[*ir.ArrayAttr](op, "interface").Elems.All() {
			words = append(words, w.symbol(global))
		}
		w.emit(&w.entries, opcode(op.Def), words...)
	case spirv.ExecutionMode:
		w.emit(&w.modes, opcode(op.Def), w.attrWords([]uint32{w.symbol(op.Attr("fn"))}, op.Props()[1:])...)
	case spirv.Constant, spirv.Undef, spirv.ReferenceOf: // nothing can use it
	default:
		w.fail("cannot be serialized outside a function")
	}
}

// fail records an error at the current operation.
func (w *writer) fail(format string, args ...any) {
	if w.err == nil {
		w.err = w.at.Errorf(format, args...)
	}
}

func (w *writer) newID() id {
	w.bound++
	return w.bound - 1
}

func (w *writer) emit(to *section, opcode uint32, operands ...uint32) {
	if w.fits(int64(len(operands))) {
		*to = append(append(*to, uint32(len(operands)+1)<<16|opcode), operands...)
	}
}

// fits reports whether an instruction can have that many operands, and fails if not.
func (w *writer) fits(operands int64) bool {
	if operands >= maxWords {
		w.fail("cannot be serialized: it needs an instruction of more than %d words", maxWords)
	}
	return w.err == nil
}

func opcode(def *ir.OpDef) uint32 { return spirv.InstructionOf(def.Load()).Opcode }

func enumWord(class, name string) uint32 {
	value, _ := spirv.Enum(class).Value(name)
	return uint32(value)
}

func wordBytes(words []uint32) []byte {
	bytes := make([]byte, 0, 4*len(words))
	for _, word := range words {
		bytes = binary.LittleEndian.AppendUint32(bytes, word)
	}
	return bytes
}

// text returns the words of a string, which ends at a zero byte.
func text(s string) []uint32 {
	s, _, _ = strings.Cut(s, "\x00")
	words := make([]uint32, len(s)/4+1)
	for i := range len(s) {
		words[i/4] |= uint32(s[i]) << (i % 4 * 8)
	}
	return words
}

func rootOf(ref ir.Attr) string { return ref.(*ir.SymbolRefAttr).Root }

// symbol returns the id of what a reference names.
func (w *writer) symbol(ref ir.Attr) id {
	op := w.symbols.In(w.module, rootOf(ref))
	if op == nil {
		w.fail("refers to %v, which the module does not define", ref)
		return 0
	}
	return w.define(op)
}

// define returns the id of a symbol. On first use it writes all but a function's own instructions.
func (w *writer) define(op *ir.Op) id {
	if known, ok := w.defined[op]; ok {
		return known
	}
	result, user := w.newID(), w.at
	w.defined[op], w.at = result, op
	w.emit(&w.names, opName, append([]uint32{result}, text(op.SymbolName())...)...)
	w.decorateLike(result, op)
	switch op.Def {
	case spirv.GlobalVariable:
		t := op.TypeAttr("type").(*spirv.PointerType)
		words := []uint32{w.typeID(t), result, uint32(t.Storage)}
		if initializer := op.FindAttr("initializer"); initializer != nil {
			words = append(words, w.symbol(initializer))
		}
		w.markInterface(t)
		w.emit(&w.globals, opcode(spirv.Variable), words...)
	case spirv.SpecConstant:
		value := op.FindAttr("default_value").(ir.TypedAttr)
		code, literal := scalarWords(value)
		w.emit(&w.globals, code+opSpecConstantTrue-opConstantTrue, append([]uint32{w.typeID(value.Type()), result}, literal...)...)
	case spirv.SpecConstantComposite:
		words := []uint32{w.typeID(op.TypeAttr("type")), result}
		for _, part := range ir.AttrAs[*ir.ArrayAttr](op, "constituents").Elems.All() {
			words = append(words, w.symbol(part))
		}
		w.emit(&w.globals, opSpecConstantComposite, words...)
	}
	w.at = user
	return result
}
