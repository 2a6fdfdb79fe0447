package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Steering looks for the inputs at which a comparison changes its result. It moves one argument a
// little, sees how far that moves the two sides of each comparison, and extrapolates to where they meet.
// An input that gives some comparison a new result is steered from in turn.

// What goes into steering, at full effort.
const (
	steeringRuns   = 1024
	steeringSteps  = 500_000
	maxComparisons = 64 // that are noted in one run
)

// comparison is the first time in a run that some place in the code compared two numbers.
type comparison struct {
	site *interp.Kernel
	t    ir.Type
	x, y uint64
}

func (r *runner) noteComparison(site *interp.Kernel, t ir.Type, x, y uint64) {
	noted := r.current.comparisons
	if len(noted) < maxComparisons && !slices.ContainsFunc(noted, func(c comparison) bool { return c.site == site }) {
		r.current.comparisons = append(noted, comparison{site, t, x, y})
	}
}

// steering is the state of one check's steering.
type steering struct {
	*check
	hasTime func() bool
	seen    map[siteResult]bool
	tried   map[uint64]bool // hashes of inputs
	queue   []*input
}

type siteResult struct {
	site *interp.Kernel
	sign int
}

func (c *check) steerComparisons() {
	s := steering{check: c, hasTime: c.allowance(steeringRuns, steeringSteps), seen: map[siteResult]bool{}, tried: map[uint64]bool{}}
	knobs := slices.Clone(c.knobs)
	for i, t := range c.inputs {
		if ir.IsFloat(t) && ir.BitWidth(t) <= 64 {
			knobs = append(knobs, knob{t: t, index: i})
		}
	}
	if len(knobs) == 0 {
		return
	}
	start := max(slices.IndexFunc(c.good, func(in *input) bool { return in.style == small && !in.poisons }), 0)
	s.queue = []*input{c.good[start]}
	for len(s.queue) > 0 && s.hasTime() {
		base := s.queue[0]
		s.queue = s.queue[1:]
		comparisons := s.watch(base)
		s.isNews(comparisons)
		for i := 0; i < len(knobs) && len(comparisons) > 0; i++ {
			s.steer(base, comparisons, knobs[i])
		}
	}
}

// watch returns the comparisons that both programs make on an input, whether it is well defined or not.
func (s *steering) watch(in *input) []comparison {
	steps := s.stepsFor(in)
	was := s.before(watching).run(s.subject, s.op, in, steps)
	now := s.after.runner(s.width, watching).run(s.subject, s.function, in, steps)
	s.spent += was.steps + now.steps
	return slices.Concat(was.comparisons, now.comparisons)
}

// isNews reports whether any comparison has a result that it has not had before.
func (s *steering) isNews(comparisons []comparison) (isNew bool) {
	for _, c := range comparisons {
		result := siteResult{c.site, cmp.Compare(s.gap(c), 0)}
		isNew = isNew || !s.seen[result]
		s.seen[result] = true
	}
	return isNew
}

// gap returns how far the first side of a comparison is above the second.
func (s *steering) gap(c comparison) float64 {
	if float, ok := c.t.(*ir.FloatType); ok {
		return num.FromWord(float.Format, c.x).Float64() - num.FromWord(float.Format, c.y).Float64()
	}
	return float64(s.integerGap(c))
}

func (s *steering) integerGap(c comparison) int64 {
	return num.NewUint(s.before(plain).Width(c.t), c.x-c.y).Int64()
}

// steer tries the values of one knob at which the comparisons might change.
func (s *steering) steer(base *input, comparisons []comparison, k knob) {
	distances := []int64{1, 1 << 12} // the second gets past a shift or a division
	if k.isSize() || ir.IsFloat(k.t) {
		distances = distances[:1]
	}
	solved := map[*interp.Kernel]bool{}
	for _, distance := range distances {
		if !s.hasTime() {
			return
		}
		for _, moved := range s.watch(s.moved(base, k, float64(distance), 0)) {
			i := slices.IndexFunc(comparisons, func(c comparison) bool { return c.site == moved.site })
			if i < 0 || solved[moved.site] || comparisons[i] == moved {
				continue
			}
			solved[moved.site] = true
			for _, in := range s.candidates(base, k, distance, comparisons[i], moved) {
				s.tryCandidate(in)
			}
		}
	}
}

// moved returns an input in which a knob has moved by a distance, and then some steps further.
func (s *steering) moved(base *input, k knob, distance float64, steps int64) *input {
	in := base.clone()
	if float, ok := k.t.(*ir.FloatType); ok {
		x := num.FromFloat64(float.Format, in.scalars[k.index].Float(float.Format).Float64()+distance)
		in.scalars[k.index] = interp.FromBits(neighbour(x, steps).Bits())
	} else if math.Abs(distance) < math.MaxInt64 {
		s.set(in, k, s.get(in, k)+int64(distance)+steps)
	}
	return in
}

// candidates returns inputs near the point where the sides of a comparison meet, given how it was for the
// base and after the knob had moved by a distance.
func (s *steering) candidates(base *input, k knob, distance int64, from, to comparison) (inputs []*input) {
	if ir.IsFloat(from.t) || !k.isSize() && ir.IsFloat(k.t) {
		needed := -s.gap(from) * float64(distance) / (s.gap(to) - s.gap(from))
		for step := int64(-1); step <= 1 && !math.IsNaN(needed); step++ {
			inputs = append(inputs, s.moved(base, k, needed, step))
		}
		return inputs
	}
	if slope := s.integerGap(to) - s.integerGap(from); slope != 0 {
		needed := -s.integerGap(from) * distance / slope
		for step := int64(-1); step <= 1; step++ {
			inputs = append(inputs, s.moved(base, k, 0, needed+step))
		}
	}
	flipped := base.clone() // for a knob that reaches the comparison through masks
	s.set(flipped, k, s.get(base, k)^int64(from.x^from.y))
	return append(inputs, flipped)
}

func (s *steering) tryCandidate(in *input) {
	hash := uint64(0)
	for _, v := range in.scalars {
		hash = mix(hash+1, v.Bits)
	}
	for _, size := range in.sizes {
		hash = mix(hash+1, uint64(size))
	}
	if s.tried[hash] || !s.fits(in) || !s.hasTime() {
		return
	}
	s.tried[hash] = true
	if s.try(in) && s.isNews(s.watch(in)) {
		s.queue = append(s.queue, in)
	}
}
