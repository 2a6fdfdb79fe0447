package triage

import (
	"context"
	"hash/fnv"
	"time"

	"github.com/mlirtest/mlirtest/harness"
)

// A reducer searches for a smaller trial with the same failure. It tries several at once but
// takes the first in a fixed order, so its result does not depend on the number of workers.
type reducer struct {
	*session
	ctx      context.Context
	best     bug
	patience time.Duration // the time limit of a candidate
	improved func(better bug, runs int)

	runs    int
	printed bool // the text has been through our printer
	// Every kind of edit is tried in large runs before any is tried in small ones. Pieces is how
	// finely a list may be cut for now, and tooCoarse says that one could be cut further.
	pieces    int
	tooCoarse bool

	refuted map[uint64]bool
}

// refinement is the factor by which reducer.pieces grows.
const refinement = 8

// reduceWithin is reduce with a budget of time, which is 0 for none.
func (s *session) reduceWithin(ctx context.Context, budget time.Duration, b bug, improved func(better bug, runs int)) bug {
	if budget == 0 {
		return s.reduce(ctx, b, improved)
	}
	limited, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	best := s.reduce(limited, b, improved)
	if b.symptom == harness.Hang && limited.Err() != nil && best.text != b.text {
		// There was no time to tell a hang from what is only slow.
		if _, f := s.run(ctx, s.limit, best.trial); !f.same(b.failure) {
			return b
		}
	}
	return best
}

// reduce returns the smallest form of a bug that it finds before the context ends.
func (s *session) reduce(ctx context.Context, b bug, improved func(better bug, runs int)) bug {
	r := &reducer{session: s, ctx: ctx, best: b, patience: s.patienceFor(ctx, b), improved: improved}
	r.search()
	if b.symptom == harness.Hang && r.patience < s.limit && ctx.Err() == nil {
		// What outlasts a short wait may be only slow.
		if _, f := s.run(ctx, s.limit, r.best.trial); !f.same(b.failure) && ctx.Err() == nil {
			r.best, r.patience = b, s.limit
			r.search()
		}
	}
	return r.best
}

// patienceFor keeps the candidates that hang, or that compute for ever, from taking all the time.
func (s *session) patienceFor(ctx context.Context, b bug) time.Duration {
	start, least := time.Now(), 2*time.Second
	if b.symptom == harness.Hang {
		s.run(ctx, s.limit, trial{b.prefix(0), b.text})
		least = time.Second / 4
	} else {
		s.retry(ctx, s.limit, b, b.trial)
	}
	return min(s.limit, max(least, 10*time.Since(start)))
}

// retry runs another trial in the way that exposed a bug.
func (s *session) retry(ctx context.Context, limit time.Duration, b bug, t trial) bug {
	if b.symptom == harness.WrongOutput {
		again, _ := s.check(ctx, limit, t, b.baseline)
		return again
	}
	_, f := s.run(ctx, limit, t)
	return bug{trial: t, failure: f}
}

func (r *reducer) search() {
	r.refuted, r.printed = map[uint64]bool{}, false
	r.pieces = refinement
	r.try(r.best.parts()...)
	r.dropPasses()
	generic := r.makeGeneric()
	for r.ctx.Err() == nil {
		r.tooCoarse = false
		if r.editStructure() || r.dropPasses() || r.editLines() {
			continue
		}
		if !r.tooCoarse {
			break
		}
		r.pieces *= refinement
	}
	if generic {
		r.reprint(r.best.prefix(0).without("mlir-print-op-generic"))
	}
	for _, flag := range []string{"split-input-file", "verify-diagnostics", "verify-execution", "mlir-disable-threading"} {
		if r.best.has(flag) && r.best.symptom != harness.Error {
			r.try(trial{r.best.without(flag), r.best.text})
		}
	}
}

// try makes the first candidate that still fails the best, and returns its index, or -1.
func (r *reducer) try(candidates ...trial) int {
	for start := 0; start < len(candidates) && r.ctx.Err() == nil; start += r.workers {
		batch := candidates[start:min(start+r.workers, len(candidates))]
		results := inParallel(len(batch), func(i int) bug { return r.retry(r.ctx, r.patience, r.best, batch[i]) })
		r.runs += len(batch)
		for i, result := range results {
			if r.ctx.Err() != nil { // every command that is interrupted looks like a hang
				return -1
			}
			if result.same(r.best.failure) {
				r.best = result
				r.improved(result, r.runs)
				return start + i
			}
			r.refuted[batch[i].key()] = true
		}
	}
	return -1
}

func (t trial) key() uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(t.line("") + "\n" + t.text))
	return hash.Sum64()
}

// A shrinker offers a list of things to take out of a trial. Taking some out does not move those
// before them in the list.
type shrinker func(t trial) (n int, without func(lo, hi int) (_ trial, ok bool))

// shrink is delta debugging: it takes out runs of the list from its end, and halves their length.
func (r *reducer) shrink(offer shrinker) (progress bool) {
	n, without := offer(r.best.trial)
	for length := n; length > 0; length = halve(length) {
		if length*r.pieces < n {
			r.tooCoarse = true
			break
		}
		for end := n; end > 0 && r.ctx.Err() == nil; {
			var batch []trial
			var starts []int
			for ; end > 0 && len(batch) < r.workers && r.ctx.Err() == nil; end = max(0, end-length) {
				start := max(0, end-length)
				if t, ok := without(start, end); ok && !r.refuted[t.key()] {
					batch, starts = append(batch, t), append(starts, start)
				}
			}
			if i := r.try(batch...); i >= 0 {
				n, without = offer(r.best.trial)
				end, progress = min(n, starts[i]), true
			}
		}
	}
	return progress
}

// halve rounds up, until it reaches 1.
func halve(n int) int {
	if n == 1 {
		return 0
	}
	return (n + 1) / 2
}

// shrinkText is shrink for a list of things in the text. An empty result is no candidate.
func (r *reducer) shrinkText(offer func(text string) (n int, without func(lo, hi int) string)) bool {
	return r.shrink(func(t trial) (int, func(lo, hi int) (trial, bool)) {
		n, without := offer(t.text)
		limit := size(t.text)
		return n, func(lo, hi int) (trial, bool) {
			text := without(lo, hi)
			return trial{t.command, text}, text != "" && size(text).less(limit)
		}
	})
}

func (r *reducer) dropPasses() bool {
	return r.shrink(func(t trial) (int, func(lo, hi int) (trial, bool)) {
		return len(t.passes()), func(lo, hi int) (trial, bool) { return trial{t.withoutPasses(lo, hi), t.text}, true }
	})
}

// makeGeneric has the tool rewrite a syntax that we cannot parse, and reports whether it did.
func (r *reducer) makeGeneric() bool {
	return r.parse(r.best.text) == nil && r.best.stages[0].printsIR() && r.reprint(r.best.prefix(0).with(genericFlag))
}

// reprint replaces the text with what a command that has no passes makes of it.
func (r *reducer) reprint(c command) bool {
	text, f := r.run(r.ctx, r.limit, trial{c.without("verify-diagnostics"), r.best.text})
	if f.failed() || c.has("mlir-print-op-generic") && r.parse(text) == nil {
		return false
	}
	return r.try(trial{r.best.command, unwrapModule(text)}) >= 0
}
