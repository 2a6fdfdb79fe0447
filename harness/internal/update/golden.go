package update

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// isDiff reports whether a stage ran diff and wanted it to succeed.
func isDiff(stage *shell.Stage) bool {
	return len(stage.Args) > 2 && shell.ProgramName(stage.Args[0]) == "diff" && !stage.Negated && !stage.Refused
}

// addDiff notes the new contents for the golden file of a diff that has failed. It returns the
// text that the test made, if it can tell which that is.
func (o *observation) addDiff(stage *shell.Stage) ([]byte, error) {
	names := slices.DeleteFunc(slices.Clone(stage.Args), func(word string) bool { return word != "-" && strings.HasPrefix(word, "-") })
	names = names[max(len(names)-2, 0):] // the value of a flag may come before them
	if len(names) < 2 {
		return nil, errors.New(outcome.DescribeEnd(stage))
	}
	path := func(name string) string { return filepath.Clean(outcome.CallOf(stage).Path(name)) }
	isGolden := func(name string) bool {
		return name != "-" && !o.test.IsTest(stage, name) && o.couldBeGolden(path(name))
	}
	if isGolden(names[0]) == isGolden(names[1]) {
		if stage.Status == 0 {
			return nil, nil
		}
		return nil, errors.New("diff does not compare a golden file, which no other command uses, with what the test made")
	}
	i := slices.IndexFunc(names, isGolden)
	actual, err := readOperand(stage, names[1-i])
	if stage.Status == 0 {
		return actual, nil
	}
	if err != nil {
		return nil, err
	}
	golden := Change{Path: path(names[i]), New: actual}
	golden.Note = fmt.Sprintf("the golden file %s is now what the test gave to diff", o.View.Path(golden.Path))
	if golden.Old, err = os.ReadFile(golden.Path); err != nil {
		return nil, fmt.Errorf("%w; make it, even empty, to have it filled", err)
	}
	if bytes.Equal(golden.Old, golden.New) {
		return nil, errors.New(outcome.DescribeEnd(stage))
	}
	if slices.ContainsFunc(o.goldens, func(c Change) bool { return c.Path == golden.Path && !bytes.Equal(c.New, actual) }) {
		return nil, fmt.Errorf("two commands want different text in %s", o.View.Path(golden.Path))
	}
	if !slices.ContainsFunc(o.goldens, func(c Change) bool { return c.Path == golden.Path }) {
		o.goldens = append(o.goldens, golden)
	}
	return actual, nil
}

// couldBeGolden reports whether a file is a part of the test or is kept with it, and is there only
// to be compared. The input of a round trip is not: rewriting it would hide the fault.
func (o *observation) couldBeGolden(path string) bool {
	realPath := python.RealPath(path)
	if o.usedFiles[realPath] {
		return false
	}
	if _, isPart := splitParts(o.splitDir, o.test.File.Data)[path]; isPart {
		return true
	}
	for dir := filepath.Dir(realPath); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if o.usedFiles[dir] {
			return false
		}
	}
	if slices.ContainsFunc(o.usedWords, func(word string) bool { return mentionsPath(word, path) }) {
		return false
	}
	isUnder := func(dir string) bool {
		relative, err := filepath.Rel(dir, path)
		return err == nil && filepath.IsLocal(relative)
	}
	return isUnder(o.test.Test.Suite.SourceRoot) && !isUnder(o.TempDir)
}

// mentionsPath reports whether a path is a word of some text, such as a script for sh -c.
func mentionsPath(text, path string) bool {
	return slices.ContainsFunc(strings.Split(text, path)[1:], func(rest string) bool {
		return rest == "" || strings.IndexAny(rest, " \t'\";|&<>),") == 0
	})
}

func readOperand(stage *shell.Stage, name string) ([]byte, error) {
	switch {
	case name != "-":
		return os.ReadFile(outcome.CallOf(stage).Path(name))
	case stage.StdinFile != "":
		return os.ReadFile(stage.StdinFile)
	case stage.Stdin.Truncated():
		return nil, errors.New("only 2 MiB of a pipe are kept; send the output to %t, and give diff that")
	}
	return stage.Stdin.Bytes(), nil
}

// noteFiles records the files that a stage has named. A folder stands for all that is in it, unless
// it is only a place to work or to search in.
func (o *observation) noteFiles(stage *shell.Stage) {
	if dir := splitsInto(stage, o.test.Test.SourcePath()); dir != "" {
		o.splitDir = dir
	}
	if isDiff(stage) {
		return
	}
	words := slices.Clone(stage.Args)
	for _, redirect := range stage.Redirects {
		words = append(words, redirect.Target.Text)
	}
	o.usedWords = append(o.usedWords, words...)
	realPath := func(name string) string { return python.RealPath(outcome.CallOf(stage).Path(name)) }
	for i, word := range words {
		if word != "" && (i == 0 || !slices.Contains([]string{"cd", "pushd", "-I", "-L"}, words[i-1])) {
			o.usedFiles[realPath(word)] = true
		}
		if _, value, _ := strings.Cut(word, "="); value != "" && !python.IsDir(realPath(value)) {
			o.usedFiles[realPath(value)] = true
		}
	}
}
