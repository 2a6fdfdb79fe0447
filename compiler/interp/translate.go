package interp

import (
	"maps"
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Machine code does only the usual case of each instruction, in which nothing is poison and nothing
// goes wrong. It guards against every other case, and then exits to have the interpreter run that one
// instruction, which reports any fault. So it has no error of its own.

// native is the machine code of a function, or of one of its regions.
type native struct {
	*function
	compiledCode *jit.Code
	vars         [][]jit.Var // the words of each slot; nil for a constant that has none
	slotSpreads  []*spread
	live         [][]slot
	entries      map[int32]*entry // by the position of a header

	fuelVar  jit.Var
	depthVar jit.Var // how much deeper calls may nest, above how many native calls are running; see callDepth
	markVar  jit.Var // the StackMark at the function's start; a constant if it allocates nothing
}

// entry is where the interpreter can hand a frame to machine code.
type entry struct {
	label  jit.Label
	wait   int32 // passes of the header before the next try
	misses uint8 // how many tries in a row did too little to pay
}

// exitSite is a place where machine code stops for Go.
type exitSite struct {
	native      *native
	at          int32
	kind        exitKind
	resume      jit.Label
	reads, sets []slot    // of the instruction
	word        *instr    // if it is only to apply a kernel to words
	caches      []jit.Var // to be cleared
}

type exitKind uint8

const (
	toExecute   exitKind = iota // run the instruction, and go on after it
	toRefuel                    // check the steps, and go on
	toUnwind                    // end the function's stack allocations, and go on
	toInterpret                 // take over from the instruction on
	afterCall                   // take over after the call, whose results have no words
	toRecompile                 // like toInterpret, and the function must keep its instructions in order
	finished                    // a nest has run to its end
)

// translator makes the machine code of some of a function's instructions.
type translator struct {
	*Machine
	*native
	f         *jit.Function
	labels    []jit.Label // of the instructions that are jumped to
	weights   []float32
	cachesOf  []*loopCaches // for each instruction, those of a loop around it
	loopOf    []*loop       // and its innermost loop
	isHoisted []bool

	at      int32
	slowTo  jit.Label // where the current instruction's guards go; 0 until one needs it
	repeats *repeats  // of the current block; nil at its start
	inNest  *nestTranslator
	isFused bool // the next instruction has been emitted along with this one
}

func (m *Machine) newTranslator(f *function, b body) *translator {
	t := &translator{Machine: m, f: jit.NewFunction(), native: &native{function: f, live: f.liveSlots()}}
	if t.live == nil {
		return nil
	}
	t.vars, t.slotSpreads = make([][]jit.Var, len(f.initial)), make([]*spread, len(f.initial))
	t.fuelVar, t.depthVar, t.markVar = t.f.Var(jit.Int), t.f.Var(jit.Int), t.f.Const(math.MaxInt64)
	t.labels = make([]jit.Label, len(f.code)+1)
	for at := b.start; at < b.end; at++ {
		in := &f.code[at]
		if in.code >= header {
			for _, to := range f.successors(at) {
				t.labelAt(to)
			}
		}
		reads, sets := in.operands()
		for _, s := range sets {
			t.declare(s, in.general != nil && isMovement(in.general))
		}
		for _, s := range reads {
			if f.isConstant[s] {
				t.declare(s, true)
			}
		}
	}
	for at := b.start; at < b.end; at++ {
		for _, s := range t.live[at] {
			t.declare(s, false)
		}
	}
	for _, s := range b.args {
		t.declare(s, false)
	}
	t.isHoisted = make([]bool, len(f.code))
	t.findLoops(b)
	return t
}

func isMovement(g *general) bool {
	_, ok := g.shortcut.(*movement)
	return ok
}

// declare makes the variables of a slot. A flat value that is loose may have poison, whatever its type.
func (t *translator) declare(s slot, loose bool) {
	if t.slotSpreads[s] != nil {
		return
	}
	spread := t.spreadOf(t.types[s])
	t.slotSpreads[s] = spread
	if t.isConstant[s] {
		t.vars[s] = t.constantWords(spread, t.initial[s])
		return
	}
	for _, w := range spread.words {
		if w.fixed && (!loose || spread.kind != asFlat) {
			t.vars[s] = append(t.vars[s], t.f.Const(w.bits))
		} else {
			t.vars[s] = append(t.vars[s], t.f.Var(w.class))
		}
	}
}

func (t *translator) constantWords(s *spread, v Value) (vars []jit.Var) {
	words, ok := t.pack(nil, s, v)
	if !ok {
		return nil
	}
	if s.kind == asTensor || s.kind == asHandle {
		t.handles.entries[words[0]&handleIndexMask].permanent = true
	}
	for i, bits := range words {
		vars = append(vars, t.f.ConstOf(s.words[i].class, bits))
	}
	return vars
}

func (t *translator) labelAt(at int32) jit.Label {
	if t.labels[at] == 0 {
		t.labels[at] = t.f.NewLabel()
	}
	return t.labels[at]
}

// translateFunction returns the machine code of a whole function, and where a call enters it.
func (m *Machine) translateFunction(f *function) (*native, jit.Label, error) {
	whole := body{end: int32(len(f.code)), args: f.entry.args}
	t := m.newTranslator(f, whole)
	if t == nil {
		return nil, 0, jit.ErrTooLarge
	}
	if slices.ContainsFunc(f.code, mayAllocate) {
		t.markVar = t.f.Var(jit.Int)
	}
	params := t.prologue()
	t.instructions(whole, 1)
	t.entries = map[int32]*entry{}
	for at := range whole.end {
		if f.code[at].code == header {
			t.entries[at] = &entry{label: t.f.Entry(t.stateAt(at))}
			t.enterAt(at)
		}
	}
	var err error
	t.compiledCode, err = jit.Compile(t.f)
	return t.native, params, err
}

func mayAllocate(in instr) bool {
	if in.code != run {
		return false
	}
	_, allocates := in.general.shortcut.(stackAllocation)
	return allocates || in.general.shortcut == nil
}

// stateAt returns the variables from which the interpreter could take over at an instruction.
func (t *translator) stateAt(at int32) []jit.Var {
	vars := []jit.Var{t.fuelVar, t.depthVar, t.markVar}
	for _, s := range t.live[at] {
		vars = append(vars, t.vars[s]...)
	}
	return vars
}

// instructions emits the code of a range, which runs about that many times.
func (t *translator) instructions(b body, weight float32) {
	code := t.code
	for at := b.start; at < b.end; at++ {
		t.at, t.slowTo, t.f.Weight = at, 0, weight*t.weights[at]
		if code[at].code == header {
			t.labelAt(at)
		}
		if t.labels[at] != 0 {
			t.f.Bind(t.labels[at])
			t.repeats = nil
		}
		if l := t.loopOf[at]; l != nil && l.start == at {
			t.startLoop(l)
		}
		if t.isHoisted[at] {
			continue
		}
		t.instruction(&code[at])
		if t.isFused {
			t.isFused = false
			at++
		}
	}
}

func (t *translator) instruction(in *instr) {
	hasWords := t.hasWords(in)
	switch {
	case in.code >= header && !hasWords:
		t.stop(toInterpret)
	case in.code >= header:
		t.control(in)
	case hasWords && t.fuseComparison(in):
	case t.reuse(in):
	case !hasWords || !t.usualCase(in):
		if t.slowTo != 0 {
			t.f.Bind(t.slowTo)
		}
		t.exit(toExecute)
	case t.slowTo != 0:
		t.coldExit(t.slowTo, toExecute)
	}
}

// reuse emits an instruction as a move, if its result is at hand. It reports whether it did.
func (t *translator) reuse(in *instr) bool {
	if t.repeats == nil {
		t.repeats = newRepeats()
	}
	earlier, ok := t.repeats.find(t, in)
	if ok {
		_, sets := in.operands()
		t.assign(sets[0], t.vars[earlier])
	}
	return ok
}

// hasWords reports whether an instruction's operands are in a form that machine code can work on.
func (n *native) hasWords(in *instr) bool {
	reads, sets := in.operands()
	if in.code == word || in.code == displace || in.code == jumpByTable {
		return !slices.ContainsFunc(append(reads, sets...), func(s slot) bool { return n.vars[s] == nil || n.slotSpreads[s].kind != asScalar })
	}
	return !slices.ContainsFunc(reads, func(s slot) bool { return n.vars[s] == nil })
}

// usualCase emits an instruction that goes on to the next. It reports false if there is no machine
// code for it, and must not have set a slot then.
func (t *translator) usualCase(in *instr) bool {
	switch in.code {
	case word:
		result := t.kernel(in.kernel, t.vars[in.a][0], t.vars[in.b][0], t.vars[in.c][0])
		if result == 0 {
			return false
		}
		t.f.Move(t.vars[in.dst][0], result)
	case choose:
		chosen := make([]jit.Var, len(t.vars[in.dst]))
		for i := range chosen {
			chosen[i] = t.choose(t.vars[in.a][0], t.vars[in.b][i], t.vars[in.c][i])
		}
		t.assign(in.dst, chosen)
	case displace:
		distance := t.f.Binary(jit.Mul, t.signed(t.vars[in.b][0], uint(in.width)), t.f.Const(in.scale))
		t.f.Move(t.vars[in.dst][0], t.f.Binary(jit.Add, t.vars[in.a][0], distance))
	case move:
		if t.types[in.dst] != t.types[in.a] {
			return false
		}
		t.assign(in.dst, t.vars[in.a])
	case drop:
		if vars := t.vars[in.dst]; vars != nil {
			t.f.Move(vars[0], t.f.Const(0))
		}
	case check:
		t.guard(jit.NotEqual, t.vars[in.a][0], t.f.Const(0))
	case run:
		return t.shortcut(in.general)
	}
	return true
}

func (t *translator) choose(condition, yes, no jit.Var) jit.Var {
	if yes == no {
		return yes
	}
	return t.f.Choose(jit.NotEqual, condition, t.f.Const(0), t.f.As(jit.Int, yes), t.f.As(jit.Int, no))
}

// assign sets the words of a slot. Any that its type fixes must already be so.
func (t *translator) assign(to slot, words []jit.Var) {
	t.guardFixed(to, words)
	t.setUnfixed(to, words)
}

func (t *translator) guardFixed(to slot, words []jit.Var) {
	for i, v := range t.vars[to] {
		if _, fixed := t.f.ConstBits(v); fixed {
			t.guard(jit.Equal, words[i], v)
		}
	}
}

func (t *translator) setUnfixed(to slot, words []jit.Var) {
	for i, v := range t.vars[to] {
		if _, fixed := t.f.ConstBits(v); !fixed {
			t.f.Move(v, words[i])
		}
	}
}

// slow returns where the current instruction goes for any case but the usual one.
func (t *translator) slow() jit.Label {
	if t.slowTo == 0 {
		t.slowTo = t.f.NewLabel()
	}
	return t.slowTo
}

// guard leaves the usual case unless a condition holds.
func (t *translator) guard(cond jit.Cond, a, b jit.Var) {
	if !t.f.AlwaysHolds(cond, a, b) {
		t.f.JumpIf(cond.Not(), a, b, t.slow())
	}
}

func (t *translator) addSite(kind exitKind) (id int, site *exitSite) {
	site = &exitSite{native: t.native, at: t.at, kind: kind, caches: t.cachesOf[t.at].all()}
	t.exits = append(t.exits, site)
	return len(t.exits) - 1, site
}

// exit emits a stop for Go, from which the code goes on.
func (t *translator) exit(kind exitKind) {
	id, site := t.addSite(kind)
	set := append([]jit.Var{t.fuelVar}, site.caches...)
	if kind == toExecute {
		in := &t.code[t.at]
		if in.code == word && t.hasWords(in) {
			site.word = in
		}
		site.reads, site.sets = in.operands()
		for _, s := range site.sets {
			set = append(set, t.vars[s]...)
		}
	}
	site.resume = t.f.Exit(id, t.stateAt(t.at), set)
}

// coldExit is exit, out of the way at a label.
func (t *translator) coldExit(from jit.Label, kind exitKind) {
	back := t.f.NewLabel()
	t.f.Cold(func() {
		t.f.Bind(from)
		t.exit(kind)
		t.f.Jump(back)
	})
	t.f.Bind(back)
}

// stop emits a stop for Go, from which the code does not go on.
func (t *translator) stop(kind exitKind) {
	id, _ := t.addSite(kind)
	t.f.Stop(id, t.stateAt(t.at))
}

func (t *translator) charge(steps int32) {
	t.f.Move(t.fuelVar, t.f.Binary(jit.Sub, t.fuelVar, t.f.Const(uint64(steps))))
}

func (t *translator) checkFuel() {
	empty := t.f.NewLabel()
	t.f.JumpIf(jit.Less, t.fuelVar, t.f.Const(0), empty)
	t.coldExit(empty, toRefuel)
}

func (t *translator) control(in *instr) {
	switch in.code {
	case header:
		t.checkFuel()
	case jump:
		t.charge(in.cost)
		t.goTo(in.to)
	case branch:
		t.branch(in, jit.NotEqual, t.vars[in.a][0], t.f.Const(0))
	case jumpByTable:
		t.search(in, slices.SortedFunc(maps.Keys(in.table.cases), func(x, y num.Int) int { return x.Cmp(y, false) }))
	case leave:
		if t.inNest != nil {
			t.inNest.yield(in)
		} else {
			t.ret(in)
		}
	}
}

func (t *translator) goTo(to int32) { t.f.Jump(t.target(to)) }

func (t *translator) branch(in *instr, cond jit.Cond, a, b jit.Var) {
	t.charge(in.cost)
	taken, other := in.to, in.otherwise
	if taken > t.at && taken < other { // it may come next
		taken, other, cond = other, taken, cond.Not()
	}
	t.f.JumpIf(cond, a, b, t.target(taken))
	t.goTo(other)
}

// search emits a binary search among the sorted cases of a table.
func (t *translator) search(in *instr, cases []num.Int) {
	value, elsewhere := t.vars[in.a][0], t.f.NewLabel()
	switch middle := len(cases) / 2; len(cases) {
	case 0:
		t.goTo(t.at + 1)
	case 1:
		t.f.JumpIf(jit.NotEqual, value, t.f.Const(cases[0].Uint64()), elsewhere)
		t.goTo(in.table.cases[cases[0]])
		t.f.Bind(elsewhere)
		t.goTo(t.at + 1)
	default:
		t.f.JumpIf(jit.AboveOrEqual, value, t.f.Const(cases[middle].Uint64()), elsewhere)
		t.search(in, cases[:middle])
		t.f.Bind(elsewhere)
		t.search(in, cases[middle:])
	}
}

// fuseComparison emits a comparison along with the branch or the check that follows it, if nothing
// else needs its result. It reports whether it did.
func (t *translator) fuseComparison(in *instr) bool {
	if in.code != word || t.labels[t.at+1] != 0 || in.kernel.form.finite {
		return false
	}
	next := &t.code[t.at+1]
	if next.code != branch && next.code != check || next.a != in.dst {
		return false
	}
	for _, later := range t.successors(t.at + 1) {
		if slices.Contains(t.live[later], in.dst) {
			return false
		}
	}
	cond, a, b := t.comparison(&in.kernel.form, t.vars[in.a][0], t.vars[in.b][0])
	if a == 0 {
		return false
	}
	if next.code == branch {
		t.branch(next, cond, a, b)
	} else {
		t.guard(cond, a, b)
	}
	if t.slowTo != 0 {
		t.f.Cold(func() {
			t.f.Bind(t.slowTo)
			t.stop(toInterpret)
		})
	}
	t.isFused, t.repeats = true, nil
	return true
}
