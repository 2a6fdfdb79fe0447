package shell_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

var tools = map[string]tool.Func{
	"exit": func(_ context.Context, call *tool.Call) int {
		status, _ := strconv.Atoi(call.Args[0])
		return status
	},
	"args": func(_ context.Context, call *tool.Call) int {
		_, _ = io.WriteString(call.Stdout,
			strings.ReplaceAll(strings.Join(call.Args, ","), call.Dir+string(os.PathSeparator), ""))
		return 0
	},
	"both": func(_ context.Context, call *tool.Call) int {
		_, _ = io.WriteString(call.Stdout, "out ")
		_, _ = io.WriteString(call.Stderr, "err ")
		return 0
	},
	"lines": func(_ context.Context, call *tool.Call) int {
		n, _ := strconv.Atoi(call.Args[0])
		var text []byte
		for i := range n {
			text = append(strconv.AppendInt(text, int64(i), 10), '\n')
		}
		_, _ = call.Stdout.Write(text)
		return 0
	},
	"copy": func(_ context.Context, call *tool.Call) int {
		if err := copyFile(call); err != nil {
			_, _ = fmt.Fprintln(call.Stderr, err)
			return 1
		}
		return 0
	},
	"copy-by-path": func(_ context.Context, call *tool.Call) int {
		data, err := os.ReadFile(call.Path(call.Args[0]))
		if err != nil || os.WriteFile(call.Path(call.Args[1]), data, 0o666) != nil {
			return 1
		}
		return 0
	},
	"panic": func(context.Context, *tool.Call) int { panic("broken") },
	"stuck": func(context.Context, *tool.Call) int { select {} },
}

