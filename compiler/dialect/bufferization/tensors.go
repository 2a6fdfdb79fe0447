package bufferization

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// AllocTensor makes a tensor that gets a buffer of its own. It has the elements of the tensor to
// copy, or else none that is defined.
var AllocTensor = &ir.OpDef{
	Name: "bufferization.alloc_tensor",
	Operands: []ir.Slot{
		ir.Many("dynamic_sizes", ir.OnlyIndex), ir.Maybe("copy", ir.AnyTensor), ir.Maybe("size_hint", ir.OnlyIndex),
	},
	Results: []ir.Slot{ir.One("result", ir.AnyTensor)},
	Attrs:   []ir.AttrSlot{ir.Optional("memory_space", ir.AnyKind)},
	Traits:  ir.SizedOperands,
	Syntax:  &syntax.Hooks{Parse: parseAllocTensor, Print: printAllocTensor},
	Verify:  verifyAllocTensor,
	Eval:    interp.Do(runAllocTensor),
}

func parseAllocTensor(p *syntax.OpParser) {
	p.Expect("(")
	sizes := p.Operands(syntax.Bare)
	p.Expect(")")
	var copied, hint []syntax.Ref
	if p.Accept("copy") {
		p.Expect("(")
		copied = append(copied, p.Operand())
		p.Expect(")")
	}
	if p.Accept("size_hint") {
		p.Expect("=")
		hint = append(hint, p.Operand())
	}
	p.AttrDict()
	p.Expect(":")
	t := p.TypeOfClass(ir.TensorClass)
	p.AddTypes("result", t)
	p.AddValues("dynamic_sizes", p.ResolveAs(sizes, ir.Index)...)
	p.AddValues("copy", p.ResolveAs(copied, t)...)
	p.AddValues("size_hint", p.ResolveAs(hint, ir.Index)...)
}

func printAllocTensor(p *syntax.Printer, op *ir.Op) {
	p.Print("(", op.Group("dynamic_sizes"), ")")
	if copied := op.Get("copy"); copied != nil {
		p.Print(" copy(", copied, ")")
	}
	if hint := op.Get("size_hint"); hint != nil {
		p.Print(" size_hint=", hint)
	}
	p.AttrDict(op, ir.OperandSizesAttr)
	p.Print(" : ", op.Type())
}

func verifyAllocTensor(op *ir.Op) error {
	switch copied := op.Get("copy"); {
	case copied == nil:
		return shaped.VerifySizes(op, "dynamic_sizes")
	case len(op.Group("dynamic_sizes")) > 0:
		return op.PlainErrorf("dynamic sizes not needed when copying a tensor")
	case copied.Type() != op.Type():
		return op.PlainErrorf("expected that `copy` and return type match")
	}
	return nil
}

func runAllocTensor(x interp.Step) {
	if x.Op.Get("copy") != nil {
		x.Out(0, x.In(0))
		return
	}
	t := x.Op.Type()
	x.Out(0, x.NewArray(ir.ElemOrSelf(t), shaped.ReadList(x, ir.ShapeOf(t), "dynamic_sizes")).Value())
}

// DeallocTensor frees the buffer that a tensor will have. Before bufferization it does nothing.
var DeallocTensor = &ir.OpDef{
	Name:     "bufferization.dealloc_tensor",
	Operands: []ir.Slot{ir.One("tensor", ir.AnyTensor)},
	Format:   "$tensor attr-dict `:` type($tensor)",
	Eval:     interp.Do(func(interp.Step) {}),
}

var (
	tensorLike = &ir.Constraint{Summary: "TensorLikeType instance", Class: ir.TensorClass, Match: ir.IsTensor}
	bufferLike = &ir.Constraint{Summary: "BufferLikeType instance", Class: ir.MemRefClass, Match: ir.IsMemRef}
)

// verifySameContents checks a tensor against its buffer. MLIR reports a mismatch in two errors.
func verifySameContents(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	differing := "shapes"
	if ir.Rank(from) == ir.Rank(to) && slices.Equal(ir.ShapeOf(from), ir.ShapeOf(to)) {
		if ir.ElemOrSelf(from) == ir.ElemOrSelf(to) {
			return nil
		}
		differing = "element types"
	}
	return errors.Join(op.PlainErrorf("%s do not match", differing), op.Errorf("failed to verify that specified tensor and buffer types match"))
}

// ToTensor gives the elements that a memref has now. With "restrict", no other tensor is made from
// that memory and nothing changes it while the tensor is in use. With "writable", bufferization may
// overwrite it.
var ToTensor = &ir.OpDef{
	Name:     "bufferization.to_tensor",
	Operands: []ir.Slot{ir.One("buffer", bufferLike).With(ir.Read)},
	Results:  []ir.Slot{ir.One("result", tensorLike)},
	Attrs:    []ir.AttrSlot{ir.Optional("restrict", ir.UnitKind), ir.Optional("writable", ir.UnitKind)},
	Format:   "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
	Verify:   verifySameContents,
	Eval:     interp.Do(func(x interp.Step) { x.Out(0, x.ReadAll(x.MemRef(0)).Value()) }),
}

