package vector

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func parseTransferRead(p *syntax.OpParser) {
	base := p.Operand()
	start := p.Operands(syntax.Squares)
	p.Expect(",")
	padding := p.Operand()
	tail := parseTransferTail(p)
	baseType, vector := tail.baseType(p, 0), tail.vectorType(p, 1)
	permutation := tail.completeAttrs(p, baseType, vector)
	p.AddValues("base", p.Resolve(base, baseType))
	p.AddValues("indices", p.ResolveAs(start, ir.Index)...)
	p.AddValues("padding", p.Resolve(padding, ir.ElemOrSelf(baseType)))
	tail.resolveMask(p, baseType, vector, permutation)
	p.AddTypes("vector", vector)
}

func parseTransferWrite(p *syntax.OpParser) {
	value := p.Operand()
	p.Expect(",")
	base := p.Operand()
	start := p.Operands(syntax.Squares)
	tail := parseTransferTail(p)
	vector, baseType := tail.vectorType(p, 0), tail.baseType(p, 1)
	permutation := tail.completeAttrs(p, baseType, vector)
	p.AddValues("valueToStore", p.Resolve(value, vector))
	p.AddValues("base", p.Resolve(base, baseType))
	p.AddValues("indices", p.ResolveAs(start, ir.Index)...)
	tail.resolveMask(p, baseType, vector, permutation)
	if ir.IsTensor(baseType) {
		p.AddTypes("result", baseType)
	}
}

// transferTail is what both transfers end with: "[, mask] [attributes] : type, type".
type transferTail struct {
	mask  []syntax.Ref // none or one
	pos   syntax.Pos   // of the colon
	types []ir.Type
}

func parseTransferTail(p *syntax.OpParser) (tail transferTail) {
	if p.Accept(",") {
		tail.mask = append(tail.mask, p.Operand())
	}
	p.AttrDict()
	tail.pos = p.Pos()
	p.Expect(":")
	tail.types = p.Types()
	if len(tail.types) != 2 {
		p.Fail(tail.pos, "requires two types")
	}
	return tail
}

func isTransferBase(t ir.Type) bool { return ir.Is[*ir.MemRefType](t) || ir.Is[*ir.TensorType](t) }

func (t *transferTail) baseType(p *syntax.OpParser, i int) ir.Type {
	if !isTransferBase(t.types[i]) {
		p.Fail(t.pos, "requires memref or ranked tensor type")
	}
	return t.types[i]
}

func (t *transferTail) vectorType(p *syntax.OpParser, i int) ir.Type {
	if !ir.IsVector(t.types[i]) {
		p.Fail(t.pos, "requires vector type")
	}
	return t.types[i]
}

// completeAttrs adds the attributes that the text leaves out, and returns the permutation map.
func (t *transferTail) completeAttrs(p *syntax.OpParser, base, vector ir.Type) *affinemap.Map {
	if p.GetAttr("permutation_map") == nil {
		rank := rankOf(vector) - rankOf(ir.ElemOrSelf(base))
		if rank < 0 || rank > ir.Rank(base) {
			p.Fail(t.pos, "expected a custom permutation_map when rank(source) != rank(destination)")
		}
		p.SetAttr("permutation_map", affinemap.MinorIdentity(ir.Rank(base), rank))
	}
	permutation, ok := p.GetAttr("permutation_map").(*affinemap.Map)
	if !ok {
		p.Fail(p.NamePos, "%v", transferAttrs[0].Mismatch())
	}
	if p.GetAttr("in_bounds") == nil {
		p.SetAttr("in_bounds", ir.Array(slices.Repeat([]ir.Attr{ir.Bool(false)}, permutation.Results.Len())...))
	}
	return permutation
}

func (t *transferTail) resolveMask(p *syntax.OpParser, base, vector ir.Type, permutation *affinemap.Map) {
	switch {
	case t.mask == nil:
	case ir.IsVector(ir.ElemOrSelf(base)):
		p.Fail(t.mask[0].Pos, "does not support masks with vector element type")
	case rankOf(vector) != permutation.Results.Len():
		p.Fail(t.pos, "expected the same rank for the vector and the results of the permutation map")
	default:
		p.AddValues("mask", p.Resolve(t.mask[0], maskTypeFor(vector, permutation)))
	}
}

func printTransferRead(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operand(0), "[", op.Group("indices"), "], ", op.Get("padding"))
	printTransferTail(p, op, op.Operand(0).Type(), op.Type())
}

func printTransferWrite(p *syntax.Printer, op *ir.Op) {
	p.Print(" ", op.Operand(0), ", ", op.Operand(1), "[", op.Group("indices"), "]")
	printTransferTail(p, op, op.Operand(0).Type(), op.Operand(1).Type())
}

