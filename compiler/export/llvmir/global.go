package llvmir

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// linkage returns the keywords that start a symbol's definition or declaration.
func linkage(op *ir.Op) string {
	kind, visibility := op.FindInt("linkage"), op.FindInt("visibility_")
	name := when(kind != llvm.External, llvm.Linkage.Name(kind)+" ")
	switch {
	case kind == llvm.Private || kind == llvm.Internal:
		return name
	case visibility != 0:
		return name + llvm.Visibility.Name(visibility) + " "
	}
	return name + when(op.FindFlag("dso_local"), "dso_local ")
}

func unnamedAddr(op *ir.Op) string {
	kind := op.FindInt("unnamed_addr")
	return when(kind != 0, llvm.UnnamedAddr.Name(kind)+" ")
}

func variableKeywords(op *ir.Op) string {
	return linkage(op) + when(op.FindFlag("thread_local_"), "thread_local ") + unnamedAddr(op)
}

// placement returns a symbol's section, comdat and alignment, each after the separator.
func (e *exporter) placement(op *ir.Op, separator string) string {
	text := when(op.FindAttr("section") != nil, separator+"section "+quote(op.FindStr("section")))
	if ref := ir.FindAttrAs[*ir.SymbolRefAttr](op, "comdat"); ref != nil {
		name := identifier("$", ref.Leaf())
		if !e.declared[name] {
			e.declared[name] = true
			line(paragraph(&e.comdats), name, " = comdat ", llvm.ComdatKinds.Name(e.symbols.Lookup(op, ref).FindInt("comdat")))
		}
		text += separator + "comdat" + when(ref.Leaf() != op.SymbolName(), "("+name+")")
	}
	return text + when(op.FindInt("alignment") != 0, separator+"align "+decimal(op.FindInt("alignment")))
}

func (e *exporter) global(op *ir.Op) {
	t, kind := op.TypeAttr("global_type"), op.Int("linkage")
	var value string
	switch {
	case kind == llvm.ExternWeak:
	case op.Body() != nil:
		value = e.initializer(op)
	case op.Attr("value") != nil:
		value = e.constant(op.Attr("value"), t)
	case kind == llvm.Common:
		value = zero(t)
	case kind != llvm.External:
		value = "undef"
	}
	var described string
	for _, variable := range llvm.Elems(op.Attr("dbg_exprs")) {
		described += ", !dbg " + e.debugNode(variable)
	}
	space := op.Int("addr_space")
	line(&e.globals, identifier("@", op.SymbolName()), " = ", when(value == "" && kind == llvm.External, "external "), variableKeywords(op),
		when(space != 0, "addrspace("+decimal(space)+") "), when(op.Flag("externally_initialized"), "externally_initialized "),
		cmp.Or(when(op.Flag("constant"), "constant "), "global "), e.typ(t), when(value != "", " "), value, e.placement(op, ", "),
		described, e.group(e.passthrough(op.Attr("target_specific_attrs"))))
}

func (e *exporter) alias(op *ir.Op) {
	target := e.initializer(op)
	// LLVM reads a constant expression here without its type.
	if strings.HasPrefix(target, "@") || !strings.Contains(target, "(") {
		target = e.typ(op.Body().Last().Operand(0).Type()) + " " + target
	}
	line(&e.aliases, identifier("@", op.SymbolName()), " = ", variableKeywords(op), "alias ", e.typ(op.TypeAttr("alias_type")), ", ", target)
}

func (e *exporter) ifunc(op *ir.Op) {
	line(&e.ifuncs, identifier("@", op.SymbolName()), " = ", linkage(op), "ifunc ", e.typ(op.TypeAttr("i_func_type")), ", ",
		e.typ(op.TypeAttr("resolver_type")), " ", symbol(op.Attr("resolver")))
}

const listEntry = "{ i32, ptr, ptr }"

// functionList returns the entries of a list of constructors or destructors.
func functionList(op *ir.Op, list string) (entries []string) {
	priorities, data := op.Ints("priorities"), llvm.Elems(op.Attr("data"))
	for i, function := range llvm.Elems(op.Attr(list)) {
		key := "null"
		if data[i] != llvm.ZeroValue {
			key = symbol(data[i])
		}
		entries = append(entries, fmt.Sprintf("%s { i32 %d, ptr %s, ptr %s }", listEntry, priorities[i], symbol(function), key))
	}
	return entries
}
