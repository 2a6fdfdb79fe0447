package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// analyseChoice lets each result be whichever buffer its region yields.
func (a *analyser) analyseChoice(op *ir.Op) {
	a.analyseRegions(op)
	if a.err != nil {
		return
	}
	exits := analysis.Exits(op)
	for i, result := range op.Results() {
		if !isTensor(result) {
			continue
		}
		var info *tensorInfo
		for _, exit := range exits {
			yielded := a.plans[exit].operandAt(i).source
			if info == nil {
				info = sameAs(yielded)
			}
			join(info, yielded)
			if info.view != yielded.view {
				info.view = new(view)
			}
		}
		if info == nil {
			info = a.newTensor(result.Type())
		}
		a.define(result, info)
	}
}

func isSequentialLoop(op *ir.Op) bool { return op.Is(scf.While) || ir.As[*ir.Carried](op) != nil }

func isLoop(op *ir.Op) bool { return op.Is(scf.Forall) || isSequentialLoop(op) }

// carriesTensors reports whether op is a loop that has tensors only within.
func carriesTensors(op *ir.Op) bool {
	return op.Is(scf.While) && slices.ContainsFunc(op.Region(1).Entry().Args(), isTensor)
}

// carried is one tensor that a loop passes from iteration to iteration.
type carried struct {
	init   int // among the loop's operands
	arg    *ir.Value
	next   int       // among the operands of the terminator that starts another iteration
	result *ir.Value // nil for an scf.while, whose results come from its condition
}

// carriedBy returns a loop's tensors, and the terminator that passes them on. The inits are the
// loop's last operands, and the last arguments of its first region stand for them.
func carriedBy(op *ir.Op, p *plan) (all []carried, yield *ir.Op) {
	args := op.Body().Args()
	for _, o := range p.operands {
		fromEnd := op.NumOperands() - o.index
		c := carried{init: o.index, arg: args[len(args)-fromEnd], next: o.index}
		if !op.Is(scf.While) {
			c.next = op.NumResults() - fromEnd
			c.result = op.Result(c.next)
		}
		all = append(all, c)
	}
	return all, op.Region(len(op.Regions()) - 1).Entry().Last()
}

// analyseLoop gives each carried tensor a buffer that nothing else uses while the loop runs.
func (a *analyser) analyseLoop(op *ir.Op, p *plan) {
	a.decideWrites(op, p)
	tensors, yield := carriedBy(op, p)
	a.now = a.blocks[op.Body()].start
	for _, c := range tensors {
		set := p.operandAt(c.init).actual.set()
		set.lentUntil = max(set.lentUntil, a.spans[op].end)
		a.define(c.arg, a.newTensor(c.arg.Type()))
	}
	if op.Is(scf.While) {
		a.analyseWhileRegions(op)
	} else {
		a.analyseRegions(op)
	}
	if a.err != nil {
		return
	}
	if op.Is(scf.Forall) {
		p.dropped = slices.Repeat([]bool{true}, len(tensors))
		a.analyseInsertions(yield, tensors)
	} else {
		a.analyseNextIteration(op, p, tensors, yield)
	}
	a.now = a.spans[op].end + 1
	views := map[*view]*view{} // from within the loop to outside it
	for i, c := range tensors {
		arg, init := a.tensors[c.arg], p.operandAt(c.init).actual
		join(arg, init)
		if p.dropped[i] {
			views[arg.view] = init.view
		}
	}
	for i, result := range op.Results() {
		if !isTensor(result) {
			continue
		}
		inner := a.tensors[sourceOfResult(op, i)]
		info := &tensorInfo{storage: inner.storage, view: views[inner.view]}
		if info.view == nil {
			info.view = new(view)
		}
		a.define(result, info)
	}
}

// sourceOfResult returns the block argument of a loop that has the buffer of a result.
func sourceOfResult(op *ir.Op, i int) *ir.Value {
	args := op.Region(len(op.Regions()) - 1).Entry().Args()
	return args[len(args)-op.NumResults()+i]
}

func (a *analyser) analyseWhileRegions(op *ir.Op) {
	a.analyseRegion(op.Region(0))
	condition := op.Body().Last()
	for i, arg := range op.Region(1).Entry().Args() {
		if isTensor(arg) && a.err == nil {
			a.define(arg, sameAs(a.plans[condition].operandAt(i+1).source))
		}
	}
	a.analyseRegion(op.Region(1))
}

// analyseNextIteration lets a loop yield the buffer that the iteration started with, or any other
// that is the iteration's own and that it yields only once. It copies the rest.
func (a *analyser) analyseNextIteration(op *ir.Op, p *plan, tensors []carried, yield *ir.Op) {
	taken := map[*storage]bool{}
	for _, c := range tensors {
		next := a.plans[yield].operandAt(c.next).source
		same := next.view == a.tensors[c.arg].view
		p.dropped = append(p.dropped, same)
		if same {
			taken[next.set()] = true
		}
	}
	a.now = a.spans[op].end
	for i, c := range tensors {
		if p.dropped[i] {
			continue
		}
		next := a.plans[yield].operandAt(c.next)
		if set := next.source.set(); taken[set] || set.readOnly || set.born <= a.spans[op].start {
			next.actual = a.newTensor(next.source.t)
		}
		taken[next.actual.set()] = true
	}
	for _, c := range tensors {
		join(a.tensors[c.arg], a.plans[yield].operandAt(c.next).actual)
	}
}

// analyseInsertions has the source of each insertion that ends an scf.forall copied first, if one
// of the insertions may overwrite it.
func (a *analyser) analyseInsertions(inParallel *ir.Op, outputs []carried) {
	for insertion := range inParallel.Body().Ops() {
		p := a.plans[insertion]
		source := &p.operands[0]
		p.needless = isInItsPlace(insertion, p)
		overlaps := func(c carried) bool { return a.tensors[c.arg].set() == source.source.set() }
		if !p.needless && slices.ContainsFunc(outputs, overlaps) {
			source.actual = a.newTensor(source.source.t)
		}
	}
}

// analyseBranch gives each block argument a buffer that nothing else needs from there on.
func (a *analyser) analyseBranch(op *ir.Op, p *plan) {
	regionStart := a.blocks[op.ParentRegion().Entry()].start
	for edge := range op.NumSuccessors() {
		taken := map[*storage]bool{}
		start, n := op.SuccessorSpan(edge)
		for i := start; i < start+n; i++ {
			if !isTensor(op.Operand(i)) {
				continue
			}
			o := p.operandAt(i)
			set := o.source.set()
			if taken[set] || set.born <= regionStart || !a.mayOverwrite(op, o, op.Successor(edge)) {
				o.actual = a.newTensor(o.source.t)
			}
			taken[set] = true
		}
	}
}
