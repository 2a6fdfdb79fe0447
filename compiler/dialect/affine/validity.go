package affine

import (
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// scopeOf returns the region around op that belongs to the nearest ir.AffineScope operation, or nil.
func scopeOf(op *ir.Op) *ir.Region {
	for parent := op.Parent(); parent != nil; op, parent = parent, parent.Parent() {
		if parent.Has(ir.AffineScope) {
			return op.ParentRegion()
		}
	}
	return nil
}

// isTopLevel reports whether v is defined directly in an affine scope.
func isTopLevel(v *ir.Value) bool {
	parent := v.Region().Parent()
	return parent != nil && parent.Has(ir.AffineScope)
}

// isCounter reports whether v is an induction variable of an affine loop.
func isCounter(v *ir.Value) bool {
	if !v.IsArg() {
		return false
	}
	loop := v.Region().Parent()
	return loop != nil && (loop.Name() == parallelName || loop.Name() == forName && v.Index() == 0)
}

// role is what a value is used as in a map.
type role bool

const (
	dimension role = false
	symbol    role = true
)

type question struct {
	v     *ir.Value
	scope *ir.Region
	as    role
}

// classifier decides which values may be dimensions and symbols. The answer depends on a value's
// whole chain of definitions, so it remembers each one, and must not outlive a change to the IR.
type classifier struct {
	answers map[question]bool
	limit   int // if set, how many definitions it may look through
	steps   int
}

// gaveUp reports whether the limit was passed. A yes still holds then, but a no may be wrong.
func (c *classifier) gaveUp() bool { return c.limit > 0 && c.steps > c.limit }

// validHere is valid for the scope in which v is defined.
func (c *classifier) validHere(v *ir.Value, as role) bool {
	switch {
	case isTopLevel(v):
		return ir.IsIndex(v.Type())
	case v.IsArg():
		return as == dimension && isCounter(v)
	}
	return c.valid(v, scopeOf(v.Op()), as)
}

// valid reports whether v may have that role for an operation in the scope.
func (c *classifier) valid(v *ir.Value, scope *ir.Region, as role) bool {
	switch {
	case !ir.IsIndex(v.Type()):
		return false
	case as == dimension && isCounter(v), definedAtOrAbove(v, scope):
		return true
	case v.IsArg():
		return false
	case v.Op().Has(ir.ConstantLike):
		return true
	}
	q := question{v, scope, as}
	if answer, ok := c.answers[q]; ok {
		return answer
	}
	c.steps++
	if c.gaveUp() {
		return false
	}
	if c.answers == nil {
		c.answers = map[question]bool{}
	}
	c.answers[q] = false // for a value that depends on itself
	answer := as == dimension && c.givesDimension(v.Op(), scope) || c.givesSymbol(v.Op(), scope)
	c.answers[q] = answer
	return answer
}

func definedAtOrAbove(v *ir.Value, scope *ir.Region) bool {
	for home := v.Region(); scope != nil; scope = scope.ParentRegion() {
		if scope == home {
			return true
		}
		if scope.Parent() == nil || scope.Parent().Has(ir.Isolated) {
			break
		}
	}
	return false
}

func (c *classifier) operandsValid(op *ir.Op, scope *ir.Region, as role) bool {
	for i := range op.NumOperands() {
		if !c.valid(op.Operand(i), scope, as) {
			return false
		}
	}
	return true
}

func (c *classifier) givesDimension(op *ir.Op, scope *ir.Region) bool {
	name := op.Name()
	return (name == applyName || name == linearizeName || name == delinearizeName) && c.operandsValid(op, scope, dimension)
}

func (c *classifier) givesSymbol(op *ir.Op, scope *ir.Region) bool {
	// The definition may come later in the text, and so not have been verified yet.
	if !c.operandsValid(op, scope, symbol) {
		return ir.As[*shaped.DimLike](op) != nil && ir.VerifyAlone(op) == nil && c.sizeIsSymbol(op, scope)
	}
	if len(op.Regions()) > 0 {
		return analysis.IsPure(op)
	}
	return op.Has(ir.NoEffects) && (op.Has(ir.Speculatable) || mayOnlyDivideByZero(op) ||
		ir.VerifyAlone(op) == nil && analysis.CanSpeculate(op))
}

// mayOnlyDivideByZero reports whether op is one that MLIR calls pure, and so lets define a symbol,
// but that we do not speculate.
func mayOnlyDivideByZero(op *ir.Op) bool {
	dialect := op.DialectName()
	return dialect == "affine" || slices.Contains([]string{"arith.remsi", "arith.remui", "arith.floordivsi"}, op.Name())
}

// sizeIsSymbol reports whether a DimLike operation gives a size that is fixed in the scope.
func (c *classifier) sizeIsSymbol(op *ir.Op, scope *ir.Region) bool {
	source := op.Operand(0)
	if isTopLevel(source) {
		return true
	}
	for casts := 0; source.Op() != nil && source.Op().Name() == "memref.cast"; casts++ {
		if casts == maxLookBack || source.Op().NumOperands() != 1 {
			return false
		}
		source = source.Op().Operand(0)
		if ir.Rank(source.Type()) < 0 {
			return false
		}
	}
	maker := source.Op()
	if maker == nil || !slices.Contains([]string{"memref.alloc", "memref.view", "memref.subview"}, maker.Name()) ||
		ir.VerifyAlone(maker) != nil {
		return false
	}
	sizes := shaped.SizesOf(source)
	dim, ok := op.Operand(1).ConstInt()
	return ok && dim >= 0 && dim < int64(len(sizes)) && (sizes[dim].Value == nil || c.valid(sizes[dim].Value, scope, symbol))
}

// maxLookBack is how many definitions a rewrite looks through to classify one value. Rewrites
// cannot share their answers, so with no limit a long chain would cost quadratic time.
const maxLookBack = 64

// classify reports whether v may have that role where it is defined, and whether that is certain.
func classify(v *ir.Value, as role) (valid, certain bool) {
	c := limitedClassifiers.Get().(*classifier)
	valid = c.validHere(v, as)
	certain = valid || !c.gaveUp()
	clear(c.answers)
	c.steps = 0
	limitedClassifiers.Put(c)
	return valid, certain
}

// limitedClassifiers spares each question the cost of growing a new map.
var limitedClassifiers = sync.Pool{New: func() any { return &classifier{limit: maxLookBack} }}

// checker verifies the operands of one operation.
type checker struct {
	*classifier
	op    *ir.Op
	scope *ir.Region
}

func checkerOf(op *ir.Op) checker { return checker{ir.VerifyMemo[classifier](op), op, scopeOf(op)} }

// firstInvalid returns the role of the first of n operands from start that may not have it, given
// that the first numDims are dimensions.
func (c checker) firstInvalid(start, n, numDims int) (as role, found bool) {
	for i := range n {
		as = i >= numDims
		if !c.valid(c.op.Operand(start+i), c.scope, as) {
			return as, true
		}
	}
	return as, false
}

// inputs checks the operands of a loop's bound or of a condition.
func (c checker) inputs(start, n, numDims int) error {
	switch as, found := c.firstInvalid(start, n, numDims); {
	case !found:
		return nil
	case as == dimension:
		return c.op.Errorf("operand cannot be used as a dimension id")
	}
	return c.op.Errorf("operand cannot be used as a symbol")
}

// indexes checks the operands of a memory access, each of which may have either role.
func (c checker) indexes(what string, start, n int) error {
	if _, found := c.firstInvalid(start, n, n); found {
		return c.op.Errorf("%s must be a valid dimension or symbol identifier", what)
	}
	return nil
}
