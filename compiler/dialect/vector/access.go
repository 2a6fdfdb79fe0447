package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var (
	readBase    = ir.One("base", ir.AnyMemRef).With(ir.Read)
	writtenBase = ir.One("base", ir.AnyMemRef).With(ir.Write)
	indices     = ir.Many("indices", ir.OnlyIndex)
	aligned     = memref.AccessAttrs[1:]

	fixedMask = &ir.Constraint{Summary: "fixed-length " + maskSummary, Class: ir.VectorClass, Match: func(t ir.Type) bool {
		return isMask(t) && hasDims(t) && isFixed(t)
	}}
)

const (
	maskedLoadFormat = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` " +
		"type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)"
	maskedStoreFormat = "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` " +
		"type($base) `,` type($mask) `,` type($valueToStore)"
)

// Load reads a vector that starts at an element of a memref and lies along its last dimensions.
var Load = &ir.OpDef{
	Name:     "vector.load",
	Operands: []ir.Slot{readBase, indices},
	Results:  []ir.Slot{ir.One("result", anyVector)},
	Attrs:    memref.AccessAttrs,
	Format:   "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
	Verify:   verifyLoad,
	Eval: interp.Accesses(func(*ir.Op) *interp.Access { return &interp.Access{FirstIndex: 1} },
		interp.Do(func(x interp.Step) { runLoad(x, false) })),
}

// Store writes a vector that starts at an element of a memref and lies along its last dimensions.
var Store = &ir.OpDef{
	Name:     "vector.store",
	Operands: []ir.Slot{ir.One("valueToStore", anyVector), writtenBase, indices},
	Attrs:    memref.AccessAttrs,
	Format:   "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
	Verify:   verifyStore,
	Eval: interp.Accesses(func(*ir.Op) *interp.Access { return &interp.Access{Store: true, Container: 1, FirstIndex: 2} },
		interp.Do(func(x interp.Step) { runStore(x, false) })),
	Impls: []any{&interp.Reader{}},
}

// MaskedLoad is a Load of the lanes that are set in a mask. The others come from pass_thru.
var MaskedLoad = &ir.OpDef{
	Name:     "vector.maskedload",
	Operands: []ir.Slot{readBase, indices, ir.One("mask", maskWithDims), ir.One("pass_thru", withDims)},
	Results:  []ir.Slot{ir.One("result", withDims)},
	Attrs:    aligned,
	Format:   maskedLoadFormat,
	Verify:   func(op *ir.Op) error { return verifyMasked(op, "result", "shape", sameShape) },
	Eval:     interp.Do(func(x interp.Step) { runLoad(x, false) }),
}

// MaskedStore is a Store of the lanes that are set in a mask.
var MaskedStore = &ir.OpDef{
	Name:     "vector.maskedstore",
	Operands: []ir.Slot{writtenBase, indices, ir.One("mask", maskWithDims), ir.One("valueToStore", withDims)},
	Attrs:    aligned,
	Format:   maskedStoreFormat,
	Verify:   func(op *ir.Op) error { return verifyMasked(op, "valueToStore", "shape", sameShape) },
	Eval:     interp.Do(func(x interp.Step) { runStore(x, false) }),
}

// ExpandLoad is like MaskedLoad, but the lanes that are set in each row read adjacent elements.
var ExpandLoad = &ir.OpDef{
	Name:     "vector.expandload",
	Operands: []ir.Slot{readBase, indices, ir.One("mask", fixedMask), ir.One("pass_thru", withDims)},
	Results:  []ir.Slot{ir.One("result", withDims)},
	Attrs:    aligned,
	Format:   maskedLoadFormat,
	Verify:   func(op *ir.Op) error { return verifyMasked(op, "result", "dim", sameOuterSize) },
	Eval:     interp.Do(func(x interp.Step) { runLoad(x, true) }),
}

// CompressStore is like MaskedStore, but the lanes that are set in each row write adjacent elements.
var CompressStore = &ir.OpDef{
	Name:     "vector.compressstore",
	Operands: []ir.Slot{writtenBase, indices, ir.One("mask", fixedMask), ir.One("valueToStore", withDims)},
	Attrs:    aligned,
	Format:   maskedStoreFormat,
	Verify:   func(op *ir.Op) error { return verifyMasked(op, "valueToStore", "dim", sameOuterSize) },
	Eval:     interp.Do(func(x interp.Step) { runStore(x, true) }),
}

func sameOuterSize(a, b ir.Type) bool { return outerSize(a) == outerSize(b) }

// MovedType returns the type of the vector that an operation reads from its base or writes to it.
func MovedType(op *ir.Op) *ir.VectorType {
	if _, writes := op.Def.Part("valueToStore"); writes {
		return op.Get("valueToStore").Type().(*ir.VectorType)
	}
	return op.Type().(*ir.VectorType)
}

// optionalOperand returns the position of the operand with that name, or -1 if the operation does
// not have it or does not declare it.
func optionalOperand(op *ir.Op, name string) int {
	if part, ok := op.Def.Part(name); ok {
		if start, n := op.Span(part.Index); n > 0 {
			return start
		}
	}
	return -1
}

// accessErrors has the messages in which a load and a store differ.
type accessErrors struct{ rank, vector, element string }

func verifyLoad(op *ir.Op) error {
	return verifyAccess(op, accessErrors{
		rank:    "destination memref has lower rank than the result vector",
		vector:  "base memref and result vector types should match",
		element: "base and result element types should match",
	})
}

