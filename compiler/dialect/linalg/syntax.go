package linalg

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// parseOperands consumes "<{properties}> {attributes} ins(%a : t) outs(%b : t)", each part optional.
func parseOperands(p *syntax.OpParser) (inputs, inits []*ir.Value) {
	properties, refusal := parseProperties(p)
	attrsPos := p.Pos()
	p.AttrDict()
	var lists [2]struct {
		pos   syntax.Pos
		refs  []syntax.Ref
		types []ir.Type
	}
	for i, keyword := range [...]string{"ins", "outs"} {
		list := &lists[i]
		if p.Accept(keyword) {
			list.pos = p.Pos()
			p.Expect("(")
			if keyword == "ins" {
				list.pos = p.Pos()
			}
			list.refs = p.Operands(syntax.Bare)
			p.Expect(":")
			list.types = p.Types()
			p.Expect(")")
		}
	}
	inputs, inits = p.ResolveAll(lists[0].refs, lists[0].types, lists[0].pos), p.ResolveAll(lists[1].refs, lists[1].types, lists[1].pos)
	p.AddValues(p.Def.Operands[0].Name, inputs...)
	p.AddValues(p.Def.Operands[1].Name, inits...)
	if refusal != "" {
		properties = properties.With(ir.OperandSizesAttr, ir.I32Array([]int64{int64(len(inputs)), int64(len(inits))}))
		p.Abort(ir.Errorf(p.Loc(p.NamePos), "invalid properties %v for op %s: %s", properties, p.Def.Name, refusal))
	}
	for i := range p.Def.Attrs {
		if slot := &p.Def.Attrs[i]; p.GetAttr(slot.Name) != nil && !slot.Kind.Accepts(p.GetAttr(slot.Name)) {
			p.Fail(attrsPos, "'%s' op %v", p.Def.Name, slot.Mismatch())
		}
	}
	return inputs, inits
}

// parseProperties consumes "<{properties}>" if it is there. If one is of the wrong kind it returns
// them and the reason, which MLIR gives only once it has read the operands.
func parseProperties(p *syntax.OpParser) (_ *ir.DictAttr, refusal string) {
	start := p.Pos()
	if !p.Accept("<") {
		return nil, ""
	}
	if properties, ok := p.Attr().(*ir.DictAttr); ok {
		for _, slot := range p.Def.Attrs {
			if value := properties.Get(slot.Name); value != nil && !slot.Kind.Stores(value) {
				p.Expect(">")
				return properties, fmt.Sprintf("Invalid attribute `%s` in property conversion: %v", slot.Name, value)
			}
		}
	}
	p.Seek(start)
	p.Properties()
	return nil, ""
}

func printOperands(p *syntax.Printer, op *ir.Op) {
	if inputs := op.OperandRange(0, numInputs(op)); len(inputs) > 0 {
		p.Print(" ins(", inputs, " : ", ir.TypesOf(inputs), ")")
	}
	if inits := shaped.Inits(op); len(inits) > 0 {
		p.Print(" outs(", inits, " : ", ir.TypesOf(inits), ")")
	}
}

// parseNamed consumes an operation whose body is implied, and returns its operands.
func parseNamed(p *syntax.OpParser, inputs int, b body) []*ir.Value {
	start := p.Pos()
	operands := slices.Concat(parseOperands(p))
	p.AttrDict()
	p.AddTypes(p.Def.Results[0].Name, p.OptionalArrowTypes()...)
	if len(operands) != inputs+1 {
		p.Fail(p.Pos(), "[parseNamedStructuredOpRegion] ods-gen generated region expects %d args, got %d", inputs+1, len(operands))
	}
	block := impliedBlock(p, operands)
	s := &scalars{Builder: ir.AtEnd(block, p.OpLoc()), attr: p.GetAttr}
	s.Do(Yield, b(s, block.Args()))
	if s.err != nil {
		p.Abort(append(s.warnings, p.Errorf(start, "%v", s.err))...)
	}
	return operands
}

// impliedBlock gives the operation a body that is not in the text, with no operations yet.
func impliedBlock(p *syntax.OpParser, operands []*ir.Value) *ir.Block {
	region := new(ir.Region)
	p.SetRegionAsIs(p.Def.Regions[0].Name, region)
	return region.AddBlock(elemsOf(operands)...)
}

func printNamed(p *syntax.Printer, op *ir.Op) { printNamedWithout(p, op) }

func printNamedWithout(p *syntax.Printer, op *ir.Op, elided ...string) {
	p.AttrDict(op, append(elided, ir.OperandSizesAttr, memoizedMapsAttr)...)
	printOperands(p, op)
	p.OptionalArrow(op.ResultTypes())
}

// parseMaps consumes "indexing_maps = [...]" if it is there.
func parseMaps(p *syntax.OpParser) {
	if !p.Accept(mapsAttr) {
		return
	}
	p.Expect("=")
	if name := p.Def.Name; !p.At("[") || name == "linalg.matmul" || name == "linalg.contract" { // MLIR words their errors differently
		p.SetAttr(mapsAttr, p.Attr())
		if !mapListKind.Accepts(p.GetAttr(mapsAttr)) {
			p.Fail(p.Pos(), "element of indexing_maps array is not an affine_map")
		}
		return
	}
	var maps []ir.Attr
	p.Expect("[")
	p.List(syntax.Bare, func() {
		maps = append(maps, p.Attr())
		if !ir.Is[*affinemap.Map](maps[len(maps)-1]) {
			p.Fail(p.Pos(), "expected affine map attribute")
		}
	})
	p.Expect("]")
	p.SetAttr(mapsAttr, ir.Array(maps...))
}

// nameValues returns a NameValue hook. The names are those of the results and of the body's
// arguments for inits; "" numbers the results.
func nameValues(result, init string) func(*ir.Value) string {
	return func(v *ir.Value) string {
		switch {
		case !v.IsArg() && v.Index() > 0:
			return ""
		case !v.IsArg():
			return result
		case v.Index() < numInputs(v.Block().Parent()):
			return "in"
		}
		return init
	}
}