func copyFile(call *tool.Call) error {
	from, err := call.Open(call.Args[0])
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := call.Create(call.Args[1])
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

func options(t testing.TB) shell.Options {
	return shell.Options{
		Dir: t.TempDir(), Env: []string{"PATH=" + os.Getenv("PATH")}, Pipefail: true,
		Resolve: shell.Cached(os.Getenv("PATH"), func(name, dir, path string) shell.Program {
			if run := tools[name]; run != nil {
				return shell.Program{Func: run}
			}
			return shell.Program{Path: shell.LookPath(name, dir, path)}
		}),
	}
}

func commands(text string) (list []script.Command) {
	for i, line := range strings.Split(text, "\n") {
		list = append(list, script.Command{Pos: script.Pos{Line: i + 1}, Text: line})
	}
	return list
}

func run(t *testing.T, text string) *shell.Result {
	return shell.Run(t.Context(), commands(text), options(t))
}

// outcome is a test's text, its status, and the start of all that its commands printed.
type outcome struct {
	text   string
	status int
	output string
}

func check(t *testing.T, outcomes []outcome) {
	t.Helper()
	for _, want := range outcomes {
		r := run(t, want.text)
		var output strings.Builder
		for _, line := range r.Lines {
			for _, p := range line.Pipelines {
				for _, s := range p.Stages {
					output.WriteString(s.Stdout.String() + s.Stderr.String())
				}
			}
		}
		got := output.String()
		if prefix, ok := strings.CutSuffix(want.output, "..."); ok && strings.HasPrefix(got, prefix) {
			got = want.output
		}
		if r.Status != want.status || got != want.output || r.Err != nil {
			t.Errorf("%s:\ngot  %d %q %v\nwant %d %q", want.text, r.Status, got, r.Err, want.status, want.output)
		}
	}
}

func TestControl(t *testing.T) {
	check(t, []outcome{
		{"exit 3\necho never", 3, ""},
		{"exit 1; echo a || echo b && echo c", 0, "a\nc\n"},
		{"exit 1 && echo a || echo b", 0, "b\n"},
		{"exit 2 | exit 3 | exit 0", 3, ""},
		{"not exit 2 && ! exit 1 && not not exit 0", 0, ""},
		{"not exit 0", 1, ""},
		{"panic", -6, "panic: panic: broken..."},
		{"not panic", 1, "panic: panic: broken..."},
		{"not --crash panic", 0, "panic: panic: broken..."},
		{"not --crash exit 1", 1, ""},
		{"not --crash exit 127", 1, "error: No such file or directory\n"},
		{"not no-such-tool || echo excused", 127, "'no-such-tool': command not found"},
		{"not", 127, "Error: 'not' requires a subcommand"},
		{"env | exit 4", 4, "PATH=..."},
		{"cd missing\nexit 0", 127, "Could not create process (exit) due to [Errno 2]..."},
	})
}

func TestRedirections(t *testing.T) {
	check(t, []outcome{
		{"both > f 2>&1; both 2>> f >/dev/null; cat < f", 0, "out err err "},
		{"both 2>&1 > f | cat -v", 0, "err "},
		{"both &> f; cat f f", 0, "out err out err "},
		{"echo unread | exit 0", 0, "unread\n"},
		{"both 3>&1", 127, "Unsupported redirect: (('>&', 3), '1')"},
		{"mkdir d; echo > d/b; echo > d/a; echo > d/.c; args d/* d/'*' e*", 0,
			"d" + string(os.PathSeparator) + "a,d" + string(os.PathSeparator) + "b,d/*,e*"},
		{"args %{readfile:.}", 127, "File specified in readfile substitution is not a regular file..."},
		{"echo -n a b > f; args %{readfile:f}c", 0, "a bc"},
	})
}

func TestRedirectionThatCannotBeOpenedFailsItsCommand(t *testing.T) {
	check(t, []outcome{
		{"cat < missing", 1, "cannot redirect: [Errno 2] ..."},
		{"not cat < missing", 1, "cannot redirect: [Errno 2] ..."},
		{"! both > missing/f", 1, "cannot redirect: [Errno 2] ..."},
		{"(both) > missing/f", 1, "cannot redirect: [Errno 2] ..."},
		{"echo a > missing/f || exit 5", 5, "cannot redirect: [Errno 2] ..."},
		{"both > missing/f | echo b > f; cat f | exit 0", 0, "cannot redirect: [Errno 2] ..."},
	})
}

func TestNamesOfStreamsAreTheCommands(t *testing.T) {
	check(t, []outcome{
		{"echo a | copy /dev/stdin /dev/stdout | cat /dev/fd/0", 0, "a\n"},
		{"echo a | copy /dev/fd/0 /dev/stderr > f; cat f", 0, "a\n"},
		{"copy /dev/fd/5 f", 1, "open /dev/fd/5: ..."},
		{"copy /dev/null /dev/stdin", 1, "open /dev/stdin: ..."},
		{"both 2> /dev/stdout | cat > f; cat f < /dev/stdin", 0, "out err "},
		{"both 2> f > /dev/stderr; cat f", 0, "out err "},
		{"echo a > /dev/stderr | cat > f; cat f", 0, "a\n"},
		{"both > /dev/fd/7", 1, "cannot redirect: ..."},
	})
}

func TestExtensionsToLitsGrammar(t *testing.T) {
	check(t, []outcome{
		{"both |& cat > f; cat f", 0, "out err "},
		{"env -i env > f; A=1 B='2 3' env -u PATH; A=1 echo x; env -u PATH", 0, "A=1\nB=2 3\nx\n"},
		{"A=1 not exit 1", 0, ""},
		{"A=1", 127, "'A=1': command not found"},
		{"(echo a; echo f(b);) | cat > f; cat f", 0, "a\nf(b)\n"},
		{"((both) 2>&1; echo ')') > f; cat f", 0, "out err )\n"},
		{"echo a | (exit 0; cat) | cat", 0, "a\n"},
		{"mkdir d; (cd d; export A=1; echo x > f); cat d/f; env -u PATH", 0, "x\n"},
		{"(exit 1 || exit 2) | exit 0", 2, ""},
		{"(no-such-tool; exit 0) || echo excused", 127, "'no-such-tool': command not found"},
		{"args (a) b)", 0, "(a),b)"},
	})
	_, p := run(t, "(exit 0; (exit 3)) | cat").Failure()
	if got := p.Stages[0].Args; !slices.Equal(got, []string{"exit", "3"}) {
		t.Errorf("the failure in a group is blamed on %q", got)
	}
}

func TestObserve(t *testing.T) {
	opts := options(t)
	var seen []string
	opts.Observe = func(path string, written bool) {
		if name, err := filepath.Rel(opts.Dir, path); err == nil {
			seen = append(seen, fmt.Sprint(name, " ", written))
		}
	}
	shell.Run(t.Context(), commands("echo > a; copy a b; cat b /dev/null /dev/stdin < c; args *.x"), opts)
	if diff := cmp.Diff([]string{"a true", "a false", "b true", "c false", ". false"}, seen); diff != "" {
		t.Error(diff)
	}
}

func TestBuiltins(t *testing.T) {
	check(t, []outcome{
		{`echo -e 'a\tb\x41\101é\q'; echo -n -x`, 0, "a\tbAAé\\q\n-x"},
		{`echo -ne '\xff\0\e\cb' | cat -v`, 0, "M-^?^@^["},
		{"export A=1; env -u PATH B=2 env; env -i C=3", 0, "A=1\nB=2\nC=3\n"},
		{"mkdir -p a/b; pushd a; cd b; echo x > f; popd; cat a/b/f", 0, "x\n"},
		{"mkdir d; not rm d; cd d", 0, "Error: ..."},
		{"echo kept > f; rm -rf '' missing f/g; cat f", 0, "kept\n"},
		{"mkdir d; rm -r d; cat d", 1, "[Errno 2] ..."},
		{"rm -x a", 127, "Unsupported: 'rm':  option -x not recognized"},
		{"env A=1 cd x", 127, "Error: 'env' cannot call 'cd'"},
		{"mkdir d | cat", 127, "Unsupported: 'mkdir' cannot be part of a pipeline"},
		{`echo -e 'a  b\r\n#1' > f; echo -e 'a b\n#2' | diff -b -I '#' - f`, 0, ""},
		{"mkdir a b; echo > a/f; diff -r a b", 1, "Only in ..."},
	})
}

func TestDiffOfLongFiles(t *testing.T) {
	r := run(t, "lines 100000 > a; lines 100001 | diff -U1 a -")
	_, p := r.Failure()
	if got, want := p.Stages[1].Stdout.String(), "@@ -100000 +100000,2 @@\n 99999\n+100000\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}

func TestTranscript(t *testing.T) {
	got := run(t, "\nboth 2> f | ! exit 0 'a b'").Transcript(0)
	want := `Exit Code: 1

Command Output (stdout):
--
# RUN: at line 1 has no command after substitutions
# RUN: at line 2
both 2> f | ! exit 0 'a b'
# executed command: both
# .---command stdout------------
# | out 
# ~-----------------------------
# executed command: ! exit 0 'a b'
# .---redirected output from 'f'
# | err 
# ~-----------------------------
# note: command had no output on stdout or stderr
# error: command failed with exit status: 1

--
`
	if diff := cmp.Diff(strings.ReplaceAll(want, "~", "`"), got); diff != "" {
		t.Error(diff)
	}
}

func TestTranscriptOfReadFile(t *testing.T) {
	got := run(t, "echo -n text > f\nargs %{readfile:f}\nargs %{readfile:g}").Transcript(0)
	for _, want := range []string{
		"\nargs text\n# executed command: args '%{readfile:f}'\n",
		"# RUN: at line 3\n# executed command: @echo 'args %{readfile:g}'\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestUnresolved(t *testing.T) {
	for text, want := range map[string]string{
		"exit 0\necho 'a":   "# shell parser error on RUN: at line 2: echo 'a\n",
		"exit 0 & exit 0":   "unsupported shell operator: '&'",
		"(exit 0 & exit 0)": "unsupported shell operator: '&'",
		"echo *":            "quote the * or ?",
	} {
		if r := run(t, text); r.Err == nil || !strings.Contains(r.Transcript(0), want) {
			t.Errorf("%s: got %s, want %s", text, r.Transcript(0), want)
		}
	}
}

func TestStageRecord(t *testing.T) {
	line, p := run(t, "exit 0\necho in | env A=1 not cat").Failure()
	s := p.Stages[1]
	got := fmt.Sprint(line.Line, s.Args, s.Negated, s.RawStatus, s.Status, s.Env[1:], s.Stdin.String())
	if want := "2 [cat] true 0 1 [A=1]in\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTimeoutLeavesAStuckToolBehind(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	r := shell.Run(ctx, commands("! stuck | cat || echo excused"), options(t))
	if !r.Stopped || r.Status == 0 || !strings.Contains(r.Transcript(time.Second), "Timeout: Reached timeout of 1 seconds") {
		t.Error(r.Transcript(time.Second))
	}
}

func TestOutputOfManyCommandsIsBounded(t *testing.T) {
	lines := run(t, strings.Repeat("lines 350000\n", 19)+"lines 350000").Lines
	var kept []int
	for _, i := range []int{0, 18, 19} {
		output := &lines[i].Pipelines[0].Stages[0].Stdout
		if text := output.String(); !strings.HasPrefix(text, "0\n1\n") || !strings.HasSuffix(text, "\n349999\n") ||
			!output.Truncated() {
			t.Errorf("line %d lost an end of its output, or hides the gap", i)
		}
		kept = append(kept, len(output.Bytes())>>10)
	}
	if diff := cmp.Diff([]int{2048, 2, 2048}, kept); diff != "" {
		t.Errorf("KiB kept:\n%s", diff)
	}
}

func TestOutputKeepsHeadAndTail(t *testing.T) {
	var whole []byte
	var o shell.Output
	for i := range 40 {
		chunk := bytes.Repeat([]byte{byte(i)}, 100_003)
		whole = append(whole, chunk...)
		_, _ = o.Write(chunk)
		want := whole
		if dropped := len(whole) - 2<<20; dropped > 0 {
			want = fmt.Appendf(nil, "%s\n... %d bytes omitted ...\n%s", whole[:1<<20], dropped, whole[len(whole)-1<<20:])
		}
		if !bytes.Equal(o.Bytes(), want) {
			t.Fatalf("wrong after %d bytes", len(whole))
		}
	}
}

func benchmark(b *testing.B, text string) {
	list, opts := commands(text), options(b)
	b.ReportAllocs()
	for b.Loop() {
		if r := shell.Run(b.Context(), list, opts); r.Status != 0 {
			b.Fatal(r.Transcript(0))
		}
	}
}

func BenchmarkInProcessPipeline(b *testing.B) { benchmark(b, "lines 100 | exit 0") }
