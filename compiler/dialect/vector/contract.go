package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var iteratorTypes = &ir.Enum{
	Summary:   "Iterator type",
	Cases:     ir.Numbered("parallel", "reduction"),
	Mnemonic:  "vector.iterator_type",
	Class:     "::mlir::vector::IteratorType",
	AttrClass: "Vector_IteratorTypeEnum",
}

// reductionIterator is the value of "reduction" in iteratorTypes.
const reductionIterator = 1

// Contract multiplies two vectors and combines the products into an accumulator, as three maps from
// its loops say: a dot product, a matrix product and their kin.
var Contract = &ir.OpDef{
	Name:     "vector.contract",
	Operands: []ir.Slot{ir.One("lhs", withDims), ir.One("rhs", withDims), ir.One("acc", ir.AnyType)},
	Results:  []ir.Slot{ir.One("result", ir.AnyType)},
	Attrs: []ir.AttrSlot{
		ir.Required("indexing_maps", ir.ArrayKind),
		ir.Required("iterator_types", ir.ArrayOfKind("Iterator type should be an enum.", iteratorTypes.Kind())),
		defaultedKind,
	},
	Traits: ir.Pure,
	Rules: []ir.TypeRule{
		ir.Holds("lhs and rhs have same element type", func(op *ir.Op) bool {
			return ir.ElemOrSelf(op.Operand(0).Type()) == ir.ElemOrSelf(op.Operand(1).Type())
		}),
		sameElem("third operand acc and result", 2),
	},
	Syntax: &syntax.Hooks{Parse: parseContract, Print: printContract},
	Verify: verifyContract,
	Eval:   interp.Combines(combineLanes, interp.Folded(runCombination)),
	Impls:  []any{&combines{describeContract}, acceptsLoopMask, &interp.Reader{}},
}

func parseContract(p *syntax.OpParser) {
	start := p.Pos()
	traits, ok := p.Attr().(*ir.DictAttr)
	if !ok {
		p.Fail(start, "invalid kind of attribute specified")
	}
	refs := []syntax.Ref{p.Operand()}
	for range 2 {
		p.Expect(",")
		refs = append(refs, p.Operand())
	}
	var masks []syntax.Ref
	if p.Accept(",") {
		masks = p.Operands(syntax.Bare)
	}
	p.AttrDict()
	p.Expect(":")
	typesPos := p.Pos()
	types := p.Types()
	p.Expect("into")
	result := p.Type()
	if len(types) < 2 {
		p.Fail(typesPos, "expected two operand types")
	}
	p.AddValues("lhs", p.Resolve(refs[0], types[0]))
	p.AddValues("rhs", p.Resolve(refs[1], types[1]))
	p.AddValues("acc", p.Resolve(refs[2], result))
	p.AddTypes("result", result)
	for _, trait := range traits.All() {
		if p.GetAttr(trait.Name) != nil {
			p.Fail(p.NamePos, "attribute '%s' occurs more than once in the attribute list", trait.Name)
		}
		p.SetAttr(trait.Name, trait.Value)
	}
	p.SetAttr("iterator_types", parseIterators(p, start))
	if len(masks) != 0 && len(masks) != 2 {
		p.Fail(p.NamePos, "expected zero or exactly 2 vector mask operands")
	}
	for i, mask := range masks { // an old form, which the verifier refuses
		p.AddValues("acc", p.Resolve(mask, ir.I1SameShape(types[i])))
	}
}

// parseIterators turns the strings that the custom form has for iterator types into attributes.
func parseIterators(p *syntax.OpParser, start syntax.Pos) ir.Attr {
	names, ok := p.GetAttr("iterator_types").(*ir.ArrayAttr)
	if !ok {
		p.Fail(start, `expected "iterator_types" array attribute`)
	}
	iterators := make([]ir.Attr, names.Elems.Len())
	for i, elem := range names.Elems.All() {
		name, ok := elem.(*ir.StringAttr)
		if !ok {
			p.Fail(start, "unexpected iterator_type (%v)", elem)
		}
		value, ok := iteratorTypes.Value(name.Value)
		if !ok {
			p.Fail(start, "unexpected iterator_type (%s)", name.Value)
		}
		iterators[i] = iteratorTypes.Attr(value)
	}
	return ir.Array(iterators...)
}

func printContract(p *syntax.Printer, op *ir.Op) {
	p.Str(" {indexing_maps = ").Attr(op.Attr("indexing_maps")).Str(", iterator_types = [")
	for i, iterator := range op.Ints("iterator_types") {
		p.Comma(i).Quoted(iteratorTypes.Name(iterator))
	}
	p.Str("], kind = ").Attr(op.Attr("kind"))
	p.Print("} ", op.Operands())
	p.AttrDict(op, "indexing_maps", "iterator_types", "kind")
	p.Print(" : ", op.Operand(0).Type(), ", ", op.Operand(1).Type(), " into ", op.Type())
}

