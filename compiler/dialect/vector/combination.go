package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Combination is a loop nest that accumulates terms: what Reduction, MultiReduction, Contract and
// OuterProduct compute. Each element of the result starts as the accumulator's, and takes in its
// terms one by one, in row-major order of the loops that it does not have. A Mask around the
// operation has a lane for each iteration.
type Combination struct {
	Kind  Kind
	Loops []Dim

	// Factors has, for operand 0 and perhaps operand 1, the loop of each dimension. A term is their
	// product, after each is extended to the result's type.
	Factors [][]int
	Result  []int // the loop of each of the result's dimensions

	// Acc is the position of the accumulator among the operands, or -1. Without one, a product is the
	// result as it is, and a reduction starts from the kind's identity.
	Acc int

	Fused bool // the multiplication and the addition of floats round once
}

// combines is the interface of an operation that is a Combination.
type combines struct{ describe func(op *ir.Op) Combination }

// CombinationOf describes a Reduction, a MultiReduction, a Contract or an OuterProduct.
func CombinationOf(op *ir.Op) Combination { return ir.As[*combines](op).describe(op) }

// Reduced returns the loops that the result does not have, in order.
func (c *Combination) Reduced() []int {
	return slices.DeleteFunc(FirstNumbers(len(c.Loops)), func(loop int) bool { return slices.Contains(c.Result, loop) })
}

// FirstNumbers returns the numbers from 0 up to, but not including, n.
func FirstNumbers(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}

// acceptsLoopMask lets a Combination be masked.
var acceptsLoopMask = &maskable{maskType: func(op *ir.Op) ir.Type { return TypeOf(CombinationOf(op).Loops, ir.I1) }}

// laneReader reads the element of an operand, or of a mask, that each iteration uses.
type laneReader struct {
	value   interp.Value
	array   *interp.Array // nil for a scalar
	strides []int64       // for each loop
}

func (r *laneReader) at(iteration []int64) interp.Value {
	if r.array == nil {
		return r.value
	}
	return r.array.At(Offset(iteration, r.strides))
}

// readerOf returns the reader of an operand whose dimensions follow the given loops.
func readerOf(x interp.Step, operand int, loops []int, sizes []int64) laneReader {
	if !ir.IsVector(x.Op.Operand(operand).Type()) {
		return laneReader{value: x.In(operand)}
	}
	return arrayReader(x, x.Array(operand), loops, sizes)
}

func arrayReader(x interp.Step, array *interp.Array, loops []int, sizes []int64) laneReader {
	if !slices.Equal(array.Shape, Select(sizes, loops)) {
		x.Undefined("the operands of '%s' do not agree on which dimensions are scalable", x.Op.Name())
	}
	strides := make([]int64, len(sizes))
	for i, stride := range ir.RowMajorStrides(array.Shape) {
		strides[loops[i]] = stride
	}
	return laneReader{array: array, strides: strides}
}

// accumulation is one run of a Combination.
type accumulation struct {
	Combination
	x                 interp.Step
	elem              ir.Type
	factors           []laneReader
	acc, mask         laneReader
	combine, multiply func(a, b interp.Value) interp.Value
	fastMath          int64
	order             *orderCheck // nil unless a result that depends on the order is poison
}

func runCombination(x interp.Step) {
	a := accumulation{Combination: CombinationOf(x.Op), x: x, elem: ir.ElemOrSelf(x.Op.Type())}
	sizes := x.ShapeOf(TypeOf(a.Loops, ir.I1))
	iterations, _ := ir.ShapeProduct(sizes)
	x.Charge(iterations)
	a.prepare(sizes)

	iteration, reduced := make([]int64, len(sizes)), a.Reduced()
	reducedSizes := Select(sizes, reduced)
	if !ir.IsVector(x.Op.Type()) {
		x.Out(0, a.element(iteration, reduced, reducedSizes))
		return
	}
	result, lane := newResult(x, 0), 0
	arrayReader(x, result, a.Result, sizes) // for its check of the shape
	interp.EachIndex(result.Shape, func(indices []int64) {
		for i, loop := range a.Result {
			iteration[loop] = indices[i]
		}
		result.Set(lane, a.element(iteration, reduced, reducedSizes))
		lane++
	})
}

func (a *accumulation) prepare(sizes []int64) {
	x := a.x
	a.combine, a.multiply = a.Kind.combiner(x, a.elem), Mul.combiner(x, a.elem)
	for i, loops := range a.Factors {
		if from := ir.ElemOrSelf(x.Op.Operand(i).Type()); !Extends(from, a.elem) {
			x.Unsupported("'%s' cannot extend '%v' to '%v'", x.Op.Name(), from, a.elem)
		}
		a.factors = append(a.factors, readerOf(x, i, loops, sizes))
	}
	a.acc.value = a.Kind.identity(x.Machine, a.elem)
	if a.Acc >= 0 {
		a.acc = readerOf(x, a.Acc, a.Result, sizes)
	}
	a.mask.value = interp.FromBool(true)
	if mask := enclosing(x).mask; mask != nil {
		a.mask = arrayReader(x, mask, FirstNumbers(len(sizes)), sizes)
	}
	if x.Op.Def.AttrIndex(arith.FastMathAttr) >= 0 && ir.IsFloat(a.elem) {
		a.fastMath = x.Op.Int(arith.FastMathAttr)
	}
	if x.Reading() == interp.Strict && !a.Fused && ir.IsFloat(a.elem) && (a.Kind == Add || a.Kind == Mul) {
		a.order = &orderCheck{kind: a.Kind, format: ir.FloatFormat(a.elem)}
	}
}

