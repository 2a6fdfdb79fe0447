package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Indexer prepares, for one access to a memref, the function that works out its indices. A nil
// Indexer takes the operands that follow the memref.
type Indexer func(op *ir.Op) func(x Step) []int64

// LoadElement is the meaning of an operation that reads its result from the memref in operand 0.
func LoadElement(indexer Indexer) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		t := op.Type()
		e := c.elementOf(op, 0, t, indexer)
		c.do(op, func(x Step) {
			address := e.address(x)
			if bits, ok := x.loadWord(address, e.word); ok {
				x.Out(0, Value{Bits: bits})
			} else {
				x.Out(0, x.Load(address, t))
			}
		})
	})
}

// StoreElement is the meaning of an operation that writes operand 0 to the memref in operand 1.
func StoreElement(indexer Indexer) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		t := op.Operand(0).Type()
		e := c.elementOf(op, 1, t, indexer)
		c.do(op, func(x Step) {
			if address := e.address(x); !x.storeWord(address, e.word, &x.slots[x.in[0]]) {
				x.Store(address, t, x.In(0))
			}
		})
	})
}

// element is what is known of an access to a memref before it runs.
type element struct {
	memref     int // which operand that is
	size       int64
	word       uint8 // see wordBytes
	indexWidth uint
	indices    func(x Step) []int64
}

func (c *compiler) elementOf(op *ir.Op, memref int, t ir.Type, indexer Indexer) *element {
	e := &element{memref: memref, size: c.SizeOf(t), word: c.wordBytes(t), indexWidth: uint(c.layout.IndexWidth)}
	if indexer != nil {
		e.indices = indexer(op)
	}
	return e
}

func (e *element) address(x Step) Address {
	r := x.MemRef(e.memref)
	if e.indices != nil {
		return r.Data + Address(x.checkedOffset(r, e.indices(x))*e.size)
	}
	offset, operands := r.Offset, x.in[e.memref+1:]
	for i, size := range r.Sizes {
		v := &x.slots[operands[i]]
		index := num.SignExtend(v.Bits, e.indexWidth)
		if v.Poison || index < 0 || index >= size { // the general way has the errors
			return x.Element(r, x.AppendInts(nil, e.memref+1, len(r.Sizes)))
		}
		offset += index * r.Strides[i]
	}
	return r.Data + Address(offset*e.size)
}
