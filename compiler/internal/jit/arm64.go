//go:build arm64 && (linux || darwin)

package jit

import (
	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/arm64"
)

var architecture = &arm64.Linkarm64

// The registers. resume_arm64.s has the same lists.
var (
	intRegisters = [...]int16{
		arm64.REG_R0, arm64.REG_R1, arm64.REG_R2, arm64.REG_R3, arm64.REG_R4, arm64.REG_R5, arm64.REG_R6, arm64.REG_R7,
		arm64.REG_R8, arm64.REG_R9, arm64.REG_R10, arm64.REG_R11, arm64.REG_R12, arm64.REG_R13, arm64.REG_R14, arm64.REG_R15,
	}
	floatRegisters = [...]int16{
		arm64.REG_F0, arm64.REG_F1, arm64.REG_F2, arm64.REG_F3, arm64.REG_F4, arm64.REG_F5, arm64.REG_F6, arm64.REG_F7,
		arm64.REG_F8, arm64.REG_F9, arm64.REG_F10, arm64.REG_F11, arm64.REG_F12, arm64.REG_F13, arm64.REG_F14, arm64.REG_F15,
	}
	intScratch   = [...]int16{arm64.REG_R19, arm64.REG_R20, arm64.REG_R21}
	floatScratch = [...]int16{arm64.REG_F16, arm64.REG_F17, arm64.REG_F18}
)

const (
	frameRegister = arm64.REG_R25
	exitRegister  = arm64.REG_R26 // where Go goes on
)

// Supported reports whether this processor and system can run the code.
func Supported() bool { return true }

var none obj.Addr

func wordMove(class Class) obj.As {
	if class == Int {
		return arm64.AMOVD
	}
	return arm64.AFMOVD
}

func (a *assembler) copyRegister(to, from int16, class Class) {
	a.add(wordMove(class), register(from), register(to))
}

// cross moves bits between an integer register and a float one.
func (a *assembler) cross(to int16, toClass Class, from int16, fromClass Class) {
	a.add(byClass(max(toClass, fromClass), arm64.AFMOVS, arm64.AFMOVD), register(from), register(to))
}

func (a *assembler) exit(id int32) {
	a.loadConst(intScratch[0], uint64(id))
	a.add(obj.ARET, none, memory(exitRegister, 0))
}

func (a *assembler) saveReturnAddress() { a.storeWord(returnAddressWord, arm64.REGLINK, Int) }

func (a *assembler) ret() {
	a.loadWord(arm64.REGLINK, Int, returnAddressWord)
	a.add(obj.ARET, none, memory(arm64.REGLINK, 0))
}

func (a *assembler) call(address int16) {
	a.add(arm64.AADD, constant(8*int64(a.frameWords)), register(frameRegister))
	a.add(obj.ACALL, none, memory(address, 0))
	a.add(arm64.ASUB, constant(8*int64(a.frameWords)), register(frameRegister))
}

// three appends an instruction that sets a register from another and an operand.
func (a *assembler) three(as obj.As, to, first int16, second obj.Addr) *obj.Prog {
	p := a.add(as, second, register(to))
	p.Reg = first
	return p
}

// operand returns a variable as a second operand: a positive constant below a limit, or a register.
func (a *assembler) operand(v Var, limit uint64) obj.Addr {
	if p := &a.places[v]; p.isConst && p.class == Int && p.bits > 0 && p.bits < limit {
		return constant(int64(p.bits))
	}
	return register(a.source(v, 1))
}

const immediateLimit = 1 << 12 // of an addition or a comparison

var (
	integerForms = [...]obj.As{
		Add: arm64.AADD, Sub: arm64.ASUB, Mul: arm64.AMUL, And: arm64.AAND, Or: arm64.AORR, Xor: arm64.AEOR,
		ShiftLeft: arm64.ALSL, ShiftRight: arm64.ALSR, ShiftRightSigned: arm64.AASR,
		Div: arm64.AUDIV, DivSigned: arm64.ASDIV, Rem: arm64.AUDIV, RemSigned: arm64.ASDIV,
		MulHigh: arm64.AUMULH, MulHighSigned: arm64.ASMULH, LeadingZeros: arm64.ACLZ, TrailingZeros: arm64.ARBIT,
		SignExtend8: arm64.AMOVB, SignExtend16: arm64.AMOVH, SignExtend32: arm64.AMOVW,
	}
	accesses = [...]obj.As{1: arm64.AMOVBU, 2: arm64.AMOVHU, 4: arm64.AMOVWU, 8: arm64.AMOVD}

	conditions = [...]struct {
		branch obj.As
		code   int16
	}{
		Equal: {arm64.ABEQ, arm64.COND_EQ}, NotEqual: {arm64.ABNE, arm64.COND_NE},
		Less: {arm64.ABLT, arm64.COND_LT}, GreaterOrEqual: {arm64.ABGE, arm64.COND_GE},
		LessOrEqual: {arm64.ABLE, arm64.COND_LE}, Greater: {arm64.ABGT, arm64.COND_GT},
		Below: {arm64.ABLO, arm64.COND_LO}, AboveOrEqual: {arm64.ABHS, arm64.COND_HS},
		BelowOrEqual: {arm64.ABLS, arm64.COND_LS}, Above: {arm64.ABHI, arm64.COND_HI},
		Unordered: {arm64.ABVS, arm64.COND_VS}, ordered: {arm64.ABVC, arm64.COND_VC},
	}
)

