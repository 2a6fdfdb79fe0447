package triage

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/verifydiag"
)

const splitFlag = "split-input-file"

// largestBatch is the most programs that go through one process.
const largestBatch = 32

// examine finds the outcome of each specimen. It leaves out those that the context cut short.
func (c *campaign) examine(ctx context.Context, round []*specimen) []*specimen {
	// A crash loses its whole batch, so batches are shorter than the usual run between two crashes.
	size := min(largestBatch, (c.tried()+largestBatch)/(2*c.stops+1), (len(round)+c.workers-1)/c.workers)
	var batches [][]*specimen
	for len(round) > 0 {
		n := 1
		for n < min(size, len(round)) && round[n].command.line("") == round[0].command.line("") {
			n++
		}
		batches, round = append(batches, round[:n]), round[n:]
	}
	slots := make(chan struct{}, c.workers)
	var group sync.WaitGroup
	for i := range batches {
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			if ctx.Err() == nil {
				c.examineBatch(ctx, batches[i])
			}
			if ctx.Err() != nil {
				batches[i] = nil
			}
		})
	}
	group.Wait()
	return slices.Concat(batches...)
}

// examineBatch has the tool print each program without the passes and with them.
func (c *campaign) examineBatch(ctx context.Context, batch []*specimen) {
	whole := batch[0].command
	for _, s := range batch {
		s.outcome = refused
		s.contain(func() { s.text = s.write() })
	}
	live := slices.DeleteFunc(slices.Clone(batch), func(s *specimen) bool { return s.panic != nil })
	inputs := map[*specimen]string{}
	if whole.printsIR() {
		for i, p := range c.runEach(ctx, whole.prefix(0), live) {
			inputs[live[i]] = p.text
			live[i].noteFailure(p.failure)
		}
		live = slices.DeleteFunc(live, func(s *specimen) bool { return s.bug.failed() })
	}
	var errored []*specimen
	for i, p := range c.runEach(ctx, whole, live) {
		s := live[i]
		s.noteFailure(p.failure)
		switch {
		case p.symptom == harness.Error:
			s.refusedByPass = true
			errored = append(errored, s)
		case p.failed():
		case strings.TrimSpace(p.text) == strings.TrimSpace(inputs[s]):
			s.outcome = unchanged
		default:
			s.grew = addsOperations(inputs[s], p.text)
			s.contain(func() { c.compareSpecimen(ctx, s, p.text) })
		}
	}
	// A pass may refuse a program. If the error goes away with the verifier, it left invalid IR.
	for i, p := range c.runEach(ctx, whole.with("--verify-each=false"), errored) {
		if !p.failed() {
			errored[i].outcome = failed
		}
	}
}

// contain keeps a panic of our own verifier or interpreter from ending a long campaign.
func (s *specimen) contain(work func()) {
	defer func() { s.panic = recover() }()
	work()
}

func (s *specimen) noteFailure(f failure) {
	s.bug = bug{trial: trial{s.command, s.text}, failure: f}
	if f.failed() && f.symptom != harness.Error {
		s.outcome = failed
	}
}

func (c *campaign) compareSpecimen(ctx context.Context, s *specimen, output string) {
	s.outcome = uncompared
	if s.origin != "" && containsAny(s.text, "parallel\"(", "forall\"(") {
		return // a mutant may have a race
	}
	b, report := c.checkOutput(ctx, c.limit, s.bug.trial, nil, output)
	if b.failed() {
		s.outcome, s.bug = failed, b
	} else if report.ComparedAny() {
		s.outcome = passed
	} else if len(report.Functions) > 0 {
		s.whyUncompared = "could not run " + report.Functions[len(report.Functions)-1].String()
	}
}

// A printout is what a command made of one program.
type printout struct {
	text string
	failure
}

// runEach runs a command on several programs, in as few processes as it can.
func (c *campaign) runEach(ctx context.Context, each command, batch []*specimen) []printout {
	// A hang is cut short at first. Only a new one gets the whole time limit.
	const patienceForOne, patienceForEachMore = 2 * time.Second, 50 * time.Millisecond
	patience := min(c.limit, patienceForOne+time.Duration(len(batch))*patienceForEachMore)
	if len(batch) == 0 || ctx.Err() != nil {
		return make([]printout, len(batch))
	}
	if len(batch) == 1 {
		if batch[0].wasSlow {
			patience = c.limit
		}
		text, f := c.run(ctx, patience, trial{each, batch[0].text})
		return []printout{{text, f}}
	}
	part := 1
	if each.printsIR() {
		printouts, f := c.runJoined(ctx, patience, each, batch)
		if printouts != nil {
			return printouts
		}
		if f.symptom == harness.Crash {
			part = (len(batch) + 3) / 4
		}
	}
	var printouts []printout
	for smaller := range slices.Chunk(batch, part) {
		printouts = append(printouts, c.runEach(ctx, each, smaller)...)
	}
	return printouts
}

// runJoined runs the programs as the parts of one file. It returns nil if it cannot tell what became of each.
func (c *campaign) runJoined(ctx context.Context, limit time.Duration, each command, batch []*specimen) ([]printout, failure) {
	texts := make([]string, len(batch))
	for i, s := range batch {
		texts[i] = s.text
	}
	const marker = verifydiag.DefaultMarker + "\n"
	output, f := c.runKeepingOutput(ctx, limit, strings.Join(texts, "\n"+marker), each.splitting().line)
	parts := strings.Split(output, marker)
	// A part that one stage refuses would reach the next as an empty module.
	if len(parts) != len(batch) || f.failed() && (f.symptom != harness.Error || len(each.stages) > 1) {
		return nil, f
	}
	printouts := make([]printout, len(batch))
	for i, part := range parts {
		printouts[i].text = part
		if strings.TrimSpace(part) == "" {
			printouts[i].failure = f
		}
	}
	return printouts, f
}

// splitting returns the command with --split-input-file for each stage.
func (c command) splitting() command {
	var stages []stage
	for _, s := range c.stages {
		stages = append(stages, command{stages: []stage{s}}.with("--"+splitFlag).stages...)
	}
	c.stages = stages
	return c
}

// addsOperations reports whether printed IR has more of some operation than it had, constants apart.
func addsOperations(before, after string) bool {
	counts := operationCounts(before)
	for name, n := range operationCounts(after) {
		if n > counts[name] && !strings.Contains(name, ".const") {
			return true
		}
	}
	return false
}

// operationCounts counts the first word with a dot on each line, which works for any dialect.
func operationCounts(text string) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(text) {
		for word := range strings.FieldsSeq(line) {
			if name, _, _ := strings.Cut(word, "("); strings.Contains(name, ".") {
				counts[name]++
				break
			}
		}
	}
	return counts
}
