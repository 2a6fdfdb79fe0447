package llvmir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// opcode returns the name that LLVM has for an instruction.
func opcode(op *ir.Op) string { return strings.TrimPrefix(op.Name(), "llvm.") }

// instruction returns the text of an operation. A terminator goes to the targets.
func (b *body) instruction(op *ir.Op, targets []*node) string {
	switch op.Def {
	case llvm.Select, llvm.Freeze, llvm.Bitcast, llvm.Store:
		if slices.Contains(op.OperandTypes(), ir.Type(llvm.Token)) {
			b.refuse("'%s' cannot take a token", op.Name())
		}
	}
	switch op.Def {
	case llvm.Add, llvm.Sub, llvm.Mul, llvm.UDiv, llvm.SDiv, llvm.URem, llvm.SRem, llvm.And, llvm.Or, llvm.XOr,
		llvm.Shl, llvm.LShr, llvm.AShr, llvm.FAdd, llvm.FSub, llvm.FMul, llvm.FDiv, llvm.FRem:
		return opcode(op) + flags(op) + " " + b.pair(op)
	case llvm.ICmp, llvm.FCmp:
		predicate := op.Def.Attrs[0].Kind.Enum.Name(op.Int("predicate"))
		return opcode(op) + flags(op) + " " + strings.TrimPrefix(predicate, "_") + " " + b.pair(op)
	case llvm.FNeg, llvm.Select, llvm.Freeze, llvm.ExtractElement, llvm.InsertElement, llvm.Resume:
		return opcode(op) + flags(op) + " " + b.operands(op)
	case llvm.Trunc, llvm.ZExt, llvm.SExt, llvm.FPTrunc, llvm.FPExt, llvm.FPToUI, llvm.FPToSI, llvm.UIToFP, llvm.SIToFP,
		llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.AddrSpaceCast:
		if op.Operand(0).Type() == op.Type() {
			return "bitcast " + b.operands(op) + " to " + b.typ(op.Type()) // the only cast that may change nothing
		}
		b.checkCast(op)
		return opcode(op) + flags(op) + " " + b.operands(op) + " to " + b.typ(op.Type())
	case llvm.ExtractValue, llvm.InsertValue:
		if len(op.Ints("position")) == 0 {
			b.refuse("the position is empty")
		}
		return opcode(op) + " " + b.operands(op) + ", " + commas(mapped(op.Ints("position"), decimal))
	case llvm.ShuffleVector:
		return "shufflevector " + b.operands(op) + ", " + b.mask(op)
	case llvm.GEP:
		promises, operands := b.gep(op, b.operand)
		return "getelementptr " + promises + operands
	case llvm.Alloca, llvm.Load, llvm.Store, llvm.AtomicRMW, llvm.CmpXchg, llvm.Fence:
		return b.access(op)
	case llvm.VAArg:
		return "va_arg " + b.operands(op) + ", " + b.typ(op.Type())
	case llvm.LandingPad:
		return b.landingPad(op)
	case llvm.Call, llvm.Invoke, llvm.CallIntrinsic, llvm.InlineAsm:
		return b.call(op, targets)
	}
	if op.Has(ir.Terminator) {
		return b.terminator(op, mapped(targets, label))
	}
	return b.intrinsic(op)
}

func label(n *node) string { return "label %" + n.label }

// pair returns two operands of one type.
func (b *body) pair(op *ir.Op) string {
	return b.operand(op.Operand(0)) + ", " + b.values[op.Operand(1)]
}

// checkCast refuses the casts that the dialect allows and LLVM does not.
func (e *exporter) checkCast(op *ir.Op) {
	from, to := op.Operand(0).Type(), op.Type()
	valid, growth := llvm.SameLanes(from, to), llvm.PrimitiveBits(to)-llvm.PrimitiveBits(from)
	switch op.Def {
	case llvm.Bitcast:
		valid = growth == 0 && llvm.PrimitiveBits(to) > 0 || from == llvm.X86AMX || to == llvm.X86AMX
	case llvm.Trunc, llvm.FPTrunc:
		valid = valid && growth < 0
	case llvm.FPExt:
		valid = valid && growth > 0
	}
	if !valid {
		e.refuse("there is no %s from '%v' to '%v'", opcode(op), from, to)
	}
}

func (b *body) mask(op *ir.Op) string {
	mask, lanes := op.Ints("mask"), ir.ShapeOf(op.Operand(0).Type())[0]
	t := ir.WithElemOrSelf(op.Type(), ir.I32)
	if slices.Max(mask) >= 2*lanes {
		b.refuse("the mask does not fit the vectors")
	}
	return b.typ(t) + " " + b.aggregate(t, func(i int) string { return cmp.Or(when(mask[i] < 0, "poison"), decimal(mask[i])) })
}

