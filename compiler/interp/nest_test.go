package interp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/interp"
)

// nestProgram returns a function with one linalg.generic, of two inputs and an output, whose maps and
// body are random. Floats make the order of each reduction show.
func nestProgram(rng *rand.Rand) string {
	trips := make([]int, 1+rng.IntN(4))
	dims := make([]string, len(trips))
	for i := range trips {
		trips[i], dims[i] = pick(rng, 1, 2, 3, 5, 9), fmt.Sprint("d", i)
	}
	elem, container := pick(rng, "f32", "f64", "f16"), pick(rng, "tensor", "memref")
	var text strings.Builder
	var maps, types, names [3]string
	for i := range maps {
		var results, indices, args []string
		shape := ""
		for _, loop := range rng.Perm(len(trips)) {
			result, size := dims[loop], trips[loop]
			switch other := rng.IntN(len(trips)); {
			case i == 0: // it fixes the trips
			case rng.IntN(3) == 0:
				continue
			case rng.IntN(5) == 0:
				result, size = fmt.Sprintf("%s * 2 + %s", result, dims[other]), 2*size+trips[other]-2
			case rng.IntN(8) == 0:
				result = fmt.Sprintf("%d - %s", size-1, result)
			}
			index := fmt.Sprint("%i", len(results))
			results, indices, args = append(results, result), append(indices, index), append(args, index+": index")
			shape += fmt.Sprint(size, "x")
		}
		maps[i] = fmt.Sprintf("affine_map<(%s) -> (%s)>", strings.Join(dims, ", "), strings.Join(results, ", "))
		types[i], names[i] = container+"<"+shape+elem+">", fmt.Sprint("%", container, i)
		tensor := "tensor<" + shape + elem + ">"
		if rng.IntN(8) == 0 {
			fmt.Fprintf(&text, "%%tensor%d = tensor.empty() : %s\n", i, tensor)
		} else {
			indices = append(indices, "%seed", "%seed", "%seed", "%seed")[:4]
			fmt.Fprintf(&text, "%%tensor%d = tensor.generate {\n^bb0(%s):\n%%v = func.call @noise(%s) : (index, index, index, index) -> %s\n"+
				"tensor.yield %%v : %[4]s\n} : %s\n", i, strings.Join(args, ", "), strings.Join(indices, ", "), elem, tensor)
		}
		fmt.Fprintf(&text, "%%memref%d = memref.alloc() : memref<%s%s>\n", i, shape, elem)
		fmt.Fprintf(&text, "bufferization.materialize_in_destination %%tensor%d in writable %%memref%[1]d : (%s, memref<%s%s>) -> ()\n", i, tensor, shape, elem)
	}
	if types[0] == types[2] && rng.IntN(2) == 0 {
		names[0] = names[2]
	}
	body := pick(rng,
		"%p = arith.mulf %a, %b : E\n%r = arith.addf %c, %p : E",
		"%r = arith.subf %a, %b : E",
		"%p = math.sqrt %a : E\n%r = arith.divf %p, %c : E",
		"%p = math.sin %c : E\n%r = arith.maximumf %p, %b : E",
		"%i = linalg.index 0 : index\n%p = func.call @noise(%i, %seed, %i, %i) : (index, index, index, index) -> E\n%r = arith.subf %p, %c : E",
		"%n = arith.fptosi %a : E to i8\n%q = arith.divsi %n, %n : i8\n%p = arith.sitofp %q : i8 to E\n%r = arith.addf %p, %c : E",
		"%n = arith.fptoui %a : E to i8\n%p = arith.uitofp %n : i8 to E\n%r = arith.addf %p, %c : E",
		"%less = arith.cmpf olt, %a, %b : E\n%r = scf.if %less -> E {\nscf.yield %c : E\n} else {\n%s = arith.subf %a, %c : E\nscf.yield %s : E\n}")
	result, finish := strings.Replace(types[2], "memref", "tensor", 1), "%result = "
	arrow := " -> " + result
	if container == "memref" {
		finish, arrow = "", fmt.Sprintf("\n%%result = bufferization.to_tensor %s : %s to %s", names[2], types[2], result)
	}
	return strings.ReplaceAll(fmt.Sprintf(`func.func private @noise(%%a: index, %%b: index, %%c: index, %%d: index) -> E {
%%k = affine.apply affine_map<(a, b, c, d) -> ((a * 37 + b * 11 + c * 53 + d * 5) mod 101 - 9)>(%%a, %%b, %%c, %%d)
%%n = arith.index_cast %%k : index to i32
%%x = arith.sitofp %%n : i32 to E
%%by = arith.constant 7.0 : E
%%y = arith.divf %%x, %%by : E
return %%y : E
}
func.func @f(%%number: i4) -> %s {
%%seed = arith.index_castui %%number : i4 to index
%s%slinalg.generic {indexing_maps = [%s], iterator_types = [%s"reduction"]}
ins(%s, %s : %s, %s) outs(%s : %s) {
^bb0(%%a: E, %%b: E, %%c: E):
%s
linalg.yield %%r : E
}%s
return %%result : %[1]s
}`, result, &text, finish, strings.Join(maps[:], ", "), strings.Repeat(`"reduction", `, len(trips)-1),
		names[0], names[1], types[0], types[1], names[2], types[2], body, arrow), "E", elem)
}

func TestNests(t *testing.T) {
	needMachineCode(t)
	for seed := *firstSeed; seed < *firstSeed+4**programs; seed++ {
		rng := rand.New(rand.NewPCG(seed, 2))
		text := nestProgram(rng)
		module, err := load(t, text)
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		compare(t, module, interp.Options{}, 2, rng, fmt.Sprintf("seed %d\n%s", seed, text))
	}
}
