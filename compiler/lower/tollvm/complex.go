package tollvm

import (
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Complex is --convert-complex-to-llvm.
var Complex = &pass.Def{
	Name:    "convert-complex-to-llvm",
	Title:   "ConvertComplexToLLVMPass",
	Summary: "Lower the complex dialect to the llvm dialect",
	Options: []pass.Option{{Name: "complex-range", Kind: pass.Enum, Choices: cmplx.RangeChoices, Help: cmplx.RangeHelp}},
	Run: func(r *pass.Run, root *ir.Op) error {
		// The arith and math of the formulas are lowered too, and no other.
		kept := map[*ir.Op]bool{}
		root.Walk(func(op *ir.Op) {
			kept[op] = op.Def.Dialect() != cmplx.Dialect
			if isComplexArithmetic(op.Def) {
				op.ReplaceUses(cmplx.Expand(ir.Before(op), op, op.Operands(), cmplx.RangeOf(r)))
				op.Erase()
			}
		})
		return lower(r, root, options{prepared: true}, func(op *ir.Op) convert.Legality {
			if kept[op] {
				return convert.Legal
			}
			return leaveLowered(op)
		}, complexPatterns(), arithPatterns(), mathPatterns())
	},
}

// isComplexArithmetic reports whether an operation is lowered directly, as in MLIR. The others need
// --convert-complex-to-standard first.
func isComplexArithmetic(def *ir.OpDef) bool {
	switch def.Name {
	case "complex.add", "complex.sub", "complex.mul", "complex.div", "complex.abs":
		return true
	}
	return false
}

var complexPatterns = sync.OnceValue(func() patterns {
	table := patterns{
		cmplx.Constant: renamedBits(llvm.Constant),
		cmplx.Create:   typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value { return l.pair(t, l.r.In[0], l.r.In[1]) }),
		cmplx.Re:       typed(func(l *lowering, _ *ir.Op, _ ir.Type) *ir.Value { return l.extract(l.r.In[0], 0) }),
		cmplx.Im:       typed(func(l *lowering, _ *ir.Op, _ ir.Type) *ir.Value { return l.extract(l.r.In[0], 1) }),
		cmplx.Bitcast:  typed(buildComplexBitcast),
	}
	for _, def := range cmplx.Dialect.Ops() {
		if isComplexArithmetic(def) {
			table[def] = lowerByFormula
		}
	}
	return table
})

// The operations that this builds are converted in turn.
func lowerByFormula(l *lowering, op *ir.Op) error {
	return l.replace(op, cmplx.Expand(l.Builder, op, op.Operands(), cmplx.Improved))
}

func (l *lowering) pair(t ir.Type, re, im *ir.Value) *ir.Value {
	return l.insert(l.insert(l.poison(t), re, 0), im, 1)
}

// The real part is the low half of the scalar.
func buildComplexBitcast(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	x := l.r.In[0]
	if x.Type() == t {
		return x
	}
	if ir.Is[*ir.ComplexType](op.Type()) {
		whole, part := ir.Int(ir.BitWidth(x.Type())), fieldType(t, 0)
		half := func(bits *ir.Value) *ir.Value {
			return l.cast(llvm.Bitcast, l.NewAs(llvm.Trunc, ir.Int(ir.BitWidth(part)), bits), part)
		}
		x = l.cast(llvm.Bitcast, x, whole)
		return l.pair(t, half(x), half(l.New(llvm.LShr, x, l.integer(whole, int64(ir.BitWidth(part))))))
	}
	whole, width := ir.Int(ir.BitWidth(t)), ir.BitWidth(t)/2
	half := func(i int64) *ir.Value {
		return l.NewAs(llvm.ZExt, whole, l.cast(llvm.Bitcast, l.extract(x, i), ir.Int(width)))
	}
	return l.cast(llvm.Bitcast, l.New(llvm.Or, half(0), l.New(llvm.Shl, half(1), l.integer(whole, int64(width)))), t)
}
