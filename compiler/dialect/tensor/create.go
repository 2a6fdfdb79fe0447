package tensor

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Empty makes a tensor that has a shape but no defined elements.
var Empty = &ir.OpDef{
	Name:     "tensor.empty",
	Operands: []ir.Slot{ir.Many("dynamicSizes", ir.OnlyIndex)},
	Results:  rankedResult,
	Traits:   ir.Pure,
	Format:   "`(` $dynamicSizes `)` attr-dict `:` type($result)",
	Verify:   func(op *ir.Op) error { return shaped.VerifySizes(op, "dynamicSizes") },
	Impls:    []any{shaped.SizedBy("dynamicSizes")},
	Eval:     interp.Do(func(x interp.Step) { give(x, newSized(x, "dynamicSizes")) }),
}

// FromElements makes a tensor from its elements, in row-major order.
var FromElements = &ir.OpDef{
	Name:     "tensor.from_elements",
	Operands: []ir.Slot{ir.Many("elements", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", tensorWhere("statically shaped tensor of any type values", ir.RankedTensorClass, ir.HasStaticShape))},
	Traits:   ir.Pure,
	Rules: []ir.TypeRule{
		ir.Derived(elementsRule, "result", "elements", ir.ElemOrSelf),
		ir.Holds(elementsRule, func(op *ir.Op) bool { return shaped.Product(ir.ShapeOf(op.Type())) == int64(op.NumOperands()) }),
	},
	Syntax:    &syntax.Hooks{Parse: parseFromElements, Print: printFromElements},
	NameValue: ir.NameAll("from_elements"),
	Eval: interp.Do(func(x interp.Step) {
		give(x, x.FromValues(ir.ElemOrSelf(x.Op.Type()), shapeOf(x.Op.Result(0)), x.Ins()))
	}),
}

const elementsRule = "operand types match result element type"

// Splat makes a tensor that has one value in every element.
var Splat = &ir.OpDef{
	Name:      "tensor.splat",
	Operands:  []ir.Slot{ir.One("input", ir.AnyType), ir.Many("dynamicSizes", ir.OnlyIndex)},
	Results:   []ir.Slot{ir.One("aggregate", ir.AnyRankedTensor)},
	Traits:    ir.Pure,
	Rules:     []ir.TypeRule{ir.Derived("operand type matches element type of result", "aggregate", "input", ir.ElemOrSelf)},
	Format:    "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
	NameValue: ir.NameAll("splat"),
	Verify:    func(op *ir.Op) error { return shaped.VerifySizes(op, "dynamicSizes") },
	Impls:     []any{shaped.SizedBy("dynamicSizes")},
	Eval: interp.Do(func(x interp.Step) {
		result := newSized(x, "dynamicSizes")
		result.Fill(x.In(0))
		give(x, result)
	}),
}

// Generate makes a tensor by running its body on the indices of each element.
var Generate = &ir.OpDef{
	Name:          "tensor.generate",
	Operands:      []ir.Slot{ir.Many("dynamicExtents", ir.OnlyIndex)},
	Results:       rankedResult,
	Regions:       []ir.RegionSlot{{Name: "body", Blocks: ir.OneBlock}},
	Traits:        ir.RecursiveEffects,
	Terminator:    "tensor.yield",
	Format:        "$dynamicExtents $body attr-dict `:` type($result)",
	NameValue:     ir.NameAll("generated"),
	Verify:        func(op *ir.Op) error { return shaped.VerifySizes(op, "dynamicExtents") },
	VerifyRegions: verifyGenerateBody,
	Impls:         []any{shaped.SizedBy("dynamicExtents")},
	Eval: interp.Do(func(x interp.Step) {
		result := newSized(x, "dynamicExtents")
		if !x.TryGenerate(result) {
			fill(result, func(indices []int64) interp.Value { return runBody(x, indices) })
		}
		give(x, result)
	}),
}

// Yield gives an element to a Generate or a Pad.
var Yield = &ir.OpDef{
	Name:     "tensor.yield",
	Operands: []ir.Slot{ir.One("value", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"tensor.generate", "tensor.pad"},
	Format:   "$value attr-dict `:` type($value)",
}

// NewEmpty builds an Empty. A size that is a value stays dynamic.
func NewEmpty(b *ir.Builder, sizes []ir.Mixed, elem ir.Type) *ir.Value {
	shape, dynamic := shaped.Split(sizes)
	return b.CreateChecked(Empty, ir.Spec{Operands: dynamic, Types: []ir.Type{ir.Must(ir.Tensor(shape, elem, nil))}}).Result(0)
}

// addBody fills in the region of the Generate or Pad that defines v, and returns v.
func addBody(b *ir.Builder, v *ir.Value, body func(indices []*ir.Value) *ir.Value) *ir.Value {
	block := v.Op().Region(0).AddBlock(slices.Repeat([]ir.Type{ir.Index}, ir.Rank(v.Type()))...)
	b.In(block, func() { b.Do(Yield, body(block.Args())) })
	return v
}

// yielded returns the element that the body of a Generate or a Pad gives.
func yielded(op *ir.Op) *ir.Value { return op.Body().Last().Operand(0) }

func parseFromElements(p *syntax.OpParser) {
	pos, refs := p.Pos(), p.Operands(syntax.Bare)
	p.AttrDict()
	p.Expect(":")
	t := p.TypeOfClass(ir.RankedTensorClass)
	if !ir.HasStaticShape(t) {
		p.Fail(p.NamePos, "'result' must be statically shaped tensor of any type values, but got '%v'", t)
	}
	if n := shaped.Product(ir.ShapeOf(t)); n != int64(len(refs)) {
		p.Fail(pos, "number of operands and types do not match: got %d operands and %d types", len(refs), n)
	}
	p.AddValues("elements", p.ResolveAs(refs, ir.ElemOrSelf(t))...)
	p.AddTypes("result", t)
}

func printFromElements(p *syntax.Printer, op *ir.Op) {
	p.Print(" ")
	p.Values(op.Operands())
	p.AttrDict(op)
	p.Print(" : ", op.Type())
}

func notIndex(t ir.Type) bool { return !ir.IsIndex(t) }

func verifyGenerateBody(op *ir.Op) error {
	switch args := op.Body().ArgTypes(); {
	case slices.ContainsFunc(args, notIndex):
		return op.PlainErrorf("all body arguments must be index")
	case len(args) != ir.Rank(op.Type()):
		return op.PlainErrorf("must have one body argument per input dimension")
	case yielded(op).Type() != ir.ElemOrSelf(op.Type()):
		return op.Errorf("body must be terminated with a `yield` operation of the tensor element type")
	}
	return nil
}

// newSized returns an array of poison for the result, whose dynamic sizes are in a slot.
func newSized(x interp.Step, slot string) *interp.Array {
	return x.NewArray(ir.ElemOrSelf(x.Op.Type()), shaped.ReadList(x, ir.ShapeOf(x.Op.Type()), slot))
}

// fill sets each element from its indices.
func fill(a *interp.Array, at func(indices []int64) interp.Value) {
	next := 0
	interp.EachIndex(a.Shape, func(indices []int64) {
		a.Set(next, at(indices))
		next++
	})
}

// runBody returns what the body of a running Generate or Pad yields for an element.
func runBody(x interp.Step, indices []int64) interp.Value {
	args := make([]interp.Value, 0, 8)
	for _, index := range indices {
		args = append(args, x.FromInt(ir.Index, index))
	}
	return x.Run(0, args...).In(0)
}

// constant returns what a Fold hook returns for a dense attribute that may not exist.
func constant(dense *ir.DenseAttr, err error) ir.Mixed {
	if err != nil {
		return ir.Mixed{}
	}
	return ir.Known(dense)
}

func foldFromElements(op *ir.Op, known []ir.Attr) ir.Mixed {
	if slices.Contains(known, nil) || ir.DenseElemSize(ir.ElemOrSelf(op.Type())) > interp.MaxWidth/8 {
		return ir.Mixed{}
	}
	return constant(ir.DenseOf(typeOf(op.Result(0)), known...))
}

func foldSplat(op *ir.Op, known []ir.Attr) ir.Mixed {
	if !ir.Is[*ir.IntAttr](known[0]) && !ir.Is[*ir.FloatAttr](known[0]) {
		return ir.Mixed{}
	}
	return constant(ir.DenseOf(typeOf(op.Result(0)), known[0]))
}

// foldOfSplat is the fold of an operation that takes all of its result's elements from operand 0.
func foldOfSplat(op *ir.Op, known []ir.Attr) ir.Mixed {
	if dense, ok := known[0].(*ir.DenseAttr); ok && dense.IsSplat() {
		return constant(dense.WithType(op.Type().(ir.Shaped)))
	}
	return ir.Mixed{}
}

// empty(constant sizes) => cast(empty with them in its type), and likewise for generate
func ofConstantSizes(op *ir.Op, r *rewrite.Rewriter) bool {
	if op.NumOperands() == 0 {
		return false
	}
	sizes := shaped.SizesOf(op.Result(0))
	if !shaped.FoldList(sizes, 0) {
		return false
	}
	shape, dynamic := shaped.Split(sizes)
	exact := r.Create(op.Def, ir.Spec{Operands: dynamic, Types: []ir.Type{withShape(op.Type(), shape)}, Regions: op.Regions()})
	return replaceByCast(op, r, exact.Result(0))
}
