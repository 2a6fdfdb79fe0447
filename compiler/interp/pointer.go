package interp

import (
	endian "encoding/binary"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// LoadThrough is the meaning of an operation that reads its result from the address in operand 0.
var LoadThrough ir.Meaning = instructions(func(c *compiler, op *ir.Op) {
	t := op.Type()
	bytes := c.wordBytes(t)
	c.do(op, func(x Step) {
		address := x.defined(0).Bits
		if bits, ok := x.loadWord(address, bytes); ok {
			x.Out(0, Value{Bits: bits})
		} else {
			x.Out(0, x.Load(address, t))
		}
	}).shortcut = &pointerAccess{}
})

// StoreThrough is the meaning of an operation that writes one operand to the address in another.
func StoreThrough(value, pointer int) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		t := op.Operand(value).Type()
		bytes := c.wordBytes(t)
		c.do(op, func(x Step) {
			if address := x.defined(pointer).Bits; !x.storeWord(address, bytes, &x.slots[x.in[value]]) {
				x.Store(address, t, x.In(value))
			}
		}).shortcut = &pointerAccess{store: true, pointer: pointer, value: value}
	})
}

// Displace is the meaning of an operation that adds to the address in operand 0 an offset, and each
// other operand times its scale. Those are signed integers of at most 64 bits.
func Displace(offset int64, scales []int64) ir.Meaning {
	return instructions(func(c *compiler, op *ir.Op) {
		from, to := c.slot(op.Operand(0)), c.slot(op.Result(0))
		step := func(index slot, width int, scale int64) {
			c.emit(instr{code: displace, dst: to, a: from, b: index, width: uint8(width), scale: uint64(scale)})
			from = to
		}
		if offset != 0 || len(scales) == 0 {
			step(Code{c, op}.Constant(ir.I64, Value{Bits: 1}).slot, 64, offset)
		}
		for i, scale := range scales {
			step(c.slot(op.Operand(i+1)), c.Width(op.Operand(i+1).Type()), scale)
		}
	})
}

// wordBytes returns the size of a little-endian scalar that fills 1, 2, 4 or 8 bytes, and 0 for any
// other type.
func (m *Machine) wordBytes(t ir.Type) uint8 {
	switch t.(type) {
	case *ir.ComplexType, *ir.VectorType, layout.Aggregate:
		return 0
	}
	width := m.storedWidth(t)
	if m.layout.BigEndian || width != 8*wordSize(width) || width > 64 || width != m.Width(t) {
		return 0
	}
	return uint8(width / 8)
}

// wordAt returns where some bytes are, or nil if they are not all in a live allocation.
func (m *memory) wordAt(address Address, size uint8) (a *allocation, offset uint64) {
	number, offset := address>>offsetBits-1, address&(1<<offsetBits-1)-offsetBias
	if number >= uint64(len(m.allocations)) {
		return nil, 0
	}
	a = m.allocations[number]
	if offset >= offsetBias || offset+uint64(size) > uint64(len(a.data)) {
		return nil, 0
	}
	return a, offset
}

// loadWord is the usual case of Load. It reports false for any other, such as poison or an error.
func (m *memory) loadWord(address Address, size uint8) (bits uint64, ok bool) {
	switch a, at := m.wordAt(address, size); {
	case a == nil || size == 0 || !a.isDefined(int64(at), int64(size)):
		return 0, false
	case size == 8:
		return endian.LittleEndian.Uint64(a.data[at:]), true
	case size == 4:
		return uint64(endian.LittleEndian.Uint32(a.data[at:])), true
	case size == 2:
		return uint64(endian.LittleEndian.Uint16(a.data[at:])), true
	default:
		return uint64(a.data[at]), true
	}
}

// storeWord is the usual case of Store. It does nothing and reports false for any other.
func (m *memory) storeWord(address Address, size uint8, v *Value) bool {
	a, at := m.wordAt(address, size)
	switch {
	case a == nil || size == 0 || a.lifetime == ReadOnly || a.boxes != nil || v.Poison || v.Ref != nil:
		return false
	case size == 8:
		endian.LittleEndian.PutUint64(a.data[at:], v.Bits)
	case size == 4:
		endian.LittleEndian.PutUint32(a.data[at:], uint32(v.Bits))
	case size == 2:
		endian.LittleEndian.PutUint16(a.data[at:], uint16(v.Bits))
	default:
		a.data[at] = byte(v.Bits)
	}
	a.define(int64(at), int64(size))
	return true
}

// Part is the meaning of an operation that gives the part of operand 0 at a position in nested
// aggregates.
func Part(position []int64) ir.Meaning {
	return Moves(1, Do(func(x Step) {
		v := x.In(0)
		for _, i := range position {
			v = v.Elem(int(i))
		}
		x.Out(0, v)
	}))
}
