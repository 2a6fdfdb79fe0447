package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

type (
	builder = bufferization.Builder
	model   = bufferization.Bufferizable
	access  = bufferization.Access
)

// standardModel returns the interface of an operation of the core dialects, or nil. It is kept here
// so that those dialects need not know of memrefs.
func (z *bufferizer) standardModel(op *ir.Op) *model {
	switch op.Def {
	case arith.Constant:
		if ir.Is[ir.ElementsAttr](op.ConstantAttr()) {
			return &model{Rewrite: z.rewriteConstant}
		}
	case arith.Select:
		if op.Operand(0).Type() == ir.Type(ir.I1) {
			return selectModel
		}
	case ub.Poison:
		if ir.HasStaticShape(op.Type()) {
			return emptyModel
		}
	case ir.UnrealizedCast:
		if changesOnlySigns(op) {
			return bitcastModel
		}
	case bufferization.AllocTensor:
		_, err := ir.UnrankedMemRef(ir.ElemOrSelf(op.Type()), op.Attr("memory_space"))
		if err == nil && (ir.Rank(op.Type()) >= 0 || op.Get("copy") != nil) {
			return allocTensorModel
		}
	case bufferization.DeallocTensor:
		return &model{Access: z.accessOfDealloc, Rewrite: z.rewriteDealloc}
	case bufferization.ToTensor:
		return toTensorModel
	case bufferization.ToBuffer:
		return &model{Access: z.accessOfToBuffer, Rewrite: z.rewriteToBuffer}
	case bufferization.Materialize:
		return materializeModel
	}
	switch op.Def {
	case vector.TransferRead, vector.TransferWrite, vector.Gather:
		return bufferization.SameOp
	case vector.Scatter:
		return scatterModel
	}
	if linalg.IsStructured(op) {
		return nestModel
	}
	return tensorModel(op)
}

// one makes the Rewrite of an operation with one result.
func one(build func(b *builder, op *ir.Op) *ir.Value) func(*builder, *ir.Op) []*ir.Value {
	return func(b *builder, op *ir.Op) []*ir.Value { return []*ir.Value{build(b, op)} }
}

var scatterModel = &model{
	Access: func(op *ir.Op, _ int) access {
		if op.NumResults() == 0 {
			return access{Writes: true}
		}
		return access{Reads: true, Writes: true, Result: op.Result(0)}
	},
	Rewrite: func(b *builder, op *ir.Op) []*ir.Value {
		b.Create(op.Def, ir.Spec{Operands: op.Operands(), Attrs: op.Attrs(), Exact: true})
		return op.OperandRange(0, op.NumResults())
	},
}

var nestModel = &model{Access: accessOfNest, Rewrite: bufferization.RebuildOnBuffers}

func accessOfNest(op *ir.Op, operand int) access {
	nest, result := linalg.NestOf(op), shaped.TiedResult(op.Use(operand))
	a := access{Reads: !op.Body().Arg(operand).Unused(), Writes: result != nil, Result: result}
	if m := nest.Maps[operand]; m.IsPermutation() {
		a.Order = m
	} else if a.Writes { // some elements may keep their values
		a.Reads = true
	}
	return a
}

func (z *bufferizer) rewriteConstant(b *builder, op *ir.Op) []*ir.Value {
	t := b.BufferType(op.Type())
	name := ir.Named("name", ir.SymbolRef(z.global(op, t)))
	return b.Create(memref.GetGlobal, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{name}}).Results()
}

var selectModel = &model{Access: viewOfAny, Rewrite: func(b *builder, op *ir.Op) []*ir.Value {
	t := commonType(op.OperandTypes()[1:])
	return []*ir.Value{b.NewAs(arith.Select, t, op.Operand(0), b.As(op.Operand(1), t), b.As(op.Operand(2), t))}
}}

func viewOfAny(op *ir.Op, _ int) access { return access{Result: op.Result(0), View: true} }

