package rewrite

import (
	"cmp"
	"slices"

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

// canonicalPatterns, in a dialect's Impls, holds the patterns that the dialect has attached.
type canonicalPatterns map[*ir.OpDef][]*Pattern

func patternsOf(d *ir.Dialect) canonicalPatterns {
	for _, impl := range d.Impls {
		if patterns, ok := impl.(canonicalPatterns); ok {
			return patterns
		}
	}
	return nil
}

// Canonical attaches a canonicalization pattern of benefit 1 to an operation. Call it from the load
// function of d, which may then change the pattern's Benefit. If the operation is another
// dialect's, the pattern applies only under a registry that lists d.
func Canonical(d *ir.Dialect, def *ir.OpDef, name string, apply Func) *Pattern {
	return CanonicalOn(d, def, def, name, apply)
}

// CanonicalOn is like Canonical for a pattern that belongs to owner but matches root. Patterns of
// equal benefit are tried in the order of their owners' names.
func CanonicalOn(d *ir.Dialect, owner, root *ir.OpDef, name string, apply Func) *Pattern {
	patterns := patternsOf(d)
	if patterns == nil {
		patterns = canonicalPatterns{}
		d.Impls = append(d.Impls, patterns)
	}
	p := &Pattern{Name: name, Benefit: 1, Apply: apply, owner: owner.Name}
	patterns[root] = append(patterns[root], p)
	return p
}

// Patterns gives the patterns to try on an operation, in a slice that the caller may reorder.
type Patterns func(def *ir.OpDef) []*Pattern

// CanonicalPatterns returns the patterns that an operation's own dialect has attached to it, and
// those that the registry's other dialects have.
func CanonicalPatterns(registry *ir.Registry) Patterns {
	return func(def *ir.OpDef) []*Pattern {
		own := def.Dialect()
		if own == nil {
			return nil
		}
		patterns := slices.Clone(patternsOf(own)[def])
		for d := range registry.Loaded() {
			if d != own {
				patterns = append(patterns, patternsOf(d)[def]...)
			}
		}
		slices.SortStableFunc(patterns, func(a, b *Pattern) int { return cmp.Compare(a.owner, b.owner) })
		return patterns
	}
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
