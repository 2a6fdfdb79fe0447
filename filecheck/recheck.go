package filecheck

import (
	"bytes"
	"context"
	"slices"
	"sort"

	"github.com/mlirtest/mlirtest/internal/source"
)

// A Rechecker tells whether variants of one input satisfy the checks too. It matches only the
// CHECK-LABEL blocks that a change touches, so that trying a change costs little in a long input.
type Rechecker struct {
	checks     *Checks
	input      []byte // canonical
	lineStarts []int  // the last is the length of the input
	blocks     []checkpoint
}

// A checkpoint is the state of a run at the start of a block.
type checkpoint struct {
	directive, offset int
	vars              variables
}

// NewRechecker checks a decoded input, and returns nil if it does not satisfy the directives.
func (c *Checks) NewRechecker(ctx context.Context, input []byte) *Rechecker {
	re := &Rechecker{checks: c, input: canonicalize(bytes.Clone(input), c.opts.StrictWhitespace), lineStarts: []int{0}}
	for line := range bytes.Lines(re.input) {
		re.lineStarts = append(re.lineStarts, re.lineStarts[len(re.lineStarts)-1]+len(line))
	}
	r := c.newRun(ctx, re.input, quiet)
	r.onBlock = func(directive, offset int) {
		vars := r.vars.clone()
		if c.opts.EnableVarScope && directive > 0 {
			vars.forgetLocals()
		}
		re.blocks = append(re.blocks, checkpoint{directive, offset, vars})
	}
	r.checkAll()
	if r.failed || ctx.Err() != nil {
		return nil
	}
	return re
}

// HoldsWith reports whether the checks hold when text takes the place of the input's lines from
// first up to, but not including, end. Lines count from 0, and text has its own line endings.
func (re *Rechecker) HoldsWith(ctx context.Context, first, end int, text string) bool {
	last := len(re.lineStarts) - 1
	changed := source.Range{Start: re.lineStarts[min(first, last)], End: re.lineStarts[min(end, last)]}
	replacement := canonicalize([]byte(text), re.checks.opts.StrictWhitespace)
	// A block ends with the match of its label, which is where the next one starts.
	from := max(0, sort.Search(len(re.blocks), func(i int) bool { return re.blocks[i].offset >= changed.Start })-1)
	to := sort.Search(len(re.blocks), func(i int) bool { return re.blocks[i].offset > changed.End })
	r := re.runBlocks(ctx, from, to, changed, replacement)
	if !r.failed && to < len(re.blocks) {
		next := &re.blocks[to]
		expectedEnd := next.offset - re.blocks[from].offset + len(replacement) - (changed.End - changed.Start)
		if r.lastLabelEnd != expectedEnd || !r.vars.equal(&next.vars) { // the later blocks start from another state
			r = re.runBlocks(ctx, from, len(re.blocks), changed, replacement)
		}
	}
	return !r.failed && ctx.Err() == nil && (len(r.input) > 0 || re.checks.opts.AllowEmpty)
}

// runBlocks checks the blocks from one index up to another, on the input with a change made.
func (re *Rechecker) runBlocks(ctx context.Context, from, to int, changed source.Range, replacement []byte) *run {
	part, start, end := *re.checks, re.blocks[from], len(re.input)
	if to < len(re.blocks) {
		part.directives = part.directives[:re.blocks[to].directive]
		end = re.lineStarts[sort.SearchInts(re.lineStarts, re.blocks[to].offset)]
	}
	part.directives = part.directives[start.directive:]
	r := part.newRun(ctx, slices.Concat(re.input[start.offset:changed.Start], replacement, re.input[changed.End:end]), quiet)
	r.vars, r.verdictOnly = start.vars.clone(), true
	r.checkAll()
	if part.opts.EnableVarScope {
		r.vars.forgetLocals()
	}
	return r
}

func (v *variables) clone() variables {
	return variables{values: slices.Clone(v.values), locals: slices.Clone(v.locals)}
}

func (v *variables) equal(other *variables) bool {
	return slices.EqualFunc(v.values, other.values, func(a, b value) bool {
		return a.defined == b.defined && bytes.Equal(a.text, b.text) && a.number == b.number
	})
}
