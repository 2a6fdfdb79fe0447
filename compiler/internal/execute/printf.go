package execute

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// conversion is one of printf's, such as "%-8.3lld".
type conversion struct {
	flags     string
	width     int
	precision int // negative if there is none
	length    string
	verb      byte
}

// maxFieldWidth bounds a conversion's width and precision.
const maxFieldWidth = 1 << 24

func (v conversion) has(flag byte) bool { return strings.IndexByte(v.flags, flag) >= 0 }

// printfCall is a call of printf, part of the way through its format and its arguments.
type printfCall struct {
	*call
	format string
	next   int
}

// printf prints what glibc's does.
func printf(c *call) interp.Value {
	p := printfCall{call: c, format: c.text(0), next: 1}
	var printed uint64
	for {
		plain, rest, found := strings.Cut(p.format, "%")
		printed += c.print(plain).Bits
		if !found {
			return interp.Value{Bits: printed}
		}
		p.format = rest
		text := p.convert(p.readConversion())
		c.Charge(int64(len(text)))
		printed += c.print(text).Bits
	}
}

// nextArg returns the position of the next argument, and moves past it.
func (p *printfCall) nextArg() int {
	p.next++
	return p.next - 1
}

// readAll reads the characters of a set with which the format goes on.
func (p *printfCall) readAll(set string) string {
	rest := strings.TrimLeft(p.format, set)
	read := p.format[:len(p.format)-len(rest)]
	p.format = rest
	return read
}

// readNumber reads a width or a precision, which "*" takes from the arguments.
func (p *printfCall) readNumber() int {
	var n int64
	if rest, ok := strings.CutPrefix(p.format, "*"); ok {
		p.format = rest
		n = int64(int32(p.int(p.nextArg())))
	} else {
		n, _ = strconv.ParseInt(p.readAll("0123456789"), 10, 32) // 0 for no digits, and the largest for too many
	}
	if max(n, -n) > maxFieldWidth {
		p.Stop(interp.OverLimit, "a width or precision of printf is over the limit of %d", maxFieldWidth)
	}
	return int(n)
}

func (p *printfCall) readConversion() conversion {
	v := conversion{flags: p.readAll("-+ #0'"), precision: -1}
	v.width = p.readNumber()
	if v.width < 0 {
		v.flags += "-"
		v.width = -v.width
	}
	if rest, ok := strings.CutPrefix(p.format, "."); ok {
		p.format = rest
		v.precision = p.readNumber()
	}
	v.length = p.readAll("hlLqzjt")
	if p.format == "" {
		p.Undefined("printf's format ends in the middle of a conversion")
	}
	v.verb, p.format = p.format[0], p.format[1:]
	return v
}

func (p *printfCall) convert(v conversion) string {
	switch v.verb {
	case '%':
		return "%"
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return v.integer(p.int(p.nextArg()))
	case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G':
		i := p.nextArg()
		f := p.float(i)
		if ir.BitWidth(p.types[i]) > 64 {
			p.Unsupported("printf of a '%v' is not built in", p.types[i])
		}
		return v.float(f)
	case 'p':
		address := p.address(p.nextArg())
		if address == 0 {
			return v.pad("", "(nil)", false)
		}
		v.length = "l"
		return v.integer(int64(address))
	case 'c':
		if v.length == "" {
			return v.pad("", string([]byte{byte(p.int(p.nextArg()))}), false)
		}
	case 's':
		if v.length == "" {
			return v.pad("", p.textUpTo(p.nextArg(), v.precision), false)
		}
	}
	p.Unsupported("printf's conversion %%%s%c is not built in", v.length, v.verb)
	return ""
}

// pad fills the width. Zeros, if the text may have them, go between its prefix and the rest.
func (v conversion) pad(prefix, rest string, mayHaveZeros bool) string {
	missing := max(v.width-len(prefix)-len(rest), 0)
	switch {
	case v.has('-'):
		return prefix + rest + strings.Repeat(" ", missing)
	case v.has('0') && mayHaveZeros:
		return prefix + strings.Repeat("0", missing) + rest
	}
	return strings.Repeat(" ", missing) + prefix + rest
}

