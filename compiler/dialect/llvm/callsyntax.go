package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// parseCall reads a Call or an Invoke.
func parseCall(p *syntax.OpParser) {
	invoke := len(p.Def.Successors) > 0
	p.SetAttr("CConv", acceptCase(p.Parser, CConv))
	if !invoke {
		p.SetAttr("TailCallKind", acceptCase(p.Parser, TailCall))
	}
	var refs []syntax.Ref
	direct := !p.AtOperand()
	if direct {
		p.SetAttr("callee", p.AttrOfKind(ir.SymbolRefKind, "callee"))
	} else {
		refs = append(refs, p.Operand())
	}
	refs = append(refs, p.Operands(syntax.Parens)...)
	if invoke {
		for i, keyword := range [...]string{"to", "unwind"} {
			p.Expect(keyword)
			to, args := p.Edge()
			p.AddSuccessors(to)
			p.AddValues(p.Def.Successors[i].Operands, args...)
		}
	}
	if p.Accept("vararg") {
		p.Expect("(")
		p.SetAttr("var_callee_type", p.AttrOfKind(ir.TypeKind, "var_callee_type"))
		p.Expect(")")
	}
	parseCallTail(p, refs, direct)
}

func parseCallIntrinsic(p *syntax.OpParser) {
	p.SetAttr("intrin", p.AttrOfKind(ir.StringKind, "intrin"))
	parseCallTail(p, p.Operands(syntax.Parens), true)
}

// parseCallTail reads a call's bundles, attributes and types.
func parseCallTail(p *syntax.OpParser, refs []syntax.Ref, direct bool) {
	parseBundles(p, nil)
	p.AttrDict()
	pos := p.Pos()
	p.Expect(":")
	var types, results []ir.Type
	var argAttrs, resultAttrs []*ir.DictAttr
	malformed := "expected direct call to have 1 trailing types"
	if !direct {
		types = append(types, p.Type())
		malformed = "expected trailing function type"
		if !p.Accept(",") {
			p.Fail(pos, "expected indirect call to have 2 trailing types")
		}
	}
	hasArrow := false
	if !p.Try(func() {
		p.Expect("(")
		for more := !p.At(")"); more; more = p.Accept(",") {
			t, dict := p.TypeWithAttrs()
			types, argAttrs = append(types, t), append(argAttrs, dict)
		}
		p.Expect(")")
		hasArrow = p.Accept("->")
		if hasArrow {
			results, resultAttrs = p.ResultsWithAttrs()
		}
	}) || !hasArrow {
		p.Fail(pos, "%s", malformed)
	}
	if len(results) > 1 {
		p.Fail(pos, "expected function with 0 or 1 result")
	}
	if len(results) == 1 && results[0] == Void {
		p.Fail(pos, "expected a non-void result type")
	}
	p.AddValues(p.Def.Operands[0].Name, p.ResolveAll(refs, types, p.NamePos)...)
	p.AddTypes(p.Def.Results[0].Name, results...)
	p.SetAttr(ir.ArgAttrsAttr, ir.DictList(argAttrs))
	p.SetAttr(ir.ResultAttrsAttr, ir.DictList(resultAttrs))
}

// parseBundles reads any ["tag"(%a, %b : i32, i32), ...].
func parseBundles(p *syntax.OpParser, _ []string) {
	var tags []ir.Attr
	var sizes []int64
	start := p.Pos()
	p.List(syntax.OptionalSquares, func() {
		var tag string
		pos := p.Pos()
		if !p.Try(func() { tag = p.String() }) {
			p.Fail(pos, "expect operand bundle tag")
		}
		var types []ir.Type
		p.Expect("(")
		refs := p.Operands(syntax.Bare)
		if len(refs) > 0 {
			p.Expect(":")
			types = p.Types()
		}
		p.Expect(")")
		if len(refs) != len(types) {
			p.Fail(start, "expected %d types for operand bundle operands for operand bundle #%d, but actually got %d",
				len(refs), len(tags), len(types))
		}
		p.AddValues("op_bundle_operands", p.ResolveAll(refs, types, start)...)
		tags, sizes = append(tags, ir.Str(tag)), append(sizes, int64(len(refs)))
	})
	if len(tags) > 0 {
		p.SetAttr("op_bundle_tags", ir.Array(tags...))
		p.SetAttr("op_bundle_sizes", ir.I32Array(sizes))
	}
}

// Bundle is a tagged list of extra operands of a call.
type Bundle struct {
	Tag      string
	Operands []*ir.Value
}

// Bundles returns the operand bundles of an operation that may have them.
func Bundles(op *ir.Op) (bundles []Bundle) {
	operands, tags := op.Group("op_bundle_operands"), Elems(op.FindAttr("op_bundle_tags"))
	for i, n := range op.Ints("op_bundle_sizes") {
		bundles, operands = append(bundles, Bundle{tags[i].(*ir.StringAttr).Value, operands[:n]}), operands[n:]
	}
	return bundles
}

func printBundles(p *syntax.Printer, op *ir.Op, _ []string) {
	p.Byte('[')
	for i, bundle := range Bundles(op) {
		p.Comma(i).Quoted(bundle.Tag).Byte('(')
		if len(bundle.Operands) > 0 {
			p.Print(bundle.Operands, " : ", ir.TypesOf(bundle.Operands))
		}
		p.Byte(')')
	}
	p.Byte(']')
}

func printCall(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ')
	printCase(p, op, "CConv", CConv)
	printCase(p, op, "TailCallKind", TailCall)
	var address *ir.Value
	if callee := op.Attr("callee"); callee != nil {
		p.Attr(callee)
	} else {
		address = op.Operand(0)
		p.Value(address)
	}
	args := CallArgs(op)
	p.Print("(", args, ")")
	for i, keyword := range []string{" to ", " unwind "}[:op.NumSuccessors()] {
		p.Str(keyword)
		p.Edge(op.Successor(i), op.SuccessorOperands(i))
	}
	if t := op.TypeAttr("var_callee_type"); t != nil {
		p.Str(" vararg(").Type(t).Byte(')')
	}
	printCallTail(p, op, address, args)
}

func printCallIntrinsic(p *syntax.Printer, op *ir.Op) {
	args := op.Group("args")
	p.Print(" ", op.Attr("intrin"), "(", args, ")")
	printCallTail(p, op, nil, args)
}

func printCallTail(p *syntax.Printer, op *ir.Op, address *ir.Value, args []*ir.Value) {
	if len(op.Ints("op_bundle_sizes")) > 0 {
		p.Byte(' ')
		printBundles(p, op, nil)
	}
	printAttrs(p, op, "callee", "intrin", "CConv", "TailCallKind", "var_callee_type", ir.OperandSizesAttr,
		"op_bundle_sizes", "op_bundle_tags", ir.ArgAttrsAttr, ir.ResultAttrsAttr)
	p.Str(" : ")
	if address != nil {
		p.Type(address.Type()).Str(", ")
	}
	p.TypesWithAttrs(op, ir.ArgAttrsAttr, ir.TypesOf(args))
	p.Str(" -> ")
	p.ResultsWithAttrs(op, op.ResultTypes())
}
