package harness_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// hostDoing returns a host whose tool "do" calls a function and succeeds.
func hostDoing(action func()) *harness.Host {
	host := newHost()
	host.Tools["do"] = func(context.Context, *tool.Call) int { action(); return 0 }
	return host
}

func TestSecondRunWaitsForTemporaryFiles(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"s/a.test": "RUN: echo mine > %t\nRUN: do\nRUN: cat %t\nRUN: rm %t"})
	var output strings.Builder
	first := hostDoing(func() {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		second := hostDoing(func() { t.Error("the second run did not wait") })
		if status := second.Test(ctx, command(dir, io.Discard, "s")); status != 130 {
			t.Errorf("the second run's exit status is %d, want 130", status)
		}
	})
	if status := first.Test(t.Context(), command(dir, &output, "s")); status != 0 {
		t.Errorf("the first run lost its file:\n%s", &output)
	}
	if status := hostDoing(func() {}).Test(t.Context(), command(dir, &output, "s")); status != 0 {
		t.Errorf("a later run failed:\n%s", &output)
	}
}

func TestOverlappingRunsKeepEachOthersFailures(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"s/a.test": "RUN: do\nRUN: refuse", "s/b.test": "RUN: refuse", "s/c.test": "RUN: succeed"})
	hostDoing(func() {
		newHost().Test(t.Context(), command(dir, io.Discard, "s/b.test"))
	}).Test(t.Context(), command(dir, io.Discard, "s/a.test"))

	var output strings.Builder
	hostDoing(func() {}).Test(t.Context(), command(dir, &output, "--failed", "s"))
	if !strings.Contains(output.String(), "2 failed") {
		t.Errorf("want both failures rerun, got:\n%s", &output)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsAnError(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"s/a.test": "RUN: succeed"})
	var said strings.Builder
	call := command(dir, &said, "-o", "report.json", "s")
	call.Stdout = fullDisk{}
	if status := newHost().Test(t.Context(), call); status != 2 || !strings.Contains(said.String(), "cannot print the results: no space left") {
		t.Errorf("exit status %d, after:\n%s", status, &said)
	}
	_, err := os.Stat(filepath.Join(dir, "report.json"))
	testenv.Check(t, err)
}
