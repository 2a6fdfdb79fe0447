package driver

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

type runnerFlags struct {
	entry, result    string
	steps, megabytes int
	vscale           int
	comparison       comparisonFlags
	original         string
	interpret        bool
	narrowIndex      bool
	libraries        []string
	parse            syntax.Config
}

func (f *runnerFlags) declare() *llvmflag.Set {
	f.entry, f.result = "main", "f32"
	set := &llvmflag.Set{Overview: "MLIR execution driver", Usage: "<input file>", MaxArgs: 1}
	set.String(&f.entry, "e", "The function to call (default main)").Meta = "function"
	set.String(&f.result, "entry-point-result", "Its result type (default f32)").Meta = "f32|i32|i64|void"
	set.Bool(&f.parse.NoImplicitModule, "no-implicit-module", "Do not put a module around the input")
	set.Uint(&f.steps, "max-steps", "Stop after about this many operations (default 20000000000)")
	set.Uint(&f.megabytes, "max-memory", "Stop when the program needs more MiB than this (default 2048)")
	set.Uint(&f.vscale, "vscale", "Multiply each scalable dimension of a vector by this (default 1)")
	set.Bool(&f.interpret, "no-machine-code", "Interpret everything, however hot")
	set.String(&f.original, "same-as", "Run every public function of the input and of this file, and fail if they differ").Meta = "filename"
	f.comparison.declare(set, "same-as")
	set.Bool(&f.narrowIndex, "32-bit-index", "Run with an index of 32 bits, whatever the data layout says")
	set.CommaList(&f.libraries, "shared-libs", "The libraries that the program calls; each must be one that is built in")
	for _, level := range []string{"O0", "O1", "O2", "O3"} {
		set.Bool(new(bool), level, "Every level gives the same results").Hidden = true
	}
	return set
}

// RunnerMemoryLimit returns the bytes that a program may take under mlir-runner with these arguments.
func RunnerMemoryLimit(args []string) int64 {
	var flags runnerFlags
	_, _ = flags.declare().Parse("mlir-runner", args) // the runner itself reports any error
	return cmp.Or(int64(flags.megabytes)<<20, interp.DefaultMaxMemory)
}

// Runner is mlir-runner. It runs any of the compiler's dialects, so nothing need be lowered.
func (c Compiler) Runner(ctx context.Context, call *tool.Call) int {
	var flags runnerFlags
	args, status, ok := flags.declare().ParseCall(call)
	if !ok {
		return status
	}
	if err := checkLibraries(call, flags.libraries); err != nil {
		return Fail(call.Stderr, err)
	}
	if flags.original != "" {
		return c.compareRuns(ctx, call, &flags, append(args, "-")[0])
	}
	const unreadable = "could not parse the input IR"
	in, err := ReadInput(call, append(args, "-")[0])
	if err != nil {
		return Fail(call.Stderr, errors.Join(err, errors.New(unreadable)))
	}
	flags.parse.Name, flags.parse.Registry = in.Name, c.Registry()
	file, err := load(in.Text, flags.parse)
	if err != nil {
		in.Report(call.Stderr, err)
		return Fail(call.Stderr, errors.New(unreadable))
	}
	entry, err := flags.entryPoint(file.Op)
	if err != nil {
		return Fail(call.Stderr, fmt.Errorf("Error: %w", err))
	}
	out := bufio.NewWriter(call.Stdout)
	options := interp.Options{
		Stdout: out, MaxSteps: int64(flags.steps), MaxMemory: int64(flags.megabytes) << 20, VScale: int64(flags.vscale),
		External: (&execute.Library{Stderr: call.Stderr}).Lookup,
	}
	if flags.narrowIndex {
		options.IndexWidth = 32
	}
	if flags.interpret {
		options.MachineCode = interp.Never
	}
	machine := interp.New(ctx, options)
	results, err := runProgram(machine, entry)
	if err == nil && len(results) > 0 {
		err = printResult(out, machine, entry, results[0])
	}
	if err = errors.Join(err, out.Flush()); err != nil {
		in.Report(call.Stderr, err)
		return 1
	}
	return 0
}

