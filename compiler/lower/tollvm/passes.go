package tollvm

import (
	"errors"
	"maps"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

var indexWidthOption = pass.Option{Name: "index-bitwidth", Kind: pass.Uint, Help: "The width of an index, or 0 for the module's"}

func chosenIndexWidth(o pass.Options) int { return o.Int(indexWidthOption.Name) }

func indexOptions(r *pass.Run) options { return options{indexWidth: r.Int(indexWidthOption.Name)} }

// Arith is --convert-arith-to-llvm.
var Arith = &pass.Def{
	Name:       "convert-arith-to-llvm",
	Title:      "ArithToLLVMConversionPass",
	Summary:    "Lower the arith dialect to the llvm dialect",
	Options:    []pass.Option{indexWidthOption},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return lower(r, root, indexOptions(r), leaveLowered, arithPatterns())
	},
}

// CF is --convert-cf-to-llvm.
var CF = &pass.Def{
	Name:       "convert-cf-to-llvm",
	Title:      "ConvertControlFlowToLLVMPass",
	Summary:    "Lower the cf dialect to the llvm dialect",
	On:         "builtin.module",
	Options:    []pass.Option{indexWidthOption},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return lower(r, root, indexOptions(r), func(op *ir.Op) convert.Legality {
			if op.Def.Dialect() == cf.Dialect {
				return convert.Optional
			}
			return convert.Legal
		}, cfPatterns())
	},
}

// Func is --convert-func-to-llvm.
var Func = &pass.Def{
	Name:    "convert-func-to-llvm",
	Title:   "ConvertFuncToLLVMPass",
	Summary: "Lower functions, calls and returns to the llvm dialect",
	On:      "builtin.module",
	Options: []pass.Option{
		indexWidthOption,
		{Name: "use-bare-ptr-memref-call-conv", Help: "Pass each memref of a static shape as one pointer"},
	},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		o := indexOptions(r)
		o.barePointers = r.Bool("use-bare-ptr-memref-call-conv")
		return lower(r, root, o, leaveLowered, funcPatterns())
	},
}

// Index is --convert-index-to-llvm.
var Index = &pass.Def{
	Name:       "convert-index-to-llvm",
	Title:      "ConvertIndexToLLVMPass",
	Summary:    "Lower the index dialect to the llvm dialect",
	Options:    []pass.Option{indexWidthOption},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return lower(r, root, indexOptions(r), func(op *ir.Op) convert.Legality {
			if op.Def.Dialect() == index.Dialect {
				return convert.Illegal
			}
			return leaveLLVM(op)
		}, indexPatterns())
	},
}

// Math is --convert-math-to-llvm.
var Math = &pass.Def{
	Name:    "convert-math-to-llvm",
	Title:   "ConvertMathToLLVMPass",
	Summary: "Lower the math dialect to LLVM's intrinsics",
	Options: []pass.Option{{Name: "approximate-log1p", Default: "true", Help: "Lower log1p(x) by way of log(1 + x), and do not leave it as it is"}},
	Run: func(r *pass.Run, root *ir.Op) error {
		return lower(r, root, options{keepLog1p: !r.Bool("approximate-log1p")}, leaveLowered, mathPatterns())
	},
}

// UB is --convert-ub-to-llvm.
var UB = &pass.Def{
	Name:       "convert-ub-to-llvm",
	Title:      "UBToLLVMConversionPass",
	Summary:    "Lower the ub dialect to the llvm dialect",
	Options:    []pass.Option{indexWidthOption},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		return lower(r, root, indexOptions(r), leaveLowered, ubPatterns())
	},
}

