package tosa

import (
	"math"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/quant"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func matmulOps(c *constraints) []*ir.OpDef {
	return []*ir.OpDef{declare(&ir.OpDef{
		Name:     "tosa.matmul",
		Operands: append(ir.Slots(c.ofRank[3], "a", "b"), ir.Slots(c.zeroPoint, "a_zp", "b_zp")...),
		Results:  ir.Slots(c.ofRank[3], "output"),
		Verify:   verifyMatmul,
	}, operator{shapes: matmulShape, run: runMatmul})}
}

func verifyMatmul(op *ir.Op) error {
	a, b := op.Operand(0), op.Operand(1)
	if quant.HasOneScale(elemOf(a)) != quant.HasOneScale(elemOf(b)) {
		return op.Errorf("expect operands to be both quantized or both not quantized, got '%v' and '%v'", elemOf(a), elemOf(b))
	}
	if quant.HasOneScale(elemOf(a)) && ir.BitWidth(storageOf(a)) != ir.BitWidth(storageOf(b)) {
		return op.Errorf("expect quantized operands to have same widths, got %d and %d", ir.BitWidth(storageOf(a)), ir.BitWidth(storageOf(b)))
	}
	return verifyZeroPoints(op, zeroPoint{"a", a, op.Operand(2)}, zeroPoint{"b", b, op.Operand(3)})
}

func matmulShape(s *inference) {
	a, b := s.dims(0, 3), s.dims(1, 3)
	s.same("the length of a row", a[2], b[1])
	s.give([]int64{s.same("the batch size", a[0], b[0]), a[1], b[2]})
}

// MatmulAccumulator returns the type in which a tosa.matmul with results of type t sums its products.
func MatmulAccumulator(t ir.Type) ir.Type {
	if isFloatOf(t, num.BF16) {
		return ir.F32
	}
	return t
}

func runMatmul(r *run) {
	total := r.numberOf(MatmulAccumulator(r.output().t))
	a, b := r.converted(r.in[0], r.operand(0), total, r.zeroPoint(2)), r.converted(r.in[1], r.operand(1), total, r.zeroPoint(3))
	sums := r.NewZeros(total.t, r.shapes[0])
	height, depth, width := int(a.Shape[1]), int(a.Shape[2]), int(b.Shape[2])
	add := productsOf(total, sums, a, b, depth)
	r.Parallel(sums.Len()/width, int64(depth*width), func(start, end int) {
		for row := start; row < end; row++ {
			add(products{sum: row * width, input: row * depth, weight: row / height * depth * width, count: depth, width: width})
		}
	})
	r.give(r.converted(sums, total, r.output(), 0))
}

// products is the inner loop of every matrix product and convolution. It takes count consecutive
// inputs, multiplies each by the next width weights, and adds those to as many consecutive sums. So
// each sum gets its terms in the specification's order, and neighbouring sums do not wait for each other.
type products struct {
	sum, input, weight int // where each starts
	count, width       int
	sumStep            int // how far the sums move on for each input
}

// productsOf returns the function that computes products among three arrays of type n. No sum gets
// more than so many terms.
func productsOf(n number, sums, inputs, weights *interp.Array, terms int) func(p products) {
	if !inputs.HasPoison() && !weights.HasPoison() {
		switch {
		case n.format == num.F32:
			return nativeProducts[float32](sums, inputs, weights)
		case n.format == num.F64:
			return nativeProducts[float64](sums, inputs, weights)
		case n.t == ir.Type(ir.I32) && greatest(inputs)*greatest(weights)*float64(terms) < math.MaxInt32:
			return nativeProducts[int32](sums, inputs, weights)
		}
	}
	add, multiply := n.add(), n.multiply()
	return func(p products) {
		for k := range p.count {
			x := inputs.At(p.input + k)
			for j := range p.width {
				at, w := p.sum+k*p.sumStep+j, weights.At(p.weight+k*p.width+j)
				product, _ := multiply(x.Bits, w.Bits, 0)
				total, fault := add(sums.Bits(at), product, 0)
				store(sums, at, total, x.Poison || w.Poison || fault != num.OK)
			}
		}
	}
}

// greatest returns the greatest magnitude in an array of i32.
func greatest(a *interp.Array) float64 {
	bound := int64(0)
	for _, v := range interp.Elements[int32](a) {
		bound = max(bound, int64(v), -int64(v))
	}
	return float64(bound)
}

func nativeProducts[T float32 | float64 | int32](sumArray, inputArray, weightArray *interp.Array) func(p products) {
	sums, inputs, weights := interp.Elements[T](sumArray), interp.Elements[T](inputArray), interp.Elements[T](weightArray)
	return func(p products) {
		for k, x := range inputs[p.input:][:p.count] {
			row := weights[p.weight+k*p.width:][:p.width]
			totals := sums[p.sum+k*p.sumStep:][:len(row)]
			for j, w := range row {
				totals[j] += T(x * w) // the conversion keeps Go from fusing the two roundings
			}
		}
	}
}
