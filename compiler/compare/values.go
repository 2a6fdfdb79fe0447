package compare

import (
	"math"
	"math/rand/v2"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// maxElements bounds one generated array, and maxFields one aggregate.
const (
	maxElements = 1 << 26
	maxFields   = 1 << 20
)

// style is the kind of numbers that an input has.
type style uint8

const (
	// Each of the first five gives every number the same value: 0, 1, -1, and two extremes.
	zeros style = iota
	ones
	_
	_
	_
	small      // numbers that keep loops short, indices within bounds and sums exact
	signed     // the same, but integers may be negative
	ordinary   // floats of moderate size that use all of their digits, and signed integers
	mixed      // edge values, the program's constants and random numbers
	constant   // mostly the program's constants and their neighbours
	enumerated // the bits of the input's seed, in turn
)

// generator makes values.
type generator struct {
	*interp.Machine
	*input
	source rand.PCG
	random *rand.Rand
	unused uint64 // the bits that an enumerated input has left
}

// generatorFor returns the runner's one generator, set to make the values for one purpose.
func (r *runner) generatorFor(purpose uint64) *generator {
	g := &r.generator
	if g.random == nil {
		g.random = rand.New(&g.source)
	}
	g.Machine, g.input, g.unused = r.Machine, r.input, r.input.seed
	g.source.Seed(r.input.seed, purpose)
	return g
}

func (g *generator) values(types []ir.Type) []interp.Value {
	values := make([]interp.Value, len(types))
	for i, t := range types {
		values[i] = g.value(t)
	}
	return values
}

// value makes a value of any type. Its dynamic dimensions all have the input's usual size.
func (g *generator) value(t ir.Type) interp.Value {
	if custom, ok := t.(Type); ok {
		return custom.MakeValue(g.Machine, g.random)
	}
	switch t := ir.StorageOf(t).(type) {
	case *ir.IntegerType, *ir.IndexType:
		return interp.FromBits(g.integer(g.Width(t)))
	case *ir.FloatType:
		return interp.FromBits(g.float(t.Format).Bits())
	case *ir.NoneType:
		return interp.Value{}
	case *ir.ComplexType:
		return interp.Fields(g.value(t.Elem), g.value(t.Elem))
	case *ir.OpaqueType:
		return interp.Value{Bits: uint64(g.random.Uint32())}
	case layout.Pointer:
		return interp.Value{Bits: g.pointee().Data}
	case layout.Aggregate:
		return g.aggregate(t, maxFields)
	case ir.Shaped:
		v, _ := g.shaped(t, g.usualShape(t))
		return v
	}
	g.Unsupported("there is no way to make a value of type '%v'", t)
	return interp.Value{}
}

func (g *generator) usualShape(t ir.Shaped) []int64 {
	if !t.Ranked() {
		return []int64{g.usualSize}
	}
	shape := g.ShapeOf(t)
	for i, size := range shape {
		if size == ir.Dynamic {
			shape[i] = g.usualSize
		}
	}
	return shape
}

// shaped makes a vector, a tensor or a memref. For a memref that is a view of a larger buffer, it
// returns that too.
func (g *generator) shaped(t ir.Shaped, shape []int64) (v interp.Value, whole *interp.MemRef) {
	if ir.IsMemRef(t) {
		view, whole := g.memRef(t, shape)
		return interp.Value{Ref: view}, whole
	}
	array := g.array(t.Elem(), shape)
	if t, ok := t.(interp.Constrained); ok {
		array = t.Constrain(g.Machine, array)
	}
	return array.Value(), nil
}

// aggregate shares an allowance of elements among the fields, so that a huge nest is refused at once.
func (g *generator) aggregate(t layout.Aggregate, allowance int) interp.Value {
	if t.NumFields() > allowance {
		g.Unsupported("an argument has too many fields")
	}
	fields := make([]interp.Value, t.NumFields())
	for i := range fields {
		field := t.Field(i)
		if inner, ok := field.(layout.Aggregate); ok {
			fields[i] = g.aggregate(inner, allowance/len(fields))
		} else {
			fields[i] = g.value(field)
		}
	}
	return interp.Fields(fields...)
}

// array makes elements. A large array repeats itself, with a period that is prime so as to fit no shape.
func (g *generator) array(elem ir.Type, shape []int64) *interp.Array {
	const period = 4099
	if n, ok := ir.ShapeProduct(shape); !ok || n > maxElements {
		g.Unsupported("a value of the shape %v has more than the limit of %d elements", shape, maxElements)
	}
	if ir.IsMemRef(elem) { // each takes another size once it is lowered
		g.Unsupported("there is no way to make elements of type '%v'", elem)
	}
	array := g.NewZeros(elem, shape)
	if g.zeroSingles && array.Len() == 1 && isNumber(elem) {
		return array
	}
	for i := range min(array.Len(), period) {
		array.Set(i, g.value(elem))
	}
	for done := period; done < array.Len(); done *= 2 {
		array.CopyFrom(done, array, 0, min(done, array.Len()-done))
	}
	if g.poisons && array.Len() > 0 && g.random.IntN(2) == 0 {
		array.SetPoison(g.random.IntN(array.Len()))
	}
	return array
}

// nextBits returns the next number of an enumerated input.
func (g *generator) nextBits(width int) num.Int {
	n := num.NewUint(width, g.unused)
	g.unused >>= width
	return n
}

func (g *generator) integer(width int) num.Int {
	switch kind := g.random.IntN(8); {
	case g.style < small:
		return edgeInteger(width, int(g.style))
	case g.style == enumerated:
		return g.nextBits(width)
	case g.style == small:
		return num.NewInt(width, g.random.Int64N(g.bound))
	case g.style == signed || g.style == ordinary:
		return num.NewInt(width, g.random.Int64N(2*g.bound+1)-g.bound)
	case (kind < 2 || g.style == constant && kind < 7) && len(g.constants.integers) > 0:
		return num.NewInt(width, pick(g.random, g.constants.integers)+g.random.Int64N(3)-1)
	case kind < 4:
		return edgeInteger(width, g.random.IntN(edgeIntegers))
	case kind < 6:
		return num.NewInt(width, g.random.Int64N(41)-20)
	case kind == 6: // of any length
		return g.bits(width).LShr(g.random.IntN(max(width, 1)))
	}
	return g.bits(width)
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// How many edge values there are.
const (
	edgeIntegers = 9
	edgeFloats   = 11
)

func edgeInteger(width, which int) num.Int {
	switch which {
	case 0, 1:
		return num.NewInt(width, int64(which))
	case 2:
		return num.AllOnes(width)
	case 3:
		return num.MinSigned(width)
	case 4:
		return num.MaxSigned(width)
	case 5:
		return num.MinSigned(width).Add(num.NewInt(width, 1))
	case 6:
		return num.NewInt(width, int64(width))
	case 7:
		return num.NewInt(width, -2)
	}
	return num.NewInt(width, 1).Shl(width / 2)
}

func (g *generator) bits(width int) num.Int {
	if width <= 64 {
		return num.NewUint(width, g.random.Uint64())
	}
	bytes := make([]byte, (width+7)/8)
	for i := range bytes {
		bytes[i] = byte(g.random.Uint32())
	}
	return num.FromBytes(width, bytes)
}

func (g *generator) float(f num.Format) num.Float {
	switch kind := g.random.IntN(8); {
	case g.style < small:
		return edgeFloat(f, int(g.style))
	case g.style == enumerated:
		return num.FromBits(f, g.nextBits(f.Width()))
	case g.style == ordinary:
		return num.FromFloat64(f, 2*g.random.NormFloat64())
	case g.style == small || g.style == signed:
	case (kind < 1 || g.style == constant && kind < 7) && len(g.constants.floats) > 0:
		return neighbour(num.FromFloat64(f, pick(g.random, g.constants.floats)), g.random.Int64N(3)-1)
	case kind < 4:
		return edgeFloat(f, g.random.IntN(edgeFloats))
	case kind < 6:
		return num.FromFloat64(f, math.Ldexp(g.random.NormFloat64(), g.random.IntN(24)-8))
	case kind == 6 && g.random.IntN(2) == 0: // around the limits of the integers
		return num.FromFloat64(f, math.Ldexp(g.random.NormFloat64(), 16+g.random.IntN(50)))
	}
	return num.FromFloat64(f, float64(g.random.IntN(33)-12)/4)
}

// neighbour returns the float whose magnitude is some steps away, or x if there is no such finite one.
func neighbour(x num.Float, steps int64) num.Float {
	next := num.FromBits(x.Format(), x.Bits().Add(num.NewInt(x.Format().Width(), steps)))
	if !next.IsFinite() || next.IsNegative() != x.IsNegative() || x.Format().Width() > 64 {
		return x
	}
	return next
}

func edgeFloat(f num.Format, which int) num.Float {
	switch which {
	case 0, 3:
		return f.Zero(which == 3)
	case 1:
		return num.FromFloat64(f, 1)
	case 2:
		return num.FromFloat64(f, -1)
	case 4, 5:
		return f.Largest(which == 5)
	case 6, 7:
		return f.Inf(which == 7)
	case 8:
		return f.NaN(false)
	case 9:
		return num.FromWord(f, 1)
	}
	return num.FromFloat64(f, 0.5)
}
