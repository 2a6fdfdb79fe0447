package tools

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/affine"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/migraphx"
	"github.com/mlirtest/mlirtest/compiler/dialect/polygeist"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/dialect/ub"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/lower/tocf"
	"github.com/mlirtest/mlirtest/compiler/lower/tollvm"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/transform"
)

// Standard returns every dialect and pass of this module. It loads none of them.
func Standard() Compiler {
	return Compiler{
		Dialects: []*ir.Dialect{
			affine.Dialect,
			arith.Dialect,
			cf.Dialect,
			cmplx.Dialect,
			fn.Dialect,
			index.Dialect,
			llvm.Dialect,
			math.Dialect,
			memref.Dialect,
			migraphx.Dialect,
			polygeist.Dialect,
			scf.Dialect,
			spirv.Dialect,
			tensor.Dialect,
			ub.Dialect,
			vector.Dialect,
		},
		Passes: pass.Registry{
			arith.Expand,
			convert.ReconcileCasts,
			expandmemref.Reshapes,
			expandmemref.StridedMetadata,
			fromaffine.Pass,
			tocf.Pass,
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
	}
}
