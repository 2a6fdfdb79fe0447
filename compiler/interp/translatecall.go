package interp

import (
	"slices"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A native call passes the fuel, the depth, and those words of its arguments that their types do not
// fix. It gets back whether the results have no words, the fuel, and such words of the results.

// callDepth is the word by which machine code counts calls. Its high half is how many more calls and
// regions may surely nest, and its low half how many native calls are running.
type callDepth uint64

func (d depth) room() callDepth {
	return callDepth(min(maxCallDepth-d.calls, maxNesting-d.calls-d.regions)) << 32
}

func (d callDepth) calls() int { return int(uint32(d)) }

// after returns the depth once machine code, which started at d, has come to now.
func (d depth) after(now callDepth) depth {
	used := int(d.room()>>32) - int(now>>32)
	return depth{d.calls + now.calls(), d.regions + used - now.calls()}
}

// passed returns the words of some slots that a call passes, and guards the rest.
func (t *translator) passed(slots []slot) (vars []jit.Var) {
	for _, s := range slots {
		for i, w := range t.slotSpreads[s].words {
			if w.fixed {
				t.guard(jit.Equal, t.vars[s][i], t.f.Const(w.bits))
			} else {
				vars = append(vars, t.vars[s][i])
			}
		}
	}
	return vars
}

// stackMark loads what StackMark returns.
func (t *translator) stackMark() jit.Var {
	return t.f.Load(jit.Int, 8, t.f.Const(addressOf(&t.stack)), sliceLength)
}

// sliceLength is where a slice keeps its length, after the address of its elements.
const sliceLength = int(unsafe.Sizeof(uintptr(0)))

func (t *translator) allocates() bool {
	_, isConst := t.f.ConstBits(t.markVar)
	return !isConst
}

// prologue emits the start of a function that is called, and returns its label.
func (t *translator) prologue() jit.Label {
	label := t.f.Params(append([]jit.Var{t.fuelVar, t.depthVar}, t.passed(t.entry.args)...))
	if t.allocates() {
		t.f.Move(t.markVar, t.stackMark())
	}
	t.clearUnset(t.live[0], t.entry.args)
	return label
}

// clearUnset sets the live slots that have no value yet. Only code that cannot run would read them.
func (t *translator) clearUnset(live, set []slot) {
	for _, s := range live {
		if !slices.Contains(set, s) {
			t.setUnfixed(s, slices.Repeat([]jit.Var{t.f.Const(0)}, len(t.vars[s])))
		}
	}
}

func (f *function) haveTypes(slots []slot, types []ir.Type) bool {
	return slices.EqualFunc(slots, types, func(s slot, t ir.Type) bool { return f.types[s] == t })
}

// ret emits a return to a native call. The interpreter does any other way of leaving a region.
func (t *translator) ret(in *instr) {
	if t.at < t.entry.end && len(in.general.bodies) == 0 && t.haveTypes(in.general.in, t.results) {
		t.guard(jit.CommonBit, t.depthVar, t.f.Const(1<<31-1))
		results := t.passed(in.general.in)
		if t.allocates() {
			t.unwind()
		}
		t.charge(in.cost)
		t.f.Return(append([]jit.Var{t.f.Const(0), t.fuelVar}, results...))
		t.f.Bind(t.slow())
	}
	t.stop(toInterpret)
}

// call emits a native call, which goes the slow way until the callee has machine code.
func (t *translator) call(g *general, site *callSite) bool {
	callee, args := t.compiled(site.callee), g.in[site.first:][:site.count]
	inputs := ir.TypesOf(site.callee.Body().Args())
	if len(site.toCopy) > 0 || !t.haveTypes(args, inputs) || !t.haveTypes(g.out, callee.results) {
		return false
	}
	address := t.f.Load(jit.Int, 8, t.f.Const(addressOf(&callee.address)), 0)
	t.guard(jit.NotEqual, address, t.f.Const(0))
	depth := t.f.Binary(jit.Sub, t.depthVar, t.f.Const(uint64(1+g.nesting)<<32-1))
	t.guard(jit.GreaterOrEqual, depth, t.f.Const(0))
	noWords := t.f.Var(jit.Int)
	results := append([]jit.Var{noWords, t.fuelVar}, t.passed(g.out)...)
	t.f.Call(address, append([]jit.Var{t.fuelVar, depth}, t.passed(args)...), results, t.slow())

	failed := t.f.NewLabel()
	t.f.JumpIf(jit.NotEqual, noWords, t.f.Const(0), failed)
	t.f.Cold(func() {
		t.f.Bind(failed)
		id, _ := t.addSite(afterCall)
		t.f.Stop(id, t.stateAt(t.at+1))
	})
	return true
}
