package filecheck_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the differential test")
	caseCount = flag.Uint64("cases", 200, "how many cases the differential test generates")
)

// TestAgreesWithLLVM compares exit statuses and diagnostics on generated cases. For a long run:
//
//	go test ./filecheck -run LLVM -cases 100000
func TestAgreesWithLLVM(t *testing.T) {
	reference := testenv.Need(t, "FileCheck-22")
	dir := t.TempDir()
	disagreements, statuses := 0, map[int]int{}
	for seed := *firstSeed; seed < *firstSeed+*caseCount && disagreements < 5; seed++ {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		checks, input, args := g.testCase(seed)
		if err := os.WriteFile(filepath.Join(dir, "checks"), []byte(checks), 0o644); err != nil {
			t.Fatal(err)
		}
		args = append(args, "checks")

		var want, got bytes.Buffer
		cmd := exec.CommandContext(t.Context(), reference, args...)
		cmd.Args[0], cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = "FileCheck", dir, []string{}, strings.NewReader(input), &want
		err := cmd.Run()
		if cmd.ProcessState == nil {
			t.Fatal(err)
		}
		wantStatus := cmd.ProcessState.ExitCode()
		if wantStatus < 0 {
			continue // it crashed
		}
		if strings.Contains(want.String(), `missing closing "]"`) {
			wantStatus = 2 // like every other mistake in a check file
		}
		status := filecheck.Main(t.Context(), &tool.Call{
			Name: "FileCheck", Args: args, Dir: dir, Stdin: strings.NewReader(input), Stderr: &got,
		})
		statuses[status]++
		if diff := cmp.Diff(want.String(), got.String()); diff != "" || status != wantStatus {
			t.Errorf("seed %d: status %d, want %d\nargs %q\nchecks %q\ninput %q\n(-LLVM +ours)\n%s",
				seed, status, wantStatus, args, checks, input, diff)
			disagreements++
		}
	}
	t.Log("cases by exit status:", statuses)
}

type generator struct{ *rand.Rand }

