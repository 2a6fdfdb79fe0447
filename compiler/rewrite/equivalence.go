package rewrite

import (
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Equivalent reports whether two operations do the same to the same operands, wherever they came
// from. The operands of a commutative operation may be in another order.
func Equivalent(a, b *ir.Op) bool {
	var pairs pairing
	return pairs.sameOps(a, b)
}

// pairing says which values and blocks within one operation stand for those within another.
type pairing struct{ ir.Mapping }

func (p *pairing) sameOps(a, b *ir.Op) bool {
	if !sameHead(a, b) || !p.sameOperands(a, b) {
		return false
	}
	for i := range a.NumSuccessors() {
		if p.Block(a.Successor(i)) != b.Successor(i) {
			return false
		}
	}
	return slices.EqualFunc(a.Regions(), b.Regions(), p.sameRegions)
}

func (p *pairing) sameOperands(a, b *ir.Op) bool {
	i, n := 0, a.NumOperands()
	for i < n && p.Value(a.Operand(i)) == b.Operand(i) {
		i++
	}
	if i == n || !a.Has(ir.Commutative) {
		return i == n
	}
	surplus := map[*ir.Value]int{}
	for ; i < n; i++ {
		surplus[p.Value(a.Operand(i))]++
		surplus[b.Operand(i)]--
	}
	for _, count := range surplus {
		if count != 0 {
			return false
		}
	}
	return true
}

func (p *pairing) sameRegions(a, b *ir.Region) bool {
	if a.Len() != b.Len() {
		return false
	}
	// Pair everything first, since a value or a block may be used ahead of its definition.
	for x, y := a.Entry(), b.Entry(); x != nil; x, y = x.Next(), y.Next() {
		from, to := definedValues(x), definedValues(y)
		if x.Len() != y.Len() || x.NumArgs() != y.NumArgs() || !slices.Equal(ir.TypesOf(from), ir.TypesOf(to)) {
			return false
		}
		p.MapBlock(x, y)
		p.MapAll(from, to)
	}
	for x, y := a.Entry(), b.Entry(); x != nil; x, y = x.Next(), y.Next() {
		for s, t := x.First(), y.First(); s != nil; s, t = s.Next(), t.Next() {
			if !p.sameOps(s, t) {
				return false
			}
		}
	}
	return true
}

// sameHead compares all but the operands, the successors and the regions' contents.
func sameHead(a, b *ir.Op) bool {
	if a.Def != b.Def && a.Name() != b.Name() || a.NumOperands() != b.NumOperands() ||
		a.NumResults() != b.NumResults() || a.NumSuccessors() != b.NumSuccessors() ||
		len(a.Regions()) != len(b.Regions()) {
		return false
	}
	for i := range a.NumResults() {
		if a.Result(i).Type() != b.Result(i).Type() {
			return false
		}
	}
	return slices.Equal(a.Props(), b.Props()) && a.Discardable() == b.Discardable() && a.OpaqueProps() == b.OpaqueProps()
}

// Hash is equal for [Equivalent] operations. It depends on addresses, so order nothing by it.
func Hash(op *ir.Op) uint64 {
	var around [hashedLevels]*ir.Region
	return uint64(hashOp(op, around[:0]))
}

// hashedLevels is how deep Hash looks into regions. Many conditionals differ only within, but each
// level of a nest is hashed, so to read all of it each time would be quadratic.
const hashedLevels = 6

// hashOp leaves out the operands that the local regions define.
func hashOp(op *ir.Op, local []*ir.Region) hash {
	h, commutative := hashHead(op), op.Has(ir.Commutative)
	for i := range op.NumOperands() {
		switch v := op.Operand(i); {
		case len(local) > 0 && slices.Contains(local, v.Region()):
		case commutative:
			h += hash(0).with(address(v))
		default:
			h = h.with(address(v))
		}
	}
	if len(local) == hashedLevels {
		return h
	}
	for _, region := range op.Regions() {
		for inner := range region.Ops() {
			h = h.with(hashOp(inner, append(local, region)))
		}
	}
	return h
}

func hashHead(op *ir.Op) hash {
	h := address(op.Def)
	if op.Has(ir.Unregistered) {
		h = identity(ir.Str(op.Name()))
	}
	for _, a := range op.Props() {
		h = h.with(identity(a))
	}
	for i := range op.NumResults() {
		h = h.with(identity(op.Result(i).Type()))
	}
	return h.with(address(op.Discardable()))
}

type hash uint64

func (h hash) with(x hash) hash {
	high, low := bits.Mul64(uint64(h^x)+0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
	return hash(high ^ low)
}

func address[T any](p *T) hash { return hash(uintptr(unsafe.Pointer(p))) }

// identity hashes a type or an attribute, of which equal ones are one object.
func identity(interned any) hash {
	if interned == nil {
		return 0
	}
	return hash(reflect.ValueOf(interned).Pointer())
}
