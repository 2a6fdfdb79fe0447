package worker

import (
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// A test cannot fill the machine's memory, so this one gives the watch a budget of its own.
func TestWorkerOverTheBudgetIsKilled(t *testing.T) {
	var stderr strings.Builder
	squeeze := onOutput(func() {
		pool.Lock()
		defer pool.Unlock()
		killLargest(pool.busy, memoryCapacity())
		if pool.busy[0].killedAtSize.Load() != 0 {
			t.Error("a worker within the budget was killed")
		}
		killLargest(pool.busy, 1<<20)
	})
	status := Proxy("stuck", nil)(t.Context(), &tool.Call{Name: "stuck", Stdout: squeeze, Stderr: &stderr})
	if status != shell.StatusKilled || !strings.HasPrefix(stderr.String(), "stuck: error: out of memory: stopped at ") {
		t.Errorf("got %d %q", status, &stderr)
	}
}

type onOutput func()

func (f onOutput) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}
