package compare

import (
	"math/rand/v2"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// What goes into the search for one function, at full effort.
const (
	wantedInputs = 64
	leastInputs  = 3         // unless they take very many steps
	mostAttempts = 2400      // runs, well defined or not
	searchSteps  = 1_000_000 // for all of them, once there are leastInputs

	// One run gets few steps at first, since edge values often ask for an endless loop.
	firstSteps      = 40_000
	stepsPerElement = 64
	mostSteps       = 200_000_000

	maxKept = 32 << 20 // the elements in all the runs that a Reference keeps
)

// search finds inputs on which a function of the original is well defined. It starts from sizes that are
// all alike. While the function fails, it adjusts the sizes and indices that the failure mentions, and
// once it returns, it changes a few at a time.
type search struct {
	*subject
	reference *Reference
	width     int // of index
	random    *rand.Rand
	constants *constants
	knobs     []knob

	trials  []trial  // the well-defined ones
	good    []*input // of those, the ones on which it returns
	empty   int      // how many more returned, on an empty array, before any other did
	failure obstacle // why the others were not

	attempts int
	work     int64
	done     bool
	styles   int   // how many inputs have been given a style
	steps    int64 // what a run may take, beyond the steps for its elements

	stuck    *input // the input that is being adjusted
	stuckAt  *interp.Error
	adjusted int    // how often
	slow     *input // one with small numbers that ran out of steps
	retried  bool   // slow has had mostSteps
}

type trial struct {
	input *input
	run   *run // nil if it was too large to keep
}

func (r *Reference) newSearch(s *subject, width int) *search {
	return &search{
		subject: s, reference: r, width: width, steps: firstSteps, knobs: knobsOf(s.inputs),
		random:    rand.New(rand.NewPCG(r.options.Seed, 0)),
		constants: constantsOf(s.reach, nil),
		failure:   obstacle{OverLimit, "the search for inputs was stopped"},
	}
}

func (s *search) before(mode mode) *runner { return s.reference.original.runner(s.width, mode) }

func (s *search) scaled(amount int64) int64 { return s.reference.options.scaled(amount) }

// trial returns well-defined input i and the original's run on it, or nil if there are no more.
func (s *search) trial(i int) (*input, *run) {
	if i < len(s.trials) {
		t := s.trials[i]
		if t.run == nil {
			t.run = s.before(plain).run(s.subject, s.op, t.input, max(s.scaled(mostSteps), s.stepsFor(t.input)))
		}
		return t.input, t.run
	}
	for !s.done && s.reference.ctx.Err() == nil {
		in, steps := s.propose()
		result := s.before(plain).run(s.subject, s.op, in, steps)
		s.learn(in, result)
		if result.isDefined() {
			return in, result
		}
	}
	return nil, nil
}

// propose returns the next input, and the steps that it may take.
func (s *search) propose() (*input, int64) {
	const patience = 12
	if len(s.good) == 0 && s.slow != nil && !s.retried && (s.attempts >= patience || s.work >= s.scaled(searchSteps)) {
		s.retried = true
		return s.slow, s.scaled(mostSteps)
	}
	if len(s.inputs) == 0 && s.attempts == 0 {
		return s.fresh(small), s.scaled(mostSteps)
	}
	const tries = 8
	for range tries {
		in := s.next()
		if s.fits(in) {
			return in, s.stepsFor(in)
		}
	}
	in := s.fresh(small)
	for i := range in.sizes {
		in.sizes[i] = 1
	}
	return in, s.stepsFor(in)
}

func (s *search) next() *input {
	mostAdjustments := 40
	if len(s.good) > 0 {
		mostAdjustments = 3
	}
	if s.stuck != nil && s.adjusted < mostAdjustments {
		s.adjusted++
		return s.adjust(s.stuck, s.stuckAt.Sizes)
	}
	s.stuck, s.adjusted = nil, 0
	in := s.fresh(s.nextStyle())
	isFussy := len(in.sizes) > 0 || len(s.good) < s.attempts*3/4
	if len(s.good) > 0 && isFussy && s.random.IntN(4) > 0 {
		s.inherit(in, pick(s.random, s.good))
	}
	return in
}

// nextStyle starts with the inputs that are easiest to read, unless runs cost so much that there will be
// only a few. Then it starts with those that show the most.
func (s *search) nextStyle() style {
	usual := [...]style{small, signed, mixed, small, ordinary, mixed, small, constant}
	first := 0
	if slices.ContainsFunc(s.inputs, func(t ir.Type) bool { return !isNumber(t) }) || len(s.inputs) == 0 {
		first = len(usual)
	}
	n := s.styles
	s.styles++
	if n >= first && n < first+int(small) && s.work < s.scaled(searchSteps)/4 {
		return style(n - first)
	}
	return usual[n%len(usual)]
}

// fresh returns an input whose dynamic dimensions all have one size.
func (s *search) fresh(style style) *input {
	options := &s.reference.options
	in := &input{
		seed: s.random.Uint64(), style: style, constants: s.constants,
		bound: 2 + s.random.Int64N(4+int64(s.attempts/4)), usualSize: 2 + s.random.Int64N(7),
		hasGaps:     s.attempts%4 != 3,
		zeroSingles: s.attempts > 2*len(s.good) && s.random.IntN(4) > 0,
		setsGlobals: s.attempts%2 == 1,
		aliases:     options.Aliasing && s.random.IntN(2) == 0,
		poisons:     options.Poison && s.random.IntN(3) == 0,
	}
	if s.attempts == 0 {
		in.bound = 4
	} else if len(s.constants.sizes) > 0 && s.random.IntN(3) == 0 {
		in.usualSize = min(pick(s.random, s.constants.sizes), 256)
	}
	r := s.before(plain)
	r.start(in, firstSteps)
	g := r.generatorFor(1)
	in.scalars = make([]interp.Value, len(s.inputs))
	for i, t := range s.inputs {
		if isNumber(t) && r.Width(t) <= interp.MaxWidth {
			in.scalars[i] = g.value(t)
		}
		in.sizes = append(in.sizes, slices.Repeat([]int64{in.usualSize}, sizesOf(t))...)
	}
	if style == small && s.attempts == 0 { // there may be few inputs, and loops should run in one
		s.setAll(in, false, func(n int64) int64 { return max(n, 1) })
	}
	return in
}

// elements returns how many the arguments have, and how many of those are in dynamic shapes.
func (s *search) elements(in *input) (all, dynamic int64) {
	sizes := in.sizes
	for _, t := range s.inputs {
		shaped, ok := t.(ir.Shaped)
		if !ok || ir.Is[Type](t) {
			continue
		}
		shape := shapeOf(s.before(plain).Machine, shaped, sizes)
		for i := range shape { // a loop over the other dimensions of an empty array still takes its time
			shape[i] = max(shape[i], 1)
		}
		n, ok := ir.ShapeProduct(shape)
		if !ok || n > maxElements {
			n = maxElements
		}
		all += n
		if sizesOf(t) > 0 {
			dynamic += n
		}
		sizes = sizes[sizesOf(t):]
	}
	return all, dynamic
}

// fits reports whether an input's sizes are worth the time. Until one works, larger ones are.
func (s *search) fits(in *input) bool {
	if len(in.sizes) == 0 {
		return true
	}
	_, dynamic := s.elements(in)
	if len(s.good) == 0 {
		return dynamic <= int64(1)<<min(15+s.attempts/8, 22)
	}
	_, known := s.elements(s.good[0])
	return dynamic <= max(s.scaled(1<<15), 4*known)
}

func (s *search) stepsFor(in *input) int64 {
	all, _ := s.elements(in)
	const stepsToMake = 8
	return min(s.steps+all*stepsPerElement, s.scaled(mostSteps)+all*stepsToMake)
}

// learn takes note of a run, and decides whether the search is over.
func (s *search) learn(in *input, result *run) {
	s.attempts++
	s.work += result.steps
	const mostEmpty = 8
	if result.isDefined() && (s.empty < mostEmpty || len(s.good) > 0 || !slices.Contains(in.sizes, 0)) {
		t := trial{input: in}
		if s.reference.kept+result.size <= maxKept {
			t.run = result
			s.reference.kept += result.size
		}
		s.trials = append(s.trials, t)
	}
	switch {
	case result.err != nil:
		s.learnFailure(in, result.err)
	case len(s.good) == 0 && slices.Contains(in.sizes, 0): // that shows too little to start from
		s.empty++
	default:
		if len(s.good) < leastInputs {
			s.steps = max(s.steps, 4*result.steps)
		}
		s.good, s.stuck = append(s.good, in), nil
	}
	s.done = s.isDone(result)
}

func (s *search) learnFailure(in *input, err *interp.Error) {
	switch err.Kind {
	case interp.Undefined, interp.Aborted:
		if s.failure.cause != CannotRunBefore && !s.retried {
			s.failure = obstacle{AlwaysUndefined, err.Message}
		}
		isTame := in.style <= ones || in.style == small || len(s.good) > 0
		if len(s.knobs) > 0 && isTame && s.isProgress(in, err) {
			if s.stuck != nil && len(s.good) == 0 && comesBefore(s.stuckAt.Op, err.Op) {
				s.adjusted = 0
			}
			s.stuck, s.stuckAt = in, err
		}
	case interp.OverLimit:
		if s.attempts == 1 || in == s.slow {
			s.failure = obstacle{OverLimit, err.Message}
		}
		if s.slow == nil && len(s.inputs) > 0 && (in.style == small || in.style == ones) {
			s.slow = in
		}
	default:
		s.failure = obstacle{CannotRunBefore, err.Message}
	}
}

// isProgress reports whether a failure is a better place to go on from than the last.
func (s *search) isProgress(in *input, err *interp.Error) bool {
	switch {
	case len(s.good) == 0 && slices.Contains(in.sizes, 0):
		return false
	case s.stuck == nil || comesBefore(s.stuckAt.Op, err.Op):
		return true
	case comesBefore(err.Op, s.stuckAt.Op):
		return false
	}
	// At the same operation, sizes must not just drift upwards.
	was, _ := s.elements(s.stuck)
	now, _ := s.elements(in)
	return now <= 2*was || s.random.IntN(3) == 0
}

// comesBefore reports whether a is an earlier operation than b in one function, and so a run that stops
// at b has got further.
func comesBefore(a, b *ir.Op) bool {
	if a == nil || b == nil {
		return a == nil && b != nil
	}
	for ; a != nil && a.Block() != nil && !a.IsFunction(); a = a.Parent() {
		if other := a.Block().Ancestor(b); other != nil {
			return a != other && a.IsBefore(other)
		}
	}
	return false
}

func (s *search) isDone(last *run) bool {
	const attemptsIfUnsupported = 16
	budget := s.scaled(searchSteps)
	switch {
	case len(s.inputs) == 0 && !last.usedSeed:
		return true
	case int64(len(s.good)) >= max(s.scaled(wantedInputs), leastInputs):
		return true
	case len(s.good) >= leastInputs:
		return s.work >= budget || int64(s.attempts) >= s.scaled(mostAttempts/8)
	case len(s.good) == 0 && s.slow != nil && !s.retried:
		return false
	case len(s.good) == 0 && s.failure.cause == CannotRunBefore && s.attempts >= attemptsIfUnsupported:
		return true
	case len(s.good) > 0 && s.work >= s.scaled(mostSteps)/8:
		return true
	case len(s.good) > 0 && len(s.inputs) == 0:
		return s.work >= budget || s.attempts >= mostAttempts
	}
	// The costlier the runs are, the fewer there are.
	isCostly := s.work >= s.scaled(mostSteps)/2 || s.work >= 16*budget && s.attempts >= 4*leastInputs
	return isCostly || int64(s.attempts) >= max(s.scaled(mostAttempts), mostAttempts/16)
}
