package verilog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// whole returns an expression for each of a value's signals, to stand alone.
func (w *moduleWriter) whole(v *ir.Value) []string {
	if _, inlined := w.gates[v]; inlined {
		all, _ := w.expressions(v.Op())
		return all[:len(w.signalsOf(v))]
	}
	return w.namesOf(v)
}

// parts is like whole, for use within a larger expression.
func (w *moduleWriter) parts(v *ir.Value) []string {
	all := w.whole(v)
	if len(all) == 1 && w.gates[v] > 0 && !isNot(v.Op()) {
		return []string{"(" + all[0] + ")"}
	}
	return all
}

// scalar is like parts for an integer or a clock. One with no bits is a zero.
func (w *moduleWriter) scalar(v *ir.Value) string {
	if all := w.parts(v); len(all) > 0 {
		return all[0]
	}
	return "1'd0"
}

func isNot(op *ir.Op) bool {
	if !op.Is(comb.Xor) || op.NumOperands() != 2 {
		return false
	}
	mask, ok := op.Operand(1).Constant().(*ir.IntAttr)
	return ok && mask.Value.IsAllOnes()
}

// expressions returns what each signal of an operation's result is, or false if it has no such form.
func (w *moduleWriter) expressions(op *ir.Op) (all []string, ok bool) {
	switch op.Def {
	case comb.Mux:
		all = w.choice(op.Operand(0), op.Operand(1), op.Operand(2))
	case hw.StructCreate:
		for _, field := range op.Operands() {
			all = append(all, w.whole(field)...)
		}
	case hw.ArrayCreate:
		for _, elem := range slices.Backward(op.Operands()) {
			all = append(all, w.whole(elem)...)
		}
	case hw.ArrayGet:
		index, elems, n := w.scalar(op.Operand(1)), w.parts(op.Operand(0)), len(w.signalsOf(op.Result(0)))
		for i := range n {
			var choice strings.Builder
			for at := 1; at*n < len(elems); at++ {
				fmt.Fprintf(&choice, "%s == %d ? %s : ", index, at, elems[at*n+i])
			}
			if len(elems) == 0 {
				return nil, false
			}
			all = append(all, choice.String()+elems[i])
		}
	default:
		text := w.integer(op)
		return []string{text}, text != ""
	}
	return all, true
}

// choice returns each signal of yes if the condition holds, and otherwise of no.
func (w *moduleWriter) choice(condition, yes, no *ir.Value) (all []string) {
	test, others := w.scalar(condition), w.parts(no)
	for i, part := range w.parts(yes) {
		all = append(all, test+" ? "+part+" : "+others[i])
	}
	return all
}

// integer returns the expression for an operation on integers, or "".
func (w *moduleWriter) integer(op *ir.Op) string {
	switch op.Def {
	case hw.Constant:
		return literal(ir.AttrAs[*ir.IntAttr](op, "value").Value)
	case comb.ICmp:
		predicate := num.IntPredicate(op.Int("predicate"))
		return w.infix(op, [...]string{"==", "!=", "<", "<=", ">", ">=", "<", "<=", ">", ">="}[predicate], predicate.IsSigned())
	case comb.ShrS:
		return fmt.Sprintf("$signed(%s) >>> %s", w.scalar(op.Operand(0)), w.scalar(op.Operand(1)))
	case comb.Extract:
		from, low, width := op.Operand(0), int(op.Int("lowBit")), ir.BitWidth(op.Type())
		switch width {
		case ir.BitWidth(from.Type()):
			return w.scalar(from)
		case 1:
			return fmt.Sprintf("%s[%d]", w.scalar(from), low)
		}
		return fmt.Sprintf("%s[%d:%d]", w.scalar(from), low+width-1, low)
	case comb.Replicate:
		return fmt.Sprintf("{%d{%s}}", ir.BitWidth(op.Type())/ir.BitWidth(op.Operand(0).Type()), w.scalar(op.Operand(0)))
	case comb.Concat:
		var parts []string
		for _, v := range op.Operands() {
			parts = append(parts, w.parts(v)...)
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if isNot(op) {
		operand := w.scalar(op.Operand(0))
		if operand[0] == '~' {
			operand = "(" + operand + ")"
		}
		return "~" + operand
	}
	for _, row := range [...]struct {
		def      *ir.OpDef
		operator string
	}{
		{comb.And, "&"}, {comb.Or, "|"}, {comb.Xor, "^"}, {comb.Add, "+"}, {comb.Sub, "-"}, {comb.Mul, "*"},
		{comb.DivU, "/"}, {comb.DivS, "/"}, {comb.ModU, "%"}, {comb.ModS, "%"}, {comb.Shl, "<<"}, {comb.ShrU, ">>"},
	} {
		if op.Is(row.def) {
			return w.infix(op, row.operator, op.Is(comb.DivS) || op.Is(comb.ModS))
		}
	}
	return ""
}

func literal(value num.Int) string {
	if value.Width() == 1 { // nearly all are
		return "1'h" + value.Text(false)
	}
	return fmt.Sprintf("%d'h%X", value.Width(), value.Big(false))
}

func (w *moduleWriter) infix(op *ir.Op, operator string, signed bool) string {
	operands := make([]string, op.NumOperands())
	for i, v := range op.Operands() {
		operands[i] = w.scalar(v)
		if signed {
			operands[i] = "$signed(" + operands[i] + ")"
		}
	}
	return strings.Join(operands, " "+operator+" ")
}
