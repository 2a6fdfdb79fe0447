package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A row is what the last dimension of a vector becomes: a vector of LLVM's. A vector without
// dimensions is a row of one lane.

// leadingShape returns the sizes of a vector's dimensions before the last.
func leadingShape(t ir.Type) []int64 { return ir.ShapeOf(t)[:max(ir.Rank(t)-1, 0)] }

// rowWidth returns how many lanes each row of a vector has, if vscale is 1.
func rowWidth(t ir.Type) int64 {
	if ir.Rank(t) == 0 {
		return 1
	}
	return vector.DimOf(t, ir.Rank(t)-1).Size
}

// vectorRow returns the type of the rows of a vector type that converts.
func (c *types) vectorRow(t ir.Type) *ir.VectorType {
	row := c.convert(t)
	for array, ok := row.(*llvm.ArrayType); ok; array, ok = row.(*llvm.ArrayType) {
		row = array.Elem
	}
	return row.(*ir.VectorType)
}

func withElem(row, elem ir.Type) *ir.VectorType { return ir.WithElemOrSelf(row, elem).(*ir.VectorType) }

// fixedRow returns the type of a row with that many lanes.
func fixedRow(lanes int, elem ir.Type) *ir.VectorType {
	return ir.Must(ir.Vector([]int64{int64(lanes)}, elem))
}

// rows reads the rows of a vector, each at most once, as they are asked for.
type rows struct {
	emitter
	shape []int64   // before the last dimension
	width int       // of a row, if vscale is 1
	whole *ir.Value // has the rows that found lacks
	found []*ir.Value
}

// rowsOf returns the rows of what stands for a vector, and nil for nil.
func (l *lowering) rowsOf(v *ir.Value) *rows {
	if v == nil {
		return nil
	}
	r := &rows{emitter: l.emitter, shape: leadingShape(v.Type()), width: int(rowWidth(v.Type())), whole: l.r.Value(v)}
	count, _ := ir.ShapeProduct(r.shape)
	r.found = make([]*ir.Value, count)
	if len(r.shape) == 0 {
		r.found[0] = r.whole
		return r
	}
	// Most vectors have just been put together from their rows.
	strides := ir.RowMajorStrides(r.shape)
	for range count {
		insertion := r.whole.DefinedBy(llvm.InsertValue)
		if insertion == nil || !ir.IsVector(insertion.Operand(1).Type()) || len(insertion.Ints("position")) != len(r.shape) {
			break
		}
		if i := vector.Offset(insertion.Ints("position"), strides); r.found[i] == nil {
			r.found[i] = insertion.Operand(1)
		}
		r.whole = insertion.Operand(0)
	}
	return r
}

// row returns row i, in row-major order, and nil if r is nil.
func (r *rows) row(i int) *ir.Value {
	if r == nil {
		return nil
	}
	if r.found[i] == nil {
		position := make([]int64, len(r.shape))
		for dim, rest := len(position)-1, int64(i); dim >= 0; dim-- {
			position[dim] = rest % r.shape[dim]
			rest /= r.shape[dim]
		}
		r.found[i] = r.extract(r.whole, position...)
	}
	return r.found[i]
}

// lane is one lane of a row. The zero lane is poison.
type lane struct {
	row *ir.Value
	at  int
}

// lane returns the place of an element, which counts in row-major order.
func (r *rows) lane(element int) lane { return lane{r.row(element / r.width), element % r.width} }

// fromRows builds a vector of the original type t from each of its rows.
func (l *lowering) fromRows(t ir.Type, build func(i int, position []int64) *ir.Value) *ir.Value {
	if ir.Rank(t) <= 1 {
		return build(0, nil)
	}
	whole := l.poison(l.convert(t))
	eachRow(t, func(i int, position []int64) { whole = l.insert(whole, build(i, position), position...) })
	return whole
}

// fromScalars builds a fixed-length vector of the original type t from each of its elements.
func (l *lowering) fromScalars(t ir.Type, build func(element int) *ir.Value) *ir.Value {
	blank, width := l.poison(l.vectorRow(t)), int(rowWidth(t))
	return l.fromRows(t, func(i int, _ []int64) *ir.Value {
		row := blank
		for at := range width {
			row = l.withLane(row, at, build(i*width+at))
		}
		return row
	})
}

func (e emitter) scalarAt(from lane) *ir.Value {
	return e.New(llvm.ExtractElement, from.row, e.integer(ir.I32, int64(from.at)))
}

func (e emitter) withLane(row *ir.Value, at int, scalar *ir.Value) *ir.Value {
	return e.New(llvm.InsertElement, row, scalar, e.integer(ir.I32, int64(at)))
}

func (e emitter) zeros(row ir.Type) *ir.Value { return e.integer(row, 0) }

// choose builds a select, or returns yes if there is no condition.
func (e emitter) choose(condition, yes, no *ir.Value) *ir.Value {
	if condition == nil {
		return yes
	}
	return e.NewAs(llvm.Select, yes.Type(), condition, yes, no)
}

// both builds the conjunction of two conditions, either of which may be nil for true.
func (e emitter) both(a, b *ir.Value) *ir.Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return e.New(llvm.And, a, b)
}

