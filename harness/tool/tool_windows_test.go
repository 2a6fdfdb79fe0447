package tool_test

import (
	"testing"

	"github.com/mlirtest/mlirtest/harness/tool"
)

func TestPathKeepsDrivesAndDevices(t *testing.T) {
	call := tool.Call{Dir: `D:\dir`}
	for name, want := range map[string]string{
		"a/b": `D:\dir\a\b`, `\a`: `D:\a`, `C:\a`: `C:\a`, `\\host\share\a`: `\\host\share\a`, "/dev/null": "NUL", "NUL": "NUL",
	} {
		if got := call.Path(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestVariablesHaveNoCase(t *testing.T) {
	call := tool.Call{Env: []string{`Path=C:\bin`}}
	if got := call.Getenv("PATH"); got != `C:\bin` {
		t.Errorf("PATH is %q", got)
	}
}
