package llvmir

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// term is the value of something in an initializer.
type term struct {
	text   string  // "" for an aggregate that has not been put together yet
	attr   ir.Attr // if it is known, what it is
	parts  []*term
	shared bool // changing it in place would change another value
}

// initializer returns the constant expression that the region of a global or an alias gives.
func (e *exporter) initializer(global *ir.Op) string {
	terms := map[*ir.Value]*term{}
	last := global.Body().Last()
	for op := range global.Body().Ops() {
		if op == last {
			break
		}
		if op.NumResults() != 1 || op.DialectName() != "llvm" {
			e.refuseOp(op)
		}
		in := make([]*term, op.NumOperands())
		for i := range in {
			in[i] = terms[op.Operand(i)]
		}
		result := e.evaluate(op, in)
		result.shared = result.shared || !op.Result(0).HasOneUse()
		terms[op.Result(0)] = result
	}
	e.at = global
	return e.termText(terms[last.Operand(0)], last.Operand(0).Type())
}

func (e *exporter) termText(x *term, t ir.Type) string {
	if x.text == "" {
		_, part := llvm.Parts(t)
		x.text = e.aggregate(t, func(i int) string { return e.compose(x.parts[i], part(i)) })
	}
	return x.text
}

// maxComposed bounds the text that initializers copy. A constant expression cannot name a part that
// it uses twice, so each operation may double it.
const maxComposed = 256 << 20

// compose returns the text of a term, to become part of another.
func (e *exporter) compose(x *term, t ir.Type) string {
	text := e.termText(x, t)
	e.composed += len(e.typ(t)) + len(text)
	if e.composed > maxComposed {
		e.refuse("initializers, with their parts, take more than the limit of %d MiB", maxComposed>>20)
	}
	return text
}

func (e *exporter) known(a ir.Attr, t ir.Type) *term { return &term{text: e.constant(a, t), attr: a} }

func (e *exporter) evaluate(op *ir.Op, in []*term) *term {
	if text := e.constantOf(op); text != "" {
		return &term{text: text, attr: op.ConstantAttr()}
	}
	operand := func(v *ir.Value) string {
		return e.typ(v.Type()) + " " + e.compose(in[slices.Index(op.Operands(), v)], v.Type())
	}
	switch op.Def {
	case llvm.InsertValue:
		return e.insert(in[0], op.Type(), op.Ints("position"), in[1])
	case llvm.InsertElement:
		if lane, ok := in[2].attr.(*ir.IntAttr); ok && lane.Int64() >= 0 && lane.Int64() < ir.ShapeOf(op.Type())[0] {
			return e.insert(in[0], op.Type(), []int64{lane.Int64()}, in[1])
		}
	case llvm.ExtractValue:
		x, t := in[0], op.Operand(0).Type()
		for _, i := range op.Ints("position") {
			_, part := llvm.Parts(t)
			x, t = e.split(x, t)[i], part(int(i))
		}
		x.shared = true
		return x
	case llvm.GEP:
		flags, operands := e.gep(op, operand)
		return &term{text: "getelementptr " + flags + "(" + operands + ")"}
	}
	if number := compute(op, in); number != nil {
		return e.known(number, op.Type())
	}
	operands := commas(mapped(op.Operands(), operand))
	switch op.Def {
	case llvm.Add, llvm.Sub, llvm.XOr:
		return &term{text: opcode(op) + " (" + operands + ")"}
	case llvm.Trunc, llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.AddrSpaceCast:
		if op.Operand(0).Type() == op.Type() {
			return in[0]
		}
		e.checkCast(op)
		return &term{text: opcode(op) + " (" + operands + " to " + e.typ(op.Type()) + ")"}
	}
	e.refuse("this '%s' does not give a constant, as an initializer must", op.Name())
	return nil
}

// compute runs an operation on numbers, and returns nil if it cannot.
func compute(op *ir.Op, in []*term) (result ir.Attr) {
	if !ir.IsIntOrFloat(op.Type()) {
		return nil
	}
	operands := make([]interp.Value, len(in))
	for i, x := range in {
		switch a := x.attr.(type) {
		case *ir.IntAttr:
			operands[i] = interp.FromBits(llvm.IntBits(a, ir.BitWidth(op.Operand(i).Type())))
		case *ir.FloatAttr:
			operands[i] = interp.FromBits(a.Value.Bits())
		default:
			if a != llvm.ZeroValue || !ir.IsIntOrFloat(op.Operand(i).Type()) {
				return nil
			}
		}
	}
	m := interp.New(context.Background(), interp.Options{})
	_ = m.Protect(func() { // an error leaves the result nil
		if v := m.Eval(op, operands)[0]; v.Poison {
			result = llvm.PoisonValue
		} else {
			result = ir.Scalar(op.Type(), v.Int(ir.BitWidth(op.Type())))
		}
	})
	return result
}

// split returns the parts of an aggregate of type t.
func (e *exporter) split(x *term, t ir.Type) []*term {
	if x.parts != nil {
		return x.parts
	}
	n, part := llvm.Parts(t)
	e.expand(int64(n))
	x.parts = make([]*term, n)
	for i := range x.parts {
		a := llvm.PartOfConstant(x.attr, i)
		if a == nil {
			e.refuse("an initializer cannot take this constant of type '%v' apart", t)
		}
		if i > 0 && a == x.parts[i-1].attr && part(i) == part(i-1) {
			x.parts[i] = x.parts[i-1]
			x.parts[i].shared = true
		} else {
			x.parts[i] = e.known(a, part(i))
		}
	}
	return x.parts
}

// insert returns an aggregate of type t with v at a position. It works in place where it can, so
// that filling an array takes time in proportion to its length.
func (e *exporter) insert(whole *term, t ir.Type, position []int64, v *term) *term {
	if len(position) == 0 {
		return v
	}
	parts := e.split(whole, t)
	if whole.shared {
		e.expand(int64(len(parts)))
		parts = slices.Clone(parts)
		for _, part := range parts {
			part.shared = true
		}
	}
	_, part := llvm.Parts(t)
	i := int(position[0])
	parts[i] = e.insert(parts[i], part(i), position[1:], v)
	return &term{parts: parts}
}
