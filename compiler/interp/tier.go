package interp

import (
	"errors"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// MachineCode says when a Machine turns its instructions into machine code. That changes only how
// fast a program runs. Where there can be no machine code, everything is interpreted.
type MachineCode uint8

// The choices.
const (
	WhenHot MachineCode = iota // once the interpreter has spent about as long as compiling would take
	Never
	Always // at once, which is for tests
)

// tier is what a function knows of its machine code.
type tier struct {
	heat       int // how often the interpreter has passed its headers
	tried      bool
	keepsOrder bool // it computes nothing before its loops
	native     *native
	address    uint64 // where a native call enters it; 0 until it can
}

// machineCode is what a Machine knows of all of its machine code.
type machineCode struct {
	exits      []*exitSite // by id
	spreads    map[ir.Type]*spread
	maps       map[mapKey]*nestCode
	handles    handles
	invariants []*invariant
	runs       []*nativeRun // those in progress; the rest of the capacity is spare ones
}

// isHot reports whether so much work in the interpreter pays for compiling so many instructions.
func (m *Machine) isHot(work, instructions int) bool {
	const leastWork, workForEach = 1000, 30
	switch m.options.MachineCode {
	case Never:
		return false
	case WhenHot:
		if work < leastWork+workForEach*instructions {
			return false
		}
	}
	return work > m.warmUp && jit.Supported()
}

// compileNative gives a function machine code, if it can have any.
func (m *Machine) compileNative(f *function) {
	if f.tried {
		return
	}
	f.tried = true
	n, params, err := m.translateFunction(f)
	if errors.Is(err, jit.ErrUnset) && !f.keepsOrder { // a loop is entered where its operands are no longer at hand
		f.keepsOrder = true
		n, params, err = m.translateFunction(f)
	}
	if m.compiledWell(err) {
		f.native, f.address = n, n.compiledCode.Address(params)
	}
}

// compiledWell reports whether there is no error. The interpreter can always do without machine code,
// so only a test of it hears why there is none.
func (m *Machine) compiledWell(err error) bool {
	if err != nil && m.options.MachineCode == Always && !errors.Is(err, jit.ErrTooLarge) && !errors.Is(err, jit.ErrRefused) {
		m.Unsupported("no machine code could be made: %v", err)
	}
	return err == nil
}

// passHeader does what a header does, and returns where the interpreter goes on.
func (f *frame) passHeader(at int32) int32 {
	fn := f.function
	f.checkSteps(&fn.code[at])
	if !fn.tried {
		fn.heat++
		if f.isHot(fn.heat, len(fn.code)) {
			f.compileNative(fn)
		}
	}
	if fn.native == nil {
		return at + 1
	}
	n := fn.native
	e := n.entries[at]
	if e.wait > 0 {
		e.wait--
		return at + 1
	}
	before := f.stepsTaken()
	next := f.runNative(n, e, at)
	const leastSteps, mostMisses = 24, 12
	if f.stepsTaken()-before >= int64(leastSteps+len(n.live[at])) || f.options.MachineCode == Always {
		e.misses = 0
	} else {
		e.misses = min(e.misses+1, mostMisses)
		e.wait = 1 << e.misses / 8
	}
	return next
}

func (m *Machine) stepsTaken() int64 { return m.steps - m.fuel }

// nativeRun is one stay in machine code, which may call further machine code.
type nativeRun struct {
	*Machine
	thread  jit.Thread
	native  *native  // that of the innermost frame
	stack   []uint64 // its own, for when that of the run around it is nearly full
	words   []uint64 // scratch
	results []Value  // those of a call that have no words
}

const stackWords = 8 * jit.MinStack

func (m *Machine) startRun(n *native) *nativeRun {
	var stack []uint64
	count := len(m.runs)
	if count > 0 {
		outer := m.runs[count-1]
		_, stack = outer.thread.Split(outer.native.compiledCode)
	}
	m.runs = slices.Grow(m.runs, 1)[:count+1]
	if m.runs[count] == nil {
		m.runs[count] = &nativeRun{Machine: m}
	}
	r := m.runs[count]
	if len(stack) < 2*jit.MinStack {
		if r.stack == nil {
			r.stack = make([]uint64, stackWords)
		}
		stack = r.stack
	}
	r.native = n
	r.thread.Start(stack)
	return r
}

func (m *Machine) endRun() {
	m.runs = m.runs[:len(m.runs)-1]
	if len(m.runs) == 0 && m.handles.added > 0 {
		m.sweepHandles()
	}
}

func (r *nativeRun) get(v jit.Var) uint64       { return r.thread.Get(r.native.compiledCode, v) }
func (r *nativeRun) set(v jit.Var, bits uint64) { r.thread.Set(r.native.compiledCode, v, bits) }

// put gives machine code the value of a slot, and reports false if it cannot hold that.
func (r *nativeRun) put(s slot, v Value) bool {
	var ok bool
	r.words, ok = r.pack(r.words[:0], r.native.slotSpreads[s], v)
	for i := 0; ok && i < len(r.words); i++ {
		ok = r.thread.Set(r.native.compiledCode, r.native.vars[s][i], r.words[i])
	}
	return ok
}

// fetch gives a frame the values of some slots from machine code, but for constants and those in except.
func (r *nativeRun) fetch(to *frame, slots, except []slot) {
	for _, s := range slots {
		if r.native.isConstant[s] || slices.Contains(except, s) {
			continue
		}
		r.words = r.words[:0]
		for _, v := range r.native.vars[s] {
			r.words = append(r.words, r.get(v))
		}
		to.slots[s] = r.unpack(r.native.slotSpreads[s], r.words)
	}
}

// runNative goes on from a header in machine code, and returns where the interpreter must take over.
func (f *frame) runNative(n *native, e *entry, at int32) int32 {
	m, start := f.Machine, f.depth
	r := m.startRun(n)
	for _, s := range n.live[at] {
		if !r.put(s, f.slots[s]) {
			m.endRun()
			return at + 1
		}
	}
	r.set(n.depthVar, uint64(start.room()))
	for id := r.resume(e.label, nil); ; {
		site := m.exits[id]
		r.native = site.native
		m.fuel = int64(r.get(r.native.fuelVar))
		if r.tryWord(site) {
			id = r.resume(site.resume, site.caches)
			continue
		}
		depth := callDepth(r.get(r.native.depthVar))
		m.depth = start.after(depth)
		m.sweepHandlesIfDue()
		current := f
		if depth.calls() > 0 {
			current = m.pushFrame(r.native.function)
		}
		next, goesOn := r.serve(site, current)
		switch {
		case goesOn && current == f:
			id = r.resume(site.resume, site.caches)
		case goesOn:
			m.popFrame(current)
			id = r.resume(site.resume, site.caches)
		case current == f:
			m.endRun()
			return next
		default:
			id = r.finishCall(current, next)
		}
	}
}

func (r *nativeRun) resume(from jit.Label, caches []jit.Var) int {
	r.set(r.native.fuelVar, uint64(r.fuel))
	for _, v := range caches {
		r.set(v, 0)
	}
	return r.thread.Run(r.native.compiledCode, from)
}

// tryWord runs a kernel that has no machine code, if that is all the exit is for and nothing goes wrong.
func (r *nativeRun) tryWord(site *exitSite) bool {
	n, in := r.native, site.word
	if in == nil {
		return false
	}
	bits, fault := in.kernel.Word(r.get(n.vars[in.a][0]), r.get(n.vars[in.b][0]), r.get(n.vars[in.c][0]))
	if fault == num.OK {
		r.set(n.vars[in.dst][0], bits)
	}
	return fault == num.OK
}

// serve does what an exit is for, in a frame of its function. Unless machine code goes on, it fills
// the frame, and returns where the interpreter takes over.
func (r *nativeRun) serve(site *exitSite, f *frame) (next int32, goesOn bool) {
	n, at := r.native, site.at
	in := &n.code[at]
	switch site.kind {
	case toRefuel:
		r.checkSteps(in)
		return 0, true
	case toUnwind:
		r.Unwind(int(r.get(n.markVar)))
		return 0, true
	case toRecompile:
		if !n.keepsOrder {
			n.tier = tier{heat: n.heat, keepsOrder: true}
		}
		fallthrough
	case toInterpret:
		r.fetch(f, n.live[at], nil)
		return at, false
	case afterCall:
		r.fetch(f, n.live[at+1], in.general.out)
		f.at = in.general.Op
		Step{f, in.general}.Outs(r.results)
		return at + 1, false
	}
	sets := site.sets
	r.fetch(f, site.reads, nil)
	if in.general != nil {
		for _, b := range in.general.bodies {
			r.fetch(f, n.live[b.start], b.args)
		}
	}
	f.execute(in)
	if slices.ContainsFunc(sets, func(s slot) bool { return !r.put(s, f.slots[s]) }) {
		r.fetch(f, n.live[at+1], sets)
		return at + 1, false
	}
	for _, s := range sets { // so that the frame does not keep a dead tensor
		f.slots[s] = Value{Poison: true}
	}
	if in.general != nil {
		if memory, ok := in.general.shortcut.(*invariant); ok && memory.words != nil {
			copy(memory.words, r.words)
			memory.known = 1
		}
	}
	return 0, true
}

// finishCall interprets the rest of a function that machine code called, and returns to that code.
func (r *nativeRun) finishCall(f *frame, next int32) int {
	mark, types := int(r.get(r.native.markVar)), r.native.results
	exit := f.runFrom(next)
	r.Unwind(mark)
	r.results = append(r.results[:0], exit.Ins()...)
	r.popFrame(f)
	passed, ok := []uint64{0, uint64(r.fuel)}, f.function.haveTypes(exit.in, types)
	for i := 0; ok && i < len(types); i++ {
		s := r.spreadOf(types[i])
		r.words, ok = r.pack(r.words[:0], s, r.results[i])
		for j := 0; ok && j < len(s.words); j++ {
			if w := s.words[j]; w.fixed {
				ok = r.words[j] == w.bits
			} else {
				passed = append(passed, r.words[j])
			}
		}
	}
	if ok {
		clear(r.results)
	} else {
		passed = []uint64{1, uint64(r.fuel)}
	}
	return r.thread.Return(passed)
}
