// Package miscompile is the runner's --verify-execution. For each command of a test that ran passes, it
// has a compiler run the functions of each chunk before and after them.
//
// It first tries the texts that the command read and printed. Where the compiler lacks a dialect, it has
// the command's own tool print both in generic form. Where a function differs, it runs longer and longer
// prefixes of the passes to find the one to blame.
package miscompile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/comparison"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/warm"
)

// A Detector holds what the tests of one run share. It is safe for concurrent use.
type Detector struct {
	Compare  tool.Func // see package comparison
	Settings comparison.Settings
	Scratch  string // a folder for the files of the tools' extra runs
	Warm     *warm.Pool

	dialects sync.Map // a tool's file or name, to a function that returns its dialects
}

// defaultLimit bounds each extra run and each comparison of a test that has no time limit.
const defaultLimit = time.Minute

// Why a chunk's functions were not even counted.
const (
	causeRejected   = "the tool prints nothing for it, as when the test expects an error"
	causeNoInput    = "the command's input is no longer to be had"
	causeNoGeneric  = "the tool does not print it in generic form"
	causeUnreadable = "we cannot read its generic form"
	causeOutOfTime  = "the comparison ran out of time"
	causeCrashed    = "the comparison crashed or ran out of memory"
	causeNeedsBash  = "its RUN lines work only in an external shell"
)

// A check is the work on one test.
type check struct {
	*Detector
	test    *outcome.Result
	resolve shell.Resolver
	tally   *report.Comparison
	generic map[string][][]byte // the chunks of each input, by the command that prints them and the input
}

// Check compares the programs of a test that has passed. ran is a run of it in our own shell, with the
// inputs kept. A difference that the test does not waive becomes a fault, and fails it.
func (d *Detector) Check(ctx context.Context, test, ran *outcome.Result, resolve shell.Resolver) {
	c := &check{Detector: d, test: test, resolve: resolve, tally: &report.Comparison{}, generic: map[string][][]byte{}}
	test.Comparison = c.tally
	if !ran.Passed() {
		c.tally.SkipChunk(causeNeedsBash, causeNeedsBash)
	}
	var differences []difference
	for _, s := range stepsOf(ran) {
		differences = append(differences, c.checkStep(ctx, s)...)
	}
	c.reportDifferences(differences)
}

// A version is the chunks of a step's input, or of its output.
type version struct {
	chunks  [][]byte // nil if the tool could not print them
	generic bool
}

func (v version) text(chunk int) comparison.Text {
	return comparison.Text{IR: v.chunks[chunk], Generic: v.generic}
}

// A verdict is what came of one chunk of a step.
type verdict struct {
	comparison.Reply
	cause, detail string // if there is no reply
}

// compareChunks returns a verdict for each chunk of a step. One that has no function gets the zero verdict.
func (c *check) compareChunks(ctx context.Context, s *step) []verdict {
	verdicts := make([]verdict, len(s.chunks))
	var pending []int
	for i, chunk := range s.chunks {
		if mayHaveFunctions(chunk) {
			pending = append(pending, i)
		}
	}
	before, after := version{chunks: s.chunks}, version{chunks: s.split(s.output)}
	if len(pending) > 0 && (len(after.chunks) != len(s.chunks) || !hasCode(s.output)) {
		after = c.genericOutput(ctx, s)
	}
	for len(pending) > 0 && ctx.Err() == nil {
		c.compareVersions(ctx, s, before, after, pending, verdicts)
		var needsBefore, needsAfter bool
		pending = slices.DeleteFunc(pending, func(i int) bool {
			retryBefore := verdicts[i].BeforeUnreadable != "" && !before.generic
			retryAfter := verdicts[i].AfterUnreadable != "" && !after.generic
			needsBefore, needsAfter = needsBefore || retryBefore, needsAfter || retryAfter
			return !retryBefore && !retryAfter
		})
		if needsBefore {
			before = c.genericInput(ctx, s)
		}
		if needsAfter {
			after = c.genericOutput(ctx, s)
		}
	}
	return verdicts
}