// MemRef is --finalize-memref-to-llvm.
var MemRef = &pass.Def{
	Name:    "finalize-memref-to-llvm",
	Title:   "FinalizeMemRefToLLVMConversionPass",
	Summary: "Lower the memref dialect to the llvm dialect, after --expand-strided-metadata",
	On:      "builtin.module",
	Options: []pass.Option{
		indexWidthOption,
		{Name: "use-aligned-alloc", Help: "Allocate with aligned_alloc rather than malloc"},
		{Name: "use-generic-functions", Help: "Allocate and free through the _mlir_memref_to_llvm_ functions"},
	},
	IndexWidth: chosenIndexWidth,
	Run: func(r *pass.Run, root *ir.Op) error {
		o := indexOptions(r)
		o.alignedAlloc, o.genericFunctions = r.Bool("use-aligned-alloc"), r.Bool("use-generic-functions")
		return lower(r, root, o, leaveLowered, accessPatterns(), descriptorPatterns())
	},
}

const otherTargets = "Refused: there are no lowerings for particular targets"

// Vector is --convert-vector-to-llvm.
var Vector = &pass.Def{
	Name:    "convert-vector-to-llvm",
	Title:   "ConvertVectorToLLVMPass",
	Summary: "Lower the vector dialect to the llvm dialect",
	Options: []pass.Option{
		{Name: "enable-amx", Help: otherTargets},
		{Name: "enable-arm-bf16", Help: otherTargets},
		{Name: "enable-arm-i8mm", Help: otherTargets},
		{Name: "enable-arm-neon", Help: otherTargets},
		{Name: "enable-arm-sve", Help: otherTargets},
		{Name: "enable-x86vector", Help: otherTargets},
		{Name: "force-32bit-vector-indices", Default: "true", Help: "Make masks by comparing 32-bit integers"},
		{Name: "reassociate-fp-reductions", Help: "Let a reduction of floats take its terms in any order"},
		{Name: "use-vector-alignment", Help: "Take a vector in a memref of scalars to be aligned as a vector"},
		{Name: "vector-contract-lowering", Kind: pass.Enum, Default: "outerproduct",
			Help:    "Reduce to each element of a contraction (dot), or accumulate its rows (outerproduct)",
			Choices: []string{"dot", "llvmintr", "outerproduct", "parallelarith"}},
		{Name: "vector-transpose-lowering", Kind: pass.Enum, Help: "Both eltwise and shuffle1d give shuffles of rows",
			Choices: []string{"eltwise", "llvmintr", "shuffle1d", "shuffle16x16"}},
	},
	Run: func(r *pass.Run, root *ir.Op) error {
		if option := unsupportedVectorOption(r); option != "" {
			return ir.Errorf(root.Loc, "the option '%s' of --convert-vector-to-llvm is not supported", option)
		}
		if err := tidy(r, root, new(rewrite.Set)); err != nil {
			return err
		}
		o := options{
			prepared:        true,
			reassociate:     r.Bool("reassociate-fp-reductions"),
			wideLaneNumbers: !r.Bool("force-32bit-vector-indices"),
			vectorAlignment: r.Bool("use-vector-alignment"),
			contractByDots:  r.String("vector-contract-lowering") == "dot",
		}
		return lower(r, root, o, func(op *ir.Op) convert.Legality {
			if d := op.Def.Dialect(); d == arith.Dialect || d == memref.Dialect {
				return convert.Legal
			}
			return leaveLowered(op)
		}, vectorPatterns())
	},
}

// unsupportedVectorOption returns an option that asks for instructions that the pass never builds, or "".
func unsupportedVectorOption(r *pass.Run) string {
	for _, target := range []string{"amx", "arm-bf16", "arm-i8mm", "arm-neon", "arm-sve", "x86vector"} {
		if r.Bool("enable-" + target) {
			return "enable-" + target
		}
	}
	for _, name := range []string{"vector-contract-lowering", "vector-transpose-lowering"} {
		switch choice := r.String(name); choice {
		case "llvmintr", "parallelarith", "shuffle16x16":
			return name + "=" + choice
		}
	}
	return ""
}

// tidy applies patterns, folds and removes dead code, as some of MLIR's lowerings do first.
func tidy(r *pass.Run, root *ir.Op, set *rewrite.Set) error {
	err := rewrite.Greedy(r.Context, root, set.For, rewrite.Config{Simplify: rewrite.Aggressive})
	if errors.Is(err, rewrite.ErrNotConverged) {
		return nil
	}
	return err
}

