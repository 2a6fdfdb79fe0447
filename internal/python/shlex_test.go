package python_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/internal/python"
)

func TestShellSplit(t *testing.T) {
	got, err := python.ShellSplit(` -a  '' --filter='a\.b'|c "x\d \"y\"" p\ q`)
	if diff := cmp.Diff([]string{"-a", "", `--filter=a\.b|c`, `x\d "y"`, "p q"}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if _, err := python.ShellSplit(`"open`); err == nil {
		t.Error("an open quotation is no error")
	}
}
