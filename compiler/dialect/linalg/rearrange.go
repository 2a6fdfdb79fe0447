package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	tensorOrMemRef = &ir.Constraint{
		Summary: "memref of any type values or ranked tensor of any type values",
		Match:   func(t ir.Type) bool { return ir.Is[*ir.MemRefType](t) || ir.Is[*ir.TensorType](t) },
	}
	impliedResults = []ir.Slot{ir.Many("result", ir.AnyTensor)}
)

// The operations that copy their input to other positions.
var (
	Transpose = &ir.OpDef{Name: "linalg.transpose", Lazy: func(name string) *ir.OpDef {
		return rearrangement(name, "transposed", "permutation", transposeNest, verifyTranspose)
	}}
	Broadcast = &ir.OpDef{Name: "linalg.broadcast", Lazy: func(name string) *ir.OpDef {
		return rearrangement(name, "broadcasted", "dimensions", broadcastNest, verifyBroadcast)
	}}
)

func rearrangement(name, result, list string, nest func(*ir.Op) Nest, verify func(*ir.Op) error) *ir.OpDef {
	return structured(&ir.OpDef{
		Name:      name,
		Operands:  []ir.Slot{ir.One("input", tensorOrMemRef), ir.One("init", tensorOrMemRef)},
		Results:   impliedResults,
		Attrs:     []ir.AttrSlot{ir.Required(list, ir.I64ArrayKind)},
		Regions:   []ir.RegionSlot{{Name: "region", Blocks: ir.OneBlock}},
		Syntax:    &syntax.Hooks{Parse: parseRearrangement, Print: printWithList},
		NameValue: ir.NameAll(result),
		Verify:    verify,
	}, &structure{nest, firstInput})
}

// NewTranspose builds a Transpose: dimension i of init is dimension permutation[i] of input.
func NewTranspose(b *ir.Builder, input, init *ir.Value, permutation []int64) *ir.Value {
	return New(b, Transpose, []*ir.Value{input}, init, ir.Named("permutation", ir.I64Array(permutation)))
}

// NewBroadcast builds a Broadcast, given the dimensions of init that input lacks.
func NewBroadcast(b *ir.Builder, input, init *ir.Value, added []int64) *ir.Value {
	return New(b, Broadcast, []*ir.Value{input}, init, ir.Named("dimensions", ir.I64Array(added)))
}

// parseWithList consumes the operands, the list that is the operation's one attribute if it has
// one, and any other attributes. The results follow from the inits.
func parseWithList(p *syntax.OpParser) []*ir.Value {
	inputs, inits := parseOperands(p)
	p.AddTypes("result", tensorTypes(inits)...)
	for _, list := range p.Def.Attrs {
		p.Expect(list.Name)
		p.Expect("=")
		p.SetAttr(list.Name, p.StrippedArray(ir.I64))
	}
	p.AttrDict()
	return slices.Concat(inputs, inits)
}

func printWithList(p *syntax.Printer, op *ir.Op) {
	printOperands(p, op)
	for _, list := range op.Def.Attrs {
		p.Print(" ", list.Name, " = [", op.Ints(list.Name), "] ")
	}
	p.Attrs(op.Discardable().All())
}

func parseRearrangement(p *syntax.OpParser) {
	block := impliedBlock(p, parseWithList(p))
	for _, arg := range block.Args() {
		arg.SetLoc(p.OpLoc())
	}
	if block.NumArgs() > 0 {
		ir.AtEnd(block, p.OpLoc()).Do(Yield, block.Arg(0))
	}
}

// IsPermutation reports whether a list has each number from 0 up to its length.
func IsPermutation(list []int64) bool {
	for i, n := range slices.Sorted(slices.Values(list)) {
		if n != int64(i) {
			return false
		}
	}
	return true
}

// Inverse returns the permutation that undoes another.
func Inverse(permutation []int64) []int64 {
	inverse := make([]int64, len(permutation))
	for i, from := range permutation {
		inverse[from] = int64(i)
	}
	return inverse
}

// Permuted returns list[positions[0]], list[positions[1]] and so on.
func Permuted[T any](list []T, positions []int64) []T {
	result := make([]T, len(positions))
	for i, from := range positions {
		result[i] = list[from]
	}
	return result
}

// Others returns the dimensions below rank that are not listed, in order. Those listed are below rank.
func Others(rank int, listed []int64) (others []int64) {
	isListed := make([]bool, rank)
	for _, dim := range listed {
		isListed[dim] = true
	}
	for dim := range isListed {
		if !isListed[dim] {
			others = append(others, int64(dim))
		}
	}
	return others
}

// Projection returns the map from a number of loops to the listed ones.
func Projection(loops int, listed []int64) *affinemap.Map {
	return affinemap.New(loops, 0, Permuted(affinemap.Dims(0, loops), listed)...)
}

func transposeNest(op *ir.Op) Nest {
	rank := initRank(op)
	return nestInto([]*affinemap.Map{Projection(rank, Inverse(op.Ints("permutation"))), affinemap.Identity(rank)})
}

func broadcastNest(op *ir.Op) Nest {
	rank := initRank(op)
	return nestInto([]*affinemap.Map{Projection(rank, Others(rank, op.Ints("dimensions"))), affinemap.Identity(rank)})
}

func verifyTranspose(op *ir.Op) error {
	input, init, permutation := shapeOf(op.Operand(0)), shapeOf(op.Operand(1)), op.Ints("permutation")
	switch {
	case !IsPermutation(permutation):
		return op.Errorf("permutation is not valid")
	case len(input) != len(init):
		return op.Errorf("input rank %d does not match init rank %d", len(input), len(init))
	case len(permutation) != len(input):
		return op.Errorf("size of permutation %d does not match the argument rank %d", len(permutation), len(input))
	}
	for i, size := range Permuted(input, permutation) {
		if size != init[i] {
			return op.Errorf("dim(result, %d) = %d doesn't match dim(input, permutation[%[1]d]) = %[3]d", i, init[i], size)
		}
	}
	return nil
}

func verifyBroadcast(op *ir.Op) error {
	input, init, added := shapeOf(op.Operand(0)), shapeOf(op.Operand(1)), op.Ints("dimensions")
	if len(input)+len(added) != len(init) {
		return op.Errorf("input rank plus added dimensions does not match init rank. input rank: %d, dimensions size: %d, init rank: %d",
			len(input), len(added), len(init))
	}
	for i, dim := range added {
		if dim < 0 || dim >= int64(len(init)) {
			return op.Errorf("dimension %d is out of range. expected range: [0, %d], got: %d", i, len(init)-1, dim)
		}
	}
	kept := Others(len(init), added)
	if len(kept) != len(input) {
		return op.Errorf("dimensions should not repeat")
	}
	for i, dim := range kept {
		if input[i] != init[dim] {
			return op.Errorf("input dim %d should match init dim %d. input: %d, init: %d", i, dim, input[i], init[dim])
		}
	}
	return nil
}
