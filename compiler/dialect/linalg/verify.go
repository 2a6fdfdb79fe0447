package linalg

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// verifyNest checks that the maps, the operands and the body of a structured operation fit together.
func verifyNest(op *ir.Op) error {
	types := op.OperandTypes()
	if len(types) > 0 && slices.ContainsFunc(types, ir.IsTensor) == slices.ContainsFunc(types, ir.IsMemRef) {
		return op.Errorf("expected to have pure tensor or buffer semantics")
	}
	n := NestOf(op)
	err := n.verify(op)
	// MLIR has cached the maps by now, and they show in the operation that it prints with the error.
	if err != nil && ir.As[*structure](op).body != nil && op.Def.AttrIndex(mapsAttr) < 0 && op.Has(ir.SizedOperands) {
		op.SetAttr(memoizedMapsAttr, mapList(n.Maps))
	}
	return err
}

// verifyCachedMaps refuses a convolution whose cache of maps describes some other nest.
func verifyCachedMaps(op *ir.Op) error {
	cached, ok := op.Attr(memoizedMapsAttr).(*ir.ArrayAttr)
	if !ok || cached.Elems.Len() != op.NumOperands() || !mapListKind.Accepts(cached) {
		return nil
	}
	for _, m := range cached.Elems.Slice()[1:] {
		if !m.(*affinemap.Map).IsProjectedPermutation(false) {
			return op.PlainErrorf("expected output/filter indexing maps to be projected permutations")
		}
	}
	if cached.Elems.At(0) != ir.Attr(NestOf(op).Maps[0]) {
		return op.PlainErrorf("unexpected input index map for convolutions")
	}
	return nil
}

func (n Nest) verify(op *ir.Op) error {
	if err := n.verifyMaps(op); err != nil {
		return err
	}
	trips, ok := n.Trips()
	if !ok {
		return op.Errorf("invalid indexing maps are non-invertible: (%s)", bare(affinemap.Concat(n.Maps...)))
	}
	if err := n.verifyBounds(op, trips); err != nil {
		return err
	}
	for i, m := range n.Maps {
		if m.NumDims != len(n.Reduces) {
			return op.Errorf("expected indexing_map #%d to have %d dim(s) to match the number of loops", i, len(n.Reduces))
		}
	}
	if len(n.Maps) == 0 && len(n.Reduces) > 0 {
		return op.Errorf("expected the shape-to-loops map to be non-null")
	}
	return verifyBodyArgs(op)
}

func verifyMapCount(op *ir.Op, maps []*affinemap.Map) error {
	if len(maps) != op.NumOperands() {
		return op.Errorf("expected the number of indexing_map (%d) to be equal to the number of input/output operands (%d)",
			len(maps), op.NumOperands())
	}
	return nil
}

func (n Nest) verifyMaps(op *ir.Op) error {
	if err := verifyMapCount(op, n.Maps); err != nil {
		return err
	}
	for i, m := range n.Maps {
		switch v := op.Operand(i); {
		case m.NumSymbols > 0:
			return op.Errorf("unexpected symbols in indexing_map #%d", i)
		case isArray(v) && ir.Rank(v.Type()) < 0:
			return op.Errorf("operand #%d must be ranked, but got '%v'", i, v.Type())
		case m.Results.Len() != sizesOf(v).Len():
			return op.Errorf("expected operand #%d rank (%d) to match the result rank of indexing_map (%d)", i, len(shapeOf(v)), m.Results.Len())
		}
	}
	return nil
}

// bare returns a map's text without "affine_map<...>".
func bare(m *affinemap.Map) string {
	text := m.String()
	return text[len("affine_map<") : len(text)-1]
}

// verifyBounds checks the first and the last iteration against the operands' static sizes.
func (n Nest) verifyBounds(op *ir.Op, trips []Extent) error {
	first, last := make([]int64, len(trips)), make([]int64, len(trips))
	for i, trip := range trips {
		count := sizesOf(op.Operand(trip.Operand)).At(trip.Dim)
		if count == ir.Dynamic {
			return nil
		}
		last[i] = count - 1
	}
	for operand, m := range n.Maps {
		for dim, size := range sizesOf(op.Operand(operand)).All() {
			e := m.Results.At(dim)
			from, fromErr := e.Eval(first, nil)
			to, toErr := e.Eval(last, nil)
			const mismatch = "inferred input/output operand #%d has shape's dimension #%d to be %s%d, but found %d"
			switch reach := max(from, to) + 1; {
			case size == ir.Dynamic || size == 0:
			case fromErr != nil || toErr != nil:
				return op.Errorf("cannot evaluate expression #%d in %s", dim, bare(m))
			case min(from, to) < 0:
				return op.Errorf("unexpected result less than 0 at expression #%d in %s", dim, bare(m))
			case e.IsDim() && reach != size:
				return op.Errorf(mismatch, operand, dim, "", reach, size)
			case reach > size:
				return op.Errorf(mismatch, operand, dim, "greater than or equal to ", reach, size)
			}
		}
	}
	return nil
}

func verifyBodyArgs(op *ir.Op) error {
	body := op.Body()
	switch {
	case body == nil:
		return op.Errorf("expects to have 1 region with 1 block")
	case body.NumArgs() != op.NumOperands():
		return op.Errorf("expected as many non-induction variable region arguments as the number of input/output operands")
	}
	for i, arg := range body.Args() {
		if elem := elemOf(op.Operand(i)); arg.Type() != elem {
			return op.Errorf("expected type of bb argument #%d ('%v') to match element or self type of the corresponding operand ('%v')",
				i, arg.Type(), elem)
		}
	}
	return nil
}
