package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// PerOp picks a meaning for each operation, which is then not folded by evaluation. It returns
// nil for one that cannot be run.
type PerOp func(op *ir.Op) ir.Meaning

// WithLayout is the meaning of an operation that depends on the data layout.
func WithLayout(pick func(op *ir.Op, l *layout.Layout) ir.Meaning) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		PerOp(func(op *ir.Op) ir.Meaning { return pick(op, c.layout) }).compile(c, op)
	})
}

// Constants returns nil.
func (PerOp) Constants(*ir.Op, []ir.Attr) []ir.Attr { return nil }

func (d PerOp) compile(c *compiler, op *ir.Op) {
	meaning := d(op)
	if meaning == nil {
		c.Unsupported("'%s' cannot be run with these types", op.Name())
	}
	c.meaningOf(op, meaning)
}

// Constant is the meaning of an operation whose one result is worked out once, and refers to no
// memory.
func Constant(value func(m *Machine, op *ir.Op) Value) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) { c.constant(op, value(c.Machine, op)) })
}
