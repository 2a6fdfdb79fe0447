package compare

import (
	"fmt"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// signature is the type that a function had at first.
type signature struct{ inputs, results []ir.Type }

func (s signature) isThatOf(function *ir.Op) bool {
	inputs, results := function.Signature()
	return slices.Equal(s.inputs, inputs) && slices.Equal(s.results, results)
}

// invoke calls a function through its original signature, which a lowering may have changed.
func (r *runner) invoke(s signature, function *ir.Op, args []interp.Value) []interp.Value {
	inputs, results := function.Signature()
	if slices.Equal(s.inputs, inputs) && slices.Equal(s.results, results) {
		return r.call(function, args)
	}
	// A circuit starts with a token and ends with one.
	var tokens []interp.Value
	for len(inputs) > len(args) && inputs[len(inputs)-1] == ir.Type(ir.None) {
		inputs, tokens = inputs[:len(inputs)-1], append(tokens, interp.Value{})
	}
	for len(results) > len(s.results) && results[len(results)-1] == ir.Type(ir.None) {
		results = results[:len(results)-1]
	}
	var lowered []interp.Value
	if globals := boundGlobals(function, len(args)); globals != nil {
		r.bind(globals, args, s.inputs)
	} else {
		lowered = r.lowerAll(args, s.inputs, inputs)
	}
	moved := r.movedResults(s, args, inputs[len(lowered):], results)
	var kept []ir.Type
	for i, t := range s.results {
		if moved[i] == nil {
			kept = append(kept, t)
		} else if moved[i].isArgument {
			lowered = append(lowered, moved[i].value)
		}
	}
	if len(lowered) != len(inputs) {
		r.Unsupported("its arguments have changed in number")
	}
	values := r.call(function, append(lowered, tokens...))
	r.copyBack(0)
	values = r.raiseResults(values[:len(results)], results, kept)
	for i, m := range moved {
		if m != nil {
			values = slices.Insert(values, i, r.raise(m.value, m.t, s.results[i]))
		}
	}
	return values
}

// copyBack ends the copies of arguments that were made after the first n.
func (r *runner) copyBack(n int) {
	for _, finish := range r.copiesBack[n:] {
		finish()
	}
	r.copiesBack = r.copiesBack[:n]
}

func (r *runner) call(function *ir.Op, args []interp.Value) []interp.Value {
	values, err := r.Call(function, args...)
	if err != nil {
		panic(err) // to the Protect in run
	}
	if _, results := function.Signature(); len(values) != len(results) {
		r.Unsupported("it returns %d values for its %d results", len(values), len(results))
	}
	return values
}

// movedResult is a result that the function no longer returns.
type movedResult struct {
	value      interp.Value
	t          ir.Type
	isArgument bool // the function takes a further argument for it
}

// movedResults has an entry for each result that has become one of the extra arguments, or that was
// dropped because it is an argument. The others are nil.
func (r *runner) movedResults(s signature, args []interp.Value, extra, results []ir.Type) []*movedResult {
	moved, missing := make([]*movedResult, len(s.results)), len(s.results)-len(results)
	if r.expected == nil || missing <= 0 || isPacked(results, s.results) {
		return moved
	}
	for _, f := range r.expected.facts {
		array, isArray := f.value.Ref.(*interp.Array)
		switch {
		case missing == 0:
		case f.kind == returned && len(extra) > 0 && isArray && ir.IsMemRef(extra[0]) && (ir.IsMemRef(f.t) || ir.IsTensor(f.t)):
			view, _ := r.generatorFor(uint64(f.index)).memRef(extra[0].(ir.Shaped), array.Shape)
			moved[f.index] = &movedResult{interp.Value{Ref: view}, extra[0], true}
			extra, missing = extra[1:], missing-1
		case f.kind == aliased && moved[f.index] == nil:
			for i, t := range s.inputs {
				if f.text == argumentName(i) {
					moved[f.index] = &movedResult{value: args[i], t: t}
					missing--
				}
			}
		}
	}
	return moved
}

func argumentName(i int) string { return fmt.Sprintf("argument #%d", i) }

// isPacked reports whether several results have become the fields of one, as LLVM has them.
func isPacked(now, was []ir.Type) bool {
	if len(now) != 1 || len(was) < 2 {
		return false
	}
	packed, ok := now[0].(layout.Aggregate)
	return ok && packed.NumFields() == len(was)
}

func (r *runner) raiseResults(values []interp.Value, from, to []ir.Type) []interp.Value {
	if len(from) != len(to) && !isPacked(from, to) {
		r.Unsupported("its results have changed in number")
	}
	raised := make([]interp.Value, len(to))
	for i, t := range to {
		if isPacked(from, to) {
			raised[i] = r.raise(values[0].Elem(i), partType(from[0], i), t)
		} else {
			raised[i] = r.raise(values[i], from[i], t)
		}
	}
	return raised
}

// lowerResults is the inverse of raiseResults.
func (r *runner) lowerResults(values []interp.Value, from, to []ir.Type) []interp.Value {
	if len(from) != len(to) && !isPacked(to, from) {
		r.Unsupported("the results of an external function have changed in number")
	}
	types := to
	if isPacked(to, from) {
		types = fieldTypes(to[0].(layout.Aggregate))
	}
	for i, t := range from {
		if isBufferized(t, types[i]) { // the caller owns the buffer, and may free it
			values[i], t = r.inBuffer(values[i], interp.Heap), bufferOf(t)
		}
		values[i] = r.lower(values[i], t, types[i])
	}
	if isPacked(to, from) {
		return []interp.Value{interp.Fields(values...)}
	}
	return values
}

// lowerAll returns the arguments for as many of the types as the original ones stand for.
func (r *runner) lowerAll(args []interp.Value, from, to []ir.Type) (lowered []interp.Value) {
	isSpread := len(to) > len(from)
	for i, t := range from {
		rest := to[len(lowered):]
		if len(rest) == 0 {
			r.Unsupported("its arguments have changed in number")
		}
		if n := fieldsOf(t, rest); n > 0 && isSpread {
			lowered = append(lowered, r.spread(args[i], t, rest[:n])...)
		} else {
			lowered = append(lowered, r.lower(args[i], t, rest[0]))
		}
	}
	return lowered
}

// raiseAll is the inverse of lowerAll.
func (r *runner) raiseAll(args []interp.Value, from, to []ir.Type) []interp.Value {
	isSpread := len(from) > len(to)
	var raised []interp.Value
	for _, t := range to {
		if len(from) == 0 {
			break
		}
		n := fieldsOf(t, from)
		if n > 0 && isSpread {
			raised = append(raised, r.gather(args[:n], from[:n], t))
		} else {
			n = 1
			raised = append(raised, r.raise(args[0], from[0], t))
		}
		args, from = args[n:], from[n:]
	}
	if len(raised) != len(to) || len(from) > 0 {
		r.Unsupported("the arguments of an external function have changed in number")
	}
	return raised
}

// boundGlobals returns the variables that stand for the n arguments of a shader's entry point, or nil.
func boundGlobals(function *ir.Op, n int) (globals []*ir.Op) {
	if inputs, _ := function.Signature(); len(inputs) > 0 {
		return nil
	}
	var symbols ir.Symbols
	for i := range n {
		global := symbols.In(function.Parent(), fmt.Sprintf("%s_arg_%d", function.SymbolName(), i))
		if global == nil || global.FindAttr("binding") == nil || global.TypeAttr("type") == nil {
			return nil
		}
		globals = append(globals, global)
	}
	return globals
}

// bind fills each global with a memref argument's bytes, which are copied back after the call.
func (r *runner) bind(globals []*ir.Op, args []interp.Value, types []ir.Type) {
	for i, global := range globals {
		if !ir.IsMemRef(types[i]) {
			r.Unsupported("its arguments have changed in number")
		}
		from := r.Convert(args[i], types[i], global.TypeAttr("type")).Bits
		size := r.Remaining(from)
		bound := r.Global(global, size, interp.Static, func(to interp.Address) { r.Copy(to, from, size) })
		r.copiesBack = append(r.copiesBack, func() { r.Copy(from, bound, size) })
	}
}
