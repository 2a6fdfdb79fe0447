package generate_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first program's seed")
	programs  = flag.Uint64("programs", 150, "how many programs each property is tried on")
)

// transformed runs a pipeline on a program under --verify-execution, and returns the result.
func transformed(t *testing.T, seed uint64, features generate.Feature, passes []string) *ir.Op {
	t.Helper()
	text := generate.Program(seed, features)
	fail := func(why any) {
		t.Helper()
		t.Fatalf("seed %d under %s: %v\n%s", seed, strings.Join(passes, ", "), why, text)
	}
	root := compiled(t, text)
	hook := compare.Hook(root, compare.Options{Seed: seed, Effort: 20}, func(report compare.Report) {
		for _, f := range report.Functions {
			if f.Name == "test" && f.Outcome != compare.Same {
				fail(f)
			}
		}
	})
	if err := runPasses(t, root, passes, hook); err != nil {
		fail(err)
	}
	return root
}

// compiled parses a module and runs passes on it.
func compiled(t *testing.T, text string, passes ...string) *ir.Op {
	t.Helper()
	file, err := tools.Standard().Load(&driver.Input{Name: "program.mlir", Text: []byte(text)}, false)
	if err == nil {
		err = runPasses(t, file.Op, passes)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return file.Op
}

// runPasses takes each pass as "name" or "name=options".
func runPasses(t *testing.T, root *ir.Op, passes []string, hooks ...pass.Hook) error {
	compiler, pipeline := tools.Standard(), &pass.Pipeline{Anchor: root.Name()}
	for _, each := range passes {
		name, options, _ := strings.Cut(each, "=")
		if err := pipeline.Add(compiler.Passes, compiler.Passes.Find(name), options); err != nil {
			return err
		}
	}
	return pipeline.Run(t.Context(), root, pass.Config{Dialects: compiler.Registry(), Sequential: true, Hooks: hooks})
}

// optimisations returns a few passes in a random order.
func optimisations(seed uint64, most int) []string {
	all := []string{
		"canonicalize", "canonicalize=region-simplify=aggressive", "canonicalize=top-down=false", "cse", "sccp",
		"inline", "symbol-dce", "loop-invariant-code-motion", "mem2reg", "arith-expand", "expand-strided-metadata",
	}
	rng := rand.New(rand.NewPCG(seed, 1))
	passes := make([]string, 1+rng.IntN(most))
	for i := range passes {
		passes[i] = all[rng.IntN(len(all))]
	}
	return passes
}

func TestOptimisationsKeepResults(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		transformed(t, seed, generate.All, optimisations(seed, 5))
	}
}

func TestProgramsAreRepeatable(t *testing.T) {
	first, again, other := generate.Program(1, generate.All), generate.Program(1, generate.All), generate.Program(2, generate.All)
	if first != again || first == other {
		t.Error("a program must depend on its seed, and on nothing else")
	}
}
