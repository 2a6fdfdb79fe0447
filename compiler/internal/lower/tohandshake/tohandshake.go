// Package tohandshake turns functions into dataflow circuits, and has the passes that prepare them.
//
// Each block becomes a piece of the circuit that a control token enters and leaves. Its arguments
// arrive through merges, and what it passes on leaves through branches.
package tohandshake

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Pass is --lower-cf-to-handshake.
var Pass = &pass.Def{
	Name:    "lower-cf-to-handshake",
	Title:   "CFToHandshake",
	Summary: "Turn functions into Handshake circuits",
	On:      "builtin.module",
	Options: []pass.Option{
		{Name: "source-constants", Help: "Feed constants from sources, rather than from their block's control token"},
		{Name: "disable-task-pipelining", Help: "Leave out what keeps overlapping calls in order"},
		{Name: "lock-irregular", Help: "Insert merge blocks, and lock each function that still cannot be pipelined"},
	},
	Run: func(r *pass.Run, module *ir.Op) error {
		m := &moduleLowering{
			sourceConstants: r.Bool("source-constants"),
			pipelining:      !r.Bool("disable-task-pipelining"),
			lockIrregular:   r.Bool("lock-irregular"),
			budget:          newArgumentBudget(module),
			progress:        map[*ir.Op]progress{},
		}
		functions := functionsIn(module)
		if err := checkCallers(module); err != nil {
			return err
		}
		if err := lowerAffineAccesses(r, functions); err != nil {
			return err
		}
		m.callees = findCallees(functions)
		var err error
		if m.globals, err = findGlobals(functions, m.callees); err != nil {
			return err
		}
		var errs []error
		for _, function := range functions {
			if m.progress[function] == untouched && !m.budget.exhausted() {
				errs = append(errs, m.lower(function))
			}
		}
		if err := errors.Join(errs...); err != nil {
			return err
		}
		for _, function := range functions {
			function.Erase()
		}
		return nil
	},
}

func functionsIn(module *ir.Op) (functions []*ir.Op) {
	module.WalkDown(func(op *ir.Op) bool {
		if op.Is(fn.Func) {
			functions = append(functions, op)
		}
		return op.Has(ir.SymbolTable)
	})
	return functions
}

// checkCallers refuses a use of a function that would remain once the function is a circuit.
func checkCallers(module *ir.Op) (err error) {
	module.WalkDown(func(op *ir.Op) bool {
		if err == nil && (op.Is(fn.Call) || op.Is(fn.Constant)) {
			err = op.Errorf("is outside any 'func.func', and so cannot use a circuit")
		}
		return !op.Is(fn.Func)
	})
	return err
}

// findCallees resolves each call, while a name still means a function rather than its circuit.
func findCallees(functions []*ir.Op) map[*ir.Op]*ir.Op {
	var symbols ir.Symbols
	callees := map[*ir.Op]*ir.Op{}
	for _, function := range functions {
		for op := range function.Region(0).Ops() {
			if op.Is(fn.Call) {
				callees[op] = symbols.Lookup(op, calleeOf(op))
			}
		}
	}
	return callees
}

// progress is how far a function's lowering has got, and what came of it.
type progress uint8

const (
	untouched progress = iota
	underWay
	reentrant // calls to its circuit may overlap
	exclusive // a call must be done before the next starts
)

type moduleLowering struct {
	sourceConstants, pipelining, lockIrregular bool

	budget   *argumentBudget
	globals  globals
	callees  map[*ir.Op]*ir.Op // by call
	progress map[*ir.Op]progress
}

// lower puts a function's circuit before it, and leaves it empty. Its callees come first, because a
// call depends on how they turn out.
func (m *moduleLowering) lower(function *ir.Op) error {
	m.progress[function] = underWay
	defer func() { m.progress[function] = max(m.progress[function], reentrant) }()
	if function.Body() == nil {
		newCircuit(function)
		return nil
	}
	c := &circuit{sourceConstants: m.sourceConstants, body: function.Region(0), awaited: map[*ir.Op]bool{}}
	for call := range c.body.Ops() {
		callee := m.callees[call]
		if callee == nil {
			continue
		}
		switch m.progress[callee] {
		case underWay:
			return call.Errorf("is recursive, and so has no circuit")
		case untouched:
			if err := m.lower(callee); err != nil {
				return err
			}
		}
		if m.progress[callee] == exclusive {
			c.awaited[call] = true
		}
	}
	locked, err := m.prepare(function, c)
	if err != nil {
		return err
	}
	if err := maximize(c.body, m.budget, func(v *ir.Value) bool { return !ir.IsMemRef(v.Type()) }); err != nil {
		return err
	}
	if len(c.memories) > 0 || len(c.awaited) > 0 || c.shape == nil && c.body.Len() > 1 && !locked {
		m.progress[function] = exclusive
	}
	lowered := newCircuit(function)
	c.build(lowered)
	if locked {
		return handshake.Lock(lowered)
	}
	return nil
}

// prepare brings a function into the form that a circuit is built from, and studies it.
func (m *moduleLowering) prepare(function *ir.Op, c *circuit) (locked bool, err error) {
	if err := normalize(function); err != nil {
		return false, err
	}
	if c.memories, err = findMemories(c.body, m.globals); err != nil || !m.pipelining {
		return false, err
	}
	if m.lockIrregular {
		if slices.ContainsFunc(c.memories, func(m *memory) bool { return isVariable(m.global) }) {
			return true, nil // a call must see all that the one before has stored
		}
		if err := insertMergeBlocks(function); err != nil {
			return true, nil //nolint:nilerr // the lock is the remedy
		}
	}
	if c.shape, err = pipelineShape(function); err != nil && m.lockIrregular {
		return true, nil
	}
	return false, err
}

func calleeOf(call *ir.Op) *ir.SymbolRefAttr { return ir.AttrAs[*ir.SymbolRefAttr](call, "callee") }

// newCircuit declares a function's circuit, which has a start and a done token besides.
func newCircuit(function *ir.Op) *ir.Op {
	op := ir.Before(function).Create(handshake.Func, ir.Spec{Attrs: function.Attrs()})
	inputs, results := function.Signature()
	op.SetSignature(append(slices.Clip(inputs), ir.None), append(slices.Clip(results), ir.None))
	describePorts(op, handshake.ArgNamesAttr, ir.ArgAttrsAttr, handshake.Numbered("in", len(inputs)+1))
	describePorts(op, handshake.ResultNamesAttr, ir.ResultAttrsAttr, handshake.Numbered("out", len(results)+1))
	return op
}

// describePorts completes the names and attributes that a function gave its arguments or results.
func describePorts(op *ir.Op, nameList, dictList string, names []string) {
	if given := ir.FindAttrAs[*ir.ArrayAttr](op, nameList); given != nil {
		for i, elem := range given.Elems.Slice()[:min(given.Elems.Len(), len(names))] {
			if name, ok := elem.(*ir.StringAttr); ok {
				names[i] = name.Value
			}
		}
	}
	handshake.SetPortNames(op, nameList, names)
	dicts := make([]*ir.DictAttr, len(names))
	for i := range dicts {
		dicts[i] = op.DictAt(dictList, i)
	}
	op.SetAttr(dictList, ir.DictList(dicts))
}
