package bufferization

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Bufferizable is the interface by which an operation on tensors says how it works on buffers. Most
// need only [SameOp]. An operation that merely passes tensors through its regions or to other blocks
// needs none: its [ir.RegionFlow] or its successors say enough.
type Bufferizable struct {
	// Access says what the operation does with the buffer of a tensor operand. A tensor result that
	// no Access names gets a new buffer. If Access is nil, it only reads.
	Access func(op *ir.Op, operand int) Access

	// Rewrite builds what replaces op, and returns a value for each result: a memref of the same
	// shape for a tensor. Op's tensor operands have been replaced by memrefs of any strided layout, and
	// it may overwrite those that it said it writes. The caller erases op.
	Rewrite func(b *Builder, op *ir.Op) []*ir.Value
}

// Access is what an operation does with the buffer of one operand.
type Access struct {
	Reads  bool // it needs the elements; it does if it writes only some of them
	Writes bool

	// Result, if set, is the result that is this buffer. With View it is instead some view of the
	// buffer, or may be another buffer altogether.
	Result *ir.Value
	View   bool

	// Order, if set, stands for the order in which it visits the elements, each once. It may write
	// a buffer that it also reads as another operand, if the two have the same Order.
	Order ir.Attr
}

// SameOp is the interface of an operation that also takes memrefs, and then has no tensor results.
// It updates its [shaped.Inits], and reads its other tensors.
var SameOp = &Bufferizable{Access: UpdatesInits, Rewrite: RebuildOnBuffers}

// UpdatesInits is the Access of [SameOp].
func UpdatesInits(op *ir.Op, operand int) Access {
	result := shaped.TiedResult(op.Use(operand))
	return Access{Reads: true, Writes: result != nil, Result: result}
}

// RebuildOnBuffers is the Rewrite of [SameOp].
func RebuildOnBuffers(b *Builder, op *ir.Op) []*ir.Value {
	types := slices.DeleteFunc(op.ResultTypes(), ir.IsTensor)
	others := b.Create(op.Def, ir.Spec{Operands: op.Operands(), Types: types, Attrs: op.Attrs(), Regions: op.Regions(), Exact: true}).Results()
	results := op.Results()
	for i, result := range results {
		if ir.IsTensor(result.Type()) {
			results[i] = shaped.TiedInit(result)
		} else {
			results[i], others = others[0], others[1:]
		}
	}
	return results
}
