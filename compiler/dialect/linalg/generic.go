package linalg

import (
	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

const iteratorsAttr = "iterator_types"

// Generic spells out its maps, its loops and its body.
var Generic = &ir.OpDef{Name: "linalg.generic", Lazy: func(name string) *ir.OpDef {
	return structured(&ir.OpDef{
		Name:     name,
		Operands: insAndOuts,
		Results:  resultTensors,
		Attrs: []ir.AttrSlot{
			ir.Required(mapsAttr, mapListKind),
			ir.Required(iteratorsAttr, ir.ArrayOfKind("Iterator type should be an enum.", iteratorType.Kind())),
			ir.Optional("doc", ir.StringKind), ir.Optional("library_call", ir.StringKind),
		},
		Regions:   []ir.RegionSlot{{Name: "region"}},
		Traits:    ir.SizedOperands,
		Syntax:    &syntax.Hooks{Parse: parseGeneric, Print: printGeneric},
		NameValue: nameValues("", "out"),
	}, &structure{nest: genericNest})
}}

func genericNest(op *ir.Op) Nest {
	iterators := op.Ints(iteratorsAttr)
	reduces := make([]bool, len(iterators))
	for i, iterator := range iterators {
		reduces[i] = iterator != 0
	}
	return Nest{writtenMaps(op), reduces}
}

// NewGeneric builds a Generic with one tensor init, whose map says which loops are reductions.
// Body gets an element of each operand, and returns the init's new one.
func NewGeneric(b *ir.Builder, maps []*affinemap.Map, inputs []*ir.Value, init *ir.Value, body func(args []*ir.Value) *ir.Value) *ir.Value {
	return NewGenerics(b, maps, inputs, []*ir.Value{init}, func(args []*ir.Value) []*ir.Value { return []*ir.Value{body(args)} })[0]
}

// NewGenerics is NewGeneric for several inits, of which the last says which loops are reductions.
func NewGenerics(b *ir.Builder, maps []*affinemap.Map, inputs, inits []*ir.Value, body func(args []*ir.Value) []*ir.Value) []*ir.Value {
	op := newNest(b, Generic, inputs, inits, nestInto(maps).attrs()...)
	b.In(op.Body(), func() { b.Do(Yield, body(op.Body().Args())...) })
	return op.Results()
}

// attrs returns the attributes of a Generic with this nest.
func (n Nest) attrs() []ir.NamedAttr {
	iterators := make([]ir.Attr, len(n.Reduces))
	for i, reduces := range n.Reduces {
		iterators[i] = iteratorType.Attr(0)
		if reduces {
			iterators[i] = iteratorType.Attr(1)
		}
	}
	return []ir.NamedAttr{ir.Named(mapsAttr, mapList(n.Maps)), ir.Named(iteratorsAttr, ir.Array(iterators...))}
}

func parseGeneric(p *syntax.OpParser) {
	start := p.Pos()
	dict, ok := p.Attr().(*ir.DictAttr)
	if !ok {
		p.Fail(start, "invalid kind of attribute specified")
	}
	written, ok := dict.Get(iteratorsAttr).(*ir.ArrayAttr)
	if !ok {
		p.Fail(start, "expected %q array attribute", iteratorsAttr)
	}
	iterators := make([]ir.Attr, written.Elems.Len())
	for i, a := range written.Elems.All() {
		iterators[i] = a
		if name, ok := a.(*ir.StringAttr); ok {
			value, known := iteratorType.Value(name.Value)
			if !known {
				p.Fail(p.Pos(), "unexpected iterator_type (%s)", name.Value)
			}
			iterators[i] = iteratorType.Attr(value)
		}
	}
	for _, a := range dict.With(iteratorsAttr, ir.Array(iterators...)).All() {
		p.SetAttr(a.Name, a.Value)
	}
	parseOperands(p)
	if p.Accept("attrs") {
		p.Expect("=")
		p.AttrDict()
	}
	p.SetRegionAsIs("region", p.Region(nil))
	p.AddTypes("result_tensors", p.OptionalArrowTypes()...)
}

func printGeneric(p *syntax.Printer, op *ir.Op) {
	var iterators []ir.Attr
	for _, value := range op.Ints(iteratorsAttr) {
		iterators = append(iterators, ir.Str(iteratorType.Name(value)))
	}
	p.Attrs(ir.Dict(op.AppendProps(nil)).Without(ir.OperandSizesAttr).With(iteratorsAttr, ir.Array(iterators...)).All())
	printOperands(p, op)
	if others := op.Discardable(); others.Len() > 0 {
		p.Print(" attrs = ")
		p.Attrs(others.All())
	}
	p.Print(" ")
	p.Region(op.Region(0), syntax.ShowArgs|syntax.ShowTerminator)
	p.OptionalArrow(op.ResultTypes())
}
