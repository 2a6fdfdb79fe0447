package tools

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/comb"
	"github.com/mlirtest/mlirtest/compiler/dialect/dlti"
	"github.com/mlirtest/mlirtest/compiler/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/dialect/linalg"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/migraphx"
	"github.com/mlirtest/mlirtest/compiler/dialect/polygeist"
	"github.com/mlirtest/mlirtest/compiler/dialect/quant"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/export/llvmir"
	"github.com/mlirtest/mlirtest/compiler/export/spirvbin"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/lower/pipelines"
	"github.com/mlirtest/mlirtest/compiler/lower/tocf"
	"github.com/mlirtest/mlirtest/compiler/lower/tohandshake"
	"github.com/mlirtest/mlirtest/compiler/lower/tohw"
	"github.com/mlirtest/mlirtest/compiler/lower/tolinalg"
	"github.com/mlirtest/mlirtest/compiler/lower/tollvm"
	"github.com/mlirtest/mlirtest/compiler/lower/toloops"
	"github.com/mlirtest/mlirtest/compiler/lower/tospirv"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/transform"
)

// Compiler is the dialects, passes and translations that a tool offers.
type Compiler = driver.Compiler

// Standard returns every dialect and pass of this module. It loads none of them.
func Standard() Compiler {
	return Compiler{
		Dialects: []*ir.Dialect{
			affine.Dialect,
			arith.Dialect,
			bufferization.Dialect,
			cf.Dialect,
			cmplx.Dialect,
			comb.Dialect,
			esi.Dialect,
			dlti.Dialect,
			fn.Dialect,
			handshake.Dialect,
			hw.Dialect,
			index.Dialect,
			linalg.Dialect,
			llvm.Dialect,
			math.Dialect,
			memref.Dialect,
			migraphx.Dialect,
			polygeist.Dialect,
			quant.Dialect,
			scf.Dialect,
			spirv.Dialect,
			seq.Dialect,
			tensor.Dialect,
			tosa.Dialect,
			ub.Dialect,
			vector.Dialect,
		},
		Passes: pass.Registry{
			arith.Expand,
			convert.ReconcileCasts,
			expandmemref.Reshapes,
			expandmemref.StridedMetadata,
			fromaffine.Pass,
			handshake.AddIDs,
			handshake.DematerializeForksSinks,
			handshake.InsertBuffers,
			handshake.LockFunctions,
			handshake.MaterializeForksSinks,
			handshake.OpCount,
			handshake.PrintDot,
			handshake.RemoveBuffers,
			handshake.RemoveWires,
			handshake.SplitMerges,
			linalg.Generalize,
			pipelines.LowerToLLVM,
			pipelines.TestLowerToLLVM,
			tocf.Pass,
			tolinalg.Pass,
			tosa.InferShapes,
			tohandshake.FlattenMemRef,
			tohandshake.FlattenMemRefCalls,
			tohandshake.InlineMemRefCalls,
			tohandshake.InsertMergeBlocks,
			tohandshake.LegalizeMemRefs,
			tohandshake.MaximizeSSA,
			tohandshake.Pass,
			tohw.ExtMem,
			tohw.Pass,
			tollvm.All,
			tollvm.Arith,
			tollvm.CF,
			tollvm.Func,
			tollvm.Index,
			tollvm.Math,
			tollvm.MemRef,
			tollvm.Polygeist,
			tollvm.RequestCWrappers,
			tollvm.SetDataLayout,
			tollvm.UB,
			tollvm.Vector,
			toloops.Pass,
			tospirv.All,
			tospirv.Arith,
			tospirv.CF,
			tospirv.Func,
			tospirv.Index,
			tospirv.MapStorageClass,
			tospirv.Math,
			tospirv.MemRef,
			tospirv.SCF,
			tospirv.UB,
			transform.Canonicalize,
			transform.CSE,
			transform.Inline,
			transform.LICM,
			transform.Mem2Reg,
			transform.SCCP,
			transform.StripDebugInfo,
			transform.SymbolDCE,
			transform.SymbolPrivatize,
		},
		Translations: []driver.Translation{
			{Flag: "mlir-to-llvmir", Help: "Write the llvm dialect as LLVM IR", Export: llvmir.Export},
			{Flag: "serialize-spirv", Help: "Write a spirv.module as a SPIR-V binary", Export: spirvbin.Export},
		},
	}
}
