package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// kind is the way in which an operation is bufferized.
type kind uint8

const (
	staying   kind = iota // it is not
	modelled              // by its Bufferizable
	calling               // a call
	returning             // the end of a function
	choosing              // it runs one of its regions once, and gives what that yields
	looping               // it carries tensors from one iteration to the next
	branching             // it goes to other blocks
	leaving               // it ends a region of a choice or a loop, which deals with it
)

// plan is what the analysis has decided for an operation that has tensors.
type plan struct {
	kind     kind
	operands []operand // the tensors
	dropped  []bool    // of a loop: for each carried tensor, whether it keeps one buffer throughout
	needless bool      // of an insertion or a to_tensor: the elements are in their place, and need no copy
}

// operand is what becomes of a tensor operand.
type operand struct {
	index  int
	access bufferization.Access
	source *tensorInfo
	actual *tensorInfo // the source, or its copy
}

func (o *operand) inPlace() bool { return o.actual == o.source }

// operandAt returns the plan for a tensor operand.
func (p *plan) operandAt(index int) *operand {
	i, _ := slices.BinarySearchFunc(p.operands, index, func(o operand, index int) int { return o.index - index })
	return &p.operands[i]
}

// analyser decides which writes of one function are in place.
type analyser struct {
	*bufferizer
	function *function
	spans    map[*ir.Op]span
	blocks   map[*ir.Block]span
	tensors  map[*ir.Value]*tensorInfo
	plans    map[*ir.Op]*plan
	err      error

	neverInPlace bool
	hasBranches  bool // some region has several blocks
	writesMemory bool // some operation may change or free a memref

	now           position
	parallelStart position // of the innermost region whose runs may be at the same time
	blockStart    position // of the innermost block that a branch leads to
}

func blocksOf(region *ir.Region) []*ir.Block {
	if region.Len() == 1 {
		return []*ir.Block{region.Entry()}
	}
	return region.ReversePostOrder()
}

// number gives positions to op and to all within it.
func (a *analyser) number(op *ir.Op) {
	a.now++
	start := a.now
	if !op.Has(ir.Isolated) || op == a.function.op {
		for _, region := range op.Regions() {
			a.hasBranches = a.hasBranches || region.Len() > 1
			for _, block := range blocksOf(region) {
				a.now++
				first := a.now
				for inner := range block.Ops() {
					a.number(inner)
				}
				a.now++
				a.blocks[block] = span{first, a.now}
			}
		}
	}
	if len(op.Regions()) > 0 || hasTensors(op) {
		a.spans[op] = span{start, a.now}
	}
	a.writesMemory = a.writesMemory || op != a.function.op && mayChangeMemory(op)
}

func mayChangeMemory(op *ir.Op) bool {
	if op.Has(ir.NoEffects) || op.Is(bufferization.AllocTensor) {
		return false
	}
	effects, known := op.AppendEffects(nil)
	return !known || slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.Kind&(ir.Write|ir.Free) != 0 })
}

// kindOf says how an operation that has tensors is bufferized.
func (a *analyser) kindOf(op *ir.Op) kind {
	switch {
	case op.Is(tensor.ParallelInsertSlice):
		return a.kindOf(op.Parent())
	case op.Is(fn.Return) && a.function.retyped:
		return returning
	case op.NumSuccessors() > 0 && a.passesBuffers(op.ParentRegion()):
		return branching
	case op.Has(ir.Terminator) && op.NumSuccessors() == 0:
		if parent := a.kindOf(op.Parent()); parent == choosing || parent == looping {
			return leaving
		}
		return staying
	case !a.selects(op):
		return staying
	case op.Is(fn.Call), op.Is(fn.CallIndirect):
		return calling
	case op.Is(bufferization.ToBuffer) && a.tensors[op.Operand(0)] != nil && a.tensors[op.Operand(0)].stays:
		return staying
	case a.model(op) != nil:
		return modelled
	case isLoop(op):
		return looping
	case analysis.IsChoice(op):
		return choosing
	}
	return staying
}

// passesBuffers reports whether the tensors that go between the blocks of a region are bufferized.
func (a *analyser) passesBuffers(region *ir.Region) bool {
	passes, known := a.function.regions[region]
	if !known {
		passes = true
		for block := range region.Blocks() {
			if last := block.Last(); last.NumSuccessors() > 0 && (!last.IsBranch() || !a.selects(last)) {
				passes = false
			}
		}
		a.function.regions[region] = passes
	}
	return passes
}

