package tollvm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func load(t *testing.T, text string) *ir.Op {
	t.Helper()
	file, err := tools.Standard().Load(&driver.Input{Name: "program.mlir", Text: []byte(text)}, false)
	testenv.Check(t, err)
	return file.Op
}

// native lowers a module, links it with a C program, and returns what that prints.
func native(t *testing.T, module, c string, passes ...string) string {
	t.Helper()
	object, program := filepath.Join(t.TempDir(), "module.o"), filepath.Join(t.TempDir(), "main.exe")
	lowered := testenv.Call(t, module, tools.Opt, passes...)
	exported := testenv.Call(t, lowered, tools.Translate, "--mlir-to-llvmir")
	testenv.Pipe(t, exported, "llc-22", "-O0", "-filetype=obj", "-relocation-model=pic", "-o", object)
	testenv.Pipe(t, "#include <stdint.h>\n#include <stdio.h>\n"+c, "cc", object, "-x", "c", "-", "-lm", "-o", program)
	return testenv.Pipe(t, "", program)
}

var standard = []string{"--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf", "--llvm-request-c-wrappers",
	"--convert-to-llvm", "--reconcile-unrealized-casts"}

func TestCCallsAFunctionOfMemRefs(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("..", "..", "..", "tests", "reproducers", "affine-load-to-llvm.mlir"))
	testenv.Check(t, err)
	machine := interp.New(t.Context(), interp.Options{})
	in, out := machine.NewMemRef(ir.I32, []int64{1}, interp.Heap), machine.NewMemRef(ir.I32, []int64{1}, interp.Heap)
	machine.WriteAll(in, machine.FromValues(in.Elem, in.Sizes, []interp.Value{{Bits: 38}}))
	_, err = machine.Call(new(ir.Symbols).In(load(t, string(text)), "addN_baked_4"), interp.Value{Ref: in}, interp.Value{Ref: out})
	testenv.Check(t, err)
	want := fmt.Sprint(machine.ReadAll(out).Bits(0))

	for name, c := range map[string]struct {
		declaration, call string
		passes            []string
	}{
		"C arrays": {"void addN_baked_4(int *, int *);", "addN_baked_4(&in, &out)", []string{"--convert-polygeist-to-llvm"}},
		"descriptor fields": {
			"void addN_baked_4(int *, int *, int64_t, int64_t, int64_t, int *, int *, int64_t, int64_t, int64_t);",
			"addN_baked_4(&in, &in, 0, 1, 1, &out, &out, 0, 1, 1)", []string{"--convert-polygeist-to-llvm=use-c-style-memref=0"},
		},
		"wrapper": {
			"typedef struct { int *allocated, *aligned; int64_t offset, size, stride; } M; void _mlir_ciface_addN_baked_4(M *, M *);",
			"_mlir_ciface_addN_baked_4(&(M){&in, &in, 0, 1, 1}, &(M){&out, &out, 0, 1, 1})", standard,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program := fmt.Sprintf(`%s int main(void) { int in = 38, out = 0; %s; printf("%%d", out); }`, c.declaration, c.call)
			if got := native(t, string(text), program, c.passes...); got != want {
				t.Errorf("native code gives %s, and the interpreter %s", got, want)
			}
		})
	}
}

// scalar is how C holds and prints one type of a random program's signature.
type scalar struct {
	name string
	bits int
}

func scalarOf(t ir.Type) scalar {
	switch t {
	case ir.F32:
		return scalar{"float", 32}
	case ir.F64:
		return scalar{"double", 64}
	case ir.Index:
		return scalar{"uint64_t", 64}
	}
	return scalar{fmt.Sprintf("uint%d_t", max(ir.BitWidth(t), 8)), ir.BitWidth(t)}
}

func (s scalar) mask() uint64 { return math.MaxUint64 >> (64 - s.bits) }

// showC prints bits in hexadecimal, and every NaN alike.
const showC = `
#define FROM(type, n) ((union { uint64_t bits; type value; }){n}.value)
#define SHOW(type, x, mask) ((x) != (x) ? printf("nan\n") : \
	printf("%llx\n", (unsigned long long)((union { type value; uint64_t bits; }){x}.bits & mask)))
`

// callFromC writes a C block that calls a function through its wrapper and prints its results.
func callFromC(c *strings.Builder, function *ir.Op, args []interp.Value) {
	inputs, results := function.Signature()
	var params, values []string
	for i, t := range inputs {
		params = append(params, scalarOf(t).name)
		values = append(values, fmt.Sprintf("FROM(%s, %#xull)", params[i], args[i].Bits))
	}
	c.WriteString("{ struct {")
	for i, t := range results {
		fmt.Fprintf(c, " %s r%d;", scalarOf(t).name, i)
	}
	returned, target := "void", ""
	if len(results) == 1 {
		returned, target = scalarOf(results[0]).name, "out.r0 ="
	} else {
		params, values = append([]string{"void *"}, params...), append([]string{"&out"}, values...)
	}
	fmt.Fprintf(c, " } out;\n%s _mlir_ciface_%s(%s);\n%s _mlir_ciface_%[2]s(%[5]s);\n",
		returned, function.SymbolName(), strings.Join(params, ", "), target, strings.Join(values, ", "))
	for i, t := range results {
		fmt.Fprintf(c, "SHOW(%s, out.r%d, %#xull);\n", scalarOf(t).name, i, scalarOf(t).mask())
	}
	c.WriteString("}\n")
}

func TestRandomProgramsComputeNativelyWhatTheInterpreterDoes(t *testing.T) {
	t.Parallel()
	const features = generate.All &^ (generate.OddWidths | generate.MemRefArgs | generate.Tensors | generate.Vectors)
	var module, calls, want strings.Builder
	for seed := range uint64(40) {
		prefix, rng := fmt.Sprintf("p%d_", seed), rand.New(rand.NewPCG(seed, 0))
		text := strings.ReplaceAll(generate.Program(seed, features), "@", "@"+prefix)
		module.WriteString(text)
		function := new(ir.Symbols).In(load(t, text), prefix+"test")
		inputs, results := function.Signature()
		for range 4 {
			args := make([]interp.Value, len(inputs))
			for i, input := range inputs {
				mask := scalarOf(input).mask()
				args[i].Bits = []uint64{rng.Uint64() & mask, rng.Uint64N(8) & mask, mask, mask >> 1, mask ^ mask>>1}[rng.IntN(5)]
			}
			callFromC(&calls, function, args)
			values, err := interp.New(t.Context(), interp.Options{}).Call(function, args...)
			testenv.Check(t, err)
			for i, v := range values {
				if float, ok := results[i].(*ir.FloatType); ok && v.Float(float.Format).IsNaN() {
					want.WriteString("nan\n")
				} else {
					fmt.Fprintf(&want, "%x\n", v.Bits)
				}
			}
		}
	}
	got := native(t, module.String(), showC+"int main(void) {\n"+calls.String()+"}", standard...)
	if diff := cmp.Diff(want.String(), got); diff != "" {
		t.Errorf("(-interpreted +native)\n%s", diff)
	}
}
