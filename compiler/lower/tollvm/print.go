package tollvm

import (
	"errors"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// punctuators has the runtime's function for each punctuation of vector.print.
var punctuators = [...]string{"", "printNewline", "printComma", "printOpen", "printClose"}

func lowerPrint(l *lowering, op *ir.Op) error {
	p := printer{lowering: l, op: op}
	switch {
	case op.Attr("stringLiteral") != nil:
		text, err := l.stringGlobal(op, "vector_print_str", op.Str("stringLiteral"))
		if err != nil {
			return err
		}
		p.call("printString", l.stringAddress(text))
	case op.NumOperands() > 0:
		p.value(l.r.In[0], op.Operand(0).Type())
		fallthrough
	default:
		if name := punctuators[op.Int("punctuation")]; name != "" {
			p.call(name)
		}
	}
	if p.err != nil {
		return p.err
	}
	return l.replace(op)
}

// printer builds the calls for one vector.print, and keeps the first reason why it cannot.
type printer struct {
	*lowering
	op  *ir.Op
	err error
}

func (p *printer) call(name string, args ...*ir.Value) {
	if p.err == nil {
		_, p.err = p.callRuntime(p.op, name, llvm.Void, args...)
	}
}

// value prints v, which had type t.
func (p *printer) value(v *ir.Value, t ir.Type) {
	elem := ir.ElemOrSelf(t)
	switch vec, isVector := t.(*ir.VectorType); {
	case !ir.IsIntOrIndexOrFloat(elem) || arith.ElemWidth(p.convert(elem)) > 64:
		p.err = errors.New("the runtime cannot print a '" + elem.String() + "'")
	case !isVector:
		p.scalar(v, t)
	case vec.IsScalable():
		p.err = errors.New("the length of its vector is not known, so --convert-vector-to-scf must come first")
	default:
		if n, ok := ir.NumElements(t); !ok || n > maxUnrolled {
			p.err = errTooLarge
			return
		}
		p.vector(v, vec.Shape(), elem)
	}
}

func (p *printer) vector(v *ir.Value, shape []int64, elem ir.Type) {
	if len(shape) == 0 {
		shape = []int64{1}
	}
	p.call("printOpen")
	for i := range shape[0] {
		if i > 0 {
			p.call("printComma")
		}
		if len(shape) > 1 {
			p.vector(p.extract(v, i), shape[1:], elem)
		} else {
			p.scalar(p.NewAs(llvm.ExtractElement, ir.ElemOrSelf(v.Type()), v, p.integer(ir.I64, i)), elem)
		}
	}
	p.call("printClose")
}

func (p *printer) scalar(v *ir.Value, t ir.Type) {
	switch float, _ := t.(*ir.FloatType); {
	case t == ir.Type(ir.F32):
		p.call("printF32", v)
	case t == ir.Type(ir.F64):
		p.call("printF64", v)
	case t == ir.Type(ir.F16):
		p.call("printF16", p.NewAs(llvm.Bitcast, ir.I16, v))
	case t == ir.Type(ir.BF16):
		p.call("printBF16", p.NewAs(llvm.Bitcast, ir.I16, v))
	case float != nil:
		p.call("printApFloat", p.integer(ir.I32, execute.FloatCode(float.Format)), p.NewAs(llvm.ZExt, ir.I64, v))
	case ir.IsIndex(t) || ir.IsUnsignedInt(t):
		p.call("printU64", p.widen(v, arith.ExtUI))
	case ir.BitWidth(t) == 1:
		p.call("printI64", p.widen(v, arith.ExtUI))
	default:
		p.call("printI64", p.widen(v, arith.ExtSI))
	}
}

// widen extends an integer to 64 bits. MLIR does so with arith, which is lowered in its own time.
func (p *printer) widen(v *ir.Value, extend *ir.OpDef) *ir.Value {
	if v.Type() == ir.Type(ir.I64) {
		return v
	}
	return p.NewAs(extend, ir.I64, v)
}
