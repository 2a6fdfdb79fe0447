package llvmir

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// maxElements bounds how many elements a module's constants may be spelled out to beyond those that
// the input has, since a splat can stand for any number of them.
const maxElements = 1 << 26

// expand counts n elements against that limit.
func (e *exporter) expand(n int64) {
	if n > maxElements-e.expanded {
		e.refuse("constants have more than the limit of %d elements", maxElements)
	}
	e.expanded += n
}

// constantOf returns the text of an operation's result if that is a constant, and otherwise "".
func (e *exporter) constantOf(op *ir.Op) string {
	e.at = op
	switch op.Def {
	case llvm.Constant, llvm.Undef, llvm.Poison, llvm.Zero:
		return e.constant(op.ConstantAttr(), op.Type())
	case llvm.None:
		return "none"
	case llvm.AddressOf:
		return symbol(op.FindAttr("global_name"))
	case llvm.DSOLocalEquivalent:
		return "dso_local_equivalent " + symbol(op.FindAttr("function_name"))
	case llvm.BlockAddress:
		function, block := llvm.TaggedBlock(op, &e.symbols)
		return "blockaddress(" + identifier("@", function.SymbolName()) + ", %" + tagLabel(block) + ")"
	}
	return ""
}

func (e *exporter) constant(a ir.Attr, t ir.Type) string {
	n, part := llvm.Parts(t)
	switch a := a.(type) {
	case *llvm.UnsetAttr:
		return a.Name
	case *llvm.ZeroAttr:
		return zero(t)
	case *ir.IntAttr:
		if ir.IsInt(t) {
			return scalar(llvm.IntBits(a, ir.BitWidth(t)), t)
		}
	case *ir.FloatAttr:
		if t == a.Type() || t == ir.Int(ir.BitWidth(a.Type())) {
			return scalar(a.Value.Bits(), t)
		}
	case *ir.SymbolRefAttr:
		if llvm.IsPointer(t) && e.symbols.Lookup(e.at, a) != nil {
			return symbol(a)
		}
	case *ir.StringAttr:
		if t == ir.Must(llvm.Array(uint64(len(a.Value)), ir.I8)) {
			return byteArray(a.Value)
		}
	case *ir.ArrayAttr:
		if part != nil && n == a.Elems.Len() {
			return e.aggregate(t, func(i int) string { return e.constant(a.Elems.At(i), part(i)) })
		}
	case ir.ElementsAttr:
		if text := e.elements(a, t); text != "" {
			return text
		}
	}
	e.refuse("a constant of type '%v' cannot have the value %v", t, a)
	return ""
}

func zero(t ir.Type) string {
	switch {
	case ir.IsIntOrFloat(t):
		return scalar(num.Zero(ir.BitWidth(t)), t)
	case llvm.IsPointer(t):
		return "null"
	case t == llvm.Token:
		return "none"
	}
	return "zeroinitializer"
}

func byteArray(data string) string {
	if strings.Trim(data, "\x00") == "" {
		return "zeroinitializer"
	}
	return "c" + quote(data)
}

func scalar(bits num.Int, t ir.Type) string {
	float, ok := t.(*ir.FloatType)
	switch {
	case t == ir.I1:
		return strconv.FormatBool(!bits.IsZero())
	case !ok:
		return bits.Text(true)
	}
	switch float.Format {
	case num.F16:
		return fmt.Sprintf("0xH%04X", bits.Uint64())
	case num.BF16:
		return fmt.Sprintf("0xR%04X", bits.Uint64())
	case num.F80:
		return fmt.Sprintf("0xK%020X", bits.Big(false))
	case num.F128:
		return fmt.Sprintf("0xL%016X%016X", bits.Extract(0, 64).Uint64(), bits.Extract(64, 64).Uint64())
	}
	// A float is written as the double with its value. Converting a NaN would change its payload.
	x, word := num.FromBits(float.Format, bits), bits.Uint64()
	if x.IsFinite() {
		text := strconv.FormatFloat(x.Float64(), 'e', 6, 64)
		if again, _ := strconv.ParseFloat(text, 64); again == x.Float64() {
			return text
		}
		word = math.Float64bits(x.Float64())
	} else if float.Format == num.F32 {
		word = word>>31<<63 | 0x7FF<<52 | word&(1<<23-1)<<29
	}
	return fmt.Sprintf("0x%X", word)
}

