package pipelines

import (
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cmplx"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/vector"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/lower/fromtosa"
	"github.com/mlirtest/mlirtest/compiler/internal/lower/tolinalg"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/lower/dealloc"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/lower/expandvector"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/lower/frommath"
	"github.com/mlirtest/mlirtest/compiler/lower/tocf"
	"github.com/mlirtest/mlirtest/compiler/lower/tollvm"
	"github.com/mlirtest/mlirtest/compiler/lower/toloops"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/transform"
)

// LowerToLLVM is --lower-to-llvm.
var LowerToLLVM = &pass.Def{
	Name:    "lower-to-llvm",
	Title:   "LowerToLLVMPass",
	Summary: "Lower any mix of dialects to the llvm dialect, or name the operation that cannot be lowered",
	On:      "builtin.module",
	Run: func(r *pass.Run, module *ir.Op) error {
		for _, steps := range [][]step{modelsToTensors(), tensorsToBuffers(), buffersToLLVM()} {
			if err := runSteps(r, module, steps); err != nil {
				return err
			}
		}
		return checkLowered(module)
	},
}

// modelsToTensors replaces the dialects of whole models by linalg, tensor, arith, math and scf.
func modelsToTensors() []step {
	return []step{
		{pass: tolinalg.Pass, when: inDialect("migraphx")},
		{pass: tosa.InferShapes, when: inDialect("tosa")},
		{pass: fromtosa.All, when: inDialect("tosa", "quant")},
		{pass: expandvector.Mask, when: oneOf(vector.Mask)},
	}
}

// tensorsToBuffers leaves no tensor.
func tensorsToBuffers() []step {
	return []step{
		{pass: tolinalg.Elementwise, when: inDialect("arith", "math")},
		{pass: bufferizeAndFree},
	}
}

func buffersToLLVM() []step {
	return []step{
		{pass: dealloc.ToMemRef, when: inDialect("bufferization")},
		{pass: expandmemref.Realloc, when: oneOf(memref.Realloc)},
		{pass: copyByLoops, when: oneOf(memref.Copy)},
		{pass: toloops.Pass, when: inDialect("linalg")},
		{pass: cmplx.ToStandard, when: inDialect("complex")},
		{pass: arith.Expand, options: "include-f8e8m0 include-f4e2m1", when: oneOf(arith.ScalingExtF, arith.ScalingTruncF)},
		{pass: frommath.ToIntrinsics, when: inDialect("math")},
		// Transfers of two dimensions are left to be unrolled, which keeps them in registers.
		{pass: expandvector.ToSCF, options: "target-rank=2 lower-scalable=true",
			when: oneOf(vector.TransferRead, vector.TransferWrite, vector.Print)},
		{pass: expandmemref.Reshapes, when: oneOf(memref.Reshape)},
		{pass: expandmemref.StridedMetadata, when: oneOf(memref.SubView, memref.ExpandShape, memref.CollapseShape, memref.ExtractStridedMetadata)},
		{pass: fromaffine.Pass, when: inDialect("affine")},
		{pass: wrapStrides, when: oneOf(memref.ReinterpretCast)},
		{pass: inlineScopes, when: oneOf(memref.AllocaScope)},
		{pass: tocf.Pass, when: inDialect("scf")},
		{pass: tollvm.Strictly},
		{pass: convert.ReconcileCasts, when: oneOf(ir.UnrealizedCast)},
	}
}

// checkLowered names the first operation that is not in the llvm dialect. A cast is only a sign of
// such an operation, so it is named if there is no other.
func checkLowered(module *ir.Op) error {
	var cast *ir.Op
	for op := range module.All() {
		switch {
		case op.Def.Dialect() == llvm.Dialect || op.Is(module.Def):
		case !op.Is(ir.UnrealizedCast):
			return op.Errorf("cannot be lowered to the llvm dialect")
		case cast == nil:
			cast = op
		}
	}
	if cast != nil {
		return cast.Errorf("cannot be lowered to the llvm dialect")
	}
	return nil
}

// TestLowerToLLVM is --test-lower-to-llvm. It runs the passes that MLIR's does, so it leaves tensors
// and whatever else those do not lower.
var TestLowerToLLVM = &pass.Def{
	Name:    "test-lower-to-llvm",
	Title:   "TestLowerToLLVM",
	Summary: "Lower arith, math, index, memref, linalg on memrefs, vector, affine, scf, cf and func to the llvm dialect",
	On:      "builtin.module",
	Options: []pass.Option{{Name: "reassociate-fp-reductions", Help: "Let vector reductions of floats add in any order"}},
	Run: func(r *pass.Run, module *ir.Op) error {
		return runSteps(r, module, []step{
			{pass: expandvector.ToSCF, when: inDialect("vector")},
			{pass: toloops.Pass, when: inDialect("linalg")},
			{pass: fromaffine.Pass, when: inDialect("affine")},
			{pass: tocf.Pass, when: inDialect("scf")},
			{pass: transform.Canonicalize},
			{pass: transform.CSE},
			{pass: tollvm.Vector, when: inDialect("vector"),
				options: "reassociate-fp-reductions=" + strconv.FormatBool(r.Bool("reassociate-fp-reductions"))},
			{pass: tollvm.Math, when: inDialect("math")},
			{pass: expandmemref.StridedMetadata, when: inDialect("memref")},
			{pass: fromaffine.Pass, when: inDialect("affine")},
			{pass: tollvm.MemRef, when: inDialect("memref")},
			{pass: tollvm.Func},
			{pass: tollvm.Arith},
			{pass: tollvm.CF, when: inDialect("cf")},
			{pass: tollvm.Index, when: inDialect("index")},
			{pass: tollvm.UB, when: inDialect("ub")},
			{pass: convert.ReconcileCasts},
		})
	},
}
