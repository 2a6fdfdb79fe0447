package generate_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

func mustLoad(t *testing.T, compiler driver.Compiler, seed uint64, text string) *ir.Op {
	t.Helper()
	file, err := compiler.Load(&driver.Input{Name: "program.mlir", Text: []byte(text)}, true)
	if err != nil {
		t.Fatalf("seed %d: %v\n%s", seed, err, text)
	}
	return file.Op
}

func TestThemesWriteValidPrograms(t *testing.T) {
	t.Parallel()
	compiler := tools.Standard()
	source, seen := generate.NewSource(compiler.Dialects), map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+4**programs; seed++ {
		if theme, _ := source.Describe(seed); strings.HasSuffix(theme.Name, " operations") {
			continue
		}
		text := source.Program(seed)
		if seed%8 == 0 && source.Program(seed) != text {
			t.Fatalf("seed %d gives two programs", seed)
		}
		for op := range mustLoad(t, compiler, seed, text).All() {
			seen[op.Name()] = true
		}
	}
	for name := range strings.FieldsSeq(`affine.for affine.if scf.parallel scf.reduce scf.forall linalg.generic linalg.matmul
		memref.subview tensor.pad tensor.expand_shape vector.mask vector.transfer_read tosa.transpose math.ceil`) {
		if !seen[name] {
			t.Errorf("no program has a %s", name)
		}
	}
}

// pairDialect has a type that only its own operations make and take.
func pairDialect() *ir.Dialect {
	return ir.NewDialect("pair", func(d *ir.Dialect) {
		def := &record.Def{Name: "pair.pair"}
		record.AddTypes(d, def)
		only, err := def.NewType()
		if err != nil {
			panic(err)
		}
		pair := ir.Exactly("a pair", only)
		d.Add(
			&ir.OpDef{Name: "pair.make", Operands: ir.Slots(ir.OnlyI32, "first", "second"), Results: ir.Slots(pair, "pair")},
			&ir.OpDef{
				Name: "pair.get", Operands: ir.Slots(pair, "pair"), Results: ir.Slots(ir.OnlyI32, "value"),
				Attrs: []ir.AttrSlot{ir.Required("second", ir.BoolKind)},
			},
		)
	})
}

func TestFromDeclarationsChainsThroughADialectsOwnType(t *testing.T) {
	compiler, dialect := tools.Standard(), pairDialect()
	compiler.Dialects = append(compiler.Dialects, dialect)
	for seed := range uint64(20) {
		text := generate.FromDeclarations(seed, dialect)
		inputs, results := mustLoad(t, compiler, seed, text).Body().First().Signature()
		for _, each := range append(inputs, results...) {
			if each != ir.Type(ir.I32) {
				t.Fatalf("seed %d: the signature has %v\n%s", seed, each, text)
			}
		}
		if !strings.Contains(text, "pair.get") || len(results) == 0 {
			t.Fatalf("seed %d: nothing shows what the pairs hold\n%s", seed, text)
		}
	}
}

func TestMutateNeedsOnlyGenericForm(t *testing.T) {
	const original = `func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "team.blend"(%a, %b) <{weight = 3 : i64}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}`
	compiler := tools.Standard()
	var all strings.Builder
	for seed := range uint64(100) {
		mutant := generate.Mutate(seed, original, compiler.Registry())
		mustLoad(t, compiler, seed, mutant)
		all.WriteString(mutant)
	}
	for _, change := range []string{"weight = 0", "tensor<1x", "xf16>", "(%arg1, %arg0)", "%1 = \"team.blend\""} {
		if !strings.Contains(all.String(), change) {
			t.Errorf("no mutant has %q", change)
		}
	}
	if mutant := generate.Mutate(0, "not IR", compiler.Registry()); mutant != "" {
		t.Errorf("a text that does not parse has the mutant %q", mutant)
	}
}
