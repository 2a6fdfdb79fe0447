package filecheck

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// number is an integer of any size. Nearly all are small, and those need no allocation.
type number struct {
	small int64
	large *big.Int // nil if small holds the value
}

func (n number) big() *big.Int {
	if n.large != nil {
		return n.large
	}
	return big.NewInt(n.small)
}

func fromBig(n *big.Int) number {
	if n.IsInt64() {
		return number{small: n.Int64()}
	}
	return number{large: n}
}

func (n number) negative() bool { return n.small < 0 || n.large != nil && n.large.Sign() < 0 }

// digitValue returns the value of a hexadecimal digit, or 16.
func digitValue(c byte) int {
	switch {
	case ascii.IsDigit(c):
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

// parseNumber converts digits that are valid in base.
func parseNumber[Text string | []byte](digits Text, base int, negative bool) number {
	const alwaysFit = 15
	var n number
	if len(digits) > alwaysFit {
		large, _ := new(big.Int).SetString(string(digits), base)
		n = fromBig(large)
	} else {
		for i := range len(digits) {
			n.small = n.small*int64(base) + int64(digitValue(digits[i]))
		}
	}
	if negative {
		n, _ = opSub.apply(number{}, n)
	}
	return n
}

type operator uint8

const (
	opAdd operator = iota
	opSub
	opMul
	opDiv
	opMin
	opMax
	opConstant
	opVariable
)

func function(name string) (operator, bool) {
	i := slices.Index([]string{"add", "sub", "mul", "div", "min", "max"}, name)
	return operator(i), i >= 0
}

// maxDigits bounds numbers, because converting one takes quadratic time.
const maxDigits = 100_000

// apply fails for a division by zero, and for a product that is far past maxDigits.
func (op operator) apply(a, b number) (number, bool) {
	modest := func(n number) bool { return n.large == nil && math.MinInt64/2 < n.small && n.small < math.MaxInt64/2 }
	switch {
	case op == opAdd && modest(a) && modest(b):
		return number{small: a.small + b.small}, true
	case op == opSub && modest(a) && modest(b):
		return number{small: a.small - b.small}, true
	case op == opDiv && b == number{}:
		return number{}, false
	}
	x, y, result := a.big(), b.big(), new(big.Int)
	switch op {
	case opAdd:
		result.Add(x, y)
	case opSub:
		result.Sub(x, y)
	case opMul:
		if x.BitLen()+y.BitLen() > 4*maxDigits {
			return number{}, false
		}
		result.Mul(x, y)
	case opDiv:
		result.Quo(x, y)
	default:
		result = y
		if (x.Cmp(y) < 0) == (op == opMin) {
			result = x
		}
	}
	return fromBig(result), true
}

// format is how a number is written in the input, such as %#.8x.
type format struct {
	verb      byte // one of "udxX", or 0 for none
	alternate bool // with "0x"
	precision int32
}

func (f format) String() string { return "%" + string(f.verb) }

func (f format) base() int {
	if f.verb|0x20 == 'x' {
		return 16
	}
	return 10
}

// wildcard returns a regular expression for any number in this format.
func (f format) wildcard() string {
	var lead, letters string
	switch f.verb {
	case 'd':
		lead = "-?"
	case 'x':
		letters = "a-f"
	case 'X':
		letters = "A-F"
	}
	if f.alternate {
		lead = "0x"
	}
	if f.precision == 0 {
		return lead + "[0-9" + letters + "]+"
	}
	return fmt.Sprintf("%s([1-9%s][0-9%[2]s]*)?[0-9%[2]s]{%d}", lead, letters, f.precision)
}

// parse converts text that the wildcard, or a number written in this format, has matched.
func (f format) parse(text []byte) number {
	text, negative := bytes.CutPrefix(text, []byte("-"))
	if f.alternate {
		text = text[len("0x"):]
	}
	return parseNumber(text, f.base(), negative)
}

// append writes n. It fails for a negative number in an unsigned format.
func (f format) append(dst []byte, n number) ([]byte, bool) {
	if n.negative() {
		if f.verb != 'd' {
			return dst, false
		}
		dst = append(dst, '-')
		n, _ = opSub.apply(number{}, n)
	}
	if f.alternate {
		dst = append(dst, "0x"...)
	}
	start := len(dst)
	if n.large != nil {
		dst = n.large.Append(dst, f.base())
	} else {
		dst = strconv.AppendInt(dst, n.small, f.base())
	}
	if f.verb == 'X' {
		copy(dst[start:], bytes.ToUpper(dst[start:]))
	}
	if missing := int(f.precision) - (len(dst) - start); missing > 0 {
		dst = slices.Insert(dst, start, bytes.Repeat([]byte("0"), missing)...)
	}
	return dst, true
}
