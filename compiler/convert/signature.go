package convert

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// resignedBlock remembers a change of signature, for the edges that no pattern converts.
type resignedBlock struct {
	block *ir.Block
	from  []ir.Type
	to    [][]ir.Type
}

// ConvertBlock converts the types of a block's arguments.
func (r *Rewriter) ConvertBlock(b *ir.Block) error {
	if r.conversion.Types.Expand == nil && !slices.ContainsFunc(b.Args(), func(v *ir.Value) bool { return r.Type(v.Type()) != v.Type() }) {
		return nil
	}
	lists, err := r.typeLists(b.ArgTypes())
	if err != nil {
		return err
	}
	r.SetSignature(b, lists)
	return nil
}

// SetSignature replaces each argument of a block by arguments of the types in its list. Every
// branch to the block follows. It returns what the block's operations now see as each argument, so
// that ReplaceValue can give one with an empty list a value from elsewhere.
func (r *Rewriter) SetSignature(b *ir.Block, lists [][]ir.Type) []*ir.Value {
	old, from := slices.Clone(b.Args()), b.ArgTypes()
	var args []*ir.Value
	changed := false
	for i, arg := range old {
		if len(lists[i]) == 1 && lists[i][0] == from[i] {
			args = append(args, arg)
			continue
		}
		start := len(args)
		for _, t := range lists[i] {
			args = append(args, b.NewArg(t, arg.Loc()))
		}
		old[i], changed = b.NewArg(from[i], arg.Loc()), true
		arg.ReplaceUses(old[i])
		r.ReplaceValue(arg, old[i])
		r.ReplaceValue(old[i], args[start:]...)
	}
	if changed {
		b.SetArgs(args)
		r.resigned = append(r.resigned, resignedBlock{b, from, lists})
	}
	return old
}

// convertEdges makes each branch that still passes a block's old types pass its new ones.
func (r *Rewriter) convertEdges(edits *ir.EdgeEdits, s resignedBlock) error {
	for edge := range s.block.Uses() {
		op := edge.Owner()
		if r.gone.Has(op) {
			continue
		}
		if !op.IsBranch() {
			return op.PlainErrorf("failed to legalize operation '%s': the arguments of its successor changed type, "+
				"and it does not say which operands it passes", op.Name())
		}
		passed := edits.Passed(edge)
		if !slices.Equal(ir.TypesOf(passed), s.from) {
			continue
		}
		var values []*ir.Value
		for i, v := range passed {
			values = r.appendAs(values, v, s.to[i], op.Loc)
		}
		edits.Pass(edge, values)
	}
	return nil
}
