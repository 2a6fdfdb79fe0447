package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/cause"
	"github.com/mlirtest/mlirtest/internal/invocation"
)

const fuzzUsage = `Usage: mlirtest fuzz [flags] -- TOOL PASSES...

Runs the passes on random well-defined programs, and compares what they compute before and after.
Each distinct bug is blamed, reduced and written as a test. Exits with 1 if there is one.
`

// A campaign is one call of fuzz.
type campaign struct {
	*session
	command command
	out     string

	finds                         []*find
	compared, refused, uncompared int
	refusal                       string // what the tool said of the first program that it refused
}

// A find is a distinct bug.
type find struct {
	finding
	ops   []string // the kinds of operation that it needs
	times int
	file  string
}

// Fuzz is the verb that looks for bugs with random programs.
func Fuzz(ctx context.Context, host *harness.Host, call *tool.Call) int {
	c := &campaign{session: newSession(host, call), out: "fuzz-finds"}
	seed, programs := 0, 200
	c.flags.Uint(&seed, "seed", "the first program's seed (default 0)").Meta = "N"
	c.flags.Uint(&programs, "count", "how many programs to try (default 200)").Meta = "N"
	c.flags.String(&c.out, "output", "the folder for the tests (default fuzz-finds)").Also("o").Meta = "DIR"
	c.declareWorkers()
	return c.start(ctx, fuzzUsage, func(ctx context.Context, words []string) (int, error) {
		if err := c.prepare(ctx, words); err != nil {
			return 0, err
		}
		if err := c.search(ctx, uint64(seed), programs); err != nil {
			return 0, err
		}
		return c.summarize()
	})
}

func (c *campaign) prepare(ctx context.Context, words []string) error {
	command, file, err := c.typedCommand(ctx, words, false)
	if err != nil {
		return err
	}
	if file != "" {
		return fmt.Errorf("fuzz writes its own inputs; leave out %s", file)
	}
	c.command = command.anchored(c.dir)
	if _, f := c.run(ctx, c.limit, trial{c.command, ""}); f.symptom == harness.Error || f.symptom == unrunnable {
		return fmt.Errorf("the command fails even on an empty module:\n%s", excerpt(cmp.Or(f.stderr, f.cause), shownMessages))
	}
	c.note("testing %s", c.origin(c.command.stages[0]))
	return nil
}

// program returns the text for a seed. One in four lacks most features, for the passes that
// take only a few dialects.
func program(seed uint64) string {
	features, random := generate.Feature(generate.All), rand.New(rand.NewPCG(seed, 0))
	if seed%4 == 3 {
		features &= generate.Feature(random.Uint64() & random.Uint64())
	}
	return generate.Program(seed, features)
}

func (c *campaign) search(ctx context.Context, first uint64, programs int) error {
	type outcome struct {
		bug
		compared bool
	}
	shown := time.Now()
	for done := 0; done < programs; done += c.workers {
		seed := first + uint64(done)
		outcomes := inParallel(min(c.workers, programs-done), func(i int) (o outcome) {
			o.bug, o.compared = c.check(ctx, c.limit, trial{c.command, program(seed + uint64(i))}, nil)
			return o
		})
		for i, o := range outcomes {
			switch {
			case ctx.Err() != nil:
				return nil
			case o.symptom == unrunnable:
				return errors.New(o.cause)
			case o.failed():
				if err := c.investigate(ctx, seed+uint64(i), o.bug); err != nil {
					return err
				}
			case o.compared:
				c.compared++
			default:
				c.uncompared++
			}
		}
		if time.Since(shown) > 5*time.Second {
			c.note("%d of %d programs, %s", done+len(outcomes), programs, count(len(c.finds), "bug", "bugs"))
			shown = time.Now()
		}
	}
	return nil
}

