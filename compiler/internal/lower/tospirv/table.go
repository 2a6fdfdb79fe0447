package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// maxTable bounds the elements of a constant that each of its functions fills for itself.
const maxTable = 4096

// localizeTables gives each function its own copy of the small constant globals that it reads, since
// a shader has no constant memory but what the host binds.
func localizeTables(root *ir.Op) error {
	type use struct{ function, global *ir.Op }
	var symbols ir.Symbols
	var reads []*ir.Op
	root.Walk(func(op *ir.Op) {
		if op.Is(memref.GetGlobal) {
			reads = append(reads, op)
		}
	})
	copies, kept := map[use]*ir.Value{}, map[*ir.Op]bool{}
	for _, op := range reads {
		u := use{op.ParentWith(ir.Isolated), symbols.Lookup(op, ir.AttrAs[*ir.SymbolRefAttr](op, "name"))}
		if !u.function.Is(fn.Func) || !isTable(u.global) {
			kept[u.global] = true
			continue
		}
		if n, _ := ir.NumElements(op.Type()); n > maxTable {
			return u.global.Errorf("has %d elements, and a constant that is lowered to SPIR-V may have at most %d", n, maxTable)
		}
		if copies[u] == nil {
			copies[u] = fillTable(ir.Before(u.function.Body().First()), u.global)
		}
		op.ReplaceUses(copies[u])
		op.Erase()
	}
	for _, op := range slices.Collect(root.Body().Ops()) {
		if isTable(op) && op.Visibility() != "public" && !kept[op] {
			op.Erase()
		}
	}
	return nil
}

func isTable(op *ir.Op) bool {
	if !op.Is(memref.Global) || !op.Flag("constant") {
		return false
	}
	value, t := ir.AttrAs[*ir.DenseAttr](op, "initial_value"), op.TypeAttr("type")
	elem := ir.ElemOrSelf(t)
	return value != nil && inDefaultSpace(t) && (ir.IsSignlessIntOrIndex(elem) || ir.IsFloat(elem))
}

func fillTable(b *ir.Builder, global *ir.Op) *ir.Value {
	b.Loc = global.Loc
	t, value := global.TypeAttr("type").(*ir.MemRefType), ir.AttrAs[*ir.DenseAttr](global, "initial_value")
	table, next := memref.NewAlloc(b, memref.Alloca, t), 0
	interp.EachIndex(t.Shape(), func(position []int64) {
		indices := mapped(position, func(n int64) *ir.Value { return arith.NewIndex(b, n) })
		memref.NewStore(b, arith.NewConstant(b, value.At(next).(ir.TypedAttr)), table, indices...)
		next++
	})
	return table
}
