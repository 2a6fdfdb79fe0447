package num

import (
	"math"
	"sync"
)

// The precise forms take half a microsecond. The commonest functions first try an estimate of about
// 70 bits with a bound on its error, which nearly always shows what the nearest f64 is.

// estimate is the number hi + lo, give or take err. lo is at most about an ulp of hi.
//
// Each product that is added to something is converted to float64, since a fused multiply-add would
// spoil the exact error terms.
type estimate struct{ hi, lo, err float64 }

// unknown is what a function gives where it has no estimate.
var unknown = estimate{err: math.MaxFloat64}

// pairError bounds the relative error of one operation on estimates.
const pairError = 0x1p-100

// nearest returns the f64 that every number within the error rounds to, if there is one.
func (e estimate) nearest() (float64, bool) {
	size, slack := math.Abs(e.hi), float64(2*e.err)
	r := e.hi + (e.lo + slack)
	return r, r == e.hi+(e.lo-slack) && size > 0x1p-900 && size < 0x1p900
}

func exactly(v float64) estimate { return estimate{hi: v} }

func estimateOf(d dyadic) estimate {
	hi := F64.nearest(d).Float64()
	return estimate{hi, F64.nearest(d.sub(fromFloat64(hi))).Float64(), math.Abs(hi) * pairError}
}

func exactSumOf(a, b float64) (sum, lost float64) {
	sum = a + b
	part := sum - a
	return sum, (a - (sum - part)) + (b - part)
}

func (e estimate) neg() estimate { return estimate{-e.hi, -e.lo, e.err} }

// scale multiplies by a power of two.
func (e estimate) scale(by float64) estimate {
	return estimate{float64(e.hi * by), float64(e.lo * by), float64(e.err * by)}
}

func (e estimate) add(f estimate) estimate {
	sum, lost := exactSumOf(e.hi, f.hi)
	hi, lo := exactSumOf(sum, lost+(e.lo+f.lo))
	return estimate{hi, lo, e.err + f.err + (math.Abs(e.hi)+math.Abs(f.hi))*pairError}
}

func (e estimate) mul(f estimate) estimate {
	product := float64(e.hi * f.hi)
	rest := math.FMA(e.hi, f.hi, -product) + (e.hi*f.lo + e.lo*f.hi)
	hi := product + rest
	return estimate{hi, rest - (hi - product), e.err*(math.Abs(f.hi)+f.err) + f.err*math.Abs(e.hi) + math.Abs(hi)*pairError}
}

func (e estimate) quo(f estimate) estimate {
	if !(f.err < math.Abs(f.hi)*0x1p-40) {
		return unknown
	}
	first := e.hi / f.hi
	rest := (math.FMA(-first, f.hi, e.hi) + (e.lo - first*f.lo)) / f.hi
	hi := first + rest
	return estimate{hi, rest - (hi - first), (e.err+math.Abs(hi)*f.err)/math.Abs(f.hi) + math.Abs(hi)*pairError}
}

// tableSteps is how many entries the tables have for a doubling, or for half a turn.
const tableSteps = 128

type estimateTables struct {
	powers    [tableSteps]estimate     // 2^(i/tableSteps)
	sines     [2 * tableSteps]estimate // sin(i × π/tableSteps)
	ln2, ln10 estimate
	pi        estimate
}

var tables = sync.OnceValue(func() *estimateTables {
	t := &estimateTables{ln2: estimateOf(ln2), ln10: estimateOf(ln10), pi: estimateOf(halfPi.scale(1))}
	for i := range t.powers {
		t.powers[i] = estimateOf(exp(ln2.mul(integer(i)).over(tableSteps)))
	}
	for i := 1; i <= tableSteps/2; i++ {
		s := estimateOf(sine(halfPi.mul(integer(2*i)).over(tableSteps), 0))
		t.sines[i], t.sines[tableSteps-i] = s, s
		t.sines[tableSteps+i], t.sines[2*tableSteps-i] = s.neg(), s.neg()
	}
	return t
})

// split returns the k and r for which x = k × period/tableSteps + r and r is smallest.
func (e estimate) split(period estimate) (k int, r estimate) {
	n := math.RoundToEven(e.hi * (tableSteps / period.hi))
	return int(n), e.add(period.mul(exactly(-n / tableSteps)))
}

// tail is the later terms of a series, summed in a float64.
func tail(sum float64) estimate { return estimate{hi: sum, err: math.Abs(sum) * 0x1p-49} }

func (e estimate) exp() estimate {
	if !(math.Abs(e.hi) < 600 && e.err < 0x1p-50) {
		return unknown
	}
	t := tables()
	k, r := e.split(t.ln2)
	x, square := r.hi, r.mul(r)
	later := square.hi * x * (1.0/6 + x*(1.0/24+x*(1.0/120+x*(1.0/720+x*(1.0/5040+x/40320)))))
	power := t.powers[k&(tableSteps-1)]
	growth := r.add(square.scale(0.5).add(tail(later)))
	return power.add(power.mul(growth)).scale(math.Float64frombits(uint64(1023+(k-k&(tableSteps-1))/tableSteps) << 52))
}

// log corrects the logarithm of a float64 by one step of Newton's method.
func (e estimate) log() estimate {
	guess := math.Log(e.hi)
	excess := e.mul(exactly(-guess).exp()).add(exactly(-1))
	excess.err += excess.hi * excess.hi
	if !(excess.err < 0x1p-60) {
		return unknown
	}
	return exactly(guess).add(excess)
}

// sine returns sin(e + quarters × π/2).
func (e estimate) sine(quarters int) estimate {
	if !(math.Abs(e.hi) < 1<<20) {
		return unknown
	}
	t := tables()
	k, r := e.split(t.pi)
	k += quarters * tableSteps / 2
	square := r.mul(r)
	x := square.hi
	sin := r.add(tail(-r.hi * x * (1.0/6 - x*(1.0/120-x*(1.0/5040-x/362880)))))
	cosLessOne := square.scale(-0.5).add(tail(x * x * (1.0/24 - x*(1.0/720-x*(1.0/40320-x/3628800)))))
	s, c := t.sines[k&(2*tableSteps-1)], t.sines[(k+tableSteps/2)&(2*tableSteps-1)]
	return s.add(c.mul(sin).add(s.mul(cosLessOne)))
}

func estimateExp2(x estimate) estimate  { return x.mul(tables().ln2).exp() }
func estimateExp10(x estimate) estimate { return x.mul(tables().ln10).exp() }
func estimateExpM1(x estimate) estimate { return x.exp().add(exactly(-1)) }
func estimateLog2(x estimate) estimate  { return x.log().quo(tables().ln2) }
func estimateLog10(x estimate) estimate { return x.log().quo(tables().ln10) }
func estimateLog1p(x estimate) estimate { return x.add(exactly(1)).log() }
func estimateSin(x estimate) estimate   { return x.sine(0) }
func estimateCos(x estimate) estimate   { return x.sine(1) }
func estimateTan(x estimate) estimate   { return x.sine(0).quo(x.sine(1)) }
func estimateSinh(x estimate) estimate  { return x.exp().add(x.neg().exp().neg()).scale(0.5) }
func estimateCosh(x estimate) estimate  { return x.exp().add(x.neg().exp()).scale(0.5) }

func estimateTanh(x estimate) estimate {
	e := x.scale(2).exp()
	return e.add(exactly(-1)).quo(e.add(exactly(1)))
}

func estimatePow(x, y estimate) estimate { return x.log().mul(y).exp() }
