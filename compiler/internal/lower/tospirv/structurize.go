package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// dispatcher turns any graph of blocks into one loop, since a shader has only structured control
// flow. The loop runs each block whose number is in a variable, and values cross blocks in variables.
type dispatcher struct {
	*ir.Builder
	entry   *ir.Block
	numbers map[*ir.Block]int64 // from 1; 0 ends the loop
	next    *ir.Value
	results []*ir.Value
	slots   map[*ir.Value]*ir.Value

	readLater map[*ir.Block]bool // another block uses one of its arguments
	constants []*ir.Value        // by number
}

// structurize leaves one block in a function or an scf.execute_region, all of whose blocks are reachable.
func structurize(owner *ir.Op) error {
	region, exit, resultTypes := owner.Region(0), scf.Yield, owner.ResultTypes()
	if region.Len() == 1 {
		return nil
	}
	if owner.IsFunction() {
		exit = fn.Return
		_, resultTypes = owner.Signature()
	}
	blocks := slices.Clone(region.ReversePostOrder())
	for _, block := range blocks[1:] {
		for _, op := range slices.Collect(block.Ops()) {
			// No variable can hold a pointer, but a fixed allocation may as well be made at the start.
			if (op.Is(memref.Alloca) || op.Is(memref.Alloc)) && op.NumOperands() == 0 {
				op.MoveBefore(blocks[0].Last())
			}
		}
	}
	if err := checkDispatchable(blocks, exit); err != nil {
		return err
	}
	d := &dispatcher{
		Builder: ir.AtEnd(blocks[0], owner.Loc), entry: blocks[0],
		numbers: map[*ir.Block]int64{}, slots: map[*ir.Value]*ir.Value{},
		readLater: map[*ir.Block]bool{}, constants: make([]*ir.Value, len(blocks)),
	}
	d.next, d.results = d.variable(ir.I32), mapped(resultTypes, d.variable)
	for i, block := range blocks {
		d.numbers[block] = int64(i)
	}
	for _, block := range blocks[1:] {
		d.demote(block)
	}
	for _, block := range blocks {
		d.replaceTerminator(block.Last())
	}
	d.SetEnd(d.entry)
	scf.NewWhile(d.Builder, nil, nil,
		func([]*ir.Value) (*ir.Value, []*ir.Value) { return d.nextIs(num.NE, 0), nil },
		func([]*ir.Value) []*ir.Value {
			for _, block := range blocks[1:] {
				body := d.when(d.nextIs(num.EQ, d.numbers[block]), func() {}).Body()
				body.Splice(block, body.Last())
				block.Detach()
			}
			return nil
		})
	d.Do(exit, mapped(d.results, d.load)...)
	return nil
}

func checkDispatchable(blocks []*ir.Block, exit *ir.OpDef) error {
	for _, block := range blocks {
		last := block.Last()
		if !slices.Contains([]*ir.OpDef{exit, cf.Br, cf.CondBr, cf.Switch, ub.Unreachable}, last.Def) {
			return last.Errorf("has no SPIR-V form")
		}
		values := last.Operands()
		if !block.IsEntry() {
			values = append(values, crossing(block)...)
		}
		for _, v := range values {
			if t := v.Type(); ir.IsMemRef(t) || !ir.IsMemRefElement(t) {
				return ir.Errorf(v.Loc(), "a shader cannot pass '%v' from one block to another", t)
			}
		}
	}
	return nil
}

// crossing returns the results in a block that another block uses.
func crossing(block *ir.Block) (values []*ir.Value) {
	for op := range block.Ops() {
		for _, v := range op.Results() {
			if slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return block.Ancestor(user) == nil }) {
				values = append(values, v)
			}
		}
	}
	return values
}

func (d *dispatcher) atEntry() *ir.Builder {
	b := &ir.Builder{Loc: d.Loc}
	b.SetStart(d.entry)
	return b
}

