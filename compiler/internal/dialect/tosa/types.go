package tosa

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// shapeType is !tosa.shape<3>: a list of that many sizes. At run time it is a tensor of index.
var shapeType = &record.Def{
	Name:      "tosa.shape",
	Class:     "Tosa_Shape",
	Separator: ", ",
	Fields: []record.Field{{Name: "rank", Kind: &record.Kind{
		Class: "int",
		Parse: func(p *syntax.Parser, _ []ir.Attr) ir.Attr { return record.Int(p.IntIn(math.MinInt32, math.MaxInt32)) },
		Print: func(w *ir.Writer, rank ir.Attr) { w.Int(rank.(*ir.IntAttr).Int64()) },
	}}},
	Verify: func(v record.Values) error {
		if v.Int("rank") < 0 {
			return fmt.Errorf("invalid rank (must be >= 0): %d", v.Int("rank"))
		}
		return nil
	},
}

var shapeClass = &ir.TypeClass{Name: "tosa.shape", Is: IsShape}

// IsShape reports whether t is a !tosa.shape.
func IsShape(t ir.Type) bool { return shapeType.Declares(t) }

// LengthOf returns how many sizes a value of a shape type has.
func LengthOf(v *ir.Value) int { return int(v.Type().(*record.Type).Int("rank")) }

// mxint8Type is !tosa.mxint8: a signed byte that counts sixty-fourths.
var mxint8Type = &record.Def{Name: "tosa.mxint8", Storage: func(record.Values) ir.Type { return ir.I8 }}

// mxint8Bytes returns a constant of mxint8, which is written as one hexadecimal string, as one of i8.
// It returns nil for any other constant.
func mxint8Bytes(values ir.ElementsAttr) *ir.DenseAttr {
	dense, ok := values.(*ir.DenseAttr)
	if !ok || !mxint8Type.Declares(values.ShapedType().Elem()) || !dense.IsSplat() {
		return nil
	}
	data, err := hex.DecodeString(strings.TrimPrefix(dense.StringAt(0), "0x"))
	if err != nil {
		return nil
	}
	bytes, _ := ir.Dense(ir.Must(values.ShapedType().WithElem(ir.I8)), string(data)) // nil for a wrong length
	return bytes
}

// constraints are the sets of types that operands and results may have.
type constraints struct {
	tensor, floats, bools, integers, atLeast1D *ir.Constraint
	ofRank                                     [6]*ir.Constraint
	zeroPoint, shape                           *ir.Constraint
}

func newConstraints() *constraints {
	c := &constraints{
		tensor:    tensorOf("tosa-conformant tensor of number values", isNumber, anyShape),
		floats:    tensorOf("tosa-conformant tensor of floating-point values", ir.IsFloat, anyShape),
		bools:     tensorOf("tosa-conformant tensor of 1-bit signless integer values", signless(1), anyShape),
		integers:  tensorOf("tosa-conformant tensor of 32-bit signless integer or 64-bit signless integer values", signless(32, 64), anyShape),
		atLeast1D: tensorOf(atLeast1DSummary, isNumber, hasDimension),
		zeroPoint: scalarOf(intOrFloatSummary, isIntOrFloat),
		shape:     ir.OfClass("Shape with static rank and Index element type", shapeClass),
	}
	for rank := range c.ofRank {
		c.ofRank[rank] = tensorOf(fmt.Sprintf("%d-d tosa-conformant tensor", rank), isNumber, hasRank(rank))
	}
	return c
}

const (
	atLeast1DSummary  = "tosa-conformant tensor of at least rank 1"
	intOrFloatSummary = "unsigned integer or signless integer or floating-point"
)

// tensorOf returns the constraint of unranked tensors, and of those with a shape that fits and no
// dimension of size 0.
func tensorOf(summary string, elem func(ir.Type) bool, fits func(shape ir.List[int64]) bool) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Match: func(t ir.Type) bool {
		if ranked, ok := t.(*ir.TensorType); ok {
			shape := ir.SizesOf(t)
			for dim := range shape.Len() {
				if shape.At(dim) == 0 {
					return false
				}
			}
			return elem(ranked.Elem()) && fits(shape)
		}
		return ir.IsTensor(t) && elem(ir.ElemOrSelf(t))
	}}
}

