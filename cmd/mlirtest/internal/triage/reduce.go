package triage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
)

const reduceUsage = `Usage: mlirtest reduce [flags] -o OUT -- COMMAND

Shrinks the input and the passes of COMMAND while it fails in the same way: with the same crash,
hang, diagnostic or wrong value. OUT always holds the best result so far, as a test that fails.
`

// Reduce is the verb that shrinks a failing command and its input.
func Reduce(ctx context.Context, host *harness.Host, call *tool.Call) int {
	s := newSession(host, call)
	var out string
	s.flags.String(&out, "output", "the file to write").Also("o").Meta = "OUT"
	var budget time.Duration
	s.declareDuration(&budget, "time", "keep the best result after this long, such as 90s or 20m")
	s.declareWorkers()
	return s.start(ctx, reduceUsage, func(ctx context.Context, words []string) (int, error) {
		if out == "" {
			return 0, errors.New("name the file to write with -o OUT")
		}
		t, file, err := s.typedTrial(ctx, words)
		if err != nil {
			return 0, err
		}
		if file != "" && sameFile(call.Path(file), call.Path(out)) {
			return 0, fmt.Errorf("%s is the input, which would be lost; write to another file", out)
		}
		s.note("testing %s", s.origin(t.stages[0]))
		return 0, s.reduceTo(ctx, t, out, budget)
	})
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (s *session) reduceTo(ctx context.Context, t trial, out string, budget time.Duration) error {
	b := s.findBug(ctx, t)
	switch {
	case ctx.Err() != nil:
		return nil
	case !b.failed():
		return errors.New("the command succeeds and changes no value, so there is no failure to keep")
	case b.symptom == unrunnable:
		return errors.New(b.cause)
	case b.symptom == harness.Error:
		if _, f := s.run(ctx, s.limit, trial{b.command, ""}); f.same(b.failure) {
			return fmt.Errorf("the command fails whatever its input is:\n%s", excerpt(b.stderr, shownMessages))
		}
	}
	s.note("the command %v", b.failure)

	save := func(b bug) error { return source.ReplaceFile(s.call.Path(out), []byte(s.asTest(ctx, b))) }
	if err := save(b); err != nil {
		return err
	}
	var saveErr error
	shown := time.Now()
	best := s.reduceWithin(ctx, budget, b, func(better bug, runs int) {
		saveErr = save(better)
		if time.Since(shown) > time.Second {
			s.note("%s after %d runs", better.measures(), runs)
			shown = time.Now()
		}
	})
	if err := errors.Join(saveErr, save(best)); err != nil {
		return err
	}
	s.printf("wrote %s: %s, down from %s\n  %s\n", out, best.measures(), t.measures(), best.line(out))
	if best.mismatch != nil {
		s.printf("  %v\n", best.failure)
	}
	return nil
}

// asTest returns a bug's text with its RUN lines. They go last if they would hide the failure
// by moving the text's lines, or are left out if they would hide it anywhere.
func (s *session) asTest(ctx context.Context, b bug) string {
	named := b
	named.command = b.anchored(s.dir)
	if b.baseline != nil {
		named.baseline = new(b.baseline.anchored(s.dir))
	}
	test := testFile{runs: named.runLines(), body: b.text}.String()
	if b.symptom == harness.Error && ctx.Err() == nil {
		if _, f := s.run(ctx, s.limit, trial{b.command, test}); !f.same(b.failure) && ctx.Err() == nil {
			return b.text
		}
	}
	return test
}

// findBug returns how a trial fails, if it does.
func (s *session) findBug(ctx context.Context, t trial) bug {
	if _, f := s.run(ctx, s.limit, t); f.failed() {
		return bug{trial: t, failure: f}
	}
	if found := s.blame(ctx, t); found.symptom == harness.WrongOutput || found.invalid {
		return found.bug
	}
	return bug{trial: t}
}

func (t trial) measures() string {
	return count(size(t.text).lines, "line", "lines") + " and " + count(len(t.passes()), "pass", "passes")
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// textSize orders texts. Every step of a reduction lowers it, so the reduction ends.
type textSize struct{ lines, values, bytes int }

func size(text string) textSize {
	s := textSize{values: strings.Count(text, "%") + strings.Count(text, "^"), bytes: len(text)}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			s.lines++
		}
	}
	return s
}

func (s textSize) less(other textSize) bool {
	if s.lines != other.lines {
		return s.lines < other.lines
	}
	return s.values < other.values || s.values == other.values && s.bytes < other.bytes
}
