package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/cause"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/source"
)

// A find is a distinct bug. All but its counts can be read back from its test.
type find struct {
	file     string
	symptom  harness.Symptom
	cause    string   // as its KNOWN-BUG line has it, without numbers
	words    []string // those of its RUN lines, among which are the tool and the guilty pass
	ops      []string // the kinds of operation that it needs
	wasKnown bool     // the folder had it before this run

	times     int      // how many programs have hit it
	sightings []string // how they failed, before they were blamed
}

// readKnownBugs takes in the tests that the output folder already has.
func (c *campaign) readKnownBugs() error {
	entries, err := os.ReadDir(c.call.Path(c.out))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if entry.IsDir() || filepath.Ext(entry.Name()) != ".mlir" {
			continue
		}
		file := filepath.Join(c.out, entry.Name())
		text, err := source.ReadFile(c.call.Path(file))
		if err != nil {
			return err
		}
		if f := c.findIn(file, string(text)); f != nil {
			f.wasKnown = true
			c.finds = append(c.finds, f)
		}
	}
	if len(c.finds) > 0 {
		c.note("%s has %s", c.out, count(len(c.finds), "known bug", "known bugs"))
	}
	return err
}

// findIn returns the bug that a test records, or nil.
func (c *campaign) findIn(file, test string) *find {
	known := regexp.MustCompile(`KNOWN-BUG:\s+(\S+)(?:.*fails-with=(".*"))?`).FindStringSubmatch(test)
	if known == nil {
		return nil
	}
	recorded, _ := strconv.Unquote(known[2]) // without one, any failure of its kind matches
	runs := strings.Join(regexp.MustCompile(`RUN:.*`).FindAllString(test, -1), " ")
	return &find{
		file: file, symptom: harness.Symptom(known[1]), cause: cause.MaskNumbers(recorded),
		words: strings.Fields(regexp.MustCompile(`\s-+|[^\w.-]`).ReplaceAllString(runs, " ")), ops: c.kindsOfOperation(test),
	}
}

