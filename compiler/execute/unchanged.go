package execute

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// checkedForm is all that a comparison of one function depended on. Most passes of a pipeline leave
// most functions alone, and those need not run again. The zero checkedForm is no function's.
type checkedForm struct {
	function   *ir.Op // a copy
	around     []*ir.DictAttr
	seed       uint64
	indexWidth int
}

// formOf returns the zero form for a function that may use other symbols, which can change under it.
func formOf(function *ir.Op, seed uint64, indexWidth int) checkedForm {
	if inputs, _ := function.Signature(); len(inputs) == 0 { // a shader's arguments are globals
		return checkedForm{}
	}
	for op := range function.All() {
		for range op.SymbolRefs() {
			return checkedForm{}
		}
	}
	return checkedForm{function.Clone(nil), attrsAround(function), seed, indexWidth}
}

func (f checkedForm) is(function *ir.Op, seed uint64, indexWidth int) bool {
	return f.function != nil && f.seed == seed && f.indexWidth == indexWidth &&
		slices.Equal(f.around, attrsAround(function)) && rewrite.Equivalent(f.function, function)
}

func attrsAround(op *ir.Op) (around []*ir.DictAttr) {
	for op = op.Parent(); op != nil; op = op.Parent() {
		around = append(around, ir.Dict(op.Attrs()))
	}
	return around
}
