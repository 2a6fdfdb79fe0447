package llvm

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// addVectorMeanings adds the intrinsics that work across the lanes of a vector.
func addVectorMeanings(meanings map[string]ir.Meaning) {
	for kind := range strings.FieldsSeq("add and mul or smax smin umax umin xor fadd fmul fmax fmin fmaximum fminimum") {
		meanings["vector.reduce."+kind] = reduction(kind)
	}
	for kind := range strings.FieldsSeq("add and mul or smax smin umax umin xor fadd fmul fmax fmin") {
		meanings["vp.reduce."+kind] = predicatedReduction(kind)
	}
	for kind := range strings.FieldsSeq("add and mul or smax smin sub umax umin xor fadd fmul fsub") {
		meanings["vp."+kind] = predicatedBinary(kind)
	}
	meanings["matrix.multiply"], meanings["matrix.transpose"] = interp.PerOp(matrixProduct), eachLane(transposedLane)
	meanings["stepvector"] = eachLane(func(x interp.Step, i int) interp.Value { return x.FromInt(x.Op.Type(), int64(i)) })
	meanings["get.active.lane.mask"] = eachLane(func(x interp.Step, i int) interp.Value {
		base, n := x.Defined(0).Bits, x.Defined(1).Bits
		return interp.FromBool(base < n && uint64(i) < n-base)
	})
	meanings["vector.interleave2"] = eachLane(func(x interp.Step, i int) interp.Value { return x.In(i % 2).Elem(i / 2) })
	meanings["vector.extract"] = eachLane(func(x interp.Step, i int) interp.Value { return laneOr(x, 0, i+firstLane(x, x.Op.Type()), poison) })
	meanings["vector.insert"] = eachLane(func(x interp.Step, i int) interp.Value {
		return laneOr(x, 1, i-firstLane(x, x.Op.Operand(1).Type()), x.In(0).Elem(i))
	})
	meanings["vector.deinterleave2"] = only(givesHalves, interp.Do(deinterleave))
	meanings["masked.load"], meanings["masked.gather"] = maskedLoad(false), maskedLoad(false)
	meanings["masked.store"], meanings["masked.scatter"] = maskedStore(false), maskedStore(false)
	meanings["masked.expandload"], meanings["masked.compressstore"] = maskedLoad(true), maskedStore(true)
}

var poison = interp.Value{Poison: true}

// firstLane returns where a part of type t starts in a vector. A scalable part's position is scaled too.
func firstLane(x interp.Step, t ir.Type) int {
	if ir.IsScalable(t) {
		return int(x.Op.Int("pos") * x.VScale())
	}
	return int(x.Op.Int("pos"))
}

// halfOf returns the type of a vector with half the lanes, or nil if there is none.
func halfOf(t ir.Type) ir.Type {
	half, err := shuffledType(t, lanes(t)/2)
	if err != nil || lanes(t)%2 != 0 {
		return nil
	}
	return half
}

func givesHalves(op *ir.Op) bool {
	half := halfOf(op.Operand(0).Type())
	return half != nil && isPair(op.Type(), half, half)
}

func deinterleave(x interp.Step) {
	half := halfOf(x.Op.Operand(0).Type())
	everyOther := func(first int) interp.Value {
		return compose(x.Machine, half, runLanes(x, half), func(i int) interp.Value { return x.In(0).Elem(2*i + first) })
	}
	x.Out(0, interp.Fields(everyOther(0), everyOther(1)))
}

// eachLane is the meaning of an intrinsic that gives a vector.
func eachLane(lane func(x interp.Step, i int) interp.Value) ir.Meaning {
	return only(func(op *ir.Op) bool { return isVector(op.Type()) }, interp.Do(func(x interp.Step) {
		x.Out(0, compose(x.Machine, x.Op.Type(), runLanes(x, x.Op.Type()), func(i int) interp.Value { return lane(x, i) }))
	}))
}

// laneOr returns lane i of an operand, or the fallback if there is no such lane or operand.
func laneOr(x interp.Step, operand, i int, fallback interp.Value) interp.Value {
	if operand >= x.Op.NumOperands() || i < 0 || i >= runLanes(x, x.Op.Operand(operand).Type()) {
		return fallback
	}
	return x.In(operand).Elem(i)
}

