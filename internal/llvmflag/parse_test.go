package llvmflag_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

func TestParseCall(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"words": `-list 'a b' -list=c\"d`, "loop": "@loop"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]string{
		"in --on -list a,b -DX=1 --D=2": `true 0 ["env" "a" "b" "X=1" "=2"] ["in"]`,
		"-on --on=0 -n 0x10 -- -on":     `false 16 ["env"] ["-on"]`,
		"@words -":                      `false 0 ["env" "a b" "c\"d"] ["-"]`,
		"--lazy --mode=fast --lazy=x":   `false 0 ["env" "lazy:" "lazy:x"] []`,
		"@loop":                         "1 recursive expansion of: 'loop'\n",
		"--lasy=x": "1 t: Unknown command line argument '--lasy=x'.  Try: 't --help'\n" +
			"t: Did you mean '--lazy=x'?\n",
		"--on=2": "1 t: for the --on option: '2' is invalid value for boolean argument! Try 0 or 1\n",
		"--mode=slow -n": "1 t: for the --mode option: Cannot find option named 'slow'!\n" +
			"t: for the -n option: requires a value!\n",
		"a b": "1 t: Too many positional arguments specified!\n" +
			"Can specify at most 1 positional arguments: See: t --help\n",
		"--version": "0 t (mlirtest), compatible with LLVM version 22.1.8\n",
	} {
		var (
			on   bool
			n    int
			mode string
			list []string
			out  strings.Builder
		)
		flags := llvmflag.Set{MaxArgs: 1, EnvVar: "OPTS", Names: func() []string { return []string{"lazy"} }}
		flags.Lookup = func(name string) *llvmflag.Flag {
			if name != "lazy" {
				return nil
			}
			return &llvmflag.Flag{Name: name, Arity: llvmflag.Optional, Set: func(value string) error {
				list = append(list, "lazy:"+value)
				return nil
			}}
		}
		flags.Bool(&on, "on", "")
		flags.Uint(&n, "n", "")
		flags.Enum(&mode, "mode", "", "fast")
		flags.CommaList(&list, "list", "")
		flags.List(&list, "D", "").Prefix = true
		positional, status, ok := flags.ParseCall(&tool.Call{
			Name: "t", Args: strings.Fields(args), Dir: dir, Env: []string{"OPTS=--list=env"}, Stdout: &out, Stderr: &out,
		})
		got := fmt.Sprintf("%v %d %q %q", on, n, list, positional)
		if !ok {
			got = fmt.Sprint(status, " ", out.String())
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: (-want +got)\n%s", args, diff)
		}
	}
}