// gep returns the two parts of an instruction or a constant expression.
func (e *exporter) gep(op *ir.Op, operand func(*ir.Value) string) (promises, operands string) {
	wrap := op.Int(llvm.NoWrapAttr)
	promises = cmp.Or(when(wrap&llvm.InBounds == llvm.InBounds, "inbounds "), when(wrap&llvm.NoUnsignedSignedWrap != 0, "nusw "))
	operands = e.typ(op.TypeAttr("elem_type")) + ", " + operand(op.Operand(0))
	for _, index := range llvm.Indices(op) {
		if index.Value != nil {
			operands += ", " + operand(index.Value)
		} else {
			operands += ", " + i32(index.Const)
		}
	}
	return promises + when(wrap&llvm.NoUnsignedWrap != 0, "nuw "), operands
}

func (b *body) access(op *ir.Op) string {
	var order string
	if scope := op.FindStr("syncscope"); scope != "" {
		order = " syncscope(" + quote(scope) + ")"
	}
	for _, name := range [...]string{"ordering", "success_ordering", "failure_ordering"} {
		if n := op.FindInt(name); n != llvm.NotAtomic {
			order += " " + llvm.Ordering.Name(n)
		}
	}
	atomic, volatile := when(order != "", " atomic"), when(op.FindFlag("volatile_"), " volatile")
	switch op.Def {
	case llvm.Alloca:
		elem, count := op.TypeAttr("elem_type"), b.operands(op)
		return "alloca " + when(op.Flag("inalloca"), "inalloca ") + b.typ(elem) + when(count != "i32 1", ", "+count) + b.alignment(op, elem) +
			when(op.Type() != llvm.Ptr, ","+addressSpace(int64(op.Type().(*llvm.PointerType).Space)))
	case llvm.Load:
		return "load" + atomic + volatile + " " + b.typ(op.Type()) + ", " + b.operands(op) + order + b.alignment(op, op.Type())
	case llvm.Store:
		return "store" + atomic + volatile + " " + b.operands(op) + order + b.alignment(op, op.Operand(0).Type())
	case llvm.AtomicRMW:
		kind := strings.TrimPrefix(llvm.AtomicOps.Name(op.Int("bin_op")), "_")
		return "atomicrmw" + volatile + " " + kind + " " + b.operands(op) + order + b.alignment(op, op.Type())
	case llvm.CmpXchg:
		return "cmpxchg" + when(op.Flag("weak"), " weak") + volatile + " " + b.operands(op) + order + b.alignment(op, op.Operand(1).Type())
	}
	return "fence" + order
}

const continued = "\n          "

func (b *body) landingPad(op *ir.Op) string {
	if op.Prev() != nil || op.Block().IsEntry() {
		b.refuse("a landing pad must start a block that an exception leads to")
	}
	for edge := range op.Block().Uses() {
		if !edge.Owner().Is(llvm.Invoke) || edge.Index() != 1 {
			b.refuse("only an exception may lead to a landing pad")
		}
	}
	text := "landingpad " + b.typ(op.Type()) + when(op.Flag("cleanup"), continued+"cleanup")
	for _, clause := range op.Operands() {
		source := clause
		for source.Op().Is(llvm.Bitcast) {
			source = source.Op().Operand(0)
		}
		if source.Constant() == nil {
			b.refuse("a clause is not a constant")
		}
		text += continued + llvm.ClauseKind(clause) + " " + b.operand(source)
	}
	return text
}

func (b *body) terminator(op *ir.Op, labels []string) string {
	switch op.Def {
	case llvm.Return:
		return "ret " + cmp.Or(b.operands(op), "void")
	case llvm.Br:
		return "br " + labels[0]
	case llvm.CondBr:
		return "br " + b.operand(op.Operand(0)) + ", " + commas(labels)
	case llvm.IndirectBr:
		return "indirectbr " + b.operand(op.Operand(0)) + ", [" + commas(labels) + "]"
	case llvm.Switch:
		var w ir.Writer
		t, seen := op.Operand(0).Type(), map[num.Int]bool{}
		line(&w, "switch ", b.operand(op.Operand(0)), ", ", labels[0], " [")
		for i, value := range cf.CaseValues(op) {
			if seen[value] {
				b.refuse("the case %v occurs twice", value)
			}
			seen[value] = true
			line(&w, "    ", b.typ(t), " ", scalar(value, t), ", ", labels[i+1])
		}
		return w.Str("  ]").String()
	}
	return "unreachable"
}
