package num_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/num"
)

func formats() []num.Format {
	var all []num.Format
	for f := num.F16; f <= num.F4E2M1FN; f++ {
		all = append(all, f)
	}
	return all
}

// samples returns a format's special values, and then n others: half of them of moderate size,
// and half arbitrary bit patterns.
func samples(f num.Format, n int) []num.Float {
	smallest := num.FromWord(f, 1)
	all := []num.Float{f.Zero(false), f.Zero(true), f.Inf(false), f.Inf(true), f.NaN(false), f.Largest(false), smallest}
	for _, v := range []float64{1, -1, 2.5} {
		all = append(all, num.FromFloat64(f, v))
	}
	random := rand.New(rand.NewPCG(uint64(f), uint64(n)))
	for i := range n {
		bits := num.NewUint(64, random.Uint64()).Concat(num.NewUint(64, random.Uint64()))
		x := num.FromBits(f, bits)
		if i%2 == 0 || f == num.F80 {
			x, _ = num.FromInt(num.F128, bits, true, num.NearestEven)
			spread := []int{12, 30000}[i%2]
			x = num.Ldexp(x, num.NewInt(32, int64(random.IntN(spread)-spread/2-125)))
			x, _ = x.Convert(f, num.NearestEven)
		}
		all = append(all, x)
	}
	return all
}

// exactly returns the value of a finite float, decoded from its bits as an f128.
func exactly(x num.Float) *big.Float {
	quad, _ := x.Convert(num.F128, num.NearestEven)
	bits := quad.Bits()
	field := int(bits.Extract(112, 15).Uint64())
	v := new(big.Float).SetInt(num.Bool(field != 0).Concat(bits.Extract(0, 112)).Big(false))
	if bits.IsNegative() {
		v.Neg(v)
	}
	return v.SetMantExp(v, max(field, 1)-16383-112)
}

func TestFormats(t *testing.T) {
	for name, want := range map[string][2]float64{
		"f16": {0x1p-24, 65504}, "bf16": {0x1p-133, 0x1.fep127}, "tf32": {0x1p-136, 0x1.ffcp127},
		"f32": {0x1p-149, math.MaxFloat32}, "f64": {0x1p-1074, math.MaxFloat64},
		"f8E5M2": {0x1p-16, 57344}, "f8E4M3": {0x1p-9, 240}, "f8E4M3FN": {0x1p-9, 448},
		"f8E5M2FNUZ": {0x1p-17, 57344}, "f8E4M3FNUZ": {0x1p-10, 240}, "f8E4M3B11FNUZ": {0x1p-13, 30},
		"f8E3M4": {0x1p-6, 15.5}, "f8E8M0FNU": {0x1p-126, 0x1p127},
		"f6E2M3FN": {0.125, 7.5}, "f6E3M2FN": {0.0625, 28}, "f4E2M1FN": {0.5, 6},
	} {
		f, _ := num.FormatNamed(name)
		expect(t, "name", f.String(), name)
		expect(t, name+" range", [2]float64{num.FromWord(f, 1).Float64(), f.Largest(false).Float64()}, want)
	}
}

func TestText(t *testing.T) {
	for want, x := range map[string]num.Float{
		"1.500000e+00":            num.FromFloat64(num.F32, 1.5),
		"-0.000000e+00":           num.F64.Zero(true),
		"9.997550e-02":            num.FromFloat64(num.F16, 0.1),
		"3.14159274":              num.FromFloat64(num.F32, math.Pi),
		"0.0012345678000000001":   num.FromFloat64(num.F64, 0.0012345678),
		"3.40282347E+38":          num.F32.Largest(false),
		"1.7976931348623157E+308": num.F64.Largest(false),
		"0x4B3C614E":              num.FromFloat64(num.F32, 12345678),
		"0x7FC00000":              num.F32.NaN(false),
		"0xFFFF8000000000000000":  num.F80.Inf(true),
	} {
		expect(t, "text", x.String(), want)
	}
}

var bigModes = []big.RoundingMode{
	num.NearestEven: big.ToNearestEven, num.Downward: big.ToNegativeInf, num.Upward: big.ToPositiveInf,
	num.TowardZero: big.ToZero, num.NearestAway: big.ToNearestAway,
}

