// Package harness runs lit-style tests: text files whose RUN lines are commands.
//
// [Run] makes each test a Go subtest. [Host] is the same runner behind a command line, and can
// also run one file and return what each of its commands did.
package harness
