//go:build amd64 && (linux || darwin)

package jit

import (
	"math"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"
)

var architecture = &x86.Linkamd64

// The registers. resume_amd64.s has the same lists.
var (
	intRegisters = [...]int16{
		x86.REG_BX, x86.REG_SI, x86.REG_DI, x86.REG_BP, x86.REG_R8, x86.REG_R9, x86.REG_R10, x86.REG_R11,
		x86.REG_R12, x86.REG_R13, x86.REG_R15,
	}
	floatRegisters = [...]int16{
		x86.REG_X0, x86.REG_X1, x86.REG_X2, x86.REG_X3, x86.REG_X4, x86.REG_X5, x86.REG_X6, x86.REG_X7,
		x86.REG_X8, x86.REG_X9, x86.REG_X10, x86.REG_X11, x86.REG_X12,
	}
	intScratch   = [...]int16{x86.REG_AX, x86.REG_CX, x86.REG_DX}
	floatScratch = [...]int16{x86.REG_X13, x86.REG_X14, x86.REG_X15}
)

const frameRegister = x86.REG_R14

func cpuid(leaf uint32) (bx, cx uint32)
func enabledState() uint32

// Supported reports whether this processor and system can run the code. That takes AVX, FMA, F16C,
// BMI1 and LZCNT, which came together in 2013.
func Supported() bool { return hasFeatures() }

var hasFeatures = sync.OnceValue(func() bool {
	const fma, osxsave, avx, f16c, bmi1, lzcnt, vectorState = 1 << 12, 1 << 27, 1 << 28, 1 << 29, 1 << 3, 1 << 5, 6
	if _, basic := cpuid(1); ^basic&(fma|osxsave|avx|f16c) != 0 {
		return false
	}
	structured, _ := cpuid(7)
	_, extended := cpuid(0x80000001)
	return structured&bmi1 != 0 && extended&lzcnt != 0 && enabledState()&vectorState == vectorState
})

var none obj.Addr

func wordMove(class Class) obj.As {
	if class == Int {
		return x86.AMOVQ
	}
	return x86.AVMOVSD
}

func (a *assembler) copyRegister(to, from int16, class Class) {
	if class == Int {
		a.add(x86.AMOVQ, register(from), register(to))
	} else {
		a.add(x86.AVMOVAPS, register(from), register(to))
	}
}

// cross moves bits between an integer register and a float one.
func (a *assembler) cross(to int16, toClass Class, from int16, fromClass Class) {
	a.add(byClass(max(toClass, fromClass), x86.AVMOVD, x86.AVMOVQ), register(from), register(to))
}

func (a *assembler) exit(id int32) {
	a.add(x86.AMOVL, constant(int64(id)), register(x86.REG_AX))
	a.add(obj.ARET, none, none)
}

// A call and a return are the processor's own, so that it predicts them; but the address is kept in
// the frame, and nothing stays on Go's stack.

func (a *assembler) saveReturnAddress() {
	a.add(x86.APOPQ, none, memory(frameRegister, 8*returnAddressWord))
}

func (a *assembler) ret() {
	a.add(x86.APUSHQ, memory(frameRegister, 8*returnAddressWord), none)
	a.add(obj.ARET, none, none)
}

func (a *assembler) call(address int16) {
	a.add(x86.AADDQ, constant(8*int64(a.frameWords)), register(frameRegister))
	a.add(obj.ACALL, none, register(address))
	a.add(x86.ASUBQ, constant(8*int64(a.frameWords)), register(frameRegister))
}

// operand returns a variable as an instruction's first operand, which may be in memory or a small
// integer. Any other constant goes in scratch register 1.
func (a *assembler) operand(v Var) obj.Addr {
	switch p := &a.places[v]; {
	case p.isConst && p.class == Int && int64(p.bits) == int64(int32(p.bits)):
		return constant(int64(p.bits))
	case !p.isConst && p.register == inMemory:
		return memory(frameRegister, 8*p.home)
	}
	return register(a.source(v, 1))
}

