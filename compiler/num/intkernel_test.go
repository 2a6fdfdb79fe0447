package num_test

import (
	"math/big"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/num"
	"pgregory.net/rapid"
)

// A model gives a kernel's result over unbounded integers.
type model func(x, y *big.Int, width int) *big.Int

func plain(op func(z, x, y *big.Int) *big.Int) model {
	return func(x, y *big.Int, _ int) *big.Int { return op(new(big.Int), x, y) }
}

func floorDiv(x, y *big.Int, _ int) *big.Int {
	q := new(big.Rat).SetFrac(x, y)
	return new(big.Int).Div(q.Num(), q.Denom())
}

func ceilDiv(x, y *big.Int, width int) *big.Int {
	return new(big.Int).Neg(floorDiv(new(big.Int).Neg(x), y, width))
}

func floorMod(x, y *big.Int, width int) *big.Int {
	return new(big.Int).Sub(x, new(big.Int).Mul(y, floorDiv(x, y, width)))
}

func shl(x, y *big.Int, _ int) *big.Int { return new(big.Int).Lsh(x, uint(y.Uint64())) }
func shr(x, y *big.Int, _ int) *big.Int { return new(big.Int).Rsh(x, uint(y.Uint64())) }
func high(x, y *big.Int, width int) *big.Int {
	return new(big.Int).Rsh(new(big.Int).Mul(x, y), uint(width))
}
func least(x, y *big.Int, _ int) *big.Int    { return []*big.Int{x, x, y}[x.Cmp(y)+1] }
func greatest(x, y *big.Int, _ int) *big.Int { return []*big.Int{y, x, x}[x.Cmp(y)+1] }

func clamp(v *big.Int, width int, signed bool) *big.Int {
	low, top := num.Zero(width), num.AllOnes(width)
	if signed {
		low, top = num.MinSigned(width), num.MaxSigned(width)
	}
	return greatest(low.Big(signed), least(top.Big(signed), v, 0), 0)
}

type trait int

const (
	signed trait = 1 << iota
	wraps
	saturates
	divides
	overflows // undefined for the most negative value over -1
	shifts
	exact
	disjoint
)

type binaryCase struct {
	name   string
	kernel *num.IntBinary
	model  model
	traits trait
}

var binaryCases = []binaryCase{
	{"Add", num.Add, plain((*big.Int).Add), wraps},
	{"Sub", num.Sub, plain((*big.Int).Sub), wraps},
	{"Mul", num.Mul, plain((*big.Int).Mul), wraps},
	{"And", num.And, plain((*big.Int).And), 0},
	{"Or", num.Or, plain((*big.Int).Or), disjoint},
	{"Xor", num.Xor, plain((*big.Int).Xor), 0},
	{"UMulHigh", num.UMulHigh, high, 0},
	{"SMulHigh", num.SMulHigh, high, signed},
	{"UMin", num.UMin, least, 0},
	{"SMin", num.SMin, least, signed},
	{"UMax", num.UMax, greatest, 0},
	{"SMax", num.SMax, greatest, signed},
	{"UAddSat", num.UAddSat, plain((*big.Int).Add), saturates},
	{"SAddSat", num.SAddSat, plain((*big.Int).Add), saturates | signed},
	{"USubSat", num.USubSat, plain((*big.Int).Sub), saturates},
	{"SSubSat", num.SSubSat, plain((*big.Int).Sub), saturates | signed},
	{"UShlSat", num.UShlSat, shl, saturates | shifts},
	{"SShlSat", num.SShlSat, shl, saturates | shifts | signed},
	{"Shl", num.Shl, shl, shifts | wraps},
	{"LShr", num.LShr, shr, shifts | exact},
	{"AShr", num.AShr, shr, shifts | exact | signed},
	{"UDiv", num.UDiv, floorDiv, divides | exact},
	{"UCeilDiv", num.UCeilDiv, ceilDiv, divides | exact},
	{"SDiv", num.SDiv, plain((*big.Int).Quo), divides | exact | signed | overflows},
	{"SCeilDiv", num.SCeilDiv, ceilDiv, divides | exact | signed | overflows},
	{"SFloorDiv", num.SFloorDiv, floorDiv, divides | exact | signed | overflows},
	{"URem", num.URem, floorMod, divides},
	{"SRem", num.SRem, plain((*big.Int).Rem), divides | signed | overflows},
	{"SMod", num.SMod, floorMod, divides | signed | overflows},
}

