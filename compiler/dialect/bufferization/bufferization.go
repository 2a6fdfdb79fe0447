// Package bufferization is MLIR's bufferization dialect, whose operations pass between tensors and
// memrefs. It also has the interface by which an operation says how it bufferizes: see [Bufferizable].
package bufferization

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Dialect is the bufferization dialect.
var Dialect = ir.NewLazyDialect("bufferization", func(d *ir.Dialect) {
	d.Add(AllocTensor, DeallocTensor, ToTensor, ToBuffer, Materialize, Clone, Dealloc)
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	d.VerifyAttr, d.VerifyArgAttr = verifyAttr, verifyArgAttr
})

// The attributes of a function's tensor arguments.
const (
	WritableAttr = "bufferization.writable"      // whether the function may write to the buffer
	AccessAttr   = "bufferization.access"        // what it does with it: "none", "read", "write" or "read-write"
	LayoutAttr   = "bufferization.buffer_layout" // the layout of the buffer
)

// ManualAttr marks an allocation or a deallocation that automatic deallocation leaves alone.
const ManualAttr = "bufferization.manual_deallocation"

func verifyAttr(op *ir.Op, attr ir.NamedAttr) error {
	if attr.Name != ManualAttr {
		return op.PlainErrorf("attribute '\"%s\"' not supported as an op attribute by the bufferization dialect", attr.Name)
	}
	effects, _ := op.AppendEffects(nil)
	if !slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.Kind&(ir.Allocate|ir.Free) != 0 }) {
		return op.Errorf("attribute '%s' can be used only on ops that have an allocation and/or free side effect", ManualAttr)
	}
	return nil
}

func verifyArgAttr(op *ir.Op, attr ir.NamedAttr, _ ir.Type, result bool) error {
	if result {
		return nil
	}
	switch attr.Name {
	case WritableAttr:
		if !ir.BoolKind.Accepts(attr.Value) {
			return op.PlainErrorf("'%s' is expected to be a boolean attribute", attr.Name)
		}
		if op.Region(0).Empty() {
			return op.PlainErrorf("'%s' is invalid on external functions", attr.Name)
		}
	case AccessAttr:
		access, ok := attr.Value.(*ir.StringAttr)
		if !ok {
			return op.PlainErrorf("'%s' is expected to be a string attribute", attr.Name)
		}
		if !slices.Contains([]string{"none", "read", "write", "read-write"}, access.Value) {
			return op.PlainErrorf("invalid value for '%s'", attr.Name)
		}
	case LayoutAttr:
		if !ir.Is[ir.Layout](attr.Value) {
			return op.PlainErrorf("'%s' is expected to be a memref layout attribute", attr.Name)
		}
	default:
		return op.PlainErrorf("attribute '\"%s\"' not supported as a region arg attribute by the bufferization dialect", attr.Name)
	}
	return nil
}
