//go:build (amd64 || arm64) && (linux || darwin)

package jit

import (
	"fmt"
	"runtime"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/compiler/internal/jit/hideenv"
)

// assembler lowers one function to the instructions of Go's assembler. What differs between
// processors is in the files named after them.
type assembler struct {
	*allocation
	link        *obj.Link
	first, last *obj.Prog
	spare       []obj.Prog
	labels      []*obj.Prog
}

func init() { hideenv.Restore() }

var prepareTables = sync.OnceFunc(func() { architecture.Init(&obj.Link{Arch: architecture}) })

// assemble returns the machine code of a function, and the offset of each label.
func assemble(code []instruction, labels Label, where *allocation) (text []byte, offsets []int32, err error) {
	prepareTables()
	a := &assembler{allocation: where, labels: make([]*obj.Prog, labels+1)}
	// IsAsm turns off the padding of jumps, which can take more passes than the assembler allows.
	a.link = &obj.Link{Arch: architecture, IsAsm: true, DiagFunc: func(format string, args ...any) {
		err = fmt.Errorf("the assembler refuses an instruction: "+format, args...)
	}}
	a.first = a.newProg()
	a.first.As, a.last = obj.ANOP, a.first
	for i := range a.labels {
		a.labels[i] = a.newProg()
		a.labels[i].As = obj.ANOP
	}
	for i := range code {
		if in := &code[i]; in.op != jump || !leadsTo(code[i+1:], in.label) {
			a.lower(in, i)
		}
	}
	symbol := &obj.LSym{Func: &obj.FuncInfo{Text: a.first}}
	architecture.Assemble(a.link, symbol, a.newProg)
	for _, p := range a.labels {
		offsets = append(offsets, int32(p.Pc))
	}
	return symbol.P, offsets, err
}

// leadsTo reports whether a label comes before any instruction that does something.
func leadsTo(code []instruction, l Label) bool {
	for i := 0; i < len(code) && code[i].op == bind; i++ {
		if code[i].label == l {
			return true
		}
	}
	return false
}

func (a *assembler) lower(in *instruction, at int) {
	switch in.op {
	case bind, enter:
		a.bind(in.label)
	case jump:
		a.jump(obj.AJMP, in.label)
	case move:
		a.move(in.dst, in.a)
	case exit:
		a.exit(in.number)
		a.bind(in.label)
	case stop:
		a.exit(in.number)
	case params:
		a.bind(in.label)
		a.saveReturnAddress()
		a.receive(in.defs, 0)
	case ret:
		a.send(in.uses, 0)
		a.ret()
	case call:
		for _, v := range a.saved[at] {
			a.storeWord(a.places[v].home, a.register(v), a.places[v].class)
		}
		a.send(in.uses, a.frameWords)
		a.call(a.source(in.a, 0))
		for _, v := range a.saved[at] {
			a.loadWord(a.register(v), a.places[v].class, a.places[v].home)
		}
		a.receive(in.defs, a.frameWords)
	default:
		a.compute(in)
	}
}

// send writes arguments or results to the frame that starts at a word of this one.
func (a *assembler) send(vars []Var, frame int32) {
	for i, v := range vars {
		a.storeWord(frame+firstArgumentWord+int32(i), a.source(v, 0), a.places[v].class)
	}
}

// receive is the inverse of send.
func (a *assembler) receive(vars []Var, frame int32) {
	for i, v := range vars {
		r := a.target(v)
		a.loadWord(r, a.places[v].class, frame+firstArgumentWord+int32(i))
		a.commit(v, r)
	}
}

func (a *assembler) move(to, from Var) {
	dst, src := &a.places[to], &a.places[from]
	if dst.register != inMemory && (dst.class == Int) == (src.class == Int) {
		a.moveTo(a.register(to), from)
		return
	}
	r := a.source(from, 0)
	if (dst.class == Int) != (src.class == Int) {
		crossed := a.target(to)
		a.cross(crossed, dst.class, r, src.class)
		r = crossed
	}
	a.commit(to, r)
}

