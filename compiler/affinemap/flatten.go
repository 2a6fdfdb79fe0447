package affinemap

import (
	"cmp"
	"slices"
)

// linearForm is a sum of variables times coefficients, plus a constant.
type linearForm struct {
	terms    []linearTerm // once tidied: by variable, each once, none zero
	constant int64
}

type linearTerm struct {
	variable    int
	coefficient int64
}

// coefficientGCD returns the greatest common divisor of the coefficients, or 0 if there are none.
func (f linearForm) coefficientGCD() uint64 {
	var common uint64
	for _, t := range f.terms {
		common = gcd(common, magnitude(t.coefficient))
	}
	return common
}

// dividedBy divides by a positive divisor of the coefficients, and rounds the constant down.
func (f linearForm) dividedBy(divisor int64) linearForm {
	quotient := linearForm{slices.Clone(f.terms), floorDiv(f.constant, divisor)}
	for i := range quotient.terms {
		quotient.terms[i].coefficient /= divisor
	}
	return quotient
}

// addScaled adds factor times f to sum, which then needs tidying.
func (w *wrappingMath) addScaled(sum *linearForm, f linearForm, factor int64) {
	for _, t := range f.terms {
		sum.terms = append(sum.terms, linearTerm{t.variable, w.mul(t.coefficient, factor)})
	}
	sum.constant = w.add(sum.constant, w.mul(f.constant, factor))
}

// tidy sorts the terms of f, merges those of one variable and drops those that cancel.
func (w *wrappingMath) tidy(f linearForm) linearForm {
	slices.SortFunc(f.terms, func(a, b linearTerm) int { return cmp.Compare(a.variable, b.variable) })
	merged := f.terms[:0]
	for _, t := range f.terms {
		if last := len(merged) - 1; last >= 0 && merged[last].variable == t.variable {
			merged[last].coefficient = w.add(merged[last].coefficient, t.coefficient)
		} else {
			merged = append(merged, t)
		}
	}
	f.terms = slices.DeleteFunc(merged, func(t linearTerm) bool { return t.coefficient == 0 })
	return f
}

// combine returns a*f + b*g.
func (w *wrappingMath) combine(a int64, f linearForm, b int64, g linearForm) linearForm {
	var sum linearForm
	w.addScaled(&sum, f, a)
	w.addScaled(&sum, g, b)
	return w.tidy(sum)
}

// flattener turns expressions into linear forms. Its variables are the
// dimensions, then the symbols, then one local for each distinct quotient or
// semi-affine operation, in the order of their first appearance.
type flattener struct {
	wrappingMath
	numDims, numSymbols int
	locals              []affineLocal
	localVariable       map[*Expr]int
	failed              bool // the forms mean nothing: a divisor is not positive, or a limit was passed
}

type affineLocal struct {
	expr *Expr
	// The local is dividend floordiv divisor, unless divisor is 0: then it is semi-affine.
	dividend linearForm
	divisor  int64
}

func (f *flattener) numInputs() int { return f.numDims + f.numSymbols }

func (f *flattener) flatten(e *Expr) linearForm {
	var sum linearForm
	f.accumulate(&sum, e, 1)
	return f.tidy(sum)
}

// accumulate adds factor times e to sum.
func (f *flattener) accumulate(sum *linearForm, e *Expr, factor int64) {
	switch {
	case f.failed || e.TooLarge():
		f.failed = true
	case e.IsConst():
		sum.constant = f.add(sum.constant, f.mul(e.Value, factor))
	case e.isInput():
		sum.terms = append(sum.terms, linearTerm{e.inputIndex(f.numDims), factor})
	case e.Kind == KindAdd:
		f.accumulate(sum, e.LHS, factor)
		f.accumulate(sum, e.RHS, factor)
	case !e.RHS.IsConst():
		f.addScaled(sum, f.semiAffine(e), factor)
	case e.Kind == KindMul:
		f.accumulate(sum, e.LHS, f.mul(factor, e.RHS.Value))
	default:
		f.addScaled(sum, f.division(e), factor)
	}
}

