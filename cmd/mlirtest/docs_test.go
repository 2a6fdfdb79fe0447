package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func readPage(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../..", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// shell runs a command of the docs in dir. TestMain has put mlirtest on PATH.
func shell(t *testing.T, dir, command string) (stdout, stderr string, err error) {
	t.Helper()
	for _, needed := range []string{"sh", regexp.MustCompile(`\S+-22`).FindString(command)} {
		if _, err := exec.LookPath(needed); needed != "" && err != nil {
			t.Skipf("needs %s", needed)
		}
	}
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errs
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	err = cmd.Run()
	return out.String(), errs.String(), err
}

// The README's blocks that name a file are written out, and its consoles show what really happens.
func TestReadme(t *testing.T) {
	page, dir := readPage(t, "README.md"), t.TempDir()
	for _, block := range regexp.MustCompile("(?s)```mlir (\\S+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if err := os.WriteFile(filepath.Join(dir, block[1]), []byte(block[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	consoles := regexp.MustCompile("(?s)```console\n\\$ (.*?)\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(consoles) == 0 {
		t.Fatal("the README shows no command")
	}
	for _, console := range consoles {
		t.Run(console[1], func(t *testing.T) {
			got, _, _ := shell(t, dir, console[1])
			if diff := cmp.Diff(console[2], got); diff != "" {
				t.Errorf("output (-README +now):\n%s", diff)
			}
		})
	}
}

// Each command on the compiler's page succeeds on the files in testdata/docs.
func TestCompilerPage(t *testing.T) {
	for line := range strings.Lines(readPage(t, "docs/compiler.md")) {
		if !strings.HasPrefix(line, "    mlirtest ") {
			continue
		}
		t.Run(strings.TrimSpace(line), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS("testdata/docs")); err != nil {
				t.Fatal(err)
			}
			if _, stderr, err := shell(t, dir, line); err != nil || stderr != "" {
				t.Errorf("%v\n%s", err, stderr)
			}
		})
	}
}

// Every link between the pages leads to a file, and to a heading that it has.
func TestLinks(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../../README.md", "../../CONTRIBUTING.md") {
		page = strings.TrimPrefix(filepath.ToSlash(page), "../../")
		for _, link := range regexp.MustCompile(`\w\W*\]\(([\w./-]*)(#[\w-]+)?\)`).FindAllStringSubmatch(readPage(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if link[1] != "" && !strings.ContainsAny(link[1], "./") || link[1]+link[2] == "" {
				continue // such as the (d0)[s0](x) of an affine map
			}
			if _, err := os.Stat(filepath.Join("../..", target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if link[2] != "" && !hasHeading(readPage(t, target), link[2][1:]) {
				t.Errorf("%s links to %s%s, which is no heading", page, target, link[2])
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return true
		}
	}
	return false
}
