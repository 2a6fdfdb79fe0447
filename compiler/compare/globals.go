package compare

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// global is a variable that a run has used.
type global struct {
	name           string
	view           *interp.MemRef
	initial, final interp.Value
}

// noteGlobal starts to follow a variable of the original. Since a caller may have set a public one,
// some inputs give it other contents.
func (r *runner) noteGlobal(symbol *ir.Op, address interp.Address, size int64) {
	name := symbol.SymbolName()
	declared := r.program.reference.original.has().variables[name]
	if declared == nil {
		return
	}
	elem := variableElem(declared)
	if each := r.SizeOf(elem); each == 0 || size%each != 0 {
		elem = ir.I8
	}
	view := flatView(address, elem, size/r.SizeOf(elem))
	if isExported(declared) && elem == variableElem(declared) && ir.IsIntOrIndexOrFloat(elem) {
		r.current.usedSeed = true
		if r.input.setsGlobals {
			r.WriteAll(view, r.generatorFor(hashText(name)).array(elem, view.Sizes))
		}
	}
	r.current.globals = append(r.current.globals, global{name: name, view: view, initial: r.read(view)})
}

// variableElem returns the type of a variable, or of its elements. That is none if it does not say.
func variableElem(variable *ir.Op) ir.Type {
	for _, a := range variable.Props() {
		if declared, ok := a.(*ir.TypeAttr); ok && !isPointer(declared.Value) {
			return ir.StorageOf(ir.ElemOrSelf(declared.Value))
		}
	}
	return ir.None
}

func (r *runner) readGlobals() {
	for i := range r.current.globals {
		g := &r.current.globals[i]
		g.final = r.read(g.view)
		r.current.size += 2 * g.view.Sizes[0]
	}
}

// valueOf returns what a run left in a variable that it or another run has used.
func (r *run) valueOf(g *global) interp.Value {
	for _, own := range r.globals {
		if own.name == g.name {
			return own.final
		}
	}
	return g.initial
}
