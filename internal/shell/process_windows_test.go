package shell_test

import (
	"testing"

	"github.com/mlirtest/mlirtest/internal/shell"
)

func TestWindowsConventions(t *testing.T) {
	check(t, []outcome{
		{"cmd /c exit 5", 5, ""},
		{"env -u path A=1 a=2 env", 0, "a=2\n"},
		{"not --crash exit 3", 0, "error: Aborted\n"},
		{"not --crash exit -1073741819", 0, "error: Exception 0xc0000005\n"},
	})
	if got := shell.ProgramName(`c:\bin\filecheck.EXE`); got != "FileCheck" {
		t.Errorf("FileCheck in lower case is called %s", got)
	}
}
