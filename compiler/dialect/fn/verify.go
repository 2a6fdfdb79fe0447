package fn

import "github.com/mlirtest/mlirtest/compiler/ir"

func verifyReturn(op *ir.Op) error {
	function := op.Parent()
	_, results := function.Signature()
	if op.NumOperands() != len(results) {
		return op.Errorf("has %d operands, but enclosing function (@%s) returns %d",
			op.NumOperands(), function.SymbolName(), len(results))
	}
	for i, want := range results {
		if have := op.Operand(i).Type(); have != want {
			return op.PlainErrorf("type of return operand %d ('%v') doesn't match function result type ('%v') in function @%s",
				i, have, want, function.SymbolName())
		}
	}
	return nil
}

func verifyCallee(op *ir.Op, symbols *ir.Symbols) error {
	ref := ir.AttrAs[*ir.SymbolRefAttr](op, "callee")
	callee := symbols.Lookup(op, ref)
	if !callee.Is(Func) {
		return op.Errorf("'%s' does not reference a valid function", ref.Root)
	}
	inputs, results := callee.Signature()
	if op.NumOperands() != len(inputs) {
		return op.Errorf("incorrect number of operands for callee")
	}
	for i, want := range inputs {
		if have := op.Operand(i).Type(); have != want {
			return op.Errorf("operand type mismatch: expected operand type '%v', but provided '%v' for operand number %d", want, have, i)
		}
	}
	if op.NumResults() != len(results) {
		return op.Errorf("incorrect number of results for callee")
	}
	for i, want := range results {
		if op.Result(i).Type() != want {
			return op.Errorf("result type mismatch at index %d", i).
				Note(op.Loc, "      op result types: %s", ir.QuoteTypes(op.ResultTypes())).
				Note(op.Loc, "function result types: %s", ir.QuoteTypes(results))
		}
	}
	return nil
}

func verifyReferent(op *ir.Op, symbols *ir.Symbols) error {
	ref := ir.AttrAs[*ir.SymbolRefAttr](op, "value")
	function := symbols.Lookup(op, ref)
	if !function.Is(Func) {
		return op.Errorf("reference to undefined function '%s'", ref.Root)
	}
	if function.TypeAttr(ir.FunctionTypeAttr) != op.Type() {
		return op.Errorf("reference to function with mismatched type")
	}
	return nil
}
