package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// A foldRule is one identity. An operation on constants alone folds by its meaning.
type foldRule func(op *ir.Op, known []ir.Attr) ir.Mixed

func attachFolds() {
	poisoned := arith.FoldPoison
	zero, one, ones := num.Int.IsZero, num.Int.IsOne, num.Int.IsAllOnes
	folds(IAdd, identity(zero), poisoned)
	folds(ISub, withItself(0), poisoned)
	folds(IMul, absorbing(zero), identity(one), poisoned)
	for _, def := range []*ir.OpDef{SDiv, UDiv} {
		folds(def, identity(one), poisoned)
	}
	for _, def := range []*ir.OpDef{SMod, SRem, UMod} {
		folds(def, remainderByOne, poisoned)
	}
	for _, def := range []*ir.OpDef{SNegate, Not, LogicalNot} {
		folds(def, appliedTwice, poisoned)
	}
	for _, def := range []*ir.OpDef{ShiftLeftLogical, ShiftRightArithmetic, ShiftRightLogical} {
		folds(def, identity(zero), poisoned)
	}
	folds(BitwiseAnd, idempotent, absorbing(zero), identity(ones), maskOfExtension, poisoned)
	folds(BitwiseOr, idempotent, identity(zero), absorbing(ones), poisoned)
	folds(BitwiseXor, identity(zero), withItself(0), poisoned)
	folds(LogicalAnd, identity(ones), decided(zero))
	folds(LogicalOr, decided(ones), identity(zero))
	folds(LogicalNotEqual, identity(zero), withItself(0), poisoned)
	folds(LogicalEqual, withItself(1), poisoned)
	for _, def := range []*ir.OpDef{IEqual, SGreaterThanEqual, UGreaterThanEqual, SLessThanEqual, ULessThanEqual} {
		folds(def, withItself(1))
	}
	for _, def := range []*ir.OpDef{INotEqual, SGreaterThan, UGreaterThan, SLessThan, ULessThan} {
		folds(def, withItself(0))
	}
	folds(Select, foldSelect)
	folds(Bitcast, foldBitcast)
	folds(CompositeExtract, foldExtract)
}

// folds makes the first rule that applies an operation's fold. The operation in a
// SpecConstantOperation never folds, as that must hold exactly one.
func folds(def *ir.OpDef, rules ...foldRule) {
	wrapped := func(op *ir.Op) bool { return op.Parent().Is(SpecConstantOperation) }
	if eval, ok := def.Eval.(interp.Elementwise); ok && eval.Foldable == nil {
		def.Eval = eval.FoldIf(func(s interp.Site, _, _ []num.Int) bool { return !wrapped(s.Op) })
	}
	def.Fold = func(op *ir.Op, known []ir.Attr) (m ir.Mixed) {
		for i := 0; i < len(rules) && !m.Ok() && !wrapped(op); i++ {
			m = rules[i](op, known)
		}
		return m
	}
}

func when(condition bool, v *ir.Value) ir.Mixed {
	if !condition {
		return ir.Mixed{}
	}
	return v.Mixed()
}

// x op c => x
func identity(is func(num.Int) bool) foldRule {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed { return when(arith.IsInt(known[1], is), op.Operand(0)) }
}

// x op c => c
func absorbing(is func(num.Int) bool) foldRule {
	return func(op *ir.Op, known []ir.Attr) ir.Mixed { return when(arith.IsInt(known[1], is), op.Operand(1)) }
}

// x op c => c, as a new constant
func decided(is func(num.Int) bool) foldRule {
	return func(_ *ir.Op, known []ir.Attr) ir.Mixed {
		if !arith.IsInt(known[1], is) {
			return ir.Mixed{}
		}
		return ir.Known(known[1])
	}
}

// x op x => x
func idempotent(op *ir.Op, _ []ir.Attr) ir.Mixed {
	return when(op.Operand(0) == op.Operand(1), op.Operand(0))
}

// x op x => n
func withItself(n int64) foldRule {
	return func(op *ir.Op, _ []ir.Attr) ir.Mixed {
		if op.Operand(0) != op.Operand(1) || ir.Is[*CoopMatrixType](op.Type()) {
			return ir.Mixed{}
		}
		return ir.Known(number(op.Type(), n))
	}
}

