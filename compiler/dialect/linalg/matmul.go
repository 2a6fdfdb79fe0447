package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	matmulLayout = layout{"matmul", "mnk", "mk kn mn"}
	batchLayout  = layout{"batch_matmul", "bmnk", "bmk bkn bmn"}
)

// The matrix products. Their maps may be replaced, to transpose or broadcast an input.
var (
	Matmul = &ir.OpDef{Name: "linalg.matmul", Lazy: func(string) *ir.OpDef {
		return product(matmulLayout, verifyMatmul)
	}}
	BatchMatmul = &ir.OpDef{Name: "linalg.batch_matmul", Lazy: func(string) *ir.OpDef {
		return product(batchLayout, verifyBatched)
	}}
	BatchReduceMatmul = &ir.OpDef{Name: "linalg.batch_reduce_matmul", Lazy: func(string) *ir.OpDef {
		return product(layout{"batch_reduce_matmul", "bmnk", "bmk bkn mn"}, verifyBatched)
	}}
)

func product(l layout, verify func(op *ir.Op, maps, usual []*affinemap.Map) error) *ir.OpDef {
	usual := func() ir.Attr { return mapList(l.maps(nil, nil)) }
	def := named(l.name, 2, func(op *ir.Op) Nest { return Nest{writtenMaps(op), nestInto(l.maps(nil, nil)).Reduces} }, multiplyAdd,
		ir.AttrSlot{Name: mapsAttr, Kind: mapListKind, Optional: true, Default: usual}, castSlot)
	def.Verify = func(op *ir.Op) error {
		if op.AttrOrDefault(mapsAttr) == op.Def.DefaultAt(0) {
			return nil
		}
		return verify(op, writtenMaps(op), l.maps(nil, nil))
	}
	return asContraction(def)
}

// Contract sums the products of two inputs, over the loops that its maps keep from the output.
var Contract = &ir.OpDef{Name: "linalg.contract", Lazy: func(string) *ir.OpDef {
	def := named("contract", 2, func(op *ir.Op) Nest { return nestInto(writtenMaps(op)) }, multiplyAdd,
		ir.Required(mapsAttr, mapListKind), castSlot)
	def.Results = []ir.Slot{ir.Many("result_tensors", ir.AnyShaped)}
	def.Regions = []ir.RegionSlot{{Name: "combiner", Blocks: ir.OneBlock}}
	return asContraction(verified(def, verifyContract))
}}

// asContraction completes an operation whose first attribute is its maps.
func asContraction(def *ir.OpDef) *ir.OpDef {
	def.VerifyRegions = verifyContraction
	def.Syntax = &syntax.Hooks{
		Parse: func(p *syntax.OpParser) {
			parseMaps(p)
			if p.GetAttr(mapsAttr) == nil && p.Def.DefaultAt(0) == nil {
				p.Fail(p.Pos(), "expected 'indexing_maps' attribute")
			}
			parseNamed(p, 2, multiplyAdd)
			if p.GetAttr(mapsAttr) == nil {
				p.SetAttr(mapsAttr, p.Def.DefaultAt(0))
			}
		},
		Print: func(p *syntax.Printer, op *ir.Op) {
			if maps := op.AttrOrDefault(mapsAttr); maps != op.Def.DefaultAt(0) {
				p.Print(" indexing_maps = ", maps)
			}
			printNamedWithout(p, op, mapsAttr)
		},
	}
	return def
}

// within reports whether every result of m is one of usual's.
func within(m, usual *affinemap.Map) bool {
	return !slices.ContainsFunc(m.Results.Slice(), func(e *affinemap.Expr) bool { return !slices.Contains(usual.Results.Slice(), e) })
}

// indexesBy reports whether m has one result for each of the loops, which depends on that loop.
func indexesBy(m *affinemap.Map, loops ...int) bool {
	return slices.EqualFunc(m.Results.Slice(), loops, (*affinemap.Expr).UsesDim)
}

func verifyMatmul(op *ir.Op, maps, usual []*affinemap.Map) error {
	for i, m := range maps[:min(2, len(maps))] {
		if !within(m, usual[i]) {
			return op.Errorf("Unexpected dim expression in map result.")
		}
		if m.Results.Len() < 2 && !indexesBy(m, 2) {
			return op.Errorf("Invalid broadcast requested, should be (d2).")
		}
	}
	return nil
}

