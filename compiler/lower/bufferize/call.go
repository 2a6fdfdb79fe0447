package bufferize

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// analysed returns the function that op calls, if it has been analysed, and otherwise nil.
func (a *analyser) analysed(op *ir.Op) *function {
	if f := a.callee(op); f != nil && f.outcome != nil {
		return f
	}
	return nil
}

// accessOfCall assumes that a function reads and writes an argument, unless it is known not to.
func (a *analyser) accessOfCall(op *ir.Op, index int) bufferization.Access {
	if f := a.analysed(op); f != nil {
		return bufferization.Access{Reads: f.args[index].reads, Writes: f.args[index].writes}
	}
	if f := a.callee(op); f != nil && f.op.Region(0).Empty() {
		if access, ok := f.op.DictAt(ir.ArgAttrsAttr, index).Get(bufferization.AccessAttr).(*ir.StringAttr); ok {
			return bufferization.Access{Reads: strings.HasPrefix(access.Value, "read"), Writes: strings.HasSuffix(access.Value, "write")}
		}
	}
	return bufferization.Access{Reads: true, Writes: true}
}

func (a *analyser) analyseCall(op *ir.Op, p *plan) {
	a.decideWrites(op, p)
	f := a.analysed(op)
	if f == nil {
		a.analyseUnknownResults(op, p)
		return
	}
	for _, o := range p.operands {
		if f.args[o.index].keeps {
			o.actual.set().readOnly = true
		}
	}
	for i, v := range op.Results() {
		if !isTensor(v) {
			continue
		}
		info, known := a.newTensor(v.Type()), f.outcome[i]
		if known.same >= 0 {
			a.define(v, sameAs(p.operandAt(known.same).actual))
			continue
		}
		info.storage.readOnly = known.readOnly
		for _, arg := range known.args {
			join(info, p.operandAt(arg).actual)
		}
		if known.first < i {
			join(info, a.tensors[op.Result(known.first)])
		}
		a.define(v, info)
	}
}

// analyseUnknownResults deals with a call whose results may be any of its arguments, or constants.
// Where every function returns buffers of its own, they are new.
func (a *analyser) analyseUnknownResults(op *ir.Op, p *plan) {
	for _, v := range op.Results() {
		if !isTensor(v) {
			continue
		}
		info := a.newTensor(v.Type())
		if !a.private {
			info.storage.readOnly = true
			for _, o := range p.operands {
				join(info, o.actual)
			}
		}
		a.define(v, info)
	}
}

func (r *rewriter) rewriteCall(op *ir.Op, p *plan) {
	r.passBuffers(op, p)
	operands, f := op.Operands(), r.analysed(op)
	inputs, results := r.signatureOfCall(op)
	for _, o := range p.operands {
		operands[o.index] = r.b.As(operands[o.index], inputs[o.index])
	}
	call := r.b.Create(op.Def, ir.Spec{Operands: operands, Types: results, Attrs: op.Attrs(), Exact: true})
	if len(results) != op.NumResults() {
		call.SetAttr(ir.ResultAttrsAttr, nil)
	}
	with, returned := op.Results(), call.Results()
	for i, v := range with {
		if f == nil || !r.dropsResult(f, i) {
			with[i], returned = returned[0], returned[1:]
			if isTensor(v) {
				r.buffers.New[with[i]] = true
			}
		}
		if f != nil && f.outcome[i].same >= 0 {
			arg := f.outcome[i].same
			if f.args[arg].writes { // the callee may have been given a copy with another layout
				r.b.Copy(operands[arg], op.Operand(arg))
			}
			with[i] = castLike(r.b, op.Operand(arg), v.Type())
		}
	}
	r.replace(op, with)
}

// signatureOfCall returns the types that a call's operands and results must have.
func (r *rewriter) signatureOfCall(op *ir.Op) (inputs, results []ir.Type) {
	if op.Is(fn.CallIndirect) {
		t := r.functionType(op.Operand(0).Type()).(*ir.FunctionType)
		return append([]ir.Type{t}, t.Inputs.Slice()...), t.Results.Slice()
	}
	f := r.callee(op)
	if f.outcome != nil {
		return f.op.Signature()
	}
	return r.inputTypes(f), r.boundaryTypes(f.results)
}
