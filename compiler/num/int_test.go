package num_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/num"
	"pgregory.net/rapid"
)

var widths = []int{0, 1, 2, 3, 8, 31, 32, 63, 64, 65, 72, 128, 129, 200}

func twoTo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// edges returns the values of the width at which mistakes are likely.
func edges(width int) []num.Int {
	var all []num.Int
	for _, v := range []int{0, 1, 2, 7, -1, -2, -7, width - 1, width} {
		all = append(all, num.NewInt(width, int64(v)))
	}
	return append(all, num.MinSigned(width), num.MaxSigned(width), num.FromBig(width, twoTo(width/2)))
}

func drawInt(t *rapid.T, width int) num.Int {
	if rapid.IntRange(0, 3).Draw(t, "kind") == 0 {
		return rapid.SampledFrom(edges(width)).Draw(t, "edge")
	}
	size := rapid.IntRange(1, width/8+1).Draw(t, "size")
	x := num.FromBytes(width, rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "bytes"))
	if rapid.Bool().Draw(t, "flip") {
		return x.Not()
	}
	return x
}

// binaryDigits returns x as exactly as many digits as it has bits.
func binaryDigits(x num.Int) string {
	return new(big.Int).Add(x.Big(false), twoTo(x.Width())).Text(2)[1:]
}

func fromDigits(digits string) num.Int {
	v, _ := new(big.Int).SetString("0"+digits, 2)
	return num.FromBig(len(digits), v)
}

func reverseChunks(digits string, size int) string {
	chunks := slices.Collect(slices.Chunk([]byte(digits), size))
	slices.Reverse(chunks)
	return string(slices.Concat(chunks...))
}

func expect[T comparable](t interface {
	Helper()
	Fatalf(string, ...any)
}, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func TestIntRepresentations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, width := range widths {
			x := drawInt(t, width)
			for _, signed := range []bool{false, true} {
				v := x.Big(signed)
				expect(t, "FromBig", num.FromBig(width, v), x)
				expect(t, "Text", x.Text(signed), v.String())
				for _, to := range widths {
					expect(t, "Resize", x.Resize(to, signed), num.FromBig(to, v))
				}
			}
			expect(t, "FromBytes", num.FromBytes(width, x.AppendBytes(nil)), x)
			expect(t, "byte count", len(x.AppendBytes(nil)), (width+7)/8)
			expect(t, "IsInt64", x.IsInt64(), x.Big(true).IsInt64())
			expect(t, "IsUint64", x.IsUint64(), x.Big(false).IsUint64())
		}
	})
}

func TestBitOperationsMatchDigitStrings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, width := range widths[1:] {
			x, y, z := drawInt(t, width), drawInt(t, width), drawInt(t, width)
			digits := binaryDigits(x)
			unary := func(k *num.IntUnary) num.Int {
				r, fault := k.Eval(x, 0)
				expect(t, "fault", fault, num.OK)
				return r
			}
			count := func(n int) num.Int { return num.NewInt(width, int64(n)) }
			expect(t, "PopCount", unary(num.PopCount), count(strings.Count(digits, "1")))
			expect(t, "LeadingZeros", unary(num.LeadingZeros), count(width-len(strings.TrimLeft(digits, "0"))))
			expect(t, "TrailingZeros", unary(num.TrailingZeros), count(width-len(strings.TrimRight(digits, "0"))))
			expect(t, "BitReverse", unary(num.BitReverse), fromDigits(reverseChunks(digits, 1)))
			if width%8 == 0 {
				expect(t, "ByteSwap", unary(num.ByteSwap), fromDigits(reverseChunks(digits, 8)))
			}
			expect(t, "Abs", unary(num.Abs), num.FromBig(width, new(big.Int).Abs(x.Big(true))))
			expect(t, "Not", unary(num.Not), num.FromBig(width, new(big.Int).Not(x.Big(true))))
			expect(t, "SignificantBits", x.SignificantBits(), 1+len(strings.TrimLeft(digits, digits[:1])))
			expect(t, "IsAllOnes", x.IsAllOnes(), digits == strings.Repeat("1", width))
			expect(t, "IsMinSigned", x.IsMinSigned(), digits == "1"+strings.Repeat("0", width-1))
			expect(t, "IsMaxSigned", x.IsMaxSigned(), digits == "0"+strings.Repeat("1", width-1))

			joined := digits + binaryDigits(y)
			n := int(new(big.Int).Mod(z.Big(false), big.NewInt(int64(width))).Int64())
			expect(t, "Concat", x.Concat(y), fromDigits(joined))
			expect(t, "FunnelShl", num.FunnelShl.Eval(x, y, z), fromDigits(joined[n:n+width]))
			expect(t, "FunnelShr", num.FunnelShr.Eval(x, y, z), fromDigits(joined[width-n:2*width-n]))
		}
	})
}

func TestIntCasts(t *testing.T) {
	for _, from := range widths {
		for _, to := range widths {
			for _, x := range edges(from) {
				for kernel, signed := range map[*num.IntCast]bool{num.SExt: true, num.ZExt: false} {
					r, _ := kernel.Eval(x, to, 0)
					expect(t, "cast", r, num.FromBig(to, x.Big(signed)))
					if from <= 64 && to <= 64 {
						word, _ := kernel.Word(x.Uint64(), uint(from), uint(to), 0)
						expect(t, "cast of a word", word, r.Uint64())
					}
				}
			}
		}
	}
}

func TestFlagsOfUnaryKernels(t *testing.T) {
	fault := func(_ num.Int, f num.Fault) num.Fault { return f }
	for _, width := range []int{16, 100} {
		expect(t, "abs", fault(num.Abs.Eval(num.MinSigned(width), num.NSW)), num.SignedWrap)
		expect(t, "ctlz", fault(num.LeadingZeros.Eval(num.Zero(width), num.ZeroIsPoison)), num.ZeroOperand)
		expect(t, "cttz", fault(num.TrailingZeros.Eval(num.Zero(width), num.ZeroIsPoison)), num.ZeroOperand)
		expect(t, "zext", fault(num.ZExt.Eval(num.AllOnes(width), 128, num.NonNeg)), num.NegativeOperand)
		expect(t, "trunc nsw 200", fault(num.Trunc.Eval(num.NewInt(width, 200), 8, num.NSW)), num.SignedWrap)
		expect(t, "trunc nuw 200", fault(num.Trunc.Eval(num.NewInt(width, 200), 8, num.NUW)), num.OK)
		expect(t, "trunc nsw -1", fault(num.Trunc.Eval(num.AllOnes(width), 8, num.NSW)), num.OK)
		expect(t, "trunc nuw -1", fault(num.Trunc.Eval(num.AllOnes(width), 8, num.NUW)), num.UnsignedWrap)
	}
}

func TestWordSizedValuesDoNotAllocate(t *testing.T) {
	x, half := num.NewInt(64, -7), num.FromFloat64(num.F16, 0.5)
	expect(t, "allocations", testing.AllocsPerRun(10, func() {
		x = x.Mul(x).Resize(17, true).Resize(64, true).Not()
		half = num.FAdd.Eval(half, num.FromBits(num.F16, half.Bits()))
	}), 0)
}
