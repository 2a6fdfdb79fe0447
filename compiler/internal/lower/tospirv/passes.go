package tospirv

import (
	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

var (
	widenOption = pass.Option{
		Name: "emulate-lt-32-bit-scalar-types", Default: "true", Help: "Use 32 bits for a narrower scalar that the target lacks",
	}
	floatsOption = pass.Option{
		Name: "emulate-unsupported-float-types", Default: "true", Help: "Keep an 8-bit float as the integer with its bits",
	}
	wideIndexOption = pass.Option{Name: "use-64bit-index", Help: "Lower index to 64 bits rather than 32"}
)

func usualIndexWidth(pass.Options) int { return 32 }

func chosenIndexWidth(o pass.Options) int {
	if o.Bool(wideIndexOption.Name) {
		return 64
	}
	return usualIndexWidth(o)
}

// forTarget returns a lowering for the target environment around root.
func forTarget(r *pass.Run, root *ir.Op) *lowering {
	return newLowering(r, spirv.TargetEnvOrDefault(root).Triple)
}

func (l *lowering) withEmulationOptions() *lowering {
	l.widenScalars, l.floatsAsInts = l.run.Bool(widenOption.Name), l.run.Bool(floatsOption.Name)
	return l
}

func (l *lowering) withIndexOption() *lowering {
	if l.run.Bool(wideIndexOption.Name) {
		l.index = ir.I64
	}
	return l
}

// wherePossible folds or converts what it can, the casts of earlier passes included.
func wherePossible(*ir.Op) convert.Legality { return convert.Optional }

// allOf leaves casts alone, and fails if an operation of the dialect remains. That may be nil.
func allOf(dialect *ir.Dialect) func(*ir.Op) convert.Legality {
	return func(op *ir.Op) convert.Legality {
		switch {
		case op.Is(ir.UnrealizedCast):
			return convert.Legal
		case dialect != nil && op.Def.Dialect() == dialect:
			return convert.Illegal
		}
		return convert.Optional
	}
}

// Arith is --convert-arith-to-spirv.
var Arith = &pass.Def{
	Name:       "convert-arith-to-spirv",
	Title:      "ConvertArithToSPIRVPass",
	Summary:    "Lower the arith dialect to the spirv dialect",
	Options:    []pass.Option{widenOption, floatsOption},
	IndexWidth: usualIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return forTarget(r, root).withEmulationOptions().apply(root, allOf(arith.Dialect), arithPatterns()...)
	},
}

// CF is --convert-cf-to-spirv.
var CF = &pass.Def{
	Name:       "convert-cf-to-spirv",
	Title:      "ConvertControlFlowToSPIRVPass",
	Summary:    "Lower branches, and the arguments of their targets, to the spirv dialect",
	Options:    []pass.Option{widenOption, floatsOption},
	IndexWidth: usualIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return forTarget(r, root).withEmulationOptions().apply(root, wherePossible, branchPatterns())
	},
}

// Func is --convert-func-to-spirv.
var Func = &pass.Def{
	Name:       "convert-func-to-spirv",
	Title:      "ConvertFuncToSPIRVPass",
	Summary:    "Lower functions, calls and returns to the spirv dialect",
	Options:    []pass.Option{widenOption, floatsOption},
	IndexWidth: usualIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return forTarget(r, root).withEmulationOptions().apply(root, wherePossible, funcPatterns())
	},
}

// Index is --convert-index-to-spirv.
var Index = &pass.Def{
	Name:       "convert-index-to-spirv",
	Title:      "ConvertIndexToSPIRVPass",
	Summary:    "Lower the index dialect to the spirv dialect",
	Options:    []pass.Option{wideIndexOption},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		l := forTarget(r, root).withIndexOption()
		l.anyInstruction = true
		return l.apply(root, allOf(index.Dialect), indexPatterns())
	},
}

// Math is --convert-math-to-spirv.
var Math = &pass.Def{
	Name:       "convert-math-to-spirv",
	Title:      "ConvertMathToSPIRVPass",
	Summary:    "Lower the math dialect to GLSL's or OpenCL's instructions",
	IndexWidth: usualIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return forTarget(r, root).apply(root, allOf(nil), mathPatterns())
	},
}

// MemRef is --convert-memref-to-spirv.
var MemRef = &pass.Def{
	Name:    "convert-memref-to-spirv",
	Title:   "ConvertMemRefToSPIRVPass",
	Summary: "Lower memrefs that have a storage class to the spirv dialect",
	Options: []pass.Option{
		{Name: "bool-num-bits", Kind: pass.Int, Default: "8", Help: "The width of a boolean in memory; only 8 has a lowering"},
		wideIndexOption,
	},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		l := forTarget(r, root).withIndexOption()
		l.boolBits = r.Int("bool-num-bits")
		return l.apply(root, allOf(nil), memRefPatterns())
	},
}

// SCF is --convert-scf-to-spirv.
var SCF = &pass.Def{
	Name:       "convert-scf-to-spirv",
	Title:      "SCFToSPIRV",
	Summary:    "Lower structured control flow, with arith, func, index and memref, to the spirv dialect",
	IndexWidth: usualIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		tables := append(arithPatterns(), structuredPatterns(), funcPatterns(), indexPatterns(), memRefPatterns())
		return forTarget(r, root).apply(root, wherePossible, tables...)
	},
}

// UB is --convert-ub-to-spirv.
var UB = &pass.Def{
	Name:       "convert-ub-to-spirv",
	Title:      "UBToSPIRVConversionPass",
	Summary:    "Lower the ub dialect to the spirv dialect",
	IndexWidth: usualIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return forTarget(r, root).apply(root, wherePossible, ubPatterns())
	},
}

// MapStorageClass is --map-memref-spirv-storage-class.
var MapStorageClass = &pass.Def{
	Name:    "map-memref-spirv-storage-class",
	Title:   "MapMemRefStorageClass",
	Summary: "Replace numbered memory spaces by SPIR-V's storage classes",
	Options: []pass.Option{{
		Name: "client-api", Kind: pass.String, Default: "vulkan", Help: "Whose numbers they are, vulkan or opencl, unless the target says",
	}},
	Run: func(r *pass.Run, root *ir.Op) error {
		api := r.String("client-api")
		if api != "vulkan" && api != "opencl" {
			return ir.Errorf(ir.Loc{}, "client-api must be vulkan or opencl, not '%s'", api)
		}
		env, classes := spirv.LookupTargetEnv(root), vulkanStorage
		if env != nil && env.Triple.Has("Kernel") || api == "opencl" && (env == nil || !env.Triple.Has("Shader")) {
			classes = openCLStorage
		}
		classes.apply(root)
		return checkStorage(root)
	},
}

// All is --convert-to-spirv.
var All = &pass.Def{
	Name:    "convert-to-spirv",
	Title:   "ConvertToSPIRVPass",
	Summary: "Lower a module of core dialects to one spirv.module",
	On:      "builtin.module",
	Options: []pass.Option{
		{Name: "client-api", Kind: pass.Enum, Choices: []string{"opencl", "vulkan"}, Default: "opencl",
			Help: "What to lower for, if the module has no target environment"},
		wideIndexOption,
	},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		target := generousTarget(r.String("client-api"))
		if env := spirv.LookupTargetEnv(root); env != nil {
			target = env.Triple
		}
		return newLowering(r, target).withIndexOption().lowerModule(root)
	},
}
