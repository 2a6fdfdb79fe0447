package affine

import (
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// canInlineOp allows an affine operation only where dimensions and symbols have a meaning.
func canInlineOp(_ *ir.Op, dest *ir.Region, _ *ir.Mapping) bool {
	return dest.Parent().Has(ir.AffineScope) || isStructured(dest.Parent())
}

// canInlineInto allows a body into an affine loop or condition if all that it does to memory are
// affine loads and stores whose operands keep their roles there.
func canInlineInto(dest, body *ir.Region, args *ir.Mapping) bool {
	if body.Len() != 1 {
		return false
	}
	c, scope := classifier{limit: maxLookBack}, scopeOf(dest.Parent())
	keepsRole := func(v *ir.Value, as role) bool {
		if v.IsArg() {
			return c.valid(args.Value(v), scope, as)
		}
		if source, _ := shaped.DimOf(v); source != nil {
			return source.IsArg() && isTopLevel(args.Value(source))
		}
		return v.Constant() != nil
	}
	for op := range body.Ops() {
		if len(op.Regions()) == 0 && analysis.EffectFree(op) || op.Has(ir.NoEffects) {
			continue
		}
		if !op.Is(Load) && !op.Is(Store) && !op.Is(VectorLoad) && !op.Is(VectorStore) {
			return false
		}
		b := BindingOf(op)
		for i, v := range b.Operands {
			if !keepsRole(v, i >= b.Map.NumDims) {
				return false
			}
		}
	}
	return true
}
