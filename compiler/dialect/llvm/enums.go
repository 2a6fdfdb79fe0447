package llvm

import (
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The names of the attributes that hold an operation's flags.
const (
	FastMathAttr = "fastmathFlags"
	OverflowAttr = "overflowFlags"
	NoWrapAttr   = "noWrapFlags"
	ExactAttr    = "isExact"
)

// FastMath is the set of liberties that may be taken with a float operation. Its bits are not
// those of arith's: convert by name.
var FastMath = &ir.Enum{
	Summary: "LLVM fastmath flags", Mnemonic: "llvm.fastmath", Separator: ", ",
	Class: "::mlir::LLVM::FastmathFlags", AttrClass: "LLVM_FastmathFlagsAttr",
	Cases: []ir.EnumCase{
		{Name: "none"}, {Name: "nnan", Value: 1}, {Name: "ninf", Value: 2}, {Name: "nsz", Value: 4}, {Name: "arcp", Value: 8},
		{Name: "contract", Value: 16}, {Name: "afn", Value: 32}, {Name: "reassoc", Value: 64}, {Name: "fast", Value: 127},
	},
}

// Overflow is the set of promises that an integer operation does not wrap. Its values are those of
// num.NSW and num.NUW.
var Overflow = &ir.Enum{
	Summary: "LLVM integer overflow flags", Separator: ", ", Width: 32, Cases: ir.Numbered("none", "nsw", "nuw"),
}

// The flags of noWrap.
const (
	inBoundsAlone int64 = 1 << iota
	NoUnsignedSignedWrap
	NoUnsignedWrap
	InBounds = inBoundsAlone | NoUnsignedSignedWrap
)

// noWrap is the set of promises that a GEP makes.
var noWrap = &ir.Enum{
	Summary: "::mlir::LLVM::GEPNoWrapFlags", Separator: "|", Width: 32,
	Cases: []ir.EnumCase{
		{Name: "none"}, {Name: "inbounds_flag", Value: inBoundsAlone}, {Name: "nusw", Value: NoUnsignedSignedWrap},
		{Name: "nuw", Value: NoUnsignedWrap}, {Name: "inbounds", Value: InBounds},
	},
}

// The values of Linkage.
const (
	External int64 = iota
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Appending
	Internal
	Private
	ExternWeak
	Common
)

// Linkage says how a symbol is linked.
var Linkage = &ir.Enum{
	Summary: "LLVM Linkage specification", Mnemonic: "llvm.linkage",
	Cases: ir.Numbered("external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
		"appending", "internal", "private", "extern_weak", "common"),
}

// The values of Ordering.
const (
	NotAtomic int64 = iota
	Unordered
	Monotonic
	_
	Acquire
	Release
	AcqRel
	SeqCst
)

// Ordering says how an atomic access is ordered with others.
var Ordering = &ir.Enum{
	Summary: "Atomic ordering for LLVM's memory model",
	Cases:   sparse("not_atomic", "unordered", "monotonic", "4", "acquire", "release", "acq_rel", "seq_cst"),
}

// The enumerations whose values are only named.
var (
	// AtomicOps is how an AtomicRMW combines two values.
	AtomicOps = &ir.Enum{
		Summary: "llvm.atomicrmw binary operations",
		Cases: ir.Numbered("xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd",
			"fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"),
	}
	// intPredicates is numbered as num.IntPredicate is.
	intPredicates = &ir.Enum{Summary: "llvm.icmp comparison predicate", Cases: arith.IntPredicates.Cases}
	// floatPredicates is numbered as num.FloatPredicate is.
	floatPredicates = &ir.Enum{
		Summary: "llvm.fcmp comparison predicate",
		Cases: ir.Numbered("_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
			"ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true"),
	}
	// CConv is a calling convention, numbered as in LLVM.
	CConv = &ir.Enum{
		Summary: "LLVM Calling Convention specification", Mnemonic: "llvm.cconv",
		Cases: sparse("ccc", "8", "fastcc", "coldcc", "cc_10", "cc_11", "13", "anyregcc", "preserve_mostcc",
			"preserve_allcc", "swiftcc", "cxx_fast_tlscc", "tailcc", "cfguard_checkcc", "swifttailcc", "64", "x86_stdcallcc",
			"x86_fastcallcc", "arm_apcscc", "arm_aapcscc", "arm_aapcs_vfpcc", "msp430_intrcc", "x86_thiscallcc",
			"ptx_kernelcc", "ptx_devicecc", "75", "spir_funccc", "spir_kernelcc", "intel_ocl_bicc", "x86_64_sysvcc",
			"win64cc", "x86_vectorcallcc", "hhvmcc", "hhvm_ccc", "x86_intrcc", "avr_intrcc", "86", "avr_builtincc",
			"amdgpu_vscc", "amdgpu_gscc", "90", "amdgpu_cscc", "amdgpu_kernelcc", "x86_regcallcc", "amdgpu_hscc",
			"msp430_builtincc", "amdgpu_lscc", "amdgpu_escc", "aarch64_vectorcallcc", "aarch64_sve_vectorcallcc",
			"wasm_emscripten_invokecc", "amdgpu_gfxcc", "m68k_intrcc"),
	}
	// TailCall says whether a call reuses its caller's frame.
	TailCall = &ir.Enum{
		Summary: "LLVM Calling Convention specification", Mnemonic: "llvm.tailcallkind",
		Cases: []ir.EnumCase{{Name: "none"}, {Name: "notail", Value: 3}, {Name: "musttail", Value: 2}, {Name: "tail", Value: 1}},
	}
	// Visibility says which other objects see a symbol.
	Visibility = &ir.Enum{Summary: "LLVM GlobalValue Visibility", Cases: ir.Numbered("", "hidden", "protected")}
	// UnnamedAddr says whether a symbol's address matters.
	UnnamedAddr = &ir.Enum{Summary: "LLVM GlobalValue UnnamedAddr", Cases: ir.Numbered("", "local_unnamed_addr", "unnamed_addr")}
	// ComdatKinds says which of several copies the linker keeps.
	ComdatKinds = &ir.Enum{
		Summary: "LLVM Comdat Types", Cases: ir.Numbered("any", "exactmatch", "largest", "nodeduplicate", "samesize"),
	}
	// RoundingMode is how a constrained intrinsic rounds.
	RoundingMode = &ir.Enum{
		Summary: "LLVM Rounding Mode whose minimum value is 0",
		Cases:   sparse("towardzero", "tonearest", "upward", "downward", "tonearestaway", "7", "dynamic"),
	}
	// ExceptionBehavior is what a constrained intrinsic does about float exceptions.
	ExceptionBehavior = &ir.Enum{Summary: "LLVM Exception Behavior", Cases: ir.Numbered("ignore", "maytrap", "strict")}

	asmDialect = &ir.Enum{Summary: "ATT (0) or Intel (1) asm dialect", Cases: ir.Numbered("att", "intel")}
)

// sparse is like ir.Numbered. A number among the names is the value of the next.
func sparse(names ...string) []ir.EnumCase {
	cases, next := make([]ir.EnumCase, 0, len(names)), int64(0)
	for _, name := range names {
		if name[0] <= '9' {
			next, _ = strconv.ParseInt(name, 10, 64)
		} else {
			cases, next = append(cases, ir.EnumCase{Name: name, Value: next}), next+1
		}
	}
	return cases
}

func enumSlot(name string, e *ir.Enum) ir.AttrSlot { return ir.Defaulted(name, e.Kind(), e.Zero) }

// flagsSlot declares flags that the generic form writes as a plain integer.
func flagsSlot(name string, e *ir.Enum) ir.AttrSlot {
	return ir.Defaulted(name, &ir.AttrKind{Summary: e.Summary, Is: func(a ir.Attr) bool {
		flags, ok := ir.IntValue(a)
		for _, c := range e.Cases {
			flags &^= c.Value
		}
		return ok && flags == 0
	}}, e.Zero)
}

var (
	fastMathSlot = enumSlot(FastMathAttr, FastMath)
	overflowSlot = flagsSlot(OverflowAttr, Overflow)
)

// acceptCase consumes the name of a case if there is one, and otherwise gives the value 0.
func acceptCase(p *syntax.Parser, e *ir.Enum) ir.Attr {
	value, ok := e.Value(p.Peek().Text)
	if ok {
		p.Next()
	}
	return e.Attr(value)
}

// printCase writes the name of an attribute's case and a space, unless its value is 0.
func printCase(p *syntax.Printer, op *ir.Op, attr string, e *ir.Enum) {
	if value := op.FindInt(attr); value != 0 {
		p.Str(e.Name(value)).Byte(' ')
	}
}

// parseCase consumes the name of a case, or several for a set of flags. What is for errors.
func parseCase(p *syntax.Parser, e *ir.Enum, what string) (value int64) {
	for more := true; more; more = e.Separator != "" && p.Accept(strings.TrimSpace(e.Separator)) {
		pos := p.Pos()
		name, ok := p.OptionalKeywordOrString()
		if !ok {
			p.Fail(pos, "expected keyword for %s", what)
		}
		flags, ok := e.Parse(name)
		if !ok {
			p.Fail(pos, "expected one of [%s] for %s, got: %s", strings.Join(e.Names(), ", "), what, name)
		}
		value |= flags
	}
	return value
}

// overflowSyntax is for formats with overflowFormat.
var overflowSyntax = syntax.Directives(&syntax.Directive{
	Name: "Overflow",
	Parse: func(p *syntax.OpParser, _ []string) {
		if p.Accept("overflow") {
			p.Expect("<")
			p.SetAttr(OverflowAttr, Overflow.Attr(parseCase(p.Parser, Overflow, Overflow.Summary)))
			p.Expect(">")
		}
	},
	Print: func(p *syntax.Printer, op *ir.Op, _ []string) {
		p.Str("overflow<").Str(Overflow.Name(op.Int(OverflowAttr))).Byte('>')
	},
})

const overflowFormat = "(custom<Overflow>($overflowFlags)^)? "

// printAttrs writes an operation's attributes other than those named, and empty fast-math flags.
func printAttrs(p *syntax.Printer, op *ir.Op, elided ...string) {
	if op.FindInt(FastMathAttr) == 0 {
		var buffer [16]string
		elided = append(append(buffer[:0], elided...), FastMathAttr)
	}
	p.AttrDict(op, elided...)
}
