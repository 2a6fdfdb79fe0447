package edit_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
)

var seeds = flag.Int("seeds", 30, "how many damaged tests to update in each language")

// A dialect prints random functions in one language. Every line of a body has a number of its own,
// which shows whether it is covered.
type dialect struct {
	name, leader           string
	header, result, footer string
	operation              func(rng *rand.Rand, value, mark int) string
}

func pick(rng *rand.Rand, words ...string) string { return words[rng.IntN(len(words))] }

var dialects = []dialect{
	{"MLIR", "//", "func.func @f%d(%%0: i32) -> i32 {", "  return %%%d : i32", "}", func(rng *rand.Rand, value, mark int) string {
		return fmt.Sprintf("  %%%d = arith.%s %%%d, %%%d {mark = %d} : i32",
			value, pick(rng, "addi", "muli", "xori"), rng.IntN(value), rng.IntN(value), mark)
	}},
	{"LLVM", ";", "define i32 @f%d(i32 %%0) {", "  ret i32 %%%d", "}", func(rng *rand.Rand, value, mark int) string {
		return fmt.Sprintf("  %%%d = %s i32 %%%d, %d", value, pick(rng, "add", "mul", "xor"), rng.IntN(value), mark)
	}},
	{"assembly", "#", "\t.type f%[1]d,@function\nf%[1]d:", "\tjr x%d", "\t.size f, 4", func(rng *rand.Rand, value, mark int) string {
		return fmt.Sprintf("\t%s x%d, x%d, %d", pick(rng, "addi", "slli", "xori"), value, rng.IntN(value), mark)
	}},
}

func (d dialect) program(rng *rand.Rand) string {
	var lines []string
	for function := range 3 {
		lines = append(lines, fmt.Sprintf(d.header, function))
		size := 2 + rng.IntN(6)
		for value := 1; value <= size; value++ {
			lines = append(lines, d.operation(rng, value, 1000+len(lines)))
		}
		lines = append(lines, fmt.Sprintf(d.result, size), d.footer)
	}
	return strings.Join(lines, "\n") + "\n"
}

// damage changes the checks of the middle function as a change to the compiler would make them wrong.
func damage(rng *rand.Rand, lines []string) (damaged []string, edits int) {
	damaged, edits = slices.Clone(lines), 1+rng.IntN(3)
	for range edits {
		var places []int
		for i := indexOf(damaged, "f1"); i < indexOf(damaged, "f2")-2; i++ {
			// The last check stays last, or the test itself would no longer say that the function ends there.
			if !slices.ContainsFunc(damaged[i:i+3], func(line string) bool { return !strings.Contains(line, "-NEXT:") }) {
				places = append(places, i)
			}
		}
		if len(places) == 0 {
			break
		}
		i := places[rng.IntN(len(places))]
		switch rng.IntN(4) {
		case 0:
			damaged = slices.Delete(damaged, i, i+1)
		case 1:
			damaged[i] = strings.NewReplacer("add", "sub", "mul", "div", "xor", "and", "sll", "srl").Replace(damaged[i])
		case 2:
			name, _, _ := strings.Cut(damaged[i], ":")
			damaged = slices.Insert(damaged, i, name+": gone 7")
		case 3:
			damaged[i], damaged[i+1] = damaged[i+1], damaged[i]
		}
	}
	return damaged, edits
}

func indexOf(lines []string, function string) int {
	return slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "LABEL") && strings.Contains(line, function) })
}

// coverage returns the numbers of the lines of output that passing checks match.
func coverage(t *testing.T, checks, output string) (lines []int) {
	t.Helper()
	parsed, err := filecheck.Parse("checks", []byte(checks), filecheck.Options{})
	if err != nil {
		t.Fatal(err)
	}
	survey, err := parsed.Survey(t.Context(), []byte(output), "")
	if err != nil || len(survey.Failures) > 0 {
		t.Fatalf("the checks fail (%v):\n%s\non:\n%s", err, checks, output)
	}
	for _, m := range survey.Matches {
		lines = append(lines, m.Range.Start.Line)
	}
	return slices.Compact(lines)
}

