package spirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Casts. Build them with Builder.NewAs.
var (
	ConvertFToU = &ir.OpDef{Name: "spirv.ConvertFToU"}
	ConvertFToS = &ir.OpDef{Name: "spirv.ConvertFToS"}
	ConvertSToF = &ir.OpDef{Name: "spirv.ConvertSToF"}
	ConvertUToF = &ir.OpDef{Name: "spirv.ConvertUToF"}
	UConvert    = &ir.OpDef{Name: "spirv.UConvert"}
	SConvert    = &ir.OpDef{Name: "spirv.SConvert"}
	FConvert    = &ir.OpDef{Name: "spirv.FConvert"}

	ConvertPtrToU    = &ir.OpDef{Name: "spirv.ConvertPtrToU"}
	ConvertUToPtr    = &ir.OpDef{Name: "spirv.ConvertUToPtr"}
	PtrCastToGeneric = &ir.OpDef{Name: "spirv.PtrCastToGeneric"}
	GenericCastToPtr = &ir.OpDef{Name: "spirv.GenericCastToPtr"}

	Bitcast = &ir.OpDef{Name: "spirv.Bitcast", Lazy: func(name string) *ir.OpDef {
		return verified(verifyBitcast, cast(name, 124, 0, ir.One("operand", anyPrimitive), anyPrimitive, onScalars(regroupBits)))
	}}
)

func defineCastOps(d *ir.Dialect) {
	d.Define(ConvertFToU, conversion("spirv.ConvertFToU", 109, 0, anyFloatsOrMatrix, intsOrMatrix, interp.FloatToInt(num.FPToUI)))
	d.Define(ConvertFToS, conversion("spirv.ConvertFToS", 110, 0, anyFloatsOrMatrix, intsOrMatrix, interp.FloatToInt(num.FPToSI)))
	d.Define(ConvertSToF, conversion("spirv.ConvertSToF", 111, Signed, intsOrMatrix, anyFloatsOrMatrix, interp.IntToFloat(num.SIToFP)))
	d.Define(ConvertUToF, conversion("spirv.ConvertUToF", 112, Unsigned, intsOrMatrix, anyFloatsOrMatrix, interp.IntToFloat(num.UIToFP)))
	d.Define(UConvert, conversion("spirv.UConvert", 113, Unsigned|inSpecConstant, intsOrMatrix, intsOrMatrix, interp.IntCast(num.ZExt)))
	d.Define(SConvert, conversion("spirv.SConvert", 114, Signed|inSpecConstant, intsOrMatrix, intsOrMatrix, interp.IntCast(num.SExt)))
	d.Define(FConvert, conversion("spirv.FConvert", 115, inSpecConstant, anyFloatsOrMatrix, anyFloatsOrMatrix, interp.Elementwise{Kernel: decoratedCast}))
	d.Define(ConvertPtrToU, addressCast("spirv.ConvertPtrToU", 117, 0, ir.One("pointer", anyPointer), oneInt))
	d.Define(ConvertUToPtr, addressCast("spirv.ConvertUToPtr", 120, Unsigned, ir.One("operand", oneInt), anyPointer))
	d.Define(PtrCastToGeneric, genericCast("spirv.PtrCastToGeneric", 121, true))
	d.Define(GenericCastToPtr, genericCast("spirv.GenericCastToPtr", 122, false))
}

func castOps() []*ir.OpDef {
	return []*ir.OpDef{
		genericCast("spirv.GenericCastToPtrExplicit", 123, false), Bitcast,
	}
}

func cast(name string, opcode uint32, marks Mark, from ir.Slot, to *ir.Constraint, eval ir.Meaning) *ir.OpDef {
	return core(name, opcode, marks, &ir.OpDef{
		Operands: []ir.Slot{from}, Results: ir.Slots(to, "result"), Traits: ir.Pure,
		Format: "operands attr-dict `:` type(operands) `to` type($result)", Eval: eval,
	})
}

// conversion changes a number's type and keeps its value. Within one kind, the width must change.
func conversion(name string, opcode uint32, marks Mark, from, to *ir.Constraint, eval interp.Elementwise) *ir.OpDef {
	def := cast(name, opcode, marks, ir.One("operand", from), to, eval.Unfolded())
	def.Traits |= ir.SameShapes
	def.Verify = func(op *ir.Op) error {
		source, result := op.Operand(0).Type(), op.Type()
		a, _ := source.(*CoopMatrixType)
		b, _ := result.(*CoopMatrixType)
		if (a == nil) != (b == nil) || a != nil && (a.Rows != b.Rows || a.Columns != b.Columns) {
			return op.Errorf("requires the same shape for all operands and results")
		}
		source = componentType(source)
		result = componentType(result)
		if from == to && ir.BitWidth(source) == ir.BitWidth(result) {
			return op.Errorf("expected the different bit widths for operand type and result type, but provided '%v' and '%v'",
				source, result)
		}
		return nil
	}
	return def
}

