package filecheck_test

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

func TestDumpOfALongLineShowsTheError(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"checks": "CHECK: start\nCHECK-NOT: wrong\n"})
	var stderr strings.Builder
	status := filecheck.Main(t.Context(), &tool.Call{
		Name: "FileCheck", Args: []string{"checks", "-v"}, Dir: dir, Stderr: &stderr,
		Stdin: strings.NewReader("start" + strings.Repeat(".-", 500_000) + "wrong" + strings.Repeat(".-", 500_000)),
	})
	_, dump, _ := strings.Cut(stderr.String(), "<<<<<<\n")
	lines := strings.Split(dump, "\n")
	if status != 1 || len(dump) > 30_000 || len(lines) < 2 {
		t.Fatalf("got status %d and a dump of %d bytes", status, len(dump))
	}
	if at := strings.Index(lines[0], "wrong"); at < 0 || strings.Index(lines[1], "!~~~~ ") != at {
		t.Errorf("the mark is not under the match:\n%.200s\n%.200s", lines[0], lines[1])
	}
}