// builtInLibraries are those that [execute.Library] stands in for.
var builtInLibraries = []string{"mlir_runner_utils", "mlir_c_runner_utils", "mlir_float16_utils", "mlir_apfloat_wrappers", "c", "m"}

// checkLibraries refuses a library that is not built in, since none is ever loaded.
func checkLibraries(call *tool.Call, paths []string) error {
	for _, path := range paths {
		if path == "" {
			continue
		}
		file := filepath.Base(path)
		name, _, _ := strings.Cut(strings.TrimPrefix(file, "lib"), ".")
		if !slices.Contains(builtInLibraries, name) {
			return fmt.Errorf("error: cannot load '%s': --shared-libs takes only the libraries that are built in, which are lib%s",
				path, strings.Join(builtInLibraries, ", lib"))
		}
		if file == path { // the system would search for it
			continue
		}
		if _, err := os.Stat(call.Path(path)); err != nil {
			_, _ = fmt.Fprintf(call.Stderr, "warning: '%s' is missing; using the built-in lib%s\n", path, name)
		}
	}
	return nil
}

// runProgram calls the entry point, between its module's constructors and destructors.
func runProgram(machine *interp.Machine, entry *ir.Op) (results []interp.Value, err error) {
	before, after := interp.AroundEntry(entry.Parent())
	for i, function := range slices.Concat(before, []*ir.Op{entry}, after) {
		values, err := machine.Call(function)
		if err != nil {
			return nil, err
		}
		if i == len(before) {
			results = values
		}
	}
	return results, nil
}

// entryPoint finds the function to run, in the module or else in one inside it.
func (f *runnerFlags) entryPoint(module *ir.Op) (*ir.Op, error) {
	if !module.Has(ir.SymbolTable) {
		return nil, errors.New("top-level op must be a symbol table.")
	}
	want, known := map[string]ir.Type{"f32": ir.F32, "i32": ir.I32, "i64": ir.I64, "void": nil}[f.result]
	if !known {
		return nil, errors.New("unsupported function type")
	}
	var symbols ir.Symbols
	var entry *ir.Op
	module.WalkDown(func(op *ir.Op) bool {
		if entry == nil && op.Has(ir.SymbolTable) {
			entry = symbols.In(op, f.entry)
		}
		return op.Has(ir.SymbolTable)
	})
	if entry == nil || !entry.IsFunction() || entry.Body() == nil {
		return nil, errors.New("entry point not found")
	}
	switch inputs, results := entry.Signature(); {
	case len(inputs) > 0:
		return nil, errors.New("JIT can't invoke a main function expecting arguments")
	case want == nil && len(results) > 0:
		return nil, errors.New("expected void function")
	case want != nil && (len(results) != 1 || !returnsAs(results[0], want)):
		return nil, fmt.Errorf("only single %s function result supported", f.result)
	}
	return entry, nil
}

// returnsAs reports whether a result of type t would have the wanted type once lowered.
func returnsAs(t, want ir.Type) bool {
	return t == want || ir.IsIntOrIndex(t) && ir.IsInt(want) && ir.BitWidth(t) == ir.BitWidth(want)
}

func printResult(out *bufio.Writer, machine *interp.Machine, entry *ir.Op, v interp.Value) error {
	if v.Poison {
		return ir.Errorf(entry.Loc, "undefined behaviour: the result of @%s is poison", entry.SymbolName())
	}
	_, types := entry.Signature()
	text := v.Int(machine.Width(types[0])).String()
	if float, ok := types[0].(*ir.FloatType); ok {
		text = execute.Scientific(v.Float(float.Format).Float64())
	}
	_, err := fmt.Fprintln(out, text)
	return err
}
