package convert

import (
	"context"
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// Legality says whether an operation may remain.
type Legality uint8

// The legalities.
const (
	Optional Legality = iota // it is folded or converted if that is possible, and otherwise stays
	Legal                    // it is left alone
	Illegal                  // the conversion fails if it stays
)

// Func converts op, or returns the reason why it cannot. The rewriter starts just before op, at
// op's location, with op's converted operands. Operations that it creates are converted in turn.
type Func func(op *ir.Op, r *Rewriter) error

// ErrDeclined is the reason of a pattern that simply does not apply. An *ir.Diagnostic, unlike any
// other reason, ends the whole conversion.
var ErrDeclined = errors.New("no pattern converts it")

// Conversion is a set of patterns with what they must achieve.
type Conversion struct {
	// Legality may be nil. Then the operations that a pattern was added for are illegal, and all
	// others are legal.
	Legality func(op *ir.Op) Legality
	Types    Types

	// Find, if set, gives the pattern for an operation that none was added for, or nil. It lets
	// many conversions share one table.
	Find func(*ir.OpDef) Func

	// Unfolded, if set, says which operations must go to a pattern even if they fold.
	Unfolded func(op *ir.Op) bool

	// Terse leaves the pattern's reason out of the error for an illegal operation, as MLIR does.
	Terse bool

	patterns   map[*ir.OpDef][]Func
	structural bool
}

// Add adds a pattern for an operation. Patterns are tried in the order in which they were added.
func (c *Conversion) Add(def *ir.OpDef, pattern Func) {
	if c.patterns == nil {
		c.patterns = map[*ir.OpDef][]Func{}
	}
	c.patterns[def] = append(c.patterns[def], pattern)
}

// Types says what becomes of each type. The zero Types keeps them all.
type Types struct {
	// Convert returns a type's replacement, or nil if it has none.
	Convert func(ir.Type) ir.Type
	// Expand, if set, is asked first, for a type that becomes any other number of types than one.
	Expand func(ir.Type) (types []ir.Type, ok bool)
	// Materialize, if set, may build real operations for a cast that would remain: it returns a value
	// of type to from the inputs, which together stand for a value of the original type; or nil.
	Materialize func(b *ir.Builder, inputs []*ir.Value, to, original ir.Type) *ir.Value
}

// Apply converts root's regions. After an error the IR is valid but partly converted.
func (c *Conversion) Apply(ctx context.Context, root *ir.Op) error {
	return c.rewriter(ctx).convert(root)
}

// Run is Apply for a pass that does nothing else. IR that it leaves as it was is not verified again.
func (c *Conversion) Run(run *pass.Run, root *ir.Op) error {
	r := c.rewriter(run.Context)
	err := r.convert(root)
	if !r.touched {
		run.Unchanged()
	}
	return err
}

func (c *Conversion) rewriter(ctx context.Context) *Rewriter {
	r := &Rewriter{Builder: new(ir.Builder), Context: ctx, conversion: c, types: map[ir.Type]ir.Type{}}
	r.Inserted = func(op *ir.Op) { r.created = append(r.created, op) }
	return r
}

func (r *Rewriter) convert(root *ir.Op) error {
	r.root = root
	if err := r.convertInside(root); err != nil || !r.touched || !r.keptFragile {
		return err
	}
	return checkFragile(root)
}

func (r *Rewriter) convertInside(root *ir.Op) error {
	if !root.Has(ir.SymbolTable) || root.Body() == nil {
		return r.batch(appendInside(nil, root, nil))
	}
	// Finishing each function before the next keeps the tables small and frees memory early.
	var ops []task
	for _, op := range slices.AppendSeq(make([]*ir.Op, 0, root.Body().Len()), root.Body().Ops()) {
		ops = appendInside(append(ops, task{op: op}), op, nil)
		if op.NumResults() == 0 && len(ops) > 256 {
			if err := r.batch(ops); err != nil {
				return err
			}
			ops = ops[:0]
		}
	}
	return r.batch(ops)
}

// task is an operation that is still to be converted.
type task struct {
	op   *ir.Op
	dead *owner // set if it is unreachable
}

// owner is the operation in whose region a block is unreachable, and what it was at first.
type owner struct {
	op  *ir.Op
	def *ir.OpDef
}

// appendInside lists the operations within op: outer ones first, and definitions before their uses.
func appendInside(ops []task, op *ir.Op, deadIn *owner) []task {
	for _, region := range op.Regions() {
		blocks := []*ir.Block{region.Entry()}
		if region.Len() != 1 {
			blocks = region.PreOrder()
		}
		live := len(blocks)
		for live > 1 && !blocks[live-1].Reachable() {
			live--
		}
		for i, b := range blocks {
			dead := deadIn
			if dead == nil && i >= live {
				dead = &owner{op, op.Def}
			}
			ops = grow.Room(ops, b.Len())
			for inner := b.First(); inner != nil; inner = inner.Next() {
				ops = grow.Append(ops, task{inner, dead})
				if len(inner.Regions()) > 0 {
					ops = appendInside(ops, inner, dead)
				}
			}
		}
	}
	return ops
}

func (r *Rewriter) batch(ops []task) (err error) {
	for i := 0; i < len(ops) && err == nil; i++ {
		if i%1024 == 0 {
			err = r.Context.Err()
		}
		// As in MLIR, unreachable code stays as it is, but here only if it may: its owner stays too.
		t := ops[i]
		stays := t.dead != nil && t.dead.op.Is(t.dead.def) && !r.gone.Has(t.dead.op) && r.legality(t.op) != Illegal
		if err == nil && !stays {
			_, err = r.legalize(t.op)
		}
		r.keptFragile = r.keptFragile || t.op.Block() != nil && ir.DialectAs[*Fragile](t.op) != nil && !r.gone.Has(t.op)
	}
	return errors.Join(err, r.commit())
}

func (r *Rewriter) legality(op *ir.Op) Legality {
	switch {
	case r.needsNewTypes(op):
		return Illegal
	case r.conversion.Legality != nil:
		return r.conversion.Legality(op)
	case r.conversion.patterns[op.Def] != nil:
		return Illegal
	}
	return Legal
}

// maxDepth bounds how often the product of a pattern may need converting again.
const maxDepth = 64

// legalize converts one operation, and reports whether it is now legal or gone.
func (r *Rewriter) legalize(op *ir.Op) (done bool, err error) {
	if op.Block() == nil || r.gone.Has(op) {
		return true, nil
	}
	legality := r.legality(op)
	if legality == Legal {
		return true, nil
	}
	r.depth++
	if r.depth > maxDepth {
		return false, op.PlainErrorf("failed to legalize operation '%s': its patterns undo one another", op.Name())
	}
	defer func() { r.depth-- }()
	if done, err = r.fold(op); done || err != nil {
		return done, err
	}
	reason, patterns := ErrDeclined, r.conversion.patterns[op.Def]
	if patterns == nil && r.conversion.Find != nil {
		if found := r.conversion.Find(op.Def); found != nil {
			patterns = []Func{found}
		}
	}
	if r.needsNewTypes(op) {
		patterns = append(slices.Clip(patterns), convertStructure)
	}
	for _, pattern := range patterns {
		mark, casts := len(r.created), len(r.casts)
		switch why := r.attempt(op, pattern); {
		case why == nil:
			return r.legalizeCreated(mark)
		case isDiagnostic(why):
			r.discardCreated(mark)
			return false, why
		case !errors.Is(why, ErrDeclined):
			reason = why
		}
		r.discardCreated(mark)
		r.discardCasts(casts)
	}
	if legality == Illegal && !r.trying {
		failure := op.PlainErrorf("failed to legalize operation '%s' that was explicitly marked illegal", op.Name())
		if !r.conversion.Terse {
			failure.Message += ": " + reason.Error()
		}
		return false, failure
	}
	return false, nil
}

func isDiagnostic(err error) bool {
	_, ok := errors.AsType[*ir.Diagnostic](err)
	return ok
}

func (r *Rewriter) attempt(op *ir.Op, pattern Func) error {
	if err := r.convertOperands(op); err != nil {
		return err
	}
	r.SetBefore(op)
	r.Loc, r.op, r.touched = op.Loc, op, true
	return pattern(op, r)
}

// fold replaces op by what it folds to, unless that needs a constant which cannot be converted.
func (r *Rewriter) fold(op *ir.Op) (done bool, err error) {
	if op.Has(ir.ConstantLike) || r.conversion.Unfolded != nil && r.conversion.Unfolded(op) {
		return false, nil
	}
	// Few operations fold, and asking first costs no allocation.
	r.known = rewrite.KnownOperands(op, r.known[:0])
	r.unfolded.take(op)
	if _, folds := rewrite.FoldWith(op, r.known, nil); !folds {
		return false, nil
	}
	mark := len(r.created)
	r.SetBefore(op)
	r.Loc, r.touched = op.Loc, true
	values := rewrite.TryFold(r.Builder, op)
	if values == nil {
		return r.legality(op) == Legal, nil // it may have changed in place
	}
	constants := append([]*ir.Op(nil), r.created[mark:]...)
	trying, unfolded := r.trying, r.unfolded
	r.unfolded = snapshot{}
	r.trying = true
	done, err = r.legalizeCreated(mark)
	r.trying = trying
	if done {
		r.Replace(op, values...)
		return true, nil
	}
	for _, constant := range constants {
		if !r.gone.Has(constant) {
			constant.Erase()
		}
	}
	unfolded.restore(op)
	return false, err
}

// snapshot is what a fold may change in place on its way to a constant.
type snapshot struct {
	operands []*ir.Value
	props    []ir.Attr
}

func (s *snapshot) take(op *ir.Op) {
	s.operands, s.props = s.operands[:0], append(s.props[:0], op.Props()...)
	for i := range op.NumOperands() {
		s.operands = append(s.operands, op.Operand(i))
	}
}

func (s *snapshot) restore(op *ir.Op) {
	if !slices.Equal(op.Operands(), s.operands) {
		op.SetOperands(s.operands)
	}
	for i, value := range s.props {
		op.SetAttr(op.Def.Attrs[i].Name, value)
	}
}

// legalizeCreated converts the operations created since mark, and reports whether all are legal.
func (r *Rewriter) legalizeCreated(mark int) (all bool, err error) {
	all = true
	for i, end := mark, len(r.created); i < end && err == nil; i++ {
		op := r.created[i]
		if op.Has(ir.Symbol) && op.Parent() != nil && op.Parent().Has(ir.SymbolTable) {
			r.Symbols.Add(op)
		}
		var done bool
		done, err = r.legalize(op)
		all = all && done
	}
	r.created = r.created[:mark]
	return all, err
}

func (r *Rewriter) discardCreated(mark int) {
	for _, op := range r.created[mark:] {
		op.DropReferences()
	}
	for _, op := range r.created[mark:] {
		op.Detach()
	}
	r.created = r.created[:mark]
}
