package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// AccessChain gives a pointer to a part of a composite.
var AccessChain = &ir.OpDef{Name: "spirv.AccessChain", Lazy: func(name string) *ir.OpDef {
	return core(name, 65, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.One("base_ptr", anyPointer), ir.Many("indices", oneInt)},
		Results:  ir.Slots(anyPointer, "component_ptr"),
		Traits:   ir.Pure,
		Format:   "$base_ptr `[` $indices `]` attr-dict `:` type($base_ptr) `,` type($indices) `->` type(results)",
		Verify:   verifyChain,
		Eval:     interp.WithLayout(chainMeaning),
	})
}}

func pointerChain(name string, opcode uint32, needs string) *ir.OpDef {
	return needing(needs, core(name, opcode, 0, &ir.OpDef{
		Operands: []ir.Slot{ir.One("base_ptr", anyPointer), ir.One("element", oneInt), ir.Many("indices", oneInt)},
		Results:  ir.Slots(anyPointer, "result"),
		Traits:   ir.Pure,
		Format: "$base_ptr `[` $element ($indices^)? `]` attr-dict `:` type($base_ptr) `,` type($element) " +
			"(`,` type($indices)^)? `->` type($result)",
		Verify: verifyChain,
		Eval:   interp.WithLayout(chainMeaning),
	}))
}

// NewAccessChain builds an access chain whose indices suit the base.
func NewAccessChain(b *ir.Builder, base *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.NewAs(AccessChain, ir.Must(chainType(PointerOf(base), indices, b.Loc)), append([]*ir.Value{base}, indices...)...)
}

// chainType returns the type of a pointer to the part at the indices.
func chainType(base *PointerType, indices []*ir.Value, loc ir.Loc) (*PointerType, error) {
	const prefix = "'spirv.AccessChain' op "
	t := base.Pointee
	var at int64
	for _, index := range indices {
		if !isComposite(t) {
			return nil, ir.Errorf(loc, prefix+"cannot extract from non-composite type '%v' with index %d", t, at)
		}
		at = 0
		if ir.Is[*StructType](t) {
			const wanted = "index must be an integer spirv.Constant to access element of spirv.struct"
			if index.IsArg() {
				return nil, ir.Errorf(loc, prefix+wanted)
			}
			value, ok := index.Op().FindAttr("value").(*ir.IntAttr)
			if !ok || index.Op().Name() != "spirv.Constant" {
				return nil, ir.Errorf(loc, "'spirv.AccessChain' "+wanted+", but provided %s", index.Op().Name())
			}
			at = value.Int64()
			if at < 0 || at >= NumElements(t) {
				return nil, ir.Errorf(loc, prefix+"index %d out of bounds for '%v'", at, t)
			}
		}
		t = ElemType(t, at)
	}
	return Pointer(t, base.Storage), nil
}

func verifyChain(op *ir.Op) error {
	t, err := chainType(PointerOf(op.Operand(0)), op.Group("indices"), op.Loc)
	if err == nil && op.Type() != ir.Type(t) {
		return op.Errorf("invalid result type: expected '%v', but provided '%v'", t, op.Type())
	}
	return err
}

// chainMeaning reduces the indices to the constant offsets of members, and a stride for each element.
func chainMeaning(op *ir.Op, l *layout.Layout) ir.Meaning {
	t, strides := PointerOf(op.Operand(0)).Pointee, make([]int64, op.NumOperands())
	first, _ := op.GroupSpan("indices")
	if first > 1 {
		strides[1] = l.SizeOf(t)
	}
	var fixed int64
	for i := first; i < len(strides); i++ {
		at, _ := op.Operand(i).ConstInt()
		if s, ok := t.(*StructType); ok {
			fixed += l.Arrangement(s).Offsets[at]
		} else {
			strides[i] = strideOf(l, t)
		}
		t = ElemType(t, at)
	}
	return interp.Displace(fixed, strides[1:])
}
