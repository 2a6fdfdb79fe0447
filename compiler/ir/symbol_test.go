package ir_test

import (
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func TestSymbolTableOfDeepNests(t *testing.T) {
	// An unknown operation may be a table only if it has just one region.
	const unknownTable = 50
	var symbols ir.Symbols
	var parent, want *ir.Op
	for depth := range 150 {
		def, regions := opaque, []*ir.Region{new(ir.Region)}
		if depth%100 == 0 {
			def = ir.Module
		} else if depth != unknownTable {
			regions = append(regions, new(ir.Region))
		}
		op := ir.NewOp(def, ir.Loc{}, ir.Spec{Regions: regions})
		if parent != nil {
			parent.Region(0).AddBlock().Insert(op, nil)
		}
		parent = op
		if def == ir.Module {
			want = op
		} else if depth == unknownTable {
			want = nil
		}
		if symbols.Table(op) != want || op.NearestSymbolTable() != want {
			t.Errorf("wrong table at depth %d", depth)
		}
	}
}
