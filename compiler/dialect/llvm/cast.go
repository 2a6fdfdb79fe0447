package llvm

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// The casts.
var (
	Trunc         = &ir.OpDef{Name: "llvm.trunc"}
	ZExt          = &ir.OpDef{Name: "llvm.zext"}
	SExt          = &ir.OpDef{Name: "llvm.sext"}
	FPTrunc       = &ir.OpDef{Name: "llvm.fptrunc"}
	FPExt         = &ir.OpDef{Name: "llvm.fpext"}
	FPToUI        = &ir.OpDef{Name: "llvm.fptoui"}
	FPToSI        = &ir.OpDef{Name: "llvm.fptosi"}
	UIToFP        = &ir.OpDef{Name: "llvm.uitofp"}
	SIToFP        = &ir.OpDef{Name: "llvm.sitofp"}
	PtrToInt      = &ir.OpDef{Name: "llvm.ptrtoint"}
	IntToPtr      = &ir.OpDef{Name: "llvm.inttoptr"}
	AddrSpaceCast = &ir.OpDef{Name: "llvm.addrspacecast"}
	Bitcast       = &ir.OpDef{Name: "llvm.bitcast"}
)

func defineCastOps(d *ir.Dialect) {
	d.Define(Trunc, cast(ints, ints, interp.IntCast(num.Trunc), mayWrap))
	d.Define(ZExt, cast(ints, ints, interp.IntCast(num.ZExt), widens, mayBeNonNegative))
	d.Define(SExt, cast(ints, ints, interp.IntCast(num.SExt), widens))
	d.Define(FPTrunc, cast(floats, floats, interp.FloatCast))
	d.Define(FPExt, cast(floats, floats, interp.FloatCast))
	d.Define(FPToUI, cast(floats, ints, interp.FloatToInt(num.FPToUI)))
	d.Define(FPToSI, cast(floats, ints, interp.FloatToInt(num.FPToSI)))
	d.Define(UIToFP, cast(ints, floats, interp.IntToFloat(num.UIToFP), mayBeNonNegative))
	d.Define(SIToFP, cast(ints, floats, interp.IntToFloat(num.SIToFP)))
	d.Define(PtrToInt, cast(pointers, ints, interp.IntCast(num.ZExt)))
	d.Define(IntToPtr, cast(ints, pointers, interp.IntCast(num.ZExt), func(def *ir.OpDef) {
		def.Attrs, def.Verify = []ir.AttrSlot{dereferenceableSlot}, verifyDereferenceable
		def.Format = strings.Replace(def.Format, "attr-dict", dereferenceableFormat+"attr-dict", 1)
	}))
	d.Define(AddrSpaceCast, cast(pointers, pointers, identity))
	d.Define(Bitcast, cast(nonAggregate, nonAggregate, nil, func(def *ir.OpDef) {
		def.Verify, def.Eval = verifyBitcast, interp.PerOp(bitcastMeaning)
	}))
}

const dereferenceableFormat = "(`dereferenceable` `` $dereferenceable^)? "

var mayBeNonNegative = promises("nneg", "nonNeg")

func cast(from, to *ir.Constraint, meaning ir.Meaning, options ...option) *ir.OpDef {
	return with(&ir.OpDef{
		Operands: []ir.Slot{ir.One("arg", from)},
		Results:  result(to),
		Traits:   ir.Pure,
		Format:   "$arg attr-dict `:` type($arg) `to` type($res)",
		Eval:     elementwise(meaning),
	}, options...)
}

func widens(def *ir.OpDef) {
	def.Verify = func(op *ir.Op) error {
		switch from, to := op.Operand(0).Type(), op.Type(); {
		case ir.IsVector(from) && !ir.IsVector(to):
			return op.PlainErrorf("input type is a vector but output type is an integer")
		case ir.IsVector(to) && !ir.IsVector(from):
			return op.PlainErrorf("input type is an integer but output type is a vector")
		case !SameLanes(from, to):
			return op.PlainErrorf("input and output vectors are of incompatible shape")
		case ir.BitWidth(ir.ElemOrSelf(to)) <= ir.BitWidth(ir.ElemOrSelf(from)):
			return op.PlainErrorf("integer width of the output type is smaller or equal to the integer width of the input type")
		}
		return nil
	}
}

func verifyDereferenceable(op *ir.Op) error {
	if op.FindAttr("dereferenceable") != nil && !IsPointer(op.Type()) {
		return op.Errorf("expected op to return a single LLVM pointer type")
	}
	return nil
}

func verifyBitcast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	switch fromElem, toElem := ir.ElemOrSelf(from), ir.ElemOrSelf(to); {
	case IsPointer(fromElem) != IsPointer(toElem):
		return op.Errorf("can only cast pointers from and to pointers")
	case !IsPointer(toElem):
	case ir.IsVector(to) && !ir.IsVector(from):
		return op.Errorf("cannot cast pointer to vector of pointers")
	case ir.IsVector(from) && !ir.IsVector(to):
		return op.Errorf("cannot cast vector of pointers to pointer")
	case fromElem != toElem:
		return op.Errorf("cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead")
	}
	return nil
}

// PrimitiveBits returns the size of a scalar or a vector, and 0 for any other type.
func PrimitiveBits(t ir.Type) int64 {
	if isAggregate(t) {
		return 0
	}
	leaf, count, _ := Leaves(t)
	bits, _ := ir.ShapeProduct([]int64{count, int64(scalarBits(leaf))})
	return bits
}

func bitcastMeaning(op *ir.Op) ir.Meaning {
	from, to := op.Operand(0).Type(), op.Type()
	switch {
	case from == to:
		return identity
	case PrimitiveBits(from) != PrimitiveBits(to) || !isMachineScalar(ir.ElemOrSelf(from)) || !isMachineScalar(ir.ElemOrSelf(to)):
		return nil
	case SameLanes(from, to):
		return interp.IntCast(num.ZExt)
	}
	return interp.Do(regroupBits)
}

// regroupBits is a bit cast between types with different numbers of lanes. Lane 0 is the lowest,
// or on a big-endian target the highest.
func regroupBits(x interp.Step) {
	from, to := x.Op.Operand(0).Type(), x.Op.Type()
	have, want := x.Width(from), x.Width(to)
	fromLowest := func(t ir.Type, lane int) int {
		if x.Layout().BigEndian && ir.IsVector(t) {
			return runLanes(x, t) - 1 - lane
		}
		return lane
	}
	lane := func(i int) interp.Value {
		i = fromLowest(to, i)
		joined, poison, first := num.Zero(0), false, i*want/have
		for at := first; at*have < (i+1)*want; at++ {
			piece := x.In(0)
			if ir.IsVector(from) {
				piece = piece.Elem(fromLowest(from, at))
			}
			joined, poison = piece.Int(have).Concat(joined), poison || piece.Poison
			x.Charge(int64(joined.Width() / 64))
		}
		v := interp.FromBits(joined.Extract(i*want-first*have, want))
		v.Poison = poison
		return v
	}
	if n, part := runParts(x.Machine, to); part != nil {
		x.Out(0, compose(x.Machine, to, n, lane))
	} else {
		x.Out(0, lane(0))
	}
}
