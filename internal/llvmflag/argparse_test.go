package llvmflag_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

func TestParseArgparse(t *testing.T) {
	for line, want := range map[string]string{
		"-sv a":                 "succinct= verbose= [a]",
		"-vj4 -j 5 -j=6 -sj=7":  "verbose= workers=4 workers=5 workers=6 succinct= workers=7 []",
		"-DX=1 a --param Y=2 b": "param=X=1 param=Y=2 [a b]",
		"--verb --thr=2 --o up": "verbose= workers=2 order=up []",
		"-j -1 - -- -v":         "workers=-1 [- -v]",
		"--s":                   "ambiguous option: --s could match --succinct, --show",
		"-j":                    "argument -j/--threads/--workers: expected one argument",
		"--param -v":            "argument -D/--param: expected one argument",
		"-vx":                   "argument -v/--verbose: ignored explicit argument 'x'",
		"-v=s":                  "argument -v/--verbose: ignored explicit argument 's'",
		"--show=1":              "argument --show: ignored explicit argument '1'",
		"--order=x":             "argument --order: invalid choice: 'x' (choose from 'up', 'down')",
		"--foo a -x --j":        "unrecognized arguments: --foo -x --j",
	} {
		var flags llvmflag.Set
		got := ""
		add := func(name string, arity llvmflag.Arity) *llvmflag.Flag {
			return flags.Add(llvmflag.Flag{Name: name, Arity: arity, Set: func(value string) error {
				got += name + "=" + value + " "
				return nil
			}})
		}
		add("succinct", llvmflag.None).Also("s")
		add("show", llvmflag.None)
		add("verbose", llvmflag.None).Also("v")
		add("workers", llvmflag.Required).Also("j", "threads")
		add("param", llvmflag.Required).Also("D")
		add("order", llvmflag.Required).Choices = []string{"up", "down"}
		positional, err := flags.ParseArgparse(strings.Fields(line))
		got += fmt.Sprint(positional)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", line, got, want)
		}
	}
}
