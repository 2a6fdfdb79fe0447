package tensor

import (
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Extract reads one element.
var Extract = &ir.OpDef{
	Name:      "tensor.extract",
	Operands:  []ir.Slot{ir.One("tensor", ir.AnyRankedTensor), ir.Many("indices", ir.OnlyIndex)},
	Results:   []ir.Slot{ir.One("result", ir.AnyType)},
	Traits:    ir.NoEffects,
	Speculate: inBounds(0),
	Rules:     []ir.TypeRule{ir.Derived("result type matches element type of tensor", "tensor", "result", ir.ElemOrSelf)},
	Format:    "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
	NameValue: ir.NameAll("extracted"),
	Verify:    verifyIndexed(0, "incorrect number of indices for extract_element"),
	Impls:     []any{&interp.Reader{}},
	Eval: interp.Accesses(func(*ir.Op) *interp.Access { return &interp.Access{FirstIndex: 1} }, interp.Do(func(x interp.Step) {
		source := x.Array(0)
		x.Out(0, source.At(indexed(x, source, 1)))
	})),
}

// Insert gives a tensor with one element changed.
var Insert = &ir.OpDef{
	Name:      "tensor.insert",
	Operands:  []ir.Slot{ir.One("scalar", ir.AnyType), ir.One("dest", ir.AnyRankedTensor), ir.Many("indices", ir.OnlyIndex)},
	Results:   rankedResult,
	Traits:    ir.NoEffects,
	Speculate: inBounds(1),
	Rules: []ir.TypeRule{
		ir.Derived("result type matches type of dest", "dest", "result", nil),
		ir.Derived("scalar type matches element type of dest", "dest", "scalar", ir.ElemOrSelf),
	},
	Format:    "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
	NameValue: ir.NameAll("inserted"),
	Verify:    verifyIndexed(1, "incorrect number of indices"),
	Impls:     []any{intoDest, updatesDest},
	Eval: interp.Accesses(func(*ir.Op) *interp.Access { return &interp.Access{Store: true, Container: 1, FirstIndex: 2} }, interp.Do(func(x interp.Step) {
		result := x.Update(1)
		result.Set(indexed(x, result, 2), x.In(0))
	})),
}

// newExtract builds an Extract.
func newExtract(b *ir.Builder, tensor *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.New(Extract, append([]*ir.Value{tensor}, indices...)...)
}

// verifyIndexed checks that the operands after a tensor are one for each of its dimensions.
func verifyIndexed(tensor int, fault string) func(*ir.Op) error {
	return func(op *ir.Op) error {
		if op.NumOperands()-tensor-1 != ir.Rank(op.Operand(tensor).Type()) {
			return op.Errorf("%s", fault)
		}
		return nil
	}
}

// inBounds returns the Speculate hook of an access to a tensor operand: the element must be known to exist.
func inBounds(tensor int) func(*ir.Op) bool {
	return func(op *ir.Op) bool {
		t := op.Operand(tensor).Type()
		_, ok := constantOffset(ir.ShapeOf(t), rewrite.KnownOperands(op, nil)[tensor+1:])
		return ok && ir.HasStaticShape(t)
	}
}

// indexed returns the position in an array of the element that the operands from first on name.
func indexed(x interp.Step, a *interp.Array, first int) int {
	var buffer [8]int64
	return element(x, a, x.AppendInts(buffer[:0], first, len(a.Shape)))
}

func foldExtract(op *ir.Op, known []ir.Attr) ir.Mixed {
	if dense, ok := known[0].(*ir.DenseAttr); ok && dense.IsSplat() {
		return ir.Known(dense.Splat())
	}
	offset, ok := constantOffset(shapeOf(op.Operand(0)), known[1:])
	if !ok {
		return ir.Mixed{}
	}
	if elems, ok := known[0].(interface{ At(i int) ir.Attr }); ok {
		return ir.Known(elems.At(offset))
	}
	if list := op.Operand(0).DefinedBy(FromElements); list != nil {
		return list.Operand(offset).Mixed()
	}
	if insert := op.Operand(0).DefinedBy(Insert); insert != nil &&
		shaped.SameLists(ir.MixedOf(insert.Group("indices")), ir.MixedOf(op.Group("indices"))) {
		return insert.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// constantOffset reports whether indices are constants that a shape may hold. For a static shape it
// also returns their row-major position.
func constantOffset(shape []int64, indices []ir.Attr) (offset int, ok bool) {
	for i, size := range shape {
		index, ok := ir.IntValue(indices[i])
		if !ok || index < 0 || index >= size && size != ir.Dynamic {
			return 0, false
		}
		offset = offset*int(size) + int(index)
	}
	return offset, true
}

// Inserting its own element into a splat changes nothing.
func foldInsert(_ *ir.Op, known []ir.Attr) ir.Mixed {
	if dest, ok := known[1].(*ir.DenseAttr); ok && dest.IsSplat() && dest.Splat() == known[0] {
		return ir.Known(dest)
	}
	return ir.Mixed{}
}

// cast(t)[i] => t[i]
func extractOfCast(op *ir.Op, r *rewrite.Rewriter) bool {
	source := shaped.CastSource(op.Operand(0))
	if source == nil || typeOf(source) == nil {
		return false
	}
	r.Replace(op, newExtract(r.Builder, source, op.Group("indices")...))
	return true
}

// index_cast(t)[i] => index_cast(t[i])
func extractOfIndexCast(op *ir.Op, r *rewrite.Rewriter) bool {
	cast := op.Operand(0).DefinedBy(arith.IndexCast)
	if cast == nil || typeOf(cast.Operand(0)) == nil {
		return false
	}
	r.Replace(op, r.NewAs(arith.IndexCast, op.Type(), newExtract(r.Builder, cast.Operand(0), op.Group("indices")...)))
	return true
}

// maxCopiedBody keeps a chain of generates, each of which reads the last twice, from doubling for ever.
const maxCopiedBody = 256

// generate(body)[i] => body(i), unless the body touches memory, which may have changed since
func extractOfGenerate(op *ir.Op, r *rewrite.Rewriter) bool {
	generate := op.Operand(0).DefinedBy(Generate)
	if generate == nil || generate.Body().Len() > maxCopiedBody || !analysis.EffectFree(generate) || generate.Contains(op) {
		return false
	}
	var clones ir.Mapping
	clones.MapAll(generate.Body().Args(), op.Group("indices"))
	for inner := range generate.Body().Ops() {
		if !inner.Is(Yield) {
			r.Clone(inner, &clones)
		}
	}
	r.Replace(op, clones.Value(yielded(generate)))
	return true
}
