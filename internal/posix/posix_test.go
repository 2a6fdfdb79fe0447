package posix_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/posix"
)

// find returns the match and its groups, or nil.
func find(ctx context.Context, pattern, input string) ([]string, error) {
	expr, err := posix.Compile(pattern, false)
	if err != nil {
		return nil, err
	}
	m := posix.NewMatcher(ctx, []byte(input), false)
	m.Expr(expr)
	if found, err := m.Find(0, len(input)); !found {
		return nil, err
	}
	groups := make([]string, expr.Groups()+1)
	for i := range groups {
		if start, end := m.Group(i); start >= 0 {
			groups[i] = input[start:end]
		}
	}
	return groups, nil
}

var matches = []struct {
	pattern, input string
	want           []string
}{
	{`(a|ab)(c|bcd)(d*)`, "abcd", []string{"abcd", "ab", "c", "d"}},
	{`(i1|i16)(.*)`, "i16", []string{"i16", "i16", ""}},
	{`(a*)(a?b?a)`, "aaba", []string{"aaba", "aa", "ba"}},
	{`(a*)(ab|$)`, "aab", []string{"aab", "a", "ab"}},
	{`(a*)$\1`, "b", []string{"", ""}},
	{`a[[:>:]]$`, "a", []string{"a"}},
	{`(.*),(.*)`, "a,b,c\nd,", []string{"a,b,c", "a,b", "c"}},
	{`([a-z]+) \1;`, "ab b; c c;", []string{"b b;", "b"}},
	{`(a*)*b\1`, "b", []string{"b", ""}},
	{`\d\w\n`, "1a\n dwn", []string{"dwn"}},
	{`[\d]+`, `1\d`, []string{`\d`}},
	{`[]a-]+`, "x]-a", []string{"]-a"}},
	{`a..b`, "aéb", []string{"aéb"}},
	{`a[^x]b`, "a\nb", nil},
	{`a[[:space:]]+b`, "a \n b", []string{"a \n b"}},
	{`[[.tab.][.zero.][=a=]]+`, "b\t0a", []string{"\t0a"}},
	{`[[:<:]]a.[[:>:]]`, "bax ayz aw", []string{"aw"}},
	{`^b.$`, "ab1\nb2\n", []string{"b2"}},
	{`a{2,3}`, "a aaaa", []string{"aaa"}},
	{`(ab){2,}c{0}`, "ab abababc", []string{"ababab", "ab"}},
	{`a{,}`, "a{,}", []string{"a{,}"}},
}

func TestMatches(t *testing.T) {
	for _, c := range matches {
		got, err := find(t.Context(), c.pattern, c.input)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s on %q: %v (-want +got)\n%s", c.pattern, c.input, err, diff)
		}
	}
}

