package compare

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// Options configures a Reference. The zero Options gives the defaults.
type Options struct {
	Seed uint64 // which inputs are tried
	// Effort scales the inputs and the steps that each function gets, in percent. 0 means 100.
	Effort int
	// Budget, if set, is the steps after which a function gets no further input. Its first may take a few
	// times as many. Unlike a low Effort, it takes nothing from a function that is cheap to run.
	Budget int64
	// Entry names a function that is compared even if it is private, as a runner's entry point may be.
	Entry string

	IndexWidth int   // if set, the most bits that an index has; see also [Reference.SetIndexWidth]
	VScale     int64 // what a scalable dimension is multiplied by; 1 unless set

	Aliasing bool // sometimes pass one buffer for two arguments of the same type
	Poison   bool // sometimes pass poison

	// CopiedResults says that a result may have become a copy of the memref that it was, as under
	// ownership-based deallocation.
	CopiedResults bool
	// ForeignOps says that the compiler knows the operations that are unregistered here, and so may
	// merge, move or drop them. A change in what they are given is then Unknown, and not Different.
	ForeignOps bool
}

// scaled returns a default amount of work at this effort.
func (o *Options) scaled(amount int64) int64 {
	const mostEffort = 1_000_000
	if o.Budget > 0 {
		amount = min(amount, 8*o.Budget)
	}
	return max(amount*int64(min(cmp.Or(o.Effort, 100), mostEffort))/100, 1)
}

// Type is implemented by a dialect's type whose values the checker could not otherwise make or compare.
type Type interface {
	ir.Type
	// MakeValue returns a value that depends only on the random numbers.
	MakeValue(m *interp.Machine, random *rand.Rand) interp.Value
	// SameValue reports whether a program may give after where it gave before. Neither is poison.
	SameValue(before, after interp.Value) bool
	// ShowValue returns a value as a message has it.
	ShowValue(v interp.Value) string
}

// Reference is a copy of a module, to which later forms are compared. It keeps the runs of the
// original for the next comparison. It is not safe for concurrent use.
type Reference struct {
	options  Options
	ctx      changingContext
	original *program
	subjects []*subject
	callers  map[string][]*subject // by the name of each symbol that they reach
	kept     int64                 // the elements in the runs that are kept
}

// changingContext is the context of the current call, for machines that outlive it.
type changingContext struct{ context.Context }

// subject is a function of the original that is compared.
type subject struct {
	signature
	key          functionKey
	op           *ir.Op
	private      bool
	mayShare     bool            // which of its memrefs share memory is open
	hasOpenSizes bool            // the dynamic sizes of its memrefs may mean nothing
	reach        []*ir.Op        // the function, and all symbols that it uses
	searches     map[int]*search // by the width of index
	last         *settled
}

// New copies a verified module. It runs nothing yet.
func New(module *ir.Op, options Options) *Reference {
	r := &Reference{options: options, callers: map[string][]*subject{}}
	r.original = r.newProgram(module.Clone(nil), interp.Strict)
	used := map[string]bool{}
	for op := range r.original.module.All() {
		for ref := range op.SymbolRefs() {
			used[ref.Leaf()] = true
		}
	}
	eachFunction(r.original.module, func(key functionKey, op *ir.Op) {
		private := !isExported(op) && key.name != options.Entry
		if op.Body() == nil || private && used[key.name] {
			return // a pass may specialise a private function for its callers
		}
		s := &subject{key: key, op: op, private: private, reach: r.original.reach(op), searches: map[int]*search{}}
		s.inputs, s.results = op.Signature()
		s.mayShare, s.hasOpenSizes = s.reaches(makesMemRefFromValue), s.reaches(makesMemRefFromPointer)
		r.subjects = append(r.subjects, s)
		for _, symbol := range s.reach {
			r.callers[symbol.SymbolName()] = append(r.callers[symbol.SymbolName()], s)
		}
	})
	return r
}

func (s *subject) reaches(is func(*ir.Op) bool) bool {
	for _, symbol := range s.reach {
		for op := range symbol.All() {
			if is(op) {
				return true
			}
		}
	}
	return false
}

