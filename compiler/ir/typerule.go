package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// TypeRule relates the types of named operands, results and typed attributes.
type TypeRule struct {
	names   []string
	derive  func(Type) Type
	check   func(*Op) bool
	summary string
}

// AllMatch says that the named things have one type.
func AllMatch(names ...string) TypeRule { return TypeRule{names: names} }

// Derived says that the type of to is derive applied to the type of from. The summary completes
// "failed to verify that". A nil derive is the identity. Derive sees a type that meets its slot's
// constraint, and may return nil for one that still has no counterpart.
func Derived(summary, from, to string, derive func(Type) Type) TypeRule {
	if derive == nil {
		derive = func(t Type) Type { return t }
	}
	return TypeRule{names: []string{from, to}, derive: derive, summary: summary}
}

// Holds is a rule that is only verified. The summary completes "failed to verify that".
func Holds(summary string, check func(*Op) bool) TypeRule {
	return TypeRule{check: check, summary: summary}
}

// PartKind says which list of an OpDef a Part indexes.
type PartKind uint8

// The kinds of part.
const (
	OperandPart PartKind = iota
	ResultPart
	AttrPart
	RegionPart
	SuccessorPart
)

// Part is one slot of an OpDef.
type Part struct {
	Kind  PartKind
	Index int
}

// Part returns the slot with that name.
func (d *OpDef) Part(name string) (Part, bool) {
	for kind, i := range [...]int{
		slotIndex(d.Operands, name), slotIndex(d.Results, name), d.AttrIndex(name),
		slices.IndexFunc(d.Regions, func(r RegionSlot) bool { return r.Name == name }),
		slices.IndexFunc(d.Successors, func(s SuccessorSlot) bool { return s.Name == name }),
	} {
		if i >= 0 {
			return Part{PartKind(kind), i}, true
		}
	}
	return Part{}, false
}

// Slot returns the declaration of an operand or result part, and nil for any other.
func (d *OpDef) Slot(p Part) *Slot {
	switch p.Kind {
	case OperandPart:
		return &d.Operands[p.Index]
	case ResultPart:
		return &d.Results[p.Index]
	}
	return nil
}

// ValueParts returns every operand and result part.
func (d *OpDef) ValueParts() []Part {
	var parts []Part
	for i := range d.Operands {
		parts = append(parts, Part{OperandPart, i})
	}
	for i := range d.Results {
		parts = append(parts, Part{ResultPart, i})
	}
	return parts
}

type resolvedRule struct {
	TypeRule
	parts []Part
}

// TypeStep gives the type of one part: Fixed if that is set, and otherwise from another's.
type TypeStep struct {
	To, From Part
	Derive   func(Type) Type // nil for the same type
	Fixed    Type
}

// Apply returns the step's type given that of From, or nil if there is none.
func (s *TypeStep) Apply(def *OpDef, from Type) Type {
	switch {
	case s.Fixed != nil:
		return s.Fixed
	case s.Derive == nil || from == nil:
		return from
	}
	if slot := def.Slot(s.From); slot != nil && !slot.Type.Match(from) {
		return nil
	}
	return s.Derive(from)
}

// PlanTypes returns the steps that give as many operands' and results' types as can be had from
// the known parts, which must include the attributes that count.
func (d *OpDef) PlanTypes(known []Part) []TypeStep {
	var steps []TypeStep
	known = slices.Clone(known)
	add := func(step TypeStep) {
		if step.To.Kind != AttrPart && !slices.Contains(known, step.To) &&
			(step.Fixed != nil || slices.Contains(known, step.From)) {
			steps, known = append(steps, step), append(known, step.To)
		}
	}
	same := func(parts []Part) {
		for _, from := range parts {
			for _, to := range parts {
				add(TypeStep{To: to, From: from})
			}
		}
	}
	values := d.ValueParts()
	for _, p := range values {
		if only := d.Slot(p).Type.Only; only != nil {
			add(TypeStep{To: p, Fixed: only()})
		}
	}
	for before := -1; before != len(steps); {
		before = len(steps)
		if d.Traits&SameTypes != 0 {
			same(values)
		} else if d.Traits&SameOperandTypes != 0 {
			same(values[:len(d.Operands)])
		}
		for _, rule := range d.rules {
			if rule.derive != nil {
				add(TypeStep{To: rule.parts[1], From: rule.parts[0], Derive: rule.derive})
			} else {
				same(rule.parts)
			}
		}
	}
	return steps
}

