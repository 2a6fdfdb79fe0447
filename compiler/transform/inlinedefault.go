package transform

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// defaultInliner is for a dialect that has none; rewrite.Inliner describes it.
var defaultInliner = &rewrite.Inliner{
	CallLegal:   func(_, _ *ir.Op) bool { return false },
	RegionLegal: func(dest, _ *ir.Region, _ *ir.Mapping) bool { return hostsByDefault(dest.Parent()) },
	OpLegal:     func(op *ir.Op, _ *ir.Region, _ *ir.Mapping) bool { return movesByDefault(op) },
}

// inlinerOf returns the hooks of op's dialect. As in MLIR, builtin and unregistered operations have none.
func inlinerOf(op *ir.Op) *rewrite.Inliner {
	if hooks := ir.DialectAs[*rewrite.Inliner](op); hooks != nil {
		return hooks
	}
	if op.Has(ir.Unregistered) || op.Def.Dialect() == ir.Builtin {
		return nil
	}
	return defaultInliner
}

func hostsByDefault(op *ir.Op) bool {
	return !op.Has(ir.GraphRegions) && (op.IsFunction() || !op.Has(ir.Isolated))
}

func movesByDefault(op *ir.Op) bool {
	tiedToFunction := op.Def.Parents != nil && op.Parent().IsFunction() && !op.Has(ir.ReturnLike)
	return !op.Has(ir.Symbol) && !tiedToFunction && !allocates(op)
}

// allocates reports whether op makes memory, which may be meant to last only as long as its function.
func allocates(op *ir.Op) bool {
	effects, _ := op.AppendEffects(nil)
	return slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.Kind&ir.Allocate != 0 })
}

// explainDefault remarks on a call that stays because a dialect has no inliner, once for each kind of operation.
func (in *inliner) explainDefault(site *callSite) {
	op := blockedByDefault(site.op, site.callee.Op, in.of(site.callee).refused)
	if op == nil || in.explained[op.Def] {
		return
	}
	if in.explained == nil {
		in.explained = map[*ir.OpDef]bool{}
	}
	in.explained[op.Def] = true
	in.Emit(ir.Errorf(site.op.Loc, "@%s is not inlined: the dialect of '%s' has no rewrite.Inliner to say that this is safe",
		site.callee.Op.SymbolName(), op.Name()).WithSeverity(ir.Remark))
}

// blockedByDefault returns the operation for which the default inliner has refused a call, or nil.
func blockedByDefault(call, callee, refused *ir.Op) *ir.Op {
	byDefault := func(op *ir.Op) bool { return op != nil && inlinerOf(op) == defaultInliner }
	switch body := callee.Region(0); {
	case body.Empty():
		return nil
	case byDefault(call):
		return call
	case byDefault(call.Parent()) && !hostsByDefault(call.Parent()):
		return call.Parent()
	case byDefault(refused):
		return refused
	case !straight(body):
		for block := range body.Blocks() {
			if last := block.Last(); byDefault(last) && last.Has(ir.ReturnLike) {
				return last
			}
		}
	}
	return nil
}
