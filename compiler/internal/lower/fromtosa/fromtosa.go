// Package fromtosa lowers the tosa dialect to linalg, tensor, arith, math and scf.
//
// The passes have MLIR's names and options, and divide the operations among them as MLIR's do, but
// the IR that they build is their own. It computes what the dialect's meanings do, and rounds in the
// same order. Tensors keep their element types: unsigned and quantized elements are cast to signless
// integers inside the loops that compute with them.
package fromtosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// ToLinalg is --tosa-to-linalg.
var ToLinalg = &pass.Def{
	Name:    "tosa-to-linalg",
	Title:   "TosaToLinalg",
	Summary: "Lower tosa's elementwise, reducing and indexing operations to linalg.generic",
	On:      pass.Functions,
	Options: []pass.Option{
		{Name: "aggressive-reduce-constant", Help: "Refused: the pass folds no reduction"},
		{Name: "disable-tosa-decompositions", Help: "Decompose no operation first, as the pass never does"},
	},
	Run: func(r *pass.Run, root *ir.Op) error {
		if r.Bool("aggressive-reduce-constant") {
			return ir.Errorf(root.Loc, "the option 'aggressive-reduce-constant' of --tosa-to-linalg is not supported")
		}
		return lower(root, options{}, genericRules)
	},
}

// ToLinalgNamed is --tosa-to-linalg-named.
var ToLinalgNamed = &pass.Def{
	Name:    "tosa-to-linalg-named",
	Title:   "TosaToLinalgNamed",
	Summary: "Lower tosa's convolutions, pooling, matmul and transpose to linalg's named operations",
	On:      pass.Functions,
	Options: []pass.Option{{Name: "prefer-conv2d-kernel-layout-hwcf", Help: "Build linalg.conv_2d_nhwc_hwcf, not linalg.conv_2d_nhwc_fhwc"}},
	Run: func(r *pass.Run, root *ir.Op) error {
		return lower(root, options{filtersLast: r.Bool("prefer-conv2d-kernel-layout-hwcf")}, namedRules)
	},
}

// ToLinalgPipeline is --tosa-to-linalg-pipeline. Unlike MLIR's it checks no profile or level.
var ToLinalgPipeline = &pass.Def{
	Name:    "tosa-to-linalg-pipeline",
	Summary: "Do what --tosa-to-linalg-named and --tosa-to-linalg do",
	Run:     func(_ *pass.Run, root *ir.Op) error { return lower(root, options{}, namedRules, genericRules) },
}

// ToArith is --tosa-to-arith.
var ToArith = &pass.Def{
	Name:    "tosa-to-arith",
	Summary: "Lower tosa.const, and optionally tosa.apply_scale, to arith",
	Options: []pass.Option{
		{Name: "include-apply-rescale", Help: "Lower tosa.apply_scale too"},
		{Name: "use-32-bit", Help: "Scale a value of up to 32 bits without 64-bit arithmetic"},
	},
	Run: func(r *pass.Run, root *ir.Op) error {
		if r.Bool("include-apply-rescale") {
			return lower(root, options{narrow: r.Bool("use-32-bit")}, constantRules, applyScaleRules)
		}
		return lower(root, options{}, constantRules)
	},
}

// ToTensor is --tosa-to-tensor.
var ToTensor = &pass.Def{
	Name:    "tosa-to-tensor",
	Summary: "Lower tosa's concat, pad, reshape and slice to tensor",
	Run:     func(_ *pass.Run, root *ir.Op) error { return lower(root, options{}, tensorRules) },
}

// ToSCF is --tosa-to-scf.
var ToSCF = &pass.Def{
	Name:    "tosa-to-scf",
	Title:   "TosaToSCFPass",
	Summary: "Lower tosa's cond_if, while_loop and scatter to scf",
	Run:     func(_ *pass.Run, root *ir.Op) error { return lower(root, options{}, controlRules) },
}

// All is the part of --lower-to-llvm that leaves nothing of tosa or quant, not even a type.
var All = &pass.Def{
	Name:    "lower-tosa",
	Summary: "Lower all of tosa and quant",
	On:      "builtin.module",
	Run: func(_ *pass.Run, module *ir.Op) error {
		eraseUnused(module, isOwn)
		err := lower(module, options{},
			genericRules, namedRules, constantRules, applyScaleRules, tensorRules, controlRules, variableRules, quantRules)
		if err != nil {
			return err
		}
		for op := range module.All() {
			if isOwn(op) && op.Name() != "tosa.variable" && !slices.ContainsFunc(op.ResultTypes(), tosa.IsShape) {
				return refusal(op, "it has no lowering")
			}
		}
		if err := lower(module, options{}, declarationRules); err != nil {
			return err
		}
		stripStoredTypes(module)
		return nil
	},
}

func isOwn(op *ir.Op) bool { return op.DialectName() == "tosa" || op.DialectName() == "quant" }

type options struct {
	filtersLast bool // weights of a conv2d are transposed, so that output channels come last
	narrow      bool // tosa.apply_scale keeps to 32 bits
}

// rules returns the rule for an operation's name, or the zero rule.
type rules func(name string) rule

// rule lowers one kind of operation.
type rule struct {
	build func(l *lowering) *ir.Value // gives the result of an operator, as a tensor of any compatible type
	elems elements                    // what its first operand must hold

	// replace is for all else. It gives each result with its own type.
	replace func(l *lowering) []*ir.Value
}

// lower replaces each operation that a set has a rule for, definitions before uses.
func lower(root *ir.Op, o options, sets ...rules) error {
	var ops []*ir.Op
	root.WalkDown(func(op *ir.Op) bool {
		if isOwn(op) {
			ops = append(ops, op)
		}
		return true
	})
	if len(ops) == 0 {
		return nil
	}
	l := lowering{
		Builder: ir.Before(ops[0]), options: o, shared: map[placed]*ir.Value{},
		shapeValues: map[*ir.Value][]ir.Mixed{}, knownSizes: map[*ir.Value][]ir.Mixed{},
	}
	for i, op := range ops {
		ops[i] = nil // so that what is replaced can be collected
		for _, set := range sets {
			if r := set(op.Name()); r.build != nil || r.replace != nil {
				if err := l.apply(op, r); err != nil {
					return err
				}
				break
			}
		}
	}
	if len(l.shapeValues) > 0 {
		eraseUnused(root, func(op *ir.Op) bool { return isOwn(op) && op.NumResults() == 1 && tosa.IsShape(op.Type()) })
	}
	return nil
}

// eraseUnused erases the chosen operations that have no effect, and no use but by each other.
func eraseUnused(root *ir.Op, chosen func(*ir.Op) bool) {
	var ops []*ir.Op
	root.WalkDown(func(op *ir.Op) bool {
		if chosen(op) {
			ops = append(ops, op)
		}
		return true
	})
	for _, op := range slices.Backward(ops) {
		if op.Has(ir.NoEffects) && !op.Has(ir.Terminator) && op.Unused() {
			op.Erase()
		}
	}
}

// refusal starts with MLIR's words, which tests expect, and then says why.
func refusal(op *ir.Op, reason string) error {
	return op.PlainErrorf("failed to legalize operation '%s': %s", op.Name(), reason)
}