func (v conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case v.has('+'):
		return "+"
	case v.has(' '):
		return " "
	}
	return ""
}

// inCase returns a number's text in capitals if the verb is one.
func (v conversion) inCase(text string) string {
	if v.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

// integerWidth returns how many bits of an integer argument count.
func (v conversion) integerWidth() int {
	switch v.length {
	case "hh":
		return 8
	case "h":
		return 16
	case "":
		return 32
	}
	return 64
}

func (v conversion) integer(n int64) string {
	unused := 64 - v.integerWidth()
	magnitude, base, prefix := uint64(n)<<unused>>unused, 10, ""
	switch v.verb {
	case 'd', 'i':
		n = n << unused >> unused
		magnitude, prefix = uint64(max(n, -n)), v.sign(n < 0)
	case 'o':
		base = 8
	case 'p':
		base, prefix = 16, v.sign(false)+"0x"
	case 'x', 'X':
		base = 16
		if v.has('#') && magnitude != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if magnitude == 0 && v.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(v.precision-len(digits), 0)) + digits
	if base == 8 && v.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return v.inCase(v.pad(prefix, digits, v.precision < 0))
}

// formatC formats a float by a conversion with nothing but a verb.
func formatC(verb byte, f float64) string { return conversion{verb: verb, precision: -1}.float(f) }

func (v conversion) float(f float64) string {
	prefix, precision := v.sign(math.Signbit(f)), v.precision
	if precision < 0 {
		precision = 6
	}
	f = math.Abs(f)
	var digits, exponent string
	switch {
	case math.IsNaN(f):
		return v.inCase(v.pad(prefix, "nan", false))
	case math.IsInf(f, 0):
		return v.inCase(v.pad(prefix, "inf", false))
	case v.verb == 'f' || v.verb == 'F':
		digits = strconv.FormatFloat(f, 'f', precision, 64)
	case v.verb == 'e' || v.verb == 'E':
		digits, exponent = scientificParts(f, precision)
	case v.verb == 'g' || v.verb == 'G':
		digits, exponent = generalParts(f, max(precision, 1))
		if !v.has('#') && strings.Contains(digits, ".") {
			digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
		}
	default:
		prefix += "0x"
		digits, exponent = hexParts(f, v.precision)
	}
	if v.has('#') && !strings.Contains(digits, ".") {
		digits += "."
	}
	return v.inCase(v.pad(prefix, digits+exponent, true))
}

func scientificParts(f float64, precision int) (digits, exponent string) {
	text := strconv.FormatFloat(f, 'e', precision, 64)
	at := strings.IndexByte(text, 'e')
	return text[:at], text[at:]
}

// generalParts writes so many significant digits, with an exponent only for a very large or small number.
func generalParts(f float64, significant int) (digits, exponent string) {
	digits, exponent = scientificParts(f, significant-1)
	power, _ := strconv.Atoi(exponent[1:])
	if power < -4 || power >= significant {
		return digits, exponent
	}
	return strconv.FormatFloat(f, 'f', significant-1-power, 64), ""
}

// hexParts writes the bits as they are stored. Unlike strconv, it normalizes neither a subnormal
// number nor one that rounds up to 2.
func hexParts(f float64, precision int) (digits, exponent string) {
	const fractionBits, fractionDigits, bias = 52, 13, 1023
	stored := math.Float64bits(f)
	significand, power := stored&(1<<fractionBits-1), int(stored>>fractionBits)-bias
	switch {
	case f == 0:
		power = 0
	case power == -bias:
		power++
	default:
		significand |= 1 << fractionBits
	}
	if precision >= 0 && precision < fractionDigits {
		dropped := 4 * (fractionDigits - precision)
		significand += 1<<(dropped-1) - 1 + significand>>dropped&1 // to nearest, ties to even
	}
	text := fmt.Sprintf("%014x", significand)
	fraction := strings.TrimRight(text[1:], "0")
	if precision >= 0 {
		fraction = (text[1:] + strings.Repeat("0", precision))[:precision]
	}
	return strings.TrimSuffix(text[:1]+"."+fraction, "."), fmt.Sprintf("p%+d", power)
}
