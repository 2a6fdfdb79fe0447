package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// IsChoice reports whether op runs at most one of its regions, once, and its results are all that
// it passes anywhere.
func IsChoice(op *ir.Op) bool {
	flow := ir.As[*ir.RegionFlow](op)
	if flow == nil || op.Has(ir.Loop) {
		return false
	}
	for _, region := range op.Regions() {
		if region.Empty() {
			continue
		}
		if region.Entry().NumArgs() > 0 {
			return false
		}
		for _, edge := range flow.Edges(op, region.Last().Last(), nil) {
			if edge.To != nil || edge.First != 0 {
				return false
			}
		}
	}
	return true
}

// Exits returns the terminators that leave op's regions.
func Exits(op *ir.Op) (exits []*ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last.NumSuccessors() == 0 && last.Has(ir.ReturnLike) {
				exits = append(exits, last)
			}
		}
	}
	return exits
}
