// Package frommath lowers math and complex functions to calls of the C library, and to plainer arithmetic.
package frommath

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ToLibm is --convert-math-to-libm.
var ToLibm = &pass.Def{
	Name:    "convert-math-to-libm",
	Title:   "ConvertMathToLibmPass",
	Summary: "Replace the math dialect's functions by calls to the C library",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		var symbols ir.Symbols
		return eachMathOp(module, func(op *ir.Op) error {
			if op.Is(math.RSqrt) && libmName(op) != "" {
				op = expandRSqrt(op)
			}
			return callLibm(op, &symbols)
		})
	},
}

// eachMathOp visits the operations of the math dialect on scalars and vectors, until one fails.
func eachMathOp(root *ir.Op, visit func(*ir.Op) error) (err error) {
	root.Walk(func(op *ir.Op) {
		if err == nil && op.Def.Dialect() == math.Dialect && !ir.IsTensor(op.Result(0).Type()) {
			err = visit(op)
		}
	})
	return err
}

// libmType returns the type in which C computes a function of floats, or nil.
func libmType(op *ir.Op) ir.Type {
	switch t := ir.ElemOrSelf(op.Operand(0).Type()); {
	case t == ir.Type(ir.F32), t == ir.Type(ir.F64):
		return t
	case ir.IsFloat(t) && ir.BitWidth(t) < 32:
		return ir.F32
	}
	return nil
}

// libmName returns the function of the C library that computes op, or "".
func libmName(op *ir.Op) string {
	name := strings.TrimPrefix(op.Name(), "math.")
	switch op.Def {
	case math.AbsF:
		name = "fabs"
	case math.PowF:
		name = "pow"
	case math.ClampF, math.FPowI, math.SinCos, math.IsFinite, math.IsInf, math.IsNaN, math.IsNormal:
		return ""
	}
	switch libmType(op) {
	case nil:
		return ""
	case ir.F32:
		return name + "f"
	}
	return name
}

// expandRSqrt replaces op by 1 / sqrt(x), since few C libraries have rsqrt. It returns the square root.
func expandRSqrt(op *ir.Op) *ir.Op {
	b := ir.Before(op)
	root := b.New(math.Sqrt, op.Operand(0))
	op.ReplaceUses(b.New(arith.DivF, arith.NewFloat(b, op.Type(), 1), root))
	op.Erase()
	return root.Op()
}

// checkName refuses a module whose own symbol would be called in place of a function of the C library.
func checkName(op *ir.Op, symbol *ir.Op) error {
	if symbol == nil || symbol.IsFunction() && symbol.Region(0).Empty() {
		return nil
	}
	return nameIsTaken(op, symbol)
}

func nameIsTaken(op, symbol *ir.Op) error {
	return op.Errorf("needs '%s' from the C library, but the module has another symbol of that name", symbol.SymbolName()).
		Note(symbol.Loc, "rename this")
}

// declare returns the C function that op calls. It takes a parameter for each operand of op.
func declare(op *ir.Op, symbols *ir.Symbols, name string, parameter, result ir.Type) (*ir.Op, error) {
	module, inputs, results := op.ParentWith(ir.SymbolTable), slices.Repeat([]ir.Type{parameter}, op.NumOperands()), []ir.Type{result}
	function := symbols.In(module, name)
	if function == nil {
		b := &ir.Builder{Loc: module.Loc}
		b.SetStart(module.Body())
		function = fn.NewDeclaration(b, name, inputs, results)
		function.SetAttr("llvm.readnone", ir.Unit)
		symbols.Add(function)
	} else if !function.Is(fn.Func) || !function.Region(0).Empty() || function.TypeAttr(ir.FunctionTypeAttr) != ir.Type(ir.Func(inputs, results)) {
		return nil, nameIsTaken(op, function)
	}
	return function, nil
}

// callLibm replaces op by a call for each element, if the C library has its function.
func callLibm(op *ir.Op, symbols *ir.Symbols) error {
	name, t := libmName(op), libmType(op)
	if name == "" {
		return nil
	}
	function, err := declare(op, symbols, name, t, t)
	if err != nil {
		return err
	}
	b, elem := ir.Before(op), ir.ElemOrSelf(op.Type())
	result, err := eachElement(b, op, func(args []*ir.Value) *ir.Value {
		for i, arg := range args {
			if elem != t {
				args[i] = b.NewAs(arith.ExtF, t, arg)
			}
		}
		result := fn.NewCall(b, function, args...).Result(0)
		if elem != t {
			return b.NewAs(arith.TruncF, elem, result)
		}
		return result
	})
	if err != nil {
		return err
	}
	op.ReplaceUses(result)
	op.Erase()
	return nil
}

// maxUnrolled bounds how many rows of one vector get a loop of their own.
const maxUnrolled = 1 << 16

// eachElement builds op's result from a function of one element of each operand.
func eachElement(b *ir.Builder, op *ir.Op, compute func(elements []*ir.Value) *ir.Value) (*ir.Value, error) {
	t, ok := op.Type().(*ir.VectorType)
	if !ok {
		return compute(op.Operands()), nil
	}
	set := func(result *ir.Value, position []ir.Mixed) *ir.Value {
		elements := op.Operands()
		for i, v := range elements {
			elements[i] = vector.NewExtract(b, v, position...)
		}
		return vector.NewInsert(b, compute(elements), result, position...)
	}
	result, shape := op.Operand(0), t.Shape()
	if len(shape) == 0 {
		return set(result, nil), nil
	}
	last := len(shape) - 1
	if rows, ok := ir.ShapeProduct(shape[:last]); !ok || rows > maxUnrolled || slices.Contains(t.Scalable.Slice()[:min(last, t.Scalable.Len())], true) {
		return nil, op.Errorf("cannot be lowered: its vector has too many rows, or a scalable number of them")
	}
	zero, one, length := arith.NewIndex(b, 0), arith.NewIndex(b, 1), arith.NewIndex(b, shape[last])
	if t.IsScalable() {
		length = b.New(arith.MulI, length, b.New(vector.VScale))
	}
	interp.EachIndex(shape[:last], func(row []int64) {
		result = scf.NewFor(b, zero, length, one, []*ir.Value{result}, func(i *ir.Value, carried []*ir.Value) []*ir.Value {
			return []*ir.Value{set(carried[0], append(shaped.Indexes(row...), i.Mixed()))}
		}).Result(0)
	})
	return result, nil
}
