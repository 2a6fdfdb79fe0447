package fn

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Expansion is the meaning of an operation that is defined by other operations: expand builds its
// results from its operands. A lowering calls the same function, so the meaning is written once.
func Expansion(expand func(b *ir.Builder, op *ir.Op, operands []*ir.Value) ([]*ir.Value, error)) ir.Meaning {
	return interp.Inline(func(c interp.Code) {
		op := c.Op
		b := ir.AtEnd(ir.NewBlock(), op.Loc)
		function := NewFunc(b, op.Name(), op.OperandTypes(), op.ResultTypes())
		b.SetEnd(function.Region(0).AddBlock(op.OperandTypes()...))
		results, err := expand(b, op, function.Body().Args())
		if err != nil {
			c.Unsupported("%s", ir.Diagnostics(err, op.Loc)[0].Message)
		}
		b.Do(Return, results...)
		if slices.ContainsFunc(op.ResultTypes(), func(t ir.Type) bool { return ir.Is[ir.Shaped](t) }) { // a call works out which arrays to copy
			c.Run(interp.Do(func(x interp.Step) { x.Outs(x.Call(function, x.Ins())) }))
			return
		}
		c.Pass(function.Body().Args(), op, 0)
		c.Region(function.Region(0), func(exit *ir.Op) { c.Pass(op.Results(), exit, 0) })
	})
}
