package tollvm

import (
	"errors"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// accessPatterns are those for the memref dialect that serve descriptors and C arrays alike.
var accessPatterns = sync.OnceValue(func() patterns {
	return patterns{
		memref.Load:             typed(buildLoad),
		memref.Store:            lowerStore,
		memref.Prefetch:         lowerPrefetch,
		memref.AtomicRMW:        typed(buildAtomicRMW),
		memref.GenericAtomicRMW: lowerGenericAtomicRMW,
		memref.AssumeAlignment:  lowerAssumeAlignment,
		memref.DistinctObjects:  lowerDistinctObjects,
		memref.AllocaScope:      func(l *lowering, op *ir.Op) error { return inlineScope(op, l.r, llvm.NewBr) },
		memref.Dealloc:          lowerDealloc,
		memref.Global:           lowerGlobal,
	}
})

// element returns the address of what a memref operand and the indices after it name.
func (l *lowering) element(op *ir.Op, operand int, certain bool) *ir.Value {
	return l.address(memref.TypeOf(op.Operand(operand)), l.r.In[operand], l.r.In[operand+1:], certain)
}

// address returns where an element is in what stands for a memref of type t.
func (l *lowering) address(t *ir.MemRefType, v *ir.Value, indices []*ir.Value, certain bool) *ir.Value {
	if l.cStyle {
		return l.gep(v, l.rowType(t), ir.MixedOf(indices)...)
	}
	strides, _, _ := t.Strides()
	var overflow []ir.NamedAttr
	// A negative stride does wrap, as an unsigned number, and a layout's dynamic stride may be negative.
	mayBeNegative := func(stride int64) bool { return stride < 0 || stride == ir.Dynamic }
	certain = certain && (memref.IsIdentity(t) || !slices.ContainsFunc(strides, mayBeNegative))
	if certain {
		overflow = []ir.NamedAttr{ir.Named(arith.OverflowAttr, llvm.Overflow.Attr(int64(num.NSW|num.NUW)))}
	}
	base := l.start(v, t)
	var offset *ir.Value
	for i, step := range indices {
		if strides[i] != 1 {
			step = l.with(llvm.Mul, l.indexType, overflow, step, l.staticOr(strides[i], v, stridesField, int64(i)))
		}
		if offset != nil {
			step = l.with(llvm.Add, l.indexType, overflow, offset, step)
		}
		offset = step
	}
	if offset == nil {
		return base
	}
	return l.step(base, l.convert(t.Elem()), offset, certain)
}

func accessAttrs(op *ir.Op) []ir.NamedAttr {
	attrs := []ir.NamedAttr{ir.Named("alignment", op.FindAttr("alignment"))}
	if op.FindFlag("nontemporal") {
		attrs = append(attrs, ir.Named("nontemporal", ir.Unit))
	}
	return attrs
}

func buildLoad(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
	return l.with(llvm.Load, t, accessAttrs(op), l.element(op, 0, true))
}

func lowerStore(l *lowering, op *ir.Op) error {
	l.Create(llvm.Store, ir.Spec{Operands: []*ir.Value{l.r.In[0], l.element(op, 1, true)}, Attrs: accessAttrs(op)})
	return l.replace(op)
}

func lowerPrefetch(l *lowering, op *ir.Op) error {
	number := func(name, from string) ir.NamedAttr {
		n := op.Int(from)
		return ir.Named(name, ir.IntOf(ir.I32, max(n, -n))) // true is -1
	}
	l.Create(llvm.Intrinsic("prefetch"), ir.Spec{
		Operands: []*ir.Value{l.element(op, 0, false)},
		Attrs:    []ir.NamedAttr{number("rw", "isWrite"), number("hint", "localityHint"), number("cache", "isDataCache")},
	})
	return l.replace(op)
}

// atomicKinds has LLVM's name for each kind of update. It has none for products.
var atomicKinds = [...]string{
	arith.RMWAddF: "fadd", arith.RMWAddI: "add", arith.RMWAssign: "xchg",
	arith.RMWAndI: "_and", arith.RMWOrI: "_or", arith.RMWXOrI: "_xor",
	arith.RMWMaximumF: "fmaximum", arith.RMWMaxNumF: "fmax", arith.RMWMaxS: "max", arith.RMWMaxU: "umax",
	arith.RMWMinimumF: "fminimum", arith.RMWMinNumF: "fmin", arith.RMWMinS: "min", arith.RMWMinU: "umin",
}

func buildAtomicRMW(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	kind := arith.RMWKind(op.Int("kind"))
	if atomicKinds[kind] == "" || kind != arith.RMWAssign && isFloatAsBits(op.Type()) {
		return nil
	}
	width := ir.BitWidth(l.r.In[0].Type())
	if !isAtomicWidth(width) || width > 64 && kind != arith.RMWAssign && ir.IsInt(op.Type()) {
		return nil
	}
	return llvm.NewAtomicRMW(l.Builder, atomicKinds[kind], l.element(op, 1, false), l.r.In[0], llvm.AcqRel)
}

// isAtomicWidth reports whether LLVM can exchange so many bits at once.
func isAtomicWidth(bits int) bool { return bits >= 8 && bits&(bits-1) == 0 }

// The body runs in a loop until a compare-and-exchange finds the element as the body saw it.
func lowerGenericAtomicRMW(l *lowering, op *ir.Op) error {
	t, err := l.resultType(op)
	if err != nil {
		return err
	}
	if !isAtomicWidth(ir.BitWidth(t)) {
		return errors.New("LLVM cannot exchange an element of this width")
	}
	if err := convert.NeedBlocks(op); err != nil {
		return err
	}
	body := op.Body()
	for inner := range op.Region(0).All() {
		if inner != body.Last() && leaveLowered(inner) != convert.Legal && l.find(inner.Def) == nil {
			return errors.New("the '" + inner.Name() + "' in its body must be lowered first")
		}
	}
	// LLVM exchanges no floats.
	bits := ir.Int(ir.BitWidth(t))
	rest := splitAt(l.Builder, op)
	loop := blockBefore(l.Builder, rest, t)
	address := l.element(op, 0, false)
	llvm.NewBr(l.Builder, loop, l.load(t, address))
	yield := body.Last()
	l.r.InlineBlock(body, loop, nil, loop.Arg(0))
	l.SetEnd(loop)
	seen, next := l.cast(llvm.Bitcast, loop.Arg(0), bits), l.cast(llvm.Bitcast, l.r.Value(yield.Operand(0)), bits)
	outcome := llvm.NewCmpXchg(l.Builder, address, seen, next, llvm.AcqRel, llvm.Monotonic)
	l.r.Erase(yield)
	found := l.cast(llvm.Bitcast, l.extract(outcome, 0), t)
	llvm.NewCondBr(l.Builder, l.extract(outcome, 1), rest, nil, loop, []*ir.Value{found})
	return l.replace(op, found)
}

func lowerAssumeAlignment(l *lowering, op *ir.Op) error {
	address := l.start(l.r.In[0], memref.TypeOf(op.Operand(0)))
	l.assume(l.integer(ir.I1, 1), "align", address, l.index(op.Int("alignment")))
	return l.replace(op, l.r.In[0])
}

func lowerDistinctObjects(l *lowering, op *ir.Op) error {
	if len(l.r.In) > 1 {
		var addresses []*ir.Value
		for i, v := range l.r.In {
			addresses = append(addresses, l.start(v, memref.TypeOf(op.Operand(i))))
		}
		always := l.integer(ir.I1, 1)
		for i, first := range addresses {
			for _, second := range addresses[i+1:] {
				l.assume(always, "separate_storage", first, second)
			}
		}
	}
	return l.replace(op, l.r.In...)
}

// inlineScope puts the body of an alloca_scope between a save of the stack pointer and its restoration.
func inlineScope(op *ir.Op, r *convert.Rewriter, jump func(*ir.Builder, *ir.Block, ...*ir.Value) *ir.Op) error {
	types, err := r.Types(op.ResultTypes())
	if err != nil {
		return err
	}
	if err := convert.NeedBlocks(op); err != nil {
		return err
	}
	body, rest := op.Body(), splitAt(r.Builder, op)
	saved, next := r.NewAs(llvm.Intrinsic("stacksave"), llvm.Ptr), rest
	jump(r.Builder, body)
	if len(types) > 0 {
		next = blockBefore(r.Builder, rest, types...)
		r.SetEnd(next)
		jump(r.Builder, rest)
	}
	yield := op.Region(0).Last().Last()
	next.Region().Splice(op.Region(0), next)
	r.SetBefore(yield)
	r.Do(llvm.Intrinsic("stackrestore"), saved)
	var results []*ir.Value
	for _, v := range yield.Operands() {
		results = append(results, r.Value(v))
	}
	jump(r.Builder, next, results...)
	r.Erase(yield)
	r.Replace(op, next.Args()[:len(types)]...)
	return nil
}
