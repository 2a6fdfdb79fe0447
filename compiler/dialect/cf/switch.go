package cf

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Switch jumps to the block for an integer's value. Successor 0 is the default.
var Switch = &ir.OpDef{
	Name: "cf.switch",
	Operands: []ir.Slot{
		ir.One("flag", ir.AnyInt),
		ir.Many("defaultOperands", ir.AnyType),
		ir.Lists("caseOperands", ir.AnyType, "case_operand_segments"),
	},
	Attrs: []ir.AttrSlot{ir.Optional("case_values", CaseValuesKind), ir.Required("case_operand_segments", ir.I32ArrayKind)},
	Successors: []ir.SuccessorSlot{
		{Name: "defaultDestination", Operands: "defaultOperands"},
		{Name: "caseDestinations", Operands: "caseOperands", Variadic: true},
	},
	Traits: ir.Pure | ir.Terminator | ir.SizedOperands,
	Format: "$flag `:` type($flag) `,` `[` `\\n` custom<Cases>(ref(type($flag)), $defaultOperands, " +
		"type($defaultOperands), $case_values, $caseOperands, type($caseOperands)) `]` attr-dict",
	Syntax: syntax.Directives(&syntax.Directive{Name: "Cases", Parse: parseCases, Print: printCases}),
	Verify: verifySwitch,
	Eval:   interp.Switch(CaseValues),
	Impls:  []any{multiway},
}

// CaseValuesKind is the kind of a switch's "case_values".
var CaseValuesKind = &ir.AttrKind{Summary: "integer elements attribute", Is: func(a ir.Attr) bool {
	dense, ok := a.(*ir.DenseAttr)
	return ok && ir.IsIntOrIndex(dense.ShapedType().Elem())
}}

// multiway is the [ir.Branch] of the branches of any dialect that work like Switch.
var multiway = &ir.Branch{Taken: func(op *ir.Op, known []ir.Attr) int {
	flag, ok := known[0].(*ir.IntAttr)
	if !ok {
		return -1
	}
	return slices.Index(CaseValues(op), flag.Value) + 1
}}

// Case is one arm of a switch. The default arm has no value.
type Case struct {
	Value num.Int
	To    *ir.Block
	Args  []*ir.Value
}

// valuesAttr returns the name that a dialect gives to its switch's "case_values".
func valuesAttr(def *ir.OpDef) string {
	if def.Declares("literals") {
		return "literals"
	}
	return "case_values"
}

// CaseValues returns the value of each case of a switch.
func CaseValues(op *ir.Op) []num.Int {
	dense := ir.AttrAs[*ir.DenseAttr](op, valuesAttr(op.Def))
	if dense == nil {
		return nil
	}
	values := make([]num.Int, dense.Len())
	for i := range values {
		values[i] = dense.IntAt(i)
	}
	return values
}

// Cases returns the arms of a switch.
func Cases(op *ir.Op) (fallback Case, cases []Case) {
	args, sizes := op.OperandRange(op.Span(2)), op.Ints("case_operand_segments")
	for i, value := range CaseValues(op) {
		cases = append(cases, Case{value, op.Successor(i + 1), args[:sizes[i]:sizes[i]]})
		args = args[sizes[i]:]
	}
	return Case{To: op.Successor(0), Args: op.Group("defaultOperands")}, cases
}

// switchSpec returns the content of a switch on a flag of type t. The flag's group is left empty.
func switchSpec(def *ir.OpDef, t ir.Type, fallback Case, cases []Case) ir.Spec {
	spec := ir.Spec{Groups: [][]*ir.Value{nil, fallback.Args, nil}, Successors: []*ir.Block{fallback.To}}
	values, sizes := make([]num.Int, len(cases)), make([]int64, len(cases))
	for i, c := range cases {
		values[i], sizes[i] = c.Value, int64(len(c.Args))
		spec.Groups[2], spec.Successors = append(spec.Groups[2], c.Args...), append(spec.Successors, c.To)
	}
	spec.Attrs = []ir.NamedAttr{ir.Named("case_operand_segments", ir.I32Array(sizes))}
	if len(cases) > 0 {
		vector := ir.Must(ir.Vector([]int64{int64(len(cases))}, t))
		spec.Attrs = append(spec.Attrs, ir.Named(valuesAttr(def), ir.Must(ir.DenseInts(vector, values...))))
	}
	return spec
}

// NewSwitch builds a Switch, or another dialect's operation with the same slots.
func NewSwitch(b *ir.Builder, def *ir.OpDef, flag *ir.Value, fallback Case, cases []Case) *ir.Op {
	spec := switchSpec(def, flag.Type(), fallback, cases)
	spec.Groups[0] = []*ir.Value{flag}
	return b.CreateChecked(def, spec)
}

// SetCases gives the arms that have been read to a switch on a flag of type t.
func SetCases(p *syntax.OpParser, t ir.Type, fallback Case, cases []Case) {
	spec := switchSpec(p.Def, t, fallback, cases)
	p.AddValues("defaultOperands", spec.Groups[1]...)
	p.AddValues(p.Def.Operands[2].Name, spec.Groups[2]...)
	p.AddSuccessors(spec.Successors...)
	for _, attr := range spec.Attrs {
		p.SetAttr(attr.Name, attr.Value)
	}
}

func parseCases(p *syntax.OpParser, _ []string) {
	t := p.SlotTypes(p.Def.Operands[0].Name)[0]
	var fallback Case
	p.Expect("default")
	p.Expect(":")
	fallback.To, fallback.Args = p.Edge()
	var cases []Case
	for p.Accept(",") {
		c := Case{Value: p.Bits(ir.BitWidth(t))}
		p.Expect(":")
		c.To, c.Args = p.Edge()
		cases = append(cases, c)
	}
	SetCases(p, t, fallback, cases)
}

func printCases(p *syntax.Printer, op *ir.Op, _ []string) {
	fallback, cases := Cases(op)
	p.Str("  default: ")
	p.Edge(fallback.To, fallback.Args)
	for _, c := range cases {
		p.Byte(',')
		p.Newline()
		p.Print("  ", c.Value.Text(false), ": ")
		p.Edge(c.To, c.Args)
	}
	if len(cases) > 0 {
		p.Newline()
	}
}

func verifySwitch(op *ir.Op) error {
	dense, cases := ir.AttrAs[*ir.DenseAttr](op, "case_values"), op.NumSuccessors()-1
	values := 0
	if dense != nil {
		if flag, elem := op.Operand(0).Type(), dense.ShapedType().Elem(); flag != elem {
			return op.Errorf("'flag' type ('%v') should match case value type ('%v')", flag, elem)
		}
		values = dense.Len()
	}
	if values != cases {
		return op.Errorf("number of case values (%d) should match number of case destinations (%d)", values, cases)
	}
	return nil
}
