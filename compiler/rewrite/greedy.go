package rewrite

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// Config tunes [Greedy]. The zero Config is MLIR's default for a pass's own patterns.
type Config struct {
	TopDown       bool
	Simplify      Level
	MaxIterations int // how many sweeps to make: 0 means 10, and NoLimit as many as it takes
	MaxRewrites   int // how many patterns may apply in one sweep: 0 means any number, and -1 none
	NoFold        bool
	KeepConstants bool // leaves constants where they are, rather than sharing and hoisting them
}

// NoLimit is a MaxIterations that only a cycle among the patterns reaches.
const NoLimit = 1 << 12

// ErrNotConverged says that the last sweep that was allowed still changed something. The IR is
// valid, so most passes carry on.
var ErrNotConverged = errors.New("the rewrites did not converge")

// Greedy folds the operations within op, erases dead ones and applies patterns until nothing
// changes. It returns nil, [ErrNotConverged] or the context's error. It visits operations in MLIR's
// order, on which the result depends, and rewrites the functions of a module in parallel.
func Greedy(ctx context.Context, op *ir.Op, patterns Patterns, config Config) error {
	var errs []error
	for _, region := range op.Regions() {
		errs = append(errs, greedyRegion(ctx, region, patterns, config))
	}
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

func greedyRegion(ctx context.Context, region *ir.Region, patterns Patterns, config Config) error {
	if units, ok := IndependentUnits(region); ok && config.MaxRewrites == 0 && !rewritable(region, patterns) {
		errs := make([]error, len(units))
		parallel.For(len(units), func(i int) { errs[i] = Greedy(ctx, units[i], patterns, config) })
		return cmp.Or(errs...)
	}
	d := drivers.Get().(*driver)
	d.ctx, d.scope, d.source, d.config = ctx, region, patterns, config
	err := d.run()
	d.release()
	return err
}

// IndependentUnits returns the operations with regions in a region like a module's, which holds
// only symbols that share no values. It reports false for any other region.
func IndependentUnits(region *ir.Region) (units []*ir.Op, ok bool) {
	for op := range region.Ops() {
		if !op.IsSymbol() && !op.Is(ir.Module) || op.NumOperands()+op.NumResults() > 0 {
			return nil, false
		}
		if len(op.Regions()) > 0 {
			if !op.Has(ir.Isolated) {
				return nil, false
			}
			units = append(units, op)
		}
	}
	return units, true
}

// rewritable reports whether any operation directly in the region has a fold or a pattern.
func rewritable(region *ir.Region, patterns Patterns) bool {
	var checked *ir.OpDef
	for op := range region.Ops() {
		if op.Def != checked && (op.Def.FoldAll != nil || len(patterns(op.Def)) > 0) {
			return true
		}
		checked = op.Def
	}
	return false
}

// driver is the state of [Greedy] on one region.
type driver struct {
	ctx      context.Context
	scope    *ir.Region
	config   Config
	source   Patterns
	patterns map[*ir.OpDef][]*Pattern // in the order to try them

	rewriter  *Rewriter
	stack     []*ir.Op
	inside    *ir.Region // one that was within the scope when the IR last changed
	ancestors []*ir.Op   // scratch for push
	postponed []*ir.Op   // until the stack is empty
	visits    sidetable.Table[*ir.Op, visits]
	allowance int // how many changes in place this sweep makes in MLIR's order
	modified  int // how many it has made
	sorts     int // how often it has sorted the worklist
	constants Constants
	purity    analysis.Purity
	known     []ir.Attr
	folded    []ir.Mixed
}

// visits is what a sweep knows about one operation.
type visits struct {
	queued bool
	wasted int32 // the effort of those that changed nothing, counting only the costly ones
}

// In MLIR's order an operation is visited again for each change to an operand or within it, and
// the uses of a chain that folds from its end all move at each link. Both take quadratic time. So
// past these amounts the operation waits until the others are done, and the worklist is sorted.
const (
	costlyVisit   = 64
	maxWasted     = 1 << 16
	maxModified   = 1 << 18
	modifiedPerOp = 16
)

// drivers spares each of a module's many small functions the cost of growing new tables.
var drivers = sync.Pool{New: func() any {
	d := &driver{patterns: map[*ir.OpDef][]*Pattern{}}
	d.rewriter = New(d)
	return d
}}

func (d *driver) release() {
	d.clearWorklist()
	d.constants.reset()
	d.purity = analysis.Purity{}
	clear(d.patterns)
	clear(d.ancestors[:cap(d.ancestors)])
	d.ctx, d.scope, d.inside, d.source, d.rewriter.Point = nil, nil, nil, nil, ir.Point{}
	drivers.Put(d)
}

// maxRunaways is how many sweeps may run out of steps before the driver gives up.
const maxRunaways = 10

func (d *driver) run() error {
	runaways := 0
	for range cmp.Or(d.config.MaxIterations, 10) {
		hasBranches := d.seed()
		// Unreachable code may define a value by itself, which no pattern expects.
		changed := hasBranches && eraseUnreachable(d.rewriter, d.scope)
		rewritten, runaway := d.drain()
		d.clearWorklist()
		if err := d.ctx.Err(); err != nil {
			return err
		}
		if simplified := Simplify(d.scope, d.config.Simplify); !changed && !rewritten && !simplified {
			return nil
		}
		if runaway {
			runaways++
			if runaways == maxRunaways {
				break
			}
		}
	}
	return ErrNotConverged
}

// seed puts every operation on the worklist, sharing and hoisting the constants on the way. It
// reports whether any region has several blocks.
func (d *driver) seed() (hasBranches bool) {
	d.constants.reset()
	d.allowance = math.MaxInt
	visit := func(op *ir.Op) bool {
		hasBranches = hasBranches || op.Block().Prev() != nil
		if op.Has(ir.ConstantLike) && !d.config.KeepConstants && !d.constants.adopt(d.rewriter, op) {
			return false
		}
		if d.config.TopDown || op.ParentRegion() == d.scope || d.visits.Get(op.Parent()).queued { // those around it came first
			d.enqueue(op)
		} else {
			d.push(op)
		}
		return true
	}
	if d.config.TopDown {
		d.scope.WalkDown(visit)
		slices.Reverse(d.stack)
	} else {
		d.scope.Walk(func(op *ir.Op) { visit(op) })
	}
	return hasBranches
}

// drain works through the worklist. Patterns that undo each other would never let it empty, so it
// takes a number of steps in proportion to the IR, and reports a runaway if that is not enough.
func (d *driver) drain() (changed, runaway bool) {
	d.inside, d.purity = d.scope, analysis.Purity{}
	d.allowance, d.modified, d.sorts = maxModified+modifiedPerOp*len(d.stack), 0, 0
	steps, rewrites := 10_000+64*len(d.stack), 0
	for n := 1; d.refill() && (d.config.MaxRewrites == 0 || rewrites < d.config.MaxRewrites); n++ {
		if steps == 0 || n%256 == 0 && d.ctx.Err() != nil {
			return true, true
		}
		op := d.stack[len(d.stack)-1]
		d.stack = d.stack[:len(d.stack)-1]
		seen := d.visits.At(op)
		seen.queued = false
		d.rewriter.effort = 0
		if seen.wasted > maxWasted {
			seen.wasted = maxWasted
			d.postpone(op)
			continue
		}
		switch {
		case !d.inScope(op):
			continue
		case op.Unused() && d.purity.Removable(op):
			d.rewriter.Erase(op)
		case usesLaterValue(op) || foreignToDataflow(op):
			continue
		case d.fold(op):
		case d.match(op):
			rewrites++
		default:
			if effort := d.rewriter.effort + op.NumOperands() + op.NumResults() + len(op.Regions()); effort > costlyVisit {
				d.visits.At(op).wasted += int32(min(effort, maxWasted))
			}
			continue
		}
		changed, d.inside = true, d.scope
		d.purity.Changed()
		steps--
	}
	return changed, false
}

// refill reports whether any work is left. The last operation to be postponed comes first.
func (d *driver) refill() bool {
	if d.modified > (d.sorts+1)*d.allowance {
		d.stack, d.postponed = d.stack[:0], nil
		d.stackQueued(d.scope)
		slices.Reverse(d.stack)
		d.sorts++
	}
	if len(d.stack) == 0 {
		d.stack, d.postponed = append(d.stack, d.postponed...), nil
	}
	return len(d.stack) > 0
}

// stackQueued adds the queued operations within a region to the stack, definitions before uses.
func (d *driver) stackQueued(region *ir.Region) {
	for _, b := range region.PreOrder() {
		for op := range b.Ops() {
			if d.visits.Get(op).queued {
				d.stack = append(d.stack, op)
			}
			for _, inner := range op.Regions() {
				d.stackQueued(inner)
			}
		}
	}
}

// usesLaterValue recognizes a loop that folding a branch has cut off, and whose blocks have then
// been joined. The next sweep erases it.
func usesLaterValue(op *ir.Op) bool {
	block := op.Block()
	if block.Prev() == nil {
		return false
	}
	for i := range op.NumOperands() {
		if def := op.Operand(i).Op(); def != nil && def.Block() == block && !def.IsBefore(op) {
			return true
		}
	}
	return false
}

func (d *driver) fold(op *ir.Op) bool {
	if d.config.NoFold || op.Has(ir.ConstantLike) {
		return false
	}
	d.known = KnownOperands(op, d.known[:0])
	var ok bool
	if d.folded, ok = FoldWith(op, d.known, d.folded[:0]); !ok {
		return false
	}
	if len(d.folded) == 0 {
		d.push(op)
		return true
	}
	values := materializeAll(d.rewriter.At(op).Builder, op, d.folded)
	// In a graph region an operation may fold to its own result.
	if values == nil || slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Op() == op }) {
		return false
	}
	d.rewriter.Replace(op, values...)
	return true
}

