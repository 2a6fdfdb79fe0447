package tosa

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// kernelOf returns what an elementwise operator does to elements of type n, or nil if it is not
// defined for them.
type kernelOf func(op *ir.Op, n number) kernel

func elementwiseOps(c *constraints) []*ir.OpDef {
	unary := func(name, operand string, t *ir.Constraint, k kernelOf) *ir.OpDef {
		return elementwise(name, ir.Slots(t, operand), t, ir.SameShapes|ir.SameElemTypes, k)
	}
	binary := func(name string, t *ir.Constraint, traits ir.Trait, k kernelOf) *ir.OpDef {
		return elementwise(name, ir.Slots(t, "input1", "input2"), t, traits|ir.SameElemTypes, k)
	}
	compare := func(name string, traits ir.Trait, float num.FloatPredicate, signed, unsigned num.IntPredicate) *ir.OpDef {
		return elementwise(name, ir.Slots(c.tensor, "input1", "input2"), c.bools, traits|ir.SameOperandElemTypes,
			func(_ *ir.Op, n number) kernel { return n.comparison(float, signed, unsigned) })
	}

	shiftRight := binary("tosa.arithmetic_right_shift", c.tensor, 0, arithmeticRightShift)
	shiftRight.Attrs = []ir.AttrSlot{ir.Required("round", ir.BoolKind)}

	bound := &ir.AttrKind{
		Summary: "arbitrary integer attribute or arbitrary float attribute",
		Is:      func(ir.Attr) bool { return true },
		Valid:   func(a ir.Attr) bool { return ir.Is[*ir.IntAttr](a) || ir.Is[*ir.FloatAttr](a) },
	}
	clamp := unary("tosa.clamp", "input", c.tensor, clampKernel)
	clamp.Attrs, clamp.Verify = []ir.AttrSlot{ir.Required("min_val", bound), ir.Required("max_val", bound)}, verifyClamp

	return []*ir.OpDef{
		unary("tosa.abs", "input1", c.tensor, absolute),
		unary("tosa.bitwise_not", "input1", c.tensor, onInteger(num.Not)),
		unary("tosa.logical_not", "input1", c.bools, onInteger(num.Not)),
		unary("tosa.clz", "input1", c.tensor, onInteger(num.LeadingZeros)),
		unary("tosa.ceil", "input1", c.tensor, onFloat(num.Ceil)),
		unary("tosa.floor", "input1", c.tensor, onFloat(num.Floor)),
		unary("tosa.cos", "input1", c.floats, onFloat(num.Cos)),
		unary("tosa.sin", "input1", c.floats, onFloat(num.Sin)),
		unary("tosa.exp", "input1", c.tensor, onFloat(num.Exp)),
		unary("tosa.log", "input1", c.tensor, onFloat(num.Log)),
		unary("tosa.erf", "input", c.tensor, onFloat(num.Erf)),
		unary("tosa.tanh", "input", c.tensor, onFloat(num.Tanh)),
		unary("tosa.reciprocal", "input1", c.tensor, oneOver(func(x, _ uint64, _ num.Format) uint64 { return x })),
		unary("tosa.rsqrt", "input1", c.tensor, oneOver(func(x, _ uint64, f num.Format) uint64 { return num.Sqrt.Word(x, f) })),
		unary("tosa.sigmoid", "input", c.tensor, oneOver(func(x, one uint64, f num.Format) uint64 {
			return num.FAdd.Word(one, num.Exp.Word(num.FNeg.Word(x, f), f), f)
		})),
		withNaNMode(clamp),

		binary("tosa.add", c.tensor, ir.Commutative, func(_ *ir.Op, n number) kernel { return n.add() }),
		binary("tosa.sub", c.tensor, 0, func(_ *ir.Op, n number) kernel { return n.subtract() }),
		binary("tosa.pow", c.tensor, 0, power),
		binary("tosa.intdiv", c.integers, 0, onIntegers(num.SDiv)),
		binary("tosa.bitwise_and", c.tensor, ir.Commutative, onIntegers(num.And)),
		binary("tosa.bitwise_or", c.tensor, ir.Commutative, onIntegers(num.Or)),
		binary("tosa.bitwise_xor", c.tensor, ir.Commutative, onIntegers(num.Xor)),
		binary("tosa.logical_and", c.bools, ir.Commutative, onIntegers(num.And)),
		binary("tosa.logical_or", c.bools, ir.Commutative, onIntegers(num.Or)),
		binary("tosa.logical_xor", c.bools, ir.Commutative, onIntegers(num.Xor)),
		binary("tosa.logical_left_shift", c.tensor, 0, onIntegers(num.Shl)),
		binary("tosa.logical_right_shift", c.tensor, 0, onIntegers(num.LShr)),
		shiftRight,
		withNaNMode(binary("tosa.maximum", c.tensor, ir.Commutative, maximum)),
		withNaNMode(binary("tosa.minimum", c.tensor, ir.Commutative, minimum)),

		compare("tosa.equal", ir.Commutative, num.FOEQ, num.EQ, num.EQ),
		compare("tosa.greater", 0, num.FOGT, num.SGT, num.UGT),
		compare("tosa.greater_equal", 0, num.FOGE, num.SGE, num.UGE),

		declare(&ir.OpDef{
			Name:     "tosa.select",
			Operands: append(ir.Slots(c.bools, "input1"), ir.Slots(c.tensor, "input2", "input3")...),
			Results:  ir.Slots(c.tensor, "output"),
			Impls:    []any{broadcasts{}},
			Verify:   func(op *ir.Op) error { return verifyKeepsElements(op, 1, 2) },
		}, operator{shapes: broadcastOf(3), run: runSelect}),
		declare(&ir.OpDef{
			Name:     "tosa.mul",
			Operands: append(ir.Slots(c.tensor, "input1", "input2"), ir.One("shift", scalarOf("8-bit signless integer", signless(8)))),
			Results:  ir.Slots(c.tensor, "output"),
			Verify:   verifyMul,
		}, operator{shapes: broadcastOf(2), run: runMul}),
		declare(&ir.OpDef{
			Name:     "tosa.negate",
			Operands: append(ir.Slots(c.tensor, "input1"), ir.Slots(c.zeroPoint, "input1_zp", "output_zp")...),
			Results:  ir.Slots(c.tensor, "output"),
			Verify:   verifyNegate,
		}, operator{shapes: shapeOfInput, run: runNegate}),
		declare(&ir.OpDef{
			Name:     "tosa.cast",
			Operands: ir.Slots(c.tensor, "input"),
			Results:  ir.Slots(c.tensor, "output"),
			Traits:   ir.SameShapes,
		}, operator{shapes: shapeOfInput, run: func(r *run) {
			r.give(r.converted(r.in[0], r.operand(0), r.output(), 0))
		}}),
	}
}

