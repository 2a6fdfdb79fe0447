package tollvm

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// llvmKind has the names, in the llvm dialect, of what combines two values and what reduces a row.
type llvmKind struct{ combine, reduce string }

var llvmKinds = [...]llvmKind{
	arith.RMWAddF: {"fadd", "fadd"}, arith.RMWAddI: {"add", "add"},
	arith.RMWMulF: {"fmul", "fmul"}, arith.RMWMulI: {"mul", "mul"},
	arith.RMWAndI: {"and", "and"}, arith.RMWOrI: {"or", "or"}, arith.RMWXOrI: {"xor", "xor"},
	arith.RMWMaxS: {"intr.smax", "smax"}, arith.RMWMinS: {"intr.smin", "smin"},
	arith.RMWMaxU: {"intr.umax", "umax"}, arith.RMWMinU: {"intr.umin", "umin"},
	arith.RMWMaxNumF: {"intr.maxnum", "fmax"}, arith.RMWMinNumF: {"intr.minnum", "fmin"},
	arith.RMWMaximumF: {"intr.maximum", "fmaximum"}, arith.RMWMinimumF: {"intr.minimum", "fminimum"},
}

// combiner builds the arithmetic of one kind of reduction on one scalar type.
type combiner struct {
	emitter
	kind        arith.RMWKind
	two, across *ir.OpDef
	flags       int64 // llvm's fast-math flags for a reduction
}

// combinerFor returns the combiner for values with the original type t, or of its elements.
func (l *lowering) combinerFor(kind vector.Kind, t ir.Type) (combiner, error) {
	elem := ir.ElemOrSelf(t)
	switch {
	case !kind.AppliesTo(elem):
		return combiner{}, errors.New("its kind does not apply to its elements")
	case isFloatAsBits(elem):
		return combiner{}, errFloatAsBits
	}
	c := combiner{emitter: l.emitter, kind: kind.Arith(elem)}
	c.two, c.across = llvm.Dialect.Op("llvm."+llvmKinds[c.kind].combine), llvm.Intrinsic("vector.reduce."+llvmKinds[c.kind].reduce)
	return c, nil
}

func (c combiner) combine(a, b *ir.Value) *ir.Value { return c.NewAs(c.two, a.Type(), a, b) }

// neutral builds the scalar or the row that changes nothing when it is combined.
func (c combiner) neutral(t ir.Type) *ir.Value {
	if c.kind == arith.RMWAddF {
		return llvm.NewConstant(c.Builder, t, arith.Splat(t, ir.FloatFormat(ir.ElemOrSelf(t)).Zero(true).Bits()))
	}
	return llvm.NewConstant(c.Builder, t, c.kind.Identity(t))
}

// reduce combines a total, which may be nil, with the lanes of a row that are set in any mask, in order.
func (c combiner) reduce(total, row, mask *ir.Value) *ir.Value {
	elem := ir.ElemOrSelf(row.Type())
	if mask != nil {
		row = c.choose(mask, row, c.neutral(row.Type()))
	}
	var attrs []ir.NamedAttr
	if ir.IsFloat(elem) && c.flags != 0 {
		attrs = append(attrs, ir.Named(llvm.FastMathAttr, llvm.FastMath.Attr(c.flags)))
	}
	if c.kind == arith.RMWAddF || c.kind == arith.RMWMulF {
		if total == nil {
			total = llvm.NewConstant(c.Builder, elem, c.kind.Identity(elem))
		}
		return c.with(c.across, elem, attrs, total, row)
	}
	reduced := c.with(c.across, elem, attrs, row)
	if total == nil {
		return reduced
	}
	return c.combine(total, reduced)
}

// maxTerms bounds how many rows of terms one operation is unrolled into.
const maxTerms = 1 << 20

// nest builds a vector.Combination. One loop becomes the lanes of rows, and the others are unrolled.
type nest struct {
	vector.Combination
	combiner
	l         *lowering
	op        vectorOp
	multiply  *ir.OpDef
	factors   []*looped // nil for a scalar
	mask      *looped
	lanes     int            // the loop that is not unrolled, or -1 if there are no loops
	row       *ir.VectorType // has a lane for each of its iterations
	iteration []int64
	scalar    *ir.Value // a factor that is a scalar, as a row
}

