package shaped

import "github.com/mlirtest/mlirtest/compiler/ir"

// DestinationStyle is the interface of an operation in destination-passing style: it writes to its
// init operands, and has a result for each one that is a tensor, with that tensor's type and shape.
type DestinationStyle struct {
	// Slot is the operand slot that holds the inits.
	Slot string
}

// Inits returns the init operands of op, or nil if it is not in destination-passing style.
func Inits(op *ir.Op) []*ir.Value {
	if style := ir.As[*DestinationStyle](op); style != nil {
		return op.Group(style.Slot)
	}
	return nil
}

// TiedInit returns the init that v is the updated form of, or nil.
func TiedInit(v *ir.Value) *ir.Value {
	if op := v.Op(); op != nil {
		if style := ir.As[*DestinationStyle](op); style != nil {
			start, _ := op.GroupSpan(style.Slot)
			return op.Operand(start + v.Index())
		}
	}
	return nil
}

// TiedResult returns the updated form of the tensor in a use that is an init, or nil.
func TiedResult(use *ir.Use) *ir.Value {
	op := use.Owner()
	if style := ir.As[*DestinationStyle](op); style != nil {
		if start, _ := op.GroupSpan(style.Slot); use.Index() >= start && use.Index() < start+op.NumResults() {
			return op.Result(use.Index() - start)
		}
	}
	return nil
}

// CheckLast implements ir.CheckedLast.
func (s *DestinationStyle) CheckLast(op *ir.Op) error {
	start, n := op.GroupSpan(s.Slot)
	tensors := 0
	for i := start; i < start+n; i++ {
		if t := op.Operand(i).Type(); ir.IsTensor(t) {
			tensors++
		} else if !ir.IsMemRef(t) {
			return op.Errorf("expected that operand #%d is a tensor or a memref", i)
		}
	}
	if op.NumResults() != tensors {
		return op.Errorf("expected the number of tensor results (%d) to be equal to the number of output tensors (%d)",
			op.NumResults(), tensors)
	}
	for i := range tensors {
		if init, result := op.Operand(start+i).Type(), op.Result(i).Type(); init != result {
			return op.Errorf("expected type of operand #%d ('%v') to match type of corresponding result ('%v')", start+i, init, result)
		}
	}
	return nil
}
