package compare

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// An external function or an unregistered operation is opaque. What it is given is noted. Its results,
// and what it leaves in the memrefs that it is given, depend only on the input's seed, on its name and
// on how often it has run.

func calleeName(symbol string) string { return "@" + symbol }

func hashText(text string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text))
	return h.Sum64()
}

// mix makes one hash of two.
func mix(a, b uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	h := (a ^ b*golden) * golden
	return h ^ h>>32
}

// external returns what a declared function does. One that only the transformed program declares, and
// that is not built in, belongs to a library that we lack.
func (r *runner) external(name string) interp.External {
	if builtIn, ok := execute.Repeatable(name); ok {
		return r.guardNarrowCall(builtIn)
	}
	declared := r.program.reference.original.function(functionKey{name: name})
	if declared == nil {
		return nil
	}
	var original signature
	original.inputs, original.results = declared.Signature()
	return func(x interp.Step, args []interp.Value) []interp.Value {
		here := signature{original.inputs, x.Op.ResultTypes()}
		if call := ir.As[*ir.Call](x.Op); call != nil {
			here.inputs = ir.TypesOf(call.Args(x.Op))
		}
		as := original
		if current := r.program.function(functionKey{name: name}); current != nil && original.isThatOf(current) {
			as = here // which has any variadic arguments too
		}
		outer := len(r.copiesBack)
		g := r.enterOpaque(called, calleeName(name), r.raiseAll(args, here.inputs, as.inputs), as.inputs)
		r.copyBack(outer)
		return r.lowerResults(g.values(as.results), as.results, here.results)
	}
}

// enterOpaque notes a call, and returns the source of all that it makes up.
func (r *runner) enterOpaque(kind factKind, name string, args []interp.Value, types []ir.Type) *generator {
	const stepsPerCall = 20
	r.Charge(stepsPerCall)
	r.flushOutput()
	r.current.usedSeed = true
	const manyMore = 1000
	if r.expected != nil && len(r.current.facts) > 2*len(r.expected.facts)+manyMore {
		r.Stop(interp.Undefined, "it makes far more external calls than the original's %d", countCalls(r.expected.facts))
	}
	key := hashText(name)
	if r.program.reference.original.has().unordered[name] { // only its arguments tell it from the others
		for i, t := range types {
			if ir.IsIntOrIndex(t) && !args[i].Poison {
				key = mix(key, args[i].Bits)
			}
		}
	}
	r.note(fact{kind: kind, text: name})
	for i, v := range args {
		if array, ok := v.Ref.(*interp.Array); ok && !v.Poison { // the program may yet update it in place
			v = r.CopyArray(array).Value()
		}
		r.note(fact{kind: passed, index: i, t: types[i], value: r.snapshot(v, types[i])})
	}
	r.calls[key]++
	g := r.generatorFor(mix(key, r.calls[key]))
	for i, v := range args {
		if view, ok := v.Ref.(*interp.MemRef); ok && !v.Poison && ir.IsMemRef(types[i]) {
			r.overwrite(view, g)
		}
	}
	return g
}

// overwrite gives a memref new contents, unless it is constant or not all there.
func (r *runner) overwrite(view *interp.MemRef, g *generator) {
	if ir.IsMemRef(view.Elem) || r.read(view).Poison {
		return
	}
	contents := g.array(view.Elem, view.Sizes)
	if block, ok := r.BlockOf(view.Data); ok && block.Lifetime != interp.ReadOnly {
		r.WriteAll(view, contents)
	}
}

// opaqueOp returns the meaning of an unregistered operation, which runs each of its regions once.
func (r *runner) opaqueOp(op *ir.Op) ir.Meaning {
	if !r.program.reference.original.has().opNames[op.Name()] {
		return nil // it has taken the place of something that had a meaning
	}
	inputs, results := op.OperandTypes(), op.ResultTypes()
	run := func(x interp.Step) (choice int) {
		args, types := r.asExpected(x.Ins(), inputs)
		for i, v := range op.Operands() {
			if v.IsArg() && ir.IsTensor(v.Type()) && ir.As[*interp.Unordered](v.Block().Parent()) != nil {
				args[i] = interp.Value{Poison: true} // it is shared with other iterations, which write to it
			}
		}
		g := r.enterOpaque(ranOp, op.Name(), args, types)
		for i, v := range g.values(results) {
			x.Out(i, v)
		}
		choice = g.random.IntN(max(op.NumSuccessors(), 1))
		seed := g.random.Uint64()
		for i, region := range op.Regions() {
			if !region.Empty() {
				x.Run(i, r.generatorFor(mix(seed, uint64(i))).values(region.Entry().ArgTypes())...)
			}
		}
		return choice
	}
	switch {
	case op.Next() != nil:
		return interp.Do(func(x interp.Step) { run(x) })
	case op.NumSuccessors() > 0 || op.Parent().Has(ir.Unregistered):
		return interp.Exit(run)
	}
	return interp.Do(func(x interp.Step) {
		run(x)
		x.Stop(interp.Aborted, "'%s' ends the run", op.Name())
	})
}

// asExpected gives the operands of an unregistered operation the types that they had in the original,
// if a pass has changed those.
func (r *runner) asExpected(args []interp.Value, types []ir.Type) ([]interp.Value, []ir.Type) {
	r.flushOutput()
	first := len(r.current.facts) + 1
	if r.expected == nil || first+len(args) > len(r.expected.facts) {
		return args, types
	}
	types = slices.Clone(types)
	for i, f := range r.expected.facts[first : first+len(args)] {
		if f.kind == passed && f.index == i && f.t != types[i] {
			// If it cannot be converted, the types will be seen to differ.
			_ = r.Protect(func() { args[i], types[i] = r.raise(args[i], types[i], f.t), f.t })
		}
	}
	return args, types
}

// sortUnorderedCalls puts each stretch of the calls that the original makes from parallel loops in an
// order that does not depend on the run.
func (r *runner) sortUnorderedCalls() {
	facts := r.current.facts
	if len(r.calls) == 0 {
		return
	}
	unordered := r.program.reference.original.has().unordered
	for start := 0; start < len(facts); start++ {
		var calls [][]fact
		end := start
		for end < len(facts) && (facts[end].kind == called || facts[end].kind == ranOp) && unordered[facts[end].text] {
			next := end + 1
			for next < len(facts) && facts[next].kind == passed {
				next++
			}
			calls, end = append(calls, facts[end:next]), next
		}
		slices.SortStableFunc(calls, func(a, b []fact) int {
			return cmp.Or(strings.Compare(a[0].text, b[0].text), slices.CompareFunc(a[1:], b[1:], func(x, y fact) int {
				return cmp.Compare(x.value.Bits, y.value.Bits)
			}))
		})
		copy(facts[start:], slices.Concat(calls...))
		start = end
	}
}
