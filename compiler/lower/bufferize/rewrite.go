package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// rewriter carries out the plans for one function. A tensor keeps its definition until the end, when
// nothing uses it any more.
type rewriter struct {
	*analyser
	b        *bufferization.Builder
	replaced []*ir.Op
	shrunk   []*ir.Op // those with results or block arguments that are still tensors and must go
}

func (r *rewriter) before(op *ir.Op) {
	r.b.SetBefore(op)
	r.b.Loc = op.Loc
}

// give records the buffer of a tensor.
func give(info *tensorInfo, buffer *ir.Value) {
	info.buffer = buffer
	if info.view.buffer == nil {
		info.view.buffer = buffer
	}
}

// retype turns a block argument or a result into a memref where it stands.
func (r *rewriter) retype(v *ir.Value, t ir.Type) {
	v.SetType(t)
	give(r.tensors[v], v)
}

// bufferOf returns a tensor's buffer. If the tensor stays, that is made on first use.
func (r *rewriter) bufferOf(info *tensorInfo) *ir.Value {
	if info.buffer == nil {
		b := &ir.Builder{Loc: info.value.Loc()}
		b.SetAfterValue(info.value)
		buffer := b.NewAs(bufferization.ToBuffer, r.bufferType(info.t, r.unknownLayout), info.value)
		buffer.Op().SetAttr("read_only", ir.Unit)
		give(info, buffer)
	}
	return info.buffer
}

// passBuffers replaces op's tensor operands by their buffers, or by new ones where the plan says so.
func (r *rewriter) passBuffers(op *ir.Op, p *plan) {
	for _, o := range p.operands {
		buffer := r.bufferOf(o.source)
		if !o.inPlace() {
			if o.source.undefined || o.access.Writes && !o.access.Reads {
				buffer = r.b.AllocLike(buffer)
			} else {
				buffer = r.b.Duplicate(buffer)
			}
			give(o.actual, buffer)
		}
		op.SetOperand(o.index, buffer)
	}
}

func (r *rewriter) rewrite(op *ir.Op) {
	p := r.plans[op]
	if p == nil {
		r.rewriteRegions(op)
		return
	}
	r.before(op)
	switch p.kind {
	case staying:
		r.passTensors(op, p)
		r.rewriteRegions(op)
	case modelled:
		r.rewriteModelled(op, p)
	case calling:
		r.rewriteCall(op, p)
	case choosing:
		r.rewriteChoice(op)
	case looping:
		r.rewriteLoop(op, p)
	case branching:
		r.passBuffers(op, p)
		for _, o := range p.operands {
			r.fit(op, o.index, r.b.BufferType(o.source.t))
		}
	case returning, leaving:
		if !op.Is(tensor.ParallelInsertSlice) {
			r.passBuffers(op, p)
		}
	}
}

// fit makes an operand a memref of type t.
func (r *rewriter) fit(op *ir.Op, operand int, t ir.Type) {
	r.before(op)
	op.SetOperand(operand, r.b.As(op.Operand(operand), t))
}

func (r *rewriter) rewriteRegions(op *ir.Op) {
	if op.Has(ir.Isolated) && op != r.function.op {
		return
	}
	for _, region := range op.Regions() {
		r.rewriteRegion(region)
	}
}

func (r *rewriter) rewriteRegion(region *ir.Region) {
	for _, block := range blocksOf(region) {
		for _, arg := range block.Args() {
			if info := r.tensors[arg]; info != nil && !block.IsEntry() && !info.stays {
				r.retype(arg, r.b.BufferType(info.t))
			}
		}
		for inner := range block.Ops() {
			r.rewrite(inner)
		}
	}
}

// passTensors gives an operation that stays a tensor for each buffer.
func (r *rewriter) passTensors(op *ir.Op, p *plan) {
	for _, o := range p.operands {
		if !o.source.stays {
			op.SetOperand(o.index, r.b.NewAs(bufferization.ToTensor, o.source.t, o.source.buffer))
		}
	}
}

func (r *rewriter) rewriteModelled(op *ir.Op, p *plan) {
	model := r.model(op)
	r.passBuffers(op, p)
	r.rewriteRegions(op)
	r.before(op)
	switch {
	case !p.needless:
		r.replace(op, model.Rewrite(r.b, op))
	case op.Is(tensor.InsertSlice):
		r.replace(op, op.Group("dest"))
	default:
		r.replace(op, op.Operands())
	}
}

// replace makes values stand for op's results: buffers for those that are tensors.
func (r *rewriter) replace(op *ir.Op, with []*ir.Value) {
	for i, result := range op.Results() {
		switch info := r.tensors[result]; {
		case info == nil:
			result.ReplaceUses(with[i])
		case info.moved:
			give(info, r.b.Duplicate(with[i]))
		default:
			give(info, with[i])
		}
	}
	r.replaced = append(r.replaced, op)
}

// commonType returns a memref type for buffers of one shape: theirs if they agree, or else one that
// any of them can be cast to.
func commonType(types []ir.Type) ir.Type {
	first := types[0]
	if slices.ContainsFunc(types, func(t ir.Type) bool { return !bufferization.Fits(t, first) }) {
		return bufferization.WithLayout(first, bufferization.AnyLayout(first), ir.MemorySpace(first))
	}
	return first
}