// stored is like operand, but never a constant.
func (a *assembler) stored(v Var) obj.Addr {
	if a.places[v].isConst {
		return register(a.source(v, 1))
	}
	return a.operand(v)
}

var (
	twoOperand = [...]obj.As{Add: x86.AADDQ, Sub: x86.ASUBQ, Mul: x86.AIMULQ, And: x86.AANDQ, Or: x86.AORQ, Xor: x86.AXORQ}
	shifts     = [...]obj.As{ShiftLeft: x86.ASHLQ, ShiftRight: x86.ASHRQ, ShiftRightSigned: x86.ASARQ}
	oneOperand = [...]obj.As{
		LeadingZeros: x86.ALZCNTQ, TrailingZeros: x86.ATZCNTQ,
		SignExtend8: x86.AMOVBQSX, SignExtend16: x86.AMOVWQSX, SignExtend32: x86.AMOVLQSX,
	}
	loads  = [...]obj.As{1: x86.AMOVBQZX, 2: x86.AMOVWQZX, 4: x86.AMOVL, 8: x86.AMOVQ}
	stores = [...]obj.As{1: x86.AMOVB, 2: x86.AMOVW, 4: x86.AMOVL, 8: x86.AMOVQ}

	// For each condition, the jump, the conditional move and the setting of a byte.
	conditions = [...][3]obj.As{
		Equal: {x86.AJEQ, x86.ACMOVQEQ, x86.ASETEQ}, NotEqual: {x86.AJNE, x86.ACMOVQNE, x86.ASETNE},
		Less: {x86.AJLT, x86.ACMOVQLT, x86.ASETLT}, GreaterOrEqual: {x86.AJGE, x86.ACMOVQGE, x86.ASETGE},
		LessOrEqual: {x86.AJLE, x86.ACMOVQLE, x86.ASETLE}, Greater: {x86.AJGT, x86.ACMOVQGT, x86.ASETGT},
		Below: {x86.AJCS, x86.ACMOVQCS, x86.ASETCS}, AboveOrEqual: {x86.AJCC, x86.ACMOVQCC, x86.ASETCC},
		BelowOrEqual: {x86.AJLS, x86.ACMOVQLS, x86.ASETLS}, Above: {x86.AJHI, x86.ACMOVQHI, x86.ASETHI},
		Unordered: {x86.AJPS, x86.ACMOVQPS, x86.ASETPS}, ordered: {x86.AJPC, x86.ACMOVQPC, x86.ASETPC},
	}
)

func (in *instruction) condition() [3]obj.As {
	if in.onFloats && in.cond >= Less && in.cond <= Greater { // they set the flags as unsigned integers do
		return conditions[in.cond-Less+Below]
	}
	return conditions[in.cond]
}

