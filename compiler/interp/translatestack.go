package interp

import (
	"slices"
	"unsafe"

	"github.com/mlirtest/mlirtest/compiler/internal/jit"
)

// Code from a C front end makes small stack allocations in every call. Machine code does the usual
// case of Allocate and Unwind for them, in which a freed allocation and its bytes are used again, and
// no slice has to grow. It stores no new pointer, so the collector need not hear of it.

const (
	freedField    = int(unsafe.Offsetof(allocation{}.freed))
	boxesField    = int(unsafe.Offsetof(allocation{}.boxes))
	sliceCapacity = 2 * sliceLength
)

func (t *translator) loadField(of jit.Var, offset int) jit.Var {
	return t.f.Load(jit.Int, 8, of, offset)
}

func (t *translator) addToField(of jit.Var, offset int, n int64) {
	t.f.Store(8, of, offset, t.with(jit.Add, t.loadField(of, offset), uint64(n)))
}

// elementOf returns the address of an element of a slice of words.
func (t *translator) elementOf(slice, index jit.Var) jit.Var {
	return t.f.Binary(jit.Add, t.loadField(slice, 0), t.with(jit.ShiftLeft, index, 3))
}

func (t *translator) allocationOf(number jit.Var) jit.Var {
	return t.loadField(t.elementOf(t.f.Const(addressOf(&t.allocations)), number), -8)
}

// appendWord emits an append to a slice of words that has room.
func (t *translator) appendWord(slice, word jit.Var) {
	t.f.Store(8, t.elementOf(slice, t.loadField(slice, sliceLength)), 0, word)
	t.addToField(slice, sliceLength, 1)
}

func (t *translator) allocateOnStack(result slot, size int64) bool {
	spread := t.slotSpreads[result]
	isVariable := func(w wordSpec) bool { return !w.fixed }
	if size <= 0 || size > mostRecycled || t.options.ZeroMemory ||
		spread.kind != asScalar && (spread.kind != asMemRef || slices.ContainsFunc(spread.words[memRefOffset:], isVariable)) {
		return false
	}
	f := t.f
	freed, stack, used := f.Const(addressOf(&t.freed)), f.Const(addressOf(&t.stack)), f.Const(addressOf(&t.used))
	t.guard(jit.Above, t.loadField(freed, sliceLength), f.Const(quarantine))
	t.guard(jit.Below, t.loadField(stack, sliceLength), t.loadField(stack, sliceCapacity))
	held := f.Binary(jit.Add, t.loadField(f.Const(addressOf(&t.arrays.counted)), 0), t.loadField(f.Const(addressOf(&t.arrays.fresh)), 0))
	t.guard(jit.LessOrEqual, f.Binary(jit.Add, t.loadField(used, 0), held), f.Const(uint64(t.options.MaxMemory-size-overhead)))
	number := t.loadField(t.loadField(freed, 0), 0)
	a := t.allocationOf(number)
	t.guard(jit.GreaterOrEqual, t.loadField(a, dataField+sliceCapacity), f.Const(uint64(size)))

	t.addToField(freed, 0, 8)
	t.addToField(freed, sliceLength, -1)
	t.addToField(freed, sliceCapacity, -1)
	t.addToField(used, 0, size+overhead)
	data := t.loadField(a, dataField)
	for at := 0; at < int(size); at += 8 { // alignedBytes made whole words
		f.Store(8, data, at, f.Const(0))
	}
	f.Store(8, a, dataField+sliceLength, f.Const(uint64(size)))
	f.Store(1, a, lifetimeField, f.Const(uint64(Stack)))
	f.Store(1, a, freedField, f.Const(0))
	address := t.with(jit.Or, t.with(jit.ShiftLeft, number, offsetBits), offsetBias)
	t.appendWord(stack, address)
	t.charge(int32(1 + size/64))
	t.setUnfixed(result, []jit.Var{address, address})
	return true
}

// unwind emits the end of the stack allocations that the function has made.
func (t *translator) unwind() {
	f := t.f
	freed, stack, used := f.Const(addressOf(&t.freed)), f.Const(addressOf(&t.stack)), f.Const(addressOf(&t.used))
	again, unusual, done := f.NewLabel(), f.NewLabel(), f.NewLabel()
	f.Bind(again)
	count := t.stackMark()
	f.JumpIf(jit.LessOrEqual, count, t.markVar, done)
	number := t.with(jit.ShiftRight, t.loadField(t.elementOf(stack, count), -8), offsetBits)
	a := t.allocationOf(number)
	f.JumpIf(jit.NotEqual, f.Binary(jit.Or, t.loadField(a, shadowField), t.loadField(a, boxesField)), f.Const(0), unusual)
	f.JumpIf(jit.Above, t.loadField(a, dataField+sliceCapacity), f.Const(mostRecycled), unusual)
	f.JumpIf(jit.Equal, t.loadField(freed, sliceLength), t.loadField(freed, sliceCapacity), unusual)

	size := t.with(jit.Add, t.loadField(a, dataField+sliceLength), overhead)
	f.Store(8, used, 0, f.Binary(jit.Sub, t.loadField(used, 0), size))
	f.Store(8, a, dataField+sliceLength, f.Const(0))
	f.Store(8, a, markField, f.Const(0))
	f.Store(1, a, freedField, f.Const(1))
	t.appendWord(freed, number)
	t.addToField(stack, sliceLength, -1)
	f.Jump(again)
	t.coldExit(unusual, toUnwind)
	f.Bind(done)
}