func TestErrors(t *testing.T) {
	for want, patterns := range map[string][]string{
		"empty (sub)expression":               {"", "a|", "(|a)"},
		"repetition-operator operand invalid": {"*", "a**", ".+?", "^*", "{1}"},
		"parentheses not balanced":            {"(", "(a", "a)"},
		"brackets ([ ]) not balanced":         {"[a", "[]", "[[:alpha"},
		"braces not balanced":                 {"a{1"},
		"invalid repetition count(s)":         {"a{256}", "a{2,1}", "a{1x}"},
		"invalid character range":             {"[b-a]", "[a-c-e]"},
		"invalid character class":             {"[[:word:]]"},
		"invalid collating element":           {"[[.ab.]]"},
		"invalid backreference number":        {`\1`, `(a\1)`},
		`trailing backslash (\)`:              {`a\`},

		"parentheses nested more than 1000 deep":                      {strings.Repeat("(", 100_000)},
		"more than 100000 parts once its repetitions are written out": {"((((a{255}){255}){255}){255})"},
	} {
		for _, pattern := range patterns {
			if _, err := posix.Compile(pattern, false); err == nil || err.Error() != want {
				t.Errorf("%.40s: got %v, want %s", pattern, err, want)
			}
		}
	}
}

// A plain backtracker would take quadratic or exponential time on each of these.
func TestLongLines(t *testing.T) {
	input := strings.Repeat("a", 100_000)
	for _, pattern := range []string{`(a*)*[bc]`, `(a|aa)+[bc]`, `.*.*.*.*[bc]`, `[a-z]+[0-9]`, `(a?){30}[bc]`, `(.*) \1`} {
		if got, err := find(t.Context(), pattern, input); got != nil || err != nil {
			t.Errorf("%s: got %.20q, %v", pattern, got, err)
		}
	}
	if got, err := find(t.Context(), `((a*)*)b\1c`, input[:200]+"b"); got != nil || err != nil {
		t.Errorf("back-reference to a nested repetition: got %.20q, %v", got, err)
	}
	if got, err := find(t.Context(), `(a*)b\1`, input+"b"+input); err != nil || len(got) != 2 || got[1] != input {
		t.Errorf("long back-reference: got %.20q, %v", got, err)
	}
}

// Enough searches of one input take every way of finding a literal.
func TestLiteralsAreFoundAsBytesIndexFindsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := func(n int) []byte {
		text := make([]byte, n)
		for i := range text {
			text[i] = "aaabbcd"[random.IntN(7)]
		}
		return text
	}
	input := letters(20_000)
	m := posix.NewMatcher(t.Context(), input, false)
	for range 10_000 {
		literal, from, to := letters(1+random.IntN(12)), random.IntN(10_000), 10_000+random.IntN(10_001)
		m.Reset()
		m.LiteralBytes(literal)
		got := -1
		if found, _ := m.Find(from, to); found {
			got, _ = m.Group(0)
			got -= from
		}
		if want := bytes.Index(input[from:to], literal); got != want {
			t.Fatalf("%s from %d to %d: got %d, want %d", literal, from, to, got, want)
		}
	}
}

// A search that goes on for long skips by the bytes that a match can open with.
func TestLongSearchesAgreeWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := []string{"a", "bc", "[ab]", "d?", "c+", "(ab|d)", "(a|bcd)*", "[bd]{2,3}", "(c|dd){2}", "(ba)?", "[^a]*", "$"}
	input := make([]byte, 3000)
	for range 500 {
		pattern := "[cd]{5}a|"
		for range 2 + random.IntN(7) {
			pattern += parts[random.IntN(len(parts))]
		}
		for i := range input {
			input[i] = "xxxxabcd"[min(random.IntN(8), 3+i/500)]
		}
		got, err := find(t.Context(), pattern, string(input))
		want := regexp.MustCompilePOSIX(pattern).FindStringSubmatch(string(input))
		if err != nil || (got == nil) != (want == nil) || got != nil && got[0] != want[0] {
			t.Fatalf("%s on %s: got %q and %v, want %q", pattern, input, got, err, want)
		}
	}
}

// FuzzMatch looks for panics, and compares the whole match with Go's wherever the dialects agree.
func FuzzMatch(f *testing.F) {
	for _, c := range matches {
		f.Add(c.pattern, c.input)
	}
	shared := regexp.MustCompile(`^([a-z ,.|*+?()^$]|\{[1-9](,[1-9]?)?\}|\[\^?[a-z]+\])*$`)
	f.Fuzz(func(t *testing.T, pattern, input string) {
		got, err := find(t.Context(), pattern, input)
		reference, refErr := regexp.CompilePOSIX(pattern)
		if err != nil || refErr != nil || !shared.MatchString(pattern) ||
			strings.ContainsFunc(input, func(r rune) bool { return r > '~' }) {
			return
		}
		if want := reference.FindStringSubmatch(input); (got == nil) != (want == nil) || got != nil && got[0] != want[0] {
			t.Errorf("%s on %q: got %q, want %q", pattern, input, got, want)
		}
	})
}

func BenchmarkNoLiteral(b *testing.B) {
	input := strings.Repeat("  %1 = arith.addi %0, %c4 : tensor<4xi32>\n", 100_000)
	b.SetBytes(int64(len(input)))
	for b.Loop() {
		if got, err := find(b.Context(), `error|warning|[a-z]+_[0-9]`, input); got != nil || err != nil {
			b.Fatal(got, err)
		}
	}
}
