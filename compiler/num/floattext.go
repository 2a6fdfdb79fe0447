package num

import (
	"bytes"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
)

// String returns x as MLIR prints it, without its type.
func (x Float) String() string { return string(x.AppendText(nil)) }

// AppendText appends x as MLIR prints it: with six digits and an exponent if that reads back as
// x, else with the format's full precision if that has a decimal point, else as its bits in
// hexadecimal. Only the last form starts with "0x", and it cannot be read without its type.
func (x Float) AppendText(dst []byte) []byte {
	if !x.IsFinite() {
		return x.appendHex(dst)
	}
	start := len(dst)
	if x.IsNegative() {
		dst = append(dst, '-')
	}
	if x.IsZero() {
		return append(dst, "0.000000e+00"...)
	}
	var buf [48]byte
	value := x.unpack()
	if short := value.decimal(buf[:0], 6); short.nearest(x.format) == x.Abs() {
		return short.appendShort(dst)
	}
	precision := 2 + x.format.Precision()*59/196
	dst = value.decimal(buf[:0], precision).appendFull(dst, precision)
	if bytes.IndexByte(dst[start:], '.') < 0 {
		return x.appendHex(dst[:start])
	}
	return dst
}

// AppendLiteral is like AppendText, but its text always reads back as x. A decimal literal is read as
// an f64 first, so a wider value that is no f64 is written as its bits.
func (x Float) AppendLiteral(dst []byte) []byte {
	if x.format.Precision() > F64.Precision() {
		if _, status := x.Convert(F64, NearestEven); status&Inexact != 0 {
			return x.appendHex(dst)
		}
	}
	return x.AppendText(dst)
}

func (x Float) appendHex(dst []byte) []byte {
	if x.bits.hi != 0 {
		return fmt.Appendf(dst, "0x%X%016X", x.bits.hi, x.bits.lo)
	}
	return fmt.Appendf(dst, "0x%X", x.bits.lo)
}

// decimal is the number digits × 10^exp, where digits neither starts nor ends with a zero.
type decimal struct {
	digits []byte
	exp    int
}

// decimal returns the magnitude of a nonzero d with at most precision digits, stored in buf.
//
// The result is not always the nearest. LLVM first cuts the exact digits short, by an estimate
// from their bit length, and rounds half up only if digits are still left over. Tests match on
// its text, so this does the same.
func (d dyadic) decimal(buf []byte, precision int) decimal {
	zeros := d.sig.and(uint128{}.sub(d.sig)).len() - 1
	d = dyadic{sig: d.sig.shr(zeros), exp: d.exp + zeros}
	// The exact digits are those of the whole number d × 10^places.
	places := max(-d.exp, 0)
	digits, cut, ok := d.leadingDigits(places, precision)
	if ok {
		buf = strconv.AppendUint(buf, digits, 10)
	} else {
		exact := d.scaled(-places)
		exact.Mul(exact, bigPow(5, places))
		cut = surplusDigits(exact.BitLen(), precision)
		buf = exact.Quo(exact, bigPow(10, cut)).Append(buf, 10)
	}
	exp := cut - places

	kept := buf[:min(len(buf), precision)]
	if len(buf) <= precision || buf[precision] < '5' {
		kept = bytes.TrimRight(kept, "0")
	} else {
		kept = bytes.TrimRight(kept, "9")
		if len(kept) > 0 {
			kept[len(kept)-1]++
		} else {
			return decimal{append(buf[:0], '1'), exp + len(buf)}
		}
	}
	return decimal{kept, exp + len(buf) - len(kept)}
}

// surplusDigits returns how many digits LLVM cuts from a number of bitLen bits.
// It takes 196/59 for the number of bits in a digit.
func surplusDigits(bitLen, precision int) int {
	return max(bitLen-(precision*196+58)/59, 0) * 59 / 196
}

// leadingDigits returns d × 10^places without its surplus digits, and how many those are. It works
// in fixed precision, and gives up if that leaves any doubt or the digits do not fit a word.
func (d dyadic) leadingDigits(places, precision int) (digits uint64, cut int, ok bool) {
	if shift := max(d.exp, 0); d.sig.len()+shift+places*7/3 < 63 {
		exact := d.sig.lo << shift * powWord(5, uint64(places))
		cut = surplusDigits(bits.Len64(exact), precision)
		return exact / powWord(10, uint64(cut)), cut, true
	}
	// An estimate just beside a power of two or a whole number could be on the wrong side of it.
	nearWrap := func(word uint64) bool { return word+1 <= 1 }
	estimate := d.mul(powerOfTen(places)).normalized()
	cut = surplusDigits(estimate.magnitude()+1, precision)
	var scaled dyadic
	if cut <= places {
		scaled = d.mul(powerOfTen(places - cut))
	} else {
		scaled = d.quo(powerOfTen(cut - places))
	}
	fixed, _ := scaled.quantize(-64, TowardZero)
	ok = scaled.below(64) && !nearWrap(uint64(int64(fixed.sig.lo)>>32)) && !nearWrap(estimate.sig.shl(1).hi)
	return fixed.sig.hi, cut, ok
}

func powerOfTen(n int) dyadic {
	const inOneWord = 27
	result := dyadic{sig: uint128{lo: powWord(5, uint64(n%inOneWord))}, exp: n}
	for range n / inOneWord {
		result = result.mul(dyadic{sig: uint128{lo: powWord(5, inOneWord)}})
	}
	return result
}

func bigPow(base int64, n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), nil)
}

// nearest returns the value of the format that a short decimal reads back as.
func (d decimal) nearest(f Format) Float {
	if f.Width() <= 64 {
		var buf [24]byte
		// Out of range gives an infinity, which is the right answer too. Six digits never come so
		// close to a tie of a narrower format that going through float64 matters.
		v, _ := strconv.ParseFloat(string(d.appendShort(buf[:0])), choose(f == F32, 32, 64))
		return FromFloat64(f, v)
	}
	digits, _ := new(big.Int).SetString(string(d.digits), 10)
	digits.Mul(digits, bigPow(10, max(d.exp, 0)))
	return f.nearest(quotient(digits, bigPow(10, max(-d.exp, 0)), 0))
}

// appendShort appends the form 1.500000e+01.
func (d decimal) appendShort(dst []byte) []byte {
	dst = append(append(dst, d.digits[0], '.'), d.digits[1:]...)
	dst = append(dst, "000000"[len(d.digits)-1:]...)
	return appendExponent(append(dst, 'e'), d.exp+len(d.digits)-1, true)
}

// appendFull appends the form 0.001234567, or 1.234567E-4 where that needs too many zeros.
func (d decimal) appendFull(dst []byte, precision int) []byte {
	const padding = "000"
	point := d.exp + len(d.digits)
	switch {
	case d.exp >= 0 && d.exp <= len(padding) && point <= precision:
		return append(append(dst, d.digits...), padding[:d.exp]...)
	case d.exp < 0 && point > 0:
		return append(append(append(dst, d.digits[:point]...), '.'), d.digits[point:]...)
	case d.exp < 0 && -point < len(padding):
		return append(append(append(dst, "0."...), padding[:-point]...), d.digits...)
	}
	dst = append(append(dst, d.digits[0], '.'), d.digits[1:]...)
	if len(d.digits) == 1 {
		dst = append(dst, '0')
	}
	return appendExponent(append(dst, 'E'), point-1, false)
}

func appendExponent(dst []byte, exp int, twoDigits bool) []byte {
	sign := byte('+')
	if exp < 0 {
		sign, exp = '-', -exp
	}
	dst = append(dst, sign)
	if twoDigits && exp < 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(exp), 10)
}
