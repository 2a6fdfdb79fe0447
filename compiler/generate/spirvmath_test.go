package generate_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The targets have no 16-bit floats, so those are emulated.
var sweptTargets = map[string]string{"shader": "Shader", "kernel": "Kernel, Addresses"}

// edgeFloats has each kind of special value, and numbers where an expansion may lose digits, overflow or tie.
func edgeFloats() []float64 {
	positive := []float64{
		0, 0x1p-149, 0x1p-126, 1e-20, 0x1p-25, 0x1.8p-24, 1e-7, 0x1.ffcp-15, 1e-3, 0.25, 0.49999997, 0.5, 0.9999999, 1,
		0x1.002p0, 0x1.0020000001p0, 0x1.0100000001p0, 1.5, 2, 2.5, 3, 10, 88, 1000, 8192, 65504, 65520, 1e6, 8388609, 3e9,
		math.MaxFloat32, 1e300, math.Inf(1),
	}
	values := append(slices.Clone(positive), math.NaN())
	for _, x := range positive {
		values = append(values, -x)
	}
	return values
}

// sweep is one operation, to be compared before and after it is lowered.
type sweep struct {
	text     string // with the operands %x, %y and %z
	from, to string
	ulps     uint64 // how far a result may be from the nearest, unless that is a special value
}

func sweeps(target string) (all []sweep) {
	add := func(t string, ulps uint64, operands, names string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, sweep{fmt.Sprintf("%s %s : %s", name, operands, t), t, t, ulps})
		}
	}
	types := []string{"f32", "f16", "bf16"}
	if target == "kernel" {
		types = append(types, "f64")
	}
	for _, t := range types {
		add(t, 0, "%x", "math.round math.roundeven math.trunc math.sqrt")
		add(t, 2, "%x", "math.log2 math.log10 math.log1p math.expm1 math.exp2")
		add(t, 1, "%x, %y", "math.powf")
		add(t, 0, "%x, %y", "math.copysign arith.maximumf arith.minnumf")
	}
	for _, t := range []string{"f16", "bf16"} {
		add(t, 0, "%x, %y", "arith.addf arith.mulf arith.divf")
		add(t, 0, "%x, %y, %z", "math.fma")
		for _, cast := range [][2]string{{"truncf", "f32"}, {"truncf", "f64"}, {"sitofp", "i32"}, {"sitofp", "i64"}, {"uitofp", "i64"}} {
			all = append(all, sweep{fmt.Sprintf("arith.%s %%x : %s to %s", cast[0], cast[1], t), cast[1], t, 0})
		}
	}
	return all
}

func TestSPIRVExpansionsAtEdgeValues(t *testing.T) {
	t.Parallel()
	for target, capabilities := range sweptTargets {
		for _, s := range sweeps(target) {
			text := fmt.Sprintf(`module attributes {spirv.target_env = #spirv.target_env<
				#spirv.vce<v1.3, [%s, Linkage, Int64, Float64], []>, #spirv.resource_limits<>>} {
				func.func @f(%%x: %[2]s, %%y: %[2]s, %%z: %[2]s) -> %[3]s {
					%%r = %[4]s
					return %%r : %[3]s
				}}`, capabilities, s.from, s.to, s.text)
			original := compiled(t, text).Body().First()
			lowered := compiled(t, text, "convert-to-spirv").Body().First().Body().First()
			if err := s.compare(interp.New(t.Context(), interp.Options{}), original, lowered); err != nil {
				t.Errorf("%s for a %s: %v", s.text, target, err)
			}
		}
	}
}

// inputs returns the lists of arguments to try, as bits of the source type.
func (s sweep) inputs(t ir.Type) (lists [][3]num.Int) {
	var values []num.Int
	if ir.IsFloat(t) {
		for _, x := range edgeFloats() {
			values = append(values, num.FromFloat64(ir.FloatFormat(t), x).Bits())
		}
	} else {
		for shift := range ir.BitWidth(t) - 8 {
			for _, n := range []int64{0x101<<shift - 1, 0x101 << shift, 0x101<<shift + 1} { // around a tie
				values = append(values, num.NewInt(ir.BitWidth(t), n), num.NewInt(ir.BitWidth(t), -n))
			}
		}
	}
	for i, x := range values {
		if !strings.Contains(s.text, "%y") {
			lists = append(lists, [3]num.Int{x, x, x})
			continue
		}
		for j, y := range values {
			lists = append(lists, [3]num.Int{x, y, values[(7*i+j)%len(values)]})
		}
	}
	return lists
}

func (s sweep) compare(m *interp.Machine, original, lowered *ir.Op) error {
	from, to := original.Signature()
	loweredFrom, loweredTo := lowered.Signature()
	format, loweredFormat := ir.FloatFormat(to[0]), ir.FloatFormat(loweredTo[0])
	for _, list := range s.inputs(from[0]) {
		var args, loweredArgs []interp.Value
		for _, bits := range list {
			args = append(args, interp.FromBits(bits))
			if from[0] != loweredFrom[0] {
				bits = num.FromFloat64(num.F32, num.FromBits(ir.FloatFormat(from[0]), bits).Float64()).Bits()
			}
			loweredArgs = append(loweredArgs, interp.FromBits(bits))
		}
		before, err := m.Call(original, args...)
		if err != nil {
			return err
		}
		after, err := m.Call(lowered, loweredArgs...)
		if err != nil {
			return err
		}
		want, got := before[0].Float(format).Float64(), after[0].Float(loweredFormat).Float64()
		if after[0].Poison || !s.agree(format, want, got) {
			return fmt.Errorf("on the bits %#x, %#x, %#x: got %v (poison: %v), want %v",
				args[0].Bits, args[1].Bits, args[2].Bits, got, after[0].Poison, want)
		}
	}
	return nil
}

func (s sweep) agree(format num.Format, want, got float64) bool {
	narrowed := num.FromFloat64(format, got)
	switch {
	case math.IsNaN(want) || math.IsNaN(got):
		return math.IsNaN(want) && math.IsNaN(got)
	case narrowed.Float64() != got:
		return false
	case want == math.Trunc(want) && math.Abs(want) < 100, math.IsInf(want, 0): // such as the logarithm of a power
		return math.Float64bits(want) == math.Float64bits(got)
	}
	a, b := num.FromFloat64(format, want).Bits().Uint64(), narrowed.Bits().Uint64()
	return max(a, b)-min(a, b) <= s.ulps
}