// checkRounded checks that got is want, unless that is outside the format's normal range.
func checkRounded(t *testing.T, got num.Float, want *big.Float, what string, operands ...any) {
	t.Helper()
	f := got.Format()
	if !f.HasSign() || want.Sign() == 0 || want.MantExp(nil) <= f.MinExponent()+1 ||
		new(big.Float).Abs(want).Cmp(exactly(f.Largest(false))) > 0 {
		return
	}
	if exactly(got).Cmp(want) != 0 {
		t.Fatalf("%s%v in %v = %v, want %s", what, operands, f, got, want.Text('p', 0))
	}
}

func inFormat(f num.Format) *big.Float { return new(big.Float).SetPrec(uint(f.Precision())) }

func TestConvertRoundsAsBigFloat(t *testing.T) {
	for _, from := range []num.Format{num.F16, num.F64, num.F128} {
		for _, x := range samples(from, 100) {
			for _, to := range formats() {
				for i, bigMode := range bigModes {
					mode := num.Rounding(i)
					got, status := x.Convert(to, mode)
					if from.Width() <= 64 && to.Width() <= 64 {
						expect(t, "ConvertWord", num.ConvertWord(x.Word(), from, to, mode), got.Word())
					}
					if x.IsFinite() && !x.IsZero() {
						checkRounded(t, got, inFormat(to).SetMode(bigMode).Set(exactly(x)), "Convert", x, mode)
						expect(t, "exactness", status == 0, got.IsFinite() && exactly(got).Cmp(exactly(x)) == 0)
					}
				}
			}
		}
	}
}

func TestConvertAtTheLimits(t *testing.T) {
	const tooLarge, tooSmall = num.Inexact | num.Overflow, num.Inexact | num.Underflow
	for _, c := range []struct {
		v      float64
		to     num.Format
		mode   num.Rounding
		bits   uint64
		status num.Status
	}{
		{65519, num.F16, num.NearestEven, 0x7BFF, num.Inexact},
		{65520, num.F16, num.NearestEven, 0x7C00, tooLarge},
		{1e9, num.F16, num.TowardZero, 0x7BFF, tooLarge},
		{-1e9, num.F16, num.Upward, 0xFBFF, tooLarge},
		{0x1p-25, num.F16, num.NearestEven, 0, tooSmall},
		{0x3p-25, num.F16, num.NearestEven, 2, tooSmall},
		{-1e-300, num.F16, num.Downward, 0x8001, tooSmall},
		{464, num.F8E4M3FN, num.NearestEven, 0x7E, num.Inexact},
		{465, num.F8E4M3FN, num.NearestEven, 0x7F, tooLarge},
		{-1e-9, num.F8E4M3FNUZ, num.NearestEven, 0, tooSmall},
		{100, num.F4E2M1FN, num.NearestEven, 7, tooLarge},
		{3, num.F8E8M0FNU, num.NearestEven, 0x81, num.Inexact},
		{-1, num.F8E8M0FNU, num.NearestEven, 0xFF, num.Inexact | num.Invalid},
	} {
		got, status := num.FromFloat64(num.F64, c.v).Convert(c.to, c.mode)
		expect(t, fmt.Sprint(c.v, " as ", c.to), got.Word(), c.bits)
		expect(t, fmt.Sprint("status of ", c.v, " as ", c.to), status, c.status)
	}
}

func TestIntegerConversions(t *testing.T) {
	for _, f := range formats() {
		for _, width := range widths {
			hasWordForm := width <= 64 && f.Width() <= 64
			for kernel, signed := range map[*num.IntToFloat]bool{num.SIToFP: true, num.UIToFP: false} {
				for _, n := range edges(width) {
					got, _ := kernel.Eval(n, f, 0)
					checkRounded(t, got, inFormat(f).SetInt(n.Big(signed)), "FromInt", n)
					if hasWordForm {
						word, _ := kernel.Word(n.Uint64(), uint(width), f, 0)
						expect(t, "integer word to float", word, got.Word())
					}
				}
			}
			for kernel, signed := range map[*num.FloatToInt]bool{num.FPToSI: true, num.FPToUI: false} {
				for _, x := range append(samples(f, 20), num.FromFloat64(f, 0x1p63), num.FromFloat64(f, -0x1p63)) {
					got, fault := kernel.Eval(x, width)
					inRange := false
					if x.IsFinite() {
						v, _ := exactly(x).Int(nil)
						expect(t, "float to integer", got, num.FromBig(width, clamp(v, width, signed)))
						inRange = got.Big(signed).Cmp(v) == 0
					}
					expect(t, "poison", fault.IsPoison(), !inRange)
					if hasWordForm {
						word, wordFault := kernel.Word(x.Word(), f, uint(width))
						expect(t, "float word to integer", word, got.Uint64())
						expect(t, "fault of a word", wordFault, fault)
					}
				}
			}
		}
	}
}