// elementwise declares an operator that applies a kernel to operands which it broadcasts.
func elementwise(name string, operands []ir.Slot, result *ir.Constraint, traits ir.Trait, of kernelOf) *ir.OpDef {
	def := &ir.OpDef{Name: name, Operands: operands, Results: ir.Slots(result, "output"), Traits: traits, Impls: []any{broadcasts{}}}
	return declare(def, operator{shapes: broadcastOf(len(operands)), run: func(r *run) {
		k := of(r.op, r.operand(0))
		if k == nil {
			r.unsupported(r.operand(0).t)
		}
		r.give(r.mapped(r.output().t, r.shapes[0], interp.Kernel{Word: k, Divides: name == "tosa.intdiv"}, r.in...))
	}})
}

// withNaNMode gives an operator the attribute that says whether it prefers a number to a NaN.
func withNaNMode(def *ir.OpDef) *ir.OpDef {
	def.Attrs = append(def.Attrs, nanModeSlot())
	def.Format, def.Syntax = "", nanModeSyntax()
	return def
}

// broadcasts checks that the operands have one rank, and stretch to the shape of the result.
type broadcasts struct{}

func (broadcasts) Check(op *ir.Op) error {
	if op.HasOneType() {
		return nil
	}
	var shape []int64
	for i := range op.NumOperands() {
		other := shapeOf(op.Operand(i))
		if other == nil {
			continue
		}
		if shape == nil {
			shape = other
		}
		var ok bool
		if shape, ok = broadcast(shape, other); !ok {
			return op.Errorf("operands don't have broadcast-compatible shapes")
		}
	}
	result := shapeOf(op.Result(0))
	if shape != nil && result != nil && !ir.CompatibleDims(shape, result[max(len(result)-len(shape), 0):]) {
		return op.Errorf("result type '%s' not broadcast compatible with broadcasted operands's shapes '%s'",
			new(ir.Writer).Shape(result), new(ir.Writer).Shape(shape))
	}
	return verifySameRanks(op)
}

func verifySameRanks(op *ir.Op) error {
	var first []int64
	for i := range op.NumOperands() {
		if shape := shapeOf(op.Operand(i)); first == nil {
			first = shape
		} else if shape != nil && len(shape) != len(first) {
			return op.Errorf("operands don't have matching ranks")
		}
	}
	if result := shapeOf(op.Result(0)); first != nil && result != nil && len(result) != len(first) {
		return op.Errorf("result type has different rank than operands")
	}
	return nil
}

func onFloat(f *num.FloatUnary) kernelOf {
	return func(_ *ir.Op, n number) kernel {
		if !n.isFloat() {
			return nil
		}
		return func(x, _, _ uint64) (uint64, num.Fault) { return f.Word(x, n.format), num.OK }
	}
}

