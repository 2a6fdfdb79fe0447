package expandmemref

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Realloc is --expand-realloc.
var Realloc = &pass.Def{
	Name:    "expand-realloc",
	Summary: "Turn each memref.realloc into an allocation, a copy and a deallocation",
	Options: []pass.Option{{Name: "emit-deallocs", Default: "true", Help: "Free the old buffer"}},
	Run: func(r *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if op.Is(memref.Realloc) {
				expandRealloc(op, r.Bool("emit-deallocs"))
			}
		})
		return nil
	},
}

func expandRealloc(op *ir.Op, free bool) {
	b, old := ir.Before(op), op.Operand(0)
	moved := memref.NewAlloc(b, memref.Alloc, op.Type(), op.Group("dynamicResultSize")...)
	moved.Op().SetAttr("alignment", op.Attr("alignment"))
	kept := b.New(arith.MinSI, arith.AsIndex(b, memref.NewDim(b, old, 0)), arith.AsIndex(b, memref.NewDim(b, moved, 0)))
	start := shaped.Slice{Offsets: shaped.Indexes(0), Sizes: []ir.Mixed{kept.Mixed()}, Strides: shaped.Indexes(1)}
	b.Do(memref.Copy, memref.NewSubView(b, old, start, nil), memref.NewSubView(b, moved, start, nil))
	if free {
		b.Do(memref.Dealloc, old)
	}
	op.ReplaceUses(moved)
	op.Erase()
}
