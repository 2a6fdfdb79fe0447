package quant

import (
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// maxStorageWidth is the most bits in which a quantized value may be stored.
const maxStorageWidth = 32

func parseType(p *syntax.Parser) ir.Type {
	start := p.Pos()
	var t *record.Type
	var err error
	switch name := p.Keyword(); name {
	case "uniform":
		t, err = uniformType.NewType(parseUniform(p)...)
	case "any":
		t, err = anyType.NewType(parseAny(p)...)
	case "calibrated":
		t, err = calibratedType.NewType(parseCalibrated(p)...)
	default:
		p.Fail(start, "unknown quantized type %s", name)
	}
	p.Check(start, err)
	return t
}

// parseStorage consumes "<i8<-8:7>", and returns the first three fields of a type.
func parseStorage(p *syntax.Parser) (storage ir.Type, fields []ir.Attr) {
	p.Expect("<")
	storage = parseStorageType(p)
	low, high := rangeOf(storage)
	if p.Accept("<") {
		lowPos, givenLow := p.Pos(), p.Int()
		p.Expect(":")
		highPos, givenHigh := p.Pos(), p.Int()
		p.Expect(">")
		if givenLow < low {
			p.Fail(lowPos, "illegal storage type minimum: %d", givenLow)
		}
		if givenHigh > high {
			p.Fail(highPos, "illegal storage type maximum: %d", givenHigh)
		}
		low, high = givenLow, givenHigh
	}
	return storage, []ir.Attr{ir.TypeOf(storage), record.Int(low), record.Int(high)}
}

func parseStorageType(p *syntax.Parser) ir.Type {
	start := p.Pos()
	width, unsigned := 0, true
	if t := p.OptionalType(); ir.IsInt(t) {
		width, unsigned = ir.BitWidth(t), ir.IsUnsignedInt(t)
	} else if t != nil {
		p.Fail(start, "storage type must be integral")
	} else {
		name := p.Keyword()
		if name[0] != 'u' {
			p.Fail(start, "illegal storage type prefix")
		}
		digits, err := strconv.ParseUint(name[1:], 10, 32)
		if err != nil {
			p.Fail(start, "expected storage type width")
		}
		width = int(digits)
	}
	if width == 0 || width > maxStorageWidth {
		p.Fail(start, "illegal storage type size: %d", width)
	}
	if unsigned {
		return ir.UInt(width)
	}
	return ir.Int(width)
}

func printStorage(w *ir.Writer, v record.Values) *ir.Writer {
	storage := v.TypeAt("storage")
	if ir.IsUnsignedInt(storage) {
		w.Str("<u")
	} else {
		w.Str("<i")
	}
	w.Int(int64(ir.BitWidth(storage)))
	if low, high := rangeOf(storage); v.Int("min") != low || v.Int("max") != high {
		w.Byte('<').Int(v.Int("min")).Byte(':').Int(v.Int("max")).Byte('>')
	}
	if expressed := v.TypeAt("expressed"); expressed != nil {
		w.Byte(':').Type(expressed)
	}
	return w
}

func parseAny(p *syntax.Parser) []ir.Attr {
	_, fields := parseStorage(p)
	if p.Accept(":") {
		fields = append(fields, ir.TypeOf(p.TypeOfClass(ir.FloatClass)))
	}
	p.Expect(">")
	return fields
}

func parseCalibrated(p *syntax.Parser) []ir.Attr {
	p.Expect("<")
	start := p.Pos()
	var expressed ir.Type
	if !p.Try(func() { expressed = p.TypeOfClass(ir.FloatClass) }) {
		p.Fail(start, "expecting float expressed type")
	}
	var low, high num.Float
	if !p.Try(func() {
		p.Expect("<")
		low = p.Float(num.F64)
		p.Expect(":")
		high = p.Float(num.F64)
		p.Expect(">")
	}) {
		p.Fail(start, "calibrated values must be present")
	}
	p.Expect(">")
	return []ir.Attr{ir.TypeOf(expressed), ir.NewFloat(low), ir.NewFloat(high)}
}

func parseUniform(p *syntax.Parser) []ir.Attr {
	storage, fields := parseStorage(p)
	p.Expect(":")
	expressed := p.TypeOfClass(ir.FloatClass)
	var axis, blocks ir.Attr
	if p.Accept(":") {
		if p.Accept("{") {
			blocks = parseBlocks(p)
		} else {
			axis = record.Int(p.Bits(32).Int64())
		}
	}
	p.Expect(",")
	list := scaleList{Parser: p, expressed: ir.FloatFormat(expressed)}
	var shape []int64
	if axis == nil && blocks == nil {
		list.parseOne()
	} else {
		p.Expect("{")
		shape = list.parseUntilBrace()
	}
	p.Expect(">")

	// Only the scales of blocks have a shape, and only they are rounded to the type's own formats.
	scaleType, zeroPointType := ir.Type(ir.F64), ir.Type(ir.I64)
	if axis != nil {
		shape = []int64{int64(len(list.scales))}
	} else if blocks != nil {
		scaleType, zeroPointType = expressed, ir.Int(ir.BitWidth(storage))
	}
	var scales, zeroPoints []num.Int
	for i, scale := range list.scales {
		scales = append(scales, num.FromFloat64(ir.FloatFormat(scaleType), scale).Bits())
		zeroPoints = append(zeroPoints, num.NewInt(ir.BitWidth(zeroPointType), list.zeroPoints[i]))
	}
	return append(fields, ir.TypeOf(expressed),
		ir.Must(ir.DenseInts(ir.Must(ir.Tensor(shape, scaleType, nil)), scales...)),
		ir.Must(ir.DenseInts(ir.Must(ir.Tensor(shape, zeroPointType, nil)), zeroPoints...)), axis, blocks)
}

// parseBlocks consumes "0:1, 1:2}".
func parseBlocks(p *syntax.Parser) ir.Attr {
	var pairs []int64
	if !p.Accept("}") {
		p.List(syntax.Bare, func() {
			pairs = append(pairs, p.Bits(32).Int64())
			p.Expect(":")
			pairs = append(pairs, p.Int())
		})
		p.Expect("}")
	}
	return ir.I64Array(pairs)
}

// scaleList reads scales, each with a zero point or none.
type scaleList struct {
	*syntax.Parser
	expressed  num.Format
	scales     []float64
	zeroPoints []int64
}

func (l *scaleList) parseOne() {
	scale, zeroPoint := l.Float(num.F64).Float64(), int64(0)
	least, greatest := num.FromWord(l.expressed, 1).Float64(), l.expressed.Largest(false).Float64()
	if scale < least || scale > greatest {
		l.Fail(l.Pos(), "scale %e out of expressed type range [%e, %e]", scale, least, greatest)
	}
	if l.Accept(":") {
		zeroPoint = l.Int()
	}
	l.scales, l.zeroPoints = append(l.scales, scale), append(l.zeroPoints, zeroPoint)
}

// parseUntilBrace consumes a list, which may hold lists, up to its closing brace. It returns its shape.
func (l *scaleList) parseUntilBrace() []int64 {
	var inner []int64
	count := int64(0)
	l.List(syntax.Bare, func() {
		var shape []int64
		if l.Accept("{") {
			l.Nested(func() { shape = l.parseUntilBrace() })
		} else {
			l.parseOne()
		}
		if count > 0 && !slices.Equal(shape, inner) {
			l.Fail(l.Pos(), "tensor literal is invalid; ranks are not consistent between elements")
		}
		inner = shape
		count++
	})
	l.Expect("}")
	return append([]int64{count}, inner...)
}

func printUniform(w *ir.Writer, v record.Values) {
	printStorage(w, v)
	separator := ", "
	if v.Get("axis") != nil {
		w.Byte(':').Int(v.Int("axis"))
		separator = ","
	} else if v.Get("blocks") != nil {
		w.Str(":{")
		dims, sizes := blocksOf(v)
		for i, dim := range dims {
			w.Comma(i).Int(dim).Byte(':').Int(sizes[i])
		}
		w.Byte('}')
	}
	w.Str(", ")
	scales, zeroPoints, next := denseField(v, "scales"), denseField(v, "zeroPoints"), 0
	var printPart func(shape []int64)
	printPart = func(shape []int64) {
		if len(shape) == 0 {
			w.Str(scales.FloatAt(next).String())
			if zeroPoint := zeroPoints.IntAt(next).Int64(); zeroPoint != 0 {
				w.Byte(':').Int(zeroPoint)
			}
			next++
			return
		}
		w.Byte('{')
		for i := range shape[0] {
			if i > 0 {
				w.Str(separator)
			}
			printPart(shape[1:])
		}
		w.Byte('}')
	}
	printPart(scales.ShapedType().Shape())
	w.Byte('>')
}
