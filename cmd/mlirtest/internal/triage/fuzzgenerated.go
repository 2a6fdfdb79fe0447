package triage

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/generate"
)

// generated supplies new programs. What it learns only decides which seeds it skips, so a seed
// always stands for the same program.
type generated struct {
	source  *generate.Source
	command command
	words   []string // in the names of the passes
	random  *rand.Rand
	seed    uint64 // the next to consider
	started bool
	themes  map[*generate.Theme]*themeRecord
}

// An average is the mean of some rewards.
type average struct{ sum, n float64 }

func (a *average) add(reward float64) {
	a.sum += reward
	a.n++
}

// towards returns the mean as if there had been weight more rewards, each of prior.
func (a *average) towards(prior, weight float64) float64 {
	return (a.sum + prior*weight) / (a.n + weight)
}

// promise is a guess at the next reward. It starts high, so that everything gets tried.
func (a *average) promise() float64 { return a.towards(0.5, 1) }

// A themeRecord has the rewards of a theme's programs, and of those with each bit of style off and on.
type themeRecord struct {
	all     average
	byBit   [generate.StyleBits][2]average
	isNamed bool // a pass has one of its topics in its name
}

func newGenerated(compiler driver.Compiler, c command, seed uint64) *generated {
	g := &generated{
		source: generate.NewSource(compiler.Dialects), command: c, seed: seed,
		random: rand.New(rand.NewPCG(seed, 0)), themes: map[*generate.Theme]*themeRecord{},
	}
	for _, p := range c.passes() {
		g.words = append(g.words, strings.Split(p.Name, "-")...)
	}
	return g
}

func (g *generated) record(theme *generate.Theme) *themeRecord {
	if g.themes[theme] == nil {
		isNamed := slices.ContainsFunc(theme.Topics, func(topic string) bool { return slices.Contains(g.words, topic) })
		g.themes[theme] = &themeRecord{isNamed: isNamed}
	}
	return g.themes[theme]
}

// weight says how much a seed's program is likely to be worth.
func (g *generated) weight(seed uint64) float64 {
	// A bit of style needs some evidence before it counts.
	const namedFactor, bitEvidence = 8, 24
	theme, style := g.source.Describe(seed)
	r := g.record(theme)
	mean := r.all.promise()
	weight := mean
	for bit := range r.byBit {
		weight *= r.byBit[bit][style>>bit&1].towards(mean, bitEvidence) / mean
	}
	if r.isNamed {
		weight *= namedFactor
	}
	return weight
}

// chooseSeed draws one of n seeds by weight.
func chooseSeed(random *rand.Rand, first uint64, n int, weight func(seed uint64) float64) uint64 {
	chosen, total := first, 0.0
	for seed := first; seed < first+uint64(n); seed++ {
		w := weight(seed)
		total += w
		if random.Float64()*total < w {
			chosen = seed
		}
	}
	return chosen
}

func (g *generated) next(_ context.Context, n int) ([]*specimen, error) {
	const seedsForEach = 32
	round := make([]*specimen, n)
	for i := range round {
		seed := g.seed // the very first is taken as it is, which is how a find is replayed
		if g.started {
			seed = chooseSeed(g.random, g.seed, seedsForEach, g.weight)
		}
		g.seed, g.started = g.seed+seedsForEach, true
		round[i] = &specimen{command: g.command, seed: seed, write: func() string { return g.source.Program(seed) }}
	}
	return round, nil
}

func (g *generated) learn(s *specimen, reward float64) {
	theme, style := g.source.Describe(s.seed)
	r := g.record(theme)
	r.all.add(reward)
	for bit := range r.byBit {
		r.byBit[bit][style>>bit&1].add(reward)
	}
}
