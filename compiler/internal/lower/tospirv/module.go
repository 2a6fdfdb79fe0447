package tospirv

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/lower/tocf"
)

// lowerModule moves all that root holds into a new spirv.module, and converts it.
func (l *lowering) lowerModule(root *ir.Op) error {
	l.whole = true
	if root.Body().Len() == 1 && root.Body().First().Is(spirv.Module) {
		return nil
	}
	addressing, memory := "Logical", "GLSL450"
	switch {
	case l.kernel() && l.target.Has("Addresses"):
		addressing, memory = "Physical64", "OpenCL"
	case l.kernel():
		memory = "OpenCL"
	}
	if err := localizeTables(root); err != nil {
		return err
	}
	root.Walk(func(op *ir.Op) {
		if op.Is(memref.Copy) {
			expandmemref.CopyByLoops(op)
		}
	})
	if err := l.simplifyControlFlow(root); err != nil {
		return err
	}
	entries := entryCandidates(root)
	if err := l.placeMemory(root, entries); err != nil {
		return err
	}
	if err := l.convertAll(root); err != nil {
		return err
	}
	contents := slices.Collect(root.Body().Ops())
	module := spirv.NewModule(ir.AtEnd(root.Body(), root.Loc), addressing, memory)
	for _, op := range contents {
		if !op.Is(spirv.Module) {
			op.Detach()
			module.Body().Insert(op, nil)
		}
	}
	l.expose(module, entries)
	return l.declareNeeds(module)
}

// simplifyControlFlow leaves only the control flow that the target has: blocks for a kernel, and
// structured loops and choices for a shader.
func (l *lowering) simplifyControlFlow(root *ir.Op) error {
	withoutAffine := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
		return illegalIf(op.Def.Dialect() == affine.Dialect && !op.Has(ir.Terminator))
	}}
	fromaffine.AddPatterns(&withoutAffine)
	withoutSCF := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
		if l.kernel() {
			return illegalIf(op.Def.Dialect() == scf.Dialect && !op.Has(ir.Terminator))
		}
		return illegalIf(op.Is(scf.Parallel) || op.Is(scf.Forall))
	}}
	tocf.AddPatterns(&withoutSCF)
	for _, conversion := range []convert.Conversion{withoutAffine, withoutSCF} {
		if err := conversion.Apply(l.run.Context, root); err != nil {
			return err
		}
	}
	var bodies []*ir.Op
	root.Walk(func(op *ir.Op) {
		if op.IsFunction() && op.Def.Dialect() != spirv.Dialect && op.Body() != nil || op.Is(scf.ExecuteRegion) {
			bodies = append(bodies, op)
		}
	})
	bypassViews(root) // first, so that fewer memrefs cross from one block to another
	for _, op := range bodies {
		cf.DropUnreachable(op.Region(0))
		if l.kernel() {
			separateEdges(op.Region(0))
		} else if err := structurize(op); err != nil {
			return err
		}
	}
	return nil
}

func illegalIf(illegal bool) convert.Legality {
	if illegal {
		return convert.Illegal
	}
	return convert.Legal
}

// separateEdges leaves at most one edge with arguments between two blocks, since a phi knows an edge
// only by the block that it comes from.
func separateEdges(region *ir.Region) {
	for _, block := range slices.Collect(region.Blocks()) {
		branch := block.Last()
		if branch.NumSuccessors() < 2 || !branch.IsBranch() {
			continue
		}
		seen := map[*ir.Block]bool{}
		for i, target := range branch.Successors() {
			if seen[target] && target.NumArgs() > 0 {
				step := region.AddBlock()
				cf.NewBr(ir.AtEnd(step, branch.Loc), target, branch.SuccessorOperands(i)...)
				branch.SetSuccessorOperands(i, nil)
				branch.SetSuccessor(i, step)
			}
			seen[target] = true
		}
	}
}

func (l *lowering) convertAll(root *ir.Op) error {
	tables := append(arithPatterns(),
		indexPatterns(), moreMathPatterns(), mathPatterns(), ubPatterns(), funcPatterns(), memRefPatterns(),
		branchPatterns(), structuredPatterns(), patterns{
			cf.Switch:            branching(buildSwitch),
			scf.IndexSwitch:      structured(spirv.Selection, buildIndexSwitch),
			scf.ExecuteRegion:    lowerExecuteRegion,
			ir.UnrealizedCast:    lowerEarlierCast,
			memref.CollapseShape: computed(buildSamePointer),
			memref.ExpandShape:   computed(buildSamePointer),
		})
	return l.apply(root, func(*ir.Op) convert.Legality { return convert.Illegal }, tables...)
}

// lowerEarlierCast removes a cast of an earlier pass, once both of its sides have the same type.
func lowerEarlierCast(l *lowering, op *ir.Op) error {
	if types, _ := l.r.Types(op.ResultTypes()); len(types) != op.NumResults() || !slices.Equal(types, ir.TypesOf(l.r.In)) {
		return convert.ErrDeclined
	}
	return l.replace(op, l.r.In...)
}

// lowerExecuteRegion inlines a region of one block.
func lowerExecuteRegion(l *lowering, op *ir.Op) error {
	yield := op.Body().Last()
	if op.Region(0).Len() > 1 || !yield.Is(scf.Yield) {
		return convert.ErrDeclined
	}
	results := yield.Operands()
	l.r.InlineBlock(op.Body(), op.Block(), op)
	l.r.Erase(yield)
	l.r.Replace(op, results...)
	return nil
}