func (a *assembler) compute(in *instruction) {
	switch in.op {
	case Add, Sub, Mul, And, Or, Xor:
		if !a.shortForm(in) {
			a.arithmetic(in.op, in)
		}
	case jumpOnOverflow:
		a.arithmetic(in.checked, in)
		a.jump(x86.AJOS, in.label)
	case ShiftLeft, ShiftRight, ShiftRightSigned:
		amount := constant(int64(a.places[in.b].bits & 63))
		if !a.places[in.b].isConst {
			amount = register(x86.REG_CX)
			a.moveTo(x86.REG_CX, in.b)
		}
		r := a.target(in.dst)
		a.moveTo(r, in.a)
		a.add(shifts[in.op], amount, register(r))
		a.commit(in.dst, r)
	case Div, DivSigned, Rem, RemSigned, MulHigh, MulHighSigned:
		a.doubleWidth(in)
	case LeadingZeros, TrailingZeros, SignExtend8, SignExtend16, SignExtend32:
		a.add(oneOperand[in.op], a.stored(in.a), register(a.target(in.dst)))
		a.commit(in.dst, a.target(in.dst))
	case load:
		a.add(a.access(loads[in.size], in.dst), memory(a.source(in.a, 0), in.number), register(a.target(in.dst)))
		a.commit(in.dst, a.target(in.dst))
	case store:
		a.add(a.access(stores[in.size], in.b), register(a.source(in.b, 1)), memory(a.source(in.a, 0), in.number))
	case compare:
		if class := a.places[in.a].class; class != Int {
			a.add(byClass(class, x86.AVUCOMISS, x86.AVUCOMISD), a.operand(in.b), register(a.source(in.a, 0)))
		} else {
			a.add(x86.ACMPQ, register(a.source(in.a, 0)), a.operand(in.b))
		}
	case test:
		a.add(x86.ATESTQ, a.operand(in.b), register(a.source(in.a, 0)))
	case jumpIf:
		a.jump(in.condition()[0], in.label)
	case choose:
		a.choose(in)
	case needRoom:
		a.loadWord(x86.REG_AX, Int, roomWord)
		a.add(x86.ASUBQ, constant(int64(a.frameWords)), register(x86.REG_AX))
		a.add(x86.ACMPQ, register(x86.REG_AX), constant(maxFrameWords))
		a.jump(x86.AJLT, in.label)
		a.storeWord(a.frameWords+roomWord, x86.REG_AX, Int)
	default:
		a.float(in)
	}
}

// access returns the instruction that loads or stores a variable, given the one for an integer.
func (a *assembler) access(integer obj.As, v Var) obj.As {
	if class := a.places[v].class; class != Int {
		return byClass(class, x86.AVMOVSS, x86.AVMOVSD)
	}
	return integer
}

// shortForm emits an operation in one instruction where the usual way takes two, and reports whether it did.
func (a *assembler) shortForm(in *instruction) bool {
	r, x, y := a.target(in.dst), a.register(in.a), &a.places[in.b]
	switch {
	case in.op == And && y.isConst && y.bits == math.MaxUint32:
		a.add(x86.AMOVL, a.stored(in.a), register(r))
	case in.op != Add || x == 0 || x == r:
		return false
	case y.isConst && int64(y.bits) == int64(int32(y.bits)):
		a.add(x86.ALEAQ, memory(x, int32(y.bits)), register(r))
	case a.register(in.b) != 0:
		a.add(x86.ALEAQ, obj.Addr{Type: obj.TYPE_MEM, Reg: x, Index: a.register(in.b), Scale: 1}, register(r))
	default:
		return false
	}
	a.commit(in.dst, r)
	return true
}

// arithmetic emits an operation whose instruction overwrites one of its operands.
func (a *assembler) arithmetic(op Op, in *instruction) {
	x, y, r := in.a, in.b, a.target(in.dst)
	if op != Sub && (a.places[x].isConst || a.register(y) == r) {
		x, y = y, x
	}
	if a.register(y) == r && x != y {
		r = x86.REG_AX
	}
	a.moveTo(r, x)
	a.add(twoOperand[op], a.operand(y), register(r))
	a.commit(in.dst, r)
}

// doubleWidth emits an operation whose instruction works in DX and AX.
func (a *assembler) doubleWidth(in *instruction) {
	a.moveTo(x86.REG_AX, in.a)
	by := a.stored(in.b)
	switch in.op {
	case Div, Rem:
		a.add(x86.AXORL, register(x86.REG_DX), register(x86.REG_DX))
		a.add(x86.ADIVQ, by, none)
	case DivSigned, RemSigned:
		a.add(x86.ACQO, none, none)
		a.add(x86.AIDIVQ, by, none)
	case MulHigh:
		a.add(x86.AMULQ, by, none)
	default:
		a.add(x86.AIMULQ, by, none)
	}
	if in.op == Div || in.op == DivSigned {
		a.commit(in.dst, x86.REG_AX)
	} else {
		a.commit(in.dst, x86.REG_DX)
	}
}

