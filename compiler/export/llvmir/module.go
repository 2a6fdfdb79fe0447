// Package llvmir writes a module of the llvm dialect as the text of LLVM IR.
//
// The text is laid out as LLVM's own printer lays it out. Unlike LLVM's builder, the exporter
// folds instructions only where it must, in the initializers of globals.
package llvmir

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// Export returns the LLVM IR of a verified module. The error is an *ir.Diagnostic that names what
// cannot be exported.
func Export(module *ir.Op) (text []byte, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.Diagnostic
		default:
			panic(cause)
		}
	}()
	if !module.Has(ir.SymbolTable) || module.Body() == nil {
		return nil, module.Errorf("can not be translated to an LLVMIR module")
	}
	e := &exporter{module: module, at: module, types: map[ir.Type]string{}, declared: map[string]bool{}}
	e.descriptors = map[*record.Attr]string{}
	return e.export(), nil
}

// refusal is the panic that ends an export.
type refusal struct{ *ir.Diagnostic }

type exporter struct {
	module  *ir.Op
	at      *ir.Op // what errors are about
	symbols ir.Symbols
	types   map[ir.Type]string

	layoutText string // see dataLayout

	// The sections of the output, in order.
	structs, comdats, globals, aliases, ifuncs, functions, intrinsics ir.Writer

	declared map[string]bool // the intrinsics and comdats that have been written
	groups   numbered        // of attributes
	metadata
	debugInfo

	expanded int64 // see expand
	composed int   // see compose
}

// numbered is a list of distinct texts.
type numbered struct {
	texts   []string
	numbers map[any]int
}

// number returns the position of what key stands for. A new one gets a place, and no text yet.
func (n *numbered) number(key any) (i int, isNew bool) {
	if i, ok := n.numbers[key]; ok {
		return i, false
	}
	if n.numbers == nil {
		n.numbers = map[any]int{}
	}
	n.numbers[key], n.texts = len(n.texts), append(n.texts, "")
	return len(n.texts) - 1, true
}

func (n *numbered) add(text string) string {
	i, _ := n.number(text)
	n.texts[i] = text
	return strconv.Itoa(i)
}

func (e *exporter) refuse(format string, args ...any) {
	panic(refusal{e.at.PlainErrorf("cannot be converted to LLVM IR: "+format, args...)})
}

func (e *exporter) refuseOp(op *ir.Op) {
	e.at = op
	if op.DialectName() == "llvm" {
		e.refuse("'%s' is not supported here", op.Name())
	}
	e.refuse("'%s' is not in the llvm dialect; lower it first", op.Name())
}

func (e *exporter) export() []byte {
	e.layoutText = e.dataLayout()
	e.startDebugInfo()
	lists := map[string][]string{}
	for op := range e.module.Body().Ops() {
		e.at = op
		switch op.Def {
		case llvm.Func:
			e.function(op)
		case llvm.Global:
			e.global(op)
		case llvm.Alias:
			e.alias(op)
		case llvm.IFunc:
			e.ifunc(op)
		case llvm.GlobalCtors, llvm.GlobalDtors:
			list := strings.TrimPrefix(op.Name(), "llvm.mlir.global_")
			lists[list] = append(lists[list], functionList(op, list)...)
		case llvm.Comdat, llvm.LinkerOptions, llvm.ModuleFlags:
		default:
			e.refuseOp(op)
		}
	}
	for _, list := range []string{"ctors", "dtors"} {
		if entries := lists[list]; len(entries) > 0 {
			line(&e.globals, "@llvm.global_", list, " = appending global [", strconv.Itoa(len(entries)), " x ", listEntry, "] [", commas(entries), "]")
		}
	}
	e.finishDebugInfo()
	e.moduleMetadata()
	return e.join()
}

func (e *exporter) join() []byte {
	var w ir.Writer
	name := cmp.Or(e.module.SymbolName(), "LLVMDialectModule")
	line(&w, "; ModuleID = '", escape(name), "'")
	line(&w, "source_filename = ", quote(name))
	if e.layoutText != "" {
		line(&w, "target datalayout = ", quote(e.layoutText))
	}
	if text := e.module.Str("llvm.target_triple"); text != "" {
		line(&w, "target triple = ", quote(text))
	}
	var assembly, groups ir.Writer
	for _, text := range texts(e.module.Attr("llvm.module_asm")) {
		line(&assembly, "module asm ", quote(text))
	}
	for i, group := range e.groups.texts {
		line(&groups, "attributes #", strconv.Itoa(i), " = { ", group, " }")
	}
	nodes := renumber(e.nodes.texts, &e.globals, &e.named, &e.functions)
	for _, section := range []*ir.Writer{&assembly, &e.structs, &e.comdats, &e.globals, &e.aliases, &e.ifuncs,
		&e.functions, &e.intrinsics, &groups, &e.named, nodes} {
		if len(section.Buf) > 0 {
			w.Buf = append(w.Byte('\n').Buf, section.Buf...)
		}
	}
	return w.Buf
}
