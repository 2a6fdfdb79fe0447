package llvm

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// intrinsicMeanings has the intrinsics that can run, by name.
func intrinsicMeanings() map[string]ir.Meaning {
	meanings := map[string]ir.Meaning{
		"powi":       scaled(num.PowI),
		"ldexp":      scaled(num.Ldexp),
		"lround":     roundsToInt(num.Round),
		"llround":    roundsToInt(num.Round),
		"lrint":      roundsToInt(num.RoundEven),
		"llrint":     roundsToInt(num.RoundEven),
		"scmp":       threeWay(true),
		"ucmp":       threeWay(false),
		"sincos":     only(hasMachineOperands, interp.Do(sinCos)),
		"is.fpclass": only(gives(ir.IsInt), elementwise(interp.Elementwise{Kernel: classify})),

		"experimental.constrained.fptrunc": constrainedCast(),
		"experimental.constrained.fpext":   constrainedCast(),

		"assume":          interp.Assertion(func(x interp.Step) { x.Undefined("an assumption is false") }),
		"is.constant":     interp.Do(func(x interp.Step) { x.Out(0, interp.FromBool(x.Op.Operand(0).Constant() != nil)) }),
		"vscale":          only(givesScalar, interp.Do(func(x interp.Step) { x.OutInt(0, x.VScale()) })),
		"ptrmask":         elementwise(interp.IntBinary(num.And)),
		"stacksave":       only(givesScalar, interp.Do(func(x interp.Step) { x.OutInt(0, int64(x.StackMark())) })),
		"stackrestore":    interp.Do(func(x interp.Step) { x.Unwind(int(x.Defined(0).Bits)) }),
		"invariant.start": interp.Do(func(x interp.Step) { x.Out(0, interp.Value{}) }),
	}
	addKernels(meanings)
	addVectorMeanings(meanings)
	each := func(names string, meaning ir.Meaning) {
		for name := range strings.FieldsSeq(names) {
			meanings[name] = meaning
		}
	}
	each("memcpy memcpy.inline memmove", interp.Do(copyMemory))
	each("memset memset.inline", interp.Do(func(x interp.Step) {
		if n := transferLength(x); n != 0 {
			x.Fill(x.Defined(0).Bits, x.In(1), n)
		}
	}))
	each("trap debugtrap ubsantrap", interp.Do(func(x interp.Step) { x.Stop(interp.Aborted, "the program trapped") }))
	each(`prefetch lifetime.start lifetime.end invariant.end experimental.noalias.scope.decl var.annotation
		dbg.declare dbg.value dbg.label`, doNothing)
	each(`expect expect.with.probability ssa.copy launder.invariant.group strip.invariant.group threadlocal.address
		annotation ptr.annotation`, only(keepsType, identity))
	return meanings
}

func addKernels(meanings map[string]ir.Meaning) {
	addAll(meanings, interp.FloatUnary, map[string]*num.FloatUnary{
		"acos": num.Acos, "asin": num.Asin, "atan": num.Atan, "ceil": num.Ceil, "cos": num.Cos, "cosh": num.Cosh, "exp": num.Exp,
		"exp10": num.Exp10, "exp2": num.Exp2, "fabs": num.FAbs, "floor": num.Floor, "log": num.Log, "log10": num.Log10,
		"log2": num.Log2, "nearbyint": num.RoundEven, "rint": num.RoundEven, "round": num.Round, "roundeven": num.RoundEven,
		"sin": num.Sin, "sinh": num.Sinh, "sqrt": num.Sqrt, "tan": num.Tan, "tanh": num.Tanh, "trunc": num.FTrunc,
	})
	addAll(meanings, interp.FloatBinary, map[string]*num.FloatBinary{
		"atan2": num.Atan2, "copysign": num.CopySign, "pow": num.Pow,
		"maximum": num.Maximum, "minimum": num.Minimum, "maxnum": num.MaxNum, "minnum": num.MinNum,
	})
	addAll(meanings, interp.FloatTernary, map[string]*num.FloatTernary{"fma": num.FMA, "fmuladd": num.FMA})
	addAll(meanings, interp.IntUnary, map[string]*num.IntUnary{
		"abs": num.Abs, "ctlz": num.LeadingZeros, "cttz": num.TrailingZeros, "ctpop": num.PopCount, "bitreverse": num.BitReverse,
	})
	meanings["bswap"] = only(gives(func(t ir.Type) bool { return ir.BitWidth(t)%16 == 0 }), interp.IntUnary(num.ByteSwap))
	addAll(meanings, interp.IntBinary, map[string]*num.IntBinary{
		"smax": num.SMax, "smin": num.SMin, "umax": num.UMax, "umin": num.UMin, "sadd.sat": num.SAddSat, "ssub.sat": num.SSubSat,
		"sshl.sat": num.SShlSat, "uadd.sat": num.UAddSat, "usub.sat": num.USubSat, "ushl.sat": num.UShlSat,
	})
	addAll(meanings, interp.IntTernary, map[string]*num.IntTernary{"fshl": num.FunnelShl, "fshr": num.FunnelShr})
	for name, kernel := range map[string]*num.IntBinary{"add": num.Add, "sub": num.Sub, "mul": num.Mul} {
		meanings["s"+name+".with.overflow"], meanings["u"+name+".with.overflow"] = withOverflow(kernel, true), withOverflow(kernel, false)
	}
}

func addAll[K any](meanings map[string]ir.Meaning, meaning func(K) interp.Elementwise, kernels map[string]K) {
	for name, kernel := range kernels {
		meanings[name] = interp.PerOp(func(op *ir.Op) ir.Meaning { return only(keepsType, elementwise(meaning(kernel))) })
	}
}