// resultPlan is how a builder gets result types from the operands and attributes.
type resultPlan struct {
	results []int // the single result slots; the others get no value
	steps   []TypeStep
}

func (d *OpDef) resolveRules() {
	for _, rule := range d.Rules {
		resolved := resolvedRule{TypeRule: rule}
		for _, name := range rule.names {
			part, ok := d.Part(name)
			if !ok {
				panic(fmt.Sprintf("ir: a type rule of '%s' names %q, which it does not have", d.Name, name))
			}
			resolved.parts = append(resolved.parts, part)
		}
		d.rules = append(d.rules, resolved)
	}
	for i, slot := range d.Results {
		if slot.Arity == Single {
			d.resultPlan.results = append(d.resultPlan.results, i)
		}
	}
	if len(d.resultPlan.results) == 0 {
		return
	}
	known := d.ValueParts()[:len(d.Operands)]
	for i := range d.Attrs {
		known = append(known, Part{AttrPart, i})
	}
	d.resultPlan.steps = d.PlanTypes(known)
}

func (op *Op) inferResults() error {
	if op.Def.Infer != nil {
		types, err := op.Def.Infer(op)
		op.newResults(len(types))
		for i, t := range types {
			op.results()[i].typ = t
		}
		return err
	}
	plan := &op.Def.resultPlan
	for i := range plan.steps {
		step := &plan.steps[i]
		if at := slices.Index(plan.results, step.To.Index); at >= 0 {
			var from Type
			if step.Fixed == nil {
				from = op.partType(step.From)
			}
			op.results()[at].typ = step.Apply(op.Def, from)
		}
	}
	for i := range op.results() {
		if op.results()[i].typ == nil {
			return errors.New("no rule gives a type for these operands")
		}
	}
	return nil
}

// partSpan returns where the values of a part are, as indexes for typeAt.
func (op *Op) partSpan(p Part) (start, n int) {
	switch p.Kind {
	case OperandPart:
		return op.Span(p.Index)
	case ResultPart:
		return op.ResultSpan(p.Index)
	}
	if _, typed := op.prop(p.Index).(TypedAttr); typed {
		return p.Index, 1
	}
	return 0, 0
}

func (op *Op) typeAt(kind PartKind, i int) Type {
	switch kind {
	case OperandPart:
		return op.uses()[i].value.typ
	case ResultPart:
		return op.results()[i].typ
	}
	return op.Props()[i].(TypedAttr).Type()
}

// partType returns the type of a part's first value, or nil.
func (op *Op) partType(p Part) Type {
	if start, n := op.partSpan(p); n > 0 {
		return op.typeAt(p.Kind, start)
	}
	return nil
}

func (r *resolvedRule) verify(op *Op) error {
	if r.holds(op) {
		return nil
	}
	if r.summary == "" {
		return op.Errorf("failed to verify that all of {%s} have same type", strings.Join(r.names, ", "))
	}
	return op.Errorf("failed to verify that %s", r.summary)
}

func (r *resolvedRule) holds(op *Op) bool {
	if r.check != nil {
		return r.check(op)
	}
	parts := r.parts
	var want Type
	if r.derive != nil {
		from := op.partType(parts[0])
		if from == nil {
			return true
		}
		want, parts = r.derive(from), parts[1:]
	}
	for _, p := range parts {
		start, n := op.partSpan(p)
		for i := start; i < start+n; i++ {
			if t := op.typeAt(p.Kind, i); want == nil && r.derive == nil {
				want = t
			} else if t != want {
				return false
			}
		}
	}
	return true
}