// reduction combines the lanes of the last operand in order, after the first if there are two.
func reduction(kind string) ir.Meaning {
	run := interp.Prepare(func(op *ir.Op) interp.Do {
		combine, last := combiner(kind, op.Type()), op.NumOperands()-1
		return func(x interp.Step) {
			total := x.In(0)
			for i, vector := 0, x.Array(last); i < vector.Len(); i++ {
				if i == 0 && last == 0 {
					total = vector.At(0)
				} else {
					total = combine(total, vector.At(i))
				}
			}
			x.Out(0, total)
		}
	})
	combine := func(l *interp.Lanes) []interp.Lane {
		var kernel any
		last := l.Op.NumOperands() - 1
		vector := l.Op.Operand(last).Type()
		switch onInts, onFloats := combiningKernels(kind); {
		case ir.ElemOrSelf(vector) != l.Op.Type() || ir.ElemOrSelf(l.Op.Operand(0).Type()) != l.Op.Type() || ir.Rank(vector) != 1:
			return nil
		case onFloats != nil && ir.IsFloat(l.Op.Type()):
			kernel = onFloats
		case onInts != nil && ir.IsInt(l.Op.Type()):
			kernel = onInts
		}
		total := l.Operand(0, 0)
		for i := 1 - last; i < int(l.ShapeOf(vector)[0]); i++ {
			total = l.Apply(kernel, total, l.Operand(last, i))
		}
		return []interp.Lane{total}
	}
	return only(func(op *ir.Op) bool { return ir.IsIntOrFloat(op.Type()) }, interp.Combines(combine, run))
}

// eachActive visits the lanes of a vector of type t that a mask selects, with their addresses. The
// mask is the operand after the address, which is a vector of pointers or that of the first lane.
// If packed, the active lanes are adjacent in memory.
func eachActive(x interp.Step, t ir.Type, address int, packed bool, visit func(lane int, at interp.Address)) {
	active, size := 0, x.SizeOf(ir.ElemOrSelf(t))
	for i := range runLanes(x, t) {
		on, base, offset := laneOr(x, address+1, i, poison), x.In(address), i
		if ir.IsVector(x.Op.Operand(address).Type()) {
			base, offset = base.Elem(i), 0
		} else if packed {
			offset = active
		}
		if on.Poison || on.Bits != 0 && base.Poison {
			x.Undefined("the mask or the address of lane %d is poison", i)
		}
		if on.Bits != 0 {
			visit(i, base.Bits+interp.Address(int64(offset)*size))
			active++
		}
	}
}

func maskedLoad(packed bool) ir.Meaning {
	return only(func(op *ir.Op) bool { return isVector(op.Type()) }, interp.Do(func(x interp.Step) {
		t := x.Op.Type()
		loaded := compose(x.Machine, t, runLanes(x, t), func(i int) interp.Value { return laneOr(x, 2, i, poison) })
		eachActive(x, t, 0, packed, func(lane int, at interp.Address) {
			loaded.Ref.(*interp.Array).Set(lane, x.Load(at, ir.ElemOrSelf(t)))
		})
		x.Out(0, loaded)
	}))
}

func maskedStore(packed bool) ir.Meaning {
	return interp.Do(func(x interp.Step) {
		t := x.Op.Operand(0).Type()
		eachActive(x, t, 1, packed, func(lane int, at interp.Address) { x.Store(at, ir.ElemOrSelf(t), x.In(0).Elem(lane)) })
	})
}

// transposedLane gives a lane of the transpose of a matrix. LLVM's matrices are in column-major order.
func transposedLane(x interp.Step, lane int) interp.Value {
	rows, columns := int(x.Op.Int("rows")), max(int(x.Op.Int("columns")), 1)
	return laneOr(x, 0, lane%columns*rows+lane/columns, poison)
}

func matrixProduct(op *ir.Op) ir.Meaning {
	rows, inner, columns := int(op.Int("lhs_rows")), int(op.Int("lhs_columns")), int(op.Int("rhs_columns"))
	elem := ir.ElemOrSelf(op.Type())
	for i, t := range append(op.OperandTypes(), op.Type()) {
		want := [...]int{rows * inner, inner * columns, rows * columns}[i]
		if ir.ElemOrSelf(t) != elem || !ir.IsIntOrFloat(elem) || ir.IsScalable(t) || rows <= 0 || lanes(t) != want {
			return nil
		}
	}
	add, multiply := combiner("add", elem), combiner("mul", elem)
	if ir.IsFloat(elem) {
		add, multiply = combiner("fadd", elem), combiner("fmul", elem)
	}
	return interp.Do(func(x interp.Step) {
		x.Out(0, compose(x.Machine, op.Type(), rows*columns, func(lane int) interp.Value {
			term := func(k int) interp.Value {
				return multiply(x.In(0).Elem(k*rows+lane%rows), x.In(1).Elem(lane/rows*inner+k))
			}
			x.Charge(int64(inner))
			total := term(0)
			for k := 1; k < inner; k++ {
				total = add(total, term(k))
			}
			return total
		}))
	})
}
