package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// A palette proposes types, attributes and constants. One program keeps to a few, so that its
// operations fit together.
type palette struct {
	*rand.Rand
	usual ir.Type // a scalar or an array, whose shape most types have
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func newPalette(random *rand.Rand) palette {
	p := palette{Rand: random}
	p.usual = oneOf(random, p.scalarType(), p.anyType())
	return p
}

func (p palette) scalarType() ir.Type {
	if p.IntN(12) == 0 {
		complexType, _ := ir.Complex(oneOf(p.Rand, ir.F32, ir.F64))
		return oneOf[ir.Type](p.Rand, complexType, complexType, ir.Int(3), ir.Int(65), ir.Int(128), ir.Float(num.F80), ir.Float(num.F8E4M3FN))
	}
	return oneOf[ir.Type](p.Rand, ir.I1, ir.I8, ir.Int(16), ir.I32, ir.I32, ir.I64, ir.Index, ir.F32, ir.F32, ir.F32, ir.F64, ir.F16, ir.BF16)
}

// arrayType returns a vector, a tensor or a memref, or else its element.
func (p palette) arrayType(shape []int64, elem ir.Type) ir.Type {
	switch p.IntN(5) {
	case 0, 1:
		if t, err := ir.Vector(shape, elem); err == nil {
			return t
		}
	case 2, 3:
		if t, err := ir.Tensor(shape, elem, nil); err == nil {
			return t
		}
	default:
		if t, err := ir.MemRef(shape, elem, nil, nil); err == nil {
			return t
		}
	}
	return elem
}

func (p palette) anyType() ir.Type {
	shape := make([]int64, oneOf(p.Rand, 0, 1, 1, 1, 2, 2, 3, 4))
	for i := range shape {
		shape[i] = oneOf[int64](p.Rand, 1, 1, 1, 2, 2, 2, 3, 4, 4, 4, ir.Dynamic, 0)
	}
	return p.arrayType(shape, p.scalarType())
}

// typeLike returns a type that has something in common with another.
func (p palette) typeLike(t ir.Type) ir.Type {
	shaped, isShaped := t.(ir.Shaped)
	kind := p.IntN(8)
	switch {
	case !isShaped && kind < 6:
		return p.scalarType()
	case !isShaped || !shaped.Ranked():
		return p.arrayType(ir.ShapeOf(p.anyType()), ir.ElemOrSelf(t))
	case kind == 0:
		return shaped.Elem()
	case kind == 1:
		return p.arrayType(shaped.Shape(), shaped.Elem())
	}
	other, err := shaped.WithElem(p.scalarType())
	if kind < 4 {
		other, err = shaped.WithShape(p.shapeLike(shaped.Shape()))
	}
	if err != nil {
		return t
	}
	return other
}

func (p palette) shapeLike(shape []int64) []int64 {
	if len(shape) == 0 || p.IntN(4) == 0 {
		return oneOf(p.Rand, []int64{1}, slices.Insert(shape, 0, oneOf[int64](p.Rand, 1, 2)))
	}
	i := p.IntN(len(shape))
	if shape[i] == ir.Dynamic || p.IntN(4) == 0 {
		return slices.Delete(shape, i, i+1)
	}
	shape[i] = oneOf(p.Rand, 1, shape[i]*2, shape[i]/2)
	return shape
}

// typeFor returns a type that meets a constraint, or nil. It prefers the model, which may be nil.
func (p palette) typeFor(c *ir.Constraint, model ir.Type) ir.Type {
	if c.Only != nil {
		return c.Only()
	}
	if model == nil {
		model = p.usual
	}
	if c.Match(model) && p.IntN(4) > 0 {
		return model
	}
	const guesses = 24
	for i := range 2 * guesses {
		t := p.typeLike(model)
		if i >= guesses {
			t = oneOf(p.Rand, p.scalarType(), p.anyType(), p.anyType())
		}
		if c.Match(t) {
			return t
		}
	}
	return nil
}

// isBuiltin reports whether a type is a number or an array of numbers.
func isBuiltin(t ir.Type) bool {
	elem := ir.ElemOrSelf(t)
	return ir.IsIntOrIndexOrFloat(elem) || ir.Is[*ir.ComplexType](elem)
}

// rankOf is 0 for a type that has no rank, and for nil.
func rankOf(t ir.Type) int {
	if shaped, ok := t.(ir.Shaped); ok && shaped.Ranked() {
		return len(shaped.Shape())
	}
	return 0
}

// edgeFloat returns a number at which rounding, conversion or an elementary function changes its ways.
func (p palette) edgeFloat(f num.Format) num.Float {
	whole := math.Ldexp(1, f.Precision()-1) // from here on, every number is an integer
	x := oneOf(p.Rand, 0, 0, 1, 1, 2, 3, 4, 0.5, 0.25, 1.5, 2.5, 0.5-0.25/whole, 100, whole-0.5, whole+1, 1<<31, 1<<63, 1e30,
		math.Inf(1), math.NaN(), float64(p.IntN(200))/8)
	if p.IntN(3) == 0 {
		x = -x
	}
	if p.IntN(16) == 0 {
		return oneOf(p.Rand, f.Largest(false), f.Largest(true), num.FromWord(f, 1))
	}
	return num.FromFloat64(f, x)
}

func (p palette) edgeInt(t ir.Type) num.Int {
	if ir.IsIndex(t) {
		return num.NewInt(ir.IndexWidth, oneOf[int64](p.Rand, 0, 0, 0, 1, 1, 2, 3, -1))
	}
	bits := ir.BitWidth(t)
	return oneOf(p.Rand, num.Zero(bits), num.NewInt(bits, 1), num.NewInt(bits, 2), num.AllOnes(bits), num.MinSigned(bits),
		num.MaxSigned(bits), num.NewInt(bits, int64(bits-1)), num.NewInt(bits, p.Int64N(40)-20))
}

// constant returns a value that arith.constant takes, or nil if there is none of that type.
func (p palette) constant(t ir.Type) ir.TypedAttr {
	switch {
	case ir.IsFloat(t):
		return ir.NewFloat(p.edgeFloat(ir.FloatFormat(t)))
	case ir.IsSignlessIntOrIndex(t):
		return ir.NewInt(t, p.edgeInt(t))
	}
	shaped, ok := t.(ir.Shaped)
	if !ok || ir.IsMemRef(t) || !ir.HasStaticShape(t) || p.constant(shaped.Elem()) == nil {
		return nil
	}
	n, _ := ir.NumElements(t)
	if n > mostElements || ir.IsScalable(t) || n > 0 && p.IntN(2) == 0 {
		n = 1
	}
	dense, err := ir.DenseOf(shaped, mapped(upTo(int(n)), func(int) ir.Attr { return p.constant(shaped.Elem()) })...)
	if err != nil {
		return nil
	}
	return dense
}

// attrFor returns an attribute of a kind, or nil. Its sizes and types follow the model, which may be nil.
func (p palette) attrFor(kind *ir.AttrKind, model ir.Type) ir.Attr {
	if kind.Enum != nil {
		return kind.Enum.Attr(oneOf(p.Rand, kind.Enum.Cases...).Value)
	}
	if model == nil {
		model = p.usual
	}
	rank := rankOf(model)
	small := func(int) int64 { return int64(p.IntN(max(2, rank))) }
	list := mapped(upTo(oneOf(p.Rand, rank, rank, 1, 2)), small)
	if p.IntN(2) == 0 {
		list = mapped(p.Perm(rank), func(dim int) int64 { return int64(dim) })
	}
	candidates := []ir.Attr{
		ir.Unit, ir.Bool(p.IntN(2) == 0), ir.IntOf(ir.I32, small(0)), ir.IntOf(ir.I64, small(0)), ir.IntOf(ir.Index, small(0)),
		p.constant(ir.F32), p.constant(ir.F64), p.constant(model), p.constant(ir.ElemOrSelf(model)),
		ir.I32Array(list), ir.I64Array(list), ir.Array(mapped(list, func(n int64) ir.Attr { return ir.IntOf(ir.I64, n) })...),
		affinemap.Identity(rank), ir.TypeOf(ir.ElemOrSelf(model)), ir.Str("a"),
	}
	candidates = slices.DeleteFunc(candidates, func(a ir.Attr) bool { return a == nil || !kind.Accepts(a) })
	if len(candidates) == 0 {
		return nil
	}
	return oneOf(p.Rand, candidates...)
}