// shuffle picks lanes from two rows of one type. An entry of -1 gives poison.
func (e emitter) shuffle(first, second *ir.Value, mask []int64) *ir.Value {
	t := ir.Must(ir.Vector([]int64{int64(len(mask))}, ir.ElemOrSelf(first.Type()), ir.IsScalable(first.Type())))
	return e.with(llvm.ShuffleVector, t, []ir.NamedAttr{ir.Named("mask", ir.I32Array(mask))}, first, second)
}

// splat builds a row with a scalar in each lane.
func (e emitter) splat(row *ir.VectorType, scalar *ir.Value) *ir.Value {
	first := e.withLane(e.poison(row), 0, scalar)
	if rowWidth(row) == 1 && !row.IsScalable() {
		return first
	}
	return e.shuffle(first, first, make([]int64, rowWidth(row)))
}

// repeat builds a row with one lane of another in each of its lanes.
func (e emitter) repeat(row *ir.VectorType, from lane) *ir.Value {
	if row.IsScalable() || ir.IsScalable(from.row.Type()) {
		return e.splat(row, e.scalarAt(from))
	}
	return e.pick(row.Elem(), slices.Repeat([]lane{from}, int(rowWidth(row))))
}

// pick builds a row from lanes of fixed-length rows. Lanes from more than two rows are picked by
// halves, so the masks of all the shuffles have n log n entries.
func (e emitter) pick(elem ir.Type, lanes []lane) *ir.Value {
	var sources []*ir.Value
	for _, from := range lanes {
		if from.row != nil && len(sources) <= 2 && !slices.Contains(sources, from.row) {
			sources = append(sources, from.row)
		}
	}
	switch {
	case len(sources) == 0:
		return e.poison(fixedRow(len(lanes), elem))
	case len(sources) > 2:
		return e.pickByHalves(elem, lanes)
	case sources[0].Type() != sources[len(sources)-1].Type():
		return e.pickUnequal(elem, lanes, sources[0])
	}
	width := rowWidth(sources[0].Type())
	mask, same := make([]int64, len(lanes)), int64(len(lanes)) == width
	for i, from := range lanes {
		mask[i] = -1
		if from.row != nil {
			mask[i] = int64(slices.Index(sources, from.row))*width + int64(from.at)
			same = same && mask[i] == int64(i)
		}
	}
	if same {
		return sources[0]
	}
	return e.shuffle(sources[0], sources[len(sources)-1], mask)
}

func (e emitter) pickByHalves(elem ir.Type, lanes []lane) *ir.Value {
	half := (len(lanes) + 1) / 2
	second := make([]lane, half)
	copy(second, lanes[half:])
	mask := make([]int64, len(lanes))
	for i := range mask {
		mask[i] = int64(i)
	}
	return e.shuffle(e.pick(elem, lanes[:half]), e.pick(elem, second), mask)
}

// pickUnequal picks from two rows of different lengths, by moving the lanes of each into place first.
func (e emitter) pickUnequal(elem ir.Type, lanes []lane, first *ir.Value) *ir.Value {
	fromFirst, fromSecond, mask := make([]lane, len(lanes)), make([]lane, len(lanes)), make([]int64, len(lanes))
	for i, from := range lanes {
		if from.row == first {
			fromFirst[i], mask[i] = from, int64(i)
		} else {
			fromSecond[i], mask[i] = from, int64(len(lanes)+i)
		}
	}
	return e.shuffle(e.pick(elem, fromFirst), e.pick(elem, fromSecond), mask)
}

// looped is a vector whose dimensions each follow one loop of a nest.
type looped struct {
	*rows
	strides []int64 // of each loop, in elements
	last    int     // the loop of the last dimension, or -1
	built   map[int]*ir.Value
}

// loopedOver returns a vector as one within a nest of count loops, and nil for nil.
func loopedOver(r *rows, loops []int, count int) *looped {
	if r == nil {
		return nil
	}
	v := &looped{rows: r, strides: make([]int64, count), last: -1, built: map[int]*ir.Value{}}
	if len(loops) > 0 {
		v.last = loops[len(loops)-1]
		for i, stride := range ir.RowMajorStrides(append(slices.Clip(r.shape), int64(r.width))) {
			v.strides[loops[i]] = stride
		}
	}
	return v
}

// along returns the elements that the iterations of one loop use, as a row like the given one, or nil
// if v is nil. The iteration has 0 for that loop, which is the same in each call. A loop of -1 stands
// for one that v does not follow.
func (v *looped) along(loop int, like ir.Type, iteration []int64) *ir.Value {
	if v == nil {
		return nil
	}
	start := vector.Offset(iteration, v.strides)
	if v.built[start] != nil {
		return v.built[start]
	}
	first := v.lane(start)
	row, elem := first.row, ir.ElemOrSelf(first.row.Type())
	switch {
	case loop < 0 || v.strides[loop] == 0:
		row = v.repeat(withElem(like, elem), first)
	case loop != v.last:
		row = v.column(start, int(v.strides[loop]), fixedRow(int(rowWidth(like)), elem))
	}
	v.built[start] = row
	return row
}

// column builds a row from the elements that are a stride apart.
func (r *rows) column(start, stride int, row *ir.VectorType) *ir.Value {
	lanes := make([]lane, rowWidth(row))
	for i := range lanes {
		lanes[i] = r.lane(start + i*stride)
	}
	return r.pick(row.Elem(), lanes)
}
