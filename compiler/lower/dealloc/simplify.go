package dealloc

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Simplification is --buffer-deallocation-simplification.
var Simplification = &pass.Def{
	Name:    "buffer-deallocation-simplification",
	Title:   "BufferDeallocationSimplificationPass",
	Summary: "Spare each bufferization.dealloc the comparisons of addresses whose outcome is known",
	Run: func(_ *pass.Run, root *ir.Op) error {
		root.Walk(func(op *ir.Op) {
			if op.Is(bufferization.Dealloc) {
				simplifyDealloc(op)
			}
		})
		return nil
	},
}

// simplifyDealloc drops each memref that is sure not to be freed, gives one that shares no buffer an
// operation of its own, and retains only what may share a buffer with the rest.
func simplifyDealloc(op *ir.Op) {
	b, retained, conditions := ir.Before(op), op.Group("retained"), op.Group("conditions")
	handedOver := make([][]*ir.Value, len(retained)) // for each result, the conditions that make it true
	var candidates []owner
	for i, v := range op.Group("memrefs") {
		if n, known := conditions[i].ConstInt(); known && n == 0 {
			continue
		}
		heirs, known := viewsAmong(retained, v)
		if !known || len(heirs) == 0 {
			candidates = append(candidates, owner{v, conditions[i]})
			continue
		}
		for _, heir := range heirs {
			handedOver[heir] = append(handedOver[heir], conditions[i])
		}
	}
	for _, group := range separately(candidates) {
		var memrefs, flags, rivals []*ir.Value
		var places []int
		for _, o := range group {
			memrefs, flags = append(memrefs, o.memref), append(flags, o.flag)
		}
		for i, v := range retained {
			if slices.ContainsFunc(memrefs, func(other *ir.Value) bool { return memref.MayOverlap(v, other) }) {
				rivals, places = append(rivals, v), append(places, i)
			}
		}
		smaller := b.Create(bufferization.Dealloc, ir.Spec{Groups: [][]*ir.Value{memrefs, flags, rivals}})
		for i, place := range places {
			handedOver[place] = append(handedOver[place], smaller.Result(i))
		}
	}
	for i, reasons := range handedOver {
		op.Result(i).ReplaceUses(anyOf(b, reasons))
	}
	op.Erase()
}

// viewsAmong returns the places of the memrefs that have v's buffer, and whether no other may have it.
func viewsAmong(memrefs []*ir.Value, v *ir.Value) (places []int, known bool) {
	for i, other := range memrefs {
		if memref.BehindViews(other) == memref.BehindViews(v) {
			places = append(places, i)
		} else if memref.MayOverlap(other, v) {
			return nil, false
		}
	}
	return places, true
}

// separately returns a group for each owner whose buffer no other may have, and then one with the rest.
func separately(owners []owner) (groups [][]owner) {
	var rest []owner
	for i, o := range owners {
		mayShare := func(other owner) bool { return memref.MayOverlap(o.memref, other.memref) }
		if slices.ContainsFunc(owners[:i], mayShare) || slices.ContainsFunc(owners[i+1:], mayShare) {
			rest = append(rest, o)
		} else {
			groups = append(groups, []owner{o})
		}
	}
	if rest != nil {
		groups = append(groups, rest)
	}
	return groups
}

func anyOf(b *ir.Builder, conditions []*ir.Value) *ir.Value {
	if len(conditions) == 0 {
		return arith.NewBool(b, false)
	}
	result := conditions[0]
	for _, condition := range conditions[1:] {
		result = b.New(arith.OrI, result, condition)
	}
	return result
}
