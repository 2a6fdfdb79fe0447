package tools_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var drafted = flag.String("drafted", "../../tests/dialect/*/*.mlir", "the files whose operations are built again")

// One operation of each kind in the dialects' tests is built again from its named parts.
func TestDraftBuildsEveryOperation(t *testing.T) {
	paths, err := filepath.Glob(*drafted)
	testenv.Check(t, err)
	compiler, built := tools.Standard(), map[*ir.OpDef]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		testenv.Check(t, err)
		for part := range strings.SplitSeq(string(text), "// -----") {
			file, err := compiler.Load(&driver.Input{Name: path, Text: []byte(part)}, true)
			if err != nil {
				continue // a test of an error
			}
			file.Op.Walk(func(op *ir.Op) {
				if op != file.Op && !built[op.Def] && !op.Has(ir.Unregistered) {
					built[op.Def] = true
					buildAgain(t, op)
				}
			})
		}
	}
	t.Logf("built %d kinds of operation", len(built))
	if len(built) < 500 {
		t.Errorf("only %d kinds of operation were built", len(built))
	}
}

// buildAgain replaces op by a draft of it, which must print the same.
func buildAgain(t *testing.T, op *ir.Op) {
	generic := syntax.PrintOptions{Generic: true, LocalScope: true}
	want := string(syntax.Print(op, generic))
	b := ir.Before(op)
	b.SetAfter(op)
	draft := draftOf(b, op)
	op.Detach()
	again, err := draft.Build()
	if err != nil {
		t.Fatalf("%v\nin %s", err, want)
	}
	op.ReplaceUses(again.Results()...)
	op.DropReferences()
	if got := string(syntax.Print(again, generic)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// draftOf leaves out the attributes that hold sizes, which a draft works out.
func draftOf(b *ir.Builder, op *ir.Op) *ir.Draft {
	draft := b.Draft(op.Def)
	derived := map[string]bool{ir.OperandSizesAttr: true, ir.ResultSizesAttr: true}
	for _, slot := range op.Def.Operands {
		values := op.Group(slot.Name)
		if slot.Sizes == "" {
			draft.Operand(slot.Name, values...)
			continue
		}
		derived[slot.Sizes] = true
		for _, size := range op.Ints(slot.Sizes) {
			draft.Operand(slot.Name, values[:size]...)
			values = values[size:]
		}
	}
	for i, slot := range op.Def.Results {
		start, n := op.ResultSpan(i)
		draft.Result(slot.Name, op.ResultTypes()[start:start+n]...)
	}
	for i, value := range op.Props() {
		if name := op.Def.Attrs[i].Name; !derived[name] {
			draft.Attr(name, value)
		}
	}
	for _, attr := range op.Discardable().All() {
		draft.Extra(attr.Name, attr.Value)
	}
	for i, block := range op.Successors() {
		draft.Successor(op.Def.Successors[min(i, len(op.Def.Successors)-1)].Name, block)
	}
	for i, region := range op.Regions() {
		draft.Region(op.Def.Regions[min(i, len(op.Def.Regions)-1)].Name, nil, func([]*ir.Value) {
			placeholder := b.Block
			placeholder.Region().Splice(region, nil)
			placeholder.Detach()
		})
	}
	return draft
}
