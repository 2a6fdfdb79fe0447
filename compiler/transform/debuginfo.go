package transform

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// StripDebugInfo makes every location unknown.
var StripDebugInfo = &pass.Def{
	Name:    "strip-debuginfo",
	Title:   "StripDebugInfo",
	Summary: "Make every location unknown",
	Run:     func(_ *pass.Run, op *ir.Op) error { stripDebugInfo(op); return nil },
}

// relocate changes the location of every operation and block argument within a region.
func relocate(region *ir.Region, change func(ir.Loc) ir.Loc) {
	for b := range region.Blocks() {
		for _, arg := range b.Args() {
			arg.SetLoc(change(arg.Loc()))
		}
		for op := range b.Ops() {
			op.Loc = change(op.Loc)
			for _, inner := range op.Regions() {
				relocate(inner, change)
			}
		}
	}
}

func stripDebugInfo(op *ir.Op) {
	op.Loc = ir.Loc{}
	for _, region := range op.Regions() {
		relocate(region, func(ir.Loc) ir.Loc { return ir.Loc{} })
	}
}
