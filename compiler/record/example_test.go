package record_test

import (
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// Matrix is the type !toy.matrix<rows = 2, columns = 3, element = f32>.
var Matrix = &record.Def{
	Name: "toy.matrix",
	Fields: []record.Field{
		record.Required("rows", record.Int64),
		record.Required("columns", record.Int64),
		record.Defaulted("element", record.AnyType, func() ir.Attr { return ir.TypeOf(ir.F64) }),
	},
	Verify: func(v record.Values) error {
		if v.Int("rows") <= 0 || v.Int("columns") <= 0 {
			return errors.New("a matrix needs at least one element")
		}
		return nil
	},
}

// Toy reads and writes that type. An operation asks for one with Matrix.Constraint("a matrix").
var Toy = ir.NewDialect("toy", func(d *ir.Dialect) { record.AddTypes(d, Matrix) })

func Example() {
	t := ir.Must(Matrix.NewType(record.Int(2), record.Int(3)))
	fmt.Println(t, "holds", t.TypeAt("element"))
	_, err := Matrix.NewType(record.Int(0), record.Int(3))
	fmt.Println(err)
	// Output:
	// !toy.matrix<rows = 2, columns = 3> holds f64
	// a matrix needs at least one element
}
