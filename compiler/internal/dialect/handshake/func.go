package handshake

import (
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// The attributes of a Func that name its ports.
const (
	ArgNamesAttr    = "argNames"
	ResultNamesAttr = "resNames"
)

const funcName = "handshake.func"

// Func defines or declares a circuit. One that was a function takes a start token last, and gives
// a done token last.
var Func = &ir.OpDef{
	Name: funcName,
	Attrs: []ir.AttrSlot{
		ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind),
		ir.Required(ir.FunctionTypeAttr, ir.FunctionTypeKind),
		ir.Optional(ir.VisibilityAttr, ir.StringKind),
		ir.Optional(ir.ArgAttrsAttr, ir.DictListKind),
		ir.Optional(ir.ResultAttrsAttr, ir.DictListKind),
	},
	Regions:        []ir.RegionSlot{{Name: "body"}},
	Traits:         ir.Symbol | ir.Isolated | ir.GraphRegions,
	Syntax:         &syntax.Hooks{Parse: parseFunc, Print: printFunc},
	DefaultDialect: "handshake",
	Impls:          []any{&ir.Function{PublicDeclarations: true}, &rewrite.Dataflow{}},
}

// Return gives a circuit's outputs.
var Return = &ir.OpDef{
	Name:     "handshake.return",
	Operands: []ir.Slot{ir.Many("operands", ir.AnyType)},
	Traits:   ir.Terminator,
	Parents:  []string{funcName},
	Format:   "attr-dict ($operands^ `:` type($operands))?",
	Verify: func(op *ir.Op) error {
		_, results := op.Parent().Signature()
		if len(results) != op.NumOperands() {
			return op.Errorf("has %d operands, but enclosing function returns %d", op.NumOperands(), len(results))
		}
		for i, t := range op.OperandTypes() {
			if t != results[i] {
				return op.PlainErrorf("type of return operand %d ('%v') doesn't match function result type ('%v')", i, t, results[i])
			}
		}
		return nil
	},
}

// Instance is a copy of another circuit, with state of its own.
var Instance = &ir.OpDef{
	Name:     "handshake.instance",
	Operands: []ir.Slot{ir.Many("inputs", ir.AnyType)},
	Results:  []ir.Slot{ir.Many("outputs", ir.AnyType)},
	Attrs:    []ir.AttrSlot{ir.Required("module", ir.FlatSymbolKind)},
	Format:   "$module `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)",
	VerifySymbols: func(op *ir.Op, symbols *ir.Symbols) error {
		return verifyInstance(op, symbols, func(t ir.Type) ir.Type { return t })
	},
}

// ESIInstance is a copy of a circuit within a hardware module.
var ESIInstance = &ir.OpDef{
	Name:     "handshake.esi_instance",
	Operands: []ir.Slot{ir.One("clk", seq.OnlyClock), ir.One("rst", ir.OnlyI1), ir.Many("inputs", esi.AnyChannel)},
	Results:  []ir.Slot{ir.Many("outputs", esi.AnyChannel)},
	Attrs:    []ir.AttrSlot{ir.Required("module", ir.FlatSymbolKind), ir.Required("instName", ir.StringKind)},
	Format:   "$module $instName `clk` $clk `rst` $rst `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)",
	VerifySymbols: func(op *ir.Op, symbols *ir.Symbols) error {
		return verifyInstance(op, symbols, func(t ir.Type) ir.Type { return esi.Channel(Payload(t)) })
	},
}

// Target returns the name of the circuit that an Instance or an ESIInstance is a copy of.
func Target(instance *ir.Op) *ir.SymbolRefAttr {
	return ir.AttrAs[*ir.SymbolRefAttr](instance, "module")
}

// PortNames returns a verified circuit's ArgNamesAttr or ResultNamesAttr, in a new slice.
func PortNames(circuit *ir.Op, list string) []string {
	var names []string
	for _, name := range ir.FindAttrAs[*ir.ArrayAttr](circuit, list).Elems.All() {
		names = append(names, name.(*ir.StringAttr).Value)
	}
	return names
}

