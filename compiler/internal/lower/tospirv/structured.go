package tospirv

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func structuredPatterns() patterns {
	return patterns{
		scf.If:    structured(spirv.Selection, buildIf),
		scf.While: structured(spirv.Loop, buildWhile),
		scf.For: func(l *lowering, op *ir.Op) error {
			if isBool(op.Operand(0).Type()) {
				return errors.New("its counter is a boolean")
			}
			return structured(spirv.Loop, buildFor)(l, op)
		},
	}
}

// construct is a selection or a loop being built. Its results leave it through variables.
type construct struct {
	*lowering
	op        *ir.Op
	merge     *ir.Block
	variables []*ir.Value
}

func structured(def *ir.OpDef, build func(c *construct, op *ir.Op)) pattern {
	return func(l *lowering, op *ir.Op) error {
		types, err := l.r.Types(op.ResultTypes())
		if err != nil {
			return err
		}
		if op.ParentWith(ir.Symbol) == nil || !op.ParentWith(ir.Symbol).IsFunction() {
			return errors.New("it is not in a function")
		}
		c := &construct{lowering: l}
		for _, t := range types {
			c.variables = append(c.variables, spirv.NewVariable(l.Builder, t, nil))
		}
		c.op = spirv.NewConstruct(l.Builder, def)
		c.merge = c.op.Body()
		build(c, op)
		l.SetBefore(op)
		results := make([]*ir.Value, len(types))
		for i, variable := range slices.Backward(c.variables) {
			results[i] = spirv.NewLoad(l.Builder, variable)
		}
		l.r.Replace(op, results...)
		return nil
	}
}

// block adds a block before the merge block, and goes on building in it.
func (c *construct) block(argTypes ...ir.Type) *ir.Block {
	b := ir.NewBlock()
	for _, t := range argTypes {
		b.AddArg(t, c.Loc)
	}
	c.op.Region(0).Insert(b, c.merge)
	c.SetEnd(b)
	return b
}

// take moves a region's operations to the end of a block, goes on building there, and returns what
// its terminator passed on.
func (c *construct) take(region *ir.Region, into *ir.Block, args []*ir.Value) []*ir.Value {
	terminator := region.Entry().Last()
	c.r.InlineBlock(region.Entry(), into, nil, args...)
	passed := terminator.Operands()
	for i, v := range passed {
		passed[i] = c.r.Value(v)
	}
	c.r.Erase(terminator)
	c.SetEnd(into)
	return passed
}

func (c *construct) setResults(values []*ir.Value) {
	for i, v := range values {
		spirv.NewStore(c.Builder, c.variables[i], v)
	}
}

// arm adds the block for one region of a selection, and returns it. An empty region needs none.
func (c *construct) arm(region *ir.Region) *ir.Block {
	if region.Empty() {
		return c.merge
	}
	b := c.block()
	c.setResults(c.take(region, b, nil))
	spirv.NewBranch(c.Builder, c.merge)
	return b
}

func buildIf(c *construct, op *ir.Op) {
	header, yes, no := c.block(), c.arm(op.Region(0)), c.arm(op.Region(1))
	c.SetEnd(header)
	spirv.NewBranchConditional(c.Builder, c.r.In[0], yes, nil, no, nil)
}

func buildIndexSwitch(c *construct, op *ir.Op) {
	header, fallback, width := c.block(), c.arm(op.Region(0)), ir.BitWidth(c.index)
	var cases []cf.Case
	for i, n := range op.Ints("cases") {
		if value := num.NewInt(width, n); value.Int64() == n { // no index has any other
			cases = append(cases, cf.Case{Value: value, To: c.arm(op.Region(i + 1))})
		}
	}
	c.SetEnd(header)
	c.switchOn(c.r.In[0], cf.Case{To: fallback}, cases)
}

// enter adds a loop's entry block and its header, which it returns.
func (c *construct) enter(initial []*ir.Value) *ir.Block {
	entry, header := c.block(), c.block(ir.TypesOf(initial)...)
	c.In(entry, func() { spirv.NewBranch(c.Builder, header, initial...) })
	return header
}

func buildFor(c *construct, op *ir.Op) {
	less, upper := spirv.SLessThan, signBits
	if op.Flag("unsignedCmp") {
		less, upper = spirv.ULessThan, zeroBits
	}
	c.SetBefore(c.op)
	from, to, step := c.integer(op.Operand(0), upper), c.integer(op.Operand(1), upper), c.integer(op.Operand(2), upper)
	initial := c.r.In[3:]
	if trips := scf.TripCount(op); trips == nil || trips.Sign() <= 0 {
		c.setResults(initial)
	}
	header := c.enter(append([]*ir.Value{from}, initial...))
	counter := header.Arg(0)
	again, body := c.test(less, counter, to), c.block()
	c.In(header, func() { spirv.NewBranchConditional(c.Builder, again, body, nil, c.merge, nil) })
	carried := c.take(op.Region(0), body, header.Args())
	c.setResults(carried)
	spirv.NewBranch(c.Builder, header, append([]*ir.Value{c.do(spirv.IAdd, counter, step)}, carried...)...)
}

func buildWhile(c *construct, op *ir.Op) {
	header := c.enter(c.r.In)
	passed := c.take(op.Region(0), header, header.Args())
	again, forwarded := passed[0], passed[1:]
	c.setResults(forwarded)
	body := c.block(ir.TypesOf(forwarded)...)
	c.In(header, func() { spirv.NewBranchConditional(c.Builder, again, body, forwarded, c.merge, nil) })
	spirv.NewBranch(c.Builder, header, c.take(op.Region(1), body, body.Args())...)
}
