package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// InPlace is the meaning of an operation whose one region runs once, as part of the code around
// it. The terminator of its last block gives the results, and any other that has no successor
// leaves the enclosing region, as an early return does.
var InPlace ir.Meaning = instructions(func(c *compiler, op *ir.Op) {
	body := op.Region(0)
	for b := range body.Blocks() {
		c.starts.Set(b, c.next())
		for inner := range b.Ops() {
			if inner != body.Last().Last() {
				c.op(inner)
				continue
			}
			for i, result := range op.Results() {
				c.emit(instr{code: move, dst: c.slot(result), a: c.slot(inner.Operand(i))})
			}
		}
	}
})
