package llvm

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

var (
	nameSlot        = ir.Required(ir.SymbolNameAttr, ir.SymbolNameKind)
	linkageSlot     = ir.Required("linkage", Linkage.Kind())
	visibilitySlot  = enumSlot("visibility_", Visibility)
	unnamedAddrSlot = ir.Optional("unnamed_addr", UnnamedAddr.Kind())
	comdatSlot      = ir.Optional("comdat", ir.SymbolRefKind)
)

func addressSpaceSlot(name string) ir.AttrSlot {
	kind := ir.I32Kind.AtLeast("whose value is non-negative", 0)
	return ir.Defaulted(name, kind, func() ir.Attr { return ir.IntOf(ir.I32, 0) })
}

// Global defines or declares a variable. Its first value is an attribute, or what its region returns.
var Global = &ir.OpDef{
	Name: "llvm.mlir.global",
	Attrs: append(optionals(ir.UnitKind, "constant", "dso_local", "thread_local_", "externally_initialized"),
		nameSlot, ir.Required("global_type", ir.TypeKind), linkageSlot, ir.Optional("value", ir.AnyKind), alignmentSlot,
		addressSpaceSlot("addr_space"), unnamedAddrSlot, ir.Optional("section", ir.StringKind), comdatSlot, visibilitySlot,
		ir.Optional("dbg_exprs", ir.ArrayOfKind("an array of variable expressions", recordKind("di_global_variable_expression", ""))),
		ir.Optional("target_specific_attrs", ir.ArrayKind)),
	Regions:       []ir.RegionSlot{{Name: "initializer"}},
	Traits:        ir.Symbol | ir.Isolated,
	Terminator:    "llvm.return",
	Syntax:        &syntax.Hooks{Parse: parseGlobal, Print: printGlobal},
	Verify:        verifyGlobal,
	VerifyRegions: verifyGlobalRegion,
	VerifySymbols: verifyComdat,
}

// NewGlobal builds a variable of type t. The value may be nil.
func NewGlobal(b *ir.Builder, name string, t ir.Type, linkage int64, constant bool, value ir.Attr) *ir.Op {
	op := b.CreateChecked(Global, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(name)), ir.Named("global_type", ir.TypeOf(t)),
		ir.Named("linkage", Linkage.Attr(linkage)), ir.Named("value", value),
	}})
	if constant {
		op.SetAttr("constant", ir.Unit)
	}
	return op
}

func acceptFlag(p *syntax.OpParser, keyword, attr string) {
	if p.Accept(keyword) {
		p.SetAttr(attr, ir.Unit)
	}
}

func parseSymbolKeywords(p *syntax.OpParser) {
	p.SetAttr("linkage", acceptCase(p.Parser, Linkage))
	p.SetAttr("visibility_", acceptCase(p.Parser, Visibility))
	acceptFlag(p, "thread_local", "thread_local_")
	p.SetAttr("unnamed_addr", acceptCase(p.Parser, UnnamedAddr))
}

func printSymbolKeywords(p *syntax.Printer, op *ir.Op) {
	p.Byte(' ').Str(Linkage.Name(op.FindInt("linkage"))).Byte(' ')
	printCase(p, op, "visibility_", Visibility)
	if op.FindFlag("thread_local_") {
		p.Str("thread_local ")
	}
	printCase(p, op, "unnamed_addr", UnnamedAddr)
}

func printSymbolAttrs(p *syntax.Printer, op *ir.Op) {
	p.AttrDict(op, ir.SymbolNameAttr, "global_type", "alias_type", "constant", "value", "linkage", "unnamed_addr",
		"thread_local_", "visibility_", "comdat")
}

// parseTypeAndRegion reads the end of a global or an alias. It returns nil if there is no type.
func parseTypeAndRegion(p *syntax.OpParser) ir.Attr {
	p.AttrDict()
	if !p.Accept(":") {
		return nil
	}
	types := p.Types()
	if len(types) > 1 {
		p.Fail(p.NamePos, "expected zero or one type")
	}
	if p.At("{") || p.Def.Regions[0].Blocks == ir.OneBlock {
		p.SetRegionAsIs("initializer", p.Region(nil))
	}
	return ir.TypeOf(types[0])
}

func printTypeAndRegion(p *syntax.Printer, op *ir.Op, t ir.Type) {
	p.Str(" : ").Type(t)
	if op.Body() != nil {
		p.Byte(' ')
		p.Region(op.Region(0), syntax.ShowTerminator)
	}
}

