package tollvm

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// neverFreed is the allocated pointer of a global, so that freeing it fails at once.
const neverFreed = 0xdeadbeef

func lowerGlobal(l *lowering, op *ir.Op) error {
	t := op.TypeAttr("type").(*ir.MemRefType)
	switch {
	case !memref.IsIdentity(t):
		return errLayout
	case l.convert(t) == nil:
		return noForm(t)
	}
	array, linkage := nestedArrays(t.Shape(), l.convert(t.Elem())), llvm.Private
	if array == nil {
		return noForm(t)
	}
	if op.Visibility() == "public" {
		linkage = llvm.External
	}
	global := llvm.NewGlobal(l.Builder, op.SymbolName(), array, linkage, op.Flag("constant"), nil)
	global.SetAttr("alignment", op.Attr("alignment"))
	global.SetAttr("addr_space", ir.IntOf(ir.I32, l.space(t)))
	switch value := op.Attr("initial_value").(type) {
	case *ir.UnitAttr:
		l.SetEnd(global.Region(0).AddBlock())
		l.Do(llvm.Return, l.NewAs(llvm.Undef, array))
	case interface{ At(int) ir.Attr }:
		global.SetAttr("value", value.(ir.Attr))
		if t.Rank() == 0 {
			global.SetAttr("value", value.At(0))
		}
	default:
		global.SetAttr("value", value)
	}
	return l.replace(op)
}

func lowerGetGlobal(l *lowering, op *ir.Op) error {
	t, err := l.allocatable(op)
	if err != nil {
		return err
	}
	elem, address := l.convert(t.Elem()), pointer(l.space(t))
	sizes, strides, count := l.rowMajor(t, nil)
	l.bytesOf(elem, count.Mixed()) // unused, but MLIR's output has it
	first := l.gep(l.globalAddress(op), nestedArrays(t.Shape(), elem), shaped.Repeat(0, t.Rank()+1)...)
	word := ir.Int(8 * int(l.pointerBytes(l.space(t))))
	allocated := l.NewAs(llvm.IntToPtr, address, llvm.NewIndex(l.Builder, word, neverFreed))
	return l.replace(op, l.describe(t, allocated, first, sizes, strides))
}

func (l *lowering) globalAddress(op *ir.Op) *ir.Value {
	return llvm.NewAddressOf(l.Builder, pointer(l.space(op.Type())), ir.AttrAs[*ir.SymbolRefAttr](op, "name").Root)
}
