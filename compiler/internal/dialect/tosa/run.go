package tosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// run is one evaluation of an operator. Its operands are known to meet the shape rule.
type run struct {
	*interp.Machine
	op     *ir.Op
	in     []*interp.Array
	shapes [][]int64 // of the results
	out    []*interp.Array
}

// step applies the shape rule and then the meaning.
func (o *operator) step(x interp.Step) {
	op, in := x.Op, make([]*interp.Array, x.Op.NumOperands())
	s := inference{op: op, in: make([][]int64, len(in)), arrays: in}
	for i := range in {
		in[i] = x.Array(i)
		s.in[i] = append([]int64{}, in[i].Shape...)
		if in[i].Len() == 0 && !IsShape(op.Operand(i).Type()) {
			x.Undefined("operand #%d of '%s' has no elements", i, op.Name())
		}
	}
	o.shapes(&s)
	if len(s.results) != op.NumResults() || slices.ContainsFunc(s.results, func(shape []int64) bool { return ir.NumDynamic(shape) > 0 }) {
		s.fail("a size of its result is too large")
	}
	if s.err != nil {
		x.Undefined("'%s' is not valid: %v", op.Name(), s.err)
	}
	r := run{Machine: x.Machine, op: op, in: in, shapes: s.results}
	o.run(&r)
	for i, a := range r.out {
		checkShape(x, a, x.Op.Result(i))
		x.Out(i, a.Value())
	}
}

// checkShape stops the run unless an array has a shape that the type of its value allows.
func checkShape(x interp.Step, a *interp.Array, v *ir.Value) {
	if declared := shapeOf(v); declared != nil && !ir.CompatibleDims(a.Shape, declared) {
		x.Undefined("'%s' gives the shape [%s] to a value of type '%v'", x.Op.Name(), dimList(a.Shape), v.Type())
	}
}

// give sets the next result.
func (r *run) give(a *interp.Array) { r.out = append(r.out, a) }

// result sets the next result to zeros, and returns it to be filled.
func (r *run) result() *interp.Array {
	next := len(r.out)
	r.give(r.NewZeros(storageOf(r.op.Result(next)), r.shapes[next]))
	return r.out[next]
}

// operand returns how to read the elements of an operand.
func (r *run) operand(i int) number { return r.numberOf(storageOf(r.op.Operand(i))) }

// output returns how to write the elements of the first result.
func (r *run) output() number { return r.numberOf(storageOf(r.op.Result(0))) }

func (r *run) numberOf(t ir.Type) number {
	if !ir.IsIntOrFloat(t) || ir.BitWidth(t) > 64 || ir.BitWidth(t) == 0 {
		r.unsupported(t)
	}
	n := number{t: t, width: uint(ir.BitWidth(t)), unsigned: IsUnsigned(t)}
	if ir.IsFloat(t) {
		n.format = ir.FloatFormat(t)
	}
	return n
}

func (r *run) unsupported(t ir.Type) {
	r.Unsupported("'%s' is not defined for elements of type '%v'", r.op.Name(), t)
}

// needSameElements stops the run unless these operands have the element type of the result.
func (r *run) needSameElements(operands ...int) {
	for _, i := range operands {
		if from, to := storageOf(r.op.Operand(i)), storageOf(r.op.Result(0)); from != to {
			r.Unsupported("'%s' is not defined from '%v' to '%v'", r.op.Name(), from, to)
		}
	}
}

// scalar returns the bits of an operand that has one element.
func (r *run) scalar(i int) uint64 {
	if a := r.in[i]; a.Len() != 1 || a.IsPoison(0) {
		r.Undefined("operand #%d of '%s' must have one element, which is not poison", i, r.op.Name())
	}
	return r.in[i].Bits(0)
}

// zeroPoint returns an operand that is a zero point. Only that of 8-bit integers may be other than 0.
func (r *run) zeroPoint(i int) int64 {
	n, bits := r.operand(i), r.scalar(i)
	if !n.isFloat() && n.width == 8 {
		return n.value(bits)
	}
	if !n.isZero(bits) {
		r.Undefined("operand #%d of '%s' is a zero point of type '%v', so it must be zero", i, r.op.Name(), n.t)
	}
	return 0
}

// sizes returns the numbers in an operand of a shape type.
func (r *run) sizes(i int) []int64 { return interp.Elements[int64](r.in[i]) }

// kernel computes one element from up to three.
type kernel = func(x, y, z uint64) (uint64, num.Fault)

// mapped returns the array that a kernel makes from others, which are broadcast to its shape.
func (r *run) mapped(elem ir.Type, shape []int64, k interp.Kernel, operands ...*interp.Array) *interp.Array {
	stretched := make([]*interp.Array, len(operands))
	for i, a := range operands {
		stretched[i] = r.Broadcast(a, shape)
	}
	result := r.NewZeros(elem, shape)
	r.Map(k, []*interp.Array{result}, stretched...)
	return result
}

// giveMapped sets the result to what a kernel makes of some arrays.
func (r *run) giveMapped(k kernel, operands ...*interp.Array) {
	r.give(r.mapped(r.output().t, r.shapes[0], interp.Kernel{Word: k}, operands...))
}

// converted returns an array as another type of number, less a zero point.
func (r *run) converted(a *interp.Array, from, to number, zeroPoint int64) *interp.Array {
	if from.t == to.t && zeroPoint == 0 {
		return a
	}
	k := func(x, _, _ uint64) (uint64, num.Fault) { return convert(x, from, to) }
	if zeroPoint != 0 {
		k = func(x, _, _ uint64) (uint64, num.Fault) { return convert(uint64(from.value(x)-zeroPoint), wide(), to) }
	}
	return r.mapped(to.t, a.Shape, interp.Kernel{Word: k}, a)
}

// store sets an element that may be poison.
func store(a *interp.Array, i int, bits uint64, poison bool) {
	if poison {
		a.SetPoison(i)
	} else {
		a.SetBits(i, bits)
	}
}

// around returns how many elements a shape has before an axis, along it and after it.
func around(shape []int64, axis int) (outer, length, inner int) {
	before, _ := ir.ShapeProduct(shape[:axis])
	after, _ := ir.ShapeProduct(shape[axis+1:])
	return int(before), int(shape[axis]), int(after)
}
