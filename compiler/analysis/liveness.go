package analysis

import "github.com/mlirtest/mlirtest/compiler/ir"

// LiveIn returns the blocks of v's region at whose start v is still needed by a use that counts.
// It takes time in proportion to their number.
func LiveIn(v *ir.Value, counts func(*ir.Use) bool) map[*ir.Block]bool {
	var work []*ir.Block
	for use := range v.Uses() {
		if block := v.Region().Ancestor(use.Owner()).Block(); block != v.Block() && counts(use) {
			work = append(work, block)
		}
	}
	if work == nil {
		return nil
	}
	live := map[*ir.Block]bool{}
	for ; len(work) > 0; work = work[1:] {
		if block := work[0]; block != v.Block() && !live[block] {
			live[block] = true
			work = append(work, block.Preds()...)
		}
	}
	return live
}
