package interp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/interp"
)

var seriesSamples = flag.Int64("floats", 40_000, "how many f32 values each transcendental function is tried on")

// sweep hashes the results of a function on bit patterns that are spread evenly over all of f32.
const sweep = `func.func @sweep(%%first: i32) -> i32 {
  %%zero = arith.constant 0 : i64
  %%end = arith.constant 0x100000000 : i64
  %%stride = arith.constant %d : i64
  %%factor = arith.constant 31 : i32
  %%hash = scf.for %%i = %%zero to %%end step %%stride iter_args(%%before = %%first) -> i32 : i64 {
    %%offset = arith.trunci %%i : i64 to i32
    %%bits = arith.addi %%first, %%offset : i32
    %%x = arith.bitcast %%bits : i32 to f32
    %%y = math.%s %%x : f32
    %%result = arith.bitcast %%y : f32 to i32
    %%scaled = arith.muli %%before, %%factor : i32
    %%after = arith.addi %%scaled, %%result : i32
    scf.yield %%after : i32
  }
  return %%hash : i32
}`

func TestSeriesGiveTheKernelsBits(t *testing.T) {
	needMachineCode(t)
	rng := rand.New(rand.NewPCG(*firstSeed, 2))
	for _, name := range []string{"exp", "expm1", "tanh", "log", "sin", "cos"} {
		module, err := load(t, fmt.Sprintf(sweep, 1<<32 / *seriesSamples, name))
		if err != nil {
			t.Fatal(err)
		}
		first := interp.Value{Bits: uint64(rng.Uint32())}
		hash := func(mode interp.MachineCode) uint64 {
			results, err := newSide(t, interp.Options{MaxSteps: 1 << 40}, mode).Call(module.Body().First(), first)
			if err != nil {
				t.Fatal(err)
			}
			return results[0].Bits
		}
		if hash(interp.Always) != hash(interp.Never) {
			t.Errorf("machine code for math.%s differs from the interpreter", name)
		}
	}
}
