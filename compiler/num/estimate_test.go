package num_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/num"
)

var estimates = flag.Int("estimates", 1500, "how many operands each function's quick form is tried on")

// Word may use an estimate, and Eval never does.
func TestEstimatesAgreeWithPreciseForms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	operand := func() uint64 {
		near := []float64{0, 0, 0, 1, math.Pi, math.Pi / 2, 10}[random.IntN(7)]
		return math.Float64bits(near + math.Ldexp(random.NormFloat64(), 12-random.IntN(1+random.IntN(70))))
	}
	for name, k := range map[string]*num.FloatUnary{
		"exp": num.Exp, "exp2": num.Exp2, "exp10": num.Exp10, "expm1": num.ExpM1, "log": num.Log, "log2": num.Log2, "log10": num.Log10,
		"log1p": num.Log1p, "sin": num.Sin, "cos": num.Cos, "tan": num.Tan, "sinh": num.Sinh, "cosh": num.Cosh, "tanh": num.Tanh,
	} {
		for range *estimates {
			x := operand()
			if got, want := k.Word(x, num.F64), k.Eval(num.FromWord(num.F64, x)).Word(); got != want {
				t.Fatalf("%s(%x) = %#x, want %#x", name, math.Float64frombits(x), got, want)
			}
		}
	}
	for range *estimates {
		x, y := operand(), operand()
		if got, want := num.Pow.Word(x, y, num.F64), num.Pow.Eval(num.FromWord(num.F64, x), num.FromWord(num.F64, y)).Word(); got != want {
			t.Fatalf("pow(%x, %x) = %#x, want %#x", math.Float64frombits(x), math.Float64frombits(y), got, want)
		}
	}
}

// Every value of a 16-bit format, the midpoint above it, and the neighbours of that.
func TestQuickHalfConversions(t *testing.T) {
	for _, f := range []num.Format{num.F16, num.BF16} {
		for word := range uint64(1 << 16) {
			wide, _ := num.FromWord(f, word).Convert(num.F64, num.NearestEven)
			if got := num.ConvertWord(word, f, num.F64, num.NearestEven); got != wide.Word() {
				t.Fatalf("%v %#x widens to %#x, want %#x", f, word, got, wide.Word())
			}
			middle := math.Float64bits(wide.Float64()/2 + num.FromWord(f, word+1).Float64()/2)
			for _, x := range []uint64{wide.Word(), middle - 1, middle, middle + 1, wide.Word() + 1<<(52-f.Precision())} {
				want, _ := num.FromWord(num.F64, x).Convert(f, num.NearestEven)
				if got := num.ConvertWord(x, num.F64, f, num.NearestEven); got != want.Word() {
					t.Fatalf("%x rounds to the %v %#x, want %#x", math.Float64frombits(x), f, got, want.Word())
				}
			}
		}
	}
}