// An intrinsic's result may have any type, and only LLVM checks it. These say what can run.

func keepsType(op *ir.Op) bool { return op.Type() == op.Operand(0).Type() }

func givesScalar(op *ir.Op) bool { return isMachineScalar(op.Type()) }

func gives(elem func(ir.Type) bool) func(*ir.Op) bool {
	return func(op *ir.Op) bool { return elem(ir.ElemOrSelf(op.Type())) }
}

func hasMachineOperands(op *ir.Op) bool {
	return !slices.ContainsFunc(op.OperandTypes(), func(t ir.Type) bool { return !isMachineScalar(ir.ElemOrSelf(t)) })
}

func formatOf(v *ir.Value) num.Format { return ir.FloatFormat(v.Type()) }

// scaled is the meaning of a function of floats and one scalar integer.
func scaled(compute func(x num.Float, n num.Int) num.Float) ir.Meaning {
	return only(keepsType, only(hasMachineOperands, interp.Do(func(x interp.Step) {
		format, width := formatOf(x.Op.Operand(0)), x.Width(x.Op.Operand(1).Type())
		x.Out(0, lanewise(x, x.Op.Type(), func(in []interp.Value) interp.Value {
			return interp.FromBits(compute(in[0].Float(format), in[1].Int(width)).Bits())
		}))
	})))
}

func roundsToInt(round *num.FloatUnary) ir.Meaning {
	return only(gives(ir.IsInt), elementwise(interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
		return interp.Kernel{Eval: func(in, out []num.Int) (fault num.Fault) {
			out[0], fault = num.FPToSI.Eval(round.Eval(num.FromBits(s.InFormat(0), in[0])), s.OutWidth(0))
			return fault
		}}
	}}))
}

func threeWay(signed bool) ir.Meaning {
	return elementwise(interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
		return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
			out[0] = num.NewInt(s.OutWidth(0), int64(in[0].Cmp(in[1], signed)))
			return num.OK
		}}
	}})
}

// classify tests a float against a mask. Its bits are for the signaling and the quiet NaNs, and
// then for eight classes in order from minus to plus infinity.
func classify(s interp.Site) interp.Kernel {
	format, mask := s.InFormat(0), s.Int("bit")
	return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
		x := num.FromBits(format, in[0])
		class := 6 + slices.Index([]bool{x.IsZero(), x.IsSubnormal(), x.IsNormal(), true}, true)
		switch {
		case x.IsSignaling():
			class = 0
		case x.IsNaN():
			class = 1
		case x.IsNegative():
			class = 11 - class
		}
		out[0] = num.NewInt(s.OutWidth(0), mask>>class&1)
		return num.OK
	}}
}

func constrainedCast() ir.Meaning {
	betweenFloats := func(op *ir.Op) bool { return floats.Match(op.Operand(0).Type()) && floats.Match(op.Type()) }
	return only(betweenFloats, elementwise(interp.Elementwise{Kernel: func(s interp.Site) interp.Kernel {
		mode := num.NearestEven // also for "dynamic", as no program can change the mode
		modes := []num.Rounding{num.TowardZero, num.NearestEven, num.Upward, num.Downward, num.NearestAway}
		if n, ok := ir.IntValue(s.FindAttr("roundingmode")); ok && n < int64(len(modes)) {
			mode = modes[n]
		}
		return interp.Kernel{Eval: func(in, out []num.Int) num.Fault {
			converted, _ := num.FromBits(s.InFormat(0), in[0]).Convert(s.OutFormat(), mode)
			out[0] = converted.Bits()
			return num.OK
		}}
	}}))
}

func sinCos(x interp.Step) {
	operand := x.Op.Operand(0)
	apply := func(kernel *num.FloatUnary) interp.Value {
		return lanewise(x, operand.Type(), func(in []interp.Value) interp.Value {
			return interp.FromBits(kernel.Eval(in[0].Float(formatOf(operand))).Bits())
		})
	}
	x.Out(0, interp.Fields(apply(num.Sin), apply(num.Cos)))
}

func withOverflow(kernel *num.IntBinary, signed bool) ir.Meaning {
	return only(func(op *ir.Op) bool {
		t := op.Operand(0).Type()
		return t == op.Operand(1).Type() && isPair(op.Type(), t, ir.I1SameShape(t))
	}, interp.Do(func(x interp.Step) {
		t := x.Op.Operand(0).Type()
		part := func(i int) interp.Value {
			return lanewise(x, t, func(in []interp.Value) interp.Value {
				value, overflow := kernel.Overflows(in[0].Int(x.Width(t)), in[1].Int(x.Width(t)), signed)
				return [...]interp.Value{interp.FromBits(value), interp.FromBool(overflow)}[i]
			})
		}
		x.Out(0, interp.Fields(part(0), part(1)))
	}))
}

// transferLength returns how many bytes a memcpy or one of its kin writes.
func transferLength(x interp.Step) int64 {
	if length := ir.FindAttrAs[*ir.IntAttr](x.Op, "len"); length != nil {
		return length.Value.Resize(64, false).Int64()
	}
	return x.Defined(2).Int(x.Width(x.Op.Operand(2).Type())).Resize(64, false).Int64()
}

func copyMemory(x interp.Step) {
	n := transferLength(x)
	if n == 0 {
		return
	}
	to, from := x.Defined(0).Bits, x.Defined(1).Bits
	x.Copy(to, from, n)
	if to != from && max(to, from)-min(to, from) < uint64(n) && x.Op.Name() != IntrinsicPrefix+"memmove" {
		x.Undefined("the two ranges of a memcpy overlap")
	}
}