func (a *assembler) choose(in *instruction) {
	r, yes, no := a.target(in.dst), &a.places[in.a], &a.places[in.b]
	if yes.isConst && yes.bits == 1 && no.isConst && no.bits == 0 {
		a.loadConst(x86.REG_AX, 0)
		a.add(in.condition()[2], none, register(x86.REG_AX))
		a.commit(in.dst, x86.REG_AX)
		return
	}
	if a.register(in.a) == r {
		r = x86.REG_AX
	}
	a.moveTo(r, in.b)
	a.add(in.condition()[1], a.stored(in.a), register(r))
	a.commit(in.dst, r)
}

// For each operation, the instruction for a Single and for a Double operand.
var floatForms = [...][2]obj.As{
	FloatAdd: {x86.AVADDSS, x86.AVADDSD}, FloatSub: {x86.AVSUBSS, x86.AVSUBSD},
	FloatMul: {x86.AVMULSS, x86.AVMULSD}, FloatDiv: {x86.AVDIVSS, x86.AVDIVSD},
	Sqrt:  {x86.AVSQRTSS, x86.AVSQRTSD},
	Floor: {x86.AVROUNDSS, x86.AVROUNDSD}, Ceil: {x86.AVROUNDSS, x86.AVROUNDSD},
	Trunc: {x86.AVROUNDSS, x86.AVROUNDSD}, RoundEven: {x86.AVROUNDSS, x86.AVROUNDSD},
	FloatToInt:     {x86.AVCVTTSS2SIQ, x86.AVCVTTSD2SIQ},
	SingleToDouble: {x86.AVCVTSS2SD}, DoubleToSingle: {1: x86.AVCVTSD2SS},
	IntToSingle: {1: x86.AVCVTSI2SSQ}, IntToDouble: {1: x86.AVCVTSI2SDQ},
	HalfToSingle: {1: x86.AVCVTPH2PS}, SingleToHalf: {x86.AVCVTPS2PH},
	fusedMultiplyAdd: {x86.AVFMADD231SS, x86.AVFMADD231SD},
}

// The immediate operand of a rounding.
var roundings = [...]int64{RoundEven: 0, Floor: 1, Ceil: 2, Trunc: 3}

// addWith is add for an instruction with two sources.
func (a *assembler) addWith(as obj.As, from, second, to obj.Addr) {
	a.add(as, from, to).RestArgs = []obj.Addr{second}
}

func (a *assembler) float(in *instruction) {
	as, r := byClass(a.places[in.a].class, floatForms[in.op][0], floatForms[in.op][1]), a.target(in.dst)
	x, spare := register(a.source(in.a, 0)), register(floatScratch[2])
	switch in.op {
	case FloatAdd, FloatSub, FloatMul, FloatDiv:
		a.addWith(as, a.operand(in.b), x, register(r))
	case Sqrt, SingleToDouble, DoubleToSingle:
		a.addWith(as, x, x, register(r))
	case Floor, Ceil, Trunc, RoundEven:
		a.add(as, constant(roundings[in.op]), register(r)).RestArgs = []obj.Addr{x, x}
	case IntToSingle, IntToDouble:
		a.addWith(x86.AVXORPS, spare, spare, spare) // so as not to wait for its last value
		a.addWith(as, x, spare, register(r))
	case FloatToInt:
		a.add(as, x, register(r))
	case HalfToSingle:
		a.add(x86.AVMOVD, x, spare)
		a.add(as, spare, register(r))
	case SingleToHalf:
		a.addWith(as, constant(0), x, spare)
		a.add(x86.AVMOVD, spare, register(r))
		a.add(x86.AMOVWQZX, register(r), register(r))
	case fusedMultiplyAdd:
		r = spare.Reg
		a.moveTo(r, in.c)
		a.addWith(as, a.operand(in.b), x, spare)
	}
	a.commit(in.dst, r)
}
