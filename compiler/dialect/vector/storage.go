package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// storage is the memref or the tensor that a running operation reads or writes.
type storage struct {
	x      interp.Step
	sizes  []int64
	memref *interp.MemRef // nil for a tensor
	tensor *interp.Array
}

// readable returns the storage in an operand.
func readable(x interp.Step, operand int) storage {
	if ir.IsMemRef(x.Op.Operand(operand).Type()) {
		memref := x.MemRef(operand)
		return storage{x: x, sizes: memref.Sizes, memref: memref}
	}
	tensor := x.Array(operand)
	return storage{x: x, sizes: tensor.Shape, tensor: tensor}
}

// writable is like readable, but for a tensor it sets the operation's result and returns that.
func writable(x interp.Step, operand int) storage {
	if ir.IsMemRef(x.Op.Operand(operand).Type()) {
		return readable(x, operand)
	}
	if x.Op.NumResults() == 0 || x.Op.Type() != x.Op.Operand(operand).Type() {
		x.Unsupported("'%s' must give a tensor of the type that it writes to", x.Op.Name())
	}
	tensor := x.Update(operand)
	return storage{x: x, sizes: tensor.Shape, tensor: tensor}
}

func (s *storage) load(indices []int64) interp.Value {
	if s.memref != nil {
		return s.x.Load(s.x.Element(s.memref, indices), s.memref.Elem)
	}
	return s.tensor.At(s.offset(indices))
}

func (s *storage) store(indices []int64, v interp.Value) {
	if s.memref != nil {
		s.x.Store(s.x.Element(s.memref, indices), s.memref.Elem, v)
	} else {
		s.tensor.Set(s.offset(indices), v)
	}
}

func (s *storage) offset(indices []int64) int {
	offset, ok := s.tensor.Offset(indices)
	if !ok {
		s.x.Undefined("the indices %v are out of bounds for the sizes %v", indices, s.sizes)
	}
	return offset
}

// carry turns a last index that is out of bounds into the indices of the element that it reaches in
// row-major order, if the rows are adjacent. MLIR's vectorizer gathers from several rows in this way.
func (s *storage) carry(indices []int64) {
	if s.memref != nil && !slices.Equal(s.memref.Strides, ir.RowMajorStrides(s.sizes)) {
		return
	}
	for i := len(indices) - 1; i > 0 && s.sizes[i] > 0; i-- {
		rows, rest := indices[i]/s.sizes[i], indices[i]%s.sizes[i]
		if rest < 0 {
			rows, rest = rows-1, rest+s.sizes[i]
		}
		indices[i] = rest
		indices[i-1] += rows
	}
}

// plainTransfer describes a transfer with no mask whose vector lies along the base's last dimensions.
func plainTransfer(op *ir.Op) *interp.Access {
	t := TransferOf(op)
	if t.Mask != nil || op.Parent() != nil && op.Parent().Is(Mask) || !isMinorIdentity(ir.AttrAs[*affinemap.Map](op, "permutation_map")) {
		return nil
	}
	if t.Base != op.Operand(0) {
		return &interp.Access{Store: true, Container: 1, FirstIndex: 2}
	}
	return &interp.Access{FirstIndex: 1}
}
