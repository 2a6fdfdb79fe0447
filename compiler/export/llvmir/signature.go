package llvmir

import (
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// The dialect leaves many types of an intrinsic free, as MLIR's does. This file has what LLVM asks of them.

// use is one call of an intrinsic.
type use struct {
	*ir.Op
	in  []ir.Type
	out ir.Type // nil if it has no result
}

// A requirement holds for every use of some intrinsics.
type requirement struct {
	names string // a name that ends in * stands for all that start so
	must  string // completes "it must"
	holds func(use) bool
}

func (b *body) checkIntrinsic(op *ir.Op, name string) {
	u := use{Op: op, in: op.OperandTypes()}
	if op.NumResults() > 0 {
		u.out = op.Type()
	}
	for _, r := range requirementsByName()[name] {
		if !r.holds(u) {
			b.refuse("'%s' must %s", op.Name(), r.must)
		}
	}
}

var requirementsByName = sync.OnceValue(func() map[string][]requirement {
	table := map[string][]requirement{}
	for _, r := range slices.Concat(resultRequirements(), operandRequirements(), vectorRequirements()) {
		for pattern := range strings.FieldsSeq(r.names) {
			prefix, isFamily := strings.CutSuffix(pattern, "*")
			if !isFamily {
				table[pattern] = append(table[pattern], r)
				continue
			}
			for _, def := range llvm.Dialect.Ops() {
				if name, ok := strings.CutPrefix(def.Name, llvm.IntrinsicPrefix); ok && strings.HasPrefix(name, prefix) {
					table[name] = append(table[name], r)
				}
			}
		}
	}
	return table
})

const (
	withOverflow = "sadd.with.overflow ssub.with.overflow smul.with.overflow uadd.with.overflow usub.with.overflow umul.with.overflow"
	// predicatedArithmetic are the vp intrinsics whose operands and result have one type.
	predicatedArithmetic = `vp.add vp.and vp.ashr vp.lshr vp.mul vp.or vp.sdiv vp.shl vp.smax vp.smin vp.srem vp.sub vp.udiv
		vp.umax vp.umin vp.urem vp.xor vp.fadd vp.fdiv vp.fmul vp.frem vp.fsub vp.fma vp.fmuladd vp.fneg`
	constrained = "experimental.constrained."
)

func resultRequirements() []requirement {
	gives := func(t ir.Type) func(use) bool { return func(u use) bool { return u.out == t } }
	lanesOf := func(is func(ir.Type) bool) func(use) bool {
		return func(u use) bool { return is(ir.ElemOrSelf(u.out)) && llvm.SameLanes(u.in[0], u.out) }
	}
	return []requirement{
		{"abs ldexp powi threadlocal.address", "give the type of its first operand", func(u use) bool { return u.out == u.in[0] }},
		{"vscale coro.align coro.size", "give an integer", func(u use) bool { return ir.IsInt(u.out) }},
		{"stacksave", "give a pointer", func(u use) bool { return llvm.IsPointer(u.out) }},
		{"coro.begin coro.free coro.promise", "give a pointer in address space 0", gives(llvm.Ptr)},
		{"coro.id coro.save", "give a token", gives(llvm.Token)},
		{"coro.suspend", "give an i8", gives(ir.I8)},
		{"eh.typeid.for", "give an i32", gives(ir.I32)},
		{"is.fpclass", "give an i1 for each lane", func(u use) bool { return u.out == ir.I1SameShape(u.in[0]) }},
		{"lrint llrint lround llround scmp ucmp vp.fptosi vp.fptoui vp.ptrtoint vp.sext vp.zext vp.trunc",
			"give an integer for each lane", lanesOf(ir.IsInt)},
		{constrained + "* vp.fpext vp.fptrunc vp.sitofp vp.uitofp", "give a float for each lane", lanesOf(isFloat)},
		{"vp.inttoptr", "give a pointer for each lane", lanesOf(llvm.IsPointer)},
		{"scmp ucmp", "give at least 2 bits", func(u use) bool { return elemBits(u.out) >= 2 }},
		{"stepvector", "give elements of at least 8 bits", func(u use) bool { return elemBits(u.out) >= 8 }},
		{constrained + "fpext vp.fpext vp.sext vp.zext", "give a wider type", func(u use) bool { return elemBits(u.out) > elemBits(u.in[0]) }},
		{constrained + "fptrunc vp.fptrunc vp.trunc", "give a narrower type", func(u use) bool { return elemBits(u.out) < elemBits(u.in[0]) }},
		{withOverflow, "give a struct of its operands' type and an i1 for each lane", func(u use) bool {
			value, flag := fieldsOfPair(u.out)
			return value == u.in[0] && value == u.in[1] && flag == ir.I1SameShape(value)
		}},
		{"frexp", "give a struct of its operand's type and an integer for each lane", func(u use) bool {
			fraction, exponent := fieldsOfPair(u.out)
			return fraction == u.in[0] && ir.IsInt(ir.ElemOrSelf(exponent)) && llvm.SameLanes(fraction, exponent)
		}},
		{"sincos", "give a struct that has no name and is not packed", func(u use) bool {
			sine, _ := fieldsOfPair(u.out)
			return sine != nil
		}},
	}
}

func operandRequirements() []requirement {
	atMost := func(u use, attr string, limit int64) bool { return 0 <= u.Int(attr) && u.Int(attr) <= limit }
	return []requirement{
		{constrained + "fpext " + constrained + "fptrunc", "take floats", func(u use) bool { return isFloat(ir.ElemOrSelf(u.in[0])) }},
		{constrained + "sitofp " + constrained + "uitofp", "take integers", func(u use) bool { return ir.IsInt(ir.ElemOrSelf(u.in[0])) }},
		{"is.constant ssa.copy", "take no token", func(u use) bool { return u.in[0] != llvm.Token }},
		{"bswap", "take an even number of bytes", func(u use) bool { return elemBits(u.in[0])%16 == 0 }},
		{"is.fpclass", "test only the 10 classes of floats", func(u use) bool { return atMost(u, "bit", 1<<10-1) }},
		{"prefetch", "have an rw and a cache of 0 or 1, and a hint from 0 to 3", func(u use) bool {
			return atMost(u, "rw", 1) && atMost(u, "hint", 3) && atMost(u, "cache", 1)
		}},
		{"ptrmask", "have a mask as wide as each pointer", func(u use) bool {
			space := ir.ElemOrSelf(u.in[0]).(*llvm.PointerType).AddressSpace()
			return llvm.SameLanes(u.in[0], u.in[1]) && elemBits(u.in[1]) <= layout.Of(u.Op).PointerWidth(space) &&
				(elemBits(u.in[1]) == 64 || len(layout.Descriptions(u.Op)) > 0) // a layout may narrow an address's offsets
		}},
		{"lifetime.start lifetime.end", "take the result of an llvm.alloca", func(u use) bool {
			return u.Operand(0).Op().Is(llvm.Alloca) || u.Operand(0).Op().Is(llvm.Poison)
		}},
		{"threadlocal.address", "take the address of a global", func(u use) bool { return u.Operand(0).Op().Is(llvm.AddressOf) }},
		{"coro.*", "take pointers in address space 0", func(u use) bool {
			return !slices.ContainsFunc(u.in, func(t ir.Type) bool { return llvm.IsPointer(t) && t != llvm.Ptr })
		}},
		{"masked.load masked.store masked.gather masked.scatter", "have an alignment that is a power of 2", func(u use) bool {
			n := u.Int("alignment")
			return n >= 0 && n&(n-1) == 0
		}},
	}
}

func vectorRequirements() []requirement {
	return []requirement{
		{"vp.* experimental.vp.* masked.*", "have the same number of lanes in each vector", func(u use) bool {
			vectors := slices.DeleteFunc(append(u.ResultTypes(), u.in...), func(t ir.Type) bool { return !ir.IsVector(t) })
			return !slices.ContainsFunc(vectors, func(t ir.Type) bool { return !llvm.SameLanes(t, vectors[0]) })
		}},
		{"vp.load experimental.vp.strided.load", "give a vector", func(u use) bool { return ir.IsVector(u.out) }},
		{predicatedArithmetic, "give the type of its operands", func(u use) bool { return allAre(u.in[:len(u.in)-2], u.out) }},
		{"vp.merge vp.select", "give the type of its two choices", func(u use) bool { return allAre(u.in[1:3], u.out) }},
		{"masked.load masked.gather masked.expandload", "give the type of its one pass-through value", func(u use) bool {
			return len(u.in) <= 3 && allAre(u.in[2:], u.out)
		}},
		{"vector.reduce.* vp.reduce.*", "give an element of its vector, and start from one", func(u use) bool {
			i := slices.IndexFunc(u.in, ir.IsVector)
			return u.out == ir.ElemOrSelf(u.in[i]) && allAre(u.in[:i], u.out)
		}},
		{"get.active.lane.mask", "take one type, and give a vector of i1", func(u use) bool {
			return u.in[0] == u.in[1] && ir.IsVector(u.out) && ir.ElemOrSelf(u.out) == ir.I1
		}},
		{"vector.extract vector.insert vector.interleave2 matrix.transpose matrix.multiply", "keep the type of the elements", func(u use) bool {
			return !slices.ContainsFunc(u.in, func(t ir.Type) bool { return ir.ElemOrSelf(t) != ir.ElemOrSelf(u.out) })
		}},
		{"vector.extract", partFits, func(u use) bool { return isPartOf(u.out, u.in[0], u.Int("pos")) }},
		{"vector.insert", partFits, func(u use) bool { return isPartOf(u.in[1], u.out, u.Int("pos")) }},
		{"vector.deinterleave2", "give a struct of two halves of its operand", func(u use) bool {
			even, odd := fieldsOfPair(u.out)
			return even == odd && ir.IsVector(even) && ir.ElemOrSelf(even) == ir.ElemOrSelf(u.in[0]) &&
				ir.IsScalable(even) == ir.IsScalable(u.in[0]) && 2*numLanes(even) == numLanes(u.in[0])
		}},
		{"matrix.column.major.load matrix.transpose", matrixFits, func(u use) bool { return isMatrix(u.out, u.Int("rows"), u.Int("columns")) }},
		{"matrix.column.major.store matrix.transpose", matrixFits, func(u use) bool { return isMatrix(u.in[0], u.Int("rows"), u.Int("columns")) }},
		{"matrix.column.major.*", "have a stride of at most 64 bits that passes a whole column", func(u use) bool {
			stride := u.Get("stride")
			n, isConstant := stride.ConstInt()
			return elemBits(stride.Type()) <= 64 && (!isConstant || n < 0 || n >= u.Int("rows"))
		}},
		{"matrix.multiply", matrixFits, func(u use) bool {
			rows, inner, columns := u.Int("lhs_rows"), u.Int("lhs_columns"), u.Int("rhs_columns")
			return isMatrix(u.in[0], rows, inner) && isMatrix(u.in[1], inner, columns) && isMatrix(u.out, rows, columns)
		}},
	}
}

const (
	partFits   = "have a position within the larger vector that is a multiple of the smaller one's length"
	matrixFits = "have vectors of numbers with a lane for each row and column"
)

func isFloat(t ir.Type) bool { return ir.IsFloat(t) || t == llvm.PPCFP128 }

func elemBits(t ir.Type) int { return int(llvm.PrimitiveBits(ir.ElemOrSelf(t))) }

func numLanes(vector ir.Type) int64 { return ir.ShapeOf(vector)[0] }

func allAre(types []ir.Type, want ir.Type) bool {
	return !slices.ContainsFunc(types, func(t ir.Type) bool { return t != want })
}

// fieldsOfPair returns nils unless t is a struct of two fields that has no name and is not packed.
func fieldsOfPair(t ir.Type) (first, second ir.Type) {
	pair, ok := t.(*llvm.StructType)
	if !ok || pair.Kind != llvm.Literal || pair.Packed || pair.NumFields() != 2 {
		return nil, nil
	}
	return pair.Field(0), pair.Field(1)
}

func isPartOf(part, whole ir.Type, position int64) bool {
	fits := ir.IsScalable(part) != ir.IsScalable(whole) || position <= numLanes(whole)-numLanes(part)
	return position >= 0 && position%numLanes(part) == 0 && fits
}

func isMatrix(t ir.Type, rows, columns int64) bool {
	return !ir.IsScalable(t) && ir.IsIntOrFloat(ir.ElemOrSelf(t)) && rows > 0 && columns > 0 && numLanes(t) == rows*columns
}