func (g generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// some joins between least and most results of part.
func (g generator) some(least, most int, part func() string) string {
	var text strings.Builder
	for range least + g.IntN(most-least+1) {
		text.WriteString(part())
	}
	return text.String()
}

// soup strings together some of the space-separated tokens, in which "␣" is a space.
func (g generator) soup(least, most int, tokens string) string {
	return strings.ReplaceAll(g.some(least, most, func() string { return g.oneOf(strings.Fields(tokens)...) }), "␣", " ")
}

func (g generator) testCase(seed uint64) (checks, input string, args []string) {
	switch seed % 8 {
	case 0, 1, 2:
		return g.regexCase()
	case 3:
		return g.malformedCase()
	case 4:
		return g.numericCase()
	}
	return g.directivesCase()
}

func (g generator) regex(depth int) string {
	return g.some(1, 3, func() string {
		atom := g.oneOf("a", "a", "b", "b", "c", ".", ".", "[ab]", "[^a]", "[[:space:]]", "[a-c ]", " ", `\.`, "A")
		if depth > 0 && g.IntN(3) == 0 {
			atom = "(" + g.regex(depth-1) + g.some(0, 2, func() string { return "|" + g.regex(depth-1) }) + ")"
		} else if g.IntN(25) == 0 {
			return g.oneOf("^a", "b$", "[[:<:]]a", "b[[:>:]].") // LLVM misses two edges at one place
		}
		return atom + g.oneOf("", "", "", "", "*", "*", "+", "?", "{2}()", "{0,2}()", "{2,}()")
	})
}

func (g generator) regexCase() (checks, input string, args []string) {
	names := 0
	checks = "CHECK: " + g.some(1, 4, func() string {
		switch g.IntN(6) {
		case 0:
			return g.oneOf("a", "b", "ab", " c")
		case 1:
			return "{{" + g.regex(2) + "}}"
		case 2:
			if names > 0 && g.IntN(2) == 0 {
				return "[[V1]]"
			}
		}
		names++
		return fmt.Sprintf("[[V%d:%s]]", names, g.regex(g.IntN(3)))
	})
	if strings.Contains(checks, "[[V1]]") { // and it wants them again where a capture recurs
		checks = strings.NewReplacer("[[:<:]]", "", "[[:>:]]", "", "[^", "[^", "^", "", "$", "").Replace(checks)
	}
	input = g.some(1, 30, func() string { return g.oneOf("a", "a", "a", "b", "b", "b", "c", " ", "\n", "A", ".") })
	return checks + "\n", input, g.flags(8, "-v", "--ignore-case", "--match-full-lines")
}

func (g generator) malformedCase() (checks, input string, args []string) {
	switch g.IntN(5) {
	case 0:
		checks = "CHECK: {{" +
			g.soup(1, 7, `a b ( ) [ ] [^ - | * + ? { } {1 , 2} {256} \ \1 ^ $ . [: :] alpha [. .] [= =] tab`) + "}}"
	case 1:
		checks = "CHECK: " + g.soup(1, 6, `[[ [[ ]] ]] [ ] {{ }} X Y : a ␣ $ @ @LINE + 1 # \ [[X:a]] [[#Y:]] [[X]]`)
	case 2:
		checks = "CHECK: [[" + g.oneOf("#", "#", "#", "@LINE") +
			g.soup(1, 7, `N M ␣ + - ( ) , : 1 0x1f 08 0b1 add( mul( f( % %x, %.2d, %# . == @LINE @X $`) + "]]"
	case 3:
		checks = g.some(1, 3, func() string {
			return g.oneOf("CHECK", "CHECK", "; CHECK", "COM", "xCHECK") +
				g.soup(0, 4, `- _ -NEXT -NOT -DAG -COUNT- -EMPTY -LABEL 2 0 {LITERAL} { } , LITERAL ␣ :`) +
				g.oneOf(": a\n", ": a ", ":\n")
		})
	default:
		checks = "CHECK: [[#N]] [[X]]"
		for range 2 {
			args = append(args, "-D"+g.soup(1, 2, `X X Y #N #N #%x,N #M $ @ 1 ␣`)+"="+g.soup(1, 3, `1 2 N M + - a ( div(1,0)`))
		}
	}
	return checks + "\n", "a 1 b\n", args
}

func (g generator) expression(depth int) string {
	if depth == 0 {
		return g.oneOf("N", "N", "M", "1", "2", "0", "-3", "0x10", "@LINE", "9223372036854775807", "18446744073709551616")
	}
	shape := g.oneOf("%s+%s", "%s - %s", "(%s-%s)", "add(%s, %s)", "sub(%s,%s)", "mul(%s,%s)", "div(%s,%s)", "min(%s,%s)",
		"max(%s,%s)")
	return fmt.Sprintf(shape, g.expression(g.IntN(depth)), g.expression(g.IntN(depth)))
}

func (g generator) numericCase() (checks, input string, args []string) {
	format := func() string {
		return g.oneOf("", "", "", "%u,", "%d,", "%d,", "%x,", "%X,", "%#x,", "%.3d,", "%#.2X,", "%.2,")
	}
	checks = fmt.Sprintf("CHECK: [[#%sN:]] [[#%sM:]]\nCHECK: [[#%s%s%s]]\nCHECK: [[#K]]\n",
		format(), format(), format(), g.oneOf("", "K:", "K: == "), g.expression(g.IntN(4)))
	return checks, g.soup(20, 30, "1␣ 2␣ 3␣ -4␣ 007␣ 0x1f␣ 0x0A␣ ff␣ 12␣ 99999999999999999999␣"),
		g.flags(2, "-v", "--dump-input=never")
}

func (g generator) directivesCase() (checks, input string, args []string) {
	word := func() string { return g.oneOf("a", "b", "c", "ab", "1", "2", "x y") }
	part := func() string {
		if g.IntN(3) > 0 {
			return word()
		}
		return g.oneOf("{{.*}}", "{{^}}", "{{$}}", "{{a|b}}", "[[X:[a-c]+]]", "[[X:.]]", "[[X]]", "[[$G:.]]", "[[$G]]",
			"[[#N:]]", "[[#N+1]]", " ", "\t")
	}
	checks = "CHECK: " + word() + "\n" + g.some(1, 6, func() string {
		prefix := g.oneOf("CHECK", "CHECK", "// CHECK", "B")
		switch suffix := g.oneOf("", "", "-NEXT", "-SAME", "-NOT", "-NOT", "-DAG", "-DAG", "-DAG", "-DAG", "-LABEL", "-EMPTY",
			"-COUNT-2", "{LITERAL}", "-NEXT{LITERAL}"); suffix {
		case "-EMPTY":
			return prefix + suffix + ":\n"
		case "-LABEL":
			return prefix + suffix + ": " + word() + "\n"
		default:
			return prefix + suffix + ": " + g.some(1, 2, part) + g.oneOf("\n", "\n", "\r\n", " \n", "\n\nCOM: CHECK: z\n")
		}
	})
	input = g.some(0, 60, func() string { return word() + g.oneOf("", " ", " ", "  ", "\t", "\n", "\n", "\n\n", "\r\n") })
	return checks, input, g.flags(5, "-v", "-vv", "--color", "--dump-input=never", "--dump-input=always", "--allow-empty",
		"--dump-input-filter="+g.oneOf("all", "annotation", "annotation-full", "error"),
		"--dump-input-context="+g.oneOf("0", "1"),
		"--check-prefixes=B,CHECK", "--strict-whitespace", "--enable-var-scope", "-DX=a", "-D#N=1",
		"--allow-deprecated-dag-overlap",
		g.oneOf("--match-full-lines", "--ignore-case", "--allow-unused-prefixes"),
		"--implicit-check-not="+g.oneOf("z", "cc", "{{2 2}}", "[[X]]z"))
}

// flags keeps each choice with a chance of one in odds. The first is kept more often.
func (g generator) flags(odds int, choices ...string) (args []string) {
	for i, choice := range choices {
		if g.IntN(odds) == 0 || i == 0 && g.IntN(odds) > 3 {
			args = append(args, choice)
		}
	}
	return args
}
