package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/lint"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

const lintUsage = `Usage: mlirtest lint [flags] PATH...

Reports the directives that cannot fail in these tests, and runs nothing
unless --fix is given. Exits 1 if there are any. It also takes the flags that
find and choose tests: -D, --config-prefix, --path, --filter, --filter-out
and --allow-empty-runs.
`

const auditUsage = `Usage: mlirtest audit [flags] PATH...

Runs these tests with and without their passes, and reports those that would
pass with a broken compiler, and all that lint reports. Exits 1 if there are
any. It also takes the flags that find, choose and run tests, such as -D,
--path, --filter, --tool, --timeout and -j.
`

// inspectionOptions are the flags that only lint and audit have.
type inspectionOptions struct {
	audit   bool
	version string

	strength, fix  bool
	only, disabled []lint.Rule
	baseline       string
	updateBaseline bool
	format         string
}

// newInspection returns the options of a mode that inspects tests, or nil.
func newInspection(m mode) *inspectionOptions {
	if m != LintOnly && m != Audit {
		return nil
	}
	return &inspectionOptions{audit: m == Audit}
}

func (o *inspectionOptions) addFlags(f flagTable) {
	rules := func(target *[]lint.Rule) func(string) error {
		return func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				rule, err := lint.ParseRule(strings.TrimSpace(name))
				if err != nil {
					return err
				}
				*target = append(*target, rule)
			}
			return nil
		}
	}
	if o.audit {
		f.Bool(&o.strength, "strength", "change each line of output, and show how much the checks catch")
	}
	f.Bool(&o.fix, "fix", "make the mends that are obvious, where the test then passes")
	f.value("only", "apply only these `RULES`, split by commas", rules(&o.only))
	f.value("disable", "do not apply these `RULES`", rules(&o.disabled))
	f.name(&o.baseline, "baseline", "report only the findings that are not in `FILE`")
	f.Bool(&o.updateBaseline, "update-baseline", "make that file accept the findings that there are now")
	f.choice("format", "form the report has", []string{"text", "json", "sarif", "github"}, func(value string) { o.format = value })
}

// prepareInspection refuses the flags that would have no effect on lint or audit. Those in LIT_OPTS
// are meant for runs, and are ignored.
func (o *options) prepareInspection(call *tool.Call, version string) error {
	i := o.inspection
	i.version = version
	o.LintOnly, o.NoExecute, o.UpdateTests = !i.audit && !i.fix, false, false
	if i.updateBaseline && i.baseline == "" {
		return errors.New("--update-baseline needs --baseline FILE")
	}
	for _, d := range lint.Rules() {
		if !i.canFind(d) && slices.Contains(i.only, d.Rule) {
			return fmt.Errorf("the rule %s needs a run; use audit", d.Rule)
		}
	}
	allowed, where := auditFlags, "on "+call.Name
	if o.LintOnly {
		allowed, where = lintFlags, "on lint, which runs nothing"
	}
	args, _ := expandArgumentFiles(call, call.Args, 0) // that has just worked
	scratch := defaultOptions()
	scratch.inspection = &inspectionOptions{audit: i.audit}
	return scratch.refuseOtherFlags(call, args, allowed, where)
}

// canFind reports whether the command has a rule.
func (o *inspectionOptions) canFind(d lint.Description) bool {
	return o.audit || d.Reach != lint.OnlyWithRun
}

func (o *inspectionOptions) help() string {
	var text strings.Builder
	if o.audit {
		text.WriteString(auditUsage)
	} else {
		text.WriteString(lintUsage)
	}
	flags := flagTable{&llvmflag.Set{}}
	o.addFlags(flags)
	text.WriteString("\nFlags:\n" + flags.ArgparseHelp() + "\nRules:\n")
	for _, d := range lint.Rules() {
		if o.canFind(d) {
			fmt.Fprintf(&text, "  %-19s %s\n", d.Rule, d.Summary)
		}
	}
	return text.String()
}
