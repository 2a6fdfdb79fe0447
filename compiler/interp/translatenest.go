package interp

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// nestCode is the machine code of a nest. It takes the trips of each level of loops and the strides
// of each stream, so it serves for any sizes and any order of the loops.
type nestCode struct {
	*native     // nil if there can be none
	start       jit.Label
	trips       []jit.Var
	cursors     []cursor
	captured    []slot
	readsMemory bool // beside its streams
}

// cursor is the variables of one stream.
type cursor struct {
	stream  int
	start   jit.Var
	strides []jit.Var // by level
	at      jit.Var   // in the innermost loop
}

type nestTranslator struct {
	*translator
	*nestCode
	streams     []stream
	firstOutput int
	firstIndex  int // the streams from here on are the counters, for LoopIndex
	next        jit.Label
}

// nestCodeFor returns the code of the operation's region. Stream i gives its argument i, if it has one.
func (x Step) nestCodeFor(streams []stream, firstOutput, firstIndex int) *nestCode {
	if x.nest == nil {
		x.nest = x.translateNest(x.function, x.bodies[0], streams, firstOutput, firstIndex)
	}
	return x.nest
}

func (m *Machine) translateNest(f *function, b body, streams []stream, firstOutput, firstIndex int) *nestCode {
	code := new(nestCode)
	if !m.onlyComputes(f.code[b.start:b.end], code, map[*function]bool{}) {
		return code
	}
	t := m.newTranslator(f, b)
	if t == nil {
		return code
	}
	n := &nestTranslator{translator: t, nestCode: code, streams: streams, firstOutput: firstOutput, firstIndex: firstIndex}
	t.inNest, t.at = n, b.start
	if !n.loops(b) {
		return code
	}
	compiled, err := jit.Compile(t.f)
	if m.compiledWell(err) {
		t.compiledCode, code.native = compiled, t.native
	}
	return code
}

// onlyComputes reports whether some instructions, and all that they call, have no effect. It gives
// those functions machine code.
func (m *Machine) onlyComputes(instructions []instr, code *nestCode, seen map[*function]bool) bool {
	for i := range instructions {
		if instructions[i].code != run {
			continue
		}
		switch shortcut := instructions[i].general.shortcut.(type) {
		case *Access:
			code.readsMemory = code.readsMemory || ir.IsMemRef(instructions[i].general.Op.Operand(shortcut.Container).Type())
			if shortcut.Store {
				return false
			}
		case stackAllocation:
			return false
		case *pointerAccess:
			code.readsMemory = true
			if shortcut.store {
				return false
			}
		case *callSite:
			if callee := m.compiled(shortcut.callee); !seen[callee] {
				seen[callee] = true
				if !m.onlyComputes(callee.code, code, seen) {
					return false
				}
				m.compileNative(callee)
			}
		}
	}
	return true
}

// loops emits the whole nest, and reports false if an element has no machine code.
func (n *nestTranslator) loops(b body) bool {
	t, f, levels := n.translator, n.f, len(n.streams[0].strides)
	inputs := []jit.Var{t.fuelVar, t.depthVar}
	newVars := func(count int) []jit.Var {
		for range count {
			inputs = append(inputs, f.Var(jit.Int))
		}
		return inputs[len(inputs)-count:]
	}
	n.trips = newVars(levels)
	for i, s := range n.streams {
		if s.kind != unread && (i < n.firstIndex || n.needsCounter(b, i-n.firstIndex)) {
			n.cursors = append(n.cursors, cursor{stream: i, start: newVars(1)[0], strides: newVars(levels)})
		}
	}
	for _, s := range t.live[b.start] {
		if i := slices.Index(b.args, s); i < 0 || n.streams[i].kind == unread {
			n.captured, inputs = append(n.captured, s), append(inputs, t.vars[s]...)
		}
	}
	n.start = f.Entry(inputs)
	for i := range n.cursors {
		n.cursors[i].at = n.cursors[i].start
	}
	ok := n.level(0, b)
	id, _ := t.addSite(finished)
	f.Stop(id, []jit.Var{t.fuelVar})
	return ok
}

func (n *nestTranslator) needsCounter(b body, loop int) bool {
	return slices.ContainsFunc(n.translator.code[b.start:b.end], func(in instr) bool {
		return in.code == run && in.general.shortcut == any(loopIndex(loop))
	})
}

// level emits one loop, with those inside it.
func (n *nestTranslator) level(level int, b body) bool {
	f := n.f
	if level == len(n.trips) {
		return n.iteration(b)
	}
	left, at := f.Var(jit.Int), make([]jit.Var, len(n.cursors))
	f.Move(left, n.trips[level])
	for i := range n.cursors {
		at[i] = f.Var(jit.Int)
		f.Move(at[i], n.cursors[i].at)
		n.cursors[i].at = at[i]
	}
	again, weight := f.NewLabel(), float32(math.Pow(8, float64(min(level+1, 12))))
	f.Bind(again)
	f.Weight = weight
	ok := n.level(level+1, b)
	f.Weight = weight
	for i, c := range n.cursors {
		f.Move(at[i], f.Binary(jit.Add, at[i], c.strides[level]))
	}
	f.Move(left, n.with(jit.Sub, left, 1))
	f.JumpIf(jit.NotEqual, left, f.Const(0), again)
	return ok
}

