package rewrite_test

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/rewrite"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: ir.NewRegistry(), AllowUnregistered: true})
	if err != nil {
		t.Fatal(err)
	}
	return file.Op
}

const nest = `"ext.a"() ({ "ext.b"() : () -> () }) : () -> ()
"ext.c"() : () -> ()`

func TestVisitingOrder(t *testing.T) {
	for topDown, want := range map[bool][]string{
		true:  {"ext.a", "ext.b", "ext.c"},
		false: {"ext.c", "ext.a", "ext.b"},
	} {
		var set rewrite.Set
		var got []string
		set.Add(nil, func(op *ir.Op, _ *rewrite.Rewriter) bool {
			got = append(got, op.Name())
			return false
		})
		if err := rewrite.Greedy(t.Context(), parse(t, nest), set.For, rewrite.Config{TopDown: topDown}); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("top-down %v (-want +got):\n%s", topDown, diff)
		}
	}
}

func TestHigherBenefitGoesFirst(t *testing.T) {
	var set rewrite.Set
	var got []int
	for i, benefit := range []int{1, 2, 1} {
		set.Add(nil, func(*ir.Op, *rewrite.Rewriter) bool {
			got = append(got, i)
			return false
		}).Benefit = benefit
	}
	if err := rewrite.Greedy(t.Context(), parse(t, `"ext.a"() : () -> ()`), set.For, rewrite.Config{}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]int{1, 0, 2}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func recreate(op *ir.Op, r *rewrite.Rewriter) bool {
	r.ReplaceOp(op, r.Clone(op, nil))
	return true
}

func TestCyclicPatternEnds(t *testing.T) {
	var set rewrite.Set
	set.Add(nil, recreate)
	err := rewrite.Greedy(t.Context(), parse(t, `"ext.a"() : () -> ()`), set.For, rewrite.Config{MaxIterations: rewrite.NoLimit})
	if !errors.Is(err, rewrite.ErrNotConverged) {
		t.Errorf("got %v, want %v", err, rewrite.ErrNotConverged)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var set rewrite.Set
	applied := 0
	set.Add(nil, func(op *ir.Op, r *rewrite.Rewriter) bool {
		cancel()
		applied++
		return recreate(op, r)
	})
	err := rewrite.Greedy(ctx, parse(t, nest), set.For, rewrite.Config{})
	if !errors.Is(err, context.Canceled) || applied > 1000 {
		t.Errorf("got %v after %d rewrites, want a prompt %v", err, applied, context.Canceled)
	}
}
