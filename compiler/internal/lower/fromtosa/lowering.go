package fromtosa

import (
	"fmt"
	gomath "math"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/quant"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// lowering is the state of one run of a pass, and of the operation that it is at.
type lowering struct {
	*ir.Builder
	options
	symbols     ir.Symbols
	shared      map[placed]*ir.Value
	shapeValues map[*ir.Value][]ir.Mixed // the sizes in each value of a shape type

	op         *ir.Op
	in         []*ir.Value              // its operands, with the most exact types that are known
	shape      []int64                  // what is known about the shape of its results
	knownSizes map[*ir.Value][]ir.Mixed // of the tensors with a dynamic shape that it has used
	refused    string                   // why it cannot be lowered
}

// elements is a set of element types.
type elements uint8

const (
	anyElements elements = iota
	numbers
	floats
	integers
)

func (e elements) allow(t ir.Type) bool {
	return [...]bool{true, ir.IsIntOrFloat(t), ir.IsFloat(t), ir.IsInt(t)}[e]
}

// refuse notes why the operation cannot be lowered. Its result is for the rule to return.
func (l *lowering) refuse(format string, args ...any) *ir.Value {
	if l.refused == "" {
		l.refused = fmt.Sprintf(format, args...)
	}
	return nil
}

func (l *lowering) apply(op *ir.Op, r rule) error {
	l.op, l.in, l.Loc = op, l.in[:0], op.Loc
	l.SetBefore(op)
	clear(l.knownSizes)
	for i := range op.NumOperands() {
		l.in = append(l.in, exact(op.Operand(i)))
	}
	var results []*ir.Value
	if r.replace != nil {
		results = r.replace(l)
	} else if l.prepare(r.elems) {
		results = []*ir.Value{l.castTo(r.build(l), op.Type())}
	}
	if l.refused != "" {
		return refusal(op, l.refused)
	}
	op.ReplaceUses(results...)
	op.Erase()
	return nil
}

// exact looks through a cast that only forgets sizes or a rank.
func exact(v *ir.Value) *ir.Value {
	if cast := v.DefinedBy(tensor.Cast); cast != nil {
		if source := cast.Operand(0); !isRanked(v) || isRanked(source) && shaped.HasStaticNumbersOf(shapeOf(source), shapeOf(v)) {
			return source
		}
	}
	return v
}

// prepare applies an operator's shape rule, and reports whether it can be lowered.
func (l *lowering) prepare(allowed elements) bool {
	for i, v := range l.in {
		if ir.IsTensor(v.Type()) && !isRanked(v) && !l.isScalarOperand(i) {
			l.refuse("operand #%d has no rank; --tosa-infer-shapes may find it", i)
		}
	}
	if t := l.elem(0); !allowed.allow(t) || allowed != anyElements && !numbers.allow(l.resultElem()) {
		l.refuse("it is not defined from '%v' to '%v'", t, l.resultElem())
	}
	shapes, err := tosa.ResultShapes(l.op, ir.TypesOf(l.in))
	if err != nil {
		l.refuse("%v", err)
	}
	if l.refused != "" {
		return false
	}
	l.shape = shapes[0]
	return true
}

// isScalarOperand reports whether an operand is a zero point, or something else with one element.
func (l *lowering) isScalarOperand(i int) bool {
	name := l.op.Def.Operands[min(i, len(l.op.Def.Operands)-1)].Name
	return strings.HasSuffix(name, "_zp") || name == "shift" || name == "pad_const"
}

// castTo gives a tensor the type of the value that it stands for.
func (l *lowering) castTo(v *ir.Value, t ir.Type) *ir.Value {
	if v == nil || v.Type() == t {
		return v
	}
	if !tensor.CanCast(v.Type(), t) {
		return l.refuse("it gives '%v' where its type says '%v'", v.Type(), t)
	}
	return tensor.CastTo(l.Builder, v, t)
}

func isRanked(v *ir.Value) bool { return ir.Is[*ir.TensorType](v.Type()) }

func shapeOf(v *ir.Value) []int64 { return ir.ShapeOf(v.Type()) }

func elemOf(v *ir.Value) ir.Type { return ir.ElemOrSelf(v.Type()) }

// numberOf returns the type of number that an element is, with its sign. A quantized one is its integer.
func numberOf(elem ir.Type) ir.Type {
	if quant.IsQuantized(elem) {
		return ir.StorageOf(elem)
	}
	return elem
}

// elem returns the type of number in an operand, and resultElem that in the first result.
func (l *lowering) elem(operand int) ir.Type { return numberOf(elemOf(l.in[operand])) }
func (l *lowering) resultElem() ir.Type      { return numberOf(elemOf(l.op.Result(0))) }

// signless returns the type in which arith computes with an element.
func signless(elem ir.Type) ir.Type {
	if t := ir.StorageOf(elem); ir.IsInt(t) {
		return ir.Int(ir.BitWidth(t))
	}
	return elem
}

// retyped returns a scalar as another type with the same bits.
func (l *lowering) retyped(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return l.NewAs(ir.UnrealizedCast, t, v)
}

// element reads an element as a signless number.
func (l *lowering) element(v *ir.Value, indices ...*ir.Value) *ir.Value {
	return l.retyped(l.New(tensor.Extract, append([]*ir.Value{v}, indices...)...), signless(elemOf(v)))
}

// onlyElement reads a tensor that has one element, with that element's own type.
func (l *lowering) onlyElement(v *ir.Value) *ir.Value {
	if dense, ok := v.Constant().(*ir.DenseAttr); ok && dense.IsSplat() && ir.IsIntOrFloat(elemOf(v)) {
		return l.retyped(l.constant(ir.Scalar(signless(elemOf(v)), dense.PartAt(0, 0))), elemOf(v))
	}
	if !isRanked(v) {
		v = tensor.CastTo(l.Builder, v, ir.Must(ir.Tensor([]int64{1}, elemOf(v), nil)))
	}
	operands := []*ir.Value{v}
	for range shapeOf(v) {
		operands = append(operands, l.index(0))
	}
	return l.New(tensor.Extract, operands...)
}

// scalar reads an operand that has one element, as a signless number.
func (l *lowering) scalar(operand int) *ir.Value {
	return l.retyped(l.onlyElement(l.in[operand]), signless(elemOf(l.in[operand])))
}

// isZero reports whether an operand is known to hold only zeros.
func (l *lowering) isZero(operand int) bool {
	dense, ok := l.in[operand].Constant().(*ir.DenseAttr)
	return ok && dense.IsSplat() && !dense.IsStrings() && dense.PartAt(0, 0).IsZero()
}

// zeroPoint reads a zero point as an integer of type t. It returns nil for one that must be zero.
func (l *lowering) zeroPoint(operand int, t ir.Type) *ir.Value {
	if from := l.elem(operand); ir.IsInt(from) && ir.BitWidth(from) == 8 && !l.isZero(operand) {
		return l.convert(l.scalar(operand), from, t)
	}
	return nil
}

// placed names a constant, or by its type an empty tensor, in a block.
type placed struct {
	block *ir.Block
	what  ir.Entity
}

// once builds a value that needs no operand once for a block, at its start.
func (l *lowering) once(what ir.Entity, build func(b *ir.Builder) *ir.Value) *ir.Value {
	key := placed{l.op.Block(), what}
	if l.shared[key] == nil {
		b := ir.Before(key.block.First())
		b.Loc = l.Loc
		l.shared[key] = build(b)
	}
	return l.shared[key]
}

func (l *lowering) constant(value ir.TypedAttr) *ir.Value {
	return l.once(value, func(b *ir.Builder) *ir.Value { return arith.NewConstant(b, value) })
}

func (l *lowering) zero(t ir.Type) *ir.Value             { return l.constant(arith.Zero(t)) }
func (l *lowering) float(t ir.Type, x float64) *ir.Value { return l.constant(ir.FloatOf(t, x)) }
func (l *lowering) integer(t ir.Type, n int64) *ir.Value { return l.constant(arith.IntLike(t, n)) }
func (l *lowering) index(n int64) *ir.Value              { return l.integer(ir.Index, n) }

// like builds an integer of another value's type.
func (l *lowering) like(v *ir.Value, n int64) *ir.Value { return l.integer(v.Type(), n) }

func (l *lowering) compare(p num.IntPredicate, x, y *ir.Value) *ir.Value {
	return arith.NewCmpI(l.Builder, p, x, y)
}

// counters builds the position of the innermost linalg.generic along its first loops.
func (l *lowering) counters(loops int) []*ir.Value {
	counters := make([]*ir.Value, loops)
	for dim := range counters {
		counters[dim] = l.counter(dim)
	}
	return counters
}

func (l *lowering) counter(dim int) *ir.Value {
	return l.Create(linalg.Index, ir.Spec{Attrs: []ir.NamedAttr{ir.Named("dim", ir.IntOf(ir.I64, int64(dim)))}}).Result(0)
}

// generic builds a linalg.generic whose body gets and gives signless numbers.
func (l *lowering) generic(maps []*affinemap.Map, inputs []*ir.Value, init *ir.Value, body func(x []*ir.Value) *ir.Value) *ir.Value {
	result := linalg.NewGeneric(l.Builder, maps, inputs, init, func(args []*ir.Value) *ir.Value {
		x := make([]*ir.Value, len(args))
		for i, arg := range args {
			x[i] = arg
			if i < len(inputs) {
				x[i] = l.retyped(arg, signless(arg.Type()))
			}
		}
		return l.retyped(body(x), elemOf(init))
	})
	return l.sized(result, l.knownSizes[init])
}

func (l *lowering) empty(sizes []ir.Mixed, elem ir.Type) *ir.Value {
	if slices.ContainsFunc(sizes, isNegative) {
		l.refuse("a size is negative, or overflows 64 bits")
		sizes = slices.Repeat([]ir.Mixed{known(1)}, len(sizes))
	}
	if t := tensorOf(sizes, elem); ir.HasStaticShape(t) {
		return l.once(t, func(b *ir.Builder) *ir.Value { return tensor.NewEmpty(b, sizes, elem) })
	}
	return l.sized(tensor.NewEmpty(l.Builder, sizes, elem), sizes)
}

// filled builds a tensor with one value everywhere.
func (l *lowering) filled(sizes []ir.Mixed, value *ir.Value) *ir.Value {
	return l.sized(linalg.New(l.Builder, linalg.Fill, []*ir.Value{value}, l.empty(sizes, value.Type())), sizes)
}

func (l *lowering) zeros(sizes []ir.Mixed, elem ir.Type) *ir.Value {
	return l.filled(sizes, l.zero(signless(elem)))
}

// each computes a tensor element by element. The inputs are aligned with its last dimensions, and
// are repeated along those where their size is 1.
func (l *lowering) each(sizes []ir.Mixed, elem ir.Type, inputs []*ir.Value, body func(x []*ir.Value) *ir.Value) *ir.Value {
	rank := len(sizes)
	identity := affinemap.Identity(rank)
	var maps []*affinemap.Map
	var mapped []*ir.Value
	// No affine map can read an input that is repeated or not, depending on a size that is not known
	// yet. For those this has the factor of each counter, 0 or 1, and the body reads them itself.
	factors := make([][]*ir.Value, len(inputs))
	for i, input := range inputs {
		if m := l.broadcastMap(input, sizes, identity); m != nil {
			maps, mapped = append(maps, m), append(mapped, input)
			continue
		}
		for _, size := range l.sizes(input) {
			factors[i] = append(factors[i], l.value(l.calculate(arith.MinUI, l.calculate(arith.SubI, size, known(1)), known(1))))
		}
	}
	return l.generic(append(maps, identity), mapped, l.empty(sizes, elem), func(given []*ir.Value) *ir.Value {
		x := make([]*ir.Value, len(inputs))
		for i, input := range inputs {
			if factors[i] == nil {
				x[i], given = given[0], given[1:]
				continue
			}
			indices := make([]*ir.Value, len(factors[i]))
			for dim, factor := range factors[i] {
				indices[dim] = l.New(arith.MulI, l.counter(rank-len(indices)+dim), factor)
			}
			x[i] = l.element(input, indices...)
		}
		return body(x)
	})
}

// broadcastMap returns the map that stretches an input to some sizes, or nil if none is known to.
func (l *lowering) broadcastMap(input *ir.Value, sizes []ir.Mixed, identity *affinemap.Map) *affinemap.Map {
	if ir.HasStaticShape(input.Type()) && slices.EqualFunc(sizes, shapeOf(input), shaped.Is) {
		return identity
	}
	own := l.sizes(input)
	first := len(sizes) - len(own)
	exprs := affinemap.Dims(first, len(sizes))
	for dim, size := range own {
		switch {
		case shaped.Same(size, sizes[first+dim]):
		case shaped.Is(size, 1):
			exprs[dim] = affinemap.Const(0)
		case shapeOf(input)[dim] == ir.Dynamic:
			return nil
		}
	}
	return affinemap.New(len(sizes), 0, exprs...)
}

// giveEach is each for the operation's result.
func (l *lowering) giveEach(sizes []ir.Mixed, inputs []*ir.Value, body func(x []*ir.Value) *ir.Value) *ir.Value {
	return l.each(sizes, elemOf(l.op.Result(0)), inputs, body)
}

// converted returns a tensor as one of another element type, less a zero point, which may be nil.
func (l *lowering) converted(v *ir.Value, to ir.Type, zeroPoint *ir.Value) *ir.Value {
	if elemOf(v) == to && zeroPoint == nil {
		return v
	}
	return l.each(l.sizes(v), to, []*ir.Value{v}, func(x []*ir.Value) *ir.Value {
		result := l.convert(x[0], numberOf(elemOf(v)), numberOf(to))
		if zeroPoint != nil {
			return l.New(arith.SubI, result, zeroPoint)
		}
		return result
	})
}

// byKind picks the operation for a type of number.
func byKind(t ir.Type, float, signed, unsigned *ir.OpDef) *ir.OpDef {
	switch {
	case ir.IsFloat(t):
		return float
	case tosa.IsUnsigned(t):
		return unsigned
	}
	return signed
}

func (l *lowering) add(x, y *ir.Value) *ir.Value {
	return l.New(byKind(x.Type(), arith.AddF, arith.AddI, arith.AddI), x, y)
}

func (l *lowering) subtract(x, y *ir.Value) *ir.Value {
	return l.New(byKind(x.Type(), arith.SubF, arith.SubI, arith.SubI), x, y)
}

func (l *lowering) multiply(x, y *ir.Value) *ir.Value {
	return l.New(byKind(x.Type(), arith.MulF, arith.MulI, arith.MulI), x, y)
}

// limits returns the least and the greatest integer of a width.
func limits(width int, unsigned bool) (low, high num.Int) {
	if unsigned {
		return num.Zero(width), num.AllOnes(width)
	}
	return num.MinSigned(width), num.MaxSigned(width)
}

// clip narrows a signed integer to the nearest one of a width.
func (l *lowering) clip(x *ir.Value, width int, unsigned bool) *ir.Value {
	wide := ir.BitWidth(x.Type())
	bound := func(n num.Int) *ir.Value {
		return l.constant(ir.Scalar(x.Type(), n.Resize(wide, !unsigned)))
	}
	low, high := limits(width, unsigned)
	if width < wide || unsigned {
		x = l.New(arith.MaxSI, x, bound(low))
	}
	if width < wide {
		x = l.New(arith.MinSI, x, bound(high))
	}
	return arith.CastInt(l.Builder, x, ir.Int(width), true)
}

// convert does what tosa.cast does to a signless scalar, given types that have their signs.
func (l *lowering) convert(x *ir.Value, from, to ir.Type) *ir.Value {
	switch {
	case from == to:
		return x
	case signless(to) == ir.Type(ir.I1) && ir.IsFloat(from):
		return arith.NewCmpF(l.Builder, num.FUNE, x, l.zero(from))
	case signless(to) == ir.Type(ir.I1):
		return l.compare(num.NE, x, l.like(x, 0))
	case ir.IsFloat(from) && ir.IsInt(to):
		return l.saturate(x, to)
	}
	if result := linalg.Convert(l.Builder, x, signless(to), !tosa.IsUnsigned(from)); result != nil {
		return result
	}
	// Two floats of one width meet in a wider one.
	return linalg.Convert(l.Builder, linalg.Convert(l.Builder, x, ir.F32, true), to, true)
}

// saturate rounds a float to the nearest integer of a type. The greatest integer may not be a float,
// but the power of two after it is.
func (l *lowering) saturate(x *ir.Value, to ir.Type) *ir.Value {
	if ir.BitWidth(x.Type()) < 32 {
		x = l.NewAs(arith.ExtF, ir.F32, x)
	}
	unsigned := tosa.IsUnsigned(to)
	low, high := limits(ir.BitWidth(to), unsigned)
	beyond, lowest := gomath.Ldexp(1, high.BitLen()), 0.0
	if !low.IsZero() {
		lowest = -beyond
	}
	rounded := l.New(arith.MaximumF, l.New(math.RoundEven, x), l.float(x.Type(), lowest))
	tooGreat := arith.NewCmpF(l.Builder, num.FOGE, rounded, l.float(x.Type(), beyond))
	greatest := l.constant(ir.Scalar(signless(to), high))
	return l.New(arith.Select, tooGreat, greatest, linalg.Convert(l.Builder, rounded, signless(to), !unsigned))
}
