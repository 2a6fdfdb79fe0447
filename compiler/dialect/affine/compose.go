package affine

import (
	"maps"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// maxComposed limits the size of a map that composition makes, and the number of operations that
// go into it. With no limit, a chain of operations can give maps of exponential size.
const maxComposed = 256

func sizeOf(exprs []*affinemap.Expr) (size int) {
	for _, e := range exprs {
		size += e.Size()
	}
	return size
}

// composed returns the binding, canonical and simplified, with the maps of the affine.apply
// operations that define its operands merged into it.
func (b Binding) composed() Binding {
	if slices.ContainsFunc(b.Operands, func(v *ir.Value) bool { return v.DefinedBy(Apply) != nil || isDelinearized(v) }) {
		c := composer{inputsOf(b), b.Map.Results.Slice()}
		for steps := 0; steps < maxComposed && c.step(); steps++ {
		}
		b = c.finish()
	}
	return b.Canonical().simplified()
}

func isDelinearized(v *ir.Value) bool { return v.Op() != nil && v.Op().Name() == delinearizeName }

// composedIfApplied is composed, but only if an affine.apply defines an operand.
func (b Binding) composedIfApplied() Binding {
	if slices.ContainsFunc(b.Operands, func(v *ir.Value) bool { return v.DefinedBy(Apply) != nil }) {
		return b.composed()
	}
	return b
}

// composer holds a map during composition. An operand that has been merged away is nil.
type composer struct {
	inputs
	results []*affinemap.Expr
}

// step merges the definition of the first operand that allows it.
func (c *composer) step() bool {
	for i := range c.dims {
		if c.merge(affinemap.Dim(i)) {
			return true
		}
	}
	for i := range c.symbols {
		if c.merge(affinemap.Symbol(i)) {
			return true
		}
	}
	return false
}

func (c *composer) operand(input *affinemap.Expr) **ir.Value {
	if input.IsDim() {
		return &c.dims[input.Pos]
	}
	return &c.symbols[input.Pos]
}

func (c *composer) merge(input *affinemap.Expr) bool {
	switch v := *c.operand(input); {
	case v == nil:
		return false
	case isDelinearized(v):
		return v.Index() == v.Op().NumResults()-1 && c.undoDelinearize(v.Op())
	default:
		return v.DefinedBy(Apply) != nil && c.mergeApply(input, BindingOf(v.Op()))
	}
}

func (c *composer) mergeApply(input *affinemap.Expr, inner Binding) bool {
	if sizeOf(inner.Map.Results.Slice()) > maxComposed {
		return false
	}
	inner = inner.Canonical()
	if input.IsSymbol() {
		// What a symbol is made of is a symbol, however far back the proof of that lies.
		inner = inner.recast(dimension, func(v *ir.Value) bool {
			_, certain := classify(v, symbol)
			return !certain
		})
	}
	grown := c.inputs
	with := grown.absorb(inner)[0]
	results := make([]*affinemap.Expr, len(c.results))
	replace := func(e *affinemap.Expr) *affinemap.Expr { return e.Replace(input, with) }
	operands := grown.bind(nil)
	for i, e := range c.results {
		results[i] = replace(e)
		if results[i] != e && operands.maySplitDividend(e, replace) {
			return false
		}
		if size := results[i].Size(); size > maxComposed && size > e.Size() || input.IsSymbol() && !isWritable(results[i]) {
			return false
		}
	}
	c.inputs, c.results = grown, results
	*c.operand(input) = nil
	return true
}

// isWritable reports whether e neither multiplies two dimensions nor divides by one, which would not parse.
func isWritable(e *affinemap.Expr) bool {
	ok := true
	e.Walk(func(x *affinemap.Expr) {
		if x.IsBinary() && x.Kind != affinemap.KindAdd && !x.RHS.IsSymbolic() && (x.IsDivision() || !x.LHS.IsSymbolic()) {
			ok = false
		}
	})
	return ok
}

// undoDelinearize replaces each sum of all of op's results times their strides by op's operand.
func (c *composer) undoDelinearize(op *ir.Op) bool {
	digits := make([]*affinemap.Expr, op.NumResults())
	for _, input := range slices.Concat(affinemap.Dims(0, len(c.dims)), affinemap.Symbols(0, len(c.symbols))) {
		if v := *c.operand(input); v != nil && v.Op() == op {
			digits[v.Index()] = input
		}
	}
	if op.NumOperands() > 1 || slices.Contains(digits, nil) {
		return false
	}
	terms, stride, basis := map[*affinemap.Expr]bool{}, int64(1), op.Ints("static_basis")
	for i, digit := range slices.Backward(digits) {
		terms[digit.MulConst(stride)] = true
		if i > 0 {
			stride *= basis[len(basis)-len(digits)+i]
		}
	}
	grown := c.inputs
	whole := grown.add(op.Operand(0), role(slices.ContainsFunc(digits, (*affinemap.Expr).IsSymbol)))
	if whole.IsSymbol() && !isSymbol(op.Operand(0)) {
		return false
	}
	results := make([]*affinemap.Expr, len(c.results))
	for i, e := range c.results {
		results[i] = replaceTerms(e, terms, whole)
	}
	if slices.Equal(results, c.results) {
		return false
	}
	c.inputs, c.results = grown, results
	used := affinemap.New(len(c.dims), len(c.symbols), results...).UsedInputs()
	for _, digit := range digits {
		if digit.IsDim() && !used[digit.Pos] || digit.IsSymbol() && !used[len(c.dims)+digit.Pos] {
			*c.operand(digit) = nil
		}
	}
	return true
}

// replaceTerms puts whole in place of the terms, in each sum within e that has all of them.
func replaceTerms(e *affinemap.Expr, terms map[*affinemap.Expr]bool, whole *affinemap.Expr) *affinemap.Expr {
	if !e.IsBinary() {
		return e
	}
	if e.Kind == affinemap.KindAdd {
		missing := maps.Clone(terms)
		var others []*affinemap.Expr
		for rest := e; rest != nil; {
			term := rest
			rest = nil
			if term.Kind == affinemap.KindAdd {
				term, rest = term.RHS, term.LHS
			}
			if !missing[term] {
				others = append(others, term)
			}
			delete(missing, term)
		}
		if len(missing) == 0 {
			for _, term := range slices.Backward(others) {
				whole = whole.Add(term)
			}
			return whole
		}
	}
	lhs, rhs := replaceTerms(e.LHS, terms, whole), replaceTerms(e.RHS, terms, whole)
	if lhs == e.LHS && rhs == e.RHS {
		return e
	}
	return affinemap.Binary(e.Kind, lhs, rhs)
}

func (c *composer) finish() Binding {
	b := c.bind(c.results)
	m := b.Map.DropInputs(func(i int) bool { return b.Operands[i] == nil })
	return Binding{m, slices.DeleteFunc(b.Operands, func(v *ir.Value) bool { return v == nil })}
}
