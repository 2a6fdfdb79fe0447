package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
)

const fuzzUsage = `Usage: mlirtest fuzz [flags] [--from PATH...] -- TOOL PASSES...

Runs the passes on random programs, and compares what they compute before and after. With --from,
the programs are mutants of a suite's tests, and TOOL and PASSES default to each test's own.
Each new bug is blamed, reduced and written as a test. Exits with 1 if there is one.
`

// fuzzEffort is low because more programs find more than more inputs do.
const fuzzEffort = 20

// A campaign is one call of fuzz.
type campaign struct {
	*session
	out        string
	programs   int           // how many to try
	duration   time.Duration // how long to go on; 0 for no limit
	reduceTime time.Duration
	mostBugs   int // 0 for no limit

	supply   supply
	started  time.Time
	finds    []*find // those that the folder had, and then the new ones
	outcomes [numOutcomes]int
	refusal  *specimen // the first that a pass refused, or else that the tool did
	panicked *specimen // the first on which this program itself failed
	skipped  *specimen // the first for which it is known why it could not be run
	stops    int       // how many programs ended the tool's process
}

// An outcome is what became of one program.
type outcome int

const (
	passed     outcome = iota // the passes changed it, and it computes the same
	uncompared                // they changed it, and it could not be run
	unchanged
	refused // with an error, before or in a pass
	failed
	numOutcomes
)

// A supply makes programs, and learns which are worth making.
type supply interface {
	// next returns at least n specimens that it has not returned before.
	next(ctx context.Context, n int) ([]*specimen, error)
	// learn tells it how much a specimen was worth, from 0 to 1.
	learn(s *specimen, reward float64)
}

// A specimen is one program of a campaign.
type specimen struct {
	command  command
	seed     uint64
	write    func() string // gives its text
	origin   string        // the test that it is a mutant of, if any
	original string        // the text that was mutated

	// What examine learns.
	text          string
	outcome       outcome
	panic         any
	bug           bug
	whyUncompared string
	refusedByPass bool // and not because the tool cannot read it
	wasSlow       bool // it has run out of time once
	grew          bool // the passes added operations, which mere folding seldom does
}

// Fuzz is the verb that looks for bugs with random programs.
func Fuzz(ctx context.Context, host *harness.Host, call *tool.Call) int {
	const defaultPrograms = 200
	c := &campaign{session: newSession(host, call), out: "fuzz-finds", programs: -1, reduceTime: 20 * time.Second}
	c.effort = fuzzEffort
	var seed uint64
	var from []string
	c.flags.Func("seed", "the first program's seed (default 0)", func(value string) (err error) {
		if seed, err = strconv.ParseUint(value, 10, 63); err != nil {
			return fmt.Errorf("requires a whole number, but found '%s'", value)
		}
		return nil
	}).Meta = "N"
	c.flags.Uint(&c.programs, "count", "how many programs to try (default 200, or no limit with --time)").Meta = "N"
	c.declareDuration(&c.duration, "time", "stop after this long, such as 90s or 20m")
	c.flags.Uint(&c.mostBugs, "max-bugs", "stop after this many new bugs").Meta = "N"
	c.declareDuration(&c.reduceTime, "reduce-time", "how long to spend on reducing each bug (default 20s)")
	c.flags.List(&from, "from", "mutate the tests in these files and folders").Meta = "PATH"
	c.flags.String(&c.out, "output", "the folder for the tests (default fuzz-finds)").Also("o").Meta = "DIR"
	c.declareWorkers()
	c.needsNoCommand = func() bool { return from != nil }
	return c.start(ctx, fuzzUsage, func(ctx context.Context, words []string) (int, error) {
		c.started = time.Now()
		if c.programs < 0 && c.duration > 0 {
			c.programs = math.MaxInt
		} else if c.programs < 0 {
			c.programs = defaultPrograms
		}
		if from != nil {
			from, words = append(from, words[:c.beforeDashes]...), words[c.beforeDashes:]
		}
		if err := c.prepare(ctx, seed, from, words); err != nil {
			return 0, err
		}
		if err := c.search(ctx); err != nil {
			return 0, err
		}
		return c.summarize(from != nil)
	})
}

func (c *campaign) prepare(ctx context.Context, seed uint64, from, words []string) (err error) {
	var typed command
	if len(words) > 0 {
		if typed, err = c.fuzzedCommand(ctx, words); err != nil {
			return err
		}
	}
	if from == nil {
		c.supply = newGenerated(c.compiler, typed, seed)
	} else if c.supply, err = c.newMutants(from, typed, seed); err != nil {
		return err
	}
	return c.readKnownBugs()
}

func (c *campaign) fuzzedCommand(ctx context.Context, words []string) (command, error) {
	typed, file, err := c.typedCommand(ctx, words, false)
	if err != nil {
		return typed, err
	}
	if file != "" {
		return typed, fmt.Errorf("fuzz writes its own inputs; leave out %s, or mutate it with --from", file)
	}
	typed = typed.anchored(c.dir).without(splitFlag)
	if _, f := c.run(ctx, c.limit, trial{typed, ""}); f.symptom == harness.Error || f.symptom == unrunnable {
		return typed, fmt.Errorf("the command fails even on an empty module:\n%s", excerpt(cmp.Or(f.stderr, f.cause), shownMessages))
	}
	c.note("testing %s", c.origin(typed.stages[0]))
	return typed, nil
}