// piecesIn returns where the scalars of a slot are in an element of a stream, or nil.
func (n *nestTranslator) piecesIn(kind streamKind, s slot) []piece {
	spread := n.translator.slotSpreads[s]
	if kind == inMemory {
		return n.piecesOf(spread.leaves)
	}
	size, parts := n.packing(spread.t)
	if size == 0 || len(spread.leaves) == 0 {
		return nil
	}
	pieces := make([]piece, parts)
	for i := range pieces {
		pieces[i] = piece{offset: i * size, size: size, width: uint(8 * size), class: spread.words[i].class}
	}
	return pieces
}

func (n *nestTranslator) iteration(b body) bool {
	t := n.translator
	for _, c := range n.cursors {
		if c.stream >= len(b.args) || !slices.Contains(t.live[b.start], b.args[c.stream]) {
			continue
		}
		arg, kind := b.args[c.stream], n.streams[c.stream].kind
		if kind == ofCounter {
			t.setScalars(arg, []jit.Var{t.wrap(c.at, uint(t.Width(ir.Index)))})
			continue
		}
		pieces := n.piecesIn(kind, arg)
		if len(pieces) == 0 {
			return false
		}
		t.setScalars(arg, t.loadPieces(c.at, pieces))
	}
	t.checkFuel()
	n.next = n.f.NewLabel()
	t.instructions(b, n.f.Weight)
	n.f.Bind(n.next)
	return true
}

// yield emits the stores that end an iteration.
func (n *nestTranslator) yield(in *instr) {
	t, given := n.translator, in.general.in
	pieces, scalars := make([][]piece, len(given)), make([][]jit.Var, len(given))
	ok := len(given) == n.firstIndex-n.firstOutput
	for i := 0; ok && i < len(given); i++ {
		pieces[i] = n.piecesIn(n.streams[n.firstOutput+i].kind, given[i])
		ok = len(pieces[i]) > 0
		if ok {
			scalars[i] = t.scalarsOf(given[i])
		}
	}
	if ok {
		for _, c := range n.cursors {
			if i := c.stream - n.firstOutput; i >= 0 && i < len(given) {
				t.storePieces(c.at, pieces[i], scalars[i])
			}
		}
		t.charge(in.cost + 1)
		n.f.Jump(n.next)
	}
	n.f.Cold(func() {
		n.f.Bind(t.slow())
		t.stop(toInterpret)
	})
	if !ok {
		n.f.Jump(t.slow())
	}
}

// index emits a LoopIndex.
func (n *nestTranslator) index(result slot, loop int) bool {
	i := slices.IndexFunc(n.cursors, func(c cursor) bool { return c.stream == n.firstIndex+loop })
	if i >= 0 {
		n.setScalars(result, []jit.Var{n.wrap(n.cursors[i].at, uint(n.Width(ir.Index)))})
	}
	return i >= 0
}

// mapKey names the machine code that applies one instruction to each element of some arrays.
type mapKey struct {
	code  opcode
	form  form
	types [4]ir.Type // of the operands, and last of the result
}

// tryMap is Map in machine code, for a word instruction or a choice. It reports whether it could.
func (m *Machine) tryMap(code opcode, k *Kernel, result *Array, operands []*Array) bool {
	if code == word && k.form.kernel == nil || result.length == 0 || !m.isHot(result.length/4, 1) {
		return false
	}
	key := mapKey{code: code, form: k.form}
	var streams []stream
	for i, a := range append(slices.Clip(operands), result) {
		if a.size == 0 || a.parts != 1 || a.HasPoison() {
			return false
		}
		key.types[i] = a.elem
		streams = append(streams, denseStream(a.Reshaped([]int64{int64(a.length)})))
	}
	nest := m.maps[key]
	if nest == nil {
		last := slot(len(operands) - 1)
		f := &function{types: key.types[:last+2], initial: make([]Value, last+2), isConstant: make([]bool, last+2), code: []instr{
			{code: code, kernel: k, dst: last + 1, b: min(1, last), c: min(2, last)},
			{code: leave, general: &general{in: []slot{last + 1}}},
		}}
		nest = m.translateNest(f, body{end: 2, args: []slot{0, 1, 2}[:last+1]}, streams, len(operands), len(streams))
		m.maps[key] = nest
	}
	n := nestRun{Step: Step{frame: &frame{Machine: m}}, trips: []int64{int64(result.length)}, streams: streams, isParallel: []bool{true}}
	return n.run(nest)
}
