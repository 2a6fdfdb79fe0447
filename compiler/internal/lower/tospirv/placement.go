package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// placeMemory gives each memref a storage class. An allocation in the default memory space becomes
// a function's own, and the rest of that space is the host's buffers. Where the two can meet, a
// kernel uses generic pointers for both.
func (l *lowering) placeMemory(root *ir.Op, entries map[string]bool) error {
	var shared []*ir.Op // local memory that goes by other names too
	external := false
	var ops []*ir.Op
	for op := range root.All() {
		if op.IsFunction() || op.Is(memref.Alloc) || op.Is(memref.Alloca) {
			ops = append(ops, op)
		}
	}
	for _, op := range ops {
		switch {
		case op.IsFunction() && (op.Visibility() == "public" || op.Body() == nil):
			external = external || slices.ContainsFunc(slices.Concat(op.Signature()), inDefaultSpace)
		case op.IsFunction() || !inDefaultSpace(op.Type()):
		case onlyAccessed(op.Result(0)):
			makeAutomatic(op)
			op.Result(0).SetType(inClass(op.Type(), spirv.Function))
		case outlivesVariable(op):
			return op.Errorf("has no SPIR-V form: there is no heap, and its memory is passed on to where a variable would not last")
		default:
			makeAutomatic(op)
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

// outlivesVariable reports whether an allocation's memory may be in use after its function returns,
// or after it runs again. A spirv.Variable gives the same memory each time.
func outlivesVariable(allocation *ir.Op) bool {
	once := allocation.Block().IsEntry() && allocation.Parent().IsFunction()
	if once {
		_, results := allocation.Parent().Signature()
		return slices.ContainsFunc(results, ir.IsMemRef) && reachesTerminator(allocation.Result(0))
	}
	return reachesTerminator(allocation.Result(0))
}

// reachesTerminator reports whether a terminator passes on a memref, or one that may be a view of it.
func reachesTerminator(v *ir.Value) bool {
	seen := map[*ir.Op]bool{}
	for work := []*ir.Value{v}; len(work) > 0; work = work[1:] {
		for _, user := range work[0].Users() {
			if user.Has(ir.Terminator) {
				return true
			}
			for _, result := range user.Results() {
				if !seen[user] && ir.IsMemRef(result.Type()) {
					work = append(work, result)
				}
			}
			seen[user] = true
		}
	}
	return false
}

// makeAutomatic turns an allocation into one that ends with its function.
func makeAutomatic(allocation *ir.Op) {
	for _, user := range allocation.Result(0).Users() {
		if user.Is(memref.Dealloc) {
			user.Erase()
		}
	}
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