func (d *driver) match(op *ir.Op) bool {
	patterns, ok := d.patterns[op.Def]
	if !ok {
		patterns = d.source(op.Def)
		slices.SortStableFunc(patterns, func(a, b *Pattern) int { return b.Benefit - a.Benefit })
		d.patterns[op.Def] = patterns
	}
	for _, p := range patterns {
		if p.Apply(op, d.rewriter.At(op)) {
			return true
		}
	}
	return false
}

// inScope is false for an erased operation, and for all that it held.
func (d *driver) inScope(op *ir.Op) bool {
	for r := op.ParentRegion(); r != nil; r = r.ParentRegion() {
		if r == d.inside || r == d.scope || d.inside != d.scope && r == d.inside.ParentRegion() {
			d.inside = op.ParentRegion() // so that going along a deep nest does not climb it each time
			return true
		}
	}
	return false
}

// push queues an operation and those around it.
func (d *driver) push(op *ir.Op) {
	d.ancestors = d.ancestors[:0]
	for r := op.ParentRegion(); r != d.scope; r = op.ParentRegion() {
		if !d.visits.Get(op).queued {
			d.ancestors = append(d.ancestors, op)
		}
		op = r.Parent()
		if op == nil {
			return
		}
	}
	for _, each := range d.ancestors {
		d.enqueue(each)
	}
	d.enqueue(op)
}