// TestDamagedChecks generates a test, damages its checks, updates it, and asserts the rule.
func TestDamagedChecks(t *testing.T) {
	for _, d := range dialects {
		for seed := range uint64(*seeds) {
			t.Run(fmt.Sprint(d.name, seed), func(t *testing.T) {
				rng := rand.New(rand.NewPCG(seed, 0))
				output := d.program(rng)
				update := func(text string) string {
					updated, err := edit.Checks(t.Context(), edit.Test{Text: []byte(text), Path: path}, []edit.Run{{Input: []byte(output)}})
					if err != nil {
						t.Fatalf("%v, for:\n%s\non:\n%s", err, text, output)
					}
					return string(updated)
				}
				generated := update(d.leader + " RUN: tool | FileCheck %s\n")
				original := strings.Split(generated, "\n")
				damaged, edits := damage(rng, original)
				text := update(strings.Join(damaged, "\n"))
				mended := strings.Split(text, "\n")
				if slices.Equal(mended, damaged) && coverage(t, text, output) != nil {
					return // the damaged checks happen to pass
				}

				if was, is := coverage(t, generated, output), coverage(t, text, output); !slices.Equal(was, is) {
					t.Errorf("lines %v were covered, and now %v are", was, is)
				}
				if !slices.Equal(original[:indexOf(original, "f1")], mended[:indexOf(mended, "f1")]) ||
					!slices.Equal(original[indexOf(original, "f2"):], mended[indexOf(mended, "f2"):]) {
					t.Error("the checks of another function have changed")
				}
				// If a deleted check defined a variable, the lines that use it change too.
				changed := slices.DeleteFunc(slices.Clone(mended), func(line string) bool { return slices.Contains(damaged, line) })
				if edits == 1 && len(changed) > 2 && len(damaged) >= len(original) {
					t.Errorf("one edit led to %d new lines", len(changed))
				}
				if t.Failed() {
					t.Logf("damaged:\n%s\nmended:\n%s", strings.Join(damaged, "\n"), text)
				}
			})
		}
	}
}

func TestJudge(t *testing.T) {
	test := edit.Test{Text: []byte("CHECK: one\nCHECK: stale\nCHECK: three\n"), Path: path}
	runs := []edit.Run{{Line: 1, Input: []byte("one\ntwo\nthree\n")}}
	for text, want := range map[string]string{
		"CHECK: {{one}}\nCHECK: two\nCHECK: three\n": "<nil>",
		"CHECK: one\nCHECK: two\n":                   `"three" is still in its output, but would lose the check on line 3`,
		"CHECK: one\nCHECK: stale\n":                 "this would still fail: CHECK: stale",
	} {
		if got := fmt.Sprint(edit.Judge(t.Context(), test, runs, []byte(text))); !strings.Contains(got, want) {
			t.Errorf("for %q, got %s, want %s", text, got, want)
		}
	}
}

// FuzzMend requires an update of any checks to be refused, or else to pass and to settle.
func FuzzMend(f *testing.F) {
	f.Add("CHECK-LABEL: @f\nCHECK-SAME: %[[A:.*]]: i8\nCHECK-NOT: a.b\nCHECK-DAG: a.c %[[A]]\nCHECK-NEXT: }\n",
		"#m = x\nfunc.func @f(%0: i1) {\n  %1 = a.b #m\n  a.d %0\n}\n", uint8(0))
	f.Add("CHECK: define @g\nCHECK-COUNT-2: add\nCHECK-EMPTY:\nCHECK-NEXT{LITERAL}: [[b]]:\nCHECK: [[#N:]] [[#N+1]]\n",
		"define void @g() #0 {\n  %a = add i8 1, 2, !x !0\n\nb: ; c\n  ret void\n}\nattributes #0 = {}\n!0 = !{}\n", uint8(1))
	f.Add("CHECK-NEXT: nop\nCHECK-LABEL: h:\nCHECK-NOT: {{.}}\n", "\t.type h,@function\nh: # @h\n\tmovl 4(%esp), %eax\n", uint8(6))
	f.Fuzz(func(t *testing.T, checks, output string, flags uint8) {
		isPlain := func(text string) bool {
			return !strings.ContainsFunc(text, func(r rune) bool { return r == '\r' || r > '~' || r == 0 })
		}
		if !isPlain(checks) || !isPlain(output) || strings.Contains(checks, "@LINE") {
			t.Skip()
		}
		runs := []edit.Run{{Input: []byte(output), Options: filecheck.Options{
			EnableVarScope: flags&1 != 0, MatchFullLines: flags&2 != 0, StrictWhitespace: flags&4 != 0,
		}}}
		if flags&8 != 0 {
			runs[0].Options.ImplicitCheckNot = []string{"a"}
		}
		text, err := edit.Checks(t.Context(), edit.Test{Text: []byte(checks), Path: path}, runs)
		if err != nil {
			return
		}
		if again, err := edit.Checks(t.Context(), edit.Test{Text: text, Path: path}, runs); err != nil || string(again) != string(text) {
			t.Errorf("a second update gave %q, %v after %q", again, err, text)
		}
	})
}
