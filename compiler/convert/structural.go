package convert

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Opaque is the interface of an operation that gives a value of any type without looking inside it,
// as arith.select and ub.poison do. [Conversion.AddStructural] converts it.
type Opaque struct{}

// AddStructural converts the operations that only pass values on: functions, calls, returns,
// branches, loops and conditionals of any dialect, function types, and those that are [Opaque].
// Each keeps its kind and gets the converted types, and is illegal until it has them. A pattern
// that was added for one is tried first.
//
// What steers control keeps its type, such as a condition or a loop's bounds. So do the calls and
// the signature of a function that is converted alone, without its module.
func (c *Conversion) AddStructural() { c.structural = true }

// isStructural reports whether op only passes values on.
func (r *Rewriter) isStructural(op *ir.Op) bool {
	switch {
	case op == nil || op == r.root || op.Has(ir.Unregistered):
		return false
	case op.IsFunction() || ir.As[*ir.Call](op) != nil:
		return r.root.Has(ir.SymbolTable)
	case op.IsBranch() || ir.As[*ir.RegionFlow](op) != nil || ir.As[*Opaque](op) != nil:
		return true
	}
	return op.Has(ir.Terminator) && r.isStructural(op.Parent())
}

// needsNewTypes reports whether the structural conversion would change op.
func (r *Rewriter) needsNewTypes(op *ir.Op) bool {
	if !r.conversion.structural || !r.isStructural(op) {
		return false
	}
	types := op.ResultTypes()
	if op.IsFunction() {
		types = slices.Concat(op.Signature())
	}
	operands := op.OperandTypes()
	for slot := range op.Def.Operands {
		if start, n := op.Span(slot); r.passesOn(op, slot) {
			types = append(types, operands[start:start+n]...)
		}
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				if !r.keepsType(arg.Type()) && !isCounter(arg) {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(types, func(t ir.Type) bool { return !r.keepsType(t) })
}

func (r *Rewriter) keepsType(t ir.Type) bool {
	var buffer [2]ir.Type
	types, _ := r.appendType(buffer[:0], t)
	return len(types) == 1 && types[0] == t
}

// passesOn reports whether a slot's operands go somewhere else, rather than steer the operation.
func (r *Rewriter) passesOn(op *ir.Op, slot int) bool {
	declared := op.Def.Operands[slot]
	if declared.Type == ir.AnyType || ir.As[*ir.Call](op) != nil || op.Has(ir.ReturnLike) {
		return true
	}
	if declared.Arity == ir.Single {
		return false
	}
	start, n := op.Span(slot)
	types, _ := r.Types(op.OperandTypes()[start : start+n])
	return !slices.ContainsFunc(types, func(t ir.Type) bool { return !declared.Type.Match(t) })
}

// isCounter reports whether a block's argument is a number that its operation makes, and that no
// operand or terminator passes to it.
func isCounter(arg *ir.Value) bool {
	op := arg.Block().Parent()
	flow := ir.As[*ir.RegionFlow](op)
	if flow == nil || !arg.Block().IsEntry() || !ir.IsIntOrIndex(arg.Type()) {
		return false
	}
	edges := flow.Edges(op, op, nil)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if last := block.Last(); last != nil && last.NumSuccessors() == 0 {
				edges = append(edges, flow.Edges(op, last, nil)...)
			}
		}
	}
	return !slices.ContainsFunc(edges, func(edge ir.Edge) bool { return slices.Contains(edge.Inputs, arg) })
}

// convertStructure is the pattern for every structural operation.
func convertStructure(op *ir.Op, r *Rewriter) error {
	var blocks []*ir.Block
	named := map[*ir.Block]bool{} // a branch may name a block twice
	for _, block := range op.Successors() {
		if !named[block] {
			named[block] = true
			blocks = append(blocks, block)
		}
	}
	for _, region := range op.Regions() {
		blocks = slices.AppendSeq(blocks, region.Blocks())
	}
	signatures := make([][][]ir.Type, len(blocks))
	for i, block := range blocks {
		var err error
		if signatures[i], err = r.typeLists(block.ArgTypes()); err != nil {
			return err
		}
		for j, arg := range block.Args() {
			if !r.keepsType(arg.Type()) && isCounter(arg) {
				signatures[i][j] = []ir.Type{arg.Type()}
			}
		}
	}
	convert := r.rebuild
	if op.IsFunction() {
		convert = r.convertSignature
	} else if ir.As[*Opaque](op) != nil {
		convert = r.rebuildForEachPart
	}
	if err := convert(op); err != nil {
		return err
	}
	for i, block := range blocks {
		r.SetSignature(block, signatures[i])
	}
	return nil
}