// semiAffine flattens an operator whose right operand is not a constant.
func (f *flattener) semiAffine(e *Expr) linearForm {
	lhs := f.flatten(e.LHS)
	rhs := f.flatten(e.RHS)
	return f.local(affineLocal{expr: Binary(e.Kind, f.expr(lhs), f.expr(rhs))})
}

// division flattens a floordiv, ceildiv or mod by a constant.
func (f *flattener) division(e *Expr) linearForm {
	dividend, divisor := f.flatten(e.LHS), e.RHS.Value
	// Wrapped coefficients still give the right sum, but not the right quotient.
	if divisor <= 0 || f.wrapped {
		f.failed = true
		return linearForm{}
	}
	if e.Kind != KindMod {
		return f.quotient(e.Kind, dividend, divisor)
	}
	return f.combine(1, dividend, -divisor, f.quotient(KindFloorDiv, dividend, divisor))
}

func (f *flattener) quotient(kind Kind, dividend linearForm, divisor int64) linearForm {
	common := int64(gcd(gcd(dividend.coefficientGCD(), magnitude(dividend.constant)), uint64(divisor)))
	dividend, divisor = dividend.dividedBy(common), divisor/common
	if divisor == 1 {
		return dividend
	}
	expr := f.expr(dividend).divide(kind, Const(divisor))
	if kind == KindCeilDiv {
		var w wrappingMath
		dividend.constant = w.add(dividend.constant, divisor-1)
		if w.wrapped {
			return f.local(affineLocal{expr: expr}) // no floordiv in 64 bits describes it
		}
	}
	return f.local(affineLocal{expr, dividend, divisor})
}

// local returns the form that is just the variable for l.
func (f *flattener) local(l affineLocal) linearForm {
	variable, ok := f.localVariable[l.expr]
	if !ok {
		if f.localVariable == nil {
			f.localVariable = map[*Expr]int{}
		}
		variable = f.numInputs() + len(f.locals)
		f.localVariable[l.expr] = variable
		f.locals = append(f.locals, l)
		f.failed = f.failed || l.expr.TooLarge()
	}
	return linearForm{terms: []linearTerm{{variable, 1}}}
}

// variableExpr returns what a variable stands for.
func (f *flattener) variableExpr(variable int) *Expr {
	switch {
	case variable < f.numDims:
		return Dim(variable)
	case variable < f.numInputs():
		return Symbol(variable - f.numDims)
	}
	return f.locals[variable-f.numInputs()].expr
}

// expr turns a form back into an expression, with the terms in the order given.
func (f *flattener) expr(form linearForm) *Expr {
	sum := Const(0)
	for _, t := range form.terms {
		sum = sum.Add(f.variableExpr(t.variable).MulConst(t.coefficient))
	}
	return sum.AddConst(form.constant)
}

// LeavesArithmetic reports whether e has terms that are multiples of divisor, and is still a sum or a
// product without them.
func (e *Expr) LeavesArithmetic(divisor int64) bool {
	if divisor <= 1 || !e.IsBinary() || e.IsDivision() {
		return false
	}
	f := flattener{numDims: e.numDims, numSymbols: e.numSymbols}
	form := f.flatten(e)
	rest := linearForm{terms: slices.DeleteFunc(slices.Clone(form.terms), func(t linearTerm) bool { return t.coefficient%divisor == 0 })}
	if form.constant%divisor != 0 {
		rest.constant = form.constant
	}
	if len(rest.terms) == 0 || len(rest.terms) == len(form.terms) && rest.constant == form.constant {
		return false
	}
	return len(rest.terms) > 1 || rest.constant != 0 || rest.terms[0].coefficient != 1
}

// Coefficients returns e's factor for each dimension and then each symbol, and last its constant
// term. It returns nil if e is not such a sum.
func (e *Expr) Coefficients(numDims, numSymbols int) []int64 {
	f := flattener{numDims: numDims, numSymbols: numSymbols}
	form := f.flatten(e)
	if f.failed || len(f.locals) > 0 {
		return nil
	}
	coefficients := make([]int64, f.numInputs(), f.numInputs()+1)
	for _, t := range form.terms {
		coefficients[t.variable] = t.coefficient
	}
	return append(coefficients, form.constant)
}