func buildCombination(l *lowering, op vectorOp) ([]*ir.Value, error) {
	n := nest{Combination: vector.CombinationOf(op.Op), l: l, op: op, lanes: -1}
	var err error
	if n.combiner, err = l.combinerFor(n.Kind, op.Type()); err != nil {
		return nil, err
	}
	n.flags, n.iteration = l.reductionFlags(op), make([]int64, len(n.Loops))
	reduced := n.Reduced()
	byReduction := n.chooseLanes(reduced)
	if err := n.prepare(); err != nil {
		return nil, err
	}
	if byReduction {
		return one(n.byElements(slices.DeleteFunc(reduced, func(loop int) bool { return loop == n.lanes })))
	}
	return one(n.byRows(reduced))
}

// reductionFlags returns the fast-math flags for the reductions that an operation becomes.
func (l *lowering) reductionFlags(op vectorOp) int64 {
	var flags int64
	if op.Is(vector.Reduction) {
		flags = op.Int(arith.FastMathAttr)
	}
	if op.mask != nil { // what stands in for the other lanes may be infinite or NaN
		flags &^= arith.NoNaNs | arith.NoInfs
	}
	if l.reassociate {
		flags |= arith.Reassociate
	}
	bits, _ := llvm.FastMath.Parse(arith.FastMath.Name(flags))
	return bits
}

// chooseLanes picks the loop that is not unrolled, and reports whether it is one that is reduced.
func (n *nest) chooseLanes(reduced []int) bool {
	if scalable := slices.IndexFunc(n.Loops, func(d vector.Dim) bool { return d.Scalable }); scalable >= 0 {
		n.lanes = scalable
		return slices.Contains(reduced, scalable)
	}
	if len(reduced) > 0 {
		last := reduced[len(reduced)-1]
		if len(n.Result) == 0 || len(n.Factors) == 1 && last == len(n.Loops)-1 || n.l.contractByDots && len(n.Factors) == 2 {
			n.lanes = last
			return true
		}
	}
	if len(n.Result) == 0 {
		return true
	}
	n.lanes = n.Result[len(n.Result)-1]
	return false
}

// follows reports whether a type has the dimensions of these loops.
func (n *nest) follows(t ir.Type, loops []int) bool {
	return slices.Equal(vector.DimsOf(t), vector.Select(n.Loops, loops))
}

func (n *nest) prepare() error {
	l, elem := n.l, ir.ElemOrSelf(n.op.Type())
	sizes := n.sizes(vector.FirstNumbers(len(n.Loops)))
	dim := vector.Dim{Size: 1}
	if n.lanes >= 0 {
		dim, sizes[n.lanes] = n.Loops[n.lanes], 1
	}
	if count, ok := ir.ShapeProduct(sizes); !ok || count > maxTerms {
		return errTooLarge
	}
	scalable := 0
	for _, loop := range n.Loops {
		if loop.Scalable {
			scalable++
		}
	}
	if scalable > 1 || !n.follows(n.op.Type(), n.Result) {
		return errScalableLanes
	}
	n.row, n.multiply = vector.TypeOf([]vector.Dim{dim}, l.convert(elem)), llvm.Mul
	if ir.IsFloat(elem) {
		n.multiply = llvm.FMul
	}
	for i, loops := range n.Factors {
		switch v := n.op.Operand(i); {
		case !vector.Extends(ir.ElemOrSelf(v.Type()), elem) || isFloatAsBits(ir.ElemOrSelf(v.Type())):
			return errors.New("its factors cannot be extended to the type of its result")
		case !n.follows(v.Type(), loops):
			return errScalableLanes
		case ir.IsVector(v.Type()):
			n.factors = append(n.factors, loopedOver(n.extended(l.rowsOf(v)), loops, len(n.Loops)))
		default:
			n.scalar = l.splat(n.row, l.r.Value(v))
		}
	}
	n.mask = loopedOver(l.rowsOf(n.op.mask), vector.FirstNumbers(len(n.Loops)), len(n.Loops))
	return nil
}

// extended converts the rows of a factor to the result's type.
func (n *nest) extended(factor *rows) *rows {
	extend := llvm.SExt
	if ir.IsFloat(n.row.Elem()) {
		extend = llvm.FPExt
	}
	for i := range factor.found {
		row := factor.row(i)
		factor.found[i] = n.cast(extend, row, withElem(row.Type(), n.row.Elem()))
	}
	return factor
}

func (n *nest) sizes(loops []int) []int64 {
	sizes := make([]int64, len(loops))
	for i, loop := range loops {
		sizes[i] = n.Loops[loop].Size
	}
	return sizes
}

// each sets the iteration to each value of some loops in turn.
func (n *nest) each(loops []int, visit func()) {
	interp.EachIndex(n.sizes(loops), func(indices []int64) {
		n.setLoops(loops, indices)
		visit()
	})
}

