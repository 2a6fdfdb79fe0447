package rewrite

import "github.com/mlirtest/mlirtest/compiler/ir"

// Inliner is the interface, in Dialect.Impls, of a dialect that says how its operations are inlined.
// Every hook is optional, so the zero Inliner allows everything.
//
// A dialect without one gets what is safe for any dialect. Its operations are copied, unless they
// define a symbol, allocate memory or need a certain parent. Calls within its regions are inlined,
// unless those are graphs, or are isolated and no function. Its own calls stay, since they may mean
// more than a call. Where these defaults keep a call, --inline says so in a remark.
type Inliner struct {
	// CallLegal is asked of the call's dialect.
	CallLegal func(call, callee *ir.Op) bool
	// RegionLegal is asked of the dialect of the operation that holds dest, for the callee's body.
	// Args maps the callee's arguments to the call's.
	RegionLegal func(dest, src *ir.Region, args *ir.Mapping) bool
	// OpLegal is asked for each operation that would land in dest.
	OpLegal func(op *ir.Op, dest *ir.Region, args *ir.Mapping) bool
	// Opaque reports that the regions of op need no such questions.
	Opaque func(op *ir.Op) bool

	// Branch builds the jump that replaces one of the dialect's ReturnLike terminators when the
	// callee has several blocks. Without it, such a callee is not inlined.
	Branch func(b *ir.Builder, to *ir.Block, args []*ir.Value)
	// Convert is asked of the call's dialect for an argument or result of another type than wanted.
	// It returns nil if it cannot convert.
	Convert func(b *ir.Builder, v *ir.Value, to ir.Type) *ir.Value

	// Argument is asked of the callee's dialect for what stands for an argument, given its
	// attributes (which may be nil). It builds before the call.
	Argument func(b *ir.Builder, call, callee *ir.Op, v *ir.Value, attrs *ir.DictAttr) *ir.Value
	// Inlined lets the call's dialect adjust the copied blocks before they are joined to the caller.
	Inlined func(call *ir.Op, blocks []*ir.Block)
}