// ToBuffer gives a memref with a tensor's elements. With "read_only", nothing writes to it.
var ToBuffer = &ir.OpDef{
	Name:     "bufferization.to_buffer",
	Operands: []ir.Slot{ir.One("tensor", tensorLike)},
	Results:  []ir.Slot{ir.One("buffer", bufferLike)},
	Attrs:    []ir.AttrSlot{ir.Optional("read_only", ir.UnitKind)},
	Traits:   ir.Pure,
	Format:   "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
	Verify:   verifySameContents,
	Eval:     interp.Do(func(x interp.Step) { giveCopy(x, x.Array(0)) }),
}

// NewToTensor builds a ToTensor.
func NewToTensor(b *ir.Builder, buffer *ir.Value) *ir.Value {
	t := buffer.Type()
	if ir.Rank(t) < 0 {
		return b.NewAs(ToTensor, ir.Must(ir.UnrankedTensor(ir.ElemOrSelf(t))), buffer)
	}
	return b.NewAs(ToTensor, ir.Must(ir.Tensor(ir.ShapeOf(t), ir.ElemOrSelf(t), nil)), buffer)
}

// Materialize puts a tensor's elements in a memref, or in the buffer of another tensor.
var Materialize = &ir.OpDef{
	Name:     "bufferization.materialize_in_destination",
	Operands: []ir.Slot{ir.One("source", ir.AnyTensor), ir.One("dest", ir.AnyShaped)},
	Results:  []ir.Slot{ir.Maybe("result", ir.AnyTensor)},
	Attrs:    []ir.AttrSlot{ir.Optional("restrict", ir.UnitKind), ir.Optional("writable", ir.UnitKind)},
	Rules: []ir.TypeRule{ir.Holds("all of {source, dest} have same element type", func(op *ir.Op) bool {
		return ir.ElemOrSelf(op.Operand(0).Type()) == ir.ElemOrSelf(op.Operand(1).Type())
	})},
	Format: "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)",
	Effects: func(op *ir.Op) []ir.Effect {
		if op.NumResults() > 0 {
			return nil
		}
		return []ir.Effect{{Kind: ir.Write, On: op.Operand(1)}}
	},
	Verify: verifyMaterialize,
	Impls:  []any{&shaped.DestinationStyle{Slot: "dest"}},
	Eval:   interp.Do(runMaterialize),
}

// NewStore builds a Materialize into a memref.
func NewStore(b *ir.Builder, tensor, memref *ir.Value) {
	b.CreateChecked(Materialize, ir.Spec{Operands: []*ir.Value{tensor, memref}, Attrs: []ir.NamedAttr{ir.Named("writable", ir.Unit)}, Exact: true})
}

func verifyMaterialize(op *ir.Op) error {
	source, dest := op.Operand(0).Type(), op.Operand(1).Type()
	switch {
	case !ir.IsTensor(dest) && !ir.IsMemRef(dest):
		return op.Errorf("'dest' must be a tensor or a memref")
	case ir.IsTensor(dest) && op.NumResults() != 1:
		return op.Errorf("tensor 'dest' implies exactly one tensor result")
	case ir.IsTensor(dest) && op.Type() != dest:
		return op.Errorf("result and 'dest' types must match")
	case ir.IsMemRef(dest) && op.NumResults() != 0:
		return op.Errorf("memref 'dest' implies zero results")
	case op.Flag("restrict") && !ir.IsMemRef(dest):
		return op.Errorf("'restrict' is valid only for memref destinations")
	case op.Flag("writable") != ir.IsMemRef(dest):
		return op.Errorf("'writable' must be specified if and only if the destination is of memref type")
	case (ir.Rank(source) < 0) != (ir.Rank(dest) < 0):
		return op.Errorf("source/destination shapes are incompatible")
	case ir.Rank(source) != ir.Rank(dest):
		return op.Errorf("rank mismatch between source and destination shape")
	case !ir.CompatibleShapes(source, dest):
		return op.Errorf("source/destination shapes are incompatible")
	}
	return nil
}

func runMaterialize(x interp.Step) {
	source := x.Array(0)
	mustFit := func(shape []int64) {
		if !slices.Equal(source.Shape, shape) {
			x.Undefined("a tensor of shape %v is put in a destination of shape %v", source.Shape, shape)
		}
	}
	if x.Op.NumResults() > 0 {
		mustFit(x.Array(1).Shape)
		x.Out(0, source.Value())
		return
	}
	mustFit(x.MemRef(1).Sizes)
	x.WriteAll(x.MemRef(1), source)
}
