package tolinalg_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// strideKind lays a shape out in memory.
type strideKind struct {
	name      string
	rotate    int // how many leading dimensions move to the end in memory
	unit, gap int // the smallest stride, and how much is added to each further one
	padding   int // the unused elements after each dimension
	broadcast bool
}

var strideKinds = []strideKind{
	{name: "standard", unit: 1},
	{name: "transposed", unit: 1, rotate: 1},
	{name: "padded", unit: 1, padding: 2},
	{name: "transposed and padded", unit: 1, rotate: 2, padding: 1},
	{name: "broadcast", unit: 1, broadcast: true},
	{name: "transposed, padded and broadcast", unit: 1, rotate: 1, padding: 1, broadcast: true},
	{name: "irregular", unit: 2, rotate: 1, gap: 1},
}

// strides returns a shape's strides. A result is never broadcast.
func (k strideKind) strides(shape []int, isResult bool) []int {
	strides, next := make([]int, len(shape)), k.unit
	for i := len(shape) - 1; i >= 0; i-- {
		if dim := (i + k.rotate) % len(shape); isResult || !k.broadcast || dim != len(shape)/2 {
			strides[dim], next = next, next*(shape[dim]+k.padding)+k.gap
		}
	}
	return strides
}

func offset(strides, at []int) (offset int) {
	for dim, stride := range strides {
		offset += stride * at[dim]
	}
	return offset
}

func shapedType(a array, strides []int) string {
	var shape, steps []string
	for dim, length := range a.shape {
		shape, steps = append(shape, fmt.Sprint(length)), append(steps, fmt.Sprint(strides[dim]))
	}
	text := strings.Join(append(shape, a.elem), "x") + ", " + strings.Join(steps, "x")
	return "!migraphx.shaped<" + strings.TrimSuffix(text, ", ") + ">"
}

// program returns a function that applies the operation to its arguments.
func (o operation) program(types []string) string {
	var params, operands []string
	inputs, result, arrow := types[:len(types)-1], types[len(types)-1], "->"
	for i, t := range inputs {
		params, operands = append(params, fmt.Sprintf("%%%d: %s", i, t)), append(operands, fmt.Sprint("%", i))
	}
	if o.name == "convert" {
		arrow = "to"
	}
	if o.name == "quant_dot" && len(inputs) == 4 {
		operands = []string{"%0 scaled by %2", "%1 scaled by %3"}
		inputs = []string{inputs[0] + " scaled by " + inputs[2], inputs[1] + " scaled by " + inputs[3]}
	}
	return fmt.Sprintf("func.func @f(%s) -> %s {\n%%r = migraphx.%s %s {%s} : %s %s %[2]s\nreturn %%r : %[2]s\n}",
		strings.Join(params, ", "), result, o.name, strings.Join(operands, ", "), o.attrs, strings.Join(inputs, ", "), arrow)
}

// sample returns a number that the element type holds exactly, and that can be divided by.
func sample(rng *rand.Rand, elem string, mayBeZero bool) float64 {
	sign := float64(1 - 2*rng.IntN(2))
	switch {
	case elem == "i1":
		return float64(rng.IntN(2))
	case mayBeZero && rng.IntN(2) == 0:
		return 0
	case elem == "f4E2M1FN":
		return sign * math.Ldexp(1, rng.IntN(4)-1)
	case elem == "f8E8M0FNU":
		return math.Ldexp(1, rng.IntN(5)-2)
	case strings.Contains(elem, "f"):
		return sign * float64(1+rng.IntN(12)) / 4
	case elem[0] == 'u':
		return float64(1 + rng.IntN(255))
	}
	return sign * float64(1+rng.IntN(127))
}

func encode(t ir.Type, x float64) interp.Value {
	if float, ok := t.(*ir.FloatType); ok {
		return interp.FromBits(num.FromFloat64(float.Format, x).Bits())
	}
	return interp.FromBits(num.NewInt(ir.BitWidth(t), int64(x)))
}

// decode returns a float's value or an integer's bits, and for poison a number that nothing else gives.
func decode(t ir.Type, v interp.Value) float64 {
	if v.Poison {
		return -math.MaxFloat64
	}
	if float, ok := t.(*ir.FloatType); ok {
		return v.Float(float.Format).Float64()
	}
	return float64(v.Bits)
}