func printTransferTail(p *syntax.Printer, op *ir.Op, first, second ir.Type) {
	if mask := op.Get("mask"); mask != nil {
		p.Print(", ", mask)
	}
	elided := append(make([]string, 0, 3), ir.OperandSizesAttr)
	if isMinorIdentity(ir.AttrAs[*affinemap.Map](op, "permutation_map")) {
		elided = append(elided, "permutation_map")
	}
	if !slices.Contains(ir.AttrAs[*ir.ArrayAttr](op, "in_bounds").Elems.Slice(), ir.Attr(ir.Bool(true))) {
		elided = append(elided, "in_bounds")
	}
	p.AttrDict(op, elided...)
	p.Print(" : ", first, ", ", second)
}

// isMinorIdentity reports whether a map gives its last dimensions, in order.
func isMinorIdentity(m *affinemap.Map) bool {
	for i, e := range m.Results.All() {
		if !e.IsDim() || e.Pos != m.NumDims-m.Results.Len()+i {
			return false
		}
	}
	return true
}

func verifyTransferRead(op *ir.Op) error {
	if err := verifyIndexCount(op, "indices"); err != nil {
		return err
	}
	if err := verifyTransfer(op); err != nil {
		return err
	}
	switch elem, padding := ir.ElemOrSelf(op.Operand(0).Type()), op.Get("padding").Type(); {
	case ir.IsVector(elem) && padding != elem:
		return op.Errorf("requires source element type and padding type to match.")
	case !ir.IsVector(elem) && !ir.IsIntOrIndexOrFloat(padding) && !ir.Is[ir.VectorElement](padding):
		return op.Errorf("requires valid padding vector elemental type")
	case padding != elem:
		return op.Errorf("requires formal padding and source of the same elemental type")
	}
	return verifyPermutation(op)
}

func verifyTransferWrite(op *ir.Op) error {
	if err := verifyIndexCount(op, "indices"); err != nil {
		return err
	}
	if slices.ContainsFunc(ir.AttrAs[*affinemap.Map](op, "permutation_map").Results.Slice(), func(e *affinemap.Expr) bool { return e.Is(0) }) {
		return op.Errorf("should not have broadcast dimensions")
	}
	if err := verifyTransfer(op); err != nil {
		return err
	}
	return verifyPermutation(op)
}

func verifyTransfer(op *ir.Op) error {
	base, vector, mask := op.Get("base").Type(), MovedType(op), op.Get("mask")
	permutation, inBounds := ir.AttrAs[*affinemap.Map](op, "permutation_map"), ir.AttrAs[*ir.ArrayAttr](op, "in_bounds").Elems
	elem := ir.ElemOrSelf(base)
	const multiple = "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the "
	bits := rowBits(op, elem)
	divides := bits == 0 || rowBits(op, vector)%bits == 0
	switch {
	case op.Discardable().Get("masked") != nil:
		return op.Errorf("masked attribute has been removed. Use in_bounds instead.")
	case !isTransferBase(base):
		return op.Errorf("requires source to be a memref or ranked tensor type")
	case !divides && ir.IsVector(elem):
		return op.Errorf(multiple + "minor 1-D vector of the source")
	case !divides:
		return op.Errorf(multiple + "source element type")
	case rankOf(elem) > rankOf(vector):
		return op.Errorf("requires source vector element and vector result ranks to match.")
	case permutation.Results.Len() != rankOf(vector)-rankOf(elem):
		return op.Errorf("requires a permutation_map with result dims of the same rank as the vector type")
	case mask != nil && ir.IsVector(elem):
		return op.Errorf("does not support masks with vector element type")
	case permutation.NumSymbols != 0:
		return op.Errorf("requires permutation_map without symbols")
	case permutation.NumDims != ir.Rank(base):
		return op.Errorf("requires a permutation_map with input dims of the same rank as the source type")
	case mask != nil && mask.Type() != transferMaskType(op):
		return op.Errorf("inferred mask type ('%v') and mask operand type ('%v') don't match", transferMaskType(op), mask.Type())
	case inBounds.Len() != permutation.Results.Len():
		return op.Errorf("expects the in_bounds attr of same rank as permutation_map results: %v vs inBounds of size: %d",
			permutation, inBounds.Len())
	}
	return nil
}

func verifyPermutation(op *ir.Op) error {
	results := ir.AttrAs[*affinemap.Map](op, "permutation_map").Results
	for i, e := range results.All() {
		if !e.IsDim() && !e.Is(0) {
			return op.Errorf("requires a projected permutation_map (at most one dim or the zero constant can appear in each result)")
		}
		if e.IsDim() && slices.Contains(results.Slice()[:i], e) {
			return op.Errorf("requires a permutation_map that is a permutation (found one dim used more than once)")
		}
	}
	return nil
}
