package interp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/interp"
)

// Each line is an operation on %a, %b and %c, of the type T. U is any integer type, and G any float type.
const (
	integerOperations = `
		arith.addi %a, %b WRAP : T
		arith.subi %a, %b WRAP : T
		arith.muli %a, %b WRAP : T
		arith.shli %a, %b WRAP : T
		arith.andi %a, %b : T
		arith.xori %a, %b : T
		llvm.or disjoint %a, %b : T
		llvm.lshr EXACT %a, %b : T
		llvm.ashr EXACT %a, %b : T
		llvm.udiv EXACT %a, %b : T
		llvm.sdiv EXACT %a, %b : T
		arith.remui %a, %b : T
		arith.remsi %a, %b : T
		arith.ceildivui %a, %b : T
		arith.ceildivsi %a, %b : T
		arith.floordivsi %a, %b : T
		arith.minsi %a, %b : T
		arith.maxsi %a, %b : T
		arith.minui %a, %b : T
		arith.maxui %a, %b : T
		spirv.SMod %a, %b : T
		spirv.Not %a : T
		spirv.SNegate %a : T
		math.absi %a : T
		math.ctlz %a : T
		math.cttz %a : T
		math.ctpop %a : T
		math.ipowi %a, %b : T
		llvm.intr.fshl(%a, %b, %c) : (T, T, T) -> T
		llvm.intr.fshr(%a, %b, %c) : (T, T, T) -> T
		arith.cmpi ORDER, %a, %b : T -> i1
		arith.trunci %a WRAP : T to U
		arith.extsi %a : T to U
		llvm.zext nneg %a : T to U
		arith.sitofp %a : T to G
		arith.uitofp %a : T to G`
	floatOperations = `
		arith.addf %a, %b FAST : T
		arith.subf %a, %b FAST : T
		arith.mulf %a, %b FAST : T
		arith.divf %a, %b FAST : T
		arith.remf %a, %b : T
		arith.negf %a FAST : T
		arith.minimumf %a, %b : T
		arith.maximumf %a, %b FAST : T
		arith.minnumf %a, %b : T
		arith.maxnumf %a, %b : T
		math.absf %a : T
		math.copysign %a, %b : T
		math.sqrt %a : T
		math.rsqrt %a : T
		math.floor %a : T
		math.ceil %a : T
		math.trunc %a : T
		math.roundeven %a : T
		math.fma %a, %b, %c : T
		math.clampf %a to [%b, %c] : T
		math.exp %a FAST : T
		math.expm1 %a : T
		math.tanh %a : T
		math.log %a FAST : T
		math.sin %a : T
		math.cos %a : T
		arith.cmpf FLOATORDER, %a, %b FAST : T -> i1
		arith.fptosi %a : T to U
		arith.fptoui %a : T to U
		arith.extf %a : T to G
		arith.truncf %a : T to G
		arith.bitcast %a : T to U`
)

// kernelProgram returns a function that applies one operation, which may be invalid.
func kernelProgram(rng *rand.Rand, line string, onFloats bool) string {
	integer := func() string { return pick(rng, "i1", "i7", "i8", "i16", "i32", "i32", "i33", "i64", "i64") }
	float := func() string { return pick(rng, "f16", "bf16", "f32", "f64") }
	t, constant := integer(), fmt.Sprint(pick(rng, 0, 1, -1, 2, 3, 7, 8, 10, 100, -5, 1<<31, 1<<62+1))
	if onFloats {
		t, constant = float(), pick(rng, "0.0", "-0.0", "1.0", "0.1")
	}
	line = strings.NewReplacer(
		"WRAP", pick(rng, "", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"),
		"EXACT", pick(rng, "", "exact"),
		"FAST", pick(rng, "", "", "fastmath<nnan>", "fastmath<fast>"),
		"FLOATORDER", pick(rng, strings.Fields("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")...),
		"ORDER", pick(rng, strings.Fields("eq ne slt sle sgt sge ult ule ugt uge")...),
		"T", t, "U", integer(), "G", float(),
		pick(rng, "%a", "%b", "%b", "%none", "%none", "%none"), "%k",
	).Replace(line)
	result := line[strings.LastIndexByte(line, ' ')+1:]
	return fmt.Sprintf(`func.func @f(%%a: %[1]s, %%b: %[1]s, %%c: %[1]s) -> %[2]s {
  %%k = arith.constant %[3]s : %[1]s
  %%r = %[4]s
  return %%r : %[2]s
}`, t, result, constant, strings.TrimSuffix(line, " -> i1"))
}

func TestKernels(t *testing.T) {
	needMachineCode(t)
	rng := rand.New(rand.NewPCG(*firstSeed, 1))
	for _, operations := range []string{integerOperations, floatOperations} {
		for line := range strings.Lines(strings.TrimSpace(operations)) {
			valid := uint64(0)
			for tries := uint64(0); valid < 1+*programs/4; tries++ {
				text := kernelProgram(rng, strings.TrimSpace(line), operations == floatOperations)
				module, err := load(t, text)
				if err == nil {
					valid++
					compare(t, module, interp.Options{Reading: pick(rng, interp.Plain, interp.Strict)}, 60, rng, text)
				} else if tries > 200 && valid == 0 {
					t.Fatalf("%v\n%s", err, text)
				}
			}
		}
	}
}
