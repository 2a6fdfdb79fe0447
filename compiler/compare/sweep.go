package compare

import (
	"math/rand/v2"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// What goes into the inputs beyond those of the search, at full effort.
const (
	sweepInputs = 768
	sweepSteps  = 500_000

	maxEnumeratedBits = 16
	enumerationSteps  = 20_000_000
)

// allowance returns a function that reports whether there is time for one more of at most so many
// inputs, which together get so many steps.
func (c *check) allowance(inputs, steps int64) func() bool {
	inputs, steps = c.scaled(inputs), c.spent+c.scaled(steps)
	usual := c.work / int64(c.attempts)
	return func() bool {
		inputs--
		return inputs >= 0 && c.spent+usual <= steps && !c.isOver()
	}
}

// sweepConstants gives each argument and size the constants of both programs, and their neighbours. It
// gives each number, and each two that are side by side, every edge value.
func (c *check) sweepConstants() {
	added := constantsOf(c.reach, c.constants)
	var changes []func(*input)
	for _, pool := range []*constants{added, c.constants} {
		changes = append(changes, c.constantChanges(pool)...)
	}
	changes = append(changes, c.edgeChanges()...)
	if int64(len(changes)) > c.scaled(sweepInputs) || c.work > c.scaled(sweepSteps) { // not all will have a turn
		random := rand.New(rand.NewPCG(c.reference.options.Seed, 1))
		random.Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
	}
	hasTime := c.allowance(sweepInputs, sweepSteps)
	for i := 0; i < len(changes) && hasTime(); i++ {
		in := c.good[len(c.good)-1-i%len(c.good)].clone()
		changes[i](in)
		c.try(in)
	}
}

func (c *check) constantChanges(pool *constants) (changes []func(*input)) {
	const mostChanges = 16 * sweepInputs
	for _, step := range []int64{0, 1, -1} {
		for _, k := range c.knobs {
			values := pool.integers
			if k.isSize() {
				values = pool.sizes
			}
			for _, n := range values {
				changes = append(changes, func(in *input) {
					c.setAlike(in, k, n+step, func(other knob) bool { return k.isSize() && other.isSize() })
				})
			}
			if len(changes) > mostChanges {
				return changes
			}
		}
		for i, t := range c.inputs {
			float, ok := t.(*ir.FloatType)
			for j := 0; ok && j < len(pool.floats) && len(changes) <= mostChanges; j++ {
				changes = append(changes, func(in *input) {
					in.scalars[i] = interp.FromBits(neighbour(num.FromFloat64(float.Format, pool.floats[j]), step).Bits())
				})
			}
		}
	}
	if slices.ContainsFunc(c.inputs, func(t ir.Type) bool { return !isNumber(t) }) {
		const mostFillings = 16
		for i := range min(len(pool.integers)+len(pool.floats), mostFillings) {
			changes = append(changes, func(in *input) { in.style, in.constants, in.seed = constant, pool, mix(in.seed, uint64(i)) })
		}
	}
	return changes
}

func (c *check) edgeChanges() (changes []func(*input)) {
	const mostForPairs = 4
	var previous []func(*input)
	for i, t := range c.inputs {
		var own []func(*input)
		for _, v := range c.edgesOf(t) {
			own = append(own, func(in *input) { in.scalars[i] = v })
		}
		changes = append(changes, own...)
		if len(c.inputs) > mostForPairs {
			continue
		}
		for _, first := range previous {
			for _, second := range own {
				changes = append(changes, func(in *input) {
					first(in)
					second(in)
				})
			}
		}
		previous = own
	}
	return changes
}

func (c *check) edgesOf(t ir.Type) (edges []interp.Value) {
	width := c.before(plain).Width(t)
	if !isNumber(t) || width > interp.MaxWidth {
		return nil
	}
	if ir.IsFloat(t) {
		for i := range edgeFloats {
			edges = append(edges, interp.FromBits(edgeFloat(ir.FloatFormat(t), i).Bits()))
		}
		return edges
	}
	for i := range edgeIntegers {
		edges = append(edges, interp.FromBits(edgeInteger(width, i)))
	}
	return edges
}

// sweepAll tries every input, if the arguments have few bits. Should time run out, those that it has
// tried are spread evenly.
func (c *check) sweepAll() {
	bits := int64(0)
	for _, t := range c.inputs {
		bits += c.bitsIn(t)
	}
	if bits > maxEnumeratedBits {
		return
	}
	const oddStride = 40503
	hasTime := c.allowance(1<<maxEnumeratedBits, enumerationSteps)
	in := &input{style: enumerated, usualSize: 1}
	for i := uint64(0); i < 1<<bits && hasTime(); i++ {
		in.seed = i * oddStride % (1 << bits)
		c.try(in)
	}
}

// bitsIn returns how many bits decide a value, or more than maxEnumeratedBits.
func (c *check) bitsIn(t ir.Type) int64 {
	const tooMany = maxEnumeratedBits + 1
	count := int64(1)
	if shaped, ok := t.(ir.Shaped); ok {
		n, static := ir.NumElements(t)
		if !static || n > maxEnumeratedBits || ir.IsScalable(t) || ir.Is[Type](t) {
			return tooMany
		}
		count, t = n, shaped.Elem()
	}
	if !isNumber(t) {
		return tooMany
	}
	return count * int64(c.before(plain).Width(t))
}
