package scf

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// IndexSwitch runs the region for an index's value. Region 0 is the default.
var IndexSwitch = &ir.OpDef{
	Name:     "scf.index_switch",
	Operands: []ir.Slot{ir.One("arg", ir.OnlyIndex)},
	Results:  anyResults,
	Attrs:    []ir.AttrSlot{ir.Required("cases", ir.I64ArrayKind)},
	Regions: []ir.RegionSlot{
		{Name: "defaultRegion", Blocks: ir.OneBlock}, {Name: "caseRegions", Blocks: ir.OneBlock, Variadic: true},
	},
	Traits:     ir.RecursiveEffects,
	Terminator: "scf.yield",
	Format:     "$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion",
	Syntax:     syntax.Directives(&syntax.Directive{Name: "Cases", Parse: parseCases, Print: printCases}),
	Verify:     verifySwitch,
	Eval:       interp.Inline(inlineSwitch),
	Impls: []any{oneRegionRuns(func(op *ir.Op, known []ir.Attr) []*ir.Region {
		if value := knownInt(known, 0); value != nil {
			return []*ir.Region{op.Region(regionFor(op, value.Int64()))}
		}
		return op.Regions()
	})},
}

// regionFor returns the position of the region that a switch runs for a value.
func regionFor(op *ir.Op, value int64) int { return slices.Index(op.Ints("cases"), value) + 1 }

func parseCases(p *syntax.OpParser, _ []string) {
	var values []int64
	for p.Accept("case") {
		values = append(values, p.Int())
		p.SetRegionAsIs("caseRegions", p.Region(nil))
	}
	p.SetAttr("cases", ir.I64Array(values))
}

func printCases(p *syntax.Printer, op *ir.Op, _ []string) {
	for i, value := range op.Ints("cases") {
		p.Newline()
		p.Str("case ").Int(value).Byte(' ')
		p.Region(op.Region(i+1), syntax.ShowTerminator)
	}
}

func verifySwitch(op *ir.Op) error {
	values := op.Ints("cases")
	if regions := len(op.Regions()) - 1; regions != len(values) {
		return op.Errorf("has %d case regions but %d case values", regions, len(values))
	}
	seen := make(map[int64]bool, len(values))
	for _, value := range values {
		if seen[value] {
			return op.Errorf("has duplicate case value: %d", value)
		}
		seen[value] = true
	}
	for i := range op.Regions() {
		if err := verifyCase(op, i); err != nil {
			return err
		}
	}
	return nil
}

func verifyCase(op *ir.Op, region int) error {
	name := func() string {
		if region == 0 {
			return "default region"
		}
		return fmt.Sprintf("case region #%d", region-1)
	}
	yield := terminator(op, region)
	switch {
	case !yield.Is(Yield):
		return op.Errorf("expected region to end with scf.yield, but got %s", yield.Name())
	case yield.NumOperands() != op.NumResults():
		return op.Errorf("expected each region to return %d values, but %s returns %d", op.NumResults(), name(), yield.NumOperands()).
			Note(yield.Loc, "see yield operation here")
	case yield.Block().NumArgs() > 0:
		return op.Errorf("expected %s to have no arguments", name())
	}
	for i, result := range op.Results() {
		if t := yield.Operand(i).Type(); t != result.Type() {
			return op.Errorf("expected result #%d of each region to be '%v'", i, result.Type()).
				Note(yield.Loc, "%s returns '%v' here", name(), t)
		}
	}
	return nil
}

func inlineSwitch(c interp.Code) {
	var cases []num.Int
	var regions []int // for each case that an index can equal
	for i, value := range c.Op.Ints("cases") {
		if c.WrapIndex(value) == value {
			cases, regions = append(cases, num.NewInt(c.Width(ir.Index), value)), append(regions, i+1)
		}
	}
	regions = append([]int{0}, regions...)
	done := c.NewLabel()
	c.Switch(c.Defined(0), cases, func(arm int) { inlineForResults(c, regions[arm], done) })
	c.Bind(done)
}
