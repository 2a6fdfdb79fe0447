package source_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/source"
)

func TestReplaceFileKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs permissions and symbolic links")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, []byte("old"), 0o700), os.Symlink(file, link),
		source.ReplaceFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	text, readErr := os.ReadFile(file)
	info, statErr := os.Stat(file)
	entries, listErr := os.ReadDir(dir)
	if err := errors.Join(readErr, statErr, listErr); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]any{"new", os.FileMode(0o700), 2}, []any{string(text), info.Mode(), len(entries)}); diff != "" {
		t.Error(diff)
	}
}

func TestReplaceFileBlamesTheFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "missing", "file")
	failure, ok := errors.AsType[*os.PathError](source.ReplaceFile(file, nil))
	if !ok || failure.Path != file || !errors.Is(failure, os.ErrNotExist) {
		t.Errorf("got %v, want an error about %s", failure, file)
	}
}
