package execute

import (
	"math"
	"math/rand/v2"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// maxInputElements bounds one generated array or aggregate.
const maxInputElements = 1 << 20

// inputs makes the arguments for one trial of a function. The same trial always gets the same.
type inputs struct {
	*interp.Machine
	rng       *rand.Rand
	trial     int
	dynamic   int64   // the size of every dynamic dimension, so that shapes agree
	constants []int64 // those of the function, next to which its comparisons change
	onDevice  bool    // the function has a SPIR-V target
}

// arguments makes the subject's arguments for a trial.
func (s *subject) arguments(m *interp.Machine, seed uint64, trial int) []interp.Value {
	rng := rand.New(rand.NewPCG(seed, uint64(trial)))
	in := inputs{Machine: m, rng: rng, trial: trial, dynamic: 1 + rng.Int64N(8), constants: s.constants, onDevice: s.onDevice}
	args := make([]interp.Value, len(s.inputs))
	for i, t := range s.inputs {
		args[i] = in.value(t)
	}
	return args
}

func (in *inputs) value(t ir.Type) interp.Value {
	switch t := ir.StorageOf(t).(type) {
	case *ir.IntegerType, *ir.IndexType:
		return interp.FromBits(in.integer(in.Width(t)))
	case *ir.FloatType:
		return interp.FromBits(in.float(t.Format).Bits())
	case *ir.NoneType:
		return interp.Value{}
	case *ir.ComplexType:
		return interp.Fields(in.value(t.Elem), in.value(t.Elem))
	case *ir.MemRefType:
		return in.memRef(t)
	case layout.Aggregate:
		return in.aggregate(t, maxInputElements)
	case ir.Shaped:
		if t.Ranked() {
			return interp.Value{Ref: in.array(t)}
		}
	}
	in.Unsupported("there is no way to make an argument of type '%v'", t)
	return interp.Value{}
}

// aggregate shares an allowance of elements among the fields, so that a huge nest is refused at once.
func (in *inputs) aggregate(t layout.Aggregate, allowance int) interp.Value {
	if t.NumFields() > allowance {
		in.Unsupported("an argument has too many fields")
	}
	fields := make([]interp.Value, t.NumFields())
	for i := range fields {
		field := t.Field(i)
		if inner, ok := field.(layout.Aggregate); ok {
			fields[i] = in.aggregate(inner, allowance/len(fields))
		} else {
			fields[i] = in.value(field)
		}
	}
	return interp.Fields(fields...)
}

func (in *inputs) array(t ir.Shaped) *interp.Array {
	shape := make([]int64, len(t.Shape()))
	for i, size := range in.ShapeOf(t) {
		shape[i] = size
		if size == ir.Dynamic {
			shape[i] = in.dynamic
		}
	}
	if n, ok := ir.ShapeProduct(shape); !ok || n > maxInputElements {
		in.Unsupported("an argument of type '%v' has more than %d elements", t, maxInputElements)
	}
	array := in.NewZeros(t.Elem(), shape)
	for i := range array.Len() {
		array.Set(i, in.value(t.Elem()))
	}
	if t, ok := t.(interp.Constrained); ok {
		return t.Constrain(in.Machine, array)
	}
	return array
}

func (in *inputs) memRef(t *ir.MemRefType) interp.Value {
	static, offset, ok := t.Strides()
	if !ok {
		in.Unsupported("the layout of the argument type '%v' is not strided", t)
	}
	if ir.IsMemRef(t.Elem()) { // each takes another size once it is lowered
		in.Unsupported("there is no way to make an argument of type '%v'", t)
	}
	array := in.array(t)
	strides, extent := make([]int64, len(static)), int64(1)
	for i := len(static) - 1; i >= 0; i-- {
		strides[i] = static[i]
		if static[i] == ir.Dynamic {
			strides[i] = extent
		}
		extent = max(extent, strides[i]*array.Shape[i])
	}
	if offset == ir.Dynamic {
		offset = int64(in.trial % 3)
	}
	r := in.NewStridedMemRef(t.Elem(), array.Shape, strides, offset, interp.Heap)
	if t.Space != nil || in.onDevice {
		in.padToWords(r)
	}
	in.WriteAll(r, array)
	return interp.Value{Ref: r}
}

// padToWords moves a new memref to memory of whole words, as a device's buffers are. Code for a
// device may reach a narrow element through the word around it.
func (in *inputs) padToWords(r *interp.MemRef) {
	const word = 4
	size := in.Remaining(r.Base)
	if size%word == 0 {
		return
	}
	size += word - size%word
	base := in.Allocate(size, interp.Heap)
	in.Fill(base, interp.Value{}, size)
	in.Free(r.Base)
	r.Base, r.Data = base, base+(r.Data-r.Base)
}

// The first trials give every scalar the same edge value. After them, half keep to small numbers,
// so that loops end and indices stay in bounds, and half mix all kinds.
const uniformTrials = 5

func (in *inputs) small() bool { return in.trial%2 == 1 || in.rng.IntN(4) == 0 }

func (in *inputs) integer(width int) num.Int {
	edges := [...]num.Int{
		num.Zero(width), num.NewInt(width, 1), num.AllOnes(width), num.MinSigned(width), num.MaxSigned(width),
		num.MinSigned(width).Add(num.NewInt(width, 1)), num.NewInt(width, int64(width)), num.NewInt(width, -2),
		num.NewInt(width, 1).Shl(width / 2),
	}
	switch kind := in.rng.IntN(8); {
	case in.trial < uniformTrials:
		return edges[in.trial]
	case in.small():
		return num.NewInt(width, in.rng.Int64N(2+int64(in.trial/2)))
	case kind < 3:
		return edges[in.rng.IntN(len(edges))]
	case kind < 5 && len(in.constants) > 0:
		return num.NewInt(width, in.constants[in.rng.IntN(len(in.constants))]+in.rng.Int64N(3)-1)
	case kind < 6:
		return num.NewInt(width, -in.rng.Int64N(20))
	}
	return in.bits(width)
}

func (in *inputs) bits(width int) num.Int {
	bytes := make([]byte, (width+7)/8)
	for i := range bytes {
		bytes[i] = byte(in.rng.Uint32())
	}
	return num.FromBytes(width, bytes)
}

func (in *inputs) float(f num.Format) num.Float {
	edges := [...]num.Float{
		f.Zero(false), num.FromFloat64(f, 1), num.FromFloat64(f, -1), f.Zero(true), f.Largest(false),
		f.Inf(false), f.Inf(true), f.NaN(false), f.Largest(true), num.FromWord(f, 1), num.FromFloat64(f, 0.5),
	}
	switch {
	case in.trial < uniformTrials:
		return edges[in.trial]
	case in.small():
		return num.FromFloat64(f, float64(in.rng.IntN(33)-12)/4)
	case in.rng.IntN(2) == 0:
		return edges[in.rng.IntN(len(edges))]
	}
	return num.FromFloat64(f, math.Ldexp(in.rng.NormFloat64(), in.rng.IntN(24)-8))
}
