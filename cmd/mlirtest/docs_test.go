package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

// notRun lists how the commands start that the docs show and a test cannot run.
var notRun = []string{
	"go ", ".ci/run", // they build the project, or run this very test
	"cmake ",               // it builds the reader's compiler
	"mlirtest fuzz --time", // it takes minutes
}

// TestDocs follows each section of each page from top to bottom, in a folder of its own.
// What it does with a block depends on the words after the opening fence:
//
//	sh, or an indented block   each command must succeed, and print no error
//	console                    each "$ command" must print what follows it
//	yaml                       each "- run:" step must succeed
//	mlir                       it is a whole test, which must pass
//	go FILE                    it must be an excerpt of that file of the repository
//	LANGUAGE FILE              it is written to FILE; if a command has made FILE, they must agree
//	text, starlark             nothing
//
// The files that a page names without showing them are in testdata/docs/PAGE.txtar.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are written for a POSIX shell")
	}
	for _, page := range pages(t) {
		name := strings.TrimSuffix(path.Base(page), ".md")
		for _, section := range sections(readFile(t, page)) {
			if len(section.blocks) == 0 {
				continue
			}
			t.Run(name+"/"+section.title, func(t *testing.T) {
				r := newReader(t, name) // before Parallel: a script cannot be run while a fork holds it open
				t.Parallel()
				for _, b := range section.blocks {
					r.follow(b)
				}
			})
		}
	}
}

// A reader does as a page says.
type reader struct {
	*testing.T
	dir string
	env []string
}

// systemPath is where the pages expect LLVM's tools. The user's own PATH could hold another mlir-opt.
const systemPath = "/usr/bin"

func newReader(t *testing.T, page string) *reader {
	ours := filepath.Dir(testenv.Need(t, "mlirtest")) // TestMain has put it there
	r := &reader{t, t.TempDir(), []string{"PATH=" + ours + ":" + systemPath + ":/bin", "HOME=" + t.TempDir()}}
	if testing.CoverMode() != "" { // without this, the binary prints a warning
		r.env = append(r.env, "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	}
	given, err := txtar.ParseFile("testdata/docs/" + page + ".txtar")
	if errors.Is(err, fs.ErrNotExist) {
		return r
	}
	testenv.Check(t, err)
	r.need(`(?m)^needs (\S+)$`, string(given.Comment))
	for _, file := range given.Files {
		testenv.WriteFiles(t, r.dir, map[string]string{file.Name: string(file.Data)})
		testenv.Check(t, os.Chmod(filepath.Join(r.dir, file.Name), 0o777))
	}
	return r
}

// need skips the rest of the section unless each program that a pattern finds in a text is installed.
func (r *reader) need(pattern, text string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		testenv.Need(r, filepath.Join(systemPath, match[1]))
	}
}

func (r *reader) follow(b block) {
	switch {
	case b.language == "go" && b.file != "":
		if !strings.Contains(words(readFile(r.T, b.file)), words(b.text)) {
			r.Errorf("%s lacks:\n%s", b.file, b.text)
		}
	case b.file != "":
		r.writeOrCompare(b.file, b.text)
	case b.language == "mlir":
		testenv.WriteFiles(r, r.dir, map[string]string{"example.mlir": b.text})
		r.succeed("mlirtest example.mlir")
	case b.language == "sh":
		for command := range strings.Lines(strings.ReplaceAll(b.text, "\\\n", "")) {
			r.succeed(command)
		}
	case b.language == "console":
		for _, exchange := range strings.Split("\n"+b.text, "\n$ ")[1:] {
			command, want, _ := strings.Cut(exchange, "\n")
			stdout, _, _ := r.run(command) // stderr has only notes of progress, which the pages leave out
			r.compare(command, want, stdout)
		}
	case b.language == "yaml":
		steps := strings.ReplaceAll(b.text, "${{ matrix.shard }}", "1")
		for _, step := range regexp.MustCompile(`- run: (.*)`).FindAllStringSubmatch(steps, -1) {
			r.succeed(step[1])
		}
	case b.language != "text" && b.language != "starlark":
		r.Errorf("nothing tests this %q block; see TestDocs:\n%s", b.language, b.text)
	}
}

// words evens out white space, which gofmt sets by a line's surroundings.
func words(code string) string { return strings.Join(strings.Fields(code), " ") }

func (r *reader) writeOrCompare(file, text string) {
	if made, err := os.ReadFile(filepath.Join(r.dir, file)); err == nil {
		r.compare(file, text, string(made))
	} else {
		testenv.WriteFiles(r, r.dir, map[string]string{file: text})
	}
}

func (r *reader) compare(what, want, got string) {
	if diff := cmp.Diff(strings.TrimRight(want, "\n"), strings.TrimRight(got, "\n")); diff != "" {
		r.Errorf("%s (-page +now):\n%s", what, diff)
	}
}

func (r *reader) succeed(command string) {
	if slices.ContainsFunc(notRun, func(start string) bool { return strings.HasPrefix(command, start) }) {
		return
	}
	stdout, stderr, err := r.run(command)
	if err != nil || regexp.MustCompile(`error|warning|remark`).MatchString(stderr) {
		r.Errorf("%s: %v\n%s%s", command, err, stdout, stderr)
	}
}

func (r *reader) run(command string) (stdout, stderr string, err error) {
	r.need(`([\w-]+-22)\b`, command)
	var out, errs strings.Builder
	sh := exec.CommandContext(r.Context(), "sh", "-c", command)
	sh.Dir, sh.Env, sh.Stdout, sh.Stderr = r.dir, r.env, &out, &errs
	err = sh.Run()
	return out.String(), errs.String(), err
}
