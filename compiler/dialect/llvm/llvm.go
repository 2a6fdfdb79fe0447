// Package llvm is MLIR's llvm dialect, which mirrors LLVM IR.
//
// Its operations run on the kernels that the other dialects use, and its types know which builtin
// types they stand for, so a program runs at every stage of its lowering. Sizes and alignments are
// those of a little-endian 64-bit machine.
//
// The core operations are variables. The intrinsics are rows of a table: see [Intrinsic].
package llvm

import (
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Dialect is the llvm dialect.
var Dialect = ir.NewLazyDialect("llvm", func(d *ir.Dialect) {
	defineArithmeticOps(d)
	defineCastOps(d)
	defineConstantOps(d)
	d.Add(Func, Return, Call, Invoke, CallIntrinsic, InlineAsm, LandingPad, Resume, VAArg,
		Global, Alias, IFunc, Comdat, ComdatSelector, GlobalCtors, GlobalDtors, LinkerOptions, ModuleFlags,
		Constant, None, AddressOf, DSOLocalEquivalent, BlockAddress, BlockTag,
		Br, CondBr, Switch, IndirectBr, Unreachable,
		FNeg, Select, Freeze,
		Alloca, Load, Store, GEP, AtomicRMW, CmpXchg, Fence,
		ExtractValue, InsertValue, ExtractElement, InsertElement, ShuffleVector)
	intrinsic := addIntrinsics(d)
	d.Constant = materialize
	d.Enums = []*ir.Enum{FastMath}
	d.Syntax = &syntax.DialectHooks{
		Types: map[string]syntax.TypeHook{"ptr": parsePointer}, OtherType: parseKeywordType, Attrs: attrHooks(),
	}
	record.AddAttrs(d, records()...)
	d.VerifyAttr, d.VerifyArgAttr = verifyDialectAttr, verifyParameterAttr
	attachVerifiers()
	attachFolds(d)
	attachPromotion(d, intrinsic)
	d.Impls = append(d.Impls, newInliner(intrinsic), interp.Around(aroundEntry))
})

// attachVerifiers sets the hooks that name operations which name them in turn.
func attachVerifiers() {
	Func.Verify, Return.Verify = verifyFunc, verifyReturn
	AddressOf.VerifySymbols, IFunc.VerifySymbols = verifyAddressOf, verifyResolver
	Invoke.Verify, LandingPad.Verify = verifyInvoke, verifyLandingPad
}

func attrs(name string, value ir.Attr) []ir.NamedAttr { return []ir.NamedAttr{ir.Named(name, value)} }

func optionals(kind *ir.AttrKind, names ...string) []ir.AttrSlot {
	slots := make([]ir.AttrSlot, len(names))
	for i, name := range names {
		slots[i] = ir.Optional(name, kind)
	}
	return slots
}

func result(c *ir.Constraint) []ir.Slot { return []ir.Slot{ir.One("res", c)} }
