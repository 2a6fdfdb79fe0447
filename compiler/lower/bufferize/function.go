package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// function is an isolated operation, and what its callers need to know of it.
type function struct {
	op      *ir.Op
	retyped bool // its arguments and results become memrefs
	started bool
	// fixed says that calls may be rewritten before it is, so its type must follow from its old one.
	fixed bool

	inputs, results []ir.Type // before the pass
	regions         map[*ir.Region]bool
	returns         []*ir.Op

	// What it does with its arguments and what its results are; nil until that is known.
	args    []argument
	outcome []result
}

type argument struct {
	reads, writes bool
	keeps         bool // something may still see its buffer after the call
}

type result struct {
	same     int   // the argument whose buffer it is, or -1
	args     []int // those that it may overlap
	first    int   // the first result that it may overlap
	readOnly bool
}

func (z *bufferizer) functionOf(op *ir.Op) *function {
	f := z.functions[op]
	if f == nil {
		f = &function{op: op, retyped: op.Is(fn.Func) && z.selects(op), regions: map[*ir.Region]bool{}}
		if f.retyped {
			f.inputs, f.results = op.Signature()
		}
		z.functions[op] = f
	}
	return f
}

// callee returns the function that op calls by name, or nil.
func (z *bufferizer) callee(op *ir.Op) *function {
	if !op.Is(fn.Call) {
		return nil
	}
	return z.functionOf(z.symbols.Lookup(op, ir.AttrAs[*ir.SymbolRefAttr](op, "callee")))
}

// noteReferences fixes the type of each function that op names without calling it.
func (z *bufferizer) noteReferences(op *ir.Op) {
	if op.Is(fn.Call) || !z.boundaries {
		return
	}
	for ref := range op.SymbolRefs() {
		if target := z.symbols.Lookup(op, ref); target.Is(fn.Func) {
			z.functionOf(target).fixed = true
		}
	}
}

// noteWrite records that the function writes to the buffers of a set.
func (f *function) noteWrite(set *storage) {
	for _, i := range set.args {
		f.args[i].writes = true
	}
}

// visit bufferizes a function, after those that it calls.
func (z *bufferizer) visit(f *function) (err error) {
	if f.started {
		return nil
	}
	f.started = true
	needed := slices.ContainsFunc(f.inputs, ir.IsTensor) || slices.ContainsFunc(f.results, ir.IsTensor)
	f.op.WalkDown(func(op *ir.Op) bool {
		if err != nil || op != f.op && op.Has(ir.Isolated) {
			return false
		}
		if hasTensors(op) || carriesTensors(op) {
			needed = true
			if callee := z.callee(op); callee != nil {
				callee.fixed = callee.fixed || callee.started && callee.outcome == nil
				err = z.visit(callee)
			}
		}
		return true
	})
	if err != nil || !needed {
		return err
	}
	if err := z.run.Context.Err(); err != nil {
		return err
	}
	for _, t := range slices.Concat(f.inputs, f.results) {
		if err := z.checkType(f.op, t); err != nil {
			return err
		}
	}
	if f.retyped && f.op.Region(0).Empty() {
		f.fixed = true
		z.setSignature(f, z.inputTypes(f), z.boundaryTypes(f.results))
		return nil
	}
	return z.bufferizeBody(f)
}

func (z *bufferizer) bufferizeBody(f *function) error {
	a := &analyser{
		bufferizer: z, function: f, neverInPlace: z.copyEverywhere || f.op.IsFunction() && slices.Contains(z.copyIn, f.op.SymbolName()),
		spans: map[*ir.Op]span{}, blocks: map[*ir.Block]span{}, tensors: map[*ir.Value]*tensorInfo{}, plans: map[*ir.Op]*plan{},
	}
	a.number(f.op)
	a.defineArguments()
	a.analyseRegions(f.op)
	if a.err != nil {
		return a.err
	}
	outcome := a.summarize()
	r := &rewriter{analyser: a, b: z.newBuilder()}
	inputs := z.inputTypes(f)
	for i, t := range f.inputs {
		if ir.IsTensor(t) {
			r.retype(f.op.Body().Arg(i), inputs[i])
		}
	}
	r.rewriteRegions(f.op)
	f.outcome = outcome
	if f.retyped {
		z.setSignature(f, inputs, r.rewriteReturns())
	}
	r.finish()
	return nil
}

func (z *bufferizer) setSignature(f *function, inputs, results []ir.Type) {
	f.op.SetSignature(inputs, results)
	var attrs []*ir.DictAttr
	for i, t := range f.results {
		if !z.dropsResult(f, i) {
			attrs = append(attrs, f.op.DictAt(ir.ResultAttrsAttr, i))
			z.buffers.Returned[f.op] = append(z.buffers.Returned[f.op], ir.IsTensor(t))
		}
	}
	f.op.SetAttr(ir.ResultAttrsAttr, ir.DictList(attrs))
}

// dropsResult reports whether a function does without a result, which is one of its arguments.
// Returning that would cost a copy, since a caller frees what it gets.
func (z *bufferizer) dropsResult(f *function, i int) bool {
	return z.private && !f.fixed && f.op.Visibility() == "private" && f.outcome[i].same >= 0
}

