package tools_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/tools"
)

var speculated = flag.String("speculated", "../../tests/dialect/*/*.mlir", "the files whose operations are tried for speculation")

func TestRegionsGiveEffects(t *testing.T) {
	registry := tools.Standard().Registry()
	for _, name := range registry.Names() {
		for _, def := range registry.Dialect(name).Ops() {
			def.Load()
			// The verifier lets an InParallel hold only writes to tensors.
			if len(def.Regions) == 0 || def == scf.InParallel {
				continue
			}
			hasEffect := func(slot ir.Slot) bool { return slot.Effect != 0 }
			listsEffects := def.Effects != nil || slices.ContainsFunc(slices.Concat(def.Operands, def.Results), hasEffect)
			if def.Traits&ir.NoEffects != 0 || listsEffects && def.Traits&ir.RecursiveEffects == 0 {
				t.Errorf("the effects of %s leave out those of its regions", def.Name)
			}
			if def.Traits&ir.Speculatable != 0 || def.Speculate != nil && def.Traits&ir.RecursiveSpeculate == 0 {
				t.Errorf("%s may be speculated whatever its regions hold", def.Name)
			}
		}
	}
}

// Each operation that may be moved out of a loop is run on zeros, on ones in every bit and on poison.
func TestSpeculatedOperationsHaveNoUndefinedBehaviour(t *testing.T) {
	paths, err := filepath.Glob(*speculated)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files: %v", err)
	}
	compiler, reported := tools.Standard(), map[*ir.OpDef]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for part := range strings.SplitSeq(string(text), "// -----") {
			file, err := compiler.Load(&driver.Input{Name: path, Text: []byte(part)}, true)
			if err != nil {
				continue // a test of an error
			}
			machine := interp.New(t.Context(), interp.Options{MaxMemory: 1 << 20})
			for op := range file.Op.All() {
				if reported[op.Def] || !isSpeculated(op) {
					continue
				}
				if err := findUndefinedBehaviour(machine, op); err != nil {
					reported[op.Def] = true
					t.Errorf("%s: %s on %v: %v", path, op.Name(), op.OperandTypes(), err)
				}
			}
		}
	}
}

func isSpeculated(op *ir.Op) bool {
	return op.Def.Eval != nil && op.NumOperands() > 0 && len(op.Regions()) == 0 && !op.Has(ir.Terminator) &&
		analysis.IsPure(op) && !analysis.MayBeInvalid(op)
}

// findUndefinedBehaviour gives each operand in turn each kind of value, and the others each kind too.
func findUndefinedBehaviour(m *interp.Machine, op *ir.Op) error {
	for chosen := range min(op.NumOperands(), 4) {
		for _, kinds := range [][2]operandKind{{zeros, zeros}, {allOnes, zeros}, {zeros, allOnes}, {poison, zeros}} {
			m.Reset(1 << 16)
			err := m.Protect(func() {
				operands := make([]interp.Value, op.NumOperands())
				for i, v := range op.Operands() {
					kind := kinds[1]
					if i == chosen {
						kind = kinds[0]
					}
					operands[i] = operandOf(m, v, kind)
				}
				m.Eval(op, operands)
			})
			if failure, ok := errors.AsType[*interp.Error](err); ok && failure.Kind == interp.Undefined {
				return err
			}
		}
	}
	return nil
}

type operandKind int

const (
	zeros operandKind = iota
	allOnes
	poison
)

func operandOf(m *interp.Machine, v *ir.Value, kind operandKind) interp.Value {
	t := v.Type()
	elem := ir.ElemOrSelf(t)
	switch {
	case v.Constant() != nil:
		return m.Eval(v.Op(), nil)[0]
	case v.Op() != nil && ir.As[*shaped.DimLike](v.Op()) != nil: // which is known to be a size
		return m.FromInt(t, 2)
	case kind == poison, !ir.IsIntOrIndex(elem) && !ir.IsFloat(elem):
		return interp.Value{Poison: true}
	}
	scalar := m.FromInt(elem, -int64(kind))
	if !ir.Is[ir.Shaped](t) {
		return scalar
	}
	shape := slices.Clone(m.ShapeOf(t))
	for i, size := range shape {
		if size == ir.Dynamic {
			shape[i] = 2
		}
	}
	if ir.IsMemRef(t) {
		return interp.Value{Ref: m.NewMemRef(elem, shape, interp.Heap)}
	}
	array := m.NewZeros(elem, shape)
	array.Fill(scalar)
	return array.Value()
}