// typeLists returns what each of the types becomes.
func (r *Rewriter) typeLists(types []ir.Type) (lists [][]ir.Type, err error) {
	lists = make([][]ir.Type, len(types))
	for i, t := range types {
		if lists[i], err = r.appendType(nil, t); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

func (r *Rewriter) convertSignature(function *ir.Op) error {
	oldInputs, oldResults := function.Signature()
	inputs, err := r.typeLists(oldInputs)
	if err != nil {
		return err
	}
	results, err := r.typeLists(oldResults)
	if err != nil {
		return err
	}
	function.SetSignature(slices.Concat(inputs...), slices.Concat(results...))
	repeatDicts(function, ir.ArgAttrsAttr, inputs)
	repeatDicts(function, ir.ResultAttrsAttr, results)
	return nil
}

// repeatDicts gives the attributes of each argument or result to all the parts that it becomes.
func repeatDicts[T any](op *ir.Op, attr string, parts [][]T) {
	if op.FindAttr(attr) == nil {
		return
	}
	var dicts []*ir.DictAttr
	for i, list := range parts {
		for range list {
			dicts = append(dicts, op.DictAt(attr, i))
		}
	}
	op.SetAttr(attr, ir.DictList(dicts))
}

// rebuild replaces op by another of its kind, which takes over its regions.
func (r *Rewriter) rebuild(op *ir.Op) error {
	results, err := r.typeLists(op.ResultTypes())
	if err != nil {
		return err
	}
	spec := ir.Spec{
		Types: slices.Concat(results...), Attrs: CarriedAttrs(op, op.Def, ir.NamedAttr{}),
		Successors: op.Successors(), Regions: op.Regions(), Exact: true,
	}
	for i, slot := range op.Def.Operands {
		start, n := op.Span(i)
		if !r.passesOn(op, i) {
			spec.Groups = append(spec.Groups, op.Operands()[start:start+n])
			continue
		}
		values := r.span(start, n)
		if slot.Arity == ir.Single && len(values) != 1 || slot.Arity == ir.ZeroOrOne && len(values) > 1 {
			return fmt.Errorf("its operand '%s' cannot become %d values", slot.Name, len(values))
		}
		spec.Groups = append(spec.Groups, values)
		if slot.Sizes != "" {
			spec.Attrs = append(spec.Attrs, ir.Named(slot.Sizes, newSizes(op.Ints(slot.Sizes), r.Lists[start:])))
		}
	}
	if op.Has(ir.SizedResults) {
		spec.Attrs = append(spec.Attrs, ir.Named(ir.ResultSizesAttr, newSizes(op.Ints(ir.ResultSizesAttr), results)))
	}
	made := r.Create(op.Def, spec)
	if call := ir.As[*ir.Call](op); call != nil {
		repeatDicts(made, ir.ArgAttrsAttr, r.Lists[len(r.Lists)-len(call.Args(op)):])
		repeatDicts(made, ir.ResultAttrsAttr, results)
	}
	values := made.Results()
	for i, types := range results {
		r.ReplaceValue(op.Result(i), values[:len(types)]...)
		values = values[len(types):]
	}
	r.Erase(op)
	return nil
}

// newSizes returns the sizes of consecutive groups, once each member has become a list of parts.
func newSizes[T any](sizes []int64, parts [][]T) ir.Attr {
	for i, size := range sizes {
		sizes[i] = int64(len(slices.Concat(parts[:size]...)))
		parts = parts[size:]
	}
	return ir.I32Array(sizes)
}

// rebuildForEachPart replaces an [Opaque] operation by one for each part that its result becomes.
func (r *Rewriter) rebuildForEachPart(op *ir.Op) error {
	types, err := r.Types(op.ResultTypes())
	if err != nil {
		return err
	}
	parts := make([]*ir.Value, len(types))
	for part, t := range types {
		operands := op.Operands()
		for i, v := range operands {
			if v.Type() == op.Type() {
				operands[i] = r.Lists[i][part]
			}
		}
		spec := ir.Spec{Operands: operands, Types: []ir.Type{t}, Attrs: CarriedAttrs(op, op.Def, ir.NamedAttr{})}
		parts[part] = r.Create(op.Def, spec).Result(0)
	}
	r.ReplaceValue(op.Result(0), parts...)
	r.Erase(op)
	return nil
}

// functionType returns the type of a function whose signature is converted, or nil.
func (r *Rewriter) functionType(t *ir.FunctionType) ir.Type {
	inputs, err := r.Types(t.Inputs.Slice())
	if err != nil {
		return nil
	}
	results, err := r.Types(t.Results.Slice())
	if err != nil {
		return nil
	}
	return ir.Func(inputs, results)
}

// Retype changes the types of op's results, of its blocks' arguments and of its signature, in place.
// It is for a pass that does so to every operation, whatever its kind, and so needs no casts.
func Retype(op *ir.Op, convert func(ir.Type) ir.Type) {
	values := op.Results()
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			values = append(values, block.Args()...)
		}
	}
	for _, v := range values {
		v.SetType(convert(v.Type()))
	}
	if !op.IsFunction() {
		return
	}
	inputs, results := op.Signature()
	old := slices.Concat(inputs, results)
	types := make([]ir.Type, len(old))
	for i, t := range old {
		types[i] = convert(t)
	}
	if !slices.Equal(types, old) {
		op.SetSignature(types[:len(inputs)], types[len(inputs):])
	}
}
