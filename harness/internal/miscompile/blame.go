package miscompile

import (
	"context"
	"slices"

	"github.com/mlirtest/mlirtest/internal/comparison"
)

// blame returns, for each function of a chunk that differs, the passes of which one is at fault: those
// after which it was last seen to be the same, up to the first after which it is seen to differ.
func (c *check) blame(ctx context.Context, s *step, chunk int, v verdict, different []comparison.Function) [][]string {
	suspects, found := make([][]string, len(different)), make([]bool, len(different))
	for n, prefix := range v.Prefixes {
		if !slices.Contains(found, false) {
			break
		}
		results := v.Functions
		if n < len(v.Prefixes)-1 {
			results = c.comparePrefix(ctx, s, chunk, prefix.Passes)
		}
		for k, f := range different {
			if found[k] {
				continue
			}
			suspects[k] = append(suspects[k], prefix.Last)
			result, ok := worstOf(results, f.Name)
			switch {
			case result.Difference != "":
				different[k], found[k] = result, true
			case ok && result.Cause == "":
				suspects[k] = nil
			}
		}
	}
	return suspects
}

// comparePrefix returns the results for a chunk after some of its passes, or nil.
func (c *check) comparePrefix(ctx context.Context, s *step, chunk int, passes []comparison.Pass) []comparison.Function {
	before := c.genericInput(ctx, s)
	after, ok := c.print(ctx, s, s.chunks[chunk], passes)
	if before.chunks == nil || !ok {
		return nil
	}
	request := c.request(ctx, s, passes)
	request.Pairs = []comparison.Pair{{Before: before.text(chunk), After: comparison.Text{IR: after, Generic: true}}}
	for _, v := range c.ask(ctx, request) {
		return v.Functions
	}
	return nil
}

// worstOf returns the result for a name, which functions in several nested modules may share.
func worstOf(results []comparison.Function, name string) (worst comparison.Function, ok bool) {
	for _, f := range results {
		if f.Name == name && f.Difference != "" {
			return f, true
		}
		if f.Name == name && worst.Cause == "" {
			worst, ok = f, true
		}
	}
	return worst, ok
}
