package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/generate"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// mutants supplies changed copies of a suite's tests. Seeds come in blocks, and those of one block
// belong to one command of one test, so that they can share a process.
type mutants struct {
	*session
	typed    command // has no stages if each test's own tool is used
	registry *ir.Registry
	parents  []*parent
	barren   int // how many of them gave nothing to mutate
	random   *rand.Rand
	seed     uint64 // the next to consider
	started  bool
}

const seedsInBlock = 16

// A parent is a test with one of its commands.
type parent struct {
	path, text string
	words      []string // the tool and its flags; nil if the user's command is used
	rewards    average

	loaded  bool
	command command
	parts   []string // the test's modules in generic form
}

func (s *session) newMutants(paths []string, typed command, seed uint64) (*mutants, error) {
	m := &mutants{session: s, typed: typed, registry: s.compiler.Registry(), seed: seed, random: rand.New(rand.NewPCG(seed, 0))}
	files := 0
	for _, root := range paths {
		err := filepath.WalkDir(s.call.Path(root), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || filepath.Ext(path) != ".mlir" && path != s.call.Path(root) {
				return err
			}
			text, err := source.ReadFile(path)
			if err != nil {
				return err
			}
			inside, err := filepath.Rel(s.call.Path(root), path)
			m.addTest(filepath.Join(root, inside), string(text))
			files++
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(m.parents) == 0 {
		return nil, fmt.Errorf("no .mlir file in %s has a RUN line with a *-opt tool; name a tool and its passes after --",
			strings.Join(paths, ", "))
	}
	s.note("mutating %s with %s", count(files, "file", "files"), count(len(m.parents), "command", "commands"))
	return m, nil
}

// addTest adds a parent for each distinct command of a test. Passes that the user named replace them all.
func (m *mutants) addTest(path, text string) {
	if len(m.typed.passes()) > 0 {
		m.parents = append(m.parents, &parent{path: path, text: text})
		return
	}
	seen := map[string]bool{}
	for _, c := range runLineCommands(text) {
		if len(c.stages) == 0 || !invocation.ToolAt(c.stages[0][0]).IsOpt() || c.negated {
			continue
		}
		words := slices.DeleteFunc(slices.Clone(c.stages[0]), func(word string) bool {
			name, _, _ := invocation.SplitFlag(word)
			return name == splitFlag || name == "verify-diagnostics"
		})
		line := strings.Join(words, " ")
		if !seen[line] && !strings.Contains(line, "%") && !slices.ContainsFunc(words, reachesOutside) {
			m.parents = append(m.parents, &parent{path: path, text: text, words: words})
		}
		seen[line] = true
	}
}

// load works out a parent's command, and has its tool print the test in generic form.
func (m *mutants) load(ctx context.Context, p *parent) error {
	p.loaded, p.command = true, m.typed
	if p.words != nil {
		words := p.words
		if len(m.typed.stages) > 0 {
			words = slices.Concat(slices.DeleteFunc(m.typed.stages[0].words(""), func(word string) bool { return word == "" }), words[1:])
		}
		own, _, err := m.typedCommand(ctx, words, false)
		if err != nil {
			m.note("leaving out %s: %v", p.path, err)
			return nil
		}
		p.command = own.anchored(m.dir)
	}
	output, f := m.runKeepingOutput(ctx, m.limit, p.text, p.command.prefix(0).with(genericFlag).splitting().line)
	if f.symptom == unrunnable {
		return errors.New(f.cause)
	}
	for part := range strings.SplitSeq(output, verifydiag.DefaultMarker) {
		if strings.Count(strings.TrimSpace(part), "\n") > 2 { // more than an empty module
			p.parts = append(p.parts, part)
		}
	}
	return nil
}

func (m *mutants) parentOf(seed uint64) *parent {
	return m.parents[rand.NewPCG(seed/seedsInBlock, 0).Uint64()%uint64(len(m.parents))]
}

func (m *mutants) next(ctx context.Context, n int) (round []*specimen, err error) {
	const blocksForEach = 4
	for len(round) < n && ctx.Err() == nil {
		if m.barren == len(m.parents) {
			return nil, errors.New("the tool could not print any of the tests in generic form, so there is nothing to mutate")
		}
		first, block := m.seed, m.seed/seedsInBlock // the very first is taken as it is, which is how a find is replayed
		if m.started {
			first = seedsInBlock * chooseSeed(m.random, block, blocksForEach, func(block uint64) float64 {
				return m.parentOf(block * seedsInBlock).rewards.promise()
			})
		}
		m.seed, m.started = (block+blocksForEach)*seedsInBlock, true
		p := m.parentOf(first)
		if !p.loaded {
			if err := m.load(ctx, p); err != nil {
				return nil, err
			}
			if p.parts == nil {
				m.barren++
			}
		}
		if p.parts == nil {
			p.rewards.add(0)
			continue
		}
		for seed := first; seed/seedsInBlock == first/seedsInBlock; seed++ {
			round = append(round, m.specimen(p, seed))
		}
	}
	return round, nil
}

func (m *mutants) specimen(p *parent, seed uint64) *specimen {
	s := &specimen{command: p.command, seed: seed, origin: p.path}
	s.original = p.parts[rand.NewPCG(seed, 1).Uint64()%uint64(len(p.parts))]
	s.write = func() string {
		// Another version of a dialect that we have may not be valid for us. Then we take it as unknown.
		mutant := generate.Mutate(seed, s.original, m.registry)
		if mutant == "" {
			mutant = generate.Mutate(seed, s.original, ir.NewRegistry())
		}
		return cmp.Or(mutant, s.original)
	}
	return s
}

func (m *mutants) learn(s *specimen, reward float64) { m.parentOf(s.seed).rewards.add(reward) }
