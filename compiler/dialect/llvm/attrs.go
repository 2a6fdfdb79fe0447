package llvm

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// ZeroAttr is the type of ZeroValue.
type ZeroAttr struct{ ir.AttrBase }

// Print writes #llvm.zero.
func (*ZeroAttr) Print(w *ir.Writer) { w.Str("#llvm.zero") }

// UnsetAttr is the type of undefValue and PoisonValue.
type UnsetAttr struct {
	ir.AttrBase
	Name string
}

// Print writes #llvm.undef or #llvm.poison.
func (a *UnsetAttr) Print(w *ir.Writer) { w.Str("#llvm.").Str(a.Name) }

// IsPoison marks the attribute for the interpreter, which runs undef as poison.
func (*UnsetAttr) IsPoison() {}

// The constants that a value of any type may hold.
var (
	ZeroValue   = ir.Unique(&ZeroAttr{})
	undefValue  = ir.Unique(&UnsetAttr{Name: "undef"})
	PoisonValue = ir.Unique(&UnsetAttr{Name: "poison"})
)

// equivalentAttr is the constant that a DSOLocalEquivalent holds.
type equivalentAttr struct {
	ir.AttrBase
	function *ir.SymbolRefAttr
}

func (a *equivalentAttr) Print(w *ir.Writer) {
	w.Str("#llvm<dso_local_equivalent ").Attr(a.function).Byte('>')
}

var equivalents ir.Interner[equivalentAttr]

func equivalentOf(function ir.Attr) ir.Attr {
	return equivalents.Get(new(ir.Key).Attr(function), func() *equivalentAttr {
		return &equivalentAttr{function: function.(*ir.SymbolRefAttr)}
	})
}

func attrHooks() map[string]syntax.AttrHook {
	always := func(a ir.Attr) syntax.AttrHook { return func(*syntax.Parser, ir.Type) ir.Attr { return a } }
	overflow := &ir.Enum{Mnemonic: "llvm.overflow", Separator: ", ", Cases: Overflow.Cases}
	comdat := &ir.Enum{Mnemonic: "llvm.comdat", Bare: true, Cases: ComdatKinds.Cases}
	return map[string]syntax.AttrHook{
		"zero": always(ZeroValue), "undef": always(undefValue), "poison": always(PoisonValue),
		"linkage":      enumHook(Linkage, "LLVM linkage types", "LinkageAttr", "linkage", "linkage::Linkage"),
		"cconv":        enumHook(CConv, "Calling Conventions", "CConvAttr", "CallingConv", "CConv"),
		"tailcallkind": enumHook(TailCall, "Tail Call Kind", "TailCallKindAttr", "tailCallKind", "TailCallKind"),
		"overflow":     enumHook(overflow, Overflow.Summary, "LLVM_IntegerOverflowFlagsAttr", "value", "::mlir::LLVM::IntegerOverflowFlags"),
		"comdat": func(p *syntax.Parser, _ ir.Type) ir.Attr {
			return comdat.Attr(parseCase(p, comdat, ComdatKinds.Summary))
		},
		"dso_local_equivalent": func(p *syntax.Parser, _ ir.Type) ir.Attr {
			return equivalentOf(p.AttrOfKind(ir.FlatSymbolKind, "sym"))
		},
	}
}

// enumHook reads "<case>". The other arguments are what MLIR's errors call things.
func enumHook(e *ir.Enum, what, owner, name, class string) syntax.AttrHook {
	return func(p *syntax.Parser, _ ir.Type) (a ir.Attr) {
		p.Expect("<")
		record.Parameter(p, owner, name, class, func() { a = e.Attr(parseCase(p, e, what)) })
		p.Expect(">")
		return a
	}
}

var (
	scopeKind  = recordKind("alias_scope", "LLVM dialect alias scope")
	scopesKind = ir.ArrayOfKind("LLVM dialect alias scope array", scopeKind)

	// aliasingSlots are what every access to memory may say about the others.
	aliasingSlots = []ir.AttrSlot{
		ir.Optional("access_groups", ir.ArrayOfKind("LLVM dialect access group metadata array", recordKind("access_group", ""))),
		ir.Optional("alias_scopes", scopesKind),
		ir.Optional("noalias_scopes", scopesKind),
		ir.Optional("tbaa", ir.ArrayOfKind("LLVM dialect TBAA tag metadata array", recordKind("tbaa_tag", ""))),
	}
	parameterSlots      = optionals(ir.DictListKind, ir.ArgAttrsAttr, ir.ResultAttrsAttr)
	alignmentSlot       = ir.Optional("alignment", ir.I64Kind)
	effectsSlot         = ir.Optional("memory_effects", recordKind("memory_effects", ""))
	dereferenceableSlot = ir.Optional("dereferenceable", recordKind("dereferenceable", "LLVM dereferenceable attribute"))
	functionTypeKind    = ir.TypeOfKind("type attribute of LLVM function type", func(t ir.Type) bool { return ir.Is[*FunctionType](t) })
)

func verifyDialectAttr(op *ir.Op, attr ir.NamedAttr) error {
	if attr.Name != "llvm.data_layout" {
		return nil
	}
	layout, ok := attr.Value.(*ir.StringAttr)
	if !ok {
		return op.Errorf("expected '%s' to be a string attributes", attr.Name)
	}
	for spec := range strings.SplitSeq(layout.Value, "-") {
		switch {
		case layout.Value == "":
		case spec == "":
			return op.Errorf("invalid data layout descriptor: empty specification is not allowed\n")
		case !strings.ContainsRune("ifvapseEnSFPAGm", rune(spec[0])):
			return op.Errorf("invalid data layout descriptor: unknown specifier '%c'\n", spec[0])
		}
	}
	return nil
}

// verifyParameterAttr checks an attribute of a function's argument or result.
func verifyParameterAttr(op *ir.Op, attr ir.NamedAttr, t ir.Type, isResult bool) error {
	name := strings.TrimPrefix(attr.Name, "llvm.")
	if isResult && t == Void {
		return op.PlainErrorf("cannot attach result attributes to functions with a void return")
	}
	switch name {
	case "allocalign", "allocptr", "byval", "byref", "inalloca", "nest", "nocapture", "nofree", "preallocated",
		"readnone", "readonly", "returned", "alignstack", "sret", "writeonly":
		if isResult {
			return op.PlainErrorf("%q is not a valid result attribute", attr.Name)
		}
	}
	value, isValue := "a unit", ir.Is[*ir.UnitAttr]
	subject, isSubject := "pointer", IsPointer
	switch name {
	case "noalias", "readonly", "readnone", "writeonly", "nest", "nocapture", "nofree", "nonnull":
	case "sret", "byval", "byref", "elementtype", "inalloca", "preallocated":
		value, isValue = "a type", ir.Is[*ir.TypeAttr]
	case "align", "dereferenceable", "dereferenceable_or_null":
		value, isValue = "an integer", ir.Is[*ir.IntAttr]
	case "alignstack":
		value, isValue, isSubject = "an integer", ir.Is[*ir.IntAttr], anyType.Match
	case "signext", "zeroext":
		subject, isSubject = "integer", ir.IsInt
	case "noundef", "inreg", "returned":
		isSubject = anyType.Match
	default:
		return nil
	}
	if !isValue(attr.Value) {
		return op.PlainErrorf("%q should be %s attribute", attr.Name, value)
	}
	// A type that is not lowered yet may still become the right one.
	if IsCompatible(t) && !isSubject(t) {
		return op.PlainErrorf("%q attribute attached to non-%s LLVM type", attr.Name, subject)
	}
	return nil
}
