// Package harness runs lit-style tests: text files whose RUN lines are commands.
//
// [Run] makes each test a Go subtest. [Host] is the same runner behind a command line, and can
// also run one file and return what each of its commands did.
//
// A run has four steps, each in its own package:
//
//	config   finds the suites and their tests
//	script   reads a test's directives and expands its RUN lines
//	shell    runs them, calling in-process tools as functions
//	report   shows the results
//
// This package joins them. It selects and orders the tests, decides which program each command
// means, shares the tests among workers, and turns an exit status into a verdict.
package harness
