package generate

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// A Theme is a family of programs.
type Theme struct {
	Name string
	// Topics are words that the name of a pass which acts on such programs is likely to have.
	Topics []string

	weight int              // its share of the seeds
	body   func(*generator) // writes the body of a kernel; nil if it has none
	// dialects are those whose operations are added to the body from their declarations.
	dialects []string
}

// Scalars names the theme of [Program].
const Scalars = "scalars"

func writtenThemes() []*Theme {
	theme := func(name string, body func(*generator), dialects []string, topics ...string) *Theme {
		const weight = 6
		return &Theme{Name: name, Topics: topics, weight: weight, body: body, dialects: dialects}
	}
	arithmetic := []string{"arith", "math"}
	return []*Theme{
		theme(Scalars, nil, nil, "arith", "cf", "scf", "int", "sccp", "inline", "mem2reg"),
		theme("affine nests", (*generator).affineNests, nil, "affine", "loop"),
		theme("scf nests", (*generator).scfNests, nil, "scf", "loop", "parallel", "forall"),
		theme("linalg on tensors", (*generator).linalgOnTensors, arithmetic, "linalg", "bufferize"),
		theme("linalg on memrefs", (*generator).linalgOnMemRefs, nil, "linalg"),
		theme("tensors", (*generator).tensors, []string{"tensor", "arith"}, "tensor", "tensors", "bufferize", "subset"),
		theme("buffers", (*generator).buffers, nil, "buffer", "buffers", "memref", "memrefs", "strided", "allocation"),
		theme("vectors", (*generator).vectors, []string{"vector", "arith"}, "vector"),
		theme("tosa graphs", (*generator).tosaGraph, []string{"tosa"}, "tosa"),
		theme("arithmetic", nil, []string{"arith", "math", "math"}, "arith", "math"),
	}
}

// A Source writes programs for a compiler. It is safe for concurrent use.
type Source struct {
	registry *ir.Registry
	bySeed   []*Theme // each as often as its weight
}

// NewSource returns a source with the written themes, and one more for each dialect, which is made
// from its declarations. The dialects must include those of the written themes.
func NewSource(dialects []*ir.Dialect) *Source {
	s, themes := &Source{registry: ir.NewRegistry(dialects...)}, writtenThemes()
	for _, d := range dialects {
		themes = append(themes, &Theme{Name: d.Name + " operations", Topics: []string{d.Name}, weight: 1, dialects: []string{d.Name}})
	}
	for _, theme := range themes {
		s.bySeed = append(s.bySeed, slices.Repeat([]*Theme{theme}, theme.weight)...)
	}
	return s
}

// Describe returns what kind of program a seed gives. It costs far less than writing the program.
func (s *Source) Describe(seed uint64) (*Theme, Style) {
	random := rand.NewPCG(seed, 1)
	return s.bySeed[random.Uint64()%uint64(len(s.bySeed))], Style(random.Uint64() % (1 << StyleBits))
}

// Program returns the module for a seed. Its one public function is @test.
func (s *Source) Program(seed uint64) string {
	theme, style := s.Describe(seed)
	if theme.Name == Scalars {
		// Some lack most features, for the passes that take only a few dialects.
		if style&withOddTypes != 0 {
			return Program(seed, All&Feature(style))
		}
		return Program(seed, All)
	}
	dialects := slices.DeleteFunc(mapped(theme.dialects, s.registry.Dialect), func(d *ir.Dialect) bool { return d == nil })
	if theme.body == nil {
		return FromDeclarations(seed, dialects...)
	}
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), kernel: kernel{style: style}}
	g.writeKernel(func() { theme.body(g) })
	text := g.out.String()
	if g.styled(withDynamicSizes) && g.oneIn(4) {
		text = s.withScalableSize(text, pick(g, "2", "4"))
	}
	if len(dialects) > 0 && g.styled(withDeclaredOps) && g.oneIn(2) {
		text = s.withDeclaredOps(g.Rand, text, dialects)
	}
	return text
}

// load returns nil for a text that is not valid.
func load(text string, registry *ir.Registry) *syntax.File {
	file, err := syntax.Parse([]byte(text), syntax.Config{Registry: registry, AllowUnregistered: true})
	if err != nil || ir.Verify(file.Op) != nil {
		return nil
	}
	return file
}

// withScalableSize makes a size scalable in every vector type, if the program stays valid. It then
// stays in bounds only where vscale is 1.
func (s *Source) withScalableSize(text, size string) string {
	if !strings.Contains(text, "vector<") {
		return text
	}
	scalable := regexp.MustCompile(`vector<(\d+x)+`).ReplaceAllStringFunc(text, func(shape string) string {
		return strings.NewReplacer("<"+size+"x", "<["+size+"]x", "x"+size+"x", "x["+size+"]x").Replace(shape)
	})
	if load(scalable, s.registry) == nil {
		return text
	}
	return scalable
}

func hasNoEffects(def *ir.OpDef) bool { return def.Traits&ir.NoEffects != 0 }

// withDeclaredOps adds a few operations that have no effects to a kernel.
func (s *Source) withDeclaredOps(random *rand.Rand, text string, dialects []*ir.Dialect) string {
	file := load(text, s.registry)
	if file == nil {
		return text
	}
	m := newOpMaker(random, file.Op.Body().Last(), dialects, hasNoEffects)
	ops := slices.Collect(m.exit.Block().Ops())
	for range 1 + m.IntN(3) {
		m.interpose(oneOf(m.Rand, ops...))
	}
	m.finish()
	if ir.Verify(file.Op) != nil {
		return text
	}
	return string(syntax.Print(file.Op, syntax.PrintOptions{AssumeVerified: true}))
}
