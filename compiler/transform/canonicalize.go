package transform

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
)

// Canonicalize applies the folds and patterns of every dialect, and simplifies control flow.
var Canonicalize = &pass.Def{
	Name:    "canonicalize",
	Title:   "Canonicalizer",
	Summary: "Fold and simplify operations and control flow",
	Options: []pass.Option{
		{Name: "disable-patterns", Kind: pass.String, List: true, Help: "Patterns to leave out"},
		{Name: "enable-patterns", Kind: pass.String, List: true, Help: "The only patterns to apply"},
		{Name: "max-iterations", Kind: pass.Int, Default: "10", Help: "How many sweeps to make at most, or -1"},
		{Name: "max-num-rewrites", Kind: pass.Int, Default: "-1", Help: "How many patterns to apply in a sweep at most, or -1"},
		{Name: "region-simplify", Kind: pass.Enum, Default: "normal", Choices: []string{"disabled", "normal", "aggressive"},
			Help: "Erase dead blocks and arguments (normal), and also merge identical blocks (aggressive)"},
		{Name: "test-convergence", Kind: pass.Bool, Help: "Fail if the last sweep still changes something"},
		{Name: "top-down", Kind: pass.Bool, Default: "true", Help: "Visit operations from the first, not from the last"},
	},
	Run: canonicalize,
}

func canonicalize(r *pass.Run, op *ir.Op) error {
	config := rewrite.Config{TopDown: r.Bool("top-down"), MaxIterations: r.Int("max-iterations")}
	switch config.MaxIterations {
	case 0:
		return nil
	case -1:
		config.MaxIterations = rewrite.NoLimit
	}
	if limit := r.Int("max-num-rewrites"); limit != -1 {
		config.MaxRewrites = cmp.Or(limit, -1)
	}
	switch r.String("region-simplify") {
	case "disabled":
		config.Simplify = rewrite.Disabled
	case "normal":
		config.Simplify = rewrite.Normal
	}
	patterns := selectPatterns(rewrite.CanonicalPatterns(r.Dialects), r.Strings("enable-patterns"), r.Strings("disable-patterns"))
	err := rewrite.Greedy(r.Context, op, patterns, config)
	if !errors.Is(err, rewrite.ErrNotConverged) {
		return err
	}
	if r.Bool("test-convergence") {
		return op.PlainErrorf("canonicalization did not converge within %d iterations", config.MaxIterations)
	}
	return nil
}

func selectPatterns(all rewrite.Patterns, enabled, disabled []string) rewrite.Patterns {
	if len(enabled)+len(disabled) == 0 {
		return all
	}
	return func(def *ir.OpDef) []*rewrite.Pattern {
		return slices.DeleteFunc(all(def), func(p *rewrite.Pattern) bool {
			// MLIR's names for patterns may start with a C++ namespace.
			names := func(label string) bool { return label == p.Name || strings.HasSuffix(label, "::"+p.Name) }
			return slices.ContainsFunc(disabled, names) || len(enabled) > 0 && !slices.ContainsFunc(enabled, names)
		})
	}
}
