package tospirv

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var funcPatterns = sync.OnceValue(func() patterns {
	return patterns{fn.Func: lowerFunc, fn.Call: lowerCall, fn.Return: lowerReturn}
})

var errManyResults = errors.New("a SPIR-V function has at most one result")

// maxResults bounds the struct of a function's results, whose type is spelled out at each use of one.
const maxResults = 1 << 10

// results returns the converted results of a function. In a whole module, several become a struct.
func (l *lowering) results(types []ir.Type) ([]ir.Type, error) {
	types, err := l.r.Types(types)
	switch {
	case len(types) < 2:
		return types, err
	case !l.whole:
		return nil, errManyResults
	case len(types) > maxResults:
		return nil, fmt.Errorf("it has more than the limit of %d results", maxResults)
	}
	return []ir.Type{spirv.Struct(types...)}, nil
}

func lowerFunc(l *lowering, op *ir.Op) error {
	if !op.Parent().Has(ir.SymbolTable) {
		return errors.New("a SPIR-V function must be directly in a module")
	}
	inputs, original := op.Signature()
	inputs, err := l.r.Types(inputs)
	if err != nil {
		return err
	}
	results, err := l.results(original)
	if err != nil {
		return err
	}
	if err := checkReturns(op, original, results); err != nil {
		return err
	}
	function := spirv.NewFunc(l.Builder, op.SymbolName(), inputs, results)
	for _, attr := range op.Attrs() {
		if attr.Name != ir.FunctionTypeAttr && (attr.Name != ir.ResultAttrsAttr || len(original) < 2) {
			function.SetAttr(attr.Name, attr.Value)
		}
	}
	markAliased(function)
	if err := ir.As[*ir.Function](function).Check(function); err != nil {
		return err // an argument's attribute does not suit its new type
	}
	function.Region(0).Splice(op.Region(0), nil)
	for block := range function.Region(0).Blocks() {
		// A block that keeps its types is still valid, and what branches to it stays unconverted.
		_ = l.r.ConvertBlock(block)
	}
	l.r.Erase(op)
	return nil
}

// markAliased says of each pointer into a physical buffer what is true of any memref, unless the
// argument has a decoration. SPIR-V requires one.
func markAliased(function *ir.Op) {
	inputs, _ := function.Signature()
	dicts, changed := make([]*ir.DictAttr, len(inputs)), false
	for i, t := range inputs {
		dicts[i] = function.DictAt(ir.ArgAttrsAttr, i)
		if pointer, ok := t.(*spirv.PointerType); ok && pointer.Storage == spirv.PhysicalStorageBuffer && dicts[i].Get(spirv.DecorationName) == nil {
			dicts[i] = dicts[i].With(spirv.DecorationName, spirv.EnumAttr("Decoration", "Aliased"))
			changed = true
		}
	}
	if changed {
		function.SetAttr(ir.ArgAttrsAttr, ir.DictList(dicts))
	}
}

// checkReturns refuses a function whose returns are lowered already, and to other types than its
// results. Only a spirv.func checks them.
func checkReturns(function *ir.Op, original, results []ir.Type) error {
	for op := range function.Region(0).All() {
		if !op.Is(spirv.Return) && !op.Is(spirv.ReturnValue) {
			continue
		}
		if given := op.OperandTypes(); !slices.Equal(given, results) || !slices.Equal(given, original) {
			return errors.New("what it returns does not match its type")
		}
	}
	return nil
}

func lowerCall(l *lowering, op *ir.Op) error {
	results, err := l.results(op.ResultTypes())
	if err != nil {
		return err
	}
	if op.Parent().Has(ir.SymbolTable) {
		return op.Errorf("cannot be lowered: SPIR-V has no calls outside a function")
	}
	args := slices.Clone(l.r.In)
	for i, arg := range op.Operands() {
		if t := arg.Type(); ir.IsInt(ir.ElemOrSelf(t)) && !isBool(t) && !ir.IsTensor(t) && !ir.IsMemRef(t) {
			args[i] = l.integer(arg, signBits)
		}
	}
	attrs := convert.CarriedAttrs(op, spirv.FunctionCall, ir.NamedAttr{})
	values := l.Create(spirv.FunctionCall, ir.Spec{Operands: args, Types: results, Attrs: attrs, Exact: true}).Results()
	if op.NumResults() > 1 {
		packed := values[0]
		packed.Op().SetAttr(ir.ResultAttrsAttr, nil)
		values = nil
		for i := range op.NumResults() {
			values = append(values, spirv.NewExtract(l.Builder, packed, int64(i)))
		}
	}
	l.r.Replace(op, values...) // unchecked, as the callee is
	return nil
}

func lowerReturn(l *lowering, op *ir.Op) error {
	switch values := l.r.In; {
	case len(values) == 0:
		l.Do(spirv.Return)
	case len(values) == 1:
		l.Do(spirv.ReturnValue, values[0])
	case l.whole:
		l.Do(spirv.ReturnValue, l.NewAs(spirv.CompositeConstruct, spirv.Struct(ir.TypesOf(values)...), values...))
	default:
		return errManyResults
	}
	l.r.Erase(op)
	return nil
}
