// Package handshake is CIRCT's dialect of dataflow circuits, and the passes that stay within it.
//
// A value is a channel of tokens, and an operation is a unit that fires when its inputs have
// tokens and its outputs have room. That holds for another dialect's operation in a circuit too. A
// value with several uses sends each token to all of them, and one with none drops its tokens;
// [MaterializeForksSinks] makes both explicit, as hardware needs.
package handshake

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Dialect is the handshake dialect.
var Dialect = ir.NewLazyDialect("handshake", func(d *ir.Dialect) {
	units := []*ir.OpDef{
		Instance, Buffer, Fork, LazyFork, Merge, ControlMerge, Mux, Br, CondBr, Sink, Source, Never, Constant,
		Join, Sync, Pack, Unpack, Memory, ExtMemory, Load, Store,
	}
	d.Add(units...)
	for _, def := range units {
		d.Implement(def, inCircuit{})
	}
	d.Add(Func, Return, ESIInstance)
	d.Enums = []*ir.Enum{bufferKinds}
	Func.Eval = interp.Callable(simulate)
	Func.Verify, Func.VerifyRegions = verifyFunc, verifyExit
	attachPatterns(d)
})

// inCircuit marks an operation that has a meaning only as a unit of a circuit.
type inCircuit struct{}

// Check implements [ir.Checked].
func (inCircuit) Check(op *ir.Op) error {
	if !op.Parent().Is(Func) {
		return op.Errorf("expects parent op to be of the interface parent type required by the given op type")
	}
	return nil
}

// IsControl reports whether tokens of the type carry no data.
func IsControl(t ir.Type) bool { return t == ir.Type(ir.None) }
