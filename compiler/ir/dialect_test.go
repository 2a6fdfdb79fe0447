package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

func sink(name string) *ir.OpDef {
	return &ir.OpDef{Name: name, Operands: ir.Slots(ir.AnyType, "input"), Traits: ir.Terminator}
}

func TestDefinitionsAreFilledInOnFirstUse(t *testing.T) {
	lazy, row := &ir.OpDef{Name: "late.lazy", Lazy: sink}, &ir.OpDef{Name: "late.row"}
	registry := ir.NewRegistry(ir.NewLazyDialect("late", func(d *ir.Dialect) {
		d.Add(lazy)
		d.Define(row, sink(""))
	}))
	if lazy.Traits != 0 || row.Traits != 0 {
		t.Fatal("a registry has loaded a lazy dialect")
	}
	for _, def := range []*ir.OpDef{lazy, row} {
		op := ir.NewOp(def, ir.Loc{}, ir.Spec{})
		if !op.Has(ir.Terminator) || len(def.Operands) != 1 || registry.Op(def.Name) != def {
			t.Errorf("'%s' is not filled in", def.Name)
		}
	}
}

func TestMistakesInALoadFunction(t *testing.T) {
	for want, load := range map[string]func(*ir.Dialect){
		"'bad.a' is given the definition of 'bad.b'": func(d *ir.Dialect) {
			d.Define(&ir.OpDef{Name: "bad.a"}, sink("bad.b"))
		},
		"'bad.a' already has its Format": func(d *ir.Dialect) {
			d.Add(&ir.OpDef{Name: "bad.a", Lazy: sink, Format: "attr-dict"})
		},
		"implements an interface for 'builtin.module'": func(d *ir.Dialect) {
			d.Implement(ir.Module, new(ir.Function))
		},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %s", got)
				}
			}()
			ir.NewLazyDialect("bad", load).Load()
		})
	}
}
