package compare

import (
	"maps"
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// constants is the numbers that some code mentions, next to which its behaviour is likely to change.
type constants struct {
	integers []int64
	floats   []float64
	sizes    []int64 // the integers and static dimensions that could be the size of a dimension

	seen map[any]bool
}

// The most constants of each kind that are collected, the most from one array, and the largest size.
const (
	maxConstants    = 512
	maxFromOneArray = 8
	maxSize         = 4096
)

// constantsOf collects the numbers in some symbols, other than those in known, which may be nil.
func constantsOf(symbols []*ir.Op, known *constants) *constants {
	c := &constants{seen: map[any]bool{}}
	if known != nil {
		maps.Copy(c.seen, known.seen)
	}
	for _, symbol := range symbols {
		for op := range symbol.All() {
			for _, a := range op.Attrs() {
				if a.Name != ir.OperandSizesAttr {
					c.addAttr(a.Value)
				}
			}
			for _, t := range slices.Concat(op.OperandTypes(), op.ResultTypes()) {
				c.addShape(t)
			}
		}
	}
	return c
}

// isNew reports whether this is the first time that it is asked about a key.
func (c *constants) isNew(key any) bool {
	if c.seen[key] {
		return false
	}
	c.seen[key] = true
	return true
}

func (c *constants) addShape(t ir.Type) {
	if ir.Is[ir.Shaped](t) && c.isNew(t) {
		for _, size := range ir.ShapeOf(t) {
			c.addSize(size)
		}
	}
}

func (c *constants) addAttr(a ir.Attr) {
	if !c.isNew(a) {
		return
	}
	switch a := a.(type) {
	case *ir.IntAttr:
		c.addInteger(a.Int64())
	case *ir.FloatAttr:
		c.addFloat(a.Value.Float64())
	case *ir.ArrayAttr:
		c.addElements(a.Elems.Len(), a.Elems.At)
	case *ir.DenseArrayAttr:
		c.addElements(a.Len(), a.At)
	case *ir.DenseAttr:
		c.addElements(a.Len(), a.At)
	case *affinemap.Map:
		for _, e := range a.Results.All() {
			c.addExpr(e)
		}
	case *affinemap.IntegerSet:
		for _, constraint := range a.Constraints.All() {
			c.addExpr(constraint.Expr)
		}
	}
}

func (c *constants) addElements(n int, at func(int) ir.Attr) {
	for i := range min(n, maxFromOneArray) {
		c.addAttr(at(i))
	}
}

func (c *constants) addExpr(e *affinemap.Expr) {
	e.Walk(func(part *affinemap.Expr) {
		if part.IsConst() {
			c.addInteger(part.Value)
			c.addInteger(-part.Value)
		}
	})
}

func (c *constants) addInteger(n int64) {
	if len(c.integers) < maxConstants && c.isNew(n) {
		c.integers = append(c.integers, n)
		c.addSize(n)
	}
}

func (c *constants) addSize(n int64) {
	type size int64
	if n > 0 && n <= maxSize && len(c.sizes) < maxConstants && c.isNew(size(n)) {
		c.sizes = append(c.sizes, n)
	}
}

func (c *constants) addFloat(x float64) {
	if len(c.floats) < maxConstants && !math.IsNaN(x) && c.isNew(x) {
		c.floats = append(c.floats, x)
	}
}
