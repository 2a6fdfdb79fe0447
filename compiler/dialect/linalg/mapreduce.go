package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Map computes each element of its init from the elements of its inputs at the same position.
var Map = &ir.OpDef{Name: "linalg.map", Lazy: func(name string) *ir.OpDef {
	return structured(&ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.Many("inputs", tensorOrMemRef), ir.One("init", tensorOrMemRef)},
		Results:   impliedResults,
		Regions:   []ir.RegionSlot{{Name: "mapper", Blocks: ir.OneBlock}},
		Syntax:    withPayload(func(args []*ir.Value) []*ir.Value { return args[:len(args)-1] }),
		NameValue: nameValues("mapped", "init"),
		Verify:    verifyMap,
	}, &structure{nest: pointwise})
}}

// Reduce folds some dimensions of its inputs into its inits.
var Reduce = &ir.OpDef{Name: "linalg.reduce", Lazy: func(name string) *ir.OpDef {
	return structured(&ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.Many("inputs", tensorOrMemRef), ir.Many("inits", tensorOrMemRef)},
		Results:   impliedResults,
		Attrs:     []ir.AttrSlot{ir.Required("dimensions", ir.I64ArrayKind.Where("should be in increasing order", increases))},
		Regions:   []ir.RegionSlot{{Name: "combiner", Blocks: ir.OneBlock}},
		Syntax:    withPayload(func(args []*ir.Value) []*ir.Value { return slices.Concat(args[len(args)-1:], args[:len(args)-1]) }),
		NameValue: nameValues("reduced", "init"),
		Verify:    verifyReduce,
	}, &structure{nest: reduceNest})
}}

// NewReduce builds a Reduce of one tensor, whose body applies combine to the total and an element.
func NewReduce(b *ir.Builder, combine *ir.OpDef, input, init *ir.Value, dimensions []int64) *ir.Value {
	op := newNest(b, Reduce, []*ir.Value{input}, []*ir.Value{init}, ir.Named("dimensions", ir.I64Array(dimensions)))
	b.In(op.Body(), func() { b.Do(Yield, b.New(combine, op.Body().Arg(1), op.Body().Arg(0))) })
	return op.Result(0)
}

func increases(a ir.Attr) bool {
	list := a.(*ir.DenseArrayAttr).Ints()
	return slices.IsSorted(list) && len(slices.Compact(slices.Clone(list))) == len(list)
}

func reduceNest(op *ir.Op) Nest {
	rank, n := len(shapeOf(op.Operand(0))), numInputs(op)
	kept := Projection(rank, Others(rank, op.Ints("dimensions")))
	return nestInto(slices.Concat(slices.Repeat([]*affinemap.Map{affinemap.Identity(rank)}, n), slices.Repeat([]*affinemap.Map{kept}, n)))
}

// withPayload returns a syntax in which a body of one operation may be written as "{ name }".
// operands picks that operation's operands from the body's arguments, of which there is at least one.
func withPayload(operands func(args []*ir.Value) []*ir.Value) *syntax.Hooks {
	return &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			if p.Accept("{") {
				parsePayload(p, operands)
				return
			}
			parseWithList(p)
			p.SetRegionAsIs(p.Def.Regions[0].Name, p.Region(p.Arguments(syntax.OptionalParens, syntax.WithType|syntax.WithAttrs)))
		},
		Print: func(p *syntax.Printer, op *ir.Op) {
			body := op.Body()
			payload := body.First()
			if body.Len() != 2 || payload.NumOperands() == 0 || len(payload.Regions()) > 0 ||
				!slices.Equal(payload.Operands(), operands(body.Args())) || payload.NumResults() != 1 ||
				!slices.Equal(body.Last().Operands(), payload.Results()) {
				printWithList(p, op)
				printBody(p, op)
				return
			}
			p.Print(" { ", payload.Name())
			p.Attrs(slices.DeleteFunc(payload.Attrs(), func(a ir.NamedAttr) bool { return a.Value == arith.FastMath.Zero() }))
			p.Print(" }")
			printWithList(p, op)
		},
	}
}

func parsePayload(p *syntax.OpParser, operands func(args []*ir.Value) []*ir.Value) {
	def := p.OpName()
	var attrs []ir.NamedAttr
	if p.At("{") {
		attrs = p.AppendDict(nil)
	}
	p.Expect("}")
	values := parseWithList(p)
	if len(values) == 0 {
		return
	}
	block := impliedBlock(p, values)
	b := ir.AtEnd(block, p.OpLoc())
	spec := ir.Spec{Operands: operands(block.Args()), Types: elemsOf(values[len(values)-1:]), Attrs: attrs, Exact: true}
	b.Do(Yield, b.Create(def, spec).Result(0))
}

func printBody(p *syntax.Printer, op *ir.Op) {
	p.Indent(1)
	p.Newline()
	p.Print("(")
	for i, arg := range op.Body().Args() {
		p.Comma(i)
		p.Argument(arg, nil)
	}
	p.Print(") ")
	p.Region(op.Region(0), syntax.ShowTerminator)
	p.Indent(-1)
}

func verifyMap(op *ir.Op) error {
	args, inputs, shape := op.Body().ArgTypes(), op.Group("inputs"), shapeOf(op.Get("init"))
	if len(args) != op.NumOperands() {
		return op.Errorf("expects number of operands to match the arity of mapper, but got: %d and %d", op.NumOperands(), len(args))
	}
	for i, input := range inputs {
		if elemOf(input) != args[i] {
			return op.Errorf("expected element type of input '%v' to match bbArg type '%v'", elemOf(input), args[i])
		}
	}
	for _, input := range inputs {
		if !slices.Equal(shapeOf(input), shape) {
			return op.Errorf("expected shape of input (%s) to match shape of output (%s)", commas(shapeOf(input)), commas(shape))
		}
	}
	return nil
}

func commas(list []int64) string { return new(ir.Writer).Ints(list).String() }

func verifyReduce(op *ir.Op) error {
	inputs, inits := op.Group("inputs"), shaped.Inits(op)
	if len(inputs) == 0 {
		return op.Errorf("expected at least one input")
	}
	kinds := [...]string{"input", "output"}
	for kind, values := range [...][]*ir.Value{inputs, inits} {
		for i, v := range values {
			if !slices.Equal(shapeOf(v), shapeOf(values[0])) {
				return op.Errorf("expects all %ss to have the same shapes. Shape at %[1]s-index %d is not equal to the shape at %[1]s-index 0.",
					kinds[kind], i)
			}
		}
	}
	input, init, dimensions := shapeOf(inputs[0]), shapeOf(inits[0]), op.Ints("dimensions")
	if slices.ContainsFunc(dimensions, func(dim int64) bool { return dim < 0 || dim >= int64(len(input)) }) {
		return op.Errorf("dimensions for reduction should be in the range [0, %d].", len(input)-1)
	}
	switch kept := Permuted(input, Others(len(input), dimensions)); {
	case len(kept) != len(init):
		return op.Errorf("number of dimensions after reduction %d doesn't match the init rank %d", len(kept), len(init))
	case !slices.Equal(kept, init):
		return op.Errorf("init dimensions [%s] doesn't match input dimensions after reduction [%s]", commas(init), commas(kept))
	case op.Body().NumArgs() != op.NumOperands():
		return op.Errorf("mismatching number of operands and block arguments")
	}
	for i, t := range op.Body().ArgTypes() {
		if elem := elemOf(op.Operand(i)); elem != t {
			return op.Errorf("%s element type '%v' does not match corresponding block argument type '%v'", kinds[i/len(inputs)], elem, t)
		}
	}
	return nil
}
