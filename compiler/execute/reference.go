package execute

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// The effort that goes into each function.
const (
	trials         = 48
	stepsWithArgs  = 300_000     // for one trial; edge values often ask for an endless loop
	stepsWithout   = 200_000_000 // for the one run of a function with no arguments
	loweringFactor = 100         // how many times more steps the transformed function may take
)

// Reference is a copy of a module as it was before any pass, to which later forms are compared.
// It is not safe for concurrent use.
type Reference struct {
	Seed uint64
	// IndexWidth is 32 once a pass has narrowed index; see NoteIndexWidth.
	IndexWidth int
	// VScale is that of the runs, or 0 for 1. Set it before the first comparison.
	VScale int64

	subjects    []*subject
	approximate bool
	runners     map[int]*runner // of the original, by the width of index

	// What the last look at the whole transformed module found.
	subjectOf map[*ir.Op]*subject // nil for a function that is not one
	after     *runner
}

// subject is one function of the original.
type subject struct {
	signature
	key       functionKey
	op        *ir.Op
	constants []int64
	onDevice  bool
	outcomes  map[int][]outcome // by the width of index

	current *ir.Op // the function that stands for it now, or nil
	passed  checkedForm
}

// Mismatch is a call that a transformation has changed the behaviour of.
type Mismatch struct {
	Function      string
	Loc           ir.Loc
	Inputs        string // such as "3, -1"
	Before, After string // such as "returns 3"
}

func (m *Mismatch) String() string {
	return fmt.Sprintf("@%s(%s)\n  before: %s\n  after:  %s", m.Function, m.Inputs, m.Before, m.After)
}

// Skip is a function that could not be compared.
type Skip struct {
	Function string
	Loc      ir.Loc
	Reason   string
}

// Verdict is the result of a comparison.
type Verdict struct {
	Mismatch *Mismatch // the first; nil if there is none
	Compared int       // how many functions ran on both sides
	Skipped  []Skip
}

// NewReference copies a verified module. It runs nothing yet.
func NewReference(module *ir.Op) *Reference {
	r := &Reference{IndexWidth: narrowestIndex(module), runners: map[int]*runner{}}
	module = module.Clone(nil)
	called := map[string]bool{}
	for op := range module.All() {
		isApproximate := op.DialectName() == "math" || ir.As[*interp.Approximate](op) != nil
		isFloatMath := isApproximate && ir.IsFloat(ir.ElemOrSelf(op.Result(0).Type()))
		r.approximate = r.approximate || isFloatMath || op.FindInt("fastmath") != 0
		for ref := range op.SymbolRefs() {
			called[ref.Leaf()] = true
		}
	}
	eachFunction(module, func(key functionKey, op *ir.Op) {
		if op.Visibility() != "public" && called[key.name] {
			return // it runs through its callers, for whom a pass may specialise it
		}
		s := &subject{key: key, op: op, outcomes: map[int][]outcome{}}
		s.inputs, s.results = op.Signature()
		for outer := op; outer != nil; outer = outer.Parent() {
			s.onDevice = s.onDevice || outer.Attr("spirv.target_env") != nil
		}
		for inner := range op.All() {
			if n, ok := inner.FindAttr("value").(*ir.IntAttr); ok {
				s.constants = append(s.constants, n.Int64())
			}
		}
		r.subjects = append(r.subjects, s)
	})
	return r
}

// narrowestIndex returns the least width that the data layout gives an index in any function.
func narrowestIndex(module *ir.Op) int {
	width := ir.IndexWidth
	eachFunction(module, func(_ functionKey, op *ir.Op) { width = max(min(width, layout.IndexWidth(op)), 1) })
	return width
}

// Expose makes the functions with this name public, so that they are compared. A runner's entry
// point is called from outside, whatever its visibility says.
func Expose(module *ir.Op, name string) {
	eachFunction(module, func(key functionKey, op *ir.Op) {
		if key.name == name {
			op.SetVisibility("public")
		}
	})
}

// NoteIndexWidth tells the reference of a pass that has run, with its options as text. After one
// that narrows index to 32 bits, both sides run at that width.
func (r *Reference) NoteIndexWidth(pass, options string) {
	toSPIRV := strings.HasSuffix(pass, "-to-spirv") && !strings.Contains(options, "use-64bit-index=true")
	if toSPIRV || strings.Contains(options, "index-bitwidth=32") {
		r.IndexWidth = 32
	}
}

// functionKey finds a function again after it has been replaced or moved into another module.
type functionKey struct {
	name       string
	occurrence int
}

// eachFunction visits the functions that have a body.
func eachFunction(module *ir.Op, visit func(functionKey, *ir.Op)) {
	seen := map[string]int{}
	module.WalkDown(func(op *ir.Op) bool {
		if !op.IsFunction() {
			return true
		}
		name := op.SymbolName()
		seen[name]++
		if op.Body() != nil {
			visit(functionKey{name, seen[name]}, op)
		}
		return false
	})
}

