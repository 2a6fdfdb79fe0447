package linalg

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

const (
	castAttr     = "cast"
	castUnsigned = 1
)

func enum(mnemonic, class, attrClass string, names ...string) *ir.Enum {
	values := make([]int64, len(names))
	for i := range values {
		values[i] = int64(i)
	}
	return &ir.Enum{
		Summary:  "allowed 32-bit signless integer cases: " + new(ir.Writer).Ints(values).String(),
		Mnemonic: "linalg." + mnemonic, Class: class, AttrClass: attrClass, Cases: ir.Numbered(names...),
	}
}

var (
	iteratorType    = enum("iterator_type", "::mlir::utils::IteratorType", "IteratorTypeEnum", "parallel", "reduction")
	typeFn          = enum("type_fn", "::mlir::linalg::TypeFn", "TypeFnAttr", "cast_signed", "cast_unsigned")
	unaryFn         = enum("unary_fn", "::mlir::linalg::UnaryFn", "UnaryFnAttr", namesOf(unaryFunctions[:])...)
	binaryFn        = enum("binary_fn", "::mlir::linalg::BinaryFn", "BinaryFnAttr", namesOf(binaryFunctions[:])...)
	ternaryFn       = enum("ternary_fn", "::mlir::linalg::TernaryFn", "TernaryFnAttr", "select")
	elementwiseKind = enum("elementwise_kind", "::mlir::linalg::ElementwiseKind", "ElementwiseKindAttr",
		slices.Concat(unaryFn.Names(), binaryFn.Names(), ternaryFn.Names())...)

	castSlot      = ir.Optional(castAttr, typeFn.Kind())
	insAndOuts    = []ir.Slot{ir.Many("inputs", ir.AnyType), ir.Many("outputs", ir.AnyShaped)}
	resultTensors = []ir.Slot{ir.Many("result_tensors", ir.AnyRankedTensor)}
)

// named declares an operation of one init and a number of inputs, whose name implies its body.
func named(name string, inputs int, nest func(*ir.Op) Nest, b body, attrs ...ir.AttrSlot) *ir.OpDef {
	return structured(&ir.OpDef{
		Name:     "linalg." + name,
		Operands: insAndOuts,
		Results:  resultTensors,
		Attrs:    attrs,
		Regions:  []ir.RegionSlot{{Name: "region"}},
		Traits:   ir.SizedOperands,
		Syntax:   &syntax.Hooks{Parse: func(p *syntax.OpParser) { parseNamed(p, inputs, b) }, Print: printNamed},
	}, &structure{nest, b})
}

// The operations that set each element of the init.
var (
	Fill = &ir.OpDef{Name: "linalg.fill", Lazy: func(string) *ir.OpDef {
		return verified(named("fill", 1, pointwise, firstInput), verifyFill)
	}}
	Copy = &ir.OpDef{Name: "linalg.copy", Lazy: func(string) *ir.OpDef {
		return named("copy", 1, pointwise, castInput, castSlot)
	}}
)

func verified(def *ir.OpDef, verify func(*ir.Op) error) *ir.OpDef {
	def.Verify = verify
	return def
}

func verifyFill(op *ir.Op) error {
	switch {
	case op.NumOperands() != 2 || numInputs(op) != 1:
		return op.PlainErrorf("expected op with 1 input and 1 output")
	case isArray(op.Operand(0)):
		return op.PlainErrorf("expected op with scalar input")
	case op.Operand(0).Type() != elemOf(op.Operand(1)):
		return op.Errorf("expected fill value type ('%v') to match output element type ('%v')", op.Operand(0).Type(), elemOf(op.Operand(1)))
	}
	return nil
}

// arityOf returns how many operands the function of that name takes.
func arityOf(function string) int {
	switch {
	case lookup(unaryFunctions[:], function) != nil:
		return 1
	case lookup(binaryFunctions[:], function) != nil:
		return 2
	}
	return 3
}

func pointwiseOps() (defs []*ir.OpDef) {
	add := func(name, function string) {
		defs = append(defs, named(name, arityOf(function), pointwise, applying(function)))
	}
	for _, name := range append(unaryFn.Names(), "add", "sub", "mul", "div", "div_unsigned", "powf", "select") {
		add(name, name)
	}
	add("max", "max_signed")
	add("min", "min_signed")
	return defs
}

// Elementwise applies the function that its "kind" names, through any indexing maps.
var Elementwise = &ir.OpDef{Name: "linalg.elementwise", Lazy: func(string) *ir.OpDef {
	def := named("elementwise", 0, func(op *ir.Op) Nest { return Nest{writtenMaps(op), make([]bool, initRank(op))} }, nil,
		ir.Required("kind", elementwiseKind.Kind()), ir.Optional(mapsAttr, mapListKind))
	def.Syntax = &syntax.Hooks{Parse: parseElementwise, Print: printElementwise}
	return def
}}

func parseElementwise(p *syntax.OpParser) {
	p.Expect("kind")
	p.Expect("=")
	var kind *ir.EnumAttr
	if !p.Try(func() { kind, _ = p.Attr().(*ir.EnumAttr) }) {
		p.Accept(">") // MLIR has read the whole attribute by now
		p.Fail(p.Pos(), "expected operation 'kind' attribute")
	}
	if kind == nil || kind.Enum != elementwiseKind {
		p.Fail(p.Pos(), "expected ElementwiseKind attribute")
	}
	p.SetAttr("kind", kind)
	parseMaps(p)
	function := elementwiseKind.Name(kind.Value)
	var operands []*ir.Value
	if !p.Try(func() { operands = parseNamed(p, arityOf(function), applying(function)) }) {
		p.Fail(p.Pos(), "unable to parse elemwise op")
	}
	if p.GetAttr(mapsAttr) == nil {
		rank := ir.Rank(operands[len(operands)-1].Type())
		if rank < 0 {
			p.Fail(p.Pos(), "return type needs to be shaped type")
		}
		p.SetAttr(mapsAttr, identities(rank, len(operands)))
	}
}

func identities(rank, n int) ir.Attr {
	return ir.Array(slices.Repeat([]ir.Attr{affinemap.Identity(rank)}, n)...)
}

func printElementwise(p *syntax.Printer, op *ir.Op) {
	p.Print(" kind=", op.Attr("kind"))
	if maps := op.Attr(mapsAttr); maps != nil && maps != identities(initRank(op), op.NumOperands()) {
		p.Print(" indexing_maps = ", maps)
	}
	printNamedWithout(p, op, "kind", mapsAttr)
}

// New builds an operation whose name implies its body, and returns its result if it has one.
// It panics if the body cannot be built for those element types.
func New(b *ir.Builder, def *ir.OpDef, inputs []*ir.Value, init *ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	op := newNest(b, def, inputs, []*ir.Value{init}, attrs...)
	if i := def.AttrIndex(mapsAttr); i >= 0 && op.FindAttr(mapsAttr) == nil {
		op.SetAttr(mapsAttr, def.DefaultAt(i))
	}
	s := &scalars{Builder: b, attr: op.FindAttr}
	b.In(op.Body(), func() { b.Do(Yield, ir.As[*structure](op).body(s, op.Body().Args())) })
	if s.err != nil {
		panic(fmt.Sprintf("linalg: cannot build '%s': %v", def.Name, s.err))
	}
	if op.NumResults() == 0 {
		return nil
	}
	return op.Result(0)
}
