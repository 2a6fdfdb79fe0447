// Package simulation checks hlstool's Verilog, in Icarus Verilog, against the interpreter.
package simulation

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var (
	programs  = flag.Int("programs", 6, "how many random programs to simulate")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random program")
)

// The flags that the tests take turns with.
var variants = []string{
	"--buffering-strategy=cycles",
	"--buffering-strategy=cycles --buffer-size=1 --dynamic-parallelism=locking",
	"--buffering-strategy=all --buffer-size=1",
	"--buffering-strategy=cycles --dynamic-parallelism=none",
	"--buffering-strategy=allFIFO --buffer-size=1",
}

// A call is a run of one function, with the words that handshake-runner takes.
type call struct {
	function string
	words    []string
}

// callsIn reads a file's "// CALL: function argument..." lines.
func callsIn(text string) (calls []call) {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "// CALL:"); ok {
			words := strings.Fields(rest)
			calls = append(calls, call{words[0], words[1:]})
		}
	}
	return calls
}

func TestReproducer(t *testing.T) {
	compare(t, testenv.ReadFile(t, "../reproducers/unused-memref.mlir"), "", []call{
		{"bad", []string{"4,5", "6,7"}}, {"good", []string{"4,5", "6,7"}}, {"bad2", []string{"5", "7"}}, {"bad2", []string{"0", "7"}},
	})
}

func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.program")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for i, path := range paths {
		for _, flags := range []string{variants[0], variants[1+i%(len(variants)-1)]} {
			t.Run(filepath.Base(path)+" "+flags, func(t *testing.T) {
				text := testenv.ReadFile(t, path)
				compare(t, text, flags, callsIn(text))
			})
		}
	}
}

func TestRandomPrograms(t *testing.T) {
	for i := range uint64(*programs) {
		seed := *firstSeed + i
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			text := randomProgram(rand.New(rand.NewPCG(seed, 0)), seed%2 == 0)
			run(t, text, "circt-opt", "--verify-execution", "--convert-scf-to-cf", "--lower-cf-to-handshake=lock-irregular")
			compare(t, text, variants[seed%uint64(len(variants))], callsIn(text))
		})
	}
}

func run(t *testing.T, input, name string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	call := &tool.Call{Name: name, Args: args, Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: &stderr}
	if status := tools.All()[name](t.Context(), call); status != 0 || stderr.Len() > 0 {
		t.Fatalf("%s %v: exit status %d\n%s\n%s", name, args, status, &stderr, input)
	}
	return stdout.String()
}

// compare makes the calls in the interpreter and in Verilog. Neighbouring calls to a function with
// no memref arguments overlap in one copy of its circuit, unless the flags forbid that.
func compare(t *testing.T, source, flags string, calls []call) {
	t.Helper()
	testenv.Need(t, "iverilog")
	t.Parallel()
	file, err := tools.Standard().Load(&driver.Input{Text: []byte(source)}, false)
	if err != nil {
		t.Fatal(err)
	}
	design := run(t, source, "hlstool", strings.Fields("--dynamic-hw --verilog "+flags)...)
	var benches []*bench
	var want []string
	for _, c := range calls {
		want = append(want, strings.TrimSpace(run(t, source, "handshake-runner", append([]string{"--top-level-function", c.function, "-"}, c.words...)...)))
		function := new(ir.Symbols).In(file.Op, c.function)
		if n := len(benches); n == 0 || benches[n-1].function != function || benches[n-1].hasMemory() || strings.Contains(flags, "=none") {
			benches = append(benches, &bench{id: n, function: function, design: design})
		}
		last := benches[len(benches)-1]
		last.calls = append(last.calls, c.words)
	}
	text := design
	for _, b := range benches {
		text += b.module()
	}
	log := simulate(t, text, len(benches))
	var got []string
	for _, b := range benches {
		got = append(got, b.outcomes(log)...)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("hlstool %s (-interpreter +Verilog):\n%s\n%s", flags, diff, source)
	}
}

// simulate runs the benches, and returns the values that they print after each label.
func simulate(t *testing.T, text string, benches int) map[string][]string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "all.sv"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	compile := []string{"iverilog", "-g2012", "-o", "all.vvp", "all.sv"}
	for id := range benches {
		compile = append(compile, fmt.Sprint("-sbench", id))
	}
	var output []byte
	for _, args := range [][]string{compile, {"vvp", "-n", "all.vvp"}} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = dir
		var err error
		if output, err = cmd.CombinedOutput(); err != nil || args[0] == "iverilog" && len(output) > 0 {
			t.Fatalf("%s: %v\n%s", args[0], err, output)
		}
	}
	log := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		label, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		log[label] = append(log[label], value)
	}
	return log
}
