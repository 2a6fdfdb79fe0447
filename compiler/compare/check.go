package compare

import (
	"fmt"
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// The transformed function never returns if it takes this many times the original's steps, and at
// least hangSteps. Nothing follows from a run that reaches the lower limit of mostStepsAfter.
const (
	hangFactor     = 1000
	hangSteps      = 30_000_000
	mostStepsAfter = 10 * mostSteps
)

// check is one comparison of one function.
type check struct {
	*search
	after    *program
	function *ir.Op   // the transformed one
	reach    []*ir.Op // its own

	agreed     int
	difference *Difference
	obstacle   obstacle // why the transformed function was not judged on a well-defined input
	doubt      obstacle // the same, where that input could show nothing
	blocked    int      // how many inputs met the obstacle
	judged     int64    // the transformed function's steps
	spent      int64    // the original's steps on inputs from outside the search
}

// obstacle is why an input was not compared. The zero obstacle is none.
type obstacle struct {
	cause  Cause
	reason string
}

func (c *check) run() Function {
	isUnchanged := formOf(c.subject.reach).is(c.reach)
	for i := 0; !c.isOver(); i++ {
		in, was := c.trial(i)
		if in == nil {
			break
		}
		if isUnchanged {
			return Function{Outcome: Same, Inputs: 1}
		}
		c.judge(in, was)
	}
	if len(c.good) > 0 && len(c.inputs) > 0 {
		c.sweepConstants()
		c.steerComparisons()
		c.sweepAll()
	}
	unknown := func(o obstacle) Function {
		return Function{Outcome: Unknown, Inputs: c.agreed, Cause: o.cause, Reason: o.reason}
	}
	switch {
	case c.difference != nil:
		return Function{Outcome: Different, Inputs: c.agreed, Difference: c.difference}
	case c.blocked > 0:
		return unknown(c.obstacle)
	case len(c.good) == 0 && c.empty > 0:
		return unknown(obstacle{AlwaysUndefined, "only empty arrays were found on which it returns, and they show too little"})
	case c.agreed > 0:
		return Function{Outcome: Same, Inputs: c.agreed}
	case c.doubt.cause != "":
		return unknown(c.doubt)
	}
	return unknown(c.failure)
}

// isOver reports whether further inputs are of no use.
func (c *check) isOver() bool {
	const mostBlocked = 8 // another path may still show a difference
	if budget := c.reference.options.Budget; budget > 0 && c.judged > 0 && c.work+c.spent+c.judged >= c.scaled(budget) {
		return true
	}
	return c.difference != nil || c.blocked >= mostBlocked || c.reference.ctx.Err() != nil
}

// try judges an input that the search did not find, and reports whether the original returns on it.
func (c *check) try(in *input) bool {
	if !c.fits(in) {
		return false
	}
	was := c.before(plain).run(c.subject, c.op, in, c.stepsFor(in))
	c.spent += was.steps
	if was.isDefined() {
		c.judge(in, was)
	}
	return was.err == nil
}

// judge runs the transformed function on an input for which the original is well defined.
func (c *check) judge(in *input, was *run) {
	steps := max(was.steps*hangFactor, hangSteps)
	limit := steps
	if most := c.scaled(mostStepsAfter); steps > max(most, hangSteps) {
		limit = max(most, 2*was.steps)
	}
	if c.hasLargeNumbers(in) { // a loop that does nothing may rightly run that often
		steps, limit = math.MaxInt64, min(limit, was.steps*hangFactor/10+firstSteps)
	}
	r := c.after.runner(c.width, plain)
	r.expected = was
	now := r.run(c.subject, c.function, in, limit)
	c.judged += now.steps
	if now.err != nil {
		switch kind := now.err.Kind; {
		case kind == interp.Unsupported || kind == interp.Canceled:
			c.block(CannotRunAfter, now.err.Message)
			return
		case kind == interp.OverLimit && now.steps <= steps && !c.isTiny(in, was):
			c.doubt = obstacle{OverLimit, now.err.Message}
			return
		}
	}
	mismatch := c.refinement(nil).mismatch(was, now)
	if mismatch == nil {
		c.agreed++
		return
	}
	if name := c.rewrittenOp(was, now, mismatch); name != "" {
		c.block(UnknownRewritten, fmt.Sprintf("the use of '%s' has changed, and what that does is not known", name))
		return
	}
	mismatch, doubt := c.mismatchBeyondLiberties(in, was, now)
	switch {
	case mismatch == nil:
		c.agreed++
	case doubt == OverLimit:
		c.block(OverLimit, "its results differ, and it takes too long to tell whether rounding explains that")
	case doubt == Unstable:
		c.doubt = obstacle{Unstable, "its path depends on rounding, or on a value that is left open"}
	default:
		c.difference = c.describe(in, was, now, mismatch)
	}
}

// isTiny reports whether the original did so little that no sound form of it could reach a limit on
// memory, depth or output. Making memory costs steps too.
func (c *check) isTiny(in *input, was *run) bool {
	const fewSteps = 1000
	return was.steps < fewSteps && !c.hasLargeNumbers(in)
}

func (c *check) hasLargeNumbers(in *input) bool {
	const large = 256
	return in.scalars != nil && slices.ContainsFunc(c.knobs, func(k knob) bool { return c.get(in, k) > large || c.get(in, k) < -large })
}

func (c *check) block(cause Cause, reason string) {
	if c.blocked == 0 {
		c.obstacle = obstacle{cause, reason}
	}
	c.blocked++
}

// rewrittenOp returns the name of an unregistered operation whose meaning a mismatch may hang on, or "".
func (c *check) rewrittenOp(was, now *run, m *mismatch) string {
	before, after := c.reference.original.has(), c.after.has()
	hasNewOps := false
	for name := range after.opNames {
		hasNewOps = hasNewOps || !before.opNames[name]
	}
	for _, f := range was.facts {
		if f.kind == ranOp && !after.opNames[f.text] && hasNewOps { // it seems to have been lowered
			return f.text
		}
	}
	if c.reference.options.ForeignOps {
		return foreignOpAt(was, now, m)
	}
	return ""
}

// foreignOpAt returns the name of an unregistered operation whose runs differ, or "".
func foreignOpAt(was, now *run, m *mismatch) string {
	if m.global != "" {
		return ""
	}
	for _, r := range []*run{was, now} {
		if call := r.callAt(m.fact); call != nil && call.kind == ranOp {
			return call.text
		}
	}
	return ""
}