func onInteger(f *num.IntUnary) kernelOf {
	return func(_ *ir.Op, n number) kernel {
		if n.isFloat() {
			return nil
		}
		return func(x, _, _ uint64) (uint64, num.Fault) { return f.Word(x, n.width, 0) }
	}
}

func onIntegers(f *num.IntBinary) kernelOf {
	return func(_ *ir.Op, n number) kernel {
		if n.isFloat() {
			return nil
		}
		return n.binary(nil, f, 0)
	}
}

// oneOver returns the kernel that divides 1 by a function of a float.
func oneOver(divisor func(x, one uint64, f num.Format) uint64) kernelOf {
	return func(_ *ir.Op, n number) kernel {
		if !n.isFloat() {
			return nil
		}
		one := n.fromFloat(1)
		return func(x, _, _ uint64) (uint64, num.Fault) {
			return num.FDiv.Word(one, divisor(x, one, n.format), n.format), num.OK
		}
	}
}

func maximum(op *ir.Op, n number) kernel { return n.maximum(IgnoresNaN(op)) }
func minimum(op *ir.Op, n number) kernel { return n.minimum(IgnoresNaN(op)) }

func power(_ *ir.Op, n number) kernel {
	if !n.isFloat() {
		return nil
	}
	return n.binary(num.Pow, nil, 0)
}

func absolute(op *ir.Op, n number) kernel {
	if n.isFloat() {
		return onFloat(num.FAbs)(op, n)
	}
	return func(x, _, _ uint64) (uint64, num.Fault) {
		if n.unsigned {
			return x, num.OK
		}
		return num.Abs.Word(x, n.width, num.NSW)
	}
}

// With round, the last bit that is shifted out is added to the result.
func arithmeticRightShift(op *ir.Op, n number) kernel {
	if n.isFloat() {
		return nil
	}
	round := op.Flag("round")
	return func(x, y, _ uint64) (uint64, num.Fault) {
		shifted, fault := num.AShr.Word(x, y, n.width, 0)
		if round && y > 0 {
			shifted += x >> (y - 1) & 1
		}
		return shifted & num.Mask(n.width), fault
	}
}

func clampKernel(op *ir.Op, n number) kernel {
	bitsOf := func(a ir.Attr) uint64 {
		if float, ok := a.(*ir.FloatAttr); ok {
			return float.Value.Word()
		}
		return a.(*ir.IntAttr).Value.Uint64()
	}
	low, high := bitsOf(op.Attr("min_val")), bitsOf(op.Attr("max_val"))
	atLeast, atMost := maximum(op, n), minimum(op, n)
	return func(x, _, _ uint64) (uint64, num.Fault) {
		raised, _ := atLeast(x, low, 0)
		return atMost(raised, high, 0)
	}
}

func verifyClamp(op *ir.Op) error {
	t, low, high := storageOf(op.Operand(0)), op.Attr("min_val").(ir.TypedAttr), op.Attr("max_val").(ir.TypedAttr)
	if low.Type() != t || high.Type() != t {
		return op.Errorf("min/max attributes types are incompatible with input/output element types.")
	}
	var reversed bool
	if ir.IsFloat(t) {
		order := low.(*ir.FloatAttr).Value.Cmp(high.(*ir.FloatAttr).Value)
		if order == num.Unordered {
			return op.Errorf("min/max attributes should not be 'NaN', got min_val=%v, max_val=%v", low, high)
		}
		reversed = order == num.Greater
	} else {
		reversed = low.(*ir.IntAttr).Value.Cmp(high.(*ir.IntAttr).Value, !IsUnsigned(t)) > 0
	}
	if reversed {
		return op.Errorf("expected min_val <= max_val, got min_val=%v, max_val=%v", low, high)
	}
	return nil
}

// Only the chosen element can make the result poison.
func runSelect(r *run) {
	r.needSameElements(1, 2)
	out := r.result()
	condition, yes, no := r.Broadcast(r.in[0], out.Shape), r.Broadcast(r.in[1], out.Shape), r.Broadcast(r.in[2], out.Shape)
	r.Parallel(out.Len(), 1, func(start, end int) {
		for i := start; i < end; i++ {
			if condition.IsPoison(i) {
				out.SetPoison(i)
			} else {
				out.Set(i, choose(condition.Bits(i) != 0, yes, no).At(i))
			}
		}
	})
}