func (d *dispatcher) variable(t ir.Type) *ir.Value {
	return memref.NewAlloc(d.atEntry(), memref.Alloca, ir.Must(ir.MemRef(nil, t, nil, nil)))
}

func (d *dispatcher) load(variable *ir.Value) *ir.Value { return memref.NewLoad(d.Builder, variable) }

func (d *dispatcher) nextIs(p num.IntPredicate, n int64) *ir.Value {
	return arith.NewCmpI(d.Builder, p, d.load(d.next), d.number(n))
}

func (d *dispatcher) number(n int64) *ir.Value {
	if d.constants[n] == nil {
		d.constants[n] = arith.NewInt(d.atEntry(), ir.I32, n)
	}
	return d.constants[n]
}

func (d *dispatcher) when(condition *ir.Value, build func()) *ir.Op {
	return scf.NewIf(d.Builder, condition, nil, func() []*ir.Value {
		build()
		return nil
	}, nil)
}

// demote puts a block's arguments, and its results that others use, in variables. A block reads them
// as it starts, so its own branch may write them in any order.
func (d *dispatcher) demote(block *ir.Block) {
	for _, v := range append(crossing(block), block.Args()...) {
		slot, loaded := d.variable(v.Type()), map[*ir.Block]*ir.Value{}
		d.slots[v] = slot
		for _, use := range slices.Collect(v.Uses()) {
			user := block.Region().Ancestor(use.Owner()).Block()
			if user == block && !v.IsArg() {
				continue
			}
			if user != block && v.IsArg() {
				d.readLater[block] = true
			}
			if loaded[user] == nil {
				d.SetStart(user)
				loaded[user] = d.load(slot)
			}
			use.Set(loaded[user])
		}
		if !v.IsArg() {
			d.SetAfterValue(v)
			memref.NewStore(d.Builder, v, slot)
		}
	}
}

func (d *dispatcher) assign(variables, values []*ir.Value) {
	for i, v := range values {
		memref.NewStore(d.Builder, v, variables[i])
	}
}

// pass gives the target of an edge its arguments, and returns its number.
func (d *dispatcher) pass(branch *ir.Op, edge int) *ir.Value {
	target := branch.Successor(edge)
	d.assign(mapped(target.Args(), func(arg *ir.Value) *ir.Value { return d.slots[arg] }), branch.SuccessorOperands(edge))
	return d.number(d.numbers[target])
}

func (d *dispatcher) goTo(number *ir.Value) { memref.NewStore(d.Builder, number, d.next) }

func (d *dispatcher) replaceTerminator(op *ir.Op) {
	d.SetBefore(op)
	follow := func(condition *ir.Value, edge int) { d.when(condition, func() { d.goTo(d.pass(op, edge)) }) }
	switch op.Def {
	case cf.Br:
		d.goTo(d.pass(op, 0))
	case cf.CondBr:
		if yes, no := op.Successor(0), op.Successor(1); yes != no && !d.readLater[yes] && !d.readLater[no] {
			// It does no harm to set the arguments of the block that is not chosen.
			d.goTo(d.New(arith.Select, op.Operand(0), d.pass(op, 0), d.pass(op, 1)))
			break
		}
		arm := func(edge int) func() []*ir.Value {
			return func() []*ir.Value {
				d.goTo(d.pass(op, edge))
				return nil
			}
		}
		scf.NewIf(d.Builder, op.Operand(0), nil, arm(0), arm(1))
	case cf.Switch:
		flag, unmatched := op.Operand(0), arith.NewBool(d.Builder, true)
		for i, value := range cf.CaseValues(op) {
			equal := arith.NewCmpI(d.Builder, num.EQ, flag, arith.NewConstant(d.Builder, ir.NewInt(flag.Type(), value)))
			matches := d.New(arith.AndI, unmatched, equal)
			follow(matches, i+1)
			unmatched = d.New(arith.XOrI, unmatched, matches)
		}
		follow(unmatched, 0)
	default:
		d.assign(d.results, op.Operands())
		d.goTo(d.number(0))
	}
	op.Erase()
}