func parseGlobal(p *syntax.OpParser) {
	parseSymbolKeywords(p)
	acceptFlag(p, "constant", "constant")
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	p.Expect("(")
	if !p.At(")") {
		p.SetAttr("value", p.Attr())
	}
	p.Expect(")")
	parseComdat(p)
	t := parseTypeAndRegion(p)
	if t == nil {
		text, ok := p.GetAttr("value").(*ir.StringAttr)
		if !ok {
			p.Fail(p.NamePos, "type can only be omitted for string globals")
		}
		t = ir.TypeOf(ir.Must(Array(uint64(len(text.Value)), ir.I8)))
	}
	p.SetAttr("global_type", t)
}

func printGlobal(p *syntax.Printer, op *ir.Op) {
	printSymbolKeywords(p, op)
	if op.Flag("constant") {
		p.Str("constant ")
	}
	value := op.Attr("value")
	p.SymbolName(op.SymbolName()).Byte('(')
	if value != nil {
		p.Attr(value)
	}
	p.Byte(')')
	printComdat(p, op)
	printSymbolAttrs(p, op)
	if !ir.Is[*ir.StringAttr](value) {
		printTypeAndRegion(p, op, op.TypeAttr("global_type"))
	}
}

func canBeGlobal(t ir.Type) bool {
	return isCompatibleOutside(t) && (isStorable(t) || ir.Is[*FunctionType](t))
}

func isModule(op *ir.Op) bool {
	return op.Has(ir.SymbolTable) && op.Has(ir.Isolated) || op.MayBeSymbolTable()
}

func verifyAtModuleLevel(op *ir.Op) error {
	if parent := op.Parent(); parent != nil && !isModule(parent) {
		return op.Errorf("must appear at the module level")
	}
	return nil
}

func verifyGlobal(op *ir.Op) error {
	t, value, linkage := op.TypeAttr("global_type"), op.Attr("value"), op.Int("linkage")
	if !canBeGlobal(t) {
		return op.Errorf("expects type to be a valid element type for an LLVM global")
	}
	if err := verifyAtModuleLevel(op); err != nil {
		return err
	}
	text, isText := value.(*ir.StringAttr)
	target, isTarget := t.(*TargetType)
	switch alignment := uint64(op.Int("alignment")); {
	case isText && !isStringType(t, text):
		return op.Errorf("requires an i8 array type of the length equal to that of the string attribute")
	case isTarget && !target.hasZero():
		return op.Errorf("this target extension type cannot be used in a global")
	case isTarget && value != nil:
		return op.Errorf("global with target extension type can only be initialized with zero-initializer")
	case linkage == Common && value != nil && !IsZero(value):
		return op.Errorf("expected zero value for 'common' linkage")
	case linkage == Appending && !ir.Is[*ArrayType](t):
		return op.Errorf("expected array type for 'appending' linkage")
	case op.Attr("alignment") != nil && bits.OnesCount64(alignment) != 1:
		return op.PlainErrorf("alignment attribute is not a power of 2")
	}
	return nil
}

// IsZero reports whether a constant is known to have only zero bits.
func IsZero(a ir.Attr) bool {
	switch a := a.(type) {
	case *ir.IntAttr:
		return a.Value.IsZero()
	case *ir.FloatAttr:
		return a.Value.Bits().IsZero()
	case *ir.DenseAttr:
		return !a.IsStrings() && strings.Trim(a.Data(), "\x00") == ""
	case *ir.SparseAttr:
		return IsZero(a.Values)
	case *ir.ArrayAttr:
		return !slices.ContainsFunc(a.Elems.Slice(), func(elem ir.Attr) bool { return !IsZero(elem) })
	}
	return a == ZeroValue
}

// returned gives the type that the region of a global or an alias returns.
func returned(op *ir.Op) (ir.Type, error) {
	if last := op.Body().Last(); last.NumOperands() > 0 {
		return last.Operand(0).Type(), nil
	}
	return nil, op.Errorf("initializer region cannot return void")
}

func verifyEffectFree(op *ir.Op, problem string) error {
	for inner := range op.Body().Ops() {
		if inner.Has(ir.RecursiveEffects) || !analysis.EffectFree(inner) {
			return inner.PlainErrorf("%s", problem)
		}
	}
	return nil
}

func verifyGlobalRegion(op *ir.Op) error {
	if op.Body() == nil {
		return nil
	}
	t, err := returned(op)
	if want := op.TypeAttr("global_type"); err == nil && t != want {
		return op.Errorf("initializer region type '%v' does not match global type '%v'", t, want)
	}
	err = cmp.Or(err, verifyEffectFree(op, "ops with side effects not allowed in global initializers"))
	if err == nil && op.Attr("value") != nil {
		return op.Errorf("cannot have both initializer value and region")
	}
	return err
}