// accessOf says what an operation does with a tensor operand.
func (a *analyser) accessOf(op *ir.Op, k kind, index int) bufferization.Access {
	switch k {
	case modelled:
		if access := a.model(op).Access; access != nil {
			return access(op, index)
		}
	case calling:
		return a.accessOfCall(op, index)
	case looping:
		return bufferization.Access{Reads: true, Writes: true}
	}
	return bufferization.Access{Reads: true}
}

// newTensor returns a tensor with a buffer of its own.
func (a *analyser) newTensor(t ir.Type) *tensorInfo {
	return &tensorInfo{t: t, storage: &storage{born: a.now}, view: new(view)}
}

// foreignTensor returns a tensor whose definition is not bufferized.
func (a *analyser) foreignTensor(t ir.Type) *tensorInfo {
	info := a.newTensor(t)
	info.stays, info.storage.readOnly = true, true
	return info
}

// sameAs returns another tensor with the buffer of t.
func sameAs(t *tensorInfo) *tensorInfo { return &tensorInfo{storage: t.storage, view: t.view} }

// define records a tensor value, and every read of it.
func (a *analyser) define(v *ir.Value, info *tensorInfo) {
	info.value, info.t = v, v.Type()
	a.tensors[v] = info
	if a.err == nil {
		a.err = a.checkType(definer(v), v.Type())
	}
	if info.undefined {
		return
	}
	set, reading := info.set(), map[*ir.Use]bool(nil)
	if v.Region().Len() > 1 {
		reading = map[*ir.Use]bool{}
	}
	for use := range v.Uses() {
		k := a.kindOf(use.Owner())
		access := a.accessOf(use.Owner(), k, use.Index())
		info.movable = info.movable && k == modelled && !access.Writes && access.Result == nil
		if !access.Reads && (access.Result == nil || access.Writes) {
			continue
		}
		set.reads = append(set.reads, a.readAt(info, use, k))
		if reading != nil {
			reading[use] = true
		}
	}
	if reading != nil {
		a.addReadsInOtherBlocks(info, reading)
	}
}

func definer(v *ir.Value) *ir.Op {
	if v.IsArg() {
		return v.Block().Parent()
	}
	return v.Op()
}

// readAt works out for how long a use keeps a tensor's elements needed.
func (a *analyser) readAt(info *tensorInfo, use *ir.Use, k kind) read {
	user := use.Owner()
	r := read{tensor: info, use: use, until: a.spans[user].end}
	if k == looping {
		r.until = a.spans[user].start
	}
	for region := user.ParentRegion(); region != info.value.Region(); region = region.ParentRegion() {
		if parent := region.Parent(); region.Len() > 1 || !analysis.IsChoice(parent) && !parent.Is(scf.InParallel) {
			r.until, r.repeated = a.spans[parent].end, true
		}
	}
	return r
}

func (a *analyser) addReadsInOtherBlocks(info *tensorInfo, reading map[*ir.Use]bool) {
	r := read{tensor: info, blocks: analysis.LiveIn(info.value, func(use *ir.Use) bool { return reading[use] })}
	for block := range r.blocks {
		for _, pred := range block.Preds() {
			r.until = max(r.until, a.blocks[pred].end)
		}
	}
	if r.blocks != nil {
		info.set().reads = append(info.set().reads, r)
	}
}

// analyse makes the plan for op and for all within it.
func (a *analyser) analyse(op *ir.Op) {
	if a.err != nil {
		return
	}
	if !hasTensors(op) && !carriesTensors(op) {
		if len(op.Regions()) > 0 && !op.Has(ir.Isolated) {
			a.analyseRegions(op)
		}
		return
	}
	p := a.newPlan(op)
	if a.err != nil {
		return
	}
	switch p.kind {
	case staying:
		a.analyseStaying(op, p)
	case modelled:
		a.analyseModelled(op, p)
	case calling:
		a.analyseCall(op, p)
	case choosing:
		a.analyseChoice(op)
	case looping:
		a.analyseLoop(op, p)
	case branching:
		a.analyseBranch(op, p)
	case returning:
		a.function.returns = append(a.function.returns, op)
	}
}