// checkStep counts the functions of a step, and returns those that differ and are not waived by name.
func (c *check) checkStep(ctx context.Context, s *step) (differences []difference) {
	if !s.hasInput {
		c.tally.SkipChunk(causeNoInput, noteAt(s.line, causeNoInput))
		return nil
	}
	for i, v := range c.compareChunks(ctx, s) {
		place := c.placeOf(s, i)
		if v.cause != "" {
			c.tally.SkipChunk(v.cause, noteAt(s.line, strings.TrimSuffix(fmt.Sprintf("chunk %d: %s: %s", i+1, v.cause, v.detail), ": ")))
		}
		var different []comparison.Function
		for _, f := range v.Functions {
			switch {
			case f.Difference != "" && place.waivesFunction(f.Name):
				c.tally.Waived++
			case f.Difference != "":
				different = append(different, f)
			case f.Cause != "":
				c.tally.SkipFunction(f.Cause, noteAt(s.line, "@"+f.Name+": "+f.Reason))
			default:
				c.tally.Same++
			}
		}
		for k, suspects := range c.blame(ctx, s, i, v, different) {
			differences = append(differences, difference{different[k], suspects, s, place})
		}
	}
	return differences
}

// compareVersions gives some chunks their verdicts.
func (c *check) compareVersions(ctx context.Context, s *step, before, after version, chunks []int, verdicts []verdict) {
	request := c.request(ctx, s, s.passes)
	var asked []int
	for _, i := range chunks {
		switch {
		case after.chunks != nil && !hasCode(after.chunks[i]):
			verdicts[i] = verdict{cause: causeRejected}
		case before.chunks == nil || after.chunks == nil || !hasCode(before.chunks[i]):
			verdicts[i] = verdict{cause: causeNoGeneric}
		default:
			asked = append(asked, i)
			request.Pairs = append(request.Pairs, comparison.Pair{Before: before.text(i), After: after.text(i)})
		}
	}
	for k, v := range c.ask(ctx, request) {
		verdicts[asked[k]] = v
	}
}

func (c *check) request(ctx context.Context, s *step, passes []comparison.Pass) comparison.Request {
	return comparison.Request{Settings: c.Settings, Passes: passes, Dialects: c.dialectsOf(ctx, s)}
}

// ask returns a verdict for each pair of a request. One that ends the comparison costs only its own.
func (c *check) ask(ctx context.Context, request comparison.Request) (verdicts []verdict) {
	for len(request.Pairs) > 0 && ctx.Err() == nil {
		question, _ := json.Marshal(request) // it holds nothing that JSON cannot
		var answers bytes.Buffer
		var complaints shell.Output
		limited, cancel := c.limited(ctx)
		shell.CallTool(limited, c.Compare, &tool.Call{
			Name: "--verify-execution", Stdin: bytes.NewReader(question), Stdout: &answers, Stderr: &complaints,
		})
		outOfTime := limited.Err() != nil
		cancel()

		for replies := json.NewDecoder(&answers); len(request.Pairs) > 0; {
			var v verdict
			err := replies.Decode(&v.Reply)
			switch {
			case err != nil && outOfTime:
				v.cause = causeOutOfTime
			case err != nil:
				v.cause = causeCrashed
				v.detail, _, _ = strings.Cut(complaints.String(), "\n")
			case v.BeforeUnreadable != "" || v.AfterUnreadable != "":
				v.cause, v.detail = causeUnreadable, cmp.Or(v.BeforeUnreadable, v.AfterUnreadable)
			}
			verdicts, request.Pairs = append(verdicts, v), request.Pairs[1:]
			if err != nil {
				break
			}
		}
	}
	return verdicts
}

func (c *check) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, cmp.Or(c.test.Limit, defaultLimit))
}
