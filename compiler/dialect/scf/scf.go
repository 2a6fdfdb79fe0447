// Package scf is MLIR's scf dialect: loops and conditionals whose bodies are regions.
package scf

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the scf dialect.
var Dialect = ir.NewLazyDialect("scf", func(d *ir.Dialect) {
	d.Add(Condition, ExecuteRegion, For, Forall, If, InParallel, IndexSwitch, Parallel, Reduce, ReduceReturn, While, Yield)
	d.Impls = append(d.Impls, &rewrite.Inliner{})
	attachPatterns(d)
})

// Yield ends a region, and passes values to where its parent goes next.
var Yield = &ir.OpDef{
	Name:     "scf.yield",
	Operands: []ir.Slot{ir.Many("results", ir.AnyType)},
	Traits:   ir.Pure | ir.Terminator | ir.ReturnLike,
	Parents:  []string{"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
	Format:   "attr-dict ($results^ `:` type($results))?",
}

// ExecuteRegion runs its region once. The region may have many blocks.
var ExecuteRegion = &ir.OpDef{
	Name:    "scf.execute_region",
	Results: anyResults,
	Attrs:   []ir.AttrSlot{ir.Optional("no_inline", ir.UnitKind)},
	Regions: []ir.RegionSlot{{Name: "region"}},
	Traits:  ir.RecursiveEffects,
	Syntax:  &syntax.Hooks{Parse: parseExecuteRegion, Print: printExecuteRegion},
	Verify: func(op *ir.Op) error {
		if op.Region(0).Empty() {
			return op.Errorf("region needs to have at least one block")
		}
		if op.Body().NumArgs() > 0 {
			return op.Errorf("region cannot have any arguments")
		}
		return nil
	},
	Eval: interp.Inline(func(c interp.Code) {
		done := c.NewLabel()
		inlineForResults(c, 0, done)
		c.Bind(done)
	}),
	Impls: []any{oneRegionRuns(func(op *ir.Op, _ []ir.Attr) []*ir.Region { return op.Regions() })},
}

var (
	anyResults = []ir.Slot{ir.Many("results", ir.AnyType)}
	oneBody    = []ir.RegionSlot{{Name: "region", Blocks: ir.OneBlock}}
)

func parseExecuteRegion(p *syntax.OpParser) {
	p.AddTypes("results", p.OptionalArrowTypes()...)
	if p.Accept("no_inline") {
		p.SetAttr("no_inline", ir.Unit)
	}
	p.SetRegion("region", p.Region(nil))
	p.AttrDict()
}

func printExecuteRegion(p *syntax.Printer, op *ir.Op) {
	p.OptionalArrow(op.ResultTypes())
	p.Byte(' ')
	if op.Flag("no_inline") {
		p.Str("no_inline ")
	}
	p.Region(op.Region(0), syntax.ShowTerminator)
	p.AttrDict(op, "no_inline")
}

// oneRegionRuns returns the flow of an operation that runs one of the candidate regions, and whose
// results are what that yields.
func oneRegionRuns(candidates func(op *ir.Op, known []ir.Attr) []*ir.Region) *ir.RegionFlow {
	return &ir.RegionFlow{Edges: func(op, from *ir.Op, known []ir.Attr) (edges []ir.Edge) {
		if from.Is(Yield) {
			return []ir.Edge{{Inputs: op.Results()}}
		}
		if from == op {
			for _, region := range candidates(op, known) {
				if region.Empty() {
					region = nil
				}
				edges = append(edges, ir.Edge{To: region, First: op.NumOperands()})
			}
		}
		return edges
	}}
}

// inlineForResults emits a region whose yields give the operation's results and go to a label.
func inlineForResults(c interp.Code, region int, done interp.Label) {
	c.Region(c.Op.Region(region), func(exit *ir.Op) {
		switch {
		case exit.Is(Yield):
			c.Pass(c.Op.Results(), exit, 0)
		case exit.Def.Eval != nil: // such as an unreachable
			c.Inlined(exit)
		default:
			c.Require(c.Constant(ir.I1, interp.FromBool(false)), func(x interp.Step) {
				x.Unsupported("a region of '%s' can only be left through 'scf.yield'", x.Op.Name())
			})
		}
		c.Jump(done)
	})
}

// knownInt returns operand i's constant among those that RegionFlow.Edges is given, or nil.
func knownInt(known []ir.Attr, i int) *ir.IntAttr {
	if known == nil {
		return nil
	}
	n, _ := known[i].(*ir.IntAttr)
	return n
}

// terminator returns what ends a region of one block.
func terminator(op *ir.Op, region int) *ir.Op { return op.Region(region).Entry().Last() }

// verifyTerminator checks what ends a region of one block.
func verifyTerminator(op *ir.Op, region int, want *ir.OpDef, message string) error {
	if last := terminator(op, region); !last.Is(want) {
		return op.Errorf("%s", message).Note(last.Loc, "terminator here")
	}
	return nil
}

// printAssignments writes "prefix(%arg = %init, ...)", or nothing if there are none.
func printAssignments(p *syntax.Printer, prefix string, args, inits []*ir.Value) {
	if len(inits) == 0 {
		return
	}
	p.Str(prefix).Byte('(')
	for i, init := range inits {
		p.Comma(i)
		p.Print(args[i], " = ", init)
	}
	p.Byte(')')
}

// setTypes gives each argument the type at the same position.
func setTypes(args []syntax.Argument, types []ir.Type) []syntax.Argument {
	for i := range args {
		args[i].Type = types[i]
	}
	return args
}
