package update

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// findGenerator returns the script that a test's header names, if it is in the tree above the test.
// The tree ends at the top of the repository. Clang's tests name scripts that are under llvm.
func findGenerator(t edit.Test) string {
	generator := edit.GeneratorOf(t.Text)
	if generator == nil || !filepath.IsLocal(generator.Script) {
		return ""
	}
	for dir := filepath.Dir(t.Path); ; dir = filepath.Dir(dir) {
		for _, folder := range []string{".", "utils", "llvm", "llvm/utils"} {
			script := filepath.Join(dir, folder, generator.Script)
			if info, err := os.Stat(script); err == nil && info.Mode().IsRegular() {
				return script
			}
		}
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// regenerate returns what a script makes of a test. The script gets a copy, beside the test so that
// relative paths hold, since its text may yet be refused.
func (j *Job) regenerate(ctx context.Context, result *outcome.Result, script string, t edit.Test, runs []edit.Run) ([]byte, error) {
	file, err := os.CreateTemp(filepath.Dir(t.Path), ".*."+filepath.Base(t.Path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(bytes.ReplaceAll(t.Text, []byte("\r\n"), []byte("\n")))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	if err := j.runScript(ctx, script, file.Name(), result.Limit); err != nil {
		return nil, fmt.Errorf("%s failed: %w", j.View.Path(script), err)
	}
	text, err := os.ReadFile(file.Name())
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte(filepath.Base(file.Name())), []byte(filepath.Base(t.Path)))
	if bytes.Contains(t.Text, []byte("\r\n")) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
	}
	if err := edit.Judge(ctx, t, runs, text); err != nil {
		return nil, fmt.Errorf("with the checks that %s writes, %w", j.View.Path(script), err)
	}
	return text, nil
}

// runScript runs a script with the test's own tools on its PATH.
func (j *Job) runScript(ctx context.Context, script, file string, limit time.Duration) error {
	env, err := j.Environment()
	if err != nil {
		return err
	}
	path := (&tool.Call{Env: env}).Getenv("PATH") + string(filepath.ListSeparator) + os.Getenv("PATH")
	python := cmp.Or(shell.LookPath("python3", "", path), shell.LookPath("python", "", path))
	if python == "" {
		return errors.New("python3 is not on the PATH")
	}
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	command := exec.CommandContext(ctx, python, "-B", script, file)
	command.Dir, command.Env, command.WaitDelay = filepath.Dir(file), env, time.Second
	said, err := command.CombinedOutput()
	if last := strings.TrimSpace(string(said)); err != nil && last != "" {
		return fmt.Errorf("%w: %s", err, last[strings.LastIndexByte(last, '\n')+1:])
	}
	return err
}