var sameAddress = interp.IntCast(num.ZExt).Unfolded()

// addressCast is between a pointer and an integer.
func addressCast(name string, opcode uint32, marks Mark, from ir.Slot, to *ir.Constraint) *ir.OpDef {
	def := needing("Addresses|PhysicalStorageBufferAddresses", cast(name, opcode, marks, from, to, sameAddress))
	def.Traits = 0
	def.Verify = func(op *ir.Op) error {
		pointer, number, which := op.Operand(0).Type(), op.Type(), [2]string{"operand", "result"}
		if to == anyPointer {
			pointer, number, which = number, pointer, [2]string{"result", "result"}
		}
		if !ir.IsSignlessInt(number) {
			return op.PlainErrorf("%s must be a scalar type of unsigned integer", which[1])
		}
		module := op.ParentNamed("spirv.module")
		if module == nil {
			return nil
		}
		if model := enumName(module, "addressing_model"); model == "Logical" ||
			model == "PhysicalStorageBuffer64" && pointer.(*PointerType).Storage != PhysicalStorageBuffer {
			return op.PlainErrorf("%s must be a physical pointer", which[0])
		}
		return nil
	}
	return def
}

// genericCast is to or from a pointer of the class Generic.
func genericCast(name string, opcode uint32, toGeneric bool) *ir.OpDef {
	return verified(func(op *ir.Op) error {
		from, to := PointerOf(op.Operand(0)), PointerOf(op.Result(0))
		specific := []StorageClass{Workgroup, CrossWorkgroup, Function}
		switch {
		case toGeneric && !slices.Contains(specific, from.Storage):
			return op.PlainErrorf("pointer must point to the Workgroup, CrossWorkgroup, or Function Storage Class")
		case toGeneric && to.Storage != Generic:
			return op.PlainErrorf("result type must be of storage class Generic")
		case !toGeneric && from.Storage != Generic:
			return op.PlainErrorf("pointer type must be of storage class Generic")
		case !toGeneric && !slices.Contains(specific, to.Storage):
			return op.PlainErrorf("result must point to the Workgroup, CrossWorkgroup, or Function Storage Class")
		case from.Pointee != to.Pointee:
			return op.Errorf("pointer operand's pointee type must have the same as the op result type, but found '%v' vs '%v'",
				from.Pointee, to.Pointee)
		}
		return nil
	}, needing("Kernel", cast(name, opcode, 0, ir.One("pointer", anyPointer), anyPointer, sameAddress)))
}

// totalWidth returns the bits in a scalar, a vector or a pointer.
func totalWidth(t ir.Type) int {
	if ir.Is[*PointerType](t) {
		return 64
	}
	return int(NumElements(t)) * ir.BitWidth(ir.ElemOrSelf(t))
}

func verifyBitcast(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	switch fromPointer, toPointer := ir.Is[*PointerType](from), ir.Is[*PointerType](to); {
	case from == to:
		return op.PlainErrorf("result type must be different from operand type")
	case fromPointer && !toPointer:
		return op.PlainErrorf("unhandled bit cast conversion from pointer type to non-pointer type")
	case !fromPointer && toPointer:
		return op.PlainErrorf("unhandled bit cast conversion from non-pointer type to pointer type")
	case totalWidth(from) != totalWidth(to):
		return op.Errorf("mismatch in result type bitwidth %d and operand type bitwidth %d", totalWidth(to), totalWidth(from))
	}
	return nil
}

// regroupBits cuts the operand's bits into the result's lanes. Lower lanes have the lower bits.
func regroupBits(op *ir.Op, in [][]num.Int) []num.Int {
	total := totalWidth(op.Type())
	all := num.Zero(total)
	for i, lane := range in[0] {
		all = all.Or(lane.Resize(total, false).Shl(i * lane.Width()))
	}
	out := make([]num.Int, NumElements(op.Type()))
	for i := range out {
		out[i] = all.Extract(i*total/len(out), total/len(out))
	}
	return out
}

// decoratedCast converts a float by its FPRoundingMode decoration, or else to the nearest.
func decoratedCast(s interp.Site) interp.Kernel {
	for mode, name := range [...]string{num.Downward: "RTN", num.Upward: "RTP", num.TowardZero: "RTZ"} {
		if name != "" && s.FindAttr("fp_rounding_mode") == EnumAttr("FPRoundingMode", name) {
			return interp.RoundedCast(s, num.Rounding(mode))
		}
	}
	return interp.RoundedCast(s, num.NearestEven)
}