func (a *assembler) compute(in *instruction) {
	switch in.op {
	case store:
		a.add(a.access(in, in.b), register(a.source(in.b, 1)), memory(a.source(in.a, 0), in.number))
	case compare:
		as := arm64.ACMP
		if class := a.places[in.a].class; class != Int {
			as = byClass(class, arm64.AFCMPS, arm64.AFCMPD)
		}
		first := a.source(in.a, 0)
		a.add(as, a.operand(in.b, immediateLimit), none).Reg = first
	case test:
		first := a.source(in.a, 0)
		a.add(arm64.ATST, a.operand(in.b, 0), none).Reg = first
	case jumpIf:
		a.jump(conditions[in.cond].branch, in.label)
	case jumpOnOverflow:
		a.checked(in)
	case needRoom:
		room := intScratch[0]
		a.loadWord(room, Int, roomWord)
		a.add(arm64.ASUB, constant(int64(a.frameWords)), register(room))
		a.add(arm64.ACMP, constant(maxFrameWords), none).Reg = room
		a.jump(arm64.ABLT, in.label)
		a.storeWord(a.frameWords+roomWord, room, Int)
	default:
		r := a.target(in.dst)
		a.result(in, r, a.source(in.a, 0))
		a.commit(in.dst, r)
	}
}

// result emits an operation that only sets the register r. Its first operand is in x.
func (a *assembler) result(in *instruction, r, x int16) {
	switch in.op {
	case Add, Sub:
		a.three(integerForms[in.op], r, x, a.operand(in.b, immediateLimit))
	case ShiftLeft, ShiftRight, ShiftRightSigned:
		a.three(integerForms[in.op], r, x, a.operand(in.b, 64))
	case Mul, And, Or, Xor, Div, DivSigned, MulHigh, MulHighSigned:
		a.three(integerForms[in.op], r, x, a.operand(in.b, 0))
	case Rem, RemSigned:
		y, quotient := a.operand(in.b, 0), intScratch[2]
		a.three(integerForms[in.op], quotient, x, y)
		a.three(arm64.AMUL, quotient, quotient, y)
		a.three(arm64.ASUB, r, x, register(quotient))
	case LeadingZeros, SignExtend8, SignExtend16, SignExtend32:
		a.add(integerForms[in.op], register(x), register(r))
	case TrailingZeros:
		a.add(integerForms[in.op], register(x), register(r))
		a.add(arm64.ACLZ, register(r), register(r))
	case load:
		a.add(a.access(in, in.dst), memory(x, in.number), register(r))
	case choose:
		no := a.operand(in.b, 0)
		a.three(arm64.ACSEL, r, x, register(conditions[in.cond].code)).RestArgs = []obj.Addr{no}
	default:
		a.float(in, r, x)
	}
}

// access returns the instruction that loads or stores a variable.
func (a *assembler) access(in *instruction, v Var) obj.As {
	if class := a.places[v].class; class != Int {
		return byClass(class, arm64.AFMOVS, arm64.AFMOVD)
	}
	return accesses[in.size]
}

func (a *assembler) checked(in *instruction) {
	r, x, y := a.target(in.dst), a.source(in.a, 0), a.operand(in.b, 0)
	overflowed := arm64.ABVS
	switch in.checked {
	case Add:
		a.three(arm64.AADDS, r, x, y)
	case Sub:
		a.three(arm64.ASUBS, r, x, y)
	default: // the high half must be all copies of the low half's sign
		high, sign := intScratch[2], intScratch[1]
		a.three(arm64.ASMULH, high, x, y)
		a.three(arm64.AMUL, r, x, y)
		a.three(arm64.AASR, sign, r, constant(63))
		a.add(arm64.ACMP, register(sign), none).Reg = high
		overflowed = arm64.ABNE
	}
	a.commit(in.dst, r)
	a.jump(overflowed, in.label)
}

// For each operation, the instruction for a Single and for any other operand.
var floatForms = [...][2]obj.As{
	FloatAdd: {arm64.AFADDS, arm64.AFADDD}, FloatSub: {arm64.AFSUBS, arm64.AFSUBD},
	FloatMul: {arm64.AFMULS, arm64.AFMULD}, FloatDiv: {arm64.AFDIVS, arm64.AFDIVD},
	Sqrt:  {arm64.AFSQRTS, arm64.AFSQRTD},
	Floor: {arm64.AFRINTMS, arm64.AFRINTMD}, Ceil: {arm64.AFRINTPS, arm64.AFRINTPD},
	Trunc: {arm64.AFRINTZS, arm64.AFRINTZD}, RoundEven: {arm64.AFRINTNS, arm64.AFRINTND},
	FloatToInt:     {arm64.AFCVTZSS, arm64.AFCVTZSD},
	SingleToDouble: {arm64.AFCVTSD}, DoubleToSingle: {1: arm64.AFCVTDS},
	IntToSingle: {1: arm64.ASCVTFS}, IntToDouble: {1: arm64.ASCVTFD},
	HalfToSingle: {1: arm64.AFCVTHS}, SingleToHalf: {arm64.AFCVTSH},
	fusedMultiplyAdd: {arm64.AFMADDS, arm64.AFMADDD},
}

func (a *assembler) float(in *instruction, r, x int16) {
	as, spare := byClass(a.places[in.a].class, floatForms[in.op][0], floatForms[in.op][1]), floatScratch[2]
	switch in.op {
	case FloatAdd, FloatSub, FloatMul, FloatDiv:
		a.three(as, r, x, a.operand(in.b, 0))
	case HalfToSingle:
		a.cross(spare, Single, x, Int)
		a.add(as, register(spare), register(r))
	case SingleToHalf:
		a.add(as, register(x), register(spare))
		a.cross(r, Int, spare, Single)
	case fusedMultiplyAdd:
		y, addend := a.operand(in.b, 0), a.source(in.c, 2)
		a.three(as, r, addend, y).RestArgs = []obj.Addr{register(x)}
	default:
		a.add(as, register(x), register(r))
	}
}