// operandTypes returns the type of one operand of each operation.
func operandTypes(ops []*ir.Op, operand int) (types []ir.Type) {
	for _, op := range ops {
		types = append(types, op.Operand(operand).Type())
	}
	return types
}

// rewriteChoice drops each tensor result whose buffer is known beforehand.
func (r *rewriter) rewriteChoice(op *ir.Op) {
	r.rewriteRegions(op)
	exits := analysis.Exits(op)
	for i, result := range op.Results() {
		info := r.tensors[result]
		if info == nil {
			continue
		}
		if known := info.view.buffer; known != nil && known.Region().Contains(op.ParentRegion()) {
			r.before(op)
			give(info, castLike(r.b, known, info.t))
			continue
		}
		t := r.b.BufferType(info.t)
		if len(exits) > 0 {
			t = commonType(operandTypes(exits, i))
		}
		for _, exit := range exits {
			r.fit(exit, i, t)
		}
		info.view.buffer = nil
		r.retype(result, t)
	}
	for _, exit := range exits {
		dropOperands(exit, func(i int) bool { return isTensor(op.Result(i)) })
	}
	r.shrunk = append(r.shrunk, op)
}

func dropOperands(op *ir.Op, dead func(operand int) bool) {
	rewrite.New(nil).DropOperands(op, func(use *ir.Use) bool { return dead(use.Index()) })
}

// rewriteLoop drops each carried tensor that keeps one buffer. The others are row-major.
func (r *rewriter) rewriteLoop(op *ir.Op, p *plan) {
	r.passBuffers(op, p)
	tensors, yield := carriedBy(op, p)
	unneededInits, unneededYields := map[int]bool{}, map[int]bool{}
	for i, c := range tensors {
		if p.dropped[i] {
			give(r.tensors[c.arg], op.Operand(c.init))
			unneededInits[c.init], unneededYields[c.next] = true, true
		} else {
			r.fit(op, c.init, r.b.BufferType(op.Operand(c.init).Type()))
			r.retype(c.arg, op.Operand(c.init).Type())
		}
	}
	r.rewriteRegion(op.Region(0))
	if op.Is(scf.While) {
		r.rewriteCondition(op)
		r.rewriteRegion(op.Region(1))
	}
	for i, c := range tensors {
		if !p.dropped[i] {
			r.fit(yield, c.next, c.arg.Type())
		}
	}
	for i, result := range op.Results() {
		switch source := sourceOfResult(op, i); {
		case !isTensor(result):
		case isTensor(source):
			give(r.tensors[result], r.tensors[source].buffer)
		default:
			r.retype(result, source.Type())
		}
	}
	dropOperands(op, func(i int) bool { return unneededInits[i] })
	if op.Is(scf.Forall) {
		r.rewriteInsertions(yield)
	} else {
		dropOperands(yield, func(i int) bool { return unneededYields[i] })
	}
	r.shrunk = append(r.shrunk, op)
}

// rewriteCondition drops each tensor that an scf.while passes on whose buffer is from outside it.
func (r *rewriter) rewriteCondition(op *ir.Op) {
	condition, args := op.Body().Last(), op.Region(1).Entry().Args()
	for i, arg := range args {
		info := r.tensors[arg]
		if info == nil {
			continue
		}
		if known := info.view.buffer; known.Region().Contains(op.ParentRegion()) {
			r.before(op)
			give(info, castLike(r.b, known, info.t))
		} else {
			r.retype(arg, condition.Operand(i+1).Type())
		}
	}
	dropOperands(condition, func(i int) bool { return i > 0 && isTensor(args[i-1]) })
}

// rewriteInsertions turns the insertions that end an scf.forall into copies just before them.
func (r *rewriter) rewriteInsertions(inParallel *ir.Op) {
	r.before(inParallel)
	for insertion := range inParallel.Body().Ops() {
		r.passBuffers(insertion, r.plans[insertion])
	}
	for insertion := range inParallel.Body().Ops() {
		if !r.plans[insertion].needless {
			rewriteInsertSlice(r.b, insertion)
		}
		r.replaced = append(r.replaced, insertion)
	}
}

// finish removes the tensors.
func (r *rewriter) finish() {
	for _, op := range r.replaced {
		op.DropReferences()
	}
	for _, op := range r.replaced {
		op.Erase()
	}
	for _, op := range r.shrunk {
		for _, region := range op.Regions() {
			if !region.Empty() {
				region.Entry().EraseArgs(isTensor)
			}
		}
		rewrite.New(nil).DropResults(op, isTensor)
	}
}

// castLike returns a buffer with what a tensor type says of its shape.
func castLike(b *bufferization.Builder, buffer *ir.Value, tensor ir.Type) *ir.Value {
	space := ir.MemorySpace(buffer.Type())
	from := memref.TypeOf(buffer)
	if from != nil && ir.Rank(tensor) >= 0 && !ir.CompatibleShapes(from, tensor) { // this never runs, but must be valid
		buffer, from = b.Cast(buffer, ir.Must(ir.UnrankedMemRef(from.Elem(), space))), nil
	}
	if from == nil {
		return b.Cast(buffer, bufferization.WithLayout(tensor, bufferization.AnyLayout(tensor), space))
	}
	return b.Cast(buffer, bufferization.WithLayout(tensor, from.Layout, space))
}