func TestArithmeticRoundsAsBigFloat(t *testing.T) {
	for _, f := range formats() {
		all := samples(f, 30)
		for i, x := range all {
			for j, y := range all {
				z := all[(i*7+j)%len(all)]
				if !x.IsFinite() || !y.IsFinite() || !z.IsFinite() || y.IsZero() {
					continue
				}
				a, b := exactly(x), exactly(y)
				checkRounded(t, num.FAdd.Eval(x, y), inFormat(f).Add(a, b), "FAdd", x, y)
				checkRounded(t, num.FSub.Eval(x, y), inFormat(f).Sub(a, b), "FSub", x, y)
				checkRounded(t, num.FMul.Eval(x, y), inFormat(f).Mul(a, b), "FMul", x, y)
				checkRounded(t, num.FDiv.Eval(x, y), inFormat(f).Quo(a, b), "FDiv", x, y)
				product := new(big.Float).SetPrec(256).Mul(a, b)
				checkRounded(t, num.FMA.Eval(x, y, z), inFormat(f).Add(product, exactly(z)), "FMA", x, y, z)
				expect(t, "Cmp", x.Cmp(y), []num.Order{num.Less, num.Equal, num.Greater}[a.Cmp(b)+1])
			}
			if x.IsFinite() && !x.IsNegative() {
				checkRounded(t, num.Sqrt.Eval(x), inFormat(f).Set(new(big.Float).SetPrec(300).Sqrt(exactly(x))), "Sqrt", x)
			}
		}
	}
}

func TestFMARoundsOnce(t *testing.T) {
	// The sum is just below a tie, but the nearest float64 is the tie itself.
	f32 := func(v float64) num.Float { return num.FromFloat64(num.F32, v) }
	expect(t, "FMA", num.FMA.Eval(f32(1+0x1p-23), f32(1-0x1p-23), f32(0x1p24+2)), f32(0x1p24+2))
}

func TestMinMaxFamilies(t *testing.T) {
	for _, f := range []num.Format{num.F16, num.F64, num.F128} {
		one, nan, zero := num.FromFloat64(f, 1), f.NaN(false), f.Zero(false)
		for kernel, want := range map[*num.FloatBinary][3]num.Float{
			num.Minimum: {nan, zero.Neg(), zero}, num.Maximum: {nan, zero, one},
			num.MinNum: {one, zero.Neg(), zero}, num.MaxNum: {one, zero, one},
		} {
			for i, pair := range [][2]num.Float{{one, nan}, {zero, zero.Neg()}, {zero, one}} {
				expect(t, fmt.Sprint(pair), kernel.Eval(pair[0], pair[1]), want[i])
				expect(t, fmt.Sprint("swapped ", pair), kernel.Eval(pair[1], pair[0]), want[i])
			}
		}
	}
}

func TestPowI(t *testing.T) {
	for n, want := range map[int64]float64{0: 1, 3: -8, -2: 0.25, 127: -0x1p127, -128: 0x1p-128} {
		expect(t, "PowI", num.PowI(num.FromFloat64(num.F64, -2), num.NewInt(8, n)).Float64(), want)
	}
	expect(t, "PowI of an f16", num.PowI(num.FromFloat64(num.F16, 1+0x1p-10), num.NewInt(32, 4000)).Float64(), 49.625)
}

