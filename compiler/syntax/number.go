package syntax

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func digitsAndBase(literal string) (string, int) {
	if digits, ok := strings.CutPrefix(literal, "0x"); ok {
		return digits, 16
	}
	return literal, 10
}

// uintValue returns the value of an integer token, if it is one and at most limit.
func uintValue(t Token, limit uint64) (uint64, bool) {
	if t.Kind != IntLit {
		return 0, false
	}
	digits, base := digitsAndBase(t.Text)
	v, err := strconv.ParseUint(digits, base, 64)
	return v, err == nil && v <= limit
}

// bitsValue returns the value of an integer token, if it fits width bits.
func bitsValue(t Token, width int) (num.Int, bool) {
	if width <= 64 {
		v, ok := uintValue(t, num.Mask(uint(width)))
		return num.NewUint(width, v), ok
	}
	digits, base := digitsAndBase(t.Text)
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > width/3+1 {
		return num.Int{}, false
	}
	v := bigValue(digits, base)
	return num.FromBig(width, v), v.BitLen() <= width
}

// bigValue converts a long literal by halves, as SetString takes quadratic time.
func bigValue(digits string, base int) *big.Int {
	if len(digits) <= 2000 {
		v, _ := new(big.Int).SetString("0"+digits, base)
		return v
	}
	half := len(digits) / 2
	v := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(len(digits)-half)), nil)
	v.Mul(v, bigValue(digits[:half], base))
	return v.Add(v, bigValue(digits[half:], base))
}

// intOfType returns the value of an integer token, if it is in the range of the
// integer or index type t. A signless type takes both ranges.
func (p *Parser) intOfType(tok Token, negative bool, t ir.Type) (num.Int, bool) {
	width := ir.BitWidth(t)
	if width > 1024 { // a few digits can stand for megabytes
		p.expanded += int64(width / 8)
		p.checkExpansion(tok.Pos, p.expanded)
	}
	v, ok := bitsValue(tok, width)
	switch {
	case !ok || width == 0:
		return v, ok && !negative
	case negative:
		v, _ = num.Sub.Eval(num.Zero(width), v, 0)
		return v, v.IsNegative()
	}
	return v, !v.IsNegative() || !ir.IsSignedInt(t) && !ir.IsIndex(t)
}

// floatValue returns the value of a float literal, or of its bits in hexadecimal.
func (p *Parser) floatValue(t Token, negative bool, format num.Format) num.Float {
	switch {
	case t.Kind == FloatLit:
		// As in MLIR, every format is read through a float64. Overflow gives infinity.
		v, _ := strconv.ParseFloat(t.Text, 64)
		if negative {
			v = -v
		}
		return num.FromFloat64(format, v)
	case t.Kind != IntLit:
		p.fail(t.Pos, "expected floating point literal")
	case !strings.HasPrefix(t.Text, "0x"):
		loc := p.Loc(t.Pos)
		p.Abort(ir.Errorf(loc, "unexpected decimal integer literal for a floating point value").
			Note(loc, "add a trailing dot to make the literal a float"))
	case negative:
		p.fail(t.Pos, "hexadecimal float literal should not have a leading minus")
	}
	bits, ok := bitsValue(t, format.Width())
	if !ok {
		p.fail(t.Pos, "hexadecimal float constant out of range for type")
	}
	return num.FromBits(format, bits)
}

// Float consumes a float literal, which may be negative or hexadecimal.
func (p *Parser) Float(format num.Format) num.Float {
	negative := p.Accept("-")
	v := p.floatValue(p.tok, negative, format)
	p.next()
	return v
}

func isBool(t Token) bool { return t.Text == "true" || t.Text == "false" }

// AtInt reports whether an integer starts here. As in MLIR, true and false count.
func (p *Parser) AtInt() bool { return p.tok.Kind == IntLit || p.At("-") || isBool(p.tok) }

// Bits consumes an integer that fits width bits as a signed or an unsigned number.
func (p *Parser) Bits(width int) num.Int {
	pos := p.Pos()
	if !p.AtInt() {
		p.Fail(pos, "expected integer value")
	}
	if isBool(p.tok) {
		return num.Bool(p.Next().Text == "true").Resize(width, false)
	}
	negative := p.Accept("-")
	if p.tok.Kind != IntLit {
		p.wrongToken("expected integer value")
	}
	t := p.Next()
	if _, isZero := uintValue(t, 0); isZero {
		return num.Zero(width)
	}
	v, ok := p.intOfType(t, negative, ir.Int(width))
	if !ok {
		p.Fail(pos, "integer value too large")
	}
	return v
}

// Int consumes an integer that fits an int64.
func (p *Parser) Int() int64 { return p.IntIn(math.MinInt64, math.MaxInt64) }

// IntIn consumes an integer from lowest to highest, the range of a narrower type.
func (p *Parser) IntIn(lowest, highest int64) int64 {
	pos, negative := p.Pos(), p.At("-")
	v := p.Bits(64).Int64()
	if v < 0 && !negative || v < lowest || v > highest {
		p.Fail(pos, "integer value too large")
	}
	return v
}

// numberAttr reads an integer or float attribute of type t, or of the type that follows it.
func (p *Parser) numberAttr(t ir.Type) ir.Attr {
	negative := p.Accept("-")
	if p.tok.Kind != IntLit && p.tok.Kind != FloatLit {
		p.wrongToken("expected constant integer or floating point value")
	}
	literal := p.Next()
	if literal.Kind == FloatLit {
		t = p.attrType(t, ir.F64)
	} else {
		t = p.attrType(t, ir.I64)
	}
	switch f, isFloat := t.(*ir.FloatType); {
	case isFloat:
		return ir.NewFloat(p.floatValue(literal, negative, f.Format))
	case literal.Kind == FloatLit:
		p.failHere("floating point value not valid for specified type")
	case !ir.IsIntOrIndex(t):
		p.fail(literal.Pos, "integer literal not valid for specified type")
	case negative && ir.IsUnsignedInt(t):
		p.fail(literal.Pos, "negative integer literal not valid for unsigned integer type")
	}
	v, ok := p.intOfType(literal, negative, t)
	if !ok {
		p.fail(literal.Pos, "integer constant out of range for attribute")
	}
	return ir.NewInt(t, v)
}
