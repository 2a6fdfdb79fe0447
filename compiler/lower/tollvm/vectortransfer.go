package tollvm

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// transfer builds a vector.Transfer. A row that is out of bounds is an access with no lane set.
type transfer struct {
	vector.Transfer
	*vectorMemory
	own, outer *looped     // the masks
	room       []*ir.Value // for each of Dims that may overrun, how many elements there are from the start
	lanes      *ir.Value   // those of the last dimension that are in bounds, or nil for all
	padding    *ir.Value   // as a row
	paddings   *rows       // instead, if the memref's elements are vectors
}

func buildTransfer(l *lowering, op vectorOp) ([]*ir.Value, error) {
	m, err := l.memoryOf(op, "indices")
	if err != nil {
		return nil, err
	}
	t := transfer{Transfer: vector.TransferOf(op.Op), vectorMemory: m}
	if !t.MovesElements() {
		return nil, errors.New("its vector is not made of its memref's elements")
	}
	rank := t.Vector.Rank()
	t.own, t.outer = loopedOver(l.rowsOf(t.Mask), t.MaskDims(), rank), loopedOver(l.rowsOf(op.mask), t.MaskDims(), rank)
	t.room = make([]*ir.Value, len(t.Dims))
	for i, dim := range t.Dims {
		if !t.MayOverrun(i) {
			continue
		}
		if l.cStyle && m.t.Shape()[dim] == ir.Dynamic {
			return nil, errors.New("the size of its memref is not known")
		}
		t.room[i] = l.New(llvm.Sub, l.staticOr(m.t.Shape()[dim], m.base, sizesField, int64(dim)), m.indices[dim])
		if i == rank-1 {
			t.lanes = l.lanesBelow(m.row, t.room[i])
		}
	}
	passthru := l.rowsOf(op.passthru)
	return m.eachRow(func(i int, position []int64) *ir.Value {
		iteration := append(slices.Clip(position), 0)[:rank]
		row := t.moveRow(i, iteration)
		if passthru == nil {
			return row
		}
		return l.choose(t.spread(t.outer.along(t.maskLoop(), t.accessed(), iteration)), row, passthru.row(i))
	})
}

// repeats reports whether each row is one element of the memref in every lane.
func (t *transfer) repeats() bool {
	return t.Vector.Rank() > 0 && len(t.Dims) == t.Vector.Rank() && t.Dims[len(t.Dims)-1] == vector.Broadcasted
}

// maskLoop returns the vector's dimension that a row of the mask runs along, or -1.
func (t *transfer) maskLoop() int { return t.Vector.Rank() - 1 }

// accessed returns the type of what is read from memory or written to it for each row.
func (t *transfer) accessed() *ir.VectorType {
	if t.repeats() {
		return fixedRow(1, t.row.Elem())
	}
	return t.row
}

// spread turns a row like accessed into one of the vector's length.
func (t *transfer) spread(v *ir.Value) *ir.Value {
	if !t.repeats() {
		return v
	}
	return t.repeat(withElem(t.row, ir.ElemOrSelf(v.Type())), lane{row: v})
}

// moveRow reads or writes the row that starts at an iteration over the vector's dimensions.
func (t *transfer) moveRow(i int, iteration []int64) *ir.Value {
	accessed, leading := t.accessed(), iteration[:min(len(t.Dims), max(len(iteration)-1, 0))]
	var inBounds *ir.Value
	for dim, at := range leading {
		if t.room[dim] != nil {
			inBounds = t.both(inBounds, t.compare(num.SLT, t.index(at), t.room[dim]))
		}
	}
	mask := t.both(t.outer.along(t.maskLoop(), accessed, iteration), t.own.along(t.maskLoop(), accessed, iteration))
	if mask != nil && t.lanes != nil {
		mask = t.New(llvm.Freeze, mask) // a lane that is out of bounds may have poison for its mask
	}
	mask = t.both(t.lanes, mask)
	maskType := withElem(accessed, ir.I1)
	if inBounds != nil {
		if mask == nil {
			mask = t.integer(maskType, 1)
		}
		mask = t.choose(inBounds, mask, t.zeros(maskType))
	}
	address := t.addressAt(t.Dims, leading)
	if len(t.Dims) < len(iteration) {
		address = t.within(address, iteration[len(t.Dims):len(iteration)-1])
	} else if len(t.Dims) > 0 {
		address = t.rowAddress(address, t.Dims[len(t.Dims)-1])
	}
	if t.stored != nil {
		return t.access(i, accessed, address, mask, nil)
	}
	var padding *ir.Value
	if mask != nil {
		padding = t.paddingRow(i)
	}
	return t.spread(t.access(i, accessed, address, mask, padding))
}

func (t *transfer) paddingRow(i int) *ir.Value {
	padding := t.op.Get("padding")
	if ir.IsVector(padding.Type()) {
		if t.paddings == nil {
			t.paddings = t.rowsOf(padding)
		}
		return t.paddings.row(i % len(t.paddings.found))
	}
	if t.padding == nil {
		t.padding = t.splat(t.accessed(), t.r.Value(padding))
	}
	return t.padding
}
