package interp_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/internal/jit"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

// These tests hold machine code to the interpreter: the same results, output and errors.

var (
	firstSeed = flag.Uint64("seed", 0, "the first generated program's seed")
	programs  = flag.Uint64("programs", 12, "how many programs of each kind are generated")
)

func needMachineCode(t *testing.T) {
	t.Helper()
	if !jit.Supported() {
		t.Skip("there is no machine code on this system")
	}
	t.Parallel()
}

// load parses a program, and runs some passes on it.
func load(t *testing.T, text string, passes ...string) (*ir.Op, error) {
	t.Helper()
	compiler := tools.Standard()
	file, err := compiler.Load(&driver.Input{Name: "program.mlir", Text: []byte(text)}, false)
	if err != nil {
		return nil, err
	}
	pipeline := &pass.Pipeline{Anchor: file.Op.Name()}
	for _, name := range passes {
		if err := pipeline.Add(compiler.Passes, compiler.Passes.Find(name), ""); err != nil {
			t.Fatal(err)
		}
	}
	return file.Op, pipeline.Run(t.Context(), file.Op, pass.Config{Dialects: compiler.Registry(), Sequential: true})
}

var toLLVM = []string{"lower-to-llvm"}

// side is one of the two machines that are compared.
type side struct {
	*interp.Machine
	output strings.Builder
}

func newSide(t *testing.T, options interp.Options, mode interp.MachineCode) *side {
	s := new(side)
	options.Stdout, options.MachineCode, options.External = &s.output, mode, new(execute.Library).Lookup
	s.Machine = interp.New(t.Context(), options)
	return s
}

const maxSteps = 300_000

// observe calls a function, and describes all that can be seen of that.
func (s *side) observe(function *ir.Op, args []interp.Value) string {
	s.Reset(maxSteps)
	s.output.Reset()
	results, err := s.Call(function, args...)
	if stop, ok := errors.AsType[*interp.Error](err); ok && strings.Contains(stop.Message, " steps") {
		return "too many steps" // machine code counts fewer for a vector or a struct
	} else if ok {
		return fmt.Sprintf("%s%v: %s", s.output.String(), stop.Loc, stop.Message)
	}
	return s.output.String() + describe(results)
}

func describe(values []interp.Value) string {
	var parts []string
	for _, v := range values {
		switch array, isArray := v.Ref.(*interp.Array); {
		case v.Poison:
			parts = append(parts, "poison")
		case isArray:
			parts = append(parts, fmt.Sprint(array.Shape, describe(array.Values())))
		default:
			parts = append(parts, fmt.Sprintf("%#x%v", v.Bits, v.Ref))
		}
	}
	return "(" + strings.ReplaceAll(strings.Join(parts, " "), "<nil>", "") + ")"
}

