package compare

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// program is one side of a comparison: a module, and what has been worked out about it so far.
type program struct {
	reference *Reference
	module    *ir.Op
	reading   interp.Reading
	changes   bool // passes are still at work on it

	symbols    ir.Symbols
	functions  map[functionKey]*ir.Op
	uses       map[*ir.Op][]*ir.Op // the symbols that each symbol names
	copies     map[*ir.Op]*ir.Op
	runners    map[runnerKey]*runner
	contents   *contents
	indexWidth int // that its signatures show; 0 until it is known
}

func (r *Reference) newProgram(module *ir.Op, reading interp.Reading) *program {
	return &program{
		reference: r, module: module, reading: reading,
		uses: map[*ir.Op][]*ir.Op{}, copies: map[*ir.Op]*ir.Op{}, runners: map[runnerKey]*runner{},
	}
}

// forget drops what is known of a function whose body has changed.
func (p *program) forget(function *ir.Op) {
	delete(p.uses, function)
	delete(p.copies, function)
	p.contents = nil
	for _, r := range p.runners {
		r.ForgetCode()
	}
}

// functionKey finds a function again after it has been replaced or moved into another module.
type functionKey struct {
	name       string
	occurrence int
}

func eachFunction(module *ir.Op, visit func(functionKey, *ir.Op)) {
	seen := map[string]int{}
	module.WalkDown(func(op *ir.Op) bool {
		if !op.IsFunction() {
			return true
		}
		name := op.SymbolName()
		visit(functionKey{name, seen[name]}, op)
		seen[name]++
		return false
	})
}

// function returns a function or a declaration, or nil.
func (p *program) function(key functionKey) *ir.Op {
	if p.functions == nil {
		p.functions = map[functionKey]*ir.Op{}
		eachFunction(p.module, func(key functionKey, op *ir.Op) { p.functions[key] = op })
	}
	return p.functions[key]
}

// reach returns a function, and then every symbol that it uses, directly or not.
func (p *program) reach(function *ir.Op) []*ir.Op {
	reached, seen := []*ir.Op{function}, map[*ir.Op]bool{function: true}
	for i := 0; i < len(reached); i++ {
		for _, symbol := range p.usedBy(reached[i]) {
			if !seen[symbol] {
				seen[symbol] = true
				reached = append(reached, symbol)
			}
		}
	}
	return reached
}

func (p *program) usedBy(symbol *ir.Op) []*ir.Op {
	used, known := p.uses[symbol]
	if known {
		return used
	}
	for op := range symbol.All() {
		for ref := range op.SymbolRefs() {
			if target := p.symbols.Lookup(op, ref); target != nil {
				used = append(used, target)
			}
		}
	}
	p.uses[symbol] = used
	return used
}

// contents is what a whole module has in it.
type contents struct {
	opNames   map[string]bool
	unordered map[string]bool   // the opaque operations and callees in loops whose order is open
	variables map[string]*ir.Op // the globals whose values can be seen after a call, by name
}

func (p *program) has() *contents {
	if p.contents != nil {
		return p.contents
	}
	c := &contents{opNames: map[string]bool{}, unordered: map[string]bool{}, variables: map[string]*ir.Op{}}
	p.contents = c
	for op := range p.module.All() {
		c.opNames[op.Name()] = true
		if op.IsSymbol() && !op.IsFunction() && isExported(op) {
			c.variables[op.SymbolName()] = op
		}
		for ref := range op.SymbolRefs() {
			if target := p.symbols.Lookup(op, ref); target != nil && !target.IsFunction() && !isOnlyWritten(op) {
				c.variables[target.SymbolName()] = target
			}
		}
		if ir.As[*interp.Unordered](op) != nil {
			p.noteUnordered(op)
		}
	}
	return c
}

func (p *program) noteUnordered(loop *ir.Op) {
	for _, symbol := range p.reach(loop) {
		if symbol.IsFunction() {
			p.contents.unordered[calleeName(symbol.SymbolName())] = true
		}
		for op := range symbol.All() {
			if op.Has(ir.Unregistered) {
				p.contents.unordered[op.Name()] = true
			}
		}
	}
}

// isOnlyWritten reports whether an operation gives an address that is used for nothing but stores.
func isOnlyWritten(op *ir.Op) bool {
	if op.NumResults() != 1 {
		return false
	}
	onlyWrite := []ir.Effect{{Kind: ir.Write, On: op.Result(0)}}
	return !slices.ContainsFunc(op.Result(0).Users(), func(user *ir.Op) bool {
		effects, known := user.AppendEffects(nil)
		return !known || !slices.Equal(effects, onlyWrite)
	})
}

// form is all that the runs of a function depend on.
type form struct {
	reach  []*ir.Op
	layout []ir.Attr
}

func formOf(reach []*ir.Op) form { return form{reach, layout.Descriptions(reach[0])} }

// copyOf returns a form that later passes do not change.
func (p *program) copyOf(reach []*ir.Op) form {
	f := formOf(slices.Clone(reach))
	for i, op := range reach {
		if p.copies[op] == nil {
			p.copies[op] = op.Clone(nil)
		}
		f.reach[i] = p.copies[op]
	}
	return f
}

func (f form) is(reach []*ir.Op) bool {
	return slices.Equal(f.layout, layout.Descriptions(reach[0])) && slices.EqualFunc(f.reach, reach, rewrite.Equivalent)
}

// settled is the result for one form of a function. Most passes of a pipeline leave most functions
// alone, and those need not run again.
type settled struct {
	form   form
	width  int
	result Function
}