// call runs a program's function. Each argument has a place for every logical element.
func call(t *testing.T, program string, args []array, place func(arg int, at []int) int) (*interp.Array, ir.Type) {
	t.Helper()
	file, err := syntax.Parse([]byte(program), syntax.Config{Registry: ir.NewRegistry(tools.Standard().Dialects...)})
	if err != nil {
		t.Fatal(err)
	}
	function, m := file.Op.Body().First(), interp.New(t.Context(), interp.Options{})
	inputs, results := function.Signature()
	var values []interp.Value
	for i, a := range args {
		memory := m.NewArray(ir.ElemOrSelf(inputs[i]), ir.ShapeOf(inputs[i]))
		each(a.shape, func(at []int) { memory.Set(place(i, at), encode(ir.ElemOrSelf(inputs[i]), a.at(at...))) })
		values = append(values, interp.Value{Ref: memory})
	}
	if values, err = m.Call(function, values...); err != nil {
		t.Fatalf("%v\n%s", err, program)
	}
	return values[0].Ref.(*interp.Array), ir.ElemOrSelf(results[0])
}

// instance is an operation with strides and data. The last array is the result.
type instance struct {
	program string
	arrays  []array
	strides [][]int
}

func (o operation) instance(kind strideKind) instance {
	rng := rand.New(rand.NewPCG(1, 2))
	var arrays []array
	var strides [][]int
	var types []string
	fields := strings.Fields(o.types)
	for i, text := range fields {
		a, memory := parseArray(text), map[int]float64{}
		strides = append(strides, kind.strides(a.shape, i == len(fields)-1))
		each(a.shape, func(at []int) {
			if _, ok := memory[offset(strides[i], at)]; !ok {
				memory[offset(strides[i], at)] = sample(rng, a.elem, o.name == "where" || o.name == "equal")
			}
			a.data = append(a.data, memory[offset(strides[i], at)])
		})
		arrays, types = append(arrays, a), append(types, shapedType(a, strides[i]))
	}
	return instance{o.program(types), arrays, strides}
}

func (o operation) check(t *testing.T, kind strideKind) {
	in := o.instance(kind)
	program, arrays, strides, last := in.program, in.arrays, in.strides, len(in.arrays)-1
	lowered := testenv.Call(t, program, tools.Opt, "--migraphx-to-linalg")
	if strings.Contains(lowered, "migraphx") {
		t.Fatalf("not all is lowered:\n%s", lowered)
	}
	compare := func(program string, place func(arg int, at []int) int) {
		result, elem := call(t, program, arrays[:last], place)
		var want, got []float64
		each(arrays[last].shape, func(at []int) {
			want = append(want, decode(elem, encode(elem, o.want(arrays[:last], at))))
			got = append(got, decode(elem, result.At(place(last, at))))
		})
		tolerance := 1e-5 * truth(ir.IsFloat(elem))
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(tolerance, 0), cmpopts.EquateNaNs()); diff != "" {
			t.Errorf("%s\n(-want +got):\n%s", program, diff)
		}
	}
	compare(program, func(arg int, at []int) int { return arrays[arg].offset(at) })
	compare(lowered, func(arg int, at []int) int { return offset(strides[arg], at) })
}

// The interpreter and the lowering share each operation's meaning, so plain loops are the witness.
func TestOperationsAgainstPlainLoops(t *testing.T) {
	for _, o := range operations() {
		for _, kind := range strideKinds {
			t.Run(o.String()+"/"+kind.name, func(t *testing.T) { o.check(t, kind) })
		}
	}
}

func TestEveryOperationHasAReference(t *testing.T) {
	for _, def := range ir.NewRegistry(tools.Standard().Dialects...).Dialect("migraphx").Ops() {
		name := strings.TrimPrefix(def.Name, "migraphx.")
		computes := len(def.Operands) > 0 && !strings.HasPrefix(name, "mlir.")
		if computes && !slices.ContainsFunc(operations(), func(o operation) bool { return o.name == name }) {
			t.Errorf("%s is not checked by value", def.Name)
		}
	}
}