// makesMemRefFromValue reports whether an operation is pure and turns a tensor into a memref. A pass may
// pick any buffer with those elements.
func makesMemRefFromValue(op *ir.Op) bool {
	return op.Has(ir.NoEffects) && slices.ContainsFunc(op.ResultTypes(), ir.IsMemRef) && slices.ContainsFunc(op.OperandTypes(), ir.IsTensor)
}

// makesMemRefFromPointer reports whether an operation makes a memref with nothing to say how large it is.
func makesMemRefFromPointer(op *ir.Op) bool {
	return op.NumOperands() == 1 && op.NumResults() == 1 && isPointer(op.Operand(0).Type()) && ir.IsMemRef(op.Type())
}

// isExported reports whether a symbol can be named from outside the file.
func isExported(symbol *ir.Op) bool {
	for op := symbol; op != nil; op = op.Parent() {
		if op.IsSymbol() && op.Visibility() != "public" {
			return false
		}
	}
	return true
}

// SetIndexWidth says that the forms to come have an index of at most that many bits, or with 0 that
// nothing is known. Both sides then run at that width. Casts and signatures that show a narrower index
// have the same effect.
func (r *Reference) SetIndexWidth(width int) { r.options.IndexWidth = width }

// Compare runs the functions of a verified, transformed module and those of the original. The error is
// the context's, and comes with the results until then.
func (r *Reference) Compare(ctx context.Context, module *ir.Op) (Report, error) {
	return r.compare(ctx, r.newProgram(module, interp.Lenient), r.subjects)
}

func (r *Reference) compare(ctx context.Context, after *program, subjects []*subject) (report Report, _ error) {
	r.ctx.Context = ctx
	for _, s := range subjects {
		f := r.compareFunction(s, after)
		if err := ctx.Err(); err != nil {
			clear(s.searches) // it may have stopped early
			s.last = nil
			return report, err
		}
		if s.private && f.Outcome != Same {
			f = Function{Outcome: Unknown, Cause: Unused, Reason: string(Unused) + ", so a pass may take it for dead"}
		}
		f.Name, f.Loc, f.Private = s.key.name, s.op.Loc, s.private
		report.Functions = append(report.Functions, f)
	}
	return report, nil
}

func (r *Reference) compareFunction(s *subject, after *program) Function {
	function := after.function(s.key)
	if function == nil || function.Body() == nil {
		return missing(s, after)
	}
	if isExported(s.op) && !isExported(function) {
		return Function{Outcome: Unknown, Cause: CannotRunAfter, Reason: "it is no longer public, so a pass may specialise it"}
	}
	reach := after.reach(function)
	width := min(layout.IndexWidth(s.op), cmp.Or(r.options.IndexWidth, ir.IndexWidth), narrowedIndex(s, after, reach))
	if s.last != nil && s.last.width == width && s.last.form.is(reach) {
		return s.last.result
	}
	if s.searches[width] == nil {
		s.searches[width] = r.newSearch(s, width)
	}
	c := check{search: s.searches[width], after: after, function: function, reach: reach}
	result := c.run()
	if after.changes {
		s.last = &settled{after.copyOf(reach), width, result}
	}
	return result
}

// missing is the result for a function that the transformed module does not define.
func missing(s *subject, after *program) Function {
	if !isExported(s.op) {
		return Function{Outcome: Unknown, Cause: CannotRunAfter, Reason: "it is private, and has been removed"}
	}
	if outer := s.op.ParentWith(ir.Unregistered); outer != nil {
		return Function{Outcome: Unknown, Cause: UnknownRewritten, Reason: "it is gone from its '" + outer.Name() + "', and what that means is not known"}
	}
	for op := range after.module.All() {
		name, _ := op.FindAttr("sym_name").(*ir.StringAttr)
		if properties, ok := op.OpaqueProps().(*ir.DictAttr); ok && name == nil {
			name, _ = properties.Get("sym_name").(*ir.StringAttr)
		}
		if name != nil && name.Value == s.key.name && !op.IsFunction() {
			return Function{Outcome: Unknown, Cause: CannotRunAfter, Reason: "it has become a '" + op.Name() + "', which cannot be called"}
		}
	}
	return Function{Outcome: Different, Difference: &Difference{Before: "is a public function", After: "is not defined"}}
}