// aggregate returns a vector, array or struct from the text of each part.
func (e *exporter) aggregate(t ir.Type, text func(i int) string) string {
	n, part := llvm.Parts(t)
	var list strings.Builder
	var partType ir.Type
	var first, typeText, zeroText string
	uniform, zeros := true, true
	for i := range n {
		value := text(i)
		if part(i) != partType {
			partType, typeText, zeroText = part(i), e.typ(part(i))+" ", zero(part(i))
		}
		list.Grow(len(typeText) + len(value) + 2)
		if i == 0 {
			first = value
		} else {
			list.WriteString(", ")
		}
		list.WriteString(typeText)
		list.WriteString(value)
		uniform, zeros = uniform && value == first, zeros && value == zeroText
	}
	switch record, isStruct := t.(*llvm.StructType); {
	case zeros:
		return "zeroinitializer"
	case isStruct:
		return braced(record, []string{list.String()})
	case !ir.IsVector(t):
		return "[" + list.String() + "]"
	case uniform:
		return "splat (" + typeText + first + ")"
	}
	return "<" + list.String() + ">"
}

// elements returns nested arrays and vectors of numbers, or "" if the attribute does not fit them.
func (e *exporter) elements(a ir.ElementsAttr, t ir.Type) string {
	leaf, count, scalable := llvm.Leaves(t)
	have, _ := ir.NumElements(a.ShapedType())
	elem, parts := ir.DenseScalar(a.ShapedType().Elem())
	field := leaf
	if pair, ok := leaf.(*llvm.StructType); ok && parts == 2 && pair.Fields.Len() == 2 && pair.Fields.At(0) == pair.Fields.At(1) {
		field = pair.Fields.At(0)
	} else if parts == 2 {
		return ""
	}
	bitsAt := elementBits(a)
	fits := elem == field || ir.IsInt(field) && (ir.IsIntOrIndex(elem) || ir.IsFloat(elem) && ir.BitWidth(elem) == ir.BitWidth(field))
	switch {
	case !fits || bitsAt == nil || !scalable && have != count:
		return ""
	case llvm.IsZero(a):
		return zero(t)
	}
	if dense, ok := a.(*ir.DenseAttr); ok && dense.IsSplat() || ir.Is[*ir.SparseAttr](a) {
		e.expand(count)
	}
	taken := 0
	next := func() num.Int {
		taken++
		bits := bitsAt((taken-1)/parts%int(have), (taken-1)%parts)
		return bits.Resize(ir.BitWidth(field), bits.Width() > 1 && !ir.IsUnsignedInt(elem))
	}
	var build func(t ir.Type) string
	build = func(t ir.Type) string {
		n, part := llvm.Parts(t)
		switch {
		case part == nil:
			return scalar(next(), t)
		case ir.Is[*llvm.ArrayType](t) && part(0) == ir.I8:
			data := make([]byte, n)
			for i := range data {
				data[i] = byte(next().Uint64())
			}
			return byteArray(string(data))
		}
		return e.aggregate(t, func(i int) string { return build(part(i)) })
	}
	return build(t)
}

// elementBits returns what gives each part of each element, or nil if there is no data.
func elementBits(a ir.ElementsAttr) func(i, part int) num.Int {
	switch a := a.(type) {
	case *ir.DenseAttr:
		if !a.IsStrings() {
			return a.PartAt
		}
	case *ir.ResourceAttr:
		if blob := a.Resource.Blob; blob != nil {
			if dense, err := ir.Dense(a.ShapedType(), blob.Data); err == nil {
				return dense.PartAt
			}
		}
	case *ir.SparseAttr:
		if ir.IsIntOrIndexOrFloat(a.ShapedType().Elem()) {
			return func(i, _ int) num.Int {
				if f, ok := a.At(i).(*ir.FloatAttr); ok {
					return f.Value.Bits()
				}
				return a.At(i).(*ir.IntAttr).Value
			}
		}
	}
	return nil
}
