package convert

import (
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// NeedBlocks is the check of a pattern that splits op's block. It says why the region cannot take
// more blocks, if it cannot.
func NeedBlocks(op *ir.Op) error {
	parent, region := op.Parent(), op.ParentRegion()
	single := parent.Has(ir.SingleBlock) || parent.Has(ir.GraphRegions) || !op.Block().Last().MayHave(ir.Terminator)
	if slots := parent.Def.Regions; len(slots) > 0 {
		blocks := slots[min(region.Index(), len(slots)-1)].Blocks
		single = single || blocks == ir.OneBlock || blocks == ir.AtMostOneBlock
	}
	switch {
	case ir.As[*rewrite.Construct](parent) != nil:
		return fmt.Errorf("it needs several blocks, and those of '%s' have fixed roles", parent.Name())
	case single:
		return fmt.Errorf("the '%s' around it can hold only one block, so lower that first", parent.Name())
	case parent.MayHave(ir.GraphRegions) && region.Len() == 1 && usesBeforeDefinition(op.Block()):
		return fmt.Errorf("it needs several blocks, and the '%s' around it uses a value before its definition, "+
			"which only a region of one block may do", parent.Name())
	}
	return nil
}

func usesBeforeDefinition(block *ir.Block) bool {
	passed := map[*ir.Op]bool{}
	for op := range block.Ops() {
		early := false
		op.Walk(func(user *ir.Op) {
			for i := range user.NumOperands() {
				definition := user.Operand(i).Op()
				early = early || definition != nil && definition.Block() == block && !passed[definition]
			}
		})
		if early {
			return true
		}
		passed[op] = true
	}
	return false
}