// kindsOfOperation lists the names in a program, apart from those that nearly every program has.
// In a loop that a bug needs, any arithmetic would do, so that is left out too.
func (c *campaign) kindsOfOperation(text string) (names []string) {
	if file := c.parse(text); file != nil {
		for op := range file.Op.All() {
			isFiller := op.Has(ir.Elementwise) && op.ParentWith(ir.Loop) != nil
			if op != file.Op && !op.IsFunction() && !op.Has(ir.ConstantLike) && !op.Has(ir.ReturnLike) && !isFiller {
				names = append(names, op.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// repeated returns the find that a bug is taken to repeat, or nil. Wrong values are told apart by
// their operations, and other failures by their causes. The pass may be "".
func (c *campaign) repeated(b bug, pass string) *find {
	var ops []string
	if b.symptom == harness.WrongOutput {
		ops = c.kindsOfOperation(b.text)
	}
	for _, f := range c.finds {
		if f.symptom != b.symptom || !slices.Contains(f.words, b.stages[0].name()) || pass != "" && !slices.Contains(f.words, pass) {
			continue
		}
		if b.symptom != harness.WrongOutput {
			if strings.Contains(cause.MaskNumbers(b.recordedCause()), f.cause) {
				return f
			}
		} else if !slices.ContainsFunc(f.ops, func(op string) bool { return !slices.Contains(ops, op) }) && (len(f.ops) > 0 || len(ops) == 0) {
			return f
		}
	}
	return nil
}

// sighting says how a command failed, as far as that is known before any pass is blamed.
func (b bug) sighting() string { return fmt.Sprint(b.line(""), b.symptom, cause.MaskNumbers(b.cause)) }

// seenBefore returns the find that a bug may be counted towards without any more runs, or nil.
func (c *campaign) seenBefore(b bug) *find {
	if b.symptom == harness.WrongOutput {
		// A large program may have a find's operations by chance, so some are still reduced: the
		// first, the second, the fourth and so on.
		if f := c.repeated(b, ""); f != nil && bits.OnesCount(uint(f.times)) > 1 {
			return f
		}
		return nil
	}
	for _, f := range c.finds {
		if slices.Contains(f.sightings, b.sighting()) {
			return f
		}
	}
	return nil
}

// investigate blames a failure, and reduces and records it unless it is known. It corrects the
// outcome of a specimen that turns out to have no bug.
func (c *campaign) investigate(ctx context.Context, s *specimen) error {
	b := s.bug
	if b.symptom == harness.Error { // the errors of a batch are not told apart
		_, b.failure = c.run(ctx, c.limit, b.trial)
	}
	known := c.seenBefore(b)
	if known == nil && (!b.failed() || c.inheritsWrongValue(ctx, s)) {
		s.outcome = uncompared
		return nil
	}
	if known == nil {
		var err error
		if known, err = c.identify(ctx, s, b); known == nil {
			return err
		}
		known.sightings = append(known.sightings, b.sighting())
	}
	known.times++
	return nil
}

// inheritsWrongValue reports whether a mutant's test has a wrong value too. Some passes are meant to change
// what a program computes.
func (c *campaign) inheritsWrongValue(ctx context.Context, s *specimen) bool {
	if s.bug.symptom != harness.WrongOutput || s.origin == "" {
		return false
	}
	original, _ := c.check(ctx, c.limit, trial{s.command, s.original}, nil)
	return original.failed()
}

// identify returns the old or new find that a bug is. It returns nil if it is interrupted.
func (c *campaign) identify(ctx context.Context, s *specimen, b bug) (*find, error) {
	found := c.blame(ctx, trial{s.command, s.text})
	if ctx.Err() != nil {
		return nil, nil
	}
	if !found.failed() {
		c.note("seed %d does not fail in the same way twice; at first it %v", s.seed, b.failure)
		found = finding{bug: b, guilty: afterPasses}
	}
	if known := c.repeated(found.bug, found.guiltyPass()); known != nil && found.symptom != harness.WrongOutput {
		return known, nil
	}
	small := c.reduceWithin(ctx, c.timeToReduce(), found.bug, func(bug, int) {})
	// Fewer passes may have moved the blame.
	if small.symptom == harness.WrongOutput || len(small.passes()) < len(found.passes()) {
		if again := c.blame(ctx, small.trial); again.failed() && ctx.Err() == nil {
			found, small = again, again.bug
		}
	}
	if known := c.repeated(small, found.guiltyPass()); known != nil {
		return known, nil
	}
	return c.record(s, found, small)
}

// timeToReduce lets a reduction outlast the campaign only by a little.
func (c *campaign) timeToReduce() time.Duration {
	const grace = 5 * time.Second
	if c.duration == 0 {
		return c.reduceTime
	}
	return min(c.reduceTime, max(time.Until(c.started.Add(c.duration+grace)), time.Nanosecond))
}

// record writes a new find as a known bug, under a name that no file has.
func (c *campaign) record(s *specimen, found finding, small bug) (*find, error) {
	from := ""
	if s.origin != "" {
		from = " from " + filepath.ToSlash(s.origin)
	}
	test := testFile{
		comment: fmt.Sprintf("Found by mlirtest fuzz with seed %d%s: %s", s.seed, from, found.headline()),
		runs:    small.runLines(), known: small.symptom, cause: small.recordedCause(), url: unreported, body: small.text,
	}.String()
	if err := os.MkdirAll(c.call.Path(c.out), 0o777); err != nil {
		return nil, err
	}
	name := fmt.Sprintf("%s-%s-%d", invocation.BaseName(cmp.Or(found.guiltyPass(), found.stages[0].name())), small.symptom, s.seed)
	for ; ; name += "-again" {
		file := filepath.Join(c.out, name+".mlir")
		if err := create(c.call.Path(file), test); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		c.printf("seed %d%s: %s\n  wrote %s\n", s.seed, from, found.headline(), file)
		c.finds = append(c.finds, c.findIn(file, test))
		return c.finds[len(c.finds)-1], nil
	}
}
