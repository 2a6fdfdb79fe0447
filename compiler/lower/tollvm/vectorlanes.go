package tollvm

import (
	"errors"
	"math/big"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var errScalableLanes = errors.New("it moves lanes in a way that depends on vscale")

// positionOf returns the position of a vector.extract or a vector.insert, and false if it is poison.
func (l *lowering) positionOf(op vectorOp) ([]ir.Mixed, bool) {
	static := op.Ints("static_position")
	return shaped.Join(static, l.r.Group("dynamic_position")), !slices.Contains(static, vector.PoisonIndex)
}

// staticPrefix returns the numbers at the start of a position that index arrays in type t.
func staticPrefix(t ir.Type, position []ir.Mixed) (prefix []int64) {
	for _, at := range position {
		array, ok := t.(*llvm.ArrayType)
		if !ok || at.Value != nil {
			break
		}
		n, _ := at.ConstInt()
		prefix, t = append(prefix, n), array.Elem
	}
	return prefix
}

func (l *lowering) laneIndex(at ir.Mixed) *ir.Value {
	if at.Value != nil {
		return at.Value
	}
	n, _ := at.ConstInt()
	return l.integer(ir.I64, n)
}

// partAt builds the part of a converted vector at a position. An array has no dynamic index in LLVM,
// so such a part is chosen from all of them.
func (l *lowering) partAt(v *ir.Value, position []ir.Mixed) *ir.Value {
	if len(position) == 0 {
		return v
	}
	if prefix := staticPrefix(v.Type(), position); len(prefix) > 0 {
		return l.partAt(l.extract(v, prefix...), position[len(prefix):])
	}
	array, ok := v.Type().(*llvm.ArrayType)
	if !ok {
		return l.New(llvm.ExtractElement, v, l.laneIndex(position[0]))
	}
	chosen := l.extract(v, 0)
	for i := int64(1); i < int64(array.Len); i++ {
		chosen = l.choose(l.compare(num.EQ, position[0].Value, l.index(i)), l.extract(v, i), chosen)
	}
	return l.partAt(chosen, position[1:])
}

// withPart is to insertion what partAt is to extraction.
func (l *lowering) withPart(v *ir.Value, position []ir.Mixed, part *ir.Value) *ir.Value {
	if len(position) == 0 {
		return part
	}
	if prefix := staticPrefix(v.Type(), position); len(prefix) > 0 {
		if rest := position[len(prefix):]; len(rest) > 0 {
			part = l.withPart(l.extract(v, prefix...), rest, part)
		}
		return l.insert(v, part, prefix...)
	}
	array, ok := v.Type().(*llvm.ArrayType)
	if !ok {
		return l.New(llvm.InsertElement, v, part, l.laneIndex(position[0]))
	}
	if len(position) > 1 {
		part = l.withPart(l.partAt(v, position[:1]), position[1:], part)
	}
	result := v
	for i := range int64(array.Len) {
		result = l.insert(result, l.choose(l.compare(num.EQ, position[0].Value, l.index(i)), part, l.extract(v, i)), i)
	}
	return result
}

func buildVectorExtract(l *lowering, op vectorOp) ([]*ir.Value, error) {
	t := l.convert(op.Type())
	position, ok := l.positionOf(op)
	if !ok {
		return one(l.poison(t))
	}
	// A scalar and a vector of one lane stand for each other here.
	switch part := l.partAt(l.r.In[0], position); {
	case part.Type() == t:
		return one(part)
	case ir.IsVector(part.Type()) && !ir.IsVector(t):
		return one(l.scalarAt(lane{row: part}))
	case ir.IsVector(part.Type()):
		return nil, errScalableLanes
	default:
		return one(l.withLane(l.poison(t), 0, part))
	}
}

func buildVectorInsert(l *lowering, op vectorOp) ([]*ir.Value, error) {
	value, dest := op.Operand(0).Type(), op.Type()
	position, ok := l.positionOf(op)
	switch {
	case !ok:
		return one(l.poison(l.convert(dest)))
	case !slices.Equal(vector.DimsOf(value), vector.DimsOf(dest)[len(position):]):
		return nil, errors.New("its value does not fit at its position")
	case ir.Rank(dest) == 0:
		position = shaped.Indexes(0)
	}
	return one(l.withPart(l.r.In[1], position, l.r.In[0]))
}

func buildFromElements(l *lowering, op vectorOp) ([]*ir.Value, error) {
	return one(l.fromScalars(op.Type(), func(element int) *ir.Value { return l.r.In[element] }))
}

func buildToElements(l *lowering, op vectorOp) ([]*ir.Value, error) {
	source, elements := l.rowsOf(op.Operand(0)), make([]*ir.Value, op.NumResults())
	if ir.IsScalable(op.Operand(0).Type()) && len(source.found) > 1 {
		return nil, errScalableLanes
	}
	for i := range elements {
		if !op.Result(i).Unused() {
			elements[i] = l.scalarAt(source.lane(i))
		}
	}
	return elements, nil
}

func buildBroadcast(l *lowering, op vectorOp) ([]*ir.Value, error) {
	if ir.IsVector(op.Operand(0).Type()) {
		return buildRearrangement(l, op)
	}
	row := l.splat(l.vectorRow(op.Type()), l.r.In[0])
	return one(l.fromRows(op.Type(), func(int, []int64) *ir.Value { return row }))
}

func buildInterleave(l *lowering, op vectorOp) ([]*ir.Value, error) {
	if !ir.IsScalable(op.Type()) {
		return buildRearrangement(l, op)
	}
	even, odd := l.rowsOf(op.Operand(0)), l.rowsOf(op.Operand(1))
	return one(l.fromRows(op.Type(), func(i int, _ []int64) *ir.Value {
		return l.NewAs(llvm.Intrinsic("vector.interleave2"), l.vectorRow(op.Type()), even.row(i), odd.row(i))
	}))
}

func buildDeinterleave(l *lowering, op vectorOp) ([]*ir.Value, error) {
	if !ir.IsScalable(op.Type()) {
		return buildRearrangement(l, op)
	}
	source, half := l.rowsOf(op.Operand(0)), l.vectorRow(op.Type())
	pairs := make([]*ir.Value, len(source.found))
	for i := range pairs {
		pairs[i] = l.NewAs(llvm.Intrinsic("vector.deinterleave2"), structOf(half, half), source.row(i))
	}
	results := make([]*ir.Value, 2)
	for field := range results {
		results[field] = l.fromRows(op.Type(), func(i int, _ []int64) *ir.Value { return l.extract(pairs[i], int64(field)) })
	}
	return results, nil
}

func buildScalableSlice(l *lowering, op vectorOp) ([]*ir.Value, error) {
	if op.Is(vector.ScalableExtract) {
		return one(l.subvector(l.convert(op.Type()), l.r.In[0], op.Int("pos")))
	}
	return one(l.withSubvector(l.r.In[1], op.Int("pos"), l.r.In[0]))
}

// subvector builds adjacent lanes of a scalable row. If t is scalable, start is multiplied by vscale.
func (e emitter) subvector(t ir.Type, row *ir.Value, start int64) *ir.Value {
	if t == row.Type() && start == 0 {
		return row
	}
	return e.with(llvm.Intrinsic("vector.extract"), t, []ir.NamedAttr{ir.Named("pos", ir.IntOf(ir.I64, start))}, row)
}

// withSubvector is to insertion what subvector is to extraction.
func (e emitter) withSubvector(row *ir.Value, start int64, part *ir.Value) *ir.Value {
	if part.Type() == row.Type() && start == 0 {
		return part
	}
	return e.with(llvm.Intrinsic("vector.insert"), row.Type(), []ir.NamedAttr{ir.Named("pos", ir.IntOf(ir.I64, start))}, row, part)
}

// trialScale is the vscale at which a rearrangement of scalable vectors is looked at. One that moves
// whole runs of lanes there does so at any other.
const trialScale = 2

func shapeAtTrialScale(t ir.Type) []int64 {
	if !ir.IsScalable(t) {
		return ir.ShapeOf(t)
	}
	return append(slices.Clone(leadingShape(t)), trialScale*rowWidth(t))
}

func buildRearrangement(l *lowering, op vectorOp) ([]*ir.Value, error) {
	var operands []*rows
	for _, v := range op.Operands() {
		operands = append(operands, l.rowsOf(v))
		if ir.IsScalable(v.Type()) {
			operands[len(operands)-1].width *= trialScale
		}
	}
	results, possible := make([]*ir.Value, op.NumResults()), true
	pieces := 0 // of rows, each of which costs about one shuffle
	for i := range results {
		t := op.Result(i).Type()
		row, picker := l.vectorRow(t), ir.As[*vector.Rearrangement](op.Op).Picker(op.Op, i, shapeAtTrialScale)
		lanes := make([]lane, shapeAtTrialScale(row)[0])
		// A broadcast gives the same row many times.
		var previous []lane
		var built *ir.Value
		results[i] = l.fromRows(t, func(number int, _ []int64) *ir.Value {
			if pieces > maxPieces {
				return built
			}
			for at := range lanes {
				lanes[at] = lane{}
				if operand, from := picker(number*len(lanes) + at); from >= 0 && from/operands[operand].width < len(operands[operand].found) {
					lanes[at] = operands[operand].lane(from)
				}
			}
			if !slices.Equal(lanes, previous) {
				pieces += countPieces(lanes)
				previous, built = append(previous[:0], lanes...), l.rowFrom(row, lanes)
			}
			if built == nil {
				possible, built = false, l.poison(row)
			}
			return built
		})
	}
	if pieces > maxPieces {
		return nil, errTooLarge
	}
	if !possible {
		return nil, errScalableLanes
	}
	return results, nil
}

// rowFrom builds a row from the lanes that it has at trialScale, or returns nil if it cannot.
func (e emitter) rowFrom(row *ir.VectorType, lanes []lane) *ir.Value {
	isScalable := func(from lane) bool { return from.row != nil && ir.IsScalable(from.row.Type()) }
	switch first := lanes[0]; {
	case !row.IsScalable() && !slices.ContainsFunc(lanes, isScalable):
		return e.pick(row.Elem(), lanes)
	case first.row != nil && !slices.ContainsFunc(lanes, func(from lane) bool { return from != first }):
		return e.repeat(row, first)
	case !row.IsScalable() || !isScalable(first):
		return nil
	}
	width := new(big.Int).GCD(nil, nil, big.NewInt(rowWidth(row)), big.NewInt(rowWidth(lanes[0].row.Type()))).Int64()
	run := ir.Must(ir.Vector([]int64{width}, row.Elem(), true))
	result, start := e.poison(row), int64(0)
	for lanes := range slices.Chunk(lanes, int(width)*trialScale) {
		for i, from := range lanes {
			if from.row != lanes[0].row || !isScalable(from) || from.at != lanes[0].at+i || lanes[0].at%len(lanes) != 0 {
				return nil
			}
		}
		result = e.withSubvector(result, start, e.subvector(run, lanes[0].row, int64(lanes[0].at/trialScale)))
		start += width
	}
	return result
}

// maxPieces bounds how many pieces of rows one rearrangement moves.
const maxPieces = 1 << 18

// countPieces returns how many runs of lanes come from one row each, or 1 if one shuffle takes them all.
func countPieces(lanes []lane) int {
	runs, sources := 0, map[*ir.Value]bool{}
	for i, from := range lanes {
		if i == 0 || from.row != lanes[i-1].row {
			runs++
			sources[from.row] = true
		}
	}
	if len(sources) <= 2 {
		return 1
	}
	return runs
}
