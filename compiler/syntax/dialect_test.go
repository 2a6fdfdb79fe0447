package syntax_test

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

type gridType struct {
	ir.TypeBase
	Shape []int64
	Cell  ir.Type
}

var gridTypes ir.Interner[gridType]

func (t *gridType) Print(w *ir.Writer) { w.Str("!toy.grid<").ShapeOf(t.Shape, t.Cell).Byte('>') }

func parseGrid(p *syntax.Parser) ir.Type {
	p.Expect("<")
	shape, cell := p.Dimensions(false), p.Type()
	p.Expect(">")
	var k ir.Key
	return gridTypes.Get(k.Ints(shape).Type(cell), func() *gridType { return &gridType{Shape: shape, Cell: cell} })
}

func ExampleDialectHooks() {
	toy := ir.NewDialect("toy", func(d *ir.Dialect) {
		d.Syntax = &syntax.DialectHooks{Types: map[string]syntax.TypeHook{"grid": parseGrid}}
	})
	config := syntax.Config{Registry: ir.NewRegistry(toy)}
	for _, text := range []string{"!toy<grid<2 x 0xf32>>", "!toy.grid<?xf32>", "!toy.list", "tuple<#toy.grid>", "!ext.t<(]>"} {
		t, err := syntax.ParseType(text, config)
		if err == nil {
			fmt.Println(t)
		}
		for _, d := range ir.Diagnostics(err, ir.Loc{}) {
			_, _, col, _ := d.Loc.Position()
			fmt.Println(col, d.Message)
		}
	}
	// Output:
	// !toy.grid<2x0xf32>
	// 11 expected static shape
	// 6 unknown  type `list` in dialect `toy`
	// 7 expected non-function type
	// 7 unbalanced '(' character in pretty dialect name
}
