package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Nest is the loops of a structured operation.
type Nest struct {
	Maps    []*affinemap.Map // for each operand, from the counters to the position of an element
	Reduces []bool           // for each loop, whether its iterations build on each other
}

// structure is the interface of a structured operation.
type structure struct {
	nest func(op *ir.Op) Nest
	body body // nil if the body is written out
}

// IsStructured reports whether op is a nest of loops.
func IsStructured(op *ir.Op) bool { return ir.As[*structure](op) != nil }

// NestOf returns the loops of a structured operation.
func NestOf(op *ir.Op) Nest { return ir.As[*structure](op).nest(op) }

// structured completes a definition with what all structured operations share. Their inits are in
// the last slot.
func structured(def *ir.OpDef, s *structure) *ir.OpDef {
	def.Traits |= ir.RecursivelyPure
	def.Terminator = "linalg.yield"
	def.Impls = []any{
		s, &interp.Reader{}, &shaped.DestinationStyle{Slot: def.Operands[len(def.Operands)-1].Name}, &analysis.Partial{Valid: sizesAgree},
		&interp.Unordered{Combines: func(op *ir.Op) bool { return slices.Contains(s.nest(op).Reduces, true) }},
	}
	def.Effects, def.Speculate, def.Eval = effects, onTensors, runNest
	if def.VerifyRegions == nil {
		def.VerifyRegions = verifyNest
	}
	return def
}

// Extent names one dimension of one operand.
type Extent struct{ Operand, Dim int }

// Trips returns for each loop the first dimension that its counter alone indexes, whose size is how
// often it runs. It reports false if some loop has none.
func (n Nest) Trips() ([]Extent, bool) {
	loops := 0
	for _, m := range n.Maps {
		loops = max(loops, m.NumDims)
	}
	trips, found := make([]Extent, loops), make([]bool, loops)
	for operand, m := range n.Maps {
		for dim, e := range m.Results.All() {
			if e.IsDim() && !found[e.Pos] {
				trips[e.Pos], found[e.Pos] = Extent{operand, dim}, true
			}
		}
	}
	return trips, !slices.Contains(found, false)
}

// counts returns how often each loop runs, given the shape of each operand.
func (n Nest) counts(shape func(operand int) []int64) []int64 {
	trips, _ := n.Trips()
	counts := make([]int64, len(trips))
	for i, trip := range trips {
		counts[i] = shape(trip.Operand)[trip.Dim]
	}
	return counts
}

func (n Nest) staticTrips(op *ir.Op) []int64 {
	return n.counts(func(i int) []int64 { return shapeOf(op.Operand(i)) })
}

// isArray reports whether the nest indexes into v. Any other operand, even a vector, is one element.
func isArray(v *ir.Value) bool { return ir.IsTensor(v.Type()) || ir.IsMemRef(v.Type()) }

func shapeOf(v *ir.Value) []int64 {
	if isArray(v) {
		return ir.ShapeOf(v.Type())
	}
	return nil
}

// sizesOf is shapeOf without the copy.
func sizesOf(v *ir.Value) ir.List[int64] {
	if isArray(v) {
		return ir.SizesOf(v.Type())
	}
	return ir.List[int64]{}
}

func elemOf(v *ir.Value) ir.Type {
	if isArray(v) {
		return ir.ElemOrSelf(v.Type())
	}
	return v.Type()
}

func elemsOf(values []*ir.Value) []ir.Type {
	types := make([]ir.Type, len(values))
	for i, v := range values {
		types[i] = elemOf(v)
	}
	return types
}

func numInputs(op *ir.Op) int { return op.NumOperands() - len(shaped.Inits(op)) }

// initRank returns the rank of the first init, and 0 if there is none.
func initRank(op *ir.Op) int {
	if inits := shaped.Inits(op); len(inits) > 0 {
		return sizesOf(inits[0]).Len()
	}
	return 0
}

func onTensors(op *ir.Op) bool { return !slices.ContainsFunc(op.OperandTypes(), ir.IsMemRef) }

// sizesAgree reports whether the operands' sizes cannot contradict each other when it runs.
func sizesAgree(op *ir.Op) bool {
	return op.Name() == "linalg.fill" ||
		!slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return slices.Contains(shapeOf(v), ir.Dynamic) })
}

// OnBuffers reports whether a structured operation works on memrefs rather than tensors.
func OnBuffers(op *ir.Op) bool { return !onTensors(op) }

func effects(op *ir.Op) (all []ir.Effect) {
	inputs := numInputs(op)
	for i, v := range op.Operands() {
		if !ir.IsMemRef(v.Type()) {
			continue
		}
		if i < inputs || !op.Body().Arg(i).Unused() {
			all = append(all, ir.Effect{Kind: ir.Read, On: v})
		}
		if i >= inputs {
			all = append(all, ir.Effect{Kind: ir.Write, On: v})
		}
	}
	return all
}

const mapsAttr = "indexing_maps"

var mapListKind = ir.ArrayOfKind("AffineMap array attribute", affinemap.MapAttrKind)

func mapList(maps []*affinemap.Map) *ir.ArrayAttr {
	elems := make([]ir.Attr, len(maps))
	for i, m := range maps {
		elems[i] = m
	}
	return ir.Array(elems...)
}

// writtenMaps returns the maps in an operation's attribute, or else its default ones.
func writtenMaps(op *ir.Op) (maps []*affinemap.Map) {
	if list, ok := op.AttrOrDefault(mapsAttr).(*ir.ArrayAttr); ok {
		maps = make([]*affinemap.Map, list.Elems.Len())
		for i, m := range list.Elems.All() {
			maps[i] = m.(*affinemap.Map)
		}
	}
	return maps
}

// nestInto returns the nest in which a loop is a reduction unless it alone indexes a dimension of
// the last operand.
func nestInto(maps []*affinemap.Map) Nest {
	if len(maps) == 0 {
		return Nest{}
	}
	last := maps[len(maps)-1]
	reduces := slices.Repeat([]bool{true}, last.NumDims)
	for _, e := range last.Results.All() {
		if e.IsDim() {
			reduces[e.Pos] = false
		}
	}
	return Nest{maps, reduces}
}

// pointwise is the nest that visits each element of the init once. Operands of rank 0 are broadcast.
func pointwise(op *ir.Op) Nest {
	rank := initRank(op)
	maps := slices.Repeat([]*affinemap.Map{affinemap.Identity(rank)}, op.NumOperands())
	for i := range maps {
		if sizesOf(op.Operand(i)).Len() == 0 {
			maps[i] = affinemap.New(rank, 0)
		}
	}
	return Nest{maps, make([]bool, rank)}
}

// newNest builds a structured operation with an empty body, and a result for each tensor init.
func newNest(b *ir.Builder, def *ir.OpDef, inputs, inits []*ir.Value, attrs ...ir.NamedAttr) *ir.Op {
	op := b.CreateChecked(def, ir.Spec{
		Groups: [][]*ir.Value{inputs, inits}, Types: tensorTypes(inits), Attrs: attrs,
		Regions: []*ir.Region{nil}, Exact: true,
	})
	op.Region(0).AddBlock(elemsOf(op.Operands())...)
	return op
}

func tensorTypes(values []*ir.Value) []ir.Type {
	return slices.DeleteFunc(ir.TypesOf(values), func(t ir.Type) bool { return !ir.Is[*ir.TensorType](t) })
}
