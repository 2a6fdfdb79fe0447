package shell

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
)

// External sends a test's commands to a real shell, as lit's execute_external does.
type External struct {
	Bash       string   // the shell's path; "" means bash from PATH, or else /bin/sh
	ScriptPath string   // where to write the script; its directory must exist
	Wrapper    []string // a command that runs the shell, such as valgrind
}

func (sh *shell) runExternal(ctx context.Context, commands []script.Command) *Result {
	if err := os.WriteFile(sh.External.ScriptPath, sh.bashScript(commands), 0o666); err != nil {
		return &Result{Status: 1, Err: &Error{Err: err}}
	}
	find := func(name string) string { return LookPath(name, sh.Dir, sh.searchPath(sh.Env)) }
	bash := sh.External.Bash
	if bash == "" {
		bash = cmp.Or(find("bash"), "/bin/sh")
	}
	argv := slices.Concat(sh.External.Wrapper, []string{bash, sh.External.ScriptPath})
	r := &Result{}
	call := &tool.Call{Name: argv[0], Args: argv[1:], Dir: sh.Dir, Env: sh.Env, Stdout: &r.Stdout, Stderr: &r.Stderr}
	status, _, err := sh.children.run(ctx, cmp.Or(find(argv[0]), argv[0]), call, limits{})
	if err != nil {
		return &Result{Status: 1, Err: &Error{Err: err}}
	}
	r.Status, r.Stopped = status, status != 0 && ctx.Err() != nil
	return r
}

// bashScript joins the commands into a script that announces each one and traces what it runs.
func (sh *shell) bashScript(commands []script.Command) []byte {
	var text []byte
	if sh.Pipefail {
		text = append(text, "set -o pipefail;"...)
	}
	for _, pair := range sh.Env {
		// macOS removes these from the environment of a system shell.
		if key, value, _ := strings.Cut(pair, "="); strings.HasPrefix(key, "DYLD_") {
			text = fmt.Appendf(text, "export %s=%s;", key, python.ShellQuote(value))
		}
	}
	text = append(text, "set -x;"...)
	for i, c := range commands {
		if i > 0 {
			text = append(text, " &&\n"...)
		}
		// The failure of cat in a command substitution would go unnoticed.
		var checks string
		command := replaceReadFiles(c.Text, func(name string) string {
			checks += " && test -e " + name
			return "$(cat " + python.ShellQuote(name) + ")"
		})
		command += checks
		notice, body := "'"+c.Label()+"' has no command after substitutions", ""
		if command != "" {
			notice, body = python.ShellQuote(command)+` \# '`+c.Label()+"'", " && { "+command+"; }"
		}
		text = fmt.Appendf(text, "{ { set +x; } 2>/dev/null && echo %s >&2 && { set -x; } 2>/dev/null%s; }", notice, body)
	}
	return append(text, '\n')
}
