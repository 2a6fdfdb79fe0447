package spirvbin

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// decorateLike gives an id the decorations that an operation's attributes name, such as
// descriptor_set for DescriptorSet.
func (w *writer) decorateLike(target id, op *ir.Op) {
	attrs := op.Discardable().All()
	if op.IsSymbol() {
		attrs = op.Attrs()
	}
	cases := spirv.Enum("Decoration").Cases
	for _, attr := range attrs {
		name := strings.ReplaceAll(attr.Name, "_", "")
		if at := slices.IndexFunc(cases, func(c ir.EnumCase) bool { return strings.EqualFold(c.Name, name) }); at >= 0 {
			w.decorate(opDecorate, []uint32{target}, spirv.Decoration{Kind: cases[at].Value, Value: attr.Value})
		} else if !op.IsSymbol() && !strings.Contains(attr.Name, ".") {
			w.fail("cannot be serialized: its attribute '%s' is not the snake-case name of a decoration", attr.Name)
		}
	}
}

// decorate writes decorations of a target, which is an id and for a member also its number.
func (w *writer) decorate(opcode uint32, target []uint32, decorations ...spirv.Decoration) {
	for _, d := range decorations {
		words, name := append(slices.Clip(target), uint32(d.Kind)), spirv.Enum("Decoration").Name(d.Kind)
		switch value := d.Value.(type) {
		case nil, *ir.UnitAttr:
		case *ir.IntAttr, *ir.EnumAttr:
			n, _ := ir.IntValue(value)
			words = append(words, uint32(n))
		case *ir.StringAttr:
			builtIn, ok := spirv.Enum("BuiltIn").Value(value.Value)
			words = append(words, uint32(builtIn))
			if !ok || name != "BuiltIn" {
				w.fail("has the invalid %s decoration %v", name, value)
			}
		default:
			linkage, ok := value.(*record.Attr)
			if !ok || !linkage.Has("linkage_name") {
				w.fail("cannot be serialized: the decoration %s has the value %v", name, value)
				return
			}
			kind, _ := ir.IntValue(linkage.Get("linkage_type"))
			words = append(append(words, text(linkage.Get("linkage_name").(*ir.StringAttr).Value)...), uint32(kind))
		}
		w.emit(&w.decorations, opcode, words...)
	}
}

func numbered(name string, n int64) spirv.Decoration {
	return spirv.Decoration{Kind: int64(enumWord("Decoration", name)), Value: ir.IntOf(ir.I64, n)}
}

// markInterface makes a Block of the struct in a buffer that the host shares, unless it is one.
func (w *writer) markInterface(t *spirv.PointerType) {
	s, ok := t.Pointee.(*spirv.StructType)
	shared := []spirv.StorageClass{spirv.StorageBuffer, spirv.Uniform, spirv.PushConstant}
	if !ok || !slices.Contains(shared, t.Storage) || slices.ContainsFunc(s.Decorations.Slice(), func(d spirv.Decoration) bool {
		return strings.HasSuffix(spirv.Enum("Decoration").Name(d.Kind), "Block")
	}) {
		return
	}
	if target := w.typeID(s); !w.isBlock[target] {
		w.isBlock[target] = true
		w.decorate(opDecorate, []uint32{target}, spirv.Block()...)
	}
}
