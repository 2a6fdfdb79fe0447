package config_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/script"
)

func TestSettingsFile(t *testing.T) {
	dir := files{
		"mlirtest.toml": "\ufeff" + strings.ReplaceAll(`name = "top"
suffixes = [".txt"]
excludes = ["skip", "no.txt"]
timeout = 5
path = ["bin"]
inherit-environment = ["WANTED", "UNSET"]
features = { available = ["fast"], known = ["gpu"] }
[substitutions]
"%{run}" = "%{opt} --run"
"%{opt}" = "opt"
"c++" = "cc"
[environment]
DATA = "%{config-dir}"
[tools]
mlir-opt = "builtin"
FileCheck = "bin/fc"
`, "\n", "\r\n"),
		"sub/mlirtest.toml": `timeout = 0
features.available = ["deep"]
substitutions = { "%{opt}" = "opt -O", "%{new}" = "%{run}" }
tools.mlir-opt = "my-opt"`,
		"a.txt": "", "no.txt": "", "b.mlir": "", "skip/c.txt": "", "sub/d.txt": "",
	}.write(t)
	opts := config.Options{Env: []string{"PATH=sys", "WANTED=1", "OTHER=1"}}
	found := discover(t, dir, opts, ".", "sub/d.txt")
	found.wantTests(t, "top :: a.txt", "top :: sub/d.txt", "top :: sub/d.txt")

	top, sub := found.Tests[0].Config, found.Tests[1].Config
	same(t, "timeouts", []time.Duration{5 * time.Second, 0}, []time.Duration{top.Timeout, sub.Timeout})
	same(t, "features", []string{"deep", "fast", "system-" + runtime.GOOS}, sub.Features)
	same(t, "known features", []string{"gpu"}, sub.KnownFeatures)
	same(t, "tools", map[string]string{"mlir-opt": config.Builtin, "FileCheck": filepath.Join(dir, "bin", "fc")}, top.Tools)
	same(t, "the refined tool", "my-opt", sub.Tools["mlir-opt"])
	same(t, "environment", []string{
		"DATA=" + dir, "LLVM_DISABLE_CRASH_REPORT=1",
		"PATH=" + filepath.Join(dir, "bin") + string(os.PathListSeparator) + "sys", "WANTED=1",
	}, sub.Environment[:4])
	same(t, "substitutions", []script.Substitution{
		{Pattern: "%{new}", Replacement: "%{run}"},
		{Pattern: "%{run}", Replacement: "%{opt} --run"},
		{Pattern: "%{opt}", Replacement: "opt -O"},
		{Pattern: `c\+\+`, Replacement: "cc"},
	}, sub.Substitutions)
	same(t, "the parent's substitution", "opt", top.Substitutions[1].Replacement)
}

func TestSettingsFileErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\nsufixes = []":                       `2:1: error: unknown key "sufixes"; did you mean "suffixes"?`,
		"Name = 'a'":                           `1:1: error: unknown key "Name"; did you mean "name"?`,
		"[features]\n  wanted = []":            `2:3: error: unknown key "features.wanted"; the keys are available, known`,
		"suffixes = '.mlir'":                   "1:1: error: suffixes must be a list of strings",
		"excludes = [1]":                       "1:1: error: excludes must be a list of strings",
		"timeout = -1":                         "1:1: error: timeout must be a whole number of seconds",
		"timeout = 99999999999":                "1:11: error: ",
		"features = ['a']":                     "1:1: error: features must be a table",
		"[[tools]]":                            "1:3: error: tools must be a table",
		"environment = { A = 1 }":              "1:17: error: environment.A must be a string",
		"[tools]\ntimeout = 1":                 "2:1: error: timeout does not belong in [tools]; move it above the first table",
		"[tools]\nld.lld = 'x'":                "2:1: error: tools.ld must be a string",
		"name = 'a'\nname = 'b'":               "2:1: error: ",
		"name = 'a'\ntimeout = ":               "2:",
		"name =\u00a0'a'":                      "1:7: error: U+00A0 only looks like a space",
		"name\u00a0= 'a'":                      "1:5: error: U+00A0 only looks like a space",
		"name = 'a'\u00a0\n":                   "1:11: error: U+00A0 only looks like a space",
		"\u00a0name = 'a'":                     "1:1: error: U+00A0 only looks like a space",
		"path = ['a',\u00a0'b']":               "1:13: error: U+00A0 only looks like a space",
		"name = \u201ca\u201d":                 "1:8: error: U+201C '\u201c' is allowed only in a comment",
		"name = 'a'\rtimeout = 1":              "1:11: error: this line ends in a carriage return alone",
		"[substitutions]\n''='x'":              "2:1: error: a substitution needs a name",
		"[substitutions]\n'%a'='x'\n'%ab'='y'": `3:1: error: "%ab" can never match, because %a is replaced first`,
	} {
		found := discover(t, files{"mlirtest.toml": text}.write(t), config.Options{}, ".")
		want = "ROOT/mlirtest.toml:" + want
		if found.err == nil || !strings.HasPrefix(found.messages, want) {
			t.Errorf("%q gives\n%s\nand not\n%s", text, found.messages, want)
		}
	}
}