// All is --convert-to-llvm.
var All = &pass.Def{
	Name:    "convert-to-llvm",
	Title:   "ConvertToLLVMPass",
	Summary: "Lower every dialect that has a direct lowering to the llvm dialect",
	Options: []pass.Option{
		{Name: "allow-pattern-rollback", Default: "true", Help: "Accepted; no pattern needs rolling back"},
		{Name: "dynamic", Help: "Follow the module's data layout, as the pass always does"},
		{Name: "filter-dialects", Kind: pass.String, List: true, Help: "Lower only these dialects"},
	},
	Run: func(r *pass.Run, root *ir.Op) error {
		direct := directLowerings()
		names := r.Strings("filter-dialects")
		if len(names) == 0 {
			names = slices.Sorted(maps.Keys(direct))
		}
		var tables []patterns
		for _, name := range names {
			if direct[name] == nil {
				return noLowering(root, name)
			}
			for _, table := range direct[name] {
				tables = append(tables, table())
			}
		}
		return lower(r, root, options{}, leaveLLVM, tables...)
	},
}

// Strictly is like All, and fails with the reason where that would leave an operation of those dialects.
var Strictly = &pass.Def{
	Name:  "convert-all-to-llvm",
	Title: "ConvertToLLVMPass",
	Run: func(r *pass.Run, root *ir.Op) error {
		direct := directLowerings()
		var tables []patterns
		for _, name := range slices.Sorted(maps.Keys(direct)) {
			for _, table := range direct[name] {
				tables = append(tables, table())
			}
		}
		return lower(r, root, options{}, func(op *ir.Op) convert.Legality {
			legality := leaveLLVM(op)
			if legality == convert.Optional && direct[op.DialectName()] != nil {
				return convert.Illegal
			}
			return legality
		}, tables...)
	},
}

// directLowerings has the patterns of each dialect that goes straight to the llvm dialect.
func directLowerings() map[string][]func() patterns {
	return map[string][]func() patterns{
		"arith":     {arithPatterns},
		"cf":        {cfPatterns},
		"complex":   {complexPatterns},
		"func":      {funcPatterns},
		"index":     {indexPatterns},
		"math":      {mathPatterns, classPatterns},
		"memref":    {accessPatterns, descriptorPatterns},
		"polygeist": {polygeistPatterns},
		"ub":        {ubPatterns},
		"vector":    {vectorPatterns},
	}
}

func noLowering(root *ir.Op, dialect string) error {
	used := slices.ContainsFunc(slices.Collect(root.All()), func(op *ir.Op) bool { return op.DialectName() == dialect })
	if used || dialect == "llvm" {
		return ir.Errorf(ir.Loc{}, "dialect does not implement ConvertToLLVMPatternInterface: %s\n", dialect)
	}
	return ir.Errorf(ir.Loc{}, "dialect not loaded: %s\n", dialect)
}

// RequestCWrappers is --llvm-request-c-wrappers.
var RequestCWrappers = &pass.Def{
	Name:    "llvm-request-c-wrappers",
	Title:   "LLVMRequestCWrappersPass",
	Summary: "Mark each function to get a wrapper that C can call",
	On:      fn.Func.Name,
	Run: func(_ *pass.Run, function *ir.Op) error {
		function.SetAttr(wrapperAttr, ir.Unit)
		return nil
	},
}

// SetDataLayout is --set-llvm-module-datalayout.
var SetDataLayout = &pass.Def{
	Name:    "set-llvm-module-datalayout",
	Title:   "SetLLVMModuleDataLayoutPass",
	Summary: "Give the module an LLVM data layout",
	On:      "builtin.module",
	Options: []pass.Option{{Name: "data-layout", Kind: pass.String, Help: "The layout, as LLVM writes it"}},
	Run: func(r *pass.Run, module *ir.Op) error {
		module.SetAttr(layout.StringAttr, ir.Str(r.String("data-layout")))
		return nil
	},
}
