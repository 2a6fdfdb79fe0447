package interp

import "github.com/mlirtest/mlirtest/compiler/ir"

// LoadElement is the meaning of an operation that reads its result from the memref in operand 0, at
// the indices in the operands from firstIndex on.
func LoadElement(firstIndex int) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		t := op.Type()
		size, bytes := c.SizeOf(t), c.wordBytes(t)
		c.do(op, func(x Step) {
			address := x.elementAddress(0, firstIndex, size)
			if bits, ok := x.loadWord(address, bytes); ok {
				x.Out(0, Value{Bits: bits})
			} else {
				x.Out(0, x.Load(address, t))
			}
		}).shortcut = &Access{FirstIndex: firstIndex}
	})
}

// StoreElement is the meaning of an operation that writes operand 0 to the memref in operand 1, at
// the indices in the operands from firstIndex on.
func StoreElement(firstIndex int) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		t := op.Operand(0).Type()
		size, bytes := c.SizeOf(t), c.wordBytes(t)
		c.do(op, func(x Step) {
			if address := x.elementAddress(1, firstIndex, size); !x.storeWord(address, bytes, &x.slots[x.in[0]]) {
				x.Store(address, t, x.In(0))
			}
		}).shortcut = &Access{Store: true, Container: 1, FirstIndex: firstIndex}
	})
}

func (x Step) elementAddress(memref, firstIndex int, size int64) Address {
	var buffer [8]int64
	r := x.MemRef(memref)
	return r.Data + Address(x.checkedOffset(r, x.AppendInts(buffer[:0], firstIndex, len(r.Sizes)))*size)
}
