package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// bareField chooses the pointer that a function returns for a memref under the bare-pointer
// convention. The caller both reads through it and frees it. MLIR takes the allocated one, which is
// right only if the data starts there. If it starts within an allocation, neither pointer is right.
func (l *lowering) bareField(ret *ir.Op, v *ir.Value) (int64, error) {
	same, padded := true, false
	complete := analysis.Prove(v, func(v *ir.Value) ([]*ir.Value, bool) {
		if sources := samePointers(v); sources != nil {
			return sources, true
		}
		start := l.dataStart(v)
		same, padded = same && start == atAllocation, padded || start == afterPadding
		return nil, true
	})
	switch {
	case padded:
		return 0, ret.Errorf("cannot give one bare pointer for an allocation that is aligned to more than %d bytes; "+
			"run --finalize-memref-to-llvm=use-aligned-alloc first", leastAlignment)
	case same && complete:
		return allocatedField, nil
	}
	return alignedField, nil
}

// samePointers returns the memrefs or descriptors that v takes both of its pointers from, or nil.
func samePointers(v *ir.Value) []*ir.Value {
	if incoming, ok := analysis.Incoming(v); ok {
		return incoming
	}
	switch op := v.Op(); {
	case op == nil:
	case op.Is(arith.Select), op.Is(llvm.Select):
		return op.Operands()[1:]
	case op.Is(ir.UnrealizedCast) && op.NumOperands() == 1,
		op.Is(llvm.InsertValue) && op.Ints("position")[0] > alignedField,
		memref.ViewSource(v) != nil && !op.Is(memref.View):
		return op.Operands()[:1]
	case op.Is(llvm.InsertValue):
		allocated, aligned := insertedPointers(op)
		if a, b := fieldSource(allocated, allocatedField), fieldSource(aligned, alignedField); a != nil && a == b {
			return []*ir.Value{a}
		}
	}
	return nil
}

// insertedPointers returns what an insertion and the one before it put in a descriptor, or nils.
func insertedPointers(op *ir.Op) (allocated, aligned *ir.Value) {
	first := op.Operand(0).DefinedBy(llvm.InsertValue)
	if first == nil || first.Ints("position")[0] != allocatedField || op.Ints("position")[0] != alignedField {
		return nil, nil
	}
	return first.Operand(1), op.Operand(1)
}

// fieldSource returns the descriptor that v is a given field of, or nil.
func fieldSource(v *ir.Value, field int64) *ir.Value {
	if v == nil || v.DefinedBy(llvm.ExtractValue) == nil || !slices.Equal(v.Op().Ints("position"), []int64{field}) {
		return nil
	}
	return v.Op().Operand(0)
}

// A start says where a memref's data is, as seen from its allocated pointer.
type start int

const (
	anywhere start = iota
	atAllocation
	afterPadding
)

// dataStart looks at the origin of a memref, or of its descriptor if that is lowered already.
func (l *lowering) dataStart(v *ir.Value) start {
	switch op := v.Op(); {
	case op == nil && v.Block().IsEntry() && v.Block().Parent().IsFunction(), op.Is(memref.Alloca):
		return atAllocation
	case (op.Is(fn.Call) || op.Is(fn.CallIndirect)) && l.usesBarePointers(l.unusualCallee(op)):
		return atAllocation
	case op.Is(memref.Alloc) && op.FindAttr("alignment") != nil:
		return startFor(op.FindInt("alignment"))
	case op.Is(memref.Alloc) && mallocSuits(memref.TypeOf(v).Elem()):
		return atAllocation
	case op.Is(memref.Alloc) && l.convert(v.Type()) != nil:
		return startFor(l.elemBytes(v.Type()))
	case op.Is(llvm.InsertValue):
		if allocated, aligned := insertedPointers(op); allocated != nil && allocated == aligned {
			return atAllocation
		} else if allocated != nil {
			return roundedStart(aligned)
		}
	}
	return anywhere
}

func startFor(alignment int64) start {
	if alignment > leastAlignment {
		return afterPadding
	}
	return atAllocation
}

// roundedStart recognises the pointer that padAndAlign builds.
func roundedStart(v *ir.Value) start {
	for _, def := range [...]*ir.OpDef{llvm.IntToPtr, llvm.Sub, llvm.URem} {
		op := v.DefinedBy(def)
		if op == nil {
			return anywhere
		}
		v = op.Operand(op.NumOperands() - 1)
	}
	if alignment, ok := v.ConstInt(); ok {
		return startFor(alignment)
	}
	return anywhere
}