// x % 1 => 0
func remainderByOne(op *ir.Op, known []ir.Attr) ir.Mixed {
	if !arith.IsInt(known[1], num.Int.IsOne) {
		return ir.Mixed{}
	}
	return ir.Known(number(op.Type(), 0))
}

// op (op x) => x
func appliedTwice(op *ir.Op, _ []ir.Attr) ir.Mixed {
	if first := op.Operand(0).DefinedBy(op.Def); first != nil {
		return first.Operand(0).Mixed()
	}
	return ir.Mixed{}
}

// (UConvert x) & mask => UConvert x, if the mask has every bit of x
func maskOfExtension(op *ir.Op, known []ir.Attr) ir.Mixed {
	extension := op.Operand(0).DefinedBy(UConvert)
	return when(extension != nil && arith.IsInt(known[1], func(mask num.Int) bool {
		return mask.Not().TrailingZeros() >= ir.BitWidth(componentType(extension.Operand(0).Type()))
	}), op.Operand(0))
}

// Select c, x, x => x; Select true, x, y => x; and vectors of constants lane by lane
func foldSelect(op *ir.Op, known []ir.Attr) ir.Mixed {
	if op.Operand(1) == op.Operand(2) || arith.IsInt(known[0], num.Int.IsAllOnes) {
		return op.Operand(1).Mixed()
	}
	if arith.IsInt(known[0], num.Int.IsZero) {
		return op.Operand(2).Mixed()
	}
	var dense [3]*ir.DenseAttr
	for i := range dense {
		if dense[i], _ = known[i].(*ir.DenseAttr); dense[i] == nil {
			return ir.Mixed{}
		}
	}
	lanes := make([]ir.Attr, dense[0].Len())
	for i := range lanes {
		lanes[i] = dense[1].At(i)
		if dense[0].IntAt(i).IsZero() {
			lanes[i] = dense[2].At(i)
		}
	}
	return ir.Known(ir.Must(ir.DenseOf(dense[1].ShapedType(), lanes...)))
}

// Bitcast (Bitcast x) => Bitcast x, or x itself
func foldBitcast(op *ir.Op, _ []ir.Attr) ir.Mixed {
	source := op.Operand(0)
	if first := source.DefinedBy(Bitcast); first != nil && source.Type() != op.Type() {
		source = first.Operand(0)
		if source.Type() != op.Type() {
			op.SetOperand(0, source)
			return op.Result(0).Mixed()
		}
	}
	return when(source.Type() == op.Type(), source)
}

// CompositeExtract of a part that was inserted, constructed or constant => that part
func foldExtract(op *ir.Op, known []ir.Attr) ir.Mixed {
	indices, composite := op.Ints("indices"), insertChain().Source(op)
	if composite == nil {
		return ir.Mixed{}
	}
	if insert := composite.DefinedBy(CompositeInsert); insert != nil {
		return when(len(insert.Ints("indices")) == len(indices), insert.Operand(0))
	}
	if built := composite.DefinedBy(CompositeConstruct); built != nil && len(indices) == 1 &&
		int64(built.NumOperands()) == NumElements(composite.Type()) {
		return built.Operand(int(indices[0])).Mixed()
	}
	return ir.Known(constantPart(known[0], composite.Type(), indices))
}

func insertChain() shaped.InsertChain {
	return shaped.InsertChain{Insert: CompositeInsert, Extract: CompositeExtract, Into: 1, Position: "indices"}
}

// constantPart returns the part of a constant of type t at the indices, or nil.
func constantPart(value ir.Attr, t ir.Type, indices []int64) ir.Attr {
	if len(indices) == 0 {
		return value
	}
	switch value := value.(type) {
	case *ir.ArrayAttr:
		return constantPart(value.Elems.At(int(indices[0])), ElemType(t, 0), indices[1:])
	case *ir.DenseAttr:
		var flat int64
		for _, i := range indices {
			flat, t = flat*NumElements(t)+i, ElemType(t, i)
		}
		if !isComposite(t) && value.IsSplat() {
			return value.Splat()
		} else if !isComposite(t) {
			return value.At(int(flat))
		}
	}
	return nil
}