// changesOnlySigns reports whether a cast is between tensors that differ in the sign of their integers.
func changesOnlySigns(cast *ir.Op) bool {
	if cast.NumOperands() != 1 || cast.NumResults() != 1 || !ir.Is[*ir.TensorType](cast.Type()) {
		return false
	}
	from, to := cast.Operand(0).Type(), cast.Type()
	return ir.Rank(from) == ir.Rank(to) && !ir.IsVector(from) && slices.Equal(ir.ShapeOf(from), ir.ShapeOf(to)) &&
		ir.IsInt(ir.ElemOrSelf(from)) && signless(ir.ElemOrSelf(from)) == signless(ir.ElemOrSelf(to))
}

func signless(t ir.Type) ir.Type {
	if ir.IsInt(t) {
		return ir.Int(ir.BitWidth(t))
	}
	return t
}

var allocTensorModel = &model{Rewrite: func(b *builder, op *ir.Op) []*ir.Value {
	t, source := b.BufferType(op.Type()), op.Get("copy")
	if space := op.Attr("memory_space"); space != nil {
		t = bufferization.WithLayout(t, nil, space)
	} else if source != nil {
		t = b.BufferType(source.Type())
	}
	if source != nil {
		return []*ir.Value{b.DuplicateAs(source, t)}
	}
	return []*ir.Value{b.Alloc(t, op.Group("dynamic_sizes")...)}
}}

// Freeing a buffer spoils it as a write does. Private buffers are freed automatically.
func (z *bufferizer) accessOfDealloc(*ir.Op, int) access { return access{Writes: !z.private} }

func (z *bufferizer) rewriteDealloc(b *builder, op *ir.Op) []*ir.Value {
	if !z.private {
		b.Do(memref.Dealloc, op.Operand(0))
	}
	return nil
}

// toTensorModel takes a copy. The analysis finds where that is needless.
var toTensorModel = &model{Rewrite: func(b *builder, op *ir.Op) []*ir.Value {
	return []*ir.Value{b.Duplicate(op.Operand(0))}
}}

// copiesOut reports whether a bufferization.to_buffer must give memory that is the program's own.
func (z *bufferizer) copiesOut(op *ir.Op) bool { return z.private && mayEscape(op.Result(0)) }

// mayEscape reports whether a memref may be freed, kept or handed to other code.
func mayEscape(buffer *ir.Value) bool {
	for use := range buffer.Uses() {
		user := use.Owner()
		if user.Is(memref.Cast) || user.Is(memref.SubView) {
			if mayEscape(user.Result(0)) {
				return true
			}
			continue
		}
		effects, _ := user.AppendEffects(nil)
		isAccess := func(e ir.Effect) bool { return e.On == buffer && e.Kind&^(ir.Read|ir.Write) == 0 }
		if !user.Is(memref.Dim) && !slices.ContainsFunc(effects, isAccess) {
			return true
		}
	}
	return false
}

func (z *bufferizer) accessOfToBuffer(op *ir.Op, _ int) access {
	return access{Reads: true, Writes: !op.Flag("read_only") && !z.copiesOut(op)}
}

func (z *bufferizer) rewriteToBuffer(b *builder, op *ir.Op) []*ir.Value {
	if !z.copiesOut(op) {
		return []*ir.Value{b.As(op.Operand(0), op.Type())}
	}
	unrecorded := *b
	unrecorded.Allocated = nil
	return []*ir.Value{unrecorded.DuplicateAs(op.Operand(0), op.Type())}
}

var materializeModel = &model{
	Access: func(op *ir.Op, operand int) access {
		order := affinemap.Identity(0) // one that both share
		if operand == 0 {
			return access{Reads: true, Order: order}
		}
		return access{Writes: true, Result: op.Result(0), Order: order}
	},
	Rewrite: func(b *builder, op *ir.Op) []*ir.Value {
		b.Copy(op.Operand(0), op.Operand(1))
		return op.OperandRange(1, op.NumResults())
	},
}
