package llvm

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

var (
	updatable = ir.AnyOf("", float, pointer, ir.AnySignlessInt,
		constraint("LLVM dialect-compatible fixed-length vector type", func(t ir.Type) bool { return isVector(t) && !ir.IsScalable(t) }))
	exchangeable = ir.AnyOf("", ir.AnySignlessInt, pointer)
	atomicSlots  = slices.Concat([]ir.AttrSlot{scopeSlot, alignmentSlot, ir.Optional("volatile_", ir.UnitKind)}, aliasingSlots)
)

// AtomicRMW combines a value with one in memory, and gives the old one.
var AtomicRMW = &ir.OpDef{
	Name:     "llvm.atomicrmw",
	Operands: []ir.Slot{ir.One("ptr", pointer), ir.One("val", updatable)},
	Results:  result(updatable),
	Attrs:    append([]ir.AttrSlot{ir.Required("bin_op", AtomicOps.Kind()), ir.Required("ordering", Ordering.Kind())}, atomicSlots...),
	Rules:    []ir.TypeRule{ir.Derived("result #0 and operand #1 have the same type", "val", "res", nil)},
	Format: "(`volatile` $volatile_^)? $bin_op $ptr `,` $val " + scopeFormat +
		"$ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
	Verify: verifyAtomicRMW,
	Eval:   only(func(op *ir.Op) bool { return ir.ElemOrSelf(op.Type()) != PPCFP128 }, interp.Prepare(prepareAtomicRMW)),
}

// CmpXchg replaces a value in memory if it is the expected one. It gives the old value and whether
// that was so.
var CmpXchg = &ir.OpDef{
	Name:     "llvm.cmpxchg",
	Operands: []ir.Slot{ir.One("ptr", pointer), ir.One("cmp", exchangeable), ir.One("val", exchangeable)},
	Results:  result(constraint("LLVM structure type", func(t ir.Type) bool { return ir.Is[*StructType](t) })),
	Attrs: append([]ir.AttrSlot{
		ir.Required("success_ordering", Ordering.Kind()), ir.Required("failure_ordering", Ordering.Kind()), ir.Optional("weak", ir.UnitKind),
	}, atomicSlots...),
	Rules: []ir.TypeRule{
		ir.Derived("operand #1 and operand #2 have the same type", "val", "cmp", nil),
		ir.Derived("result #0 has an LLVM struct type consisting of the type of operand #2 and a bool", "val", "res",
			func(t ir.Type) ir.Type { return ir.Must(Struct(t, ir.I1)) }),
	},
	Format: "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val " + scopeFormat +
		"$success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
	Verify: verifyCmpXchg,
	Eval: interp.Do(func(x interp.Step) {
		at, t := x.Defined(0).Bits, x.Op.Operand(1).Type()
		old, expected := x.Load(at, t), x.In(1)
		same := interp.FromBool(old.Int(x.Width(t)) == expected.Int(x.Width(t)))
		same.Poison = old.Poison || expected.Poison
		if same.Poison {
			x.Store(at, t, interp.Value{Poison: true})
		} else if same.Bits != 0 {
			x.Store(at, t, x.In(2))
		}
		x.Out(0, interp.Fields(old, same))
	}),
}

// Fence orders the accesses before it with those after it.
var Fence = &ir.OpDef{
	Name:   "llvm.fence",
	Attrs:  []ir.AttrSlot{ir.Required("ordering", Ordering.Kind()), scopeSlot},
	Format: scopeFormat + "$ordering attr-dict",
	Verify: func(op *ir.Op) error {
		if op.Int("ordering") < Acquire {
			return op.Errorf("can be given only acquire, release, acq_rel, and seq_cst orderings")
		}
		return nil
	},
	Eval: doNothing,
}

// NewAtomicRMW builds an AtomicRMW. The kind is the name of one of AtomicOps.
func NewAtomicRMW(b *ir.Builder, kind string, address, value *ir.Value, ordering int64) *ir.Value {
	n, _ := AtomicOps.Value(kind)
	return b.CreateChecked(AtomicRMW, ir.Spec{Operands: []*ir.Value{address, value}, Attrs: []ir.NamedAttr{
		ir.Named("bin_op", AtomicOps.Attr(n)), ir.Named("ordering", Ordering.Attr(ordering)),
	}}).Result(0)
}

// NewCmpXchg builds a CmpXchg.
func NewCmpXchg(b *ir.Builder, address, expected, value *ir.Value, success, failure int64) *ir.Value {
	return b.CreateChecked(CmpXchg, ir.Spec{Operands: []*ir.Value{address, expected, value}, Attrs: []ir.NamedAttr{
		ir.Named("success_ordering", Ordering.Attr(success)), ir.Named("failure_ordering", Ordering.Attr(failure)),
	}}).Result(0)
}

