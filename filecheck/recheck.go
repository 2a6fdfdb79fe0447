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
// It is not safe for concurrent use.
type Rechecker struct {
	checks     *Checks
	input      []byte // canonical
	lineStarts []int  // the last is the length of the input
	blocks     []checkpoint

	journal  []assignment // of the run on the unchanged input
	values   []value      // the variables after the first applied of those assignments
	applied  int
	mentions map[int32][]mention // of each string variable, in order
}

// A checkpoint is the state of a run at the start of a block.
type checkpoint struct {
	directive, offset int
	assignments       int
	locals            []int32 // those that the next label forgets
}

// A mention is a use or a definition of a variable.
type mention struct {
	directive int
	isUse     bool
}

// NewRechecker checks a decoded input, and returns nil if it does not satisfy the directives.
func (c *Checks) NewRechecker(ctx context.Context, input []byte) *Rechecker {
	re := &Rechecker{checks: c, input: canonicalize(bytes.Clone(input), c.opts.StrictWhitespace), lineStarts: []int{0}}
	for line := range bytes.Lines(re.input) {
		re.lineStarts = append(re.lineStarts, re.lineStarts[len(re.lineStarts)-1]+len(line))
	}
	r := c.newRun(ctx, re.input, quiet)
	r.vars.journal = &re.journal
	r.onBlock = func(directive, offset int) {
		start := checkpoint{directive: directive, offset: offset, assignments: len(re.journal)}
		if c.opts.EnableVarScope {
			start.locals = slices.Clone(r.vars.locals)
		}
		re.blocks = append(re.blocks, start)
	}
	r.checkAll()
	if r.failed || ctx.Err() != nil {
		return nil
	}
	re.values, re.applied, re.mentions = r.vars.values, len(re.journal), map[int32][]mention{}
	for i := range c.directives {
		for _, p := range c.piecesOf(&c.directives[i]) {
			if p.kind == pieceUseString || p.kind == pieceDefineString {
				re.mentions[p.index] = append(re.mentions[p.index], mention{i, p.isUse()})
			}
		}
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
	r, changes := re.runBlocks(ctx, from, to, changed, replacement)
	if !r.failed && to < len(re.blocks) {
		expectedEnd := re.blocks[to].offset - re.blocks[from].offset + len(replacement) - (changed.End - changed.Start)
		if r.lastLabelEnd != expectedEnd || re.affectsLaterBlocks(to, changes) {
			r, _ = re.runBlocks(ctx, from, len(re.blocks), changed, replacement)
		}
	}
	return !r.failed && ctx.Err() == nil && (len(r.input) > 0 || re.checks.opts.AllowEmpty)
}

// runBlocks checks the blocks from one index up to another, on the input with a change made. It
// returns the run, and the assignments that it made and has undone again.
func (re *Rechecker) runBlocks(ctx context.Context, from, to int, changed source.Range, replacement []byte) (*run, []assignment) {
	part, start, end := *re.checks, re.blocks[from], len(re.input)
	if to < len(re.blocks) {
		part.directives = part.directives[:re.blocks[to].directive]
		end = re.lineStarts[sort.SearchInts(re.lineStarts, re.blocks[to].offset)]
	}
	part.directives = part.directives[start.directive:]
	part.variables, part.definitions = 0, nil // the run borrows ours
	r := part.newRun(ctx, slices.Concat(re.input[start.offset:changed.Start], replacement, re.input[changed.End:end]), quiet)
	re.seek(start.assignments)
	var changes []assignment
	r.vars, r.verdictOnly = variables{values: re.values, locals: slices.Clone(start.locals), journal: &changes}, true
	r.checkAll()
	if part.opts.EnableVarScope {
		r.vars.forgetLocals()
	}
	for _, a := range slices.Backward(changes) {
		re.values[a.index] = a.from
	}
	return r, changes
}

// seek gives the variables the values that they had after some of the first run's assignments.
func (re *Rechecker) seek(assignments int) {
	for ; re.applied < assignments; re.applied++ {
		re.values[re.journal[re.applied].index] = re.journal[re.applied].to
	}
	for ; re.applied > assignments; re.applied-- {
		re.values[re.journal[re.applied-1].index] = re.journal[re.applied-1].from
	}
}

// affectsLaterBlocks reports whether a run of some blocks that passed has left another value in a
// variable that may still be read. Such a run assigns to the same variables as the first did.
func (re *Rechecker) affectsLaterBlocks(to int, changes []assignment) bool {
	final := map[int32]value{}
	for _, a := range changes {
		final[a.index] = a.to
	}
	re.seek(re.blocks[to].assignments)
	for index, now := range final {
		if was := re.values[index]; was.defined == now.defined && bytes.Equal(was.text, now.text) && was.number == now.number {
			continue
		}
		mentions, isString := re.mentions[index]
		next := sort.Search(len(mentions), func(i int) bool { return mentions[i].directive >= re.blocks[to].directive })
		if !isString || next < len(mentions) && mentions[next].isUse {
			return true
		}
	}
	return false
}
