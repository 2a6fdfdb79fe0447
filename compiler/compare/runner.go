package compare

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
)

// The limits of one run.
const (
	maxMemory = 1 << 30
	maxOutput = 16 << 20
	maxFacts  = 1 << 20

	extraSteps = 8 // see interp.Probe
)

// mode is what a runner does besides running.
type mode uint8

const (
	plain      mode = iota
	rerounding      // floats are rounded another way; see vary.go
	choosing        // frozen values and addresses are others
	watching        // comparisons are noted; see steer.go
)

type runnerKey struct {
	indexWidth int
	mode       mode
}

// runner runs the functions of one program.
type runner struct {
	*interp.Machine
	runnerKey
	program *program

	// The caller sets these before a run.
	expected  *run // the original's run on the same input, if this is the transformed program
	variation variation

	// These belong to the current run.
	current    *run
	input      *input
	output     bytes.Buffer
	arguments  []argument
	calls      map[uint64]uint64 // how often each opaque thing has run
	exposed    []interp.Address  // see narrow.go
	generator  generator
	copiesBack []func() // for the arguments that the function got copies of
}

func (p *program) runner(indexWidth int, mode mode) *runner {
	key := runnerKey{indexWidth, mode}
	if r := p.runners[key]; r != nil {
		return r
	}
	r := &runner{runnerKey: key, program: p, calls: map[uint64]uint64{}}
	probe := interp.Probe{Meaning: r.meaningOf, Global: r.noteGlobal, ExtraSteps: extraSteps}
	if mode == watching {
		probe.Compared = r.noteComparison
	}
	r.Machine = interp.New(&p.reference.ctx, interp.Options{
		Stdout: r, IndexWidth: indexWidth, VScale: p.reference.options.VScale, Reading: p.reading,
		MaxMemory: maxMemory, External: r.external, Probe: probe,
	})
	p.runners[key] = r
	return r
}

// meaningOf returns what an operation does in place of its own meaning, or nil.
func (r *runner) meaningOf(op *ir.Op) ir.Meaning {
	if op.Has(ir.Unregistered) {
		return r.opaqueOp(op)
	}
	if meaning := r.narrowPointerCast(op); meaning != nil {
		return meaning
	}
	if r.mode == rerounding || r.mode == choosing {
		return r.varied(op)
	}
	return nil
}

// Write keeps what the program prints, and stops one that prints without end.
func (r *runner) Write(text []byte) (int, error) {
	r.current.size += int64(len(text))
	if r.output.Len()+len(text) > maxOutput {
		r.Stop(interp.OverLimit, "the program prints more than the limit of %d MiB", maxOutput>>20)
	}
	return r.output.Write(text)
}

// run is all that a caller can see of one call.
type run struct {
	facts   []fact // in the order in which they came about
	globals []global
	err     *interp.Error

	steps       int64
	size        int64 // about how many elements it holds
	usedSeed    bool  // something other than the arguments was made up
	comparisons []comparison
}

// isDefined reports whether the function returned, or stopped on purpose.
func (r *run) isDefined() bool { return r.err == nil || r.err.Kind == interp.Aborted }

// fact is one thing that a caller can see.
type fact struct {
	kind  factKind
	index int
	text  string
	t     ir.Type // nil if it has no value
	value interp.Value
}

type factKind uint8

const (
	printed  factKind = iota // the text
	called                   // the external function that text names
	ranOp                    // the unregistered operation that text names
	passed                   // the value, to the last of those
	returned                 // the value, as result #index
	aliased                  // result #index is in the memory that text names, or in its own
	left                     // the value, in argument #index
	leftNear                 // the value, in the whole buffer that argument #index is a view of
)

// callAt returns the call that a fact is or belongs to, or nil.
func (r *run) callAt(i int) *fact {
	if i >= len(r.facts) {
		return nil
	}
	for r.facts[i].kind == passed {
		i--
	}
	if f := &r.facts[i]; f.kind == called || f.kind == ranOp {
		return f
	}
	return nil
}

// run calls a function, which is the subject or stands for it.
func (r *runner) run(s *subject, function *ir.Op, in *input, steps int64) *run {
	r.start(in, steps)
	result := r.current
	err := r.Protect(func() {
		r.UseLayoutOf(function)
		args := r.makeArguments(s)
		r.variation.moveAllocations(r.Machine)
		results := r.invoke(s.signature, function, args)
		r.flushOutput()
		r.noteResults(results, s.results)
		r.noteArguments()
		r.readGlobals()
	})
	if err != nil {
		result.err, _ = errors.AsType[*interp.Error](err)
		result.globals = nil
		// What a failed assertion prints depends on how far it has been lowered.
		result.facts = slices.DeleteFunc(result.facts, func(f fact) bool { return f.kind == printed || f.kind >= returned })
	}
	r.sortUnorderedCalls()
	const overhead = 16
	result.steps = r.Steps() + overhead
	return result
}

func (r *runner) start(in *input, steps int64) {
	r.Reset(steps)
	r.output.Reset()
	clear(r.calls)
	r.current, r.input = new(run), in
	r.arguments, r.exposed, r.copiesBack = r.arguments[:0], r.exposed[:0], nil
}

