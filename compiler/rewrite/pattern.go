package rewrite

import (
	"cmp"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Func tries to rewrite op, and reports whether it did. If not, it must have changed nothing.
// The rewriter starts just before op, at op's location.
type Func func(op *ir.Op, r *Rewriter) bool

// Pattern is a named rewrite.
type Pattern struct {
	Name    string // what --canonicalize's enable-patterns and disable-patterns call it
	Benefit int    // higher ones are tried first, and equal ones in the order of attachment
	Apply   Func

	owner string // the operation that attached it
}

// canonical is not kept in the definitions, because a dialect that loads late may attach a pattern
// to an operation that other goroutines are using.
var canonical struct {
	sync.RWMutex
	byRoot map[*ir.OpDef][]*Pattern
}

// Canonical attaches a canonicalization pattern of benefit 1 to an operation. Call it from the
// dialect's load function, which may then change the pattern's Benefit.
func Canonical(def *ir.OpDef, name string, apply Func) *Pattern {
	return CanonicalOn(def, def, name, apply)
}

// CanonicalOn is like Canonical for a pattern that belongs to owner but matches root, which may be
// of another dialect.
func CanonicalOn(owner, root *ir.OpDef, name string, apply Func) *Pattern {
	p := &Pattern{Name: name, Benefit: 1, Apply: apply, owner: owner.Name}
	canonical.Lock()
	defer canonical.Unlock()
	if canonical.byRoot == nil {
		canonical.byRoot = map[*ir.OpDef][]*Pattern{}
	}
	canonical.byRoot[root] = append(canonical.byRoot[root], p)
	return p
}

// Patterns gives the patterns to try on an operation, in a slice that the caller may reorder.
type Patterns func(def *ir.OpDef) []*Pattern

// CanonicalPatterns is the Patterns that the dialects have attached.
func CanonicalPatterns(def *ir.OpDef) []*Pattern {
	def.Dialect() // loading it attaches the patterns
	canonical.RLock()
	patterns := slices.Clone(canonical.byRoot[def])
	canonical.RUnlock()
	// The order must not depend on which dialect loaded first.
	slices.SortStableFunc(patterns, func(a, b *Pattern) int { return cmp.Compare(a.owner, b.owner) })
	return patterns
}

// Set collects the patterns of a pass. The zero Set is empty; its For method is a [Patterns].
type Set struct{ byRoot map[*ir.OpDef][]*Pattern }

// Add adds a pattern for an operation, or for all if def is nil.
func (s *Set) Add(def *ir.OpDef, apply Func) *Pattern {
	if s.byRoot == nil {
		s.byRoot = map[*ir.OpDef][]*Pattern{}
	}
	p := &Pattern{Benefit: 1, Apply: apply}
	s.byRoot[def] = append(s.byRoot[def], p)
	return p
}

// For returns the patterns to try on an operation.
func (s *Set) For(def *ir.OpDef) []*Pattern { return slices.Concat(s.byRoot[def], s.byRoot[nil]) }
