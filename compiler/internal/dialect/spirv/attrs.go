package spirv

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// InterfaceVarABIAttr is #spirv.interface_var_abi: where the host binds a kernel's argument.
type InterfaceVarABIAttr struct {
	ir.AttrBase
	Set, Binding int64
	Storage      StorageClass // NoStorage unless the argument is a scalar
}

var interfaceVarABIAttrs ir.Interner[InterfaceVarABIAttr]

// interfaceVarABI returns the attribute for a descriptor set and a binding.
func interfaceVarABI(set, binding int64, storage StorageClass) *InterfaceVarABIAttr {
	return interfaceVarABIAttrs.Get(new(ir.Key).Int(set).Int(binding).Int(int64(storage)), func() *InterfaceVarABIAttr {
		return &InterfaceVarABIAttr{Set: set, Binding: binding, Storage: storage}
	})
}

// Print writes #spirv.interface_var_abi<(0, 1), Uniform>.
func (a *InterfaceVarABIAttr) Print(w *ir.Writer) {
	w.Str("#spirv.interface_var_abi<(").Int(a.Set).Str(", ").Int(a.Binding).Byte(')')
	if a.Storage != NoStorage {
		w.Str(", ").Str(a.Storage.String())
	}
	w.Byte('>')
}

func parseInterfaceVarABI(p *syntax.Parser, _ ir.Type) ir.Attr {
	number := func(what, then string) int64 {
		if !p.AtInt() {
			p.Fail(p.Pos(), "missing %s", what)
		}
		n := p.IntIn(0, maxWord)
		p.Expect(then)
		return n
	}
	p.Expect("<")
	p.Expect("(")
	set, binding, storage := number("descriptor set", ","), number("binding", ")"), NoStorage
	if p.Accept(",") {
		storage = StorageClass(parseCase(p, "StorageClass", "unknown storage class: %s"))
	}
	p.Expect(">")
	return interfaceVarABI(set, binding, storage)
}

func parseUnknownAttr(p *syntax.Parser, _ ir.Type) ir.Attr {
	pos := p.Pos()
	p.Fail(pos, "unknown SPIR-V attribute kind: %s", p.Keyword())
	return nil
}

func verifyAttr(op *ir.Op, attr ir.NamedAttr) error {
	switch attr.Name {
	case EntryPointABIName:
		if !recordKind(entryPointABIRecord).Is(attr.Value) {
			return op.PlainErrorf("'%s' attribute must be an entry point ABI attribute", attr.Name)
		}
	case targetEnvName:
		if !ir.Is[*TargetEnvAttr](attr.Value) {
			return op.PlainErrorf("'%s' must be a spirv::TargetEnvAttr", attr.Name)
		}
	default:
		return op.PlainErrorf("found unsupported '%s' attribute on operation", attr.Name)
	}
	return nil
}

func verifyArgAttr(op *ir.Op, attr ir.NamedAttr, t ir.Type, result bool) error {
	abi, isABI := attr.Value.(*InterfaceVarABIAttr)
	switch {
	case result:
		return op.PlainErrorf("cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type")
	case attr.Name == DecorationName:
		if !Enum("Decoration").Kind().Accepts(attr.Value) {
			return ir.Errorf(op.Loc, "'%s' must be a spirv::DecorationAttr", attr.Name)
		}
	case attr.Name != InterfaceVarABIName:
		return ir.Errorf(op.Loc, "found unsupported '%s' attribute on region argument", attr.Name)
	case !isABI:
		return ir.Errorf(op.Loc, "'%s' must be a spirv::InterfaceVarABIAttr", attr.Name)
	case abi.Storage != NoStorage && !ir.IsIntOrIndexOrFloat(t):
		return ir.Errorf(op.Loc, "'%s' attribute cannot specify storage class when attaching to a non-scalar value", attr.Name)
	}
	return nil
}
