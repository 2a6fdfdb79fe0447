package jit

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
)

// A variable has one place for its whole life: a register, or else a word of the frame, its home. So
// Go can find it at any exit, and code needs no mending where paths meet.

// place is where a variable is.
type place struct {
	variable
	register int8  // among those of its kind, or inMemory
	home     int32 // in words from the start of the frame; 0 if it has none
}

const inMemory = -1

// A frame starts with these words. The arguments, and later the results, follow.
const (
	returnAddressWord = iota
	roomWord          // how many words of the stack there are from this frame on
	firstArgumentWord
)

// maxFrameWords bounds a frame, with the arguments that it passes on.
const maxFrameWords = 1 << 12

// maxWork bounds the sum of the lengths of all lives.
const maxWork = 1 << 25

// ErrTooLarge says that a function would take too long to compile, or too large a frame.
var ErrTooLarge = errors.New("the function is too large")

// ErrUnset says that a variable may be used before it is set.
var ErrUnset = errors.New("a variable is used before it is set")

// allocation is the places of a function's variables.
type allocation struct {
	places     []place
	saved      map[int][]Var // for each call, the variables in registers that outlive it
	frameWords int32
}

// life is when a variable holds a value that is still needed. Point 2i is just before instruction i,
// and 2i+1 just after.
type life struct {
	v          Var
	uses, defs []int32
	points     []int32
	weight     float32
	partners   []Var // it saves a move to share a register with one of these
}

func allocate(f *Function, code []instruction) (*allocation, error) {
	lives := livesOf(f, code)
	if err := findPoints(lives, code, f.labels); err != nil {
		return nil, err
	}
	a := &allocation{places: make([]place, len(f.vars)), saved: map[int][]Var{}, frameWords: firstArgumentWord}
	for v := range a.places {
		a.places[v] = place{variable: f.vars[v], register: inMemory}
	}
	passed := 0
	for i := range code {
		if op := code[i].op; op == params || op == ret || op == call {
			passed = max(passed, len(code[i].uses), len(code[i].defs))
		}
	}
	a.frameWords += int32(passed)
	lives = slices.DeleteFunc(lives, func(l life) bool { return len(l.points) == 0 })
	slices.SortStableFunc(lives, func(x, y life) int {
		return cmp.Compare(y.weight/float32(len(y.points)), x.weight/float32(len(x.points)))
	})
	busy := [2][]uint32{make([]uint32, 2*len(code)), make([]uint32, 2*len(code))}
	for i := range lives {
		if f.ClassOf(lives[i].v) == Int {
			a.place(&lives[i], code, busy[0], len(intRegisters))
		} else {
			a.place(&lives[i], code, busy[1], len(floatRegisters))
		}
	}
	if int(a.frameWords)+firstArgumentWord+passed > maxFrameWords {
		return nil, ErrTooLarge
	}
	return a, nil
}

// place gives a variable one of count registers that is free for its whole life, if that pays.
func (a *allocation) place(l *life, code []instruction, busy []uint32, count int) {
	free := uint32(1)<<count - 1
	var calls []int
	var saving float32
	for _, point := range l.points {
		free &^= busy[point]
		if in := &code[point/2]; in.op == call && point%2 == 1 && !slices.Contains(in.defs, l.v) {
			calls, saving = append(calls, int(point/2)), saving+2*in.weight
		}
	}
	p := &a.places[l.v]
	if free == 0 || len(calls) > 0 {
		p.home = a.frameWords
		a.frameWords++
	}
	if free == 0 || saving > l.weight {
		return
	}
	p.register = int8(bits.TrailingZeros32(free))
	for _, partner := range l.partners {
		if other := a.places[partner]; other.register != inMemory && (other.class == Int) == (p.class == Int) && free>>other.register&1 != 0 {
			p.register = other.register
			break
		}
	}
	for _, point := range l.points {
		busy[point] |= 1 << p.register
	}
	for _, at := range calls {
		a.saved[at] = append(a.saved[at], l.v)
	}
}

// livesOf finds each variable's uses and definitions.
func livesOf(f *Function, code []instruction) []life {
	lives := make([]life, len(f.vars))
	for i := range code {
		in := &code[i]
		weight := in.weight
		if in.op == exit || in.op == stop || in.op == enter { // Go finds a variable anywhere
			weight = 0
		}
		note := func(v Var, isDef bool) {
			if v == 0 || f.vars[v].isConst {
				return
			}
			l := &lives[v]
			l.v, l.weight = v, l.weight+weight
			if isDef {
				l.defs = append(l.defs, int32(i))
			} else {
				l.uses = append(l.uses, int32(i))
			}
		}
		note(in.a, false)
		note(in.b, false)
		note(in.c, false)
		note(in.dst, true)
		for _, v := range in.uses {
			note(v, false)
		}
		for _, v := range in.defs {
			note(v, true)
		}
		if in.dst != 0 && in.a != 0 && in.op != load {
			lives[in.dst].partners = append(lives[in.dst].partners, in.a)
			lives[in.a].partners = append(lives[in.a].partners, in.dst)
		}
	}
	return lives
}

// findPoints walks back from each use of each variable to its definitions.
func findPoints(lives []life, code []instruction, labels Label) error {
	jumpsTo := make([][]int32, labels+1)
	for i := range code {
		if op := code[i].op; op == jump || op == jumpIf || op == jumpOnOverflow || op == needRoom {
			jumpsTo[code[i].label] = append(jumpsTo[code[i].label], int32(i))
		}
	}
	marked := make([]Var, 2*len(code))
	var pending []int32
	work := 0
	for i := range lives {
		l := &lives[i]
		mark := func(point int32) (isNew bool) {
			if marked[point] == l.v {
				return false
			}
			marked[point], l.points = l.v, append(l.points, point)
			return true
		}
		liveAfter := func(at int32) {
			if mark(2*at + 1) {
				pending = append(pending, at)
			}
		}
		for _, at := range l.defs {
			mark(2*at + 1)
		}
		pending = append(pending, l.uses...)
		for len(pending) > 0 {
			at := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !mark(2 * at) {
				continue
			}
			if code[at].op == enter || code[at].op == params {
				return ErrUnset
			}
			if code[at].op == bind {
				for _, from := range jumpsTo[code[at].label] {
					liveAfter(from)
				}
			}
			if at > 0 && code[at-1].fallsThrough() {
				liveAfter(at - 1)
			}
		}
		for _, at := range l.defs {
			if code[at].op == exit { // Go may read the others after it has set this one
				mark(2 * at)
			}
		}
		work += len(l.points)
		if work > maxWork {
			return ErrTooLarge
		}
	}
	return nil
}

func (in *instruction) fallsThrough() bool { return in.op != jump && in.op != stop && in.op != ret }
