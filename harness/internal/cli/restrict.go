package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// The flags that have an effect where there is no whole run from the command line. Any other is
// refused there, so a new flag cannot be ignored by mistake.
const (
	discoveryFlags = "param config-prefix path strict debug diagnostic-level "
	filterFlags    = "filter filter-out allow-empty-runs "

	lintFlags = discoveryFlags + filterFlags + "help version watch show-suites show-tests show-used-features " +
		"fix only disable baseline update-baseline format workers "

	// auditFlags leaves out --watch, which would take the writing of --fix for a change.
	auditFlags = discoveryFlags + filterFlags + "help version show-suites show-tests show-used-features " +
		"strength fix only disable baseline update-baseline format workers tool timeout no-warm-start verbose"

	oneTestFlags = discoveryFlags + "tool timeout max-retries-per-test update update-diagnostics update-tests " +
		"repeat no-execute no-warm-start per-test-coverage xfail xfail-not exclude-xfail vg vg-leak vg-arg " +
		"gtest-sharding no-gtest-sharding verbose echo-all-commands show-all test-output "

	goTestFlags = oneTestFlags + filterFlags + "max-tests num-shards run-shard output xunit-xml-output " +
		"resultdb-output time-trace-output report-failures-only use-unique-output-file-name"
)

// refuseOtherFlags returns an error if args has a flag that is not in a list.
func refuseOtherFlags(call *tool.Call, args []string, list, where string) error {
	return defaultOptions().refuseOtherFlags(call, args, list, where)
}

// refuseOtherFlags does that for the flags of these options, which it overwrites.
func (o *options) refuseOtherFlags(call *tool.Call, args []string, list, where string) error {
	flags := o.flags(call)
	allowed := strings.Fields(list)
	for _, name := range flags.LongNames() {
		if flag := flags.Find(name); !slices.Contains(allowed, flag.Name) {
			flag.Set = func(string) error { return fmt.Errorf("has no effect %s", where) }
		}
	}
	_, err := flags.ParseArgparse(args)
	return err
}