func (n *nest) setLoops(loops []int, indices []int64) {
	for i, index := range indices {
		n.iteration[loops[i]] = index
	}
}

// factorRows returns the factors of the iteration's terms. The second may be nil.
func (n *nest) factorRows() (first, second *ir.Value) {
	first, second = n.factors[0].along(n.lanes, n.row, n.iteration), n.scalar
	if len(n.factors) == 2 {
		second = n.factors[1].along(n.lanes, n.row, n.iteration)
	}
	return first, second
}

func (n *nest) terms() *ir.Value {
	first, second := n.factorRows()
	if second == nil {
		return first
	}
	return n.New(n.multiply, first, second)
}

func (n *nest) maskRow() *ir.Value { return n.mask.along(n.lanes, n.row, n.iteration) }

// byRows builds the result a row at a time.
func (n *nest) byRows(reduced []int) *ir.Value {
	var acc *rows
	if n.Acc >= 0 {
		acc = n.l.rowsOf(n.op.Operand(n.Acc))
	}
	return n.l.fromRows(n.op.Type(), func(i int, position []int64) *ir.Value {
		n.setLoops(n.Result, position)
		if acc == nil {
			return n.terms()
		}
		total := acc.row(i)
		n.each(reduced, func() {
			var next *ir.Value
			if n.Fused {
				first, second := n.factorRows()
				next = n.NewAs(llvm.Intrinsic("fma"), n.row, first, second, total)
			} else {
				next = n.combine(total, n.terms())
			}
			total = n.choose(n.maskRow(), next, total)
		})
		return total
	})
}

// byElements builds each element of the result by reducing rows.
func (n *nest) byElements(unrolled []int) *ir.Value {
	element := func(total *ir.Value) *ir.Value {
		n.each(unrolled, func() { total = n.reduce(total, n.terms(), n.maskRow()) })
		return total
	}
	switch {
	case n.Acc < 0:
		return element(nil)
	case len(n.Result) == 0:
		return element(n.l.r.Value(n.op.Operand(n.Acc)))
	}
	acc := n.l.rowsOf(n.op.Operand(n.Acc))
	var elements []*ir.Value
	n.each(n.Result, func() { elements = append(elements, element(n.scalarAt(acc.lane(len(elements))))) })
	return n.l.fromScalars(n.op.Type(), func(i int) *ir.Value { return elements[i] })
}

// A scan along the last dimension works on scalars, and any other on rows.
func buildScan(l *lowering, op vectorOp) ([]*ir.Value, error) {
	t, dim, inclusive := op.Type(), int(op.Int("reduction_dim")), op.Flag("inclusive")
	c, err := l.combinerFor(vector.Kind(op.Int("kind")), t)
	if err != nil {
		return nil, err
	}
	dims := vector.DimsOf(t)
	if dims[dim].Scalable {
		return nil, errScalableLanes
	}
	if op.Operand(1).Type() != ir.Type(vector.TypeOf(slices.Concat(dims[:dim], dims[dim+1:]), ir.ElemOrSelf(t))) {
		return nil, errors.New("its initial value does not suit its source")
	}
	source, initial := l.rowsOf(op.Operand(0)), l.rowsOf(op.Operand(1))
	shape, part := source.shape, (*rows).row
	assemble := func(t ir.Type, parts []*ir.Value) *ir.Value {
		return l.fromRows(t, func(i int, _ []int64) *ir.Value { return parts[i] })
	}
	if dim == len(shape) {
		shape, part = ir.ShapeOf(t), func(r *rows, i int) *ir.Value { return l.scalarAt(r.lane(i)) }
		assemble = func(t ir.Type, parts []*ir.Value) *ir.Value {
			return l.fromScalars(t, func(i int) *ir.Value { return parts[i] })
		}
	}
	count, _ := ir.ShapeProduct(shape)
	if count > maxUnrolled {
		return nil, errTooLarge
	}
	length, step := int(shape[dim]), int(ir.RowMajorStrides(shape)[dim])
	running, last := make([]*ir.Value, count), make([]*ir.Value, int(count)/length)
	for i := range running {
		line := i/(step*length)*step + i%step
		switch isFirst := i/step%length == 0; {
		case isFirst && inclusive:
			running[i] = part(source, i)
		case isFirst:
			running[i] = part(initial, line)
		case inclusive:
			running[i] = c.combine(running[i-step], part(source, i))
		default:
			running[i] = c.combine(running[i-step], part(source, i-step))
		}
		last[line] = running[i]
	}
	return []*ir.Value{assemble(t, running), assemble(op.Result(1).Type(), last)}, nil
}