// compare calls each public function of a module on both machines, some times over, and returns what
// they did. Their arguments must be integers and floats.
func compare(t *testing.T, module *ir.Op, options interp.Options, calls int, rng *rand.Rand, text string) (outcomes []string) {
	t.Helper()
	interpreted, native := newSide(t, options, interp.Never), newSide(t, options, interp.Always)
	warmUp := pick(rng, 0, 0, rng.IntN(24)) // so that machine code also takes over inside loops
	native.WarmUp(warmUp)
	for function := range module.Body().Ops() {
		if !function.IsFunction() || function.Body() == nil || function.Visibility() != "public" {
			continue
		}
		inputs, _ := function.Signature()
		for range calls {
			args := make([]interp.Value, len(inputs))
			for i, input := range inputs {
				args[i] = edgeValue(rng, input, native.Width(input))
			}
			want, got := interpreted.observe(function, args), native.observe(function, args)
			if got != want {
				t.Fatalf("@%s%s\ninterpreted: %s\nnative:      %s\n%s", function.SymbolName(), describe(args), want, got, text)
			}
			outcomes = append(outcomes, want)
		}
	}
	if warmUp == 0 && !native.HasMachineCode() || interpreted.HasMachineCode() {
		t.Fatalf("only one side must have machine code\n%s", text)
	}
	return outcomes
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// edgeValue returns a number that is likely to be special.
func edgeValue(rng *rand.Rand, t ir.Type, width int) interp.Value {
	if float, ok := t.(*ir.FloatType); ok && rng.IntN(4) > 0 {
		v := pick(rng, 0, 0.5, 1, 1.5, 2.5, 127.5, 128, 255.5, 256, 65504, 1<<31, 1<<32, 1<<63, 1e-7, 1e-40, 3e38,
			math.Inf(1), math.NaN(), rng.NormFloat64(), 100*rng.NormFloat64())
		return interp.FromBits(num.FromFloat64(float.Format, math.Copysign(v, pick(rng, 1.0, -1.0))).Bits())
	}
	top := int64(1) << (min(width, 64) - 1)
	n := pick(rng, 0, 1, 2, 3, -1, -2, top, top-1, top+1, top/2, int64(width), int64(width-1),
		rng.Int64N(16), -rng.Int64N(100), rng.Int64()>>rng.IntN(64), int64(rng.Uint64()), int64(rng.Uint64()))
	return interp.FromBits(num.NewInt(width, n))
}

// faults are rewritings of a line that may give a well-defined program poison or undefined behaviour.
var faults = [][2]string{
	{`arith\.(addi|subi|muli|shli) ([^:<]*) :`, "arith.$1 $2 overflow<nsw> :"},
	{`arith\.(addi|subi|muli|shli) ([^:<]*) :`, "arith.$1 $2 overflow<nuw> :"},
	{`arith\.(andi|ori|xori|remui) `, "arith.divsi "},
	{`arith\.(andi|remui|minui) `, "arith.addi "},
	{`arith\.(xori|andi) `, "arith.shrui "},
	{`arith\.(addf|mulf) ([^:<]*) :`, "arith.$1 $2 fastmath<nnan,ninf> :"},
	{`arith\.constant -?\d+ : (i\d+|index)$`, "ub.poison : $1"},
	{`arith\.constant (\d+) : index`, "arith.constant 1$1 : index"},
	{`^ *(memref|affine)\.store.*`, ""},
	{`^( *%\S+ = memref\.load (%\w+)\[.* : (memref<[^,]*>))$`, "memref.dealloc $2 : $3\n$1"},
}

func withFaults(text string, patterns []*regexp.Regexp, rng *rand.Rand) string {
	lines := strings.Split(text, "\n")
	for range len(lines) {
		i, fault := rng.IntN(len(lines)), rng.IntN(len(faults))
		lines[i] = patterns[fault].ReplaceAllString(lines[i], faults[fault][1])
	}
	return strings.Join(lines, "\n")
}

func TestGeneratedPrograms(t *testing.T) {
	needMachineCode(t)
	var patterns []*regexp.Regexp
	for _, fault := range faults {
		patterns = append(patterns, regexp.MustCompile(fault[0]))
	}
	var outcomes []string
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		rng, features, passes := rand.New(rand.NewPCG(seed, 0)), generate.All&^generate.MemRefArgs, []string(nil)
		if seed%2 == 1 {
			features, passes = features&^generate.Tensors, toLLVM
		}
		options := interp.Options{Reading: pick(rng, interp.Plain, interp.Strict, interp.Lenient)}
		if passes == nil {
			options.IndexWidth = pick(rng, 64, 64, 32)
		}
		sound := generate.Program(seed, features)
		for _, text := range []string{sound, withFaults(sound, patterns, rng)} {
			module, err := load(t, text, passes...)
			if err != nil && text == sound {
				t.Fatalf("seed %d: %v", seed, err)
			} else if err == nil {
				outcomes = append(outcomes, compare(t, module, options, 6, rng, fmt.Sprintf("seed %d, %+v, %v\n%s", seed, options, passes, text))...)
			}
		}
	}
	if !slices.ContainsFunc(outcomes, func(o string) bool { return strings.Contains(o, "undefined behaviour") }) {
		t.Error("no program had a fault")
	}
}

// The programs in testdata have what generated ones lack.
func TestWrittenPrograms(t *testing.T) {
	needMachineCode(t)
	files, _ := filepath.Glob("testdata/*.mlir")
	if len(files) == 0 {
		t.Fatal("there are no programs")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, passes := range [][]string{nil, toLLVM} {
			if passes != nil && filepath.Base(file) == "tensors.mlir" {
				continue
			}
			module, err := load(t, string(text), passes...)
			if err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			outcomes := compare(t, module, interp.Options{}, 12, rand.New(rand.NewPCG(*firstSeed, 0)), fmt.Sprint(file, passes))
			for _, outcome := range outcomes {
				if strings.Contains(outcome, "cannot be run") {
					t.Fatalf("%s: %s", file, outcome)
				}
			}
		}
	}
}
