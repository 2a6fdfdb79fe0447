package tospirv

import (
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// element is the place that a load, a store or an atomic update names.
type element struct {
	*lowering
	cell
	base     *ir.Value
	storage  spirv.StorageClass
	member   *ir.Value // selects the array in a shader's struct
	position *ir.Value // in the array, counted in elements; nil if there is no array
}

func (l *lowering) elementOf(op *ir.Op) (*element, error) {
	t := memref.TypeOf(op.Get("memref"))
	e := &element{lowering: l, cell: l.cellOf(t), base: l.r.Get("memref")}
	e.storage, _ = spirv.StorageClassOf(t.Space)
	strides, offset, ok := t.Strides()
	switch {
	case e.storage == spirv.Image:
		return nil, errors.New("images are not supported")
	case !ok || offset == ir.Dynamic || ir.NumDynamic(strides) > 0:
		return nil, errors.New("a pointer does not carry a dynamic offset or stride")
	case e.packed() && (l.kernel() || !ir.IsInt(t.Elem()) || op.Is(memref.AtomicRMW)):
		return nil, fmt.Errorf("the target environment cannot keep '%v' in %v memory", t.Elem(), e.storage)
	case l.isLoneVariable(t):
		return e, nil
	}
	if !l.kernel() {
		e.member = l.number(l.index, 0)
	}
	e.position = e.member
	if e.member == nil || len(strides) > 0 || offset != 0 {
		e.position = l.number(l.index, offset)
	}
	for i, index := range l.r.Group("indices") {
		e.position = l.folded(spirv.IAdd, l.folded(spirv.IMul, index, l.number(l.index, strides[i])), e.position)
	}
	return e, nil
}

func (l *lowering) folded(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return rewrite.CreateOrFold(l.Builder, def, ir.Spec{Operands: operands, Types: []ir.Type{operands[0].Type()}})[0]
}

func (e *element) perWord() *ir.Value { return e.number(e.index, bitsIn(e.word)/e.bits) }

// pointer builds the address of the word that holds the element.
func (e *element) pointer() *ir.Value {
	at := e.position
	if e.packed() {
		at = e.folded(spirv.SDiv, at, e.perWord())
	}
	switch {
	case at == nil:
		return e.base
	case e.member != nil:
		return spirv.NewAccessChain(e.Builder, e.base, e.member, at)
	case ir.Is[*spirv.ArrayType](spirv.PointerOf(e.base).Pointee):
		return spirv.NewAccessChain(e.Builder, e.base, at)
	}
	return e.do(spirv.PtrAccessChain, e.base, at)
}

// shift builds the number of bits below a packed element in its word.
func (e *element) shift() *ir.Value {
	perWord, bits := e.perWord(), e.number(e.index, e.bits)
	return e.folded(spirv.IMul, e.folded(spirv.UMod, e.position, perWord), bits)
}

func (e *element) mask() *ir.Value { return e.number(e.word, int64(num.Mask(uint(e.bits)))) }

// accessAttrs returns the memory operands of a load or a store.
func (e *element) accessAttrs(op *ir.Op) ([]ir.NamedAttr, error) {
	alignment, flags := op.FindInt("alignment"), "Aligned"
	if alignment == 0 && e.storage == spirv.PhysicalStorageBuffer {
		if !spirv.IsScalar(e.word) {
			return nil, errors.New("it needs an alignment")
		}
		alignment = bitsIn(e.word) / 8
	}
	access := func(flags string) ir.NamedAttr {
		return ir.Named("memory_access", spirv.EnumAttr("MemoryAccess", flags))
	}
	switch nontemporal := op.FindInt("nontemporal") != 0; {
	case alignment > 1<<30:
		return nil, errors.New("its alignment does not fit in 32 bits")
	case alignment == 0 && nontemporal:
		return []ir.NamedAttr{access("Nontemporal")}, nil
	case alignment == 0:
		return nil, nil
	case nontemporal:
		flags += "|Nontemporal"
	}
	return []ir.NamedAttr{access(flags), ir.Named("alignment", ir.IntOf(ir.I32, alignment))}, nil
}

// atomic builds an update that all who can reach the memory see as one step.
func (e *element) atomic(def *ir.OpDef, pointer, value *ir.Value) *ir.Value {
	return spirv.NewAtomic(e.Builder, def, e.scope(), "AcquireRelease", pointer, value)
}

// scope returns who shares the memory, or "" if it has no atomic updates.
func (e *element) scope() string {
	switch {
	case e.storage == spirv.Workgroup:
		return "Workgroup"
	case e.storage == spirv.StorageBuffer, e.whole && e.kernel():
		return "Device"
	}
	return ""
}

func (e *element) noAtomics() error { return fmt.Errorf("%v memory has no atomic updates", e.storage) }

func lowerLoad(l *lowering, op *ir.Op) error {
	e, err := l.elementOf(op)
	if err != nil {
		return err
	}
	attrs, err := e.accessAttrs(op)
	if err != nil {
		return err
	}
	v, t := spirv.NewLoad(l.Builder, e.pointer(), attrs...), l.r.Type(op.Type())
	if e.packed() {
		v = l.folded(spirv.BitwiseAnd, l.folded(spirv.ShiftRightArithmetic, v, e.shift()), e.mask())
		v = l.extendSign(v, int(bitsIn(e.word)-e.bits))
	}
	switch {
	case t == nil || t == v.Type() || e.packed() && op.Unused():
	case isBool(t) && e.packed():
		v = l.test(spirv.IEqual, v, l.number(e.word, 1))
	case isBool(t):
		v = l.test(spirv.INotEqual, v, l.number(e.word, 0))
	case e.packed():
		v = l.resize(v, t, zeroBits)
	default:
		v = l.convertStored(v, t)
	}
	return l.replace(op, v)
}

// convertStored changes the width of a value that the target can keep in memory but not compute with.
func (l *lowering) convertStored(v *ir.Value, t ir.Type) *ir.Value {
	if v.Type() != t && ir.IsFloat(ir.ElemOrSelf(t)) {
		return l.NewAs(spirv.FConvert, t, v)
	}
	return l.resize(v, t, signBits)
}

func lowerStore(l *lowering, op *ir.Op) error {
	e, err := l.elementOf(op)
	if err != nil {
		return err
	}
	v := l.r.In[0]
	if e.packed() {
		if e.scope() == "" {
			return e.noAtomics()
		}
		e.storePacked(v)
		return l.replace(op)
	}
	attrs, err := e.accessAttrs(op)
	if err != nil {
		return err
	}
	pointer := e.pointer()
	if isBool(v.Type()) && !isBool(e.word) {
		v = e.storedBool(v)
	}
	spirv.NewStore(l.Builder, pointer, l.convertStored(v, e.word), attrs...)
	return l.replace(op)
}

func (e *element) storedBool(v *ir.Value) *ir.Value {
	zero, one := e.number(e.word, 0), e.number(e.word, 1)
	return rewrite.CreateOrFold(e.Builder, spirv.Select, ir.Spec{Operands: []*ir.Value{v, one, zero}, Types: []ir.Type{e.word}})[0]
}

// storePacked clears the element's bits and then sets them, each atomically, because other threads
// may be writing the rest of the word.
func (e *element) storePacked(v *ir.Value) {
	shift, mask := e.shift(), e.mask()
	others := e.folded(spirv.Not, e.folded(spirv.ShiftLeftLogical, mask, shift))
	switch {
	case isBool(v.Type()):
		v = e.storedBool(v)
	case v.Type() != e.word:
		v = e.resize(v, e.word, zeroBits)
	default:
		v = e.folded(spirv.BitwiseAnd, v, mask)
	}
	v = e.folded(spirv.ShiftLeftLogical, v, shift)
	pointer := e.pointer()
	e.atomic(spirv.AtomicAnd, pointer, others)
	e.atomic(spirv.AtomicOr, pointer, v)
}

func atomicInstruction(update *ir.OpDef) *ir.OpDef {
	switch update {
	case arith.AddI:
		return spirv.AtomicIAdd
	case arith.AndI:
		return spirv.AtomicAnd
	case arith.OrI:
		return spirv.AtomicOr
	case arith.MaxSI:
		return spirv.AtomicSMax
	case arith.MaxUI:
		return spirv.AtomicUMax
	case arith.MinSI:
		return spirv.AtomicSMin
	case arith.MinUI:
		return spirv.AtomicUMin
	}
	return nil
}

func lowerAtomicRMW(l *lowering, op *ir.Op) error {
	kind := arith.RMWKind(op.Int("kind"))
	def := atomicInstruction(kind.Op())
	if def == nil {
		return fmt.Errorf("there is no atomic instruction for '%v'", kind)
	}
	e, err := l.elementOf(op)
	switch {
	case err != nil:
		return err
	case e.scope() == "":
		return e.noAtomics()
	case l.emulated(op.Type()):
		return noForm(op.Type())
	}
	return l.replace(op, e.atomic(def, e.pointer(), l.r.In[0]))
}
