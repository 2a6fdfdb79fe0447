package spirv

import (
	"math/bits"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Atomic updates, which give the value from before. Build them with NewAtomic.
var (
	AtomicIAdd = &ir.OpDef{Name: "spirv.AtomicIAdd"}
	AtomicISub = &ir.OpDef{Name: "spirv.AtomicISub"}
	AtomicSMin = &ir.OpDef{Name: "spirv.AtomicSMin"}
	AtomicUMin = &ir.OpDef{Name: "spirv.AtomicUMin"}
	AtomicSMax = &ir.OpDef{Name: "spirv.AtomicSMax"}
	AtomicUMax = &ir.OpDef{Name: "spirv.AtomicUMax"}
	AtomicAnd  = &ir.OpDef{Name: "spirv.AtomicAnd"}
	AtomicOr   = &ir.OpDef{Name: "spirv.AtomicOr"}
	AtomicXor  = &ir.OpDef{Name: "spirv.AtomicXor"}
)

func defineAtomicOps(d *ir.Dialect) {
	d.Define(AtomicIAdd, atomicUpdate("spirv.AtomicIAdd", 234, 0, num.Add))
	d.Define(AtomicISub, atomicUpdate("spirv.AtomicISub", 235, 0, num.Sub))
	d.Define(AtomicSMin, atomicUpdate("spirv.AtomicSMin", 236, 0, num.SMin))
	d.Define(AtomicUMin, atomicUpdate("spirv.AtomicUMin", 237, Unsigned, num.UMin))
	d.Define(AtomicSMax, atomicUpdate("spirv.AtomicSMax", 238, 0, num.SMax))
	d.Define(AtomicUMax, atomicUpdate("spirv.AtomicUMax", 239, Unsigned, num.UMax))
	d.Define(AtomicAnd, atomicUpdate("spirv.AtomicAnd", 240, 0, num.And))
	d.Define(AtomicOr, atomicUpdate("spirv.AtomicOr", 241, 0, num.Or))
	d.Define(AtomicXor, atomicUpdate("spirv.AtomicXor", 242, 0, num.Xor))
}

func atomicOps() []*ir.OpDef {
	one, two := []string{"semantics"}, []string{"equal_semantics", "unequal_semantics"}
	step := func(by int64) atomicKernel {
		return func(_ ir.Type, old num.Int, _ []num.Int) num.Int { return old.Add(num.NewInt(old.Width(), by)) }
	}
	replace := func(_ ir.Type, old num.Int, in []num.Int) num.Int {
		if len(in) > 1 && in[1] != old {
			return old
		}
		return in[0]
	}
	addFloat := func(t ir.Type, old num.Int, in []num.Int) num.Int {
		format := t.(*ir.FloatType).Format
		return num.FAdd.Eval(num.FromBits(format, old), num.FromBits(format, in[0])).Bits()
	}
	return []*ir.OpDef{
		core("spirv.AtomicExchange", 229, 0, atomic(oneNumber, one, replace, "value")),
		core("spirv.AtomicCompareExchange", 230, 0, atomic(oneInt, two, replace, "value", "comparator")),
		needing("..v1.3 Kernel", core("spirv.AtomicCompareExchangeWeak", 231, 0, atomic(oneInt, two, replace, "value", "comparator"))),
		verified(verifySemantics, core("spirv.AtomicIIncrement", 232, 0, atomic(oneInt, one, step(1)))),
		verified(verifySemantics, core("spirv.AtomicIDecrement", 233, 0, atomic(oneInt, one, step(-1)))),
		needing("SPV_EXT_shader_atomic_float_add AtomicFloat16AddEXT|AtomicFloat32AddEXT|AtomicFloat64AddEXT",
			verified(verifySemantics, core("spirv.EXT.AtomicFAdd", 6035, 0, atomic(oneIEEE, one, addFloat, "value")))),
		barrier("spirv.ControlBarrier", 224, "execution_scope", "memory_scope"),
		barrier("spirv.MemoryBarrier", 225, "memory_scope"),
	}
}

// NewAtomic builds an atomic update. Scope and semantics are names, such as "Device" and "AcquireRelease".
func NewAtomic(b *ir.Builder, def *ir.OpDef, scope, semantics string, pointer, value *ir.Value) *ir.Value {
	return b.Create(def, ir.Spec{Operands: []*ir.Value{pointer, value}, Types: []ir.Type{PointerOf(pointer).Pointee}, Attrs: []ir.NamedAttr{
		ir.Named("memory_scope", EnumAttr("Scope", scope)), ir.Named("semantics", EnumAttr("MemorySemantics", semantics)),
	}}).Result(0)
}

// atomicKernel gives what to store, from what memory held and the operands after the pointer.
type atomicKernel func(t ir.Type, old num.Int, in []num.Int) num.Int

func atomicUpdate(name string, opcode uint32, marks Mark, k *num.IntBinary) *ir.OpDef {
	update := func(_ ir.Type, old num.Int, in []num.Int) num.Int {
		result, _ := k.Eval(old, in[0], 0)
		return result
	}
	return verified(verifySemantics, core(name, opcode, marks, atomic(oneInt, []string{"semantics"}, update, "value")))
}

func atomic(t *ir.Constraint, semantics []string, k atomicKernel, values ...string) *ir.OpDef {
	def := &ir.OpDef{
		Operands: append(ir.Slots(anyPointer, "pointer"), ir.Slots(t, values...)...),
		Results:  ir.Slots(t, "result"),
		Attrs:    []ir.AttrSlot{ir.Required("memory_scope", scopes.Kind())},
		Format:   "$memory_scope",
		Eval:     interp.Do(k.run),
	}
	for _, name := range semantics {
		def.Attrs = append(def.Attrs, ir.Required(name, memorySemantics.Kind()))
		def.Format += " $" + name
	}
	def.Format += " operands attr-dict `:` type($pointer)"
	for _, name := range slices.Concat(values, []string{"result"}) {
		def.Rules = append(def.Rules, ir.Derived("`"+name+"` type matches pointee type of `pointer`", "pointer", name, pointee))
	}
	return def
}

func (k atomicKernel) run(x interp.Step) {
	address, t := x.Defined(0).Bits, x.Op.Type()
	old, width := x.Load(address, t), x.Width(t)
	poison := old.Poison && x.Op.Name() != "spirv.AtomicExchange"
	var in []num.Int
	for _, v := range x.Ins()[1:] {
		in, poison = append(in, v.Int(width)), poison || v.Poison
	}
	updated := interp.FromBits(k(t, old.Int(width), in))
	updated.Poison = poison
	x.Store(address, t, updated)
	x.Out(0, old)
}

// barrier does nothing when it runs, as there is only one invocation.
func barrier(name string, opcode uint32, scopeNames ...string) *ir.OpDef {
	def := &ir.OpDef{Verify: verifySemantics, Eval: interp.Do(func(interp.Step) {})}
	for _, scope := range scopeNames {
		def.Attrs = append(def.Attrs, ir.Required(scope, scopes.Kind()))
		def.Format += "$" + scope + " `,` "
	}
	def.Attrs = append(def.Attrs, ir.Required("memory_semantics", memorySemantics.Kind()))
	def.Format += "$memory_semantics attr-dict"
	return core(name, opcode, 0, def)
}

// verifySemantics checks the last attribute, which holds the memory semantics.
func verifySemantics(op *ir.Op) error {
	const orderings = 0b11110
	if flags, _ := ir.IntValue(op.Props()[len(op.Props())-1]); bits.OnesCount64(uint64(flags&orderings)) > 1 {
		return op.PlainErrorf("expected at most one of these four memory constraints to be set: `Acquire`, `Release`," +
			"`AcquireRelease` or `SequentiallyConsistent`")
	}
	return nil
}
