package convert

import "github.com/mlirtest/mlirtest/compiler/ir"

// renaming is an operation that becomes another in place. That waits for the end, as a replacement
// does, because the folds of its users must still see the original.
type renaming struct {
	op   *ir.Op
	def  *ir.OpDef
	attr ir.NamedAttr
}

// Rename replaces the operation being converted by a def with the same operands, results and
// successors, in their converted types. The attributes are those of [CarriedAttrs]. Def must be legal.
func (r *Rewriter) Rename(op *ir.Op, def *ir.OpDef, attr ir.NamedAttr) error {
	if op.Discardable() == nil && r.keepsTypes(op) {
		r.renamed = append(r.renamed, renaming{op, def, attr})
		return nil
	}
	types, err := r.Types(op.ResultTypes())
	if err != nil {
		return err
	}
	r.ReplaceOp(op, r.Create(def, ir.Spec{
		Operands: r.In, Types: types, Attrs: CarriedAttrs(op, def, attr), Successors: op.Successors(), Exact: true,
	}))
	return nil
}

// CarriedAttrs returns op's attributes without those that op declares and def does not, and then
// attr, which may be zero.
func CarriedAttrs(op *ir.Op, def *ir.OpDef, attr ir.NamedAttr) (attrs []ir.NamedAttr) {
	def.Load()
	attrs = append(attrs, op.Discardable().All()...)
	for i, value := range op.Props() {
		if name := op.Def.Attrs[i].Name; value != nil && def.AttrIndex(name) >= 0 {
			attrs = append(attrs, ir.Named(name, value))
		}
	}
	return append(attrs, attr)
}

func (r *Rewriter) keepsTypes(op *ir.Op) bool {
	for i, list := range r.Lists {
		if len(list) != 1 || list[0].Type() != op.Operand(i).Type() {
			return false
		}
	}
	for i := range op.NumResults() {
		if !r.keepsType(op.Result(i).Type()) {
			return false
		}
	}
	return true
}

func (r *Rewriter) commitRenamings() {
	for _, n := range r.renamed {
		n.op.Morph(n.def)
		if n.attr.Value != nil {
			n.op.SetAttr(n.attr.Name, n.attr.Value)
		}
	}
	r.renamed = r.renamed[:0]
}
