package affine

import (
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Prefetch is a hint that an element will be needed.
var Prefetch = &ir.OpDef{
	Name:     "affine.prefetch",
	Operands: []ir.Slot{ir.One("memref", ir.AnyMemRef), ir.Many("indices", ir.OnlyIndex)},
	Attrs:    append([]ir.AttrSlot{mapSlot}, shaped.PrefetchAttrs...),
	Syntax:   &syntax.Hooks{Parse: parsePrefetch, Print: printPrefetch},
	Verify:   verifyPrefetch,
	FoldAll:  foldCasts,
	Eval:     interp.Nothing,
}

func parsePrefetch(p *syntax.OpParser) {
	memref, operands := parseElement(p, MapAttr)
	p.Expect(",")
	hints := shaped.ParsePrefetchHints(p, func() ir.Attr { return parseAttrAs[*ir.IntAttr](p, ir.I32) })
	p.AddValues("memref", p.Resolve(memref, parseMemRefType(p)))
	p.AddValues("indices", p.ResolveAs(operands, ir.Index)...)
	hints.Set(p)
}

func printPrefetch(p *syntax.Printer, op *ir.Op) {
	printElement(p, op.Operand(0), BindingOf(op))
	p.Str(", ")
	shaped.PrintPrefetchHints(p, op)
	p.AttrDict(op, MapAttr, "localityHint", "isDataCache", "isWrite")
	p.ColonType(op.Operand(0).Type())
}

func verifyPrefetch(op *ir.Op) error {
	m := mapOf(op)
	if m.Results.Len() != ir.Rank(op.Operand(0).Type()) {
		return op.Errorf("affine.prefetch affine map num results must equal memref rank")
	}
	if m.NumInputs()+1 != op.NumOperands() {
		return op.Errorf("too few operands")
	}
	return checkerOf(op).indexes("index", 1, m.NumInputs())
}