// scalarOf returns the constraint of a tensor<1xT>, or an unranked one.
func scalarOf(elemSummary string, elem func(ir.Type) bool) *ir.Constraint {
	summary := fmt.Sprintf("tosa-conformant unranked tensor of %s values or tosa-conformant scalar tensor of %[1]s values", elemSummary)
	return tensorOf(summary, elem, isScalarShape)
}

// unrankedOr returns the constraint that is one for unranked tensors, and another for ranked ones.
func unrankedOr(summary string, unranked, ranked *ir.Constraint) *ir.Constraint {
	return &ir.Constraint{Summary: summary, Match: func(t ir.Type) bool {
		if ir.Is[*ir.TensorType](t) {
			return ranked.Match(t)
		}
		return unranked.Match(t)
	}}
}

func anyShape(ir.List[int64]) bool            { return true }
func hasDimension(shape ir.List[int64]) bool  { return shape.Len() > 0 }
func isScalarShape(shape ir.List[int64]) bool { return shape.Len() == 1 && shape.At(0) == 1 }

func hasRank(rank int) func(ir.List[int64]) bool {
	return func(shape ir.List[int64]) bool { return shape.Len() == rank }
}

func signless(widths ...int) func(ir.Type) bool {
	return func(t ir.Type) bool { return ir.IsSignlessInt(t) && slices.Contains(widths, ir.BitWidth(t)) }
}

// isIntOfWidth reports whether t is an integer of that width, with any sign.
func isIntOfWidth(t ir.Type, width int) bool { return ir.IsInt(t) && ir.BitWidth(t) == width }

func isInteger(t ir.Type) bool { return ir.IsInt(t) && !ir.IsSignedInt(t) }

func isIntOrFloat(t ir.Type) bool { return ir.IsFloat(t) || isInteger(t) }

func isNumber(t ir.Type) bool {
	if isIntOrFloat(t) || mxint8Type.Declares(t) {
		return true
	}
	storage := ir.StorageOf(t)
	return storage != t && slices.Contains([]int{4, 8, 16, 32}, ir.BitWidth(storage))
}

// isFloatOf reports whether t is a float of one of the formats.
func isFloatOf(t ir.Type, formats ...num.Format) bool {
	return ir.IsFloat(t) && slices.Contains(formats, ir.FloatFormat(t))
}

func elemOf(v *ir.Value) ir.Type { return ir.ElemOrSelf(v.Type()) }

// storageOf returns the type of a value's elements, and for quantized ones that of their integers.
func storageOf(v *ir.Value) ir.Type {
	if t := elemOf(v); mxint8Type.Declares(t) {
		return t // its integers are not its values, so no integer operator takes it
	}
	return ir.StorageOf(elemOf(v))
}

// shapeOf returns the shape of a tensor, which is nil only if that is unranked.
func shapeOf(v *ir.Value) []int64 { return shapeOfType(v.Type()) }

func shapeOfType(t ir.Type) []int64 {
	ranked, ok := t.(*ir.TensorType)
	switch {
	case !ok:
		return nil
	case ranked.Rank() == 0:
		return []int64{}
	}
	return ranked.Shape()
}

// tensorType returns the tensor of a shape, which is unranked for nil.
func tensorType(shape []int64, elem ir.Type) ir.Type {
	if shape == nil {
		return ir.Must(ir.UnrankedTensor(elem))
	}
	return ir.Must(ir.Tensor(shape, elem, nil))
}

// compatible reports whether two shapes, of which either may be unknown, could be the same.
func compatible(a, b []int64) bool { return a == nil || b == nil || ir.CompatibleDims(a, b) }

// differ reports whether two sizes are both known, and are not the same.
func differ(a, b int64) bool { return a != b && a != ir.Dynamic && b != ir.Dynamic }

// list writes numbers with commas between them, as MLIR's diagnostics do.
func list(numbers []int64) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(words, ", ")
}

// verifySameElements checks that two tensors have one element type. The names are for the error.
func verifySameElements(op *ir.Op, a, b *ir.Value, names string) error {
	x, y := elemOf(a), elemOf(b)
	if x != y && !mxint8Type.Declares(x) && !mxint8Type.Declares(y) {
		return op.Errorf("expect %s to have same element type, got '%v' and '%v'", names, x, y)
	}
	return nil
}

// verifyKeepsElements checks that the result has the element type of each of these operands.
func verifyKeepsElements(op *ir.Op, operands ...int) error {
	for _, i := range operands {
		if err := verifySameElements(op, op.Operand(i), op.Result(0), "input and output"); err != nil {
			return err
		}
	}
	return nil
}
