package rewrite

import "github.com/mlirtest/mlirtest/compiler/ir"

// Constants keeps one operation for each constant, at the start of the nearest region that values
// cannot enter from outside. The zero Constants is empty.
type Constants struct {
	byKey map[constantKey]*ir.Op
	last  *ir.Op // the newest that adopt has kept
}

type constantKey struct {
	home    *ir.Block
	dialect *ir.Dialect
	value   ir.Attr
	typ     ir.Type
}

// KeepsConstants in OpDef.Impls stops constants from being hoisted out of an operation's regions.
type KeepsConstants struct {
	// Of reports whether that goes for the constants of a dialect.
	Of func(op *ir.Op, d *ir.Dialect) bool
}

func constantHome(b *ir.Block, d *ir.Dialect) *ir.Block {
	for {
		parent := b.Parent()
		if parent == nil || parent.MayHave(ir.Isolated) || parent.Block() == nil {
			return b.Region().Entry()
		}
		if keeps := ir.As[*KeepsConstants](parent); keeps != nil && keeps.Of(parent, d) {
			return b.Region().Entry()
		}
		b = parent.Block()
	}
}

func keyOf(constant *ir.Op, home *ir.Block) constantKey {
	return constantKey{home, constant.Def.Dialect(), constant.ConstantAttr(), constant.Type()}
}

// reset forgets the constants.
func (c *Constants) reset() {
	clear(c.byKey)
	c.last = nil
}

func (c *Constants) remember(key constantKey, op *ir.Op) {
	if c.byKey == nil {
		c.byKey = map[constantKey]*ir.Op{}
	}
	c.byKey[key] = op
}

// Get returns a constant that a block may use, which the dialect builds if need be. It returns nil
// if the dialect cannot.
func (c *Constants) Get(in *ir.Block, d *ir.Dialect, value ir.Attr, t ir.Type) *ir.Value {
	asked := constantKey{constantHome(in, d), d, value, t}
	op := c.byKey[asked]
	if op == nil {
		op = newConstant(d, value, t, ir.Loc{})
		if op == nil {
			return nil
		}
		// One dialect may build its constants with the operation of another.
		if built := keyOf(op, asked.home); c.byKey[built] != nil {
			op = c.byKey[built]
		} else {
			asked.home.Insert(op, asked.home.First())
			c.remember(built, op)
		}
		c.remember(asked, op)
	}
	return op.Result(0)
}

// adopt hoists a constant operation, or replaces it by an equal one and returns false. A constant
// that serves several places loses its location, which would mislead a debugger.
func (c *Constants) adopt(r *Rewriter, op *ir.Op) bool {
	key := keyOf(op, constantHome(op.Block(), op.Def.Dialect()))
	if key.value == nil {
		return true
	}
	if kept := c.byKey[key]; kept != nil {
		r.Replace(op, kept.Result(0))
		kept.Loc = ir.Loc{}
		return false
	}
	if op.Block() != key.home {
		op.Loc = ir.Loc{}
		op.MoveBefore(key.home.First())
	} else if prev := op.Prev(); prev != nil && prev != c.last && !c.owns(prev) {
		op.MoveBefore(key.home.First())
	}
	c.remember(key, op)
	c.last = op
	return true
}

func (c *Constants) owns(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) && c.byKey[keyOf(op, op.Block())] == op
}