func verifyBatched(op *ir.Op, maps, usual []*affinemap.Map) error {
	const batch, rows, columns, inner = 0, 1, 2, 3
	if len(maps) != 3 {
		return op.Errorf("Indexing_map attribute must have 3 affine maps.")
	}
	unbatched := [...][]int{{rows, inner}, {inner, columns}}
	for i, m := range maps[:2] {
		switch rank := m.Results.Len(); {
		case !within(m, usual[i]):
			return op.Errorf("Unexpected result dim expression (outside the set of default result dims).")
		case rank > 3:
			return op.Errorf("no. of result dim expressions exceeds 3.")
		case rank == 3 && !m.Results.At(0).UsesDim(batch):
			return op.Errorf("Invalid batch dimension expression.")
		case rank < 3 && !indexesBy(m, inner) && !indexesBy(m, batch, inner) && !indexesBy(m, unbatched[i]...):
			return op.Errorf("Invalid broadcast requested.")
		}
	}
	have, want := maps[2].Results, usual[2].Results
	if have.Len() != want.Len() {
		return op.Errorf("expects %d dims, but got (%d).", want.Len(), have.Len())
	}
	if !slices.EqualFunc(have.Slice(), want.Slice(), func(e, loop *affinemap.Expr) bool { return e.UsesDim(loop.Pos) }) {
		return op.Errorf("Invalid output map result dimension.")
	}
	return nil
}

func verifyContract(op *ir.Op) error {
	maps := writtenMaps(op)
	if err := verifyMapCount(op, maps); err != nil {
		return err
	}
	if len(maps) != 3 {
		return op.PlainErrorf("expected op with 2 inputs and 1 output")
	}
	for i, m := range maps {
		switch t := op.Operand(i).Type(); {
		case !m.IsProjectedPermutation(false):
			return op.PlainErrorf("provided affine_map is not a projected permutation")
		case ir.Is[ir.Shaped](t) && ir.Rank(t) != m.Results.Len():
			return op.PlainErrorf("ranks of shaped operand and results of corresponding affine_map differ")
		case !ir.Is[ir.Shaped](t) && m.Results.Len() > 0:
			return op.PlainErrorf("affine_map specifies shaped access while operand has non-shaped type")
		case m.NumDims != maps[0].NumDims:
			return op.PlainErrorf("iteration spaces of provided affine_maps differ")
		}
	}
	left, right, out, contracts := maps[0].UsedInputs(), maps[1].UsedInputs(), maps[2].UsedInputs(), false
	for loop := range out {
		switch {
		case out[loop]:
		case left[loop] && right[loop]:
			contracts = true
		case left[loop] || right[loop]:
			return op.PlainErrorf("iteration space dim at index %d is neither a contracting dim nor of parallel iteration type", loop)
		default:
			return op.PlainErrorf("iteration space dim at index %d not used to access any operand", loop)
		}
	}
	if !contracts {
		return op.PlainErrorf("'indexing_maps' do not specify a contracting dimension")
	}
	return nil
}

func verifyContraction(op *ir.Op) error {
	if err := verifyNest(op); err != nil {
		return err
	}
	switch {
	case op.NumOperands() != 3 || numInputs(op) != 2:
		return op.PlainErrorf("expected op with 2 inputs and 1 output")
	case slices.ContainsFunc(NestOf(op).Maps, func(m *affinemap.Map) bool { return !m.IsProjectedPermutation(false) }):
		return op.PlainErrorf("expected indexing maps to be projected permutations")
	case !isMultiplyAdd(op.Body()):
		return op.PlainErrorf("expected add/mul op in the body")
	}
	return nil
}

// isMultiplyAdd reports whether a body yields out + x * y, give or take casts and the order of operands.
func isMultiplyAdd(body *ir.Block) bool {
	uncast := func(v *ir.Value) *ir.Value {
		for v.Op() != nil && v.Op().NumOperands() == 1 && v.Op().Block() == body && analysis.EffectFree(v.Op()) {
			if source := v.Op().Operand(0); source.Op() == nil || source.Op().Block() == body && source.Op().IsBefore(v.Op()) {
				v = source
				continue
			}
			break
		}
		return v
	}
	// other returns the operand beside arg of the function that defines v, or nil.
	other := func(v *ir.Value, name string, arg int) *ir.Value {
		op, f := uncast(v).Op(), lookup(binaryFunctions[:], name)
		if op == nil || op.NumOperands() != 2 || !op.Is(f.floats) && !op.Is(f.ints) && !op.Is(f.boolean) && op.Name() != "complex."+name {
			return nil
		}
		for i := range 2 {
			if uncast(op.Operand(i)) == body.Arg(arg) {
				return op.Operand(1 - i)
			}
		}
		return nil
	}
	v := other(body.Last().Operand(0), "add", 2)
	if v != nil {
		v = other(v, "mul", 0)
	}
	return v != nil && uncast(v) == body.Arg(1)
}