// search works in rounds, and learns only between them. So what it tries does not depend on the
// number of workers.
func (c *campaign) search(ctx context.Context) error {
	const smallestRound, largestRound, progressEvery = 16, 256, 5 * time.Second
	searching := ctx
	if c.duration > 0 {
		var cancel context.CancelFunc
		searching, cancel = context.WithDeadline(ctx, c.started.Add(c.duration))
		defer cancel()
	}
	shown := time.Now()
	for c.tried() < c.programs && searching.Err() == nil && !c.hasEnough() {
		size := min(max(c.tried()/2, smallestRound), largestRound, c.programs-c.tried())
		round, err := c.supply.next(searching, size)
		if err != nil {
			return err
		}
		for _, s := range c.examine(searching, round[:min(len(round), c.programs-c.tried())]) {
			if ctx.Err() != nil || c.hasEnough() {
				break
			}
			if err := c.account(ctx, s); err != nil {
				return err
			}
		}
		if time.Since(shown) > progressEvery {
			c.note("%v: %s, %d%% changed, %s", time.Since(c.started).Round(time.Second),
				count(c.tried(), "program", "programs"), c.changedShare(), count(len(c.newFinds()), "new bug", "new bugs"))
			shown = time.Now()
		}
	}
	return nil
}

// account investigates a specimen if it failed, counts it, and tells the supply what it was worth.
func (c *campaign) account(ctx context.Context, s *specimen) error {
	const forAnyChange, forMuch = 0.25, 1
	if s.bug.symptom == harness.Hang && c.seenBefore(s.bug) == nil {
		s.wasSlow = true
		c.examineBatch(ctx, []*specimen{s})
	}
	if s.panic != nil && c.panicked == nil {
		c.panicked = s
	}
	if s.whyUncompared != "" && c.skipped == nil {
		c.skipped = s
	}
	reward := 0.0
	switch s.outcome {
	case failed:
		if s.bug.symptom == unrunnable {
			return errors.New(s.bug.cause)
		}
		if s.bug.symptom == harness.Crash || s.bug.symptom == harness.Hang {
			c.stops++
		}
		known := len(c.finds)
		if err := c.investigate(ctx, s); err != nil {
			return err
		}
		if len(c.finds) > known {
			reward = forMuch
		}
	case refused:
		if c.refusal == nil || s.refusedByPass && !c.refusal.refusedByPass {
			c.refusal = s
		}
	case passed, uncompared:
		reward = forAnyChange
		if s.grew {
			reward = forMuch
		}
	}
	c.outcomes[s.outcome]++
	c.supply.learn(s, reward)
	return nil
}

func (c *campaign) tried() (n int) {
	for _, programs := range c.outcomes {
		n += programs
	}
	return n
}

func (c *campaign) changed() int {
	return c.outcomes[passed] + c.outcomes[uncompared] + c.outcomes[failed]
}

func (c *campaign) changedShare() int { return 100 * c.changed() / max(c.tried(), 1) }

func (c *campaign) newFinds() []*find {
	return slices.DeleteFunc(slices.Clone(c.finds), func(f *find) bool { return f.wasKnown })
}

func (c *campaign) hasEnough() bool { return c.mostBugs > 0 && len(c.newFinds()) >= c.mostBugs }

func (c *campaign) summarize(mutated bool) (status int, err error) {
	var list strings.Builder
	bugs, known := 0, ""
	for _, f := range c.finds {
		if f.times == 0 {
			continue
		}
		bugs++
		note := ""
		if f.wasKnown {
			note = ", known already"
		}
		fmt.Fprintf(&list, "  %s (%s%s)\n", f.file, count(f.times, "program", "programs"), note)
	}
	if n := len(c.newFinds()); n < bugs {
		known = fmt.Sprintf(", %d new", n)
	}
	c.printf("the passes changed %d of %s (%d%%)\n", c.changed(), count(c.tried(), "program", "programs"), c.changedShare())
	c.printf("%d passed, %d failed, %d unchanged, %d refused by the tool, %d could not be run; %s%s\n%s",
		c.outcomes[passed], c.outcomes[failed], c.outcomes[unchanged], c.outcomes[refused], c.outcomes[uncompared],
		count(bugs, "distinct bug", "distinct bugs"), known, &list)

	var reason string
	switch {
	case len(c.newFinds()) > 0:
		return exitFound, nil
	case c.panicked != nil:
		return 0, fmt.Errorf("mlirtest itself failed on seed %d; please report it: %v", c.panicked.seed, c.panicked.panic)
	case c.changed() == 0:
		reason = "the passes changed no program, so nothing was tested"
	case c.outcomes[passed] == 0 && bugs == 0 && !mutated:
		reason = "no program was compared, so no wrong value could be found"
		if c.skipped != nil {
			reason += fmt.Sprintf("; with seed %d, mlirtest %s", c.skipped.seed, c.skipped.whyUncompared)
		}
	default:
		return 0, nil
	}
	if c.refusal != nil && (c.refusal.refusedByPass || c.outcomes[refused] == c.tried()) {
		reason += ". The tool says:\n" + excerpt(c.refusal.bug.stderr, shownMessages)
	}
	return 0, errors.New(reason)
}
