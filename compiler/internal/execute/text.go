package execute

import (
	"math"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Scientific returns a float as mlir-runner prints its result.
func Scientific(f float64) string {
	if math.IsNaN(f) {
		return "nan"
	}
	return strings.Replace(formatC('e', f), "inf", "INF", 1)
}

// Punctuation returns what vector.print writes for "open", "close", "comma" or "newline".
func Punctuation(name string) string {
	return map[string]string{"open": "( ", "close": " )", "comma": ", ", "newline": "\n"}[name]
}

// Printed returns an integer, a float or a vector of them as vector.print writes it. Printing
// poison is undefined behaviour.
func Printed(m *interp.Machine, v interp.Value, t ir.Type) string {
	if v.Poison {
		m.Undefined("the value to print is poison")
	}
	switch t := t.(type) {
	case *ir.VectorType:
		var text strings.Builder
		shape := m.ShapeOf(t)
		if len(shape) == 0 {
			shape = []int64{1}
		}
		nested(&text, shape, Punctuation("open"), Punctuation("close"), commas,
			func(i int) string { return Printed(m, v.Elem(i), t.Elem()) })
		return text.String()
	case *ir.FloatType:
		return formatC('g', v.Float(t.Format).Float64())
	}
	if !ir.IsIntOrIndex(t) {
		m.Unsupported("a value of type '%v' cannot be printed", t)
	}
	width := m.Width(t)
	return v.Int(width).Text(width > 1 && !ir.IsIndex(t) && !ir.IsUnsignedInt(t))
}

func commas(int) string { return ", " }

// nested writes the elements of a shape with a pair of brackets for each dimension.
func nested(text *strings.Builder, shape []int64, opener, closer string, between func(depth int) string, elem func(i int) string) {
	next := 0
	var write func(depth int)
	write = func(depth int) {
		if depth == len(shape) {
			text.WriteString(elem(next))
			next++
			return
		}
		text.WriteString(opener)
		for i := range shape[depth] {
			if i > 0 {
				text.WriteString(between(depth))
			}
			write(depth + 1)
		}
		text.WriteString(closer)
	}
	write(0)
}

// maxEmptyRows bounds the brackets for a shape with no elements, which no limit on memory does.
const maxEmptyRows = 1 << 20

func tooManyEmptyRows(shape []int64) bool {
	zero := slices.Index(shape, 0)
	rows, ok := ir.ShapeProduct(shape[:max(zero, 0)])
	return !ok || rows > maxEmptyRows
}

// Bracketed returns the elements of a shape as a nested list, such as [[1, 2], [3, 4]].
func Bracketed(shape []int64, elem func(i int) string) string {
	var text strings.Builder
	nested(&text, shape, "[", "]", commas, elem)
	return text.String()
}
