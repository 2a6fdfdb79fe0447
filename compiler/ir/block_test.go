package ir_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

var opaque = ir.UnregisteredDef("test.op", nil)

func newOp(spec ir.Spec) *ir.Op { return ir.NewOp(opaque, ir.Loc{}, spec) }

// Splitting and splicing hand lists from block to block, so they are checked against plain slices.
func TestBlockEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		region := new(ir.Region)
		blocks := []*ir.Block{region.AddBlock()}
		model := map[*ir.Block][]*ir.Op{}
		place := func() (*ir.Block, int, *ir.Op) {
			b := rapid.SampledFrom(blocks).Draw(t, "block")
			i := rapid.IntRange(0, len(model[b])).Draw(t, "position")
			return b, i, append(slices.Clone(model[b]), nil)[i]
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert": func(*rapid.T) {
				b, i, before := place()
				for range 20 { // enough to use up a gap in the order
					op := newOp(ir.Spec{})
					b.Insert(op, before)
					model[b], before = slices.Insert(model[b], i, op), op
				}
			},
			"split": func(*rapid.T) {
				b, i, at := place()
				tail := b.SplitBefore(at)
				blocks, model[tail], model[b] = append(blocks, tail), slices.Clone(model[b][i:]), model[b][:i]
			},
			"splice": func(t *rapid.T) {
				b, i, before := place()
				if from := rapid.SampledFrom(blocks).Draw(t, "from"); from != b {
					b.Splice(from, before)
					model[b], model[from] = slices.Insert(model[b], i, model[from]...), nil
				}
			},
			"": func(t *rapid.T) {
				for b, want := range model {
					if got := slices.Collect(b.Ops()); !slices.Equal(got, want) || b.Len() != len(want) {
						t.Fatalf("block %d has the wrong operations", b.Index())
					}
					for i, op := range want {
						if op.Block() != b || i > 0 && !want[i-1].IsBefore(op) {
							t.Fatalf("operation %d of block %d is misplaced", i, b.Index())
						}
					}
				}
			},
		})
	})
}

// A block dominates another exactly if that one cannot be reached without it.
func TestDominance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		region := new(ir.Region)
		blocks := make([]*ir.Block, rapid.IntRange(2, 14).Draw(t, "blocks"))
		for i := range blocks {
			blocks[i] = region.AddBlock()
		}
		for _, b := range blocks {
			b.Insert(newOp(ir.Spec{Successors: rapid.SliceOfN(rapid.SampledFrom(blocks[1:]), 0, 3).Draw(t, "edges")}), nil)
		}
		for _, removed := range blocks {
			reached := map[*ir.Block]bool{}
			var visit func(*ir.Block)
			visit = func(b *ir.Block) {
				if b != removed && !reached[b] {
					reached[b] = true
					for _, next := range b.Last().Successors() {
						visit(next)
					}
				}
			}
			visit(blocks[0])
			for _, b := range blocks {
				if got := removed.Dominates(b); got == reached[b] {
					t.Fatalf("block %d dominates block %d: %v", removed.Index(), b.Index(), got)
				}
			}
		}
	})
}

func TestSetArgsRefusesToDropAUsedArgument(t *testing.T) {
	block := new(ir.Region).AddBlock(ir.I1, ir.I32, ir.I64)
	first, used, last := block.Arg(0), block.Arg(1), block.Arg(2)
	block.Insert(newOp(ir.Spec{Operands: []*ir.Value{used}}), nil)
	block.SetArgs([]*ir.Value{last, used})
	if !slices.Equal(block.Args(), []*ir.Value{last, used}) || last.Index() != 0 || first.Index() >= 0 {
		t.Errorf("the arguments are %v", block.ArgTypes())
	}
	defer func() {
		if recover() == nil {
			t.Error("a used argument was dropped")
		}
	}()
	block.SetArgs([]*ir.Value{last})
}

func TestTablesShareKeys(t *testing.T) {
	a, b := newOp(ir.Spec{}), newOp(ir.Spec{})
	var first, second sidetable.Table[*ir.Op, string]
	first.Set(a, "first a")
	second.Set(b, "second b")
	second.Set(a, "second a")
	got := []string{first.Get(a), first.Get(b), second.Get(a), second.Get(b)}
	first.Reset()
	got = append(got, first.Get(a), second.Get(a))
	if want := []string{"first a", "", "second a", "second b", "", "second a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
