package triage

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// An editor makes a module smaller, with no care for what it means. Its edits are listed first
// and made later, so each checks that what it is about is still there.
type editor struct {
	*rewrite.Rewriter
	module *ir.Op
	users  map[string][]*ir.Op // the operations that refer to each symbol
	gone   map[*ir.Op]bool
}

func newEditor(module *ir.Op) *editor {
	e := &editor{Rewriter: rewrite.New(nil), module: module, users: map[string][]*ir.Op{}, gone: map[*ir.Op]bool{}}
	for op := range module.All() {
		for ref := range op.SymbolRefs() {
			e.users[ref.Leaf()] = append(e.users[ref.Leaf()], op)
		}
	}
	return e
}

// list returns the edits of one kind in the order of the text.
func (e *editor) list(kind editKind) (edits []func()) {
	e.module.WalkDown(func(op *ir.Op) bool {
		if op != e.module {
			for _, edit := range kind(e, op) {
				edits = append(edits, func() {
					if !e.gone[op] {
						edit()
					}
				})
			}
		}
		return true
	})
	return edits
}

// each returns an edit for each of the items that wanted selects.
func each[T any](items []T, wanted func(T) bool, edit func(T)) (edits []func()) {
	for _, item := range items {
		if wanted == nil || wanted(item) {
			edits = append(edits, func() { edit(item) })
		}
	}
	return edits
}

func when(condition bool, edit func()) []func() {
	if !condition {
		return nil
	}
	return []func(){edit}
}

// A standIn makes or finds a value to use in place of one that is about to go. It may use what
// is visible just before at.
type standIn func(e *editor, v *ir.Value, at *ir.Op) *ir.Value

// mostArguments is how many arguments a function gets before they are used again.
const mostArguments = 256

// unknown stands in with a new argument of the function, which costs no line.
func (e *editor) unknown(v *ir.Value, at *ir.Op) *ir.Value {
	function := at.ParentWith(ir.Isolated)
	if function == nil || !e.isRoot(function) {
		if zero := constant(0)(e, v, at); zero != nil {
			return zero
		}
		return e.opaque(v, at)
	}
	body := function.Body()
	if args := body.Args(); len(args) >= mostArguments { // each new one takes time in proportion
		if i := slices.IndexFunc(args, func(a *ir.Value) bool { return a.Type() == v.Type() }); i >= 0 {
			return args[i]
		}
	}
	added := body.NewArg(v.Type(), v.Loc())
	function.SetFunctionArgs(append(slices.Clone(body.Args()), added))
	return added
}

// unknownUnlessBound is unknown, but has nothing for an index that bounds a loop or picks an element.
// An argument could be so large that it overflows, and then the wrong value would be no bug.
func (e *editor) unknownUnlessBound(v *ir.Value, at *ir.Op) *ir.Value {
	isArithmetic := func(user *ir.Op) bool {
		return user.Has(ir.Elementwise) || user.Has(ir.ReturnLike) || user.DialectName() == "index"
	}
	for _, user := range v.Users() {
		if ir.IsIndex(v.Type()) && !isArithmetic(user) {
			return nil
		}
	}
	return e.unknown(v, at)
}

// opaque stands in with the one operation that every tool knows and that can make any type.
func (e *editor) opaque(v *ir.Value, at *ir.Op) *ir.Value {
	return ir.Before(at).NewAs(ir.UnrealizedCast, v.Type())
}

func constant(n int64) standIn {
	return func(_ *editor, v *ir.Value, at *ir.Op) *ir.Value {
		switch t := v.Type(); {
		case ir.IsSignlessIntOrIndex(t):
			return arith.NewInt(ir.Before(at), t, n)
		case ir.IsFloat(t):
			return arith.NewFloat(ir.Before(at), t, float64(n))
		}
		return nil
	}
}

// operandLike stands in with the first or the last operand that has the same type.
func operandLike(last bool) standIn {
	return func(_ *editor, v *ir.Value, at *ir.Op) *ir.Value {
		operands := at.Operands()
		if last {
			slices.Reverse(operands)
		}
		if i := slices.IndexFunc(operands, func(o *ir.Value) bool { return o.Type() == v.Type() && o.Op() != at }); i >= 0 {
			return operands[i]
		}
		return nil
	}
}

// isRoot reports whether op is a function whose signature is free to change.
func (e *editor) isRoot(op *ir.Op) bool {
	return op.IsFunction() && op.Body() != nil && !slices.ContainsFunc(e.users[op.SymbolName()], e.exists)
}

func (e *editor) exists(op *ir.Op) bool { return !e.gone[op] }

func (e *editor) forget(op *ir.Op) { op.Walk(func(inner *ir.Op) { e.gone[inner] = true }) }

// erase removes an operation, unless one of its results has uses and no stand-in.
func (e *editor) erase(op *ir.Op, with standIn) {
	for _, result := range op.Results() {
		if !result.Unused() {
			other := with(e, result, op)
			if other == nil {
				return
			}
			result.ReplaceUses(other)
		}
	}
	e.forget(op)
	op.Erase()
}

// mayEndBlock reports whether a block might be invalid without op.
func mayEndBlock(op *ir.Op) bool {
	return op.Next() == nil && op.MayHave(ir.Terminator) && !op.Parent().Has(ir.NoTerminator)
}

func isSymbol(op *ir.Op) bool { return op.FindAttr("sym_name") != nil }

func erasing(with standIn) editKind {
	return func(e *editor, op *ir.Op) []func() {
		return when(!mayEndBlock(op) && !isSymbol(op), func() { e.erase(op, with) })
	}
}

// eraseUnused removes an operation that nothing uses, and those that only it used.
func (e *editor) eraseUnused(op *ir.Op) []func() {
	removable := func(op *ir.Op) bool {
		return op != nil && e.exists(op) && op.Unused() && !mayEndBlock(op) && !isSymbol(op)
	}
	return when(removable(op), func() {
		for work := []*ir.Op{op}; len(work) > 0; work = work[1:] {
			if dead := work[0]; removable(dead) {
				for _, operand := range dead.Operands() {
					work = append(work, operand.Op())
				}
				e.erase(dead, nil)
			}
		}
	})
}

// eraseSymbol removes a function or a global, and its calls or other uses.
func (e *editor) eraseSymbol(op *ir.Op) []func() {
	return when(isSymbol(op), func() {
		name := op.SymbolName()
		e.erase(op, (*editor).opaque)
		for _, user := range e.users[name] {
			if e.exists(user) && user != e.module && !isSymbol(user) && !mayEndBlock(user) {
				e.erase(user, (*editor).unknown)
			}
		}
	})
}

// publish lets a function be run, and kept, once its callers have gone.
func (e *editor) publish(op *ir.Op) []func() {
	return when(op.IsFunction() && op.Body() != nil && op.Visibility() != "public", func() { op.SetVisibility("public") })
}

func (e *editor) dropAttributes(op *ir.Op) []func() {
	return each(op.Attrs(), func(a ir.NamedAttr) bool { return op.Def.AttrIndex(a.Name) < 0 }, func(a ir.NamedAttr) {
		op.SetAttr(a.Name, nil)
	})
}
