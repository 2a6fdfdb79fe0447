package filecheck_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/tool"
)

var syntaxErrors = []struct{ checks, want string }{
	{"CHECK:", "1:7 found empty check string with prefix 'CHECK:'"},
	{"\nCHECK-EMPTY:", "2:1 found 'CHECK-EMPTY' without previous 'CHECK: line"},
	{"   CHECK_DAG: a", "1:4 misspelled directive 'CHECK_DAG:'"},
	{"CHECK-DAG-NOT: a", "1:7 unsupported -NOT combo on prefix 'CHECK'"},
	{"CHECK-COUNT-0: a", "1:14 invalid count in -COUNT specification on prefix 'CHECK'"},
	{"CHECK-LABEL: [[X]]", "1:1 found 'CHECK-LABEL:' with variable definition or use"},
	{"CHECK: {{a", "1:8 found start of regex string with no end '}}'"},
	{"CHECK: {{a|}}", "1:10 invalid regex: empty (sub)expression"},
	{"CHECK: [[X", "1:8 Invalid substitution block, no ]] found"},
	{"CHECK: [[X:a]b]]", `1:13 missing closing "]" for regex variable`},
	{"CHECK: [[X Y]]", "1:11 unexpected whitespace"},
	{"CHECK: [[$]]", "1:11 empty global variable name"},
	{"CHECK: [[X:a]][[#X:]]", "1:18 string variable with name 'X' already exists"},
	{"CHECK: [[#N:]][[#N]]", "1:18 numeric variable 'N' defined earlier in the same CHECK directive"},
	{"CHECK: [[#%x,N:]]\nCHECK: [[#N+M]]",
		"2:11 implicit format conflict between 'N' (%x) and 'M' (%u), need an explicit format specifier"},
	{"CHECK: [[#add(1)]]", "1:11 function 'add' takes 2 arguments but 1 given"},
	{"CHECK: [[#08]]", "1:12 unsupported operation '8'"},
	{"CHECK: [[#0x+1]]", "1:11 invalid matching constraint or operand format"},
	{"CHECK: [[@LINE+1+1]]", "1:17 unexpected characters at end of expression '+1'"},
	{"CHECK: [[#%.300u,N:]]", "1:11 invalid regex: invalid repetition count(s)"},
	{"CHECK: [[#" + strings.Repeat("(", 5000) + "]]", "1:1011 expression nested more than 1000 deep"},
	{"CHECK: [[#" + strings.Repeat("9", 100_001) + "]]", "1:11 a number of more than 100000 digits"},
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range syntaxErrors {
		_, err := filecheck.Parse("checks", []byte(c.checks), options{})
		got := fmt.Sprint(err)
		if syntax, ok := errors.AsType[*filecheck.SyntaxError](err); ok {
			got = fmt.Sprintf("%d:%d %s", syntax.Pos.Line, syntax.Pos.Column, syntax.Message)
		}
		if got != c.want {
			t.Errorf("%.40q: got %q, want %q", c.checks, got, c.want)
		}
	}
}

// FuzzCheck looks for panics, and for a verdict on which the library and the command differ.
func FuzzCheck(f *testing.F) {
	for _, c := range syntaxErrors[:len(syntaxErrors)-2] {
		f.Add(c.checks, "a\n", uint8(0))
	}
	f.Add("CHECK-DAG: [[X:.]] [[X]]\nCHECK-NOT: b\nCHECK: [[#%#x,N:]]\nCHECK-EMPTY:\nCHECK-LABEL: c", "a a\r\n0x1\n\n\tc",
		uint8(3))
	path := filepath.Join(f.TempDir(), "checks")
	f.Fuzz(func(t *testing.T, checks, input string, flags uint8) {
		args := []string{path, "--dump-input=always"}
		for i, flag := range []string{
			"-vv", "--color", "--strict-whitespace", "--match-full-lines", "--ignore-case", "--enable-var-scope",
			"-D#" + input + "=1", "--implicit-check-not=" + input,
		} {
			if flags&(1<<i) != 0 {
				args = append(args, flag)
			}
		}
		command, err := filecheck.ParseCommand(args)
		if err == nil {
			err = os.WriteFile(path, []byte(checks), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		filecheck.Directives([]byte(checks), command.Options)
		status := filecheck.Main(t.Context(), &tool.Call{Args: args, Stdin: strings.NewReader(input), Stderr: io.Discard})
		if err := check(t, checks, input, command.Options); (err == nil) != (status == 0) {
			t.Errorf("the command exits with %d, but the library says: %v", status, err)
		}
	})
}