func (d *driver) enqueue(op *ir.Op) {
	if seen := d.visits.At(op); !seen.queued {
		seen.queued = true
		d.stack = grow.Append(d.stack, op)
	}
}

func (d *driver) postpone(op *ir.Op) {
	if seen := d.visits.At(op); !seen.queued {
		seen.queued, d.postponed = true, append(d.postponed, op)
	}
}

func (d *driver) clearWorklist() {
	d.stack, d.postponed = d.stack[:0], nil
	d.visits.Reset()
}

// Inserted implements [Listener].
func (d *driver) Inserted(op *ir.Op) { d.push(op) }

// Modified implements [Listener].
func (d *driver) Modified(op *ir.Op) {
	d.modified++
	if d.modified <= d.allowance {
		d.push(op)
	} else {
		d.postpone(op)
	}
}

// Erasing implements [Listener]. An operand's definition that is left with one user or none may
// now be dead, or match a pattern that wants a single use.
func (d *driver) Erasing(op *ir.Op) {
	for i := range op.NumOperands() {
		if v := op.Operand(i); v != nil && v.Op() != nil && hasOneOtherUserAtMost(v, op) {
			d.push(v.Op())
		}
	}
}

func hasOneOtherUserAtMost(v *ir.Value, op *ir.Op) bool {
	var other *ir.Op
	for u := range v.Uses() {
		if user := u.Owner(); user != op && user != other {
			if other != nil {
				return false
			}
			other = user
		}
	}
	return true
}