func verifyContract(op *ir.Op) error {
	lhs, rhs := op.Operand(0).Type(), op.Operand(1).Type()
	if elem := ir.ElemOrSelf(lhs); ir.IsInt(elem) && !ir.IsSignlessInt(elem) {
		return op.Errorf("only supports signless integer types")
	}
	if err := verifyContractMaps(op); err != nil {
		return err
	}
	loops := contractLoops(op)
	var contracted, mismatched [2]bool // for the parallel and the reduction loops
	pairs := 0
	for loop, iterator := range op.Ints("iterator_types") {
		left, right := slices.Index(loops[0], loop), slices.Index(loops[1], loop)
		if left >= 0 && right >= 0 {
			contracted[iterator] = true
			mismatched[iterator] = mismatched[iterator] || DimOf(lhs, left).Size != DimOf(rhs, right).Size
			pairs += 1 + int(iterator)
		}
	}
	switch {
	case !contracted[reductionIterator]:
		return op.Errorf("expected at least one contracting dimension pair")
	case mismatched[reductionIterator]:
		return op.Errorf("invalid contracting dimension map")
	case mismatched[0]:
		return op.Errorf("invalid batch dimension map")
	}
	// A contracted pair leaves no dimension, and a batch pair leaves one.
	if err := verifyContractResult(op, loops, rankOf(lhs)+rankOf(rhs) > pairs); err != nil {
		return err
	}
	elem := op.Type()
	if ir.IsVector(elem) {
		elem = ir.ElemOrSelf(elem)
	}
	if !kindOf(op).AppliesTo(elem) {
		return op.Errorf("unsupported contraction type")
	}
	return nil
}

func verifyContractMaps(op *ir.Op) error {
	maps, loops := op.Attr("indexing_maps").(*ir.ArrayAttr).Elems, len(op.Ints("iterator_types"))
	if maps.Len() != 3 {
		return op.Errorf("expected an indexing map for each vector operand")
	}
	for i, attr := range maps.All() {
		m, ok := attr.(*affinemap.Map)
		switch rank := rankOf(op.Operand(i).Type()); {
		case !ok:
			return op.Errorf("expected indexing map %d to be an affine map", i)
		case m.NumSymbols != 0:
			return op.Errorf("expected indexing map %d to have no symbols", i)
		case m.NumDims != loops:
			return op.Errorf("expected indexing map %d to have %d number of inputs", i, loops)
		case m.Results.Len() != rank:
			return op.Errorf("expected indexing map %d to have %d number of outputs", i, rank)
		case !m.IsProjectedPermutation(false):
			return op.Errorf("expected indexing map %d to be a projected permutation of its inputs", i)
		}
	}
	return nil
}

func verifyContractResult(op *ir.Op, loops [3][]int, wantVector bool) error {
	acc, result := op.Operand(2).Type(), op.Type()
	if ir.IsVector(acc) != wantVector || ir.IsVector(result) != wantVector {
		return op.Errorf("invalid accumulator/result vector shape")
	}
	c := describeContract(op)
	if slices.Contains(c.Loops, Dim{}) {
		return op.Errorf("expected all dimensions to be either a LHS or a RHS dimension")
	}
	if !wantVector {
		return nil
	}
	dims := Select(c.Loops, loops[2])
	for i := range dims {
		dims[i].Scalable = i < rankOf(result) && DimOf(result, i).Scalable
	}
	if want := ir.Type(TypeOf(dims, ir.ElemOrSelf(result))); result != want || acc != want {
		return op.Errorf("invalid accumulator/result vector shape, expected: '%v'", want)
	}
	return nil
}

// contractLoops returns the loop of each dimension of each operand.
func contractLoops(op *ir.Op) (loops [3][]int) {
	for i, m := range op.Attr("indexing_maps").(*ir.ArrayAttr).Elems.All() {
		loops[i] = mapDims(m.(*affinemap.Map))
	}
	return loops
}

// mapDims returns the dimension in each result of a map, and Broadcasted for any other result.
func mapDims(m *affinemap.Map) []int {
	dims := make([]int, m.Results.Len())
	for i, e := range m.Results.All() {
		dims[i] = Broadcasted
		if e.IsDim() {
			dims[i] = e.Pos
		}
	}
	return dims
}

func describeContract(op *ir.Op) Combination {
	loops := contractLoops(op)
	c := Combination{Kind: kindOf(op), Loops: make([]Dim, len(op.Ints("iterator_types"))), Factors: loops[:2], Result: loops[2], Acc: 2}
	for operand, factor := range c.Factors {
		for i, loop := range factor {
			c.Loops[loop] = DimOf(op.Operand(operand).Type(), i)
		}
	}
	return c
}