func (z *bufferizer) boundaryTypes(types []ir.Type) []ir.Type {
	converted := slices.Clone(types)
	for i, t := range types {
		if ir.IsTensor(t) {
			converted[i] = z.bufferType(t, z.boundaryLayout)
		}
	}
	return converted
}

// inputTypes returns the new types of a function's arguments.
func (z *bufferizer) inputTypes(f *function) []ir.Type {
	types := z.boundaryTypes(f.inputs)
	for i, t := range f.inputs {
		layout, ok := f.op.DictAt(ir.ArgAttrsAttr, i).Get(bufferization.LayoutAttr).(ir.Layout)
		if !ok || !ir.Is[*ir.TensorType](t) {
			continue
		}
		if asked, err := ir.MemRef(ir.ShapeOf(t), ir.ElemOrSelf(t), layout, z.spaceOf(t)); err == nil && memref.IsStrided(asked) {
			types[i] = asked
		}
	}
	return types
}

func (a *analyser) defineArguments() {
	f := a.function
	f.args, a.now = make([]argument, len(f.inputs)), 0
	for i, t := range f.inputs {
		if !ir.IsTensor(t) {
			continue
		}
		info := a.newTensor(t)
		info.storage.args, info.storage.readOnly = []int{i}, !a.isWritable(i)
		a.define(f.op.Body().Arg(i), info)
		f.args[i].reads = len(info.storage.reads) > 0
	}
}

func (a *analyser) isWritable(arg int) bool {
	op := a.function.op
	if writable, ok := op.DictAt(ir.ArgAttrsAttr, arg).Get(bufferization.WritableAttr).(*ir.IntAttr); ok {
		return writable.Bool()
	}
	return !a.private || op.Visibility() == "private"
}

// summarize works out what the function's results are, once it has been analysed.
func (a *analyser) summarize() []result {
	f := a.function
	for i, t := range f.inputs {
		f.args[i].keeps = ir.IsTensor(t) && a.isWritable(i) && a.tensors[f.op.Body().Arg(i)].set().readOnly
	}
	outcome, returned := make([]result, len(f.results)), make([]*tensorInfo, len(f.results))
	for i, t := range f.results {
		outcome[i] = result{same: -1, first: i}
		if !ir.IsTensor(t) || len(f.returns) == 0 {
			continue
		}
		returned[i] = sameAs(a.plans[f.returns[0]].operandAt(i).source)
		for _, exit := range f.returns[1:] {
			other := a.plans[exit].operandAt(i).source
			join(returned[i], other)
			if other.view != returned[i].view {
				returned[i].view = nil
			}
		}
	}
	firsts := map[*storage]int{}
	for i, info := range returned {
		if info == nil {
			continue
		}
		set := info.set()
		if _, seen := firsts[set]; !seen {
			firsts[set] = i
		}
		outcome[i] = result{same: -1, args: set.args, first: firsts[set], readOnly: set.readOnly}
		for _, arg := range set.args {
			if a.tensors[f.op.Body().Arg(arg)].view == info.view {
				outcome[i].same = arg
			}
		}
	}
	return outcome
}

// rewriteReturns returns the new types of the function's results, and makes each return agree.
func (r *rewriter) rewriteReturns() (kept []ir.Type) {
	f := r.function
	for i, t := range r.boundaryTypes(f.results) {
		if r.dropsResult(f, i) {
			continue
		}
		if ir.IsTensor(f.results[i]) && len(f.returns) > 0 {
			if r.boundaryLayout == inferredLayout && !f.fixed {
				t = commonType(operandTypes(f.returns, i))
			}
			for _, exit := range f.returns {
				r.fit(exit, i, t)
			}
		}
		kept = append(kept, t)
	}
	for _, exit := range f.returns {
		dropOperands(exit, func(i int) bool { return r.dropsResult(f, i) })
	}
	return kept
}

// retypeFunctionValues changes the types of the values that are functions on tensors.
func (z *bufferizer) retypeFunctionValues(root *ir.Op) {
	retype := func(values []*ir.Value) {
		for _, v := range values {
			if ir.Is[*ir.FunctionType](v.Type()) {
				v.SetType(z.functionType(v.Type()))
			}
		}
	}
	for op := range root.All() {
		for i := range op.NumResults() {
			retype([]*ir.Value{op.Result(i)})
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				retype(block.Args())
			}
		}
		if op.Is(fn.Func) {
			op.SetAttr(ir.FunctionTypeAttr, ir.TypeOf(z.functionType(op.TypeAttr(ir.FunctionTypeAttr))))
		}
	}
}

// functionType returns the type of a function value once its tensors are memrefs. Any other type stays.
func (z *bufferizer) functionType(t ir.Type) ir.Type {
	signature, ok := t.(*ir.FunctionType)
	if !ok || len(z.dialects) > 0 && !slices.Contains(z.dialects, fn.Dialect.Name) {
		return t
	}
	inputs, results := z.boundaryTypes(signature.Inputs.Slice()), z.boundaryTypes(signature.Results.Slice())
	for _, types := range [][]ir.Type{inputs, results} {
		for i := range types {
			types[i] = z.functionType(types[i])
		}
	}
	return ir.Func(inputs, results)
}
