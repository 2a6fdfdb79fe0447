package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// LoadThrough is the meaning of an operation that reads its result from the address in operand 0.
var LoadThrough ir.Meaning = Do(func(x Step) { x.Out(0, x.Load(x.Defined(0).Bits, x.Op.Type())) })

// StoreThrough is the meaning of an operation that writes operand 0 to the address in operand 1.
var StoreThrough ir.Meaning = Do(func(x Step) { x.Store(x.Defined(1).Bits, x.Op.Operand(0).Type(), x.In(0)) })

// Displace is the meaning of an operation that adds to the address in operand 0 an offset, and each
// other operand times its scale. Those are signed integers of at most 64 bits.
func Displace(offset int64, scales []int64) ir.Meaning {
	return Do(func(x Step) {
		at := Value{Bits: x.In(0).Bits + uint64(offset), Poison: x.In(0).Poison}
		for i, scale := range scales {
			index := x.In(i + 1)
			at.Bits += uint64(scale * num.SignExtend(index.Bits, uint(x.Width(x.Op.Operand(i+1).Type()))))
			at.Poison = at.Poison || index.Poison
		}
		x.Out(0, at)
	})
}

// Part is the meaning of an operation that gives the part of operand 0 at a position in nested
// aggregates.
func Part(position []int64) ir.Meaning {
	return Do(func(x Step) {
		v := x.In(0)
		for _, i := range position {
			v = v.Elem(int(i))
		}
		x.Out(0, v)
	})
}
