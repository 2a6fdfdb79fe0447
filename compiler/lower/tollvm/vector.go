package tollvm

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The vector dialect goes straight to the llvm dialect, row by row and with no branches, so the
// patterns work at any place in a pipeline.
var vectorPatterns = sync.OnceValue(func() patterns {
	table := patterns{
		vector.Print:    lowerPrint,
		vector.FMA:      renamed(llvm.Intrinsic("fma")),
		vector.BitCast:  lowerVectorBitCast,
		vector.TypeCast: typed(buildTypeCast),
		vector.VScale:   typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value { return l.NewAs(llvm.Intrinsic("vscale"), t) }),
		vector.Mask:     lowerMask,
	}
	for def, build := range vectorBuilders() {
		table[def] = func(l *lowering, op *ir.Op) error {
			if op.Parent().Is(vector.Mask) {
				return convert.ErrDeclined // it goes with its mask or not at all
			}
			return l.lowerVector(op, build, vectorOp{Op: op})
		}
	}
	return table
})

// vectorOp is an operation of the vector dialect, with the operands of any vector.mask around it.
type vectorOp struct {
	*ir.Op
	mask, passthru *ir.Value
}

// vectorBuilder builds the results of an operation whose types all have a converted form.
type vectorBuilder func(l *lowering, op vectorOp) ([]*ir.Value, error)

var vectorBuilders = sync.OnceValue(func() map[*ir.OpDef]vectorBuilder {
	table := map[*ir.OpDef]vectorBuilder{
		vector.Extract:         buildVectorExtract,
		vector.Insert:          buildVectorInsert,
		vector.FromElements:    buildFromElements,
		vector.ToElements:      buildToElements,
		vector.Step:            buildStep,
		vector.Broadcast:       buildBroadcast,
		vector.Interleave:      buildInterleave,
		vector.Deinterleave:    buildDeinterleave,
		vector.ScalableExtract: buildScalableSlice,
		vector.ScalableInsert:  buildScalableSlice,
		vector.ConstantMask:    buildConstantMask,
		vector.CreateMask:      buildCreateMask,
		vector.Scan:            buildScan,
	}
	add := func(build vectorBuilder, defs ...*ir.OpDef) {
		for _, def := range defs {
			table[def] = build
		}
	}
	add(buildRearrangement, vector.Shuffle, vector.Transpose, vector.ShapeCast, vector.ExtractStridedSlice, vector.InsertStridedSlice)
	add(buildCombination, vector.Reduction, vector.MultiReduction, vector.Contract, vector.OuterProduct)
	add(buildAccess, vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore, vector.ExpandLoad, vector.CompressStore)
	add(buildGather, vector.Gather, vector.Scatter)
	add(buildTransfer, vector.TransferRead, vector.TransferWrite)
	return table
})

// maxLanes bounds the lanes of a vector whose operations are lowered.
const maxLanes = 1 << 22

// lowerVector replaces an operation, which is op or the mask around it, by what build makes of op.
func (l *lowering) lowerVector(replaced *ir.Op, build vectorBuilder, op vectorOp) error {
	for _, t := range slices.Concat(op.OperandTypes(), op.ResultTypes(), replaced.OperandTypes()) {
		if l.convert(t) == nil {
			return noForm(t)
		}
		if n, ok := ir.NumElements(t); ir.IsVector(t) && (!ok || n > maxLanes || n/rowWidth(t) > maxUnrolled) {
			return errTooLarge
		}
	}
	results, err := build(l, op)
	if err != nil {
		return err
	}
	return l.replace(replaced, results...)
}

func one(v *ir.Value) ([]*ir.Value, error) { return []*ir.Value{v}, nil }

func lowerMask(l *lowering, op *ir.Op) error {
	masked := vectorOp{Op: vector.Masked(op), mask: op.Operand(0), passthru: op.Get("passthru")}
	if masked.Op != nil {
		return l.lowerVector(op, vectorBuilders()[masked.Def], masked)
	}
	masked.Op = op.Body().Last()
	return l.lowerVector(op, func(l *lowering, yield vectorOp) (results []*ir.Value, _ error) {
		for _, v := range yield.Operands() {
			results = append(results, l.r.Value(v))
		}
		if !vector.ChoosesLanes(op) {
			return results, nil
		}
		mask, yielded, passthru := l.rowsOf(yield.mask), l.rowsOf(yield.Operand(0)), l.rowsOf(yield.passthru)
		results[0] = l.fromRows(op.Type(), func(i int, _ []int64) *ir.Value { return l.choose(mask.row(i), yielded.row(i), passthru.row(i)) })
		return results, nil
	}, masked)
}

