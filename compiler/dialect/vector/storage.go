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
	if offset, ok := s.offset(indices); ok {
		return s.tensor.At(offset)
	}
	return poison
}

func (s *storage) store(indices []int64, v interp.Value) {
	if s.memref != nil {
		s.x.Store(s.x.Element(s.memref, indices), s.memref.Elem, v)
	} else if offset, ok := s.offset(indices); ok {
		s.tensor.Set(offset, v)
	}
}

// offset returns where an element of the tensor is. MLIR hoists transfers on tensors out of loops that
// may not run, so a lenient reading lets them be out of bounds.
func (s *storage) offset(indices []int64) (offset int, ok bool) {
	offset, ok = s.tensor.Offset(indices)
	isTransfer := s.x.Op.Def.Declares("permutation_map")
	if !ok && (!isTransfer || s.x.Reading() != interp.Lenient) {
		s.x.Undefined("the indices %v are out of bounds for the sizes %v", indices, s.sizes)
	}
	return offset, ok
}

// carry turns a last index that is out of bounds into the indices of the element that it reaches in
// row-major order, if the rows are adjacent. MLIR's passes make loads and gathers that run on in this way.
func (s *storage) carry(indices []int64) {
	last := len(indices) - 1
	if last < 1 || indices[last] >= 0 && indices[last] < s.sizes[last] {
		return
	}
	if s.memref != nil && !slices.Equal(s.memref.Strides, ir.RowMajorStrides(s.sizes)) {
		return
	}
	for i := last; i > 0 && s.sizes[i] > 0; i-- {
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