// The kernels by the operations that they implement.
var (
	unaryKernels = map[string]*num.FloatUnary{
		"arith.negf": num.FNeg, "math.absf": num.FAbs, "math.sqrt": num.Sqrt, "math.rsqrt": num.RSqrt,
		"math.floor": num.Floor, "math.ceil": num.Ceil, "math.trunc": num.FTrunc, "math.round": num.Round,
		"math.roundeven": num.RoundEven, "math.exp": num.Exp, "math.exp2": num.Exp2, "math.expm1": num.ExpM1,
		"math.log": num.Log, "math.log2": num.Log2, "math.log10": num.Log10, "math.log1p": num.Log1p,
		"math.cbrt": num.Cbrt, "math.sin": num.Sin, "math.cos": num.Cos, "math.tan": num.Tan,
		"math.asin": num.Asin, "math.acos": num.Acos, "math.atan": num.Atan, "math.sinh": num.Sinh,
		"math.cosh": num.Cosh, "math.tanh": num.Tanh, "math.asinh": num.Asinh, "math.acosh": num.Acosh,
		"math.atanh": num.Atanh, "math.erf": num.Erf, "math.erfc": num.Erfc,
	}
	binaryKernels = map[string]*num.FloatBinary{
		"arith.addf": num.FAdd, "arith.subf": num.FSub, "arith.mulf": num.FMul, "arith.divf": num.FDiv,
		"arith.remf": num.FRem, "arith.minimumf": num.Minimum, "arith.maximumf": num.Maximum,
		"arith.minnumf": num.MinNum, "arith.maxnumf": num.MaxNum, "math.copysign": num.CopySign,
		"math.powf": num.Pow, "math.atan2": num.Atan2,
	}
)

// The interpreter uses the Word forms and folding the others, so they must agree on every bit.
func TestWordFormsAgreeWithEval(t *testing.T) {
	for _, f := range []num.Format{num.F32, num.F64, num.BF16, num.F8E4M3FNUZ} {
		all := append(samples(f, 20), num.FromWord(f, f.Inf(true).Word()|1))
		for _, x := range all {
			for name, k := range unaryKernels {
				expect(t, name, k.Word(x.Word(), f), k.Eval(x).Word())
			}
			for _, y := range all {
				for name, k := range binaryKernels {
					expect(t, name, k.Word(x.Word(), y.Word(), f), k.Eval(x, y).Word())
				}
				for _, k := range []*num.FloatTernary{num.FMA, num.FClamp} {
					expect(t, "ternary", k.Word(x.Word(), y.Word(), x.Word(), f), k.Eval(x, y, x).Word())
				}
				for p := num.FFalse; p <= num.FTrue; p++ {
					expect(t, "predicate", p.Word(x.Word(), y.Word(), f), p.Eval(x, y))
				}
			}
		}
	}
}

// Narrow formats use Go's functions and wide ones our own, so each checks the other, on special
// values too.
func TestWideFormatsAgreeWithNarrow(t *testing.T) {
	widen := func(x num.Float) num.Float { return num.FromFloat64(num.F128, x.Float64()) }
	check := func(wide, want num.Float, what ...any) {
		if got, _ := wide.Convert(num.F32, num.NearestEven); got != want && (!got.IsNaN() || !want.IsNaN()) {
			t.Errorf("%v: f128 gives %v, and f32 %v", what, got, want)
		}
	}
	all := samples(num.F32, 30)
	for _, x := range all {
		for name, k := range unaryKernels {
			if k != num.RSqrt {
				check(k.Eval(widen(x)), k.Eval(x), name, x)
			}
		}
		for _, y := range all {
			for name, k := range binaryKernels {
				check(k.Eval(widen(x), widen(y)), k.Eval(x, y), name, x, y)
			}
		}
	}
}

func TestTranscendentalsAreRoundedToNearest(t *testing.T) {
	for _, c := range []struct {
		kernel *num.FloatUnary
		x      float64
		want   string
	}{
		{num.Exp, 1, "2.71828182845904523536028747135266249775724709"},
		{num.Exp10, -0.5, "0.316227766016837933199889354443271853371955514"},
		{num.Log, 3, "1.09861228866810969139524523692252570464749056"},
		{num.Log10, 1000, "3"},
		{num.Acos, -1, "3.14159265358979323846264338327950288419716940"},
		{num.Sin, 1e22, "-0.852200849767188801772705893753029368261762150"},
		{num.Erfc, 2, "0.00467773498104726583793074363274707138910820296"},
	} {
		for _, f := range []num.Format{num.F64, num.F80, num.F128} {
			want, _ := inFormat(f).SetString(c.want)
			checkRounded(t, c.kernel.Eval(num.FromFloat64(f, c.x)), want, "function", c.x)
		}
	}
}
