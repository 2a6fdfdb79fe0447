package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// placeMemory gives each memref a storage class. An allocation in the default memory space becomes
// a function's own, and the rest of that space is the host's buffers. Where the two can meet, a
// kernel uses generic pointers for both.
func (l *lowering) placeMemory(root *ir.Op, entries map[string]bool) error {
	var shared []*ir.Op // local memory that goes by other names too
	external := false
	for _, op := range slices.Collect(root.All()) {
		switch {
		case op.IsFunction() && (op.Visibility() == "public" || op.Body() == nil):
			external = external || slices.ContainsFunc(slices.Concat(op.Signature()), inDefaultSpace)
		case !op.Is(memref.Alloc) && !op.Is(memref.Alloca) || !inDefaultSpace(op.Type()):
		case onlyAccessed(op.Result(0)):
			makeLocal(op)
		case op.Is(memref.Alloc):
			return op.Errorf("has no SPIR-V form: there is no heap, so its result may only be loaded from, stored to and freed")
		case !op.Block().IsEntry() || !op.Parent().IsFunction():
			// Every execution of a spirv.Variable gives the same memory.
			if slices.ContainsFunc(op.Result(0).Users(), func(user *ir.Op) bool { return user.Has(ir.Terminator) }) {
				return op.Errorf("has no SPIR-V form: memory that is passed between blocks must be allocated in the first")
			}
			fallthrough
		default:
			shared = append(shared, op)
		}
	}
	classes := slices.Clone(vulkanStorage)
	if l.kernel() {
		classes = slices.Clone(openCLStorage)
	}
	switch {
	case len(shared) == 0:
	case !external:
		classes[0] = spirv.Function
	case !l.kernel():
		return shared[0].Errorf("has no SPIR-V form: a shader's pointers cannot stand for both its local memory and its buffers")
	default:
		classes[0] = spirv.Generic
		for _, op := range shared {
			moveTo(op.Result(0), spirv.Function)
		}
		for function := range root.Body().Ops() {
			if function.IsFunction() && entries[function.SymbolName()] {
				takeBuffers(function)
			}
		}
	}
	classes.apply(root)
	return nil
}

func inDefaultSpace(t ir.Type) bool { return ir.Is[*ir.MemRefType](t) && ir.MemorySpace(t) == nil }

func inClass(t ir.Type, class spirv.StorageClass) ir.Type {
	m := t.(*ir.MemRefType)
	return ir.Must(ir.MemRef(m.Shape(), m.Elem(), m.Layout, class.Attr()))
}

func onlyAccessed(v *ir.Value) bool {
	return !slices.ContainsFunc(v.Users(), func(user *ir.Op) bool {
		return !user.Is(memref.Load) && !user.Is(memref.Dealloc) && !user.Is(memref.Dim) && (!user.Is(memref.Store) || user.Operand(0) == v)
	})
}

func makeLocal(allocation *ir.Op) {
	v := allocation.Result(0)
	for _, user := range v.Users() {
		if user.Is(memref.Dealloc) {
			user.Erase()
		}
	}
	v.SetType(inClass(v.Type(), spirv.Function))
	allocation.Morph(memref.Alloca)
}

// moveTo puts a memref in a storage class, and gives its users a cast to the type that it had.
func moveTo(v *ir.Value, class spirv.StorageClass) {
	b, uses := ir.Builder{Loc: v.Loc()}, slices.Collect(v.Uses())
	b.SetAfterValue(v)
	cast := b.NewAs(memref.MemorySpaceCast, v.Type(), v)
	for _, use := range uses {
		use.Set(cast)
	}
	v.SetType(inClass(v.Type(), class))
}

// takeBuffers puts a kernel's arguments in global memory, as OpenCL requires.
func takeBuffers(kernel *ir.Op) {
	for _, arg := range kernel.Body().Args() {
		if inDefaultSpace(arg.Type()) {
			moveTo(arg, spirv.CrossWorkgroup)
		}
	}
	kernel.SetSignature(kernel.Body().ArgTypes(), nil)
}