// investigate blames a failure, and reduces and records it unless it is known.
func (c *campaign) investigate(ctx context.Context, seed uint64, b bug) error {
	if b.symptom == harness.Error {
		if _, invalid := c.unverifiedOutput(ctx, b.trial); !invalid { // a pass may refuse a program
			c.refused++
			c.refusal = cmp.Or(c.refusal, b.stderr)
			return nil
		}
	}
	found := &find{finding: c.blame(ctx, trial{c.command, b.text}), times: 1}
	if !found.failed() {
		c.note("seed %d does not fail in the same way twice; at first it %v", seed, b.failure)
		found.finding = finding{bug: b, guilty: afterPasses}
	}
	if found.symptom != harness.WrongOutput && c.repeats(found) {
		return nil
	}
	small := c.reduce(ctx, found.bug, func(bug, int) {})
	// Fewer passes may have moved the blame.
	if small.symptom == harness.WrongOutput || len(small.passes()) < len(found.passes()) {
		if again := c.blame(ctx, small.trial); again.failed() {
			found.finding, small = again, again.bug
		}
	}
	found.ops = c.kindsOfOperation(small.text)
	if ctx.Err() != nil && small.symptom == harness.Hang || c.repeats(found) {
		return nil
	}
	c.finds = append(c.finds, found)
	return c.record(seed, found, small)
}

// repeats counts a find towards the earlier one that it is taken to repeat, if there is one.
// Wrong values are told apart by their operations, and other failures by their causes.
func (c *campaign) repeats(found *find) bool {
	for _, known := range c.finds {
		sameBug := cause.MaskNumbers(known.cause) == cause.MaskNumbers(found.cause)
		if found.symptom == harness.WrongOutput {
			sameBug = !slices.ContainsFunc(known.ops, func(op string) bool { return !slices.Contains(found.ops, op) }) &&
				(len(known.ops) > 0 || len(found.ops) == 0)
		}
		if sameBug && known.symptom == found.symptom && known.guiltyPass() == found.guiltyPass() {
			known.times++
			return true
		}
	}
	return false
}

// kindsOfOperation lists the names in a program, apart from those that nearly every program has.
func (c *campaign) kindsOfOperation(text string) (names []string) {
	if file := c.parse(text); file != nil {
		for op := range file.Op.All() {
			if op != file.Op && !op.IsFunction() && !op.Has(ir.ConstantLike) && !op.Has(ir.ReturnLike) {
				names = append(names, op.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// record writes a find as a known bug, under a name that no file has.
func (c *campaign) record(seed uint64, found *find, small bug) error {
	test := testFile{
		comment: fmt.Sprintf("Found by mlirtest fuzz with seed %d: %s", seed, found.headline()),
		runs:    small.runLines(), known: small.symptom, cause: small.recordedCause(), url: unreported, body: small.text,
	}.String()
	if err := os.MkdirAll(c.call.Path(c.out), 0o777); err != nil {
		return err
	}
	stem := fmt.Sprintf("%s-%s-%d", invocation.BaseName(cmp.Or(found.guiltyPass(), found.stages[0].name())), small.symptom, seed)
	for name := stem; ; name += "-again" {
		found.file = filepath.Join(c.out, name+".mlir")
		err := create(c.call.Path(found.file), test)
		if errors.Is(err, fs.ErrExist) {
			if there, _ := os.ReadFile(c.call.Path(found.file)); string(there) != test {
				continue
			}
		} else if err != nil {
			return err
		}
		c.printf("seed %d: %s\n  wrote %s\n", seed, found.headline(), found.file)
		return nil
	}
}

func (c *campaign) summarize() (status int, err error) {
	failed := 0
	var list strings.Builder
	for _, found := range c.finds {
		failed += found.times
		fmt.Fprintf(&list, "  %s (%s)\n", found.file, count(found.times, "program", "programs"))
	}
	c.printf("%d passed, %d failed, %d refused by the tool, %d could not be run; %s\n%s",
		c.compared, failed, c.refused, c.uncompared, count(len(c.finds), "distinct bug", "distinct bugs"), list.String())
	switch {
	case len(c.finds) > 0:
		return exitFound, nil
	case c.compared == 0 && c.refused > 0:
		return 0, fmt.Errorf("no program was compared, so no wrong value could be found. The tool says:\n%s",
			excerpt(c.refusal, shownMessages))
	case c.compared == 0:
		return 0, errors.New("no program was compared, so no wrong value could be found")
	}
	return 0, nil
}