// SetPortNames sets a circuit's ArgNamesAttr or ResultNamesAttr.
func SetPortNames(circuit *ir.Op, list string, names []string) {
	circuit.SetAttr(list, stringList(names))
}

// Numbered returns the names prefix0, prefix1 and so on.
func Numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return names
}

func stringList(names []string) ir.Attr {
	elems := make([]ir.Attr, len(names))
	for i, name := range names {
		elems[i] = ir.Str(name)
	}
	return ir.Array(elems...)
}

func parseFunc(p *syntax.OpParser) {
	p.SetAttr(ir.VisibilityAttr, p.OptionalVisibility())
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	s := p.Signature(true)
	p.SetAttr(ir.FunctionTypeAttr, ir.TypeOf(ir.Func(s.ArgTypes(), s.Results)))
	p.AttrDictWithKeyword()
	if p.GetAttr(ArgNamesAttr) == nil {
		names := Numbered("in", len(s.Args))
		for i, arg := range s.Args {
			if arg.Name != "" && !ascii.IsDigit(arg.Name[1]) {
				names[i] = arg.Name[1:]
			}
		}
		p.SetAttr(ArgNamesAttr, stringList(names))
	}
	if p.GetAttr(ResultNamesAttr) == nil {
		p.SetAttr(ResultNamesAttr, stringList(Numbered("out", len(s.Results))))
	}
	p.FunctionBody(&s)
}

func printFunc(p *syntax.Printer, op *ir.Op) { p.Function(op, true) }

func verifyFunc(op *ir.Op) error {
	inputs, results := op.Signature()
	if err := verifyNames(op, ArgNamesAttr, len(inputs)); err != nil {
		return err
	}
	if err := verifyNames(op, ResultNamesAttr, len(results)); err != nil || op.Body() == nil {
		return err
	}
	for i, arg := range op.Body().Args() {
		if ir.IsMemRef(arg.Type()) && (arg.Unused() || !arg.FirstUse().Owner().Is(ExtMemory)) {
			return op.Errorf("expected that block argument #%d is used by an 'extmemory' operation", i)
		}
	}
	return nil
}

func verifyExit(op *ir.Op) error {
	if body := op.Body(); body != nil && !body.Last().Is(Return) {
		return op.Errorf("must end with '%s'", Return.Name)
	}
	return nil
}

func verifyNames(op *ir.Op, list string, want int) error {
	names := ir.FindAttrAs[*ir.ArrayAttr](op, list)
	switch {
	case names == nil:
		return op.Errorf("expected attribute '%s'.", list)
	case names.Elems.Len() != want:
		return op.Errorf("attribute '%s' has %d entries but is expected to have %d.", list, names.Elems.Len(), want)
	case slices.ContainsFunc(names.Elems.Slice(), func(a ir.Attr) bool { return !ir.Is[*ir.StringAttr](a) }):
		return op.Errorf("expected all entries in attribute '%s' to be strings.", list)
	}
	return nil
}

// verifyInstance checks an instance against its circuit, whose types port turns into the instance's.
func verifyInstance(op *ir.Op, symbols *ir.Symbols, port func(ir.Type) ir.Type) error {
	circuit := symbols.Lookup(op, Target(op))
	if !circuit.Is(Func) {
		return op.Errorf("'%s' does not reference a valid handshake function", Target(op).Root)
	}
	check := func(what string, got, want []ir.Type) error {
		if len(got) != len(want) {
			return op.Errorf("incorrect number of %ss for the referenced handshake function", what)
		}
		for i, t := range want {
			if got[i] != port(t) {
				return op.Errorf("%[1]s type mismatch: expected %[1]s type '%v', but provided '%v' for %[1]s number %[4]d", what, port(t), got[i], i)
			}
		}
		return nil
	}
	inputs, results := circuit.Signature()
	if err := check("operand", ir.TypesOf(op.Group("inputs")), inputs); err != nil {
		return err
	}
	return check("result", op.ResultTypes(), results)
}
