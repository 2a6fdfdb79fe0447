package dealloc

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ToMemRef is --convert-bufferization-to-memref.
var ToMemRef = &pass.Def{
	Name:    "convert-bufferization-to-memref",
	Title:   "ConvertBufferizationToMemRefPass",
	Summary: "Lower bufferization.clone and bufferization.dealloc to the memref dialect",
	Run: func(_ *pass.Run, root *ir.Op) (err error) {
		root.Walk(func(op *ir.Op) {
			if op.Is(bufferization.Dealloc) {
				lowerDealloc(op)
			} else if op.Is(bufferization.Clone) && err == nil {
				err = lowerClone(op)
			}
		})
		return err
	},
}

// LowerDeallocations is --bufferization-lower-deallocations.
var LowerDeallocations = &pass.Def{
	Name:    "bufferization-lower-deallocations",
	Title:   "LowerDeallocationsPass",
	Summary: "Lower bufferization.dealloc to comparisons of addresses and memref.dealloc",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if op.Is(bufferization.Dealloc) {
				lowerDealloc(op)
			}
		})
		return nil
	},
}

func lowerClone(op *ir.Op) error {
	source, t := op.Operand(0), op.Type()
	if ir.ElemOrSelf(source.Type()) != ir.ElemOrSelf(t) || !ir.CompatibleShapes(source.Type(), t) {
		return op.Errorf("cannot be lowered: a '%v' cannot be copied to a '%v'", source.Type(), t)
	}
	op.ReplaceUses((&bufferization.Builder{Builder: ir.Before(op)}).DuplicateAs(source, t))
	op.Erase()
	return nil
}

func lowerDealloc(op *ir.Op) {
	b, memrefs, conditions := ir.Before(op), op.Group("memrefs"), op.Group("conditions")
	addresses := map[*ir.Value]*ir.Value{}
	same := func(x, y *ir.Value) *ir.Value {
		x, y = baseOf(x), baseOf(y)
		for _, v := range []*ir.Value{x, y} {
			if addresses[v] == nil {
				addresses[v] = addressOf(b, v)
			}
		}
		return arith.NewCmpI(b, num.EQ, addresses[x], addresses[y])
	}
	// isDoomed says whether v is the buffer of one of the first n memrefs whose condition holds.
	isDoomed := func(v *ir.Value, n int) *ir.Value {
		doomed := arith.NewBool(b, false)
		for i, other := range memrefs[:n] {
			doomed = b.New(arith.OrI, doomed, b.New(arith.AndI, conditions[i], same(v, other)))
		}
		return doomed
	}
	for i, retained := range op.Group("retained") {
		op.Result(i).ReplaceUses(isDoomed(retained, len(memrefs)))
	}
	frees := make([]*ir.Value, len(memrefs))
	for i, v := range memrefs {
		spared := isDoomed(v, i)
		for _, retained := range op.Group("retained") {
			spared = b.New(arith.OrI, spared, same(v, retained))
		}
		frees[i] = arith.NewCmpI(b, num.UGT, conditions[i], spared)
	}
	for i, v := range memrefs {
		freeIf(b, frees[i], v)
	}
	op.Erase()
}