func verifyStore(op *ir.Op) error {
	return verifyAccess(op, accessErrors{
		rank:    "source memref has lower rank than the vector to store",
		vector:  "base memref and valueToStore vector types should match",
		element: "base and valueToStore element type should match",
	})
}

func verifyAccess(op *ir.Op, wrong accessErrors) error {
	base, vector := memref.TypeOf(op.Get("base")), MovedType(op)
	strides, _, strided := base.Strides()
	adjacent := strided && (len(strides) == 0 || strides[len(strides)-1] == 1)
	switch elem := base.Elem(); {
	case !adjacent && (laneCount(vector) != 1 || vector.IsScalable()):
		return op.Errorf("most minor memref dim must have unit stride")
	case ir.Rank(base) < ir.Rank(vector):
		return op.Errorf("%s", wrong.rank)
	case ir.IsVector(elem) && elem != vector:
		return op.Errorf("%s", wrong.vector)
	case !ir.IsVector(elem) && elem != vector.Elem():
		return op.Errorf("%s", wrong.element)
	}
	return verifyIndexCount(op, "indices")
}

// verifyIndexCount checks that a slot has an index for each dimension of the base.
func verifyIndexCount(op *ir.Op, slot string) error {
	rank := max(ir.Rank(op.Get("base").Type()), 0)
	if _, n := op.GroupSpan(slot); n != rank {
		return op.Errorf("requires %d indices", rank)
	}
	return nil
}

// verifyElements checks that the base has the moved vector's elements and as many dimensions as a
// slot has indices. Moved names the vector.
func verifyElements(op *ir.Op, moved, slot string) error {
	if ir.ElemOrSelf(op.Get("base").Type()) != MovedType(op).Elem() {
		return op.Errorf("base and %s element type should match", moved)
	}
	return verifyIndexCount(op, slot)
}

// verifyMasked checks a masked access. Moved names its vector, and what names the part of its shape
// that agree compares with the mask's.
func verifyMasked(op *ir.Op, moved, what string, agree func(a, b ir.Type) bool) error {
	if err := verifyElements(op, moved, "indices"); err != nil {
		return err
	}
	if !agree(MovedType(op), op.Get("mask").Type()) {
		return op.Errorf("expected %s %s to match mask %s", moved, what, what)
	}
	return verifyPassThru(op)
}

func verifyPassThru(op *ir.Op) error {
	if at := optionalOperand(op, "pass_thru"); at >= 0 && op.Operand(at).Type() != op.Type() {
		return op.Errorf("expected pass_thru of same type as result type")
	}
	return nil
}

func runLoad(x interp.Step, packed bool) {
	base := readable(x, 0)
	if base.memref.Elem == x.Op.Type() {
		x.Out(0, base.load(x.Ints("indices")))
		return
	}
	result := startResult(x)
	eachAdjacent(x, &base, result.Shape, packed, func(lane int, at []int64) { result.Set(lane, base.load(at)) })
}

func runStore(x interp.Step, packed bool) {
	base, stored := readable(x, optionalOperand(x.Op, "base")), optionalOperand(x.Op, "valueToStore")
	if base.memref.Elem == x.Op.Operand(stored).Type() {
		base.store(x.Ints("indices"), x.In(stored))
		return
	}
	value := x.Array(stored)
	eachAdjacent(x, &base, value.Shape, packed, func(lane int, at []int64) { base.store(at, value.At(lane)) })
}

// startResult sets the result of a load to a copy of any pass_thru, and returns it.
func startResult(x interp.Step) *interp.Array {
	result := newResult(x, 0)
	if at := optionalOperand(x.Op, "pass_thru"); at >= 0 {
		result.CopyFrom(0, x.Array(at), 0, result.Len())
	}
	return result
}

// lanewiseOperand returns the named operand, which must have a lane for each of the moved vector's,
// or nil if there is no such operand.
func lanewiseOperand(x interp.Step, name string, shape []int64) *interp.Array {
	at := optionalOperand(x.Op, name)
	if at < 0 {
		return nil
	}
	array := x.Array(at)
	if !slices.Equal(array.Shape, shape) {
		x.Undefined("'%s' has the shape %v, and the vector %v", name, array.Shape, shape)
	}
	return array
}

// eachAdjacent visits each active lane of a vector that lies along the base's last dimensions, with
// the indices of its element. If packed, the active lanes of a row take adjacent elements.
func eachAdjacent(x interp.Step, base *storage, shape []int64, packed bool, visit func(lane int, at []int64)) {
	start, mask := x.Ints("indices"), lanewiseOperand(x, "mask", shape)
	// A masked vector may have more dimensions than the base, which then has size 1 along them.
	extra := max(len(shape)-len(start), 0)
	start = append(make([]int64, extra), start...)
	leading := len(start) - len(shape)
	at, lane, taken, last := slices.Clone(start), 0, int64(0), len(shape)-1
	interp.EachIndex(shape, func(position []int64) {
		copy(at, start)
		for i, n := range position {
			at[leading+i] += n
		}
		if packed {
			if position[last] == 0 {
				taken = 0
			}
			at[leading+last] = start[leading+last] + taken
		}
		if isActive(x, mask, lane) {
			if slices.ContainsFunc(at[:extra], func(index int64) bool { return index != 0 }) {
				x.Undefined("lane %d is out of bounds", lane)
			}
			base.carry(at[extra:])
			visit(lane, at[extra:])
			taken++
		}
		lane++
	})
}