func (c binaryCase) has(t trait) bool { return c.traits&t != 0 }

// want returns the expected outcome. The value is nil where any will do.
func (c binaryCase) want(x, y num.Int, flags num.Flags) (*big.Int, num.Fault) {
	width, a, b := x.Width(), x.Big(c.has(signed)), y.Big(c.has(signed))
	switch {
	case c.has(divides) && y.IsZero():
		return nil, num.DivisionByZero
	case c.has(overflows) && x.IsMinSigned() && y.IsAllOnes():
		return nil, num.DivisionOverflow
	case c.has(shifts) && y.Big(false).Cmp(big.NewInt(int64(width))) >= 0:
		return nil, num.ShiftTooWide
	}
	outOfRange := func(signed bool) bool {
		v := c.model(x.Big(signed), y.Big(signed), width)
		return clamp(v, width, signed).Cmp(v) != 0
	}
	v := c.model(a, b, width)
	if c.has(shifts) {
		b = twoTo(int(b.Int64()))
	}
	switch {
	case c.has(saturates):
		return clamp(v, width, c.has(signed)), num.OK
	case c.has(wraps) && flags&num.NSW != 0 && outOfRange(true):
		return v, num.SignedWrap
	case c.has(wraps) && flags&num.NUW != 0 && outOfRange(false):
		return v, num.UnsignedWrap
	case c.has(exact) && flags&num.Exact != 0 && new(big.Int).Rem(a, b).Sign() != 0:
		return v, num.NotExact
	case c.has(disjoint) && flags&num.Disjoint != 0 && new(big.Int).And(a, b).Sign() != 0:
		return v, num.NotDisjoint
	}
	return v, num.OK
}

func checkBinary(t rapid.TB, x, y num.Int) {
	for _, c := range binaryCases {
		for _, flags := range []num.Flags{0, num.NSW | num.Exact, num.NUW | num.Disjoint} {
			got, fault := c.kernel.Eval(x, y, flags)
			want, wantFault := c.want(x, y, flags)
			if fault != wantFault || want != nil && got != num.FromBig(x.Width(), want) {
				t.Fatalf("%s(%v, %v) of i%d with flags %b = %v (%v), want %v (%v)",
					c.name, x, y, x.Width(), flags, got, fault, want, wantFault)
			}
		}
	}
	s, u := x.Big(true).Cmp(y.Big(true)), x.Big(false).Cmp(y.Big(false))
	for i, want := range []bool{s == 0, s != 0, s < 0, s <= 0, s > 0, s >= 0, u < 0, u <= 0, u > 0, u >= 0} {
		p := num.IntPredicate(i)
		expect(t, "predicate", p.Eval(x, y), want)
		expect(t, "inverse", p.Inverse().Eval(x, y), !want)
		expect(t, "swapped", p.Swapped().Eval(y, x), want)
		if x.Width() <= 64 {
			expect(t, "predicate on words", p.Word(x.Uint64(), y.Uint64(), uint(x.Width())), want)
		}
	}
}

func TestBinaryKernelsOnEdges(t *testing.T) {
	for _, width := range widths {
		for _, x := range edges(width) {
			for _, y := range edges(width) {
				checkBinary(t, x, y)
			}
		}
	}
}

func TestBinaryKernelsAtRandom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, width := range widths {
			checkBinary(t, drawInt(t, width), drawInt(t, width))
		}
	})
}

func TestIPow(t *testing.T) {
	for _, width := range []int{8, 64, 100} {
		for _, c := range [][3]int64{{3, 4, 81}, {-2, 7, -128}, {0, 0, 1}, {2, 100, 0}, {1, -5, 1}, {-1, -5, -1}, {-1, -4, 1}, {2, -1, 0}} {
			got, fault := num.IPow.Eval(num.NewInt(width, c[0]), num.NewInt(width, c[1]), 0)
			expect(t, "power", got, num.NewInt(width, c[2]))
			expect(t, "fault", fault, num.OK)
		}
		_, fault := num.IPow.Eval(num.Zero(width), num.AllOnes(width), 0)
		expect(t, "0 to the -1", fault, num.DivisionByZero)
	}
}