// Compare runs the functions of a verified, transformed module, and those of the original, on the
// same inputs. Where the original has undefined behaviour or gives poison, anything is allowed.
// Only functions within scope are run; a nil scope is the whole module. The error is the context's.
func (r *Reference) Compare(ctx context.Context, module, scope *ir.Op) (Verdict, error) {
	if r.runners[r.IndexWidth] == nil {
		r.runners[r.IndexWidth] = newRunner(ctx, r.IndexWidth, r.VScale, interp.Wary)
	}
	subjects, known := r.subjectsIn(scope)
	if !known {
		subjects = r.match(module, scope)
	}
	// A pass on one function leaves the tables of symbols as they were.
	if known && scope.IsFunction() && r.after.Width(ir.Index) == r.IndexWidth {
		r.after.ForgetCode()
	} else {
		r.after = newRunner(ctx, r.IndexWidth, r.VScale, interp.Lenient)
	}
	var verdict Verdict
	for _, s := range subjects {
		function, reason := s.current, ""
		switch {
		case s.op.Visibility() != "public":
			reason = "it is private and nothing calls it, so a pass may take it for dead"
		case function == nil || function.Visibility() != "public":
			reason = "it is no longer a public function"
		case s.passed.is(function, r.Seed, r.IndexWidth):
		default:
			if verdict.Mismatch, reason = r.compare(s); verdict.Mismatch == nil && reason == "" && ctx.Err() == nil {
				s.passed = formOf(function, r.Seed, r.IndexWidth)
			}
		}
		if err := ctx.Err(); err != nil || verdict.Mismatch != nil {
			return verdict, err
		}
		if reason == "" {
			verdict.Compared++
		} else {
			verdict.Skipped = append(verdict.Skipped, Skip{s.key.name, s.op.Loc, reason})
		}
	}
	return verdict, nil
}

// match finds each subject in the module, and returns those within scope, or all if that is nil.
func (r *Reference) match(module, scope *ir.Op) (within []*subject) {
	current := map[functionKey]*ir.Op{}
	r.subjectOf = map[*ir.Op]*subject{}
	eachFunction(module, func(key functionKey, op *ir.Op) { current[key], r.subjectOf[op] = op, nil })
	for _, s := range r.subjects {
		s.current = current[s.key]
		if s.current != nil {
			r.subjectOf[s.current] = s
		}
		if scope == nil || scope.Contains(s.current) {
			within = append(within, s)
		}
	}
	return within
}

// subjectsIn is match without a walk of the module, for a scope whose functions it has seen before.
func (r *Reference) subjectsIn(scope *ir.Op) (within []*subject, known bool) {
	known = scope != nil && r.subjectOf != nil
	if known {
		eachFunction(scope, func(key functionKey, op *ir.Op) {
			s, seen := r.subjectOf[op]
			known = known && seen && (s == nil || s.key.name == key.name)
			if s != nil {
				within = append(within, s)
			}
		})
	}
	return within, known
}

func (s *subject) effort() (count int, steps int64) {
	if len(s.inputs) == 0 {
		return 1, stepsWithout
	}
	return trials, stepsWithArgs
}

func (r *Reference) original(s *subject) []outcome {
	outcomes, ok := s.outcomes[r.IndexWidth]
	if ok {
		return outcomes
	}
	count, steps := s.effort()
	outcomes = make([]outcome, count)
	for trial := range outcomes {
		outcomes[trial] = r.runners[r.IndexWidth].try(s, s.op, steps, func(m *interp.Machine) []interp.Value {
			return s.arguments(m, r.Seed, trial)
		})
	}
	s.outcomes[r.IndexWidth] = outcomes
	return outcomes
}

// compare returns a mismatch, or else why no trial could be compared, or else nothing.
func (r *Reference) compare(s *subject) (_ *Mismatch, reason string) {
	c, compared := comparison{s, r.after.Machine, r.approximate}, false
	_, steps := s.effort()
	for trial, was := range r.original(s) {
		if was.err != nil && was.err.Kind != interp.Aborted {
			reason = was.err.Message
			continue
		}
		now := r.after.try(s, s.current, steps*loweringFactor, func(m *interp.Machine) []interp.Value {
			if slices.ContainsFunc(was.args, isBoxed) {
				return s.arguments(m, r.Seed, trial)
			}
			return was.args
		})
		switch {
		case now.err != nil && (now.err.Kind == interp.Unsupported || now.err.Kind == interp.Canceled):
			reason = now.err.Message
		case c.allows(was, now):
			compared = true
		default:
			return &Mismatch{s.key.name, s.op.Loc, c.list(was.args, s.inputs), c.describe(was, now), c.describe(now, was)}, ""
		}
	}
	if compared {
		return nil, ""
	}
	return nil, reason
}
