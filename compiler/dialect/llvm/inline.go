package llvm

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

func newInliner(intrinsic func(name string) *ir.OpDef) *rewrite.Inliner {
	return &rewrite.Inliner{
		CallLegal: mayInline,
		OpLegal: func(op *ir.Op, _ *ir.Region, _ *ir.Mapping) bool {
			return !op.Is(BlockTag) && !op.Is(intrinsic("vastart"))
		},
		Branch: func(b *ir.Builder, to *ir.Block, args []*ir.Value) { NewBr(b, to, args...) },
		Argument: func(b *ir.Builder, call, callee *ir.Op, v *ir.Value, attrs *ir.DictAttr) *ir.Value {
			return copyByValue(b, intrinsic("memcpy"), call, callee, v, attrs)
		},
		Inlined: func(call *ir.Op, blocks []*ir.Block) {
			scopeAllocas(call, blocks, intrinsic)
			separateScopes(call, blocks)
		},
	}
}

func mayInline(call, callee *ir.Op) bool {
	if !call.Is(Call) || !callee.Is(Func) || call.FindFlag("no_inline") || callee.FindFlag("no_inline") ||
		TypeOfFunc(callee).Variadic || callee.FindAttr("personality") != nil {
		return false
	}
	for _, dict := range Elems(callee.FindAttr(ir.ArgAttrsAttr)) {
		if dict.(*ir.DictAttr).Get("llvm.inalloca") != nil {
			return false
		}
	}
	return !slices.ContainsFunc(Elems(callee.FindAttr("passthrough")), func(a ir.Attr) bool {
		name, ok := a.(*ir.StringAttr)
		return ok && slices.Contains([]string{"noduplicate", "noinline", "presplitcoroutine", "returns_twice", "strictfp"}, name.Value)
	})
}

// copyByValue returns the copy that a callee gets of a "byval" argument, unless it could not tell.
func copyByValue(b *ir.Builder, memcpy *ir.OpDef, call, callee *ir.Op, v *ir.Value, attrs *ir.DictAttr) *ir.Value {
	t, ok := attrs.Get("llvm.byval").(*ir.TypeAttr)
	if !ok {
		return v
	}
	size, natural := layout.Of(callee).Measure(t.Value)
	alignment, _ := ir.IntValue(attrs.Get("llvm.align"))
	effects := ir.FindAttrAs[*record.Attr](callee, "memory_effects")
	if effects != nil && !strings.Contains(effects.Case("argMem"), "write") && alignment <= natural {
		return v
	}
	top := &ir.Builder{Loc: b.Loc, Inserted: b.Inserted}
	entry, _ := rewrite.FrameOf(call)
	top.SetStart(entry)
	private := NewAlloca(top, v.Type(), t.Value, newInt(top, ir.I64, 1), max(alignment, natural))
	b.Create(memcpy, ir.Spec{
		Operands: []*ir.Value{private, v, newInt(b, ir.I64, size)},
		Attrs:    []ir.NamedAttr{ir.Named("isVolatile", ir.Bool(false))},
	})
	return private
}

// scopeAllocas keeps the stack from growing when the call was in a loop. The callee's fixed allocas
// move to the caller's entry, with markers where they used to live. Any others are released.
func scopeAllocas(call *ir.Op, blocks []*ir.Block, intrinsic func(string) *ir.OpDef) {
	var fixed, marked []*ir.Op
	dynamic := false
	for _, block := range blocks {
		for _, op := range rewrite.StackAllocations(block) {
			if op.Is(Alloca) && op.Block() == blocks[0] && ir.Is[*ir.IntAttr](op.Operand(0).Constant()) {
				fixed = append(fixed, op)
			} else {
				dynamic = true
			}
		}
	}
	var stack *ir.Value
	b := &ir.Builder{Loc: call.Loc}
	if b.SetStart(blocks[0]); dynamic {
		stack = b.NewAs(intrinsic("stacksave"), Ptr)
	}
	entry, _ := rewrite.FrameOf(call)
	b.SetStart(entry)
	for _, op := range fixed {
		b.Loc = op.Loc
		count := NewConstant(b, op.Operand(0).Type(), op.Operand(0).Op().ConstantAttr())
		if !IsZero(count.Constant()) && !hasLifetime(op.Result(0)) {
			ir.Before(op).Do(intrinsic("lifetime.start"), op.Result(0))
			marked = append(marked, op)
		}
		op.MoveAfter(count.Op())
		op.SetOperand(0, count)
	}
	for _, block := range blocks {
		if !block.Last().Has(ir.ReturnLike) {
			continue
		}
		if b.SetBefore(block.Last()); dynamic {
			b.Loc = call.Loc
			b.Do(intrinsic("stackrestore"), stack)
		}
		for _, op := range marked {
			b.Loc = op.Loc
			b.Do(intrinsic("lifetime.end"), op.Result(0))
		}
	}
}

func hasLifetime(address *ir.Value) bool {
	return slices.ContainsFunc(address.Users(), func(user *ir.Op) bool {
		return strings.HasPrefix(user.Name(), IntrinsicPrefix+"lifetime.") || user.Is(Bitcast) && hasLifetime(user.Result(0))
	})
}

// separateScopes gives the inlined accesses alias scopes of their own, since what the old ones say
// holds within one call alone. They also take on what is known about the call.
func separateScopes(call *ir.Op, blocks []*ir.Block) {
	copies := map[*record.Attr]ir.Attr{}
	var fresh func(a ir.Attr) ir.Attr
	fresh = func(a ir.Attr) ir.Attr {
		r := a.(*record.Attr)
		if copies[r] == nil {
			values := r.All()
			values[0] = ir.Distinct(ir.Unit)
			if r.Has("domain") {
				values[1] = fresh(values[1])
			}
			copies[r] = ir.Must(r.Def().NewAttr(values...))
		}
		return copies[r]
	}
	visit := func(op *ir.Op) {
		if op.Name() == IntrinsicPrefix+"experimental.noalias.scope.decl" {
			op.SetAttr("scope", fresh(op.FindAttr("scope")))
		}
		if op.DialectName() != "llvm" || op.Def.AttrIndex("alias_scopes") < 0 {
			return
		}
		for _, name := range [...]string{"alias_scopes", "noalias_scopes", "access_groups"} {
			list := slices.Clone(Elems(op.FindAttr(name)))
			for i := 0; i < len(list) && name != "access_groups"; i++ {
				list[i] = fresh(list[i])
			}
			if list = append(list, Elems(call.FindAttr(name))...); len(list) > 0 {
				op.SetAttr(name, ir.Array(list...))
			}
		}
	}
	for _, block := range blocks {
		block.Walk(visit)
	}
}
