package config

import (
	"context"
	"io"
	"path/filepath"
)

// Describe returns the test in a file, with as much of its configuration as can be had without
// running anything. For a lit suite, whose configuration is a program, that is none.
func Describe(ctx context.Context, file, tempDir string) *Test {
	if !inLitSuite(file) {
		found, err := Discover(ctx, []string{file}, Options{TempDir: tempDir, Stdout: io.Discard, Stderr: io.Discard})
		if err == nil && len(found.Tests) == 1 {
			return found.Tests[0]
		}
	}
	dir, name := filepath.Split(file)
	return &Test{Suite: &Suite{SourceRoot: dir, ExecRoot: dir}, Config: &Config{RecursionLimit: -1}, Path: name}
}

func inLitSuite(file string) bool {
	f := finder{Discovery: &Discovery{}, opts: &Options{ConfigPrefix: "lit"}}
	for dir := file; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if found := f.suiteFile(dir); found != "" {
			return filepath.Base(found) != nativeFile
		}
	}
	return false
}

// WithDraft returns the test with another file's text in the place of its own, as for an editor's
// unsaved changes. That file is its %s, and its %S stays as it is.
func (t Test) WithDraft(file string) *Test {
	t.draft = file
	return &t
}
