package harness_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// hostDoing returns a host whose tool "do" waits for the end of its input, calls a function and succeeds.
func hostDoing(action func()) *harness.Host {
	host := newHost()
	host.Tools["do"] = func(_ context.Context, call *tool.Call) int {
		_, _ = io.Copy(io.Discard, call.Stdin)
		action()
		return 0
	}
	return host
}

func TestSecondRunWaitsForTemporaryFiles(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"s/a.test": "RUN: echo mine > %t\nRUN: do\nRUN: cat %t\nRUN: rm %t",
	})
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
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{
		"s/a.test": "RUN: do\nRUN: refuse", "s/b.test": "RUN: refuse", "s/c.test": "RUN: succeed",
	})
	hostDoing(func() {
		newHost().Test(t.Context(), command(dir, io.Discard, "s/b.test"))
	}).Test(t.Context(), command(dir, io.Discard, "s/a.test"))

	var output strings.Builder
	hostDoing(func() {}).Test(t.Context(), command(dir, &output, "--failed", "s"))
	if !strings.Contains(output.String(), "2 failed") {
		t.Errorf("want both failures rerun, got:\n%s", &output)
	}
}

func TestOverlappingUpdatesBothSucceed(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"a.test": "RUN: echo new | FileCheck %s | do\nCHECK: old\n"})
	var output strings.Builder
	update := func(host *harness.Host) {
		if status := host.Test(t.Context(), command(dir, &output, "--update", "a.test")); status != 0 {
			t.Errorf("exit status %d, after:\n%s", status, &output)
		}
	}
	update(hostDoing(sync.OnceFunc(func() { update(hostDoing(func() {})) })))
	if got := strings.Count(output.String(), "UPDATED"); got != 1 {
		t.Errorf("updated %d times:\n%s", got, &output)
	}
}

func TestInterruptedUpdateShowsEachChange(t *testing.T) {
	const text = "RUN: echo new | FileCheck %s\nCHECK: old\n"
	files := map[string]string{"s/9.test": "RUN: refuse"}
	for i := range 40 {
		files[fmt.Sprintf("s/%d.test", 80+i)] = text
	}
	dir := testenv.WriteFiles(t, t.TempDir(), files)
	var output strings.Builder
	newHost().Test(t.Context(), command(dir, &output, "--update", "--max-failures=1", "-j8", "s"))
	for name, before := range files {
		changed := testenv.ReadFile(t, filepath.Join(dir, name)) != before
		if said := strings.Contains(output.String(), "UPDATED: "+name); said != changed {
			t.Errorf("%s: changed is %v, but the run said:\n%s", name, changed, &output)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsAnError(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"s/a.test": "RUN: succeed"})
	var said strings.Builder
	call := command(dir, &said, "-o", "report.json", "s")
	call.Stdout = fullDisk{}
	if status := newHost().Test(t.Context(), call); status != 2 ||
		!strings.Contains(said.String(), "cannot print the results: no space left") {
		t.Errorf("exit status %d, after:\n%s", status, &said)
	}
	_, err := os.Stat(filepath.Join(dir, "report.json"))
	testenv.Check(t, err)
}