// register returns the register of a variable, or 0 if it has none.
func (a *assembler) register(v Var) int16 {
	switch p := &a.places[v]; {
	case p.register == inMemory:
		return 0
	case p.class == Int:
		return intRegisters[p.register]
	default:
		return floatRegisters[p.register]
	}
}

func scratch(class Class, n int) int16 {
	if class == Int {
		return intScratch[n]
	}
	return floatScratch[n]
}

// source returns a register that holds a variable: its own, or scratch register n. No flag changes.
func (a *assembler) source(v Var, n int) int16 {
	r := a.register(v)
	if r == 0 {
		r = scratch(a.places[v].class, n)
		a.moveTo(r, v)
	}
	return r
}

// moveTo puts a variable in a register of its kind. No flag changes.
func (a *assembler) moveTo(r int16, v Var) {
	switch p := &a.places[v]; {
	case p.isConst && p.class == Int:
		a.loadConst(r, p.bits)
	case p.isConst:
		a.loadConst(intScratch[2], p.bits)
		a.cross(r, Double, intScratch[2], Int)
	case p.register == inMemory:
		a.loadWord(r, p.class, p.home)
	case a.register(v) != r:
		a.copyRegister(r, a.register(v), p.class)
	}
}

// target returns the register in which to compute a variable: its own, or scratch register 0.
func (a *assembler) target(v Var) int16 {
	if r := a.register(v); r != 0 {
		return r
	}
	return scratch(a.places[v].class, 0)
}

// commit gives a variable what is in a register. No flag changes.
func (a *assembler) commit(v Var, r int16) {
	if p := &a.places[v]; p.register == inMemory {
		a.storeWord(p.home, r, p.class)
	} else if a.register(v) != r {
		a.copyRegister(a.register(v), r, p.class)
	}
}

func (a *assembler) loadWord(r int16, class Class, word int32) {
	a.add(wordMove(class), memory(frameRegister, 8*word), register(r))
}

func (a *assembler) storeWord(word int32, r int16, class Class) {
	a.add(wordMove(class), register(r), memory(frameRegister, 8*word))
}

func (a *assembler) loadConst(r int16, bits uint64) {
	a.add(wordMove(Int), constant(int64(bits)), register(r))
}

func (a *assembler) newProg() *obj.Prog {
	if len(a.spare) == 0 {
		a.spare = make([]obj.Prog, 128)
	}
	p := &a.spare[0]
	a.spare, p.Ctxt = a.spare[1:], a.link
	return p
}

// add appends an instruction. As in Go's assembly language, its operands run from source to target.
func (a *assembler) add(as obj.As, from, to obj.Addr) *obj.Prog {
	p := a.newProg()
	p.As, p.From, p.To = as, from, to
	a.last.Link, a.last = p, p
	return p
}

func (a *assembler) bind(l Label) { a.last.Link, a.last = a.labels[l], a.labels[l] }

func (a *assembler) jump(as obj.As, to Label) {
	a.add(as, obj.Addr{}, obj.Addr{Type: obj.TYPE_BRANCH}).To.SetTarget(a.labels[to])
}

func register(r int16) obj.Addr { return obj.Addr{Type: obj.TYPE_REG, Reg: r} }
func constant(n int64) obj.Addr { return obj.Addr{Type: obj.TYPE_CONST, Offset: n} }

func memory(base int16, offset int32) obj.Addr {
	return obj.Addr{Type: obj.TYPE_MEM, Reg: base, Offset: int64(offset)}
}

// byClass picks the form of an instruction for a Single or a Double.
func byClass(class Class, single, double obj.As) obj.As {
	if class == Single {
		return single
	}
	return double
}

// install puts machine code in executable memory, which lasts as long as its owner.
func install(owner *Code, text []byte) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, len(text), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	runtime.AddCleanup(owner, func(pages []byte) { _ = unix.Munmap(pages) }, pages)
	copy(pages, text)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return pages, nil
}

// resume loads a Thread's registers, runs its code to an exit, saves them, and returns the exit's id.
//
//go:noescape
func resume(t *Thread) int
