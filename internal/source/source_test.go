package source_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/mlirtest/mlirtest/internal/source"
)

func TestLargeFileIsReadFromItsPosition(t *testing.T) {
	want := make([]byte, 9<<20+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want)
	file, err := os.Create(filepath.Join(t.TempDir(), "large"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if _, err := file.Write(want); err != nil {
		t.Fatal(err)
	}
	for _, start := range []int64{0, 7} {
		if _, err := file.Seek(start, io.SeekStart); err != nil {
			t.Fatal(err)
		}
		if got, err := source.ReadBytes(file); err != nil || !bytes.Equal(got, want[start:]) {
			t.Errorf("from offset %d: got %d bytes that differ, or the error %v", start, len(got), err)
		}
	}
}
