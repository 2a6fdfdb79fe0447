package expandvector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// ToSCF is --convert-vector-to-scf.
var ToSCF = &pass.Def{
	Name:    "convert-vector-to-scf",
	Title:   "ConvertVectorToSCF",
	Summary: "Replace vector transfers by loops over those of lower rank, and vector.print by loops over scalars",
	Options: []pass.Option{
		{Name: "full-unroll", Help: "Write out each transfer of lower rank, with no loop"},
		{Name: "lower-scalable", Help: "Also lower a write of a transposed scalable vector"},
		{Name: "lower-tensors", Help: "Also lower transfers on tensors"},
		{Name: "target-rank", Kind: pass.Uint, Default: "1", Help: "The highest rank of the transfers that remain"},
	},
	Run: func(run *pass.Run, root *ir.Op) error {
		o := transferOptions{unroll: run.Bool("full-unroll"), tensors: run.Bool("lower-tensors"), rank: run.Int("target-rank")}
		rewriteEach(root, unmask, vector.Mask)
		if run.Bool("lower-scalable") {
			rewriteEach(root, writeUntransposed, vector.TransferWrite)
		}
		rewriteEach(root, o.expand, vector.TransferRead, vector.TransferWrite)
		rewriteEach(root, expandPrint, vector.Print)
		return nil
	},
}

// write(transpose(v)) => write(v) along other dimensions, if the transposed type has no form in LLVM.
// A transfer's mask is in the order of its base, so it stays as it is.
func writeUntransposed(op *ir.Op, r *rewrite.Rewriter) {
	transpose, t := op.Operand(0).DefinedBy(vector.Transpose), vector.TransferOf(op)
	if transpose == nil || !t.Vector.IsScalable() || t.Vector.Scalable.At(t.Vector.Rank()-1) || len(t.Dims) != t.Vector.Rank() {
		return
	}
	source, dims, inBounds := transpose.Operand(0), slices.Clone(t.Dims), slices.Clone(t.InBounds)
	permutation := transpose.Ints("permutation")
	if !slices.Equal(vector.DimsOf(t.Vector), vector.Select(vector.DimsOf(source.Type()), permutation)) {
		return
	}
	for i, dim := range permutation {
		t.Dims[dim], t.InBounds[dim] = dims[i], inBounds[i]
	}
	t.Vector = source.Type().(*ir.VectorType)
	r.Replace(op, t.NewWrite(r.Builder, source)...)
	eraseUnused(r, transpose)
}

func eraseUnused(r *rewrite.Rewriter, op *ir.Op) {
	if op != nil && op.Unused() {
		r.Erase(op)
	}
}

// loopFunc builds the body of a loop nest for a position, and returns the values that it carries.
type loopFunc func(position []ir.Mixed, carried []*ir.Value) []*ir.Value

// loopOver builds loops over the positions in some dimensions.
func loopOver(b *ir.Builder, dims []vector.Dim, inits []*ir.Value, body loopFunc) []*ir.Value {
	zeros := slices.Repeat([]*ir.Value{arith.NewIndex(b, 0)}, len(dims))
	ones := slices.Repeat([]*ir.Value{arith.NewIndex(b, 1)}, len(dims))
	sizes := make([]*ir.Value, len(dims))
	for i, dim := range dims {
		sizes[i] = arith.NewIndex(b, dim.Size)
		if dim.Scalable {
			sizes[i] = b.New(arith.MulI, b.New(vector.VScale), sizes[i])
		}
	}
	return scf.NewLoopNest(b, zeros, sizes, ones, inits, func(counters, carried []*ir.Value) []*ir.Value {
		return body(ir.MixedOf(counters), carried)
	})
}

// unrollOver is like loopOver, with code for each position.
func unrollOver(sizes []int64, carried []*ir.Value, body loopFunc) []*ir.Value {
	interp.EachIndex(sizes, func(indices []int64) { carried = body(shaped.Indexes(indices...), carried) })
	return carried
}

// buffer holds a vector on the stack, so that a loop can index its leading dimensions.
type buffer struct{ whole, parts *ir.Value }

// newBuffer makes room for a vector of type t, as parts without its leading dimensions. The room is
// allocated outside any sequential loop, where it would pile up.
func newBuffer(b *ir.Builder, t ir.Type, leading int) buffer {
	dims, elem := vector.DimsOf(t), ir.ElemOrSelf(t)
	whole := ir.Must(ir.MemRef(nil, t, nil, nil))
	parts := ir.Must(ir.MemRef(ir.ShapeOf(t)[:leading], vector.TypeOf(dims[leading:], elem), nil, nil))
	outside := *b
	for isSequential(outside.Block.Parent()) {
		outside.SetBefore(outside.Block.Parent())
	}
	if entry := outside.Block.Region().Entry(); entry != outside.Block {
		outside.SetStart(entry)
	}
	room := memref.NewAlloc(&outside, memref.Alloca, whole)
	return buffer{room, outside.NewAs(vector.TypeCast, parts, room)}
}

func isSequential(op *ir.Op) bool {
	return slices.Contains([]*ir.OpDef{scf.For, scf.While, scf.If, scf.IndexSwitch, scf.ExecuteRegion, affine.For, affine.If}, op.Def)
}

// partReader returns a function that builds the part of a vector, which may be nil, at a position in
// its leading dimensions. If that is dynamic, it goes through a buffer unless the parts are scalars.
func partReader(b *ir.Builder, v *ir.Value, leading int, dynamic bool) func(position []ir.Mixed) *ir.Value {
	if v == nil || leading == 0 || !dynamic || ir.Rank(v.Type()) == leading {
		return func(position []ir.Mixed) *ir.Value { return partAt(b, v, position) }
	}
	held := newBuffer(b, v.Type(), leading)
	memref.NewStore(b, v, held.whole)
	return func(position []ir.Mixed) *ir.Value {
		return memref.NewLoad(b, held.parts, arith.AsIndexes(b, position)...)
	}
}
