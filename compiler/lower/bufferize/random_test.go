package bufferize_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var programs = flag.Uint64("programs", 6, "how many random programs to bufferize")

// run returns what a module's main prints, and how many of its calls to malloc have no free. The
// interpreter itself stops at a second free, and at a use after the first.
func run(t *testing.T, text string) (output string, leaks int) {
	t.Helper()
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: tools.Standard().Registry()})
	testenv.Check(t, err)
	var printed strings.Builder
	counts := map[string]int{"malloc": 1, "free": -1}
	m := interp.New(t.Context(), interp.Options{Stdout: &printed, External: func(name string) interp.External {
		function := new(execute.Library).Lookup(name)
		return func(x interp.Step, args []interp.Value) []interp.Value {
			leaks += counts[name]
			return function(x, args)
		}
	}})
	if _, err := m.Call(new(ir.Symbols).In(file.Op, "main")); err != nil {
		t.Errorf("running main: %v", err)
	}
	return printed.String(), leaks
}

func TestRandomProgramsKeepTheirMeaningAndFreeAll(t *testing.T) {
	const free = " --buffer-deallocation-pipeline --lower-to-llvm"
	flows := []string{
		"--lower-to-llvm",
		"--one-shot-bufferize=bufferize-function-boundaries" + free,
		"--convert-scf-to-cf --one-shot-bufferize=bufferize-function-boundaries" + free,
		"--one-shot-bufferize=dialect-filter=tensor,scf --one-shot-bufferize",
	}
	for seed := range *programs {
		text := randomProgram(seed)
		want, _ := run(t, text)
		for _, flow := range flows {
			if strings.Contains(text, "scf.forall") && strings.Contains(flow, "scf-to-cf") {
				continue // it has no form as branches while it has tensors
			}
			got, leaks := run(t, testenv.Call(t, text, tools.Standard().Opt, strings.Fields(flow)...))
			if got != want || leaks != 0 || t.Failed() {
				t.Fatalf("program %d with %s: same output %v, %d leaks\n%s", seed, flow, got == want, leaks, text)
			}
		}
	}
}