// newPlan starts with every operand in place.
func (a *analyser) newPlan(op *ir.Op) *plan {
	p := &plan{kind: a.kindOf(op)}
	a.plans[op], a.now = p, a.spans[op].start
	for i := range op.NumOperands() {
		if v := op.Operand(i); isTensor(v) {
			info := a.tensors[v]
			if info == nil {
				a.err = op.Errorf("cannot be bufferized: operand #%d is used before its definition", i)
				return p
			}
			p.operands = append(p.operands, operand{i, a.accessOf(op, p.kind, i), info, info})
		}
	}
	return p
}

// analyseRegions analyses what is within op. Any tensor argument that is not yet defined stays,
// unless a branch passes it.
func (a *analyser) analyseRegions(op *ir.Op) {
	parallelStart, blockStart := a.parallelStart, a.blockStart
	if op != a.function.op && !analysis.IsChoice(op) && !isSequentialLoop(op) && !op.Is(scf.InParallel) {
		a.parallelStart = a.spans[op].start + 1
	}
	for _, region := range op.Regions() {
		a.blockStart = blockStart
		a.analyseRegion(region)
	}
	a.parallelStart, a.blockStart, a.now = parallelStart, blockStart, a.spans[op].end
}

func (a *analyser) analyseRegion(region *ir.Region) {
	for _, block := range blocksOf(region) {
		a.now = a.blocks[block].start
		if !block.IsEntry() {
			a.blockStart = a.now
		}
		for _, arg := range block.Args() {
			switch {
			case !isTensor(arg) || a.tensors[arg] != nil:
			case !block.IsEntry() && a.passesBuffers(region):
				a.define(arg, a.newTensor(arg.Type()))
			default:
				a.define(arg, a.foreignTensor(arg.Type()))
			}
		}
		for inner := range block.Ops() {
			a.analyse(inner)
		}
	}
}

// analyseStaying assumes the worst of what op will become: that its results are its operands' buffers.
func (a *analyser) analyseStaying(op *ir.Op, p *plan) {
	isBoundary := op.Is(bufferization.ToBuffer) || op.Has(ir.Terminator) && !a.selects(op.Parent())
	if a.selects(op) && !a.allowUnknown && !isBoundary {
		a.err = op.PlainErrorf("op was not bufferized")
		if a.private {
			a.err = op.Errorf("cannot be lowered: it does not say how it works on buffers in place of tensors")
		}
		return
	}
	for _, o := range p.operands {
		o.source.set().readOnly = true
	}
	if !op.Has(ir.Isolated) {
		a.analyseRegions(op)
	}
	for _, result := range op.Results() {
		if isTensor(result) {
			a.define(result, a.foreignTensor(result.Type()))
		}
	}
}

func (a *analyser) analyseModelled(op *ir.Op, p *plan) {
	a.decideWrites(op, p)
	a.analyseRegions(op)
	if op.Is(bufferization.ToBuffer) && !a.copiesOut(op) {
		p.operands[0].actual.set().readOnly = true
	}
	for _, result := range op.Results() {
		if isTensor(result) {
			a.define(result, a.resultOf(op, p, result))
		}
	}
}

// resultOf says which buffer a result of an operation with a model has.
func (a *analyser) resultOf(op *ir.Op, p *plan, result *ir.Value) (info *tensorInfo) {
	for _, o := range p.operands {
		switch {
		case o.access.Result != result:
		case info != nil:
			join(info, o.actual)
			info.view = new(view)
		case o.access.View:
			info = &tensorInfo{storage: o.actual.storage, view: &view{whole: o.actual.view}}
		default:
			info = sameAs(o.actual)
		}
	}
	if info == nil {
		info = a.newTensor(result.Type())
	}
	switch {
	case op.Is(tensor.ExtractSlice):
		info.view.slice, info.movable = op, true
	case op.Is(tensor.Empty), op.Is(bufferization.AllocTensor) && op.Get("copy") == nil:
		info.undefined = !a.hasBranches
	case op.Has(ir.ConstantLike):
		info.storage.readOnly = true
	case op.Is(bufferization.ToTensor):
		p.needless = !a.copiesIn(op)
		info.storage.readOnly = p.needless && (a.private || !op.Flag("writable"))
		if p.needless {
			info.storage.born = 0
		}
	}
	return info
}

// copiesIn reports whether a bufferization.to_tensor must take a copy of its memref.
func (a *analyser) copiesIn(op *ir.Op) bool {
	if t, ok := op.Operand(0).Type().(*ir.MemRefType); ok && !memref.IsStrided(t) {
		return true
	}
	return a.writesMemory && (a.private || !op.Flag("restrict"))
}
