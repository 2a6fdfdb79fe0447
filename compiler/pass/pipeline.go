package pass

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

const anyAnchor = "any"

// Pipeline is a sequence of passes for one kind of operation, and of pipelines for the operations
// directly inside it. Running it does not change it.
type Pipeline struct {
	Anchor string // the name of the operation that it runs on, or "any"
	steps  []step
	source string // the text that it was read from, without the anchor
}

// A step is a pass, or nested pipelines of which each operation gets the first that fits.
type step struct {
	Options
	nested []*Pipeline
}

// Len returns the number of passes and nested pipelines directly in the pipeline.
func (p *Pipeline) Len() int { return len(p.steps) }

// Add appends a pass with options such as "a=1 b". One for another operation than the pipeline's
// anchor is nested. The registry is for options that name passes, and may be nil without them.
func (p *Pipeline) Add(registry Registry, def *Def, options string) error {
	values, err := registry.parseOptions(def, options)
	if err != nil {
		return err
	}
	if p.needsNesting(def) {
		p = p.Nest(def.opName())
	}
	p.steps = append(p.steps, step{Options: values})
	return nil
}

func (p *Pipeline) needsNesting(def *Def) bool {
	return p.Anchor != anyAnchor && def.opName() != "" && def.opName() != p.Anchor
}

// Nest appends an empty pipeline for the operations with that name, and returns it.
func (p *Pipeline) Nest(anchor string) *Pipeline {
	nested := &Pipeline{Anchor: anchor}
	p.steps = append(p.steps, step{nested: []*Pipeline{nested}})
	return nested
}

// timerName is what a timing report calls the pipeline.
func (p *Pipeline) timerName() string { return "'" + p.Anchor + "' Pipeline" }

// timerName is what a timing report calls the step.
func (s *step) timerName() string {
	if s.def != nil {
		return s.def.DisplayName()
	}
	if len(s.nested) == 1 {
		return s.nested[0].timerName()
	}
	var anchors []string
	for _, p := range s.nested {
		anchors = append(anchors, "'"+p.Anchor+"'")
	}
	return "Pipeline Collection : [" + strings.Join(anchors, ", ") + "]"
}

// String returns the text that [Registry.Parse] reads, with every option's value.
func (p *Pipeline) String() string { return p.text("", "") }

// Pretty is like String, with a line for each pass.
func (p *Pipeline) Pretty() string { return p.text("\n", "  ") }

func (p *Pipeline) text(newline, indent string) string {
	var steps []string
	for _, s := range p.steps {
		if s.def != nil {
			steps = append(steps, s.Text())
		}
		for _, nested := range s.nested {
			steps = append(steps, nested.text(newline+indent, indent))
		}
	}
	inner := newline + indent
	if len(steps) == 0 {
		return p.Anchor + "(" + newline + newline + ")"
	}
	return p.Anchor + "(" + inner + strings.Join(steps, ","+inner) + newline + ")"
}

// runsOn reports whether the pipeline is meant for that kind of operation.
func (p *Pipeline) runsOn(op *ir.OpDef) bool {
	if p.Anchor != anyAnchor {
		return p.Anchor == op.Name
	}
	return op.Traits&ir.Isolated != 0 &&
		!slices.ContainsFunc(p.steps, func(s step) bool { return s.def != nil && !s.def.runsOn(op) })
}

// schedule returns a copy in which neighbouring nested pipelines are merged, so that each
// function goes through all of its passes while it is in the cache.
func (p *Pipeline) schedule(dialects *ir.Registry) (*Pipeline, error) {
	merged := &Pipeline{Anchor: p.Anchor}
	anchor := dialects.Op(p.Anchor)
	for _, s := range p.steps {
		if s.def != nil && anchor != nil && !s.def.runsOn(anchor) {
			return nil, ir.Errorf(ir.Loc{}, "unable to schedule pass '%s' on a PassManager intended to run on '%s'!",
				s.def.DisplayName(), p.Anchor)
		}
		last := len(merged.steps) - 1
		if s.def != nil || last < 0 || merged.steps[last].def != nil || overlap(merged.steps[last].nested, s.nested, dialects) {
			merged.steps = append(merged.steps, step{s.Options, slices.Clone(s.nested)})
		} else {
			merged.steps[last].merge(s.nested)
		}
	}
	for _, s := range merged.steps {
		for i := range s.nested {
			var err error
			if s.nested[i], err = s.nested[i].schedule(dialects); err != nil {
				return nil, err
			}
		}
	}
	return merged, nil
}

// overlap reports whether an "any" pipeline on one side may want an operation of the other side's.
func overlap(left, right []*Pipeline, dialects *ir.Registry) bool {
	takesFrom := func(general, other *Pipeline) bool {
		op := dialects.Op(other.Anchor)
		return general.Anchor == anyAnchor && (other.Anchor == anyAnchor || op != nil && general.runsOn(op))
	}
	return slices.ContainsFunc(left, func(l *Pipeline) bool {
		return slices.ContainsFunc(right, func(r *Pipeline) bool { return takesFrom(l, r) || takesFrom(r, l) })
	})
}

func (s *step) merge(later []*Pipeline) {
	for _, p := range later {
		if i := slices.IndexFunc(s.nested, func(q *Pipeline) bool { return q.Anchor == p.Anchor }); i >= 0 {
			s.nested[i] = &Pipeline{Anchor: p.Anchor, steps: slices.Concat(s.nested[i].steps, p.steps)}
		} else {
			s.nested = append(s.nested, p)
		}
	}
	key := func(p *Pipeline) string { return fmt.Sprint(p.Anchor == anyAnchor, p.Anchor) } // "any" goes last
	slices.SortFunc(s.nested, func(a, b *Pipeline) int { return cmp.Compare(key(a), key(b)) })
}
