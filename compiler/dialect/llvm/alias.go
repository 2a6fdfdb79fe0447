package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Alias is another name for the address that its region returns.
var Alias = &ir.OpDef{
	Name: "llvm.mlir.alias",
	Attrs: append(optionals(ir.UnitKind, "dso_local", "thread_local_"),
		nameSlot, ir.Required("alias_type", ir.TypeKind), linkageSlot, unnamedAddrSlot, visibilitySlot),
	Regions:       []ir.RegionSlot{{Name: "initializer", Blocks: ir.OneBlock}},
	Traits:        ir.Symbol | ir.Isolated,
	Terminator:    "llvm.return",
	Syntax:        &syntax.Hooks{Parse: parseAlias, Print: printAlias},
	Verify:        verifyAlias,
	VerifyRegions: verifyAliasRegion,
}

// IFunc is a function whose address another one picks when the program is loaded.
var IFunc = &ir.OpDef{
	Name: "llvm.mlir.ifunc",
	Attrs: []ir.AttrSlot{
		nameSlot, ir.Required("i_func_type", ir.TypeKind), ir.Required("resolver", ir.FlatSymbolKind),
		ir.Required("resolver_type", ir.TypeKind), linkageSlot, ir.Optional("dso_local", ir.UnitKind),
		addressSpaceSlot("address_space"), enumSlot("unnamed_addr", UnnamedAddr), visibilitySlot,
	},
	Traits: ir.Symbol | ir.Isolated,
	Format: "custom<Linkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name `:` $i_func_type `,` $resolver_type $resolver attr-dict",
	Syntax: syntax.Directives(&syntax.Directive{
		Name:  "Linkage",
		Parse: func(p *syntax.OpParser, _ []string) { p.SetAttr("linkage", acceptCase(p.Parser, Linkage)) },
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Str(Linkage.Name(op.Int("linkage"))) },
	}),
	Verify: func(op *ir.Op) error {
		if linkage := op.Int("linkage"); !canRedirect(linkage) || linkage == AvailableExternally {
			return op.Errorf("'%s' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, "+
				"linkonce_odr, weak_odr, or external linkage", Linkage.Name(linkage))
		}
		return nil
	},
}

func parseAlias(p *syntax.OpParser) {
	parseSymbolKeywords(p)
	p.SetAttr(ir.SymbolNameAttr, ir.Str(p.SymbolName()))
	p.SetAttr("alias_type", parseTypeAndRegion(p))
}

func printAlias(p *syntax.Printer, op *ir.Op) {
	printSymbolKeywords(p, op)
	p.SymbolName(op.SymbolName())
	printSymbolAttrs(p, op)
	printTypeAndRegion(p, op, op.TypeAttr("alias_type"))
}

// canRedirect reports whether a symbol with that linkage may stand for another.
func canRedirect(linkage int64) bool {
	return linkage != Appending && linkage != ExternWeak && linkage != Common
}

func verifyAlias(op *ir.Op) error {
	if !canBeGlobal(op.TypeAttr("alias_type")) {
		return op.Errorf("expects type to be a valid element type for an LLVM global alias")
	}
	if linkage := op.Int("linkage"); !canRedirect(linkage) {
		return op.Errorf("'%s' linkage not supported in aliases, available options: private, internal, linkonce, weak, "+
			"linkonce_odr, weak_odr, external or available_externally", Linkage.Name(linkage))
	}
	return nil
}

func verifyAliasRegion(op *ir.Op) error {
	if t, _ := returned(op); t == nil || !IsPointer(t) {
		return op.Errorf("initializer region must always return a pointer")
	}
	return verifyEffectFree(op, "ops with side effects are not allowed in alias initializers")
}

func verifyResolver(op *ir.Op, symbols *ir.Symbols) error {
	resolver := lookup(op, "resolver", symbols)
	seen := map[*ir.Op]bool{}
	for resolver.Is(Alias) && !seen[resolver] {
		seen[resolver] = true
		address := resolver.Body().Last().Operand(0).Op()
		if !address.Is(AddressOf) {
			return nil // only LLVM can tell what a computed address is
		}
		resolver = lookup(address, "global_name", symbols)
	}
	switch {
	case !resolver.Is(Func):
		return op.Errorf("must have a function resolver")
	case resolver.Body() == nil || resolver.FindInt("linkage") == AvailableExternally:
		return op.Errorf("resolver must be a definition")
	case !IsPointer(TypeOfFunc(resolver).Result):
		return op.Errorf("resolver must return a pointer")
	case op.TypeAttr("resolver_type") != Pointer(uint32(op.Int("address_space"))):
		return op.Errorf("resolver has incorrect type")
	}
	return nil
}
