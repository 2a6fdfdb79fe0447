package syntax

import (
	"errors"
	"fmt"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// checkDeclaredAttrs checks those entries of an attribute dictionary that the definition declares.
func checkDeclaredAttrs(def *ir.OpDef, attrs []ir.NamedAttr) error {
	for _, attr := range attrs {
		if i := def.AttrIndex(attr.Name); i >= 0 && !isSizes(attr.Name) && !def.Attrs[i].Kind.Accepts(attr.Value) {
			return def.Attrs[i].Mismatch()
		}
	}
	return nil
}

func isSizes(name string) bool { return name == ir.OperandSizesAttr || name == ir.ResultSizesAttr }

// setProperties stores the <{...}> of an operation. As in MLIR, entries that it does not declare
// are dropped.
func setProperties(op *ir.Op, props ir.Attr) error {
	def := op.Def
	if op.Has(ir.Unregistered) {
		op.SetOpaqueProps(props)
		return nil
	}
	if len(def.Attrs) == 0 {
		return errors.New("this operation does not support properties")
	}
	dict, ok := props.(*ir.DictAttr)
	if !ok {
		return errors.New("expected DictionaryAttr to set properties")
	}
	for _, entry := range dict.Entries.All() {
		i := def.AttrIndex(entry.Name)
		if i < 0 {
			continue
		}
		if err := checkProperty(def, i, entry.Value); err != nil {
			return err
		}
		op.SetAttr(entry.Name, entry.Value)
	}
	return nil
}

func checkProperty(def *ir.OpDef, i int, value ir.Attr) error {
	slot := &def.Attrs[i]
	switch stores := slot.Kind.Stores(value); {
	case !stores && isSizes(slot.Name):
		return errors.New("expected DenseI32ArrayAttr for key `value`")
	case !stores:
		return fmt.Errorf("Invalid attribute `%s` in property conversion: %v", slot.Name, value)
	case isSizes(slot.Name):
		if have, want := value.(*ir.DenseArrayAttr).Len(), def.DefaultAt(i).(*ir.DenseArrayAttr).Len(); have != want {
			return fmt.Errorf("size mismatch in attribute conversion: %d vs %d", have, want)
		}
	}
	return nil
}
