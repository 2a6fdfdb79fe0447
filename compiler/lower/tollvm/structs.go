package tollvm

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// convertedPrefix starts the new name of a struct whose fields change, since one name cannot have
// two bodies.
const convertedPrefix = "_Converted."

func (c *types) structure(t *llvm.StructType) ir.Type {
	fields, ok := c.convertAll(t.Fields.Slice())
	if !ok {
		return nil
	}
	if t.Kind == llvm.Literal {
		return orNil(llvm.NewStruct(t.Kind, "", t.Packed, fields))
	}
	converted, err := llvm.NewStruct(t.Kind, convertedPrefix+t.Name, t.Packed, followRenaming(fields, t.Name))
	if err != nil {
		return nil
	}
	if c.named == nil {
		c.findStructs()
	}
	if other := c.named[converted.Name]; other != nil && other != converted {
		return nil
	}
	return converted
}

// followRenaming makes the references to an enclosing struct use its new name.
func followRenaming(fields []ir.Type, name string) []ir.Type {
	fields = slices.Clone(fields)
	for i, field := range fields {
		switch t := field.(type) {
		case *llvm.ArrayType:
			fields[i] = ir.Must(llvm.Array(t.Len, followRenaming([]ir.Type{t.Elem}, name)[0]))
		case *llvm.StructType:
			if t.Kind == llvm.Enclosing && t.Name == name {
				fields[i] = ir.Must(llvm.NewStruct(t.Kind, convertedPrefix+name, t.Packed, nil))
			} else {
				fields[i] = ir.Must(llvm.NewStruct(t.Kind, t.Name, t.Packed, followRenaming(t.Fields.Slice(), name)))
			}
		}
	}
	return fields
}

// findStructs records the named structs that the types of values and attributes have.
func (c *types) findStructs() {
	c.named = map[string]*llvm.StructType{}
	seen := map[ir.Type]bool{}
	var visit func(list ...ir.Type)
	visit = func(list ...ir.Type) {
		for _, t := range list {
			if seen[t] {
				continue
			}
			seen[t] = true
			switch t := t.(type) {
			case *ir.FunctionType:
				visit(slices.Concat(t.Inputs.Slice(), t.Results.Slice())...)
			case *llvm.FunctionType:
				visit(slices.Concat(t.Params.Slice(), t.Results())...)
			case *llvm.ArrayType:
				visit(t.Elem)
			case *llvm.StructType:
				visit(t.Fields.Slice()...)
				if t.Kind == llvm.Identified || t.Kind == llvm.Opaque {
					c.named[t.Name] = t
				}
			}
		}
	}
	for op := range c.root.All() {
		visit(op.ResultTypes()...)
		for _, a := range op.Attrs() {
			if t, ok := a.Value.(*ir.TypeAttr); ok {
				visit(t.Value)
			}
		}
	}
}