// Extends reports whether a Combination can have factors of one scalar type and a result of another.
func Extends(from, to ir.Type) bool {
	alike := ir.IsInt(from) && ir.IsInt(to) || ir.IsFloat(from) && ir.IsFloat(to)
	return from == to || alike && ir.BitWidth(from) < ir.BitWidth(to)
}

// factor returns the element of an operand for an iteration, in the result's type.
func (a *accumulation) factor(i int, iteration []int64) interp.Value {
	v, from := a.factors[i].at(iteration), ir.ElemOrSelf(a.x.Op.Operand(i).Type())
	switch {
	case from == a.elem || v.Poison:
		return v
	case ir.IsFloat(from):
		wide, _ := v.Float(ir.FloatFormat(from)).Convert(ir.FloatFormat(a.elem), num.NearestEven)
		return interp.FromBits(wide.Bits())
	}
	return interp.FromBits(v.Int(ir.BitWidth(from)).Resize(ir.BitWidth(a.elem), true))
}

// element computes one element of the result, whose loops are set in iteration.
func (a *accumulation) element(iteration []int64, reduced []int, reducedSizes []int64) interp.Value {
	if a.Acc < 0 && len(a.factors) == 2 {
		return a.multiply(a.factor(0, iteration), a.factor(1, iteration))
	}
	total := a.acc.at(iteration)
	a.order.start(total, a.Acc >= 0)
	interp.EachIndex(reducedSizes, func(indices []int64) {
		for i, loop := range reduced {
			iteration[loop] = indices[i]
		}
		switch active := a.mask.at(iteration); {
		case active.Poison:
			total = poison
		case active.Bits != 0:
			total = a.takeTerm(total, iteration)
		}
	})
	if a.order.matters(total) || a.isRuledOut(total) {
		return poison
	}
	return total
}

// isRuledOut reports whether the fast-math flags promise that a value does not occur.
func (a *accumulation) isRuledOut(v interp.Value) bool {
	if a.fastMath&(arith.NoNaNs|arith.NoInfs) == 0 || v.Poison {
		return false
	}
	value := v.Float(ir.FloatFormat(a.elem))
	return a.fastMath&arith.NoNaNs != 0 && value.IsNaN() || a.fastMath&arith.NoInfs != 0 && value.IsInf()
}

func (a *accumulation) takeTerm(total interp.Value, iteration []int64) interp.Value {
	first := a.factor(0, iteration)
	if len(a.factors) == 1 {
		if a.isRuledOut(first) || a.isRuledOut(total) && a.Acc >= 0 {
			return poison
		}
		a.order.add(first)
		return a.combine(total, first)
	}
	second := a.factor(1, iteration)
	if a.Fused && !total.Poison && !first.Poison && !second.Poison {
		format := ir.FloatFormat(a.elem)
		return interp.FromBits(num.FMA.Eval(first.Float(format), second.Float(format), total.Float(format)).Bits())
	}
	term := a.multiply(first, second)
	a.order.addProduct(first, second, term)
	return a.combine(total, term)
}

// combineLanes is runCombination in machine code, for a small one with no mask.
func combineLanes(l *interp.Lanes) (result []interp.Lane) {
	const mostIterations = 1 << 10
	c, elem := CombinationOf(l.Op), ir.ElemOrSelf(l.Op.Type())
	sizes := l.ShapeOf(TypeOf(c.Loops, ir.I1))
	iterations, _ := ir.ShapeProduct(sizes)
	if iterations > mostIterations || !isPlainCombination(l, &c) {
		return nil
	}
	var combine, multiply any = kindTable[c.Kind].onInts, num.Mul
	if ir.IsFloat(elem) {
		combine, multiply = kindTable[c.Kind].onFloats, num.FMul
		l.Finite = l.Op.FindInt(arith.FastMathAttr)&(arith.NoNaNs|arith.NoInfs) != 0
	}
	laneOf := func(iteration []int64, loops []int) int {
		return Offset(Select(iteration, loops), ir.RowMajorStrides(Select(sizes, loops)))
	}
	count, _ := ir.ShapeProduct(Select(sizes, c.Result))
	for lane := range int(count) {
		if c.Acc >= 0 {
			result = append(result, l.Operand(c.Acc, lane))
		} else {
			result = append(result, l.Constant(elem, c.Kind.identity(l.Machine, elem)))
		}
	}
	interp.EachIndex(sizes, func(iteration []int64) {
		var factors []interp.Lane
		for i, loops := range c.Factors {
			factors = append(factors, l.Extend(l.Operand(i, laneOf(iteration, loops)), elem))
		}
		switch total := &result[laneOf(iteration, c.Result)]; {
		case len(factors) == 1:
			*total = l.Apply(combine, *total, factors[0])
		case c.Acc < 0:
			*total = l.Apply(multiply, factors...)
		case c.Fused:
			*total = l.Apply(num.FMA, factors[0], factors[1], *total)
		default:
			*total = l.Apply(combine, *total, l.Apply(multiply, factors...))
		}
	})
	return result
}

// isPlainCombination reports whether runCombination would find no fault, mask or doubt about the order.
func isPlainCombination(l *interp.Lanes, c *Combination) bool {
	elem := ir.ElemOrSelf(l.Op.Type())
	for i, t := range l.Op.OperandTypes() {
		if ir.IsScalable(t) || i < len(c.Factors) && !Extends(ir.ElemOrSelf(t), elem) {
			return false
		}
	}
	mayDoubt := l.Reading() == interp.Strict && !c.Fused && ir.IsFloat(elem) && (c.Kind == Add || c.Kind == Mul)
	return c.Kind.AppliesTo(elem) && !mayDoubt && (l.Op.Parent() == nil || !l.Op.Parent().Is(Mask))
}