func verifyMul(op *ir.Op) error {
	a, b, result := op.Operand(0), op.Operand(1), op.Result(0)
	if ir.IsInt(elemOf(result)) {
		if !ir.IsInt(elemOf(a)) || elemOf(a) != elemOf(b) {
			return op.Errorf("requires the same element type for all operands")
		}
		if ir.BitWidth(elemOf(a)) > ir.BitWidth(elemOf(result)) {
			return op.Errorf("invalid data type size for operands or result")
		}
	} else {
		if elemOf(a) != elemOf(result) || elemOf(b) != elemOf(result) {
			return op.Errorf("requires the same element type for all operands and results")
		}
		if shift, ok := constantScalar(op.Operand(2), true); ok && shift != 0 {
			return op.Errorf("require shift to be 0 for float type")
		}
	}
	if x, y := shapeOf(a), shapeOf(b); x != nil && y != nil {
		if len(x) != len(y) {
			return op.Errorf("a and b operands don't have matching ranks, got %d and %d", len(x), len(y))
		}
		if _, ok := broadcast(x, y); !ok {
			return op.Errorf("a and b operands don't have broadcast-compatible shapes, got '%v' and '%v'", a.Type(), b.Type())
		}
	}
	for i, name := range []string{"a", "b"} {
		if in, out := shapeOf(op.Operand(i)), shapeOf(result); in != nil && out != nil && len(in) != len(out) {
			return op.Errorf("result type has different rank than %s, got %d vs %d", name, len(out), len(in))
		}
	}
	return nil
}

// With a shift, which only i32 may have, the result is the product over 2^shift, rounded half up.
func runMul(r *run) {
	in, out, shift := r.operand(0), r.output(), r.scalar(2)
	if shift == 0 {
		r.giveMapped(out.multiply(), r.converted(r.in[0], in, out, 0), r.converted(r.in[1], in, out, 0))
		return
	}
	if shift > 63 || in.isFloat() || in.width != 32 {
		r.Undefined("'tosa.mul' cannot shift a product of '%v' by %d", in.t, int8(shift))
	}
	r.giveMapped(func(x, y, _ uint64) (uint64, num.Fault) {
		return out.exact((in.value(x)*in.value(y)>>(shift-1) + 1) >> 1)
	}, r.in[0], r.in[1])
}

func verifyNegate(op *ir.Op) error {
	if err := verifyKeepsElements(op, 0); err != nil {
		return err
	}
	if !compatible(shapeOf(op.Operand(0)), shapeOf(op.Result(0))) {
		return op.Errorf("requires the same shape for input1 and output")
	}
	return verifyZeroPoints(op, zeroPoint{"input1", op.Operand(0), op.Operand(1)}, zeroPoint{"output", op.Result(0), op.Operand(2)})
}

// An integer is negated in at least 32 bits, and then saturates.
func runNegate(r *run) {
	r.needSameElements(0)
	n, offset := r.output(), r.zeroPoint(1)+r.zeroPoint(2)
	k := func(x, _, _ uint64) (uint64, num.Fault) { return n.clip(offset - n.value(x)), num.OK }
	if n.isFloat() {
		k = onFloat(num.FNeg)(r.op, n)
	} else if n.width >= 32 && !n.unsigned {
		k = func(x, _, _ uint64) (uint64, num.Fault) { return num.Sub.Word(0, x, n.width, num.NSW) }
	} else if n.unsigned && n.width != 8 {
		k = func(_, _, _ uint64) (uint64, num.Fault) { return 0, num.OK }
	}
	r.giveMapped(k, r.in[0])
}

// zeroPoint pairs a tensor with the operand that says which of its values stands for zero.
type zeroPoint struct {
	name          string
	tensor, value *ir.Value
}

// verifyZeroPoints checks the types of zero points, and then those that are constant.
func verifyZeroPoints(op *ir.Op, points ...zeroPoint) error {
	for _, p := range points {
		if want, have := storageOf(p.tensor), storageOf(p.value); want != have {
			format := "expect both %s and its zero point are the same element type, got '%v' and '%v'"
			if op.Name() == "tosa.matmul" {
				format = "expect input %s and %[1]s_zp have the same element type, got '%v' and '%v'"
			}
			return op.Errorf("%s", fmt.Sprintf(format, p.name, want, have))
		}
	}
	i := slices.IndexFunc(points, func(p zeroPoint) bool {
		value, known := constantScalar(p.value, true)
		return known && value != 0 && !isIntOfWidth(elemOf(p.value), 8)
	})
	if i >= 0 {
		return op.Errorf("%s zero point must be zero for non-int8 integer types", points[i].name)
	}
	return nil
}

// constantScalar returns the first element of a constant tensor. Any float other than zero gives -1.
func constantScalar(v *ir.Value, signed bool) (int64, bool) {
	dense, ok := v.Constant().(*ir.DenseAttr)
	if !ok || dense.Len() == 0 || !ir.IsIntOrFloat(dense.ShapedType().Elem()) {
		return 0, false
	}
	if ir.IsFloat(dense.ShapedType().Elem()) {
		return choose[int64](dense.FloatAt(0).IsZero(), 0, -1), true
	}
	return dense.IntAt(0).Resize(64, signed).Int64(), true
}