func lowerVectorBitCast(l *lowering, op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	if l.convert(to) != nil && llvm.PrimitiveBits(l.vectorRow(from)) != llvm.PrimitiveBits(l.vectorRow(to)) || ir.IsScalable(from) != ir.IsScalable(to) {
		return errors.New("its operand and its result differ in size")
	}
	return l.byRows(op, func(l *lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.cast(llvm.Bitcast, in[0], t)
	})
}

func buildTypeCast(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	if l.cStyle {
		return l.r.In[0]
	}
	return l.describeStatic(memref.TypeOf(op.Result(0)), l.extract(l.r.In[0], allocatedField), l.extract(l.r.In[0], alignedField))
}

func buildStep(l *lowering, op vectorOp) ([]*ir.Value, error) {
	return one(l.laneNumbers(l.vectorRow(op.Type())))
}

// laneNumbers builds a row of integers that has 0, 1, 2 and so on.
func (l *lowering) laneNumbers(row *ir.VectorType) *ir.Value {
	if row.IsScalable() {
		return l.NewAs(llvm.Intrinsic("stepvector"), row)
	}
	numbers := make([]num.Int, rowWidth(row))
	for i := range numbers {
		numbers[i] = num.NewInt(arith.ElemWidth(row), int64(i))
	}
	return llvm.NewConstant(l.Builder, row, ir.Must(ir.DenseInts(row, numbers...)))
}

// lanesBelow builds a mask as long as a row, whose lanes are set below an index.
func (l *lowering) lanesBelow(row ir.Type, bound *ir.Value) *ir.Value {
	if t := bound.Type(); !l.wideLaneNumbers && ir.BitWidth(t) > 32 {
		bound = l.NewAs(llvm.Intrinsic("smax"), t, bound, l.integer(t, 0))
		bound = l.NewAs(llvm.Intrinsic("smin"), t, bound, l.integer(t, math.MaxInt32))
		bound = l.NewAs(llvm.Trunc, ir.I32, bound)
	}
	numbers := withElem(row, bound.Type())
	return l.compare(num.SLT, l.laneNumbers(numbers), l.splat(numbers, bound))
}

func buildCreateMask(l *lowering, op vectorOp) ([]*ir.Value, error) {
	bounds, row := l.r.In, l.vectorRow(op.Type())
	last, none := l.lanesBelow(row, bounds[len(bounds)-1]), l.zeros(row)
	// Each level has the row for the positions that are within the bounds so far.
	levels := make([]*ir.Value, len(bounds))
	levels[0] = last
	return one(l.fromRows(op.Type(), func(_ int, position []int64) *ir.Value {
		changed := len(position) - 1
		for changed > 0 && position[changed] == 0 {
			changed--
		}
		for dim := max(changed, 0); dim < len(position); dim++ {
			levels[dim+1] = l.choose(l.compare(num.SLT, l.index(position[dim]), bounds[dim]), levels[dim], none)
		}
		return levels[len(position)]
	}))
}

func buildConstantMask(l *lowering, op vectorOp) ([]*ir.Value, error) {
	bounds, row := op.Ints("mask_dim_sizes"), l.vectorRow(op.Type())
	lanes := make([]num.Int, rowWidth(row))
	for i := range lanes {
		lanes[i] = num.Bool(int64(i) < bounds[len(bounds)-1])
	}
	within, none := llvm.NewConstant(l.Builder, row, ir.Must(ir.DenseInts(row, lanes...))), l.zeros(row)
	return one(l.fromRows(op.Type(), func(_ int, position []int64) *ir.Value {
		for dim, at := range position {
			if at >= bounds[dim] {
				return none
			}
		}
		return within
	}))
}

// eachRow visits the number and the position of each row of a vector type.
func eachRow(t ir.Type, visit func(i int, position []int64)) {
	i := 0
	interp.EachIndex(leadingShape(t), func(position []int64) {
		visit(i, position)
		i++
	})
}
