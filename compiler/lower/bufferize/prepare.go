package bufferize

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/expandvector"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// prepare removes the cases that the analysis does not know, and changes no meaning.
func (z *bufferizer) prepare(root *ir.Op) (err error) {
	root.Walk(func(op *ir.Op) {
		for _, region := range op.Regions() {
			if region.Len() > 1 {
				cf.DropUnreachable(region)
			}
		}
		switch {
		case err != nil || !z.selects(op):
		case op.Is(vector.Mask) && hasTensors(op.Body().First()): // it has no room for a copy
			expandvector.Unmask(op)
		case !hasTensors(op) && !z.private:
		case op.Is(scf.Forall):
			readOutputsFromOutside(op)
		case linalg.IsComposite(op):
			err = linalg.Decompose(op)
		}
	})
	return err
}

// hasTensors reports whether an operand or a result is a tensor.
func hasTensors(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if isTensor(op.Operand(i)) {
			return true
		}
	}
	for i := range op.NumResults() {
		if isTensor(op.Result(i)) {
			return true
		}
	}
	return false
}

func isTensor(v *ir.Value) bool { return ir.IsTensor(v.Type()) }

// readOutputsFromOutside makes each iteration of an scf.forall use a shared output only for the part
// that it replaces. It reads any other part from the loop's operand, which has the same elements and
// which no other iteration is writing.
func readOutputsFromOutside(forall *ir.Op) {
	outputs, args := forall.Group("outputs"), forall.Body().Args()
	for i, shared := range args[len(args)-len(outputs):] {
		isInsert := func(use *ir.Use) bool { return use.Owner().Is(tensor.ParallelInsertSlice) && use.Index() == 1 }
		uses := slices.Collect(shared.Uses())
		inserts := slices.DeleteFunc(slices.Clone(uses), func(use *ir.Use) bool { return !isInsert(use) })
		for _, use := range uses {
			switch user := use.Owner(); {
			case isInsert(use), user.Is(tensor.Dim):
			case user.Is(tensor.ExtractSlice) && len(inserts) == 1 && sameSlice(user, inserts[0].Owner()):
			default:
				use.Set(outputs[i])
			}
		}
	}
}

func sameSlice(a, b *ir.Op) bool {
	x, y := shaped.SliceOf(a), shaped.SliceOf(b)
	return shaped.SameLists(x.Offsets, y.Offsets) && shaped.SameLists(x.Sizes, y.Sizes) && shaped.SameLists(x.Strides, y.Strides)
}

// EmptyToAlloc is --empty-tensor-to-alloc-tensor.
var EmptyToAlloc = &pass.Def{
	Name:    "empty-tensor-to-alloc-tensor",
	Summary: "Turn each tensor.empty into a bufferization.alloc_tensor",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if op.Is(tensor.Empty) {
				spec := ir.Spec{Groups: [][]*ir.Value{op.Operands(), nil, nil}, Types: op.ResultTypes()}
				op.ReplaceUses(ir.Before(op).Create(bufferization.AllocTensor, spec).Result(0))
				op.Erase()
			}
		})
		return nil
	},
}