func verifyAtomicRMW(op *ir.Op) error {
	switch kind, t := AtomicOps.Name(op.Int("bin_op")), op.Type(); {
	case kind[0] == 'f':
		if ir.IsVector(t) && !IsFloat(ir.ElemOrSelf(t)) {
			return op.Errorf("expected LLVM IR floating point type for vector element")
		}
		if !floats.Match(t) {
			return op.Errorf("expected LLVM IR floating point type")
		}
	case kind == "xchg":
		if !canBeAtomic(t) {
			return op.Errorf("unexpected LLVM IR type for 'xchg' bin_op")
		}
	case !ir.IsInt(t) || !canBeAtomic(t) || ir.BitWidth(t) > 64:
		return op.Errorf("expected LLVM IR integer type")
	}
	if op.Int("ordering") < Monotonic {
		return op.Errorf("expected at least 'monotonic' ordering")
	}
	return nil
}

func verifyCmpXchg(op *ir.Op) error {
	switch failure := op.Int("failure_ordering"); {
	case !canBeAtomic(op.Operand(2).Type()):
		return op.Errorf("unexpected LLVM IR type")
	case min(op.Int("success_ordering"), failure) < Monotonic:
		return op.Errorf("ordering must be at least 'monotonic'")
	case failure == Release || failure == AcqRel:
		return op.Errorf("failure ordering cannot be 'release' or 'acq_rel'")
	}
	return nil
}

func prepareAtomicRMW(op *ir.Op) interp.Do {
	kind, t := AtomicOps.Name(op.Int("bin_op")), op.Type()
	combine := combiner(kind, ir.ElemOrSelf(t))
	return func(x interp.Step) {
		at, value := x.Defined(0).Bits, x.In(1)
		old := x.Load(at, t)
		if n, part := Parts(t); part != nil {
			value = compose(x.Machine, t, n, func(i int) interp.Value { return combine(old.Elem(i), x.In(1).Elem(i)) })
		} else if kind != "xchg" {
			value = combine(old, value)
		}
		x.Store(at, t, value)
		x.Out(0, old)
	}
}

// combiningKernels returns the kernel of an atomic update or a reduction, if it has one.
func combiningKernels(kind string) (onInts *num.IntBinary, onFloats *num.FloatBinary) {
	onInts = map[string]*num.IntBinary{
		"add": num.Add, "sub": num.Sub, "mul": num.Mul, "and": num.And, "or": num.Or, "xor": num.Xor, "usub_sat": num.USubSat,
		"max": num.SMax, "min": num.SMin, "smax": num.SMax, "smin": num.SMin, "umax": num.UMax, "umin": num.UMin,
	}[strings.TrimPrefix(kind, "_")]
	onFloats = map[string]*num.FloatBinary{
		"fadd": num.FAdd, "fsub": num.FSub, "fmul": num.FMul,
		"fmax": num.MaxNum, "fmin": num.MinNum, "fmaximum": num.Maximum, "fminimum": num.Minimum,
	}[kind]
	return onInts, onFloats
}

// combiner returns what an atomic update, or a vector reduction, does to two scalars of type t.
func combiner(kind string, t ir.Type) func(x, y interp.Value) interp.Value {
	onInts, onFloats := combiningKernels(kind)
	return func(x, y interp.Value) interp.Value {
		if x.Poison || y.Poison {
			return interp.Value{Poison: true}
		}
		a, b := x.Int(scalarBits(t)), y.Int(scalarBits(t))
		switch {
		case onFloats != nil:
			format := t.(*ir.FloatType).Format
			a = onFloats.Eval(x.Float(format), y.Float(format)).Bits()
		case onInts != nil:
			a, _ = onInts.Eval(a, b, 0)
		default:
			a = updateWithoutKernel(kind, a, b)
		}
		return interp.FromBits(a)
	}
}

func updateWithoutKernel(kind string, old, v num.Int) num.Int {
	one, order := num.NewInt(old.Width(), 1), old.Cmp(v, false)
	switch {
	case kind == "nand":
		return old.And(v).Not()
	case kind == "uinc_wrap" && order >= 0:
		return num.Zero(old.Width())
	case kind == "uinc_wrap":
		return old.Add(one)
	case kind == "udec_wrap" && (old.IsZero() || order > 0):
		return v
	case kind == "udec_wrap":
		return old.Sub(one)
	case kind == "usub_cond" && order >= 0:
		return old.Sub(v)
	}
	return old
}
