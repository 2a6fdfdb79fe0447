package pipelines

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/bufferize"
	"github.com/mlirtest/mlirtest/compiler/lower/dealloc"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/transform"
)

// Deallocation is --buffer-deallocation-pipeline.
var Deallocation = &pass.Def{
	Name:          "buffer-deallocation-pipeline",
	Title:         "BufferDeallocationPipeline",
	Summary:       "Free every buffer exactly once, in IR that frees none",
	Options:       []pass.Option{{Name: "private-function-dynamic-ownership", Help: dealloc.DynamicOwnershipHelp}},
	CopiesResults: true,
	Run: func(r *pass.Run, root *ir.Op) error {
		return runSteps(r, root, []step{
			{pass: expandmemref.Realloc, options: "emit-deallocs=false", when: oneOf(memref.Realloc)},
			{pass: dealloc.Ownership},
			{pass: transform.Canonicalize},
		})
	},
}

// bufferizeAndFree gives each tensor a buffer, and frees those buffers and no others.
var bufferizeAndFree = &pass.Def{
	Name: "bufferize-and-free",
	On:   "builtin.module",
	Run: func(r *pass.Run, module *ir.Op) error {
		buffers, err := bufferize.Privately(r, module)
		if err != nil || len(buffers.New)+len(buffers.Returned) == 0 {
			return err
		}
		return dealloc.Free(module, dealloc.Scope{
			Owns: func(result *ir.Value) bool { return buffers.New[result] },
			Returns: func(function *ir.Op, result int) bool {
				return buffers.Returned[function] != nil && buffers.Returned[function][result]
			},
		})
	},
}

// copyByLoops replaces each strided copy by loops. The program then needs none of
// MLIR's libraries for it.
var copyByLoops = &pass.Def{
	Name: "copy-by-loops",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if !op.Is(memref.Copy) {
				return
			}
			from, to := op.Operand(0), op.Operand(1)
			if memref.TypeOf(from) == nil || memref.TypeOf(to) == nil || memref.IsBlockCopy(op) {
				return
			}
			b := &bufferization.Builder{Builder: ir.Before(op)}
			b.Each(b.Sizes(from), func(position []*ir.Value) {
				memref.NewStore(b.Builder, memref.NewLoad(b.Builder, from, position...), to, position...)
			})
			op.Erase()
		})
		return nil
	},
}

// inlineScopes replaces each memref.alloca_scope by its body, between a save and a restore of the
// stack. A scope holds only one block, so the loops inside it could not become branches.
var inlineScopes = &pass.Def{
	Name: "inline-alloca-scopes",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if !op.Is(memref.AllocaScope) {
				return
			}
			b, exit := ir.Before(op), op.Body().Last()
			saved := b.NewAs(llvm.Intrinsic("stacksave"), llvm.Ptr)
			op.ReplaceUses(exit.Operands()...)
			exit.Erase()
			op.Block().Splice(op.Body(), op)
			b.Do(llvm.Intrinsic("stackrestore"), saved)
			op.Erase()
		})
		return nil
	},
}

// wrapStrides lets the product that gives a view's stride wrap around. A dimension of one element may
// have any stride, and an overflow there must not poison the element's address.
var wrapStrides = &pass.Def{
	Name: "wrap-strides",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if !op.Is(memref.ReinterpretCast) {
				return
			}
			for _, stride := range op.Group("strides") {
				if product := stride.DefinedBy(arith.MulI); product != nil {
					product.SetAttr(arith.OverflowAttr, arith.Overflow.Attr(0))
				}
			}
		})
		return nil
	},
}