func (r *runner) note(f fact) {
	if len(r.current.facts) >= maxFacts {
		r.Stop(interp.OverLimit, "the program passes more than the limit of %d values to external code", maxFacts)
	}
	const sizeOfFact = 16
	r.current.size += sizeOfFact
	if array, ok := f.value.Ref.(*interp.Array); ok {
		r.current.size += int64(array.Len())
	}
	r.current.facts = append(r.current.facts, f)
}

func (r *runner) flushOutput() {
	if r.output.Len() > 0 {
		r.note(fact{kind: printed, text: withoutAddresses(strings.ReplaceAll(r.output.String(), "-nan", "nan"))})
		r.output.Reset()
	}
}

// withoutAddresses drops the addresses that printMemref shows, which any pass may change.
func withoutAddresses(output string) string {
	const label = "base@ = 0x"
	parts := strings.Split(output, label)
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], "0123456789abcdef")
	}
	return strings.Join(parts, label)
}

func (r *runner) noteResults(results []interp.Value, types []ir.Type) {
	first := len(r.current.facts)
	for i, v := range results {
		r.note(fact{kind: returned, index: i, t: types[i], value: r.snapshot(v, types[i])})
	}
	for i := range results {
		if ir.IsMemRef(types[i]) || isPointer(types[i]) {
			isDead := r.current.facts[first+i].value.Poison
			r.note(fact{kind: aliased, index: i, text: r.ownerOf(i, results, types), value: interp.Value{Poison: isDead}})
		}
	}
}

func isPointer(t ir.Type) bool { return ir.Is[layout.Pointer](t) }

// firstAddress returns where a memref's first element is, or what a pointer points to.
func (r *runner) firstAddress(v interp.Value, t ir.Type) (address interp.Address, ok bool) {
	if view, isMemRef := v.Ref.(*interp.MemRef); isMemRef && !v.Poison {
		return r.AddressOf(view, nil), !slices.Contains(view.Sizes, 0)
	}
	return v.Bits, isPointer(t) && !v.Poison
}

// ownerOf names the argument, variable or earlier result whose memory a result refers to, if any.
func (r *runner) ownerOf(result int, results []interp.Value, types []ir.Type) string {
	address, ok := r.firstAddress(results[result], types[result])
	if !ok {
		return ""
	}
	if address == 0 {
		return "null"
	}
	block, ok := r.BlockOf(address)
	if !ok {
		return ""
	}
	at := func(name string, start interp.Address) string {
		if address == start {
			return name
		}
		return fmt.Sprintf("byte %d of %s", int64(address-start), name)
	}
	for i, arg := range r.arguments {
		if arg.view != nil && arg.view.Base == block.Start {
			return at(argumentName(i), r.AddressOf(arg.view, nil))
		}
	}
	if block.Symbol != nil && (block.Lifetime != interp.ReadOnly || block.Symbol.IsFunction()) {
		return at("@"+block.Symbol.SymbolName(), block.Start)
	}
	for i := range result {
		earlier, ok := r.firstAddress(results[i], types[i])
		if other, _ := r.BlockOf(earlier); ok && other.Start == block.Start && block.Lifetime != interp.ReadOnly {
			return at(fmt.Sprintf("result #%d", i), earlier)
		}
	}
	return ""
}

func (r *runner) noteArguments() {
	for i, arg := range r.arguments {
		if arg.view != nil {
			r.note(fact{kind: left, index: i, t: arg.t, value: r.read(arg.view)})
		}
		if arg.whole != nil {
			r.note(fact{kind: leftNear, index: i, t: arg.t, value: r.read(arg.whole)})
		}
	}
}

// snapshot returns a value that does not depend on memory. That of a pointer is the bytes from there on.
func (r *runner) snapshot(v interp.Value, t ir.Type) interp.Value {
	if view, ok := v.Ref.(*interp.MemRef); ok && !v.Poison && ir.IsMemRef(t) {
		return r.read(view)
	}
	if !isPointer(t) || v.Poison {
		return v
	}
	const mostBytes = 4096
	block, ok := r.BlockOf(v.Bits)
	if !ok || v.Bits < block.Start {
		return interp.Value{}
	}
	rest := block.Size - int64(v.Bits-block.Start)
	return r.read(flatView(v.Bits, ir.I8, min(max(rest, 0), mostBytes)))
}

// read returns a memref's elements, or poison if its memory has ended or is not all there.
func (r *runner) read(view *interp.MemRef) (v interp.Value) {
	if !r.mayBeInBounds(view) {
		return interp.Value{Poison: true}
	}
	err := r.Protect(func() { v = r.ReadAll(view).Value() })
	if stop, ok := errors.AsType[*interp.Error](err); ok && stop.Kind != interp.Undefined {
		panic(stop) // to the Protect in run
	}
	v.Poison = err != nil
	return v
}

// mayBeInBounds saves the time that it takes to read a view with a huge size that is wrong.
func (r *runner) mayBeInBounds(view *interp.MemRef) bool {
	block, _ := r.BlockOf(view.Data)
	for i, size := range view.Sizes {
		if size > block.Size && view.Strides[i] != 0 && r.SizeOf(view.Elem) > 0 {
			return slices.Contains(view.Sizes, 0)
		}
	}
	return true
}

func flatView(start interp.Address, elem ir.Type, n int64) *interp.MemRef {
	return &interp.MemRef{Base: start, Data: start, Sizes: []int64{n}, Strides: []int64{1}, Elem: elem}
}
