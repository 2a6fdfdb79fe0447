// Package dealloc frees buffers automatically.
//
// At any moment each buffer is owned through at most one memref value, of one block. A block owns
// what it allocates, and borrows what it uses from outside its region. When it ends, it hands each
// buffer to the first value that goes on and is a view of it, and frees the rest. A flag goes with
// such a value to say whether it brings ownership. Most of this is known at compile time; where it is
// not, the code compares addresses.
package dealloc

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// DynamicOwnershipHelp describes MLIR's option to spare private functions a copy of what they return.
const DynamicOwnershipHelp = "Accepted; a caller always owns what a function returns"

// Ownership is --ownership-based-buffer-deallocation.
var Ownership = &pass.Def{
	Name:          "ownership-based-buffer-deallocation",
	Title:         "OwnershipBasedBufferDeallocationPass",
	Summary:       "Free each allocation after its last use",
	Options:       []pass.Option{{Name: "private-function-dynamic-ownership", Help: DynamicOwnershipHelp}},
	CopiesResults: true,
	Run: func(_ *pass.Run, root *ir.Op) error {
		for op := range root.All() {
			effects, _ := op.AppendEffects(nil)
			frees := slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.Kind&ir.Free != 0 })
			switch {
			case op.Is(bufferization.Dealloc):
				return op.PlainErrorf("No deallocation operations must be present when running this pass!")
			case frees && op.Attr(bufferization.ManualAttr) == nil:
				return op.PlainErrorf("memory free side-effect on MemRef value not supported!")
			}
		}
		bypassReturnedArguments(root)
		return Free(root, Scope{Owns: isNewBuffer, Returns: func(*ir.Op, int) bool { return true }})
	},
}

func isNewBuffer(v *ir.Value) bool {
	op := v.Op()
	return (op.Is(memref.Alloc) || op.Is(bufferization.Clone) || ir.As[*ir.Call](op) != nil) && op.Attr(bufferization.ManualAttr) == nil
}

// Scope says which buffers are freed automatically.
type Scope struct {
	// Owns reports whether a result that is a memref is a new buffer, which the function must free.
	Owns func(result *ir.Value) bool
	// Returns reports whether a function's caller frees a result that is a memref.
	Returns func(function *ir.Op, result int) bool
}

// Free adds deallocations to each function within root.
func Free(root *ir.Op, scope Scope) error {
	var functions []*ir.Op
	for op := range root.All() {
		if op.Is(fn.Func) && !op.Region(0).Empty() {
			functions = append(functions, op)
		}
	}
	errs := make([]error, len(functions))
	for i, function := range functions {
		errs[i] = freeIn(function, scope)
	}
	return errors.Join(errs...)
}
