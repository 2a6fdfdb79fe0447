package filecheck

import (
	"slices"

	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// Command is a parsed FileCheck command line.
type Command struct {
	Options
	CheckFile string // empty if none was given
	InputFile string // "-" for standard input

	verbose, veryVerbose bool
	color                *bool // nil to follow the terminal
	dump                 dumpMode
	filter               dumpFilter
	context              int // negative if not given
}

// dumpMode says when to dump the input. Of several, the earliest here wins.
type dumpMode int

const (
	dumpHelp dumpMode = iota
	dumpAlways
	dumpOnFailure
	dumpNever
	dumpUnset
)

// ParseCommand parses the arguments of a FileCheck command, without its name.
func ParseCommand(args []string) (*Command, error) {
	c, flags := newCommand()
	positional, err := flags.Parse("FileCheck", args)
	if err != nil {
		return nil, err
	}
	c.finish(positional)
	return c, nil
}

// finish takes the check file, and fills in the defaults that depend on other flags.
func (c *Command) finish(positional []string) {
	if len(positional) > 0 {
		c.CheckFile = positional[0]
	}
	if c.dump == dumpUnset {
		c.dump = dumpOnFailure
	}
	if c.filter == filterUnset {
		c.filter = filterError
		if c.dump == dumpAlways {
			c.filter = filterAll
		}
	}
	if c.context < 0 {
		c.context = 5
	}
}

func newCommand() (*Command, *llvmflag.Set) {
	c := &Command{InputFile: "-", dump: dumpUnset, filter: filterUnset, context: -1}
	s := &llvmflag.Set{Usage: "<check-file>", MaxArgs: 1, EnvVar: "FILECHECK_OPTS"}
	s.String(&c.InputFile, "input-file", "File to check (default: standard input)").Meta = "filename"
	s.Alias("check-prefixes", s.List(&c.Prefixes, "check-prefix", "Prefix of the directives (default: CHECK)")).Comma = true
	s.CommaList(&c.CommentPrefixes, "comment-prefixes", "Prefixes of comments (default: COM,RUN)")
	s.List(&c.ImplicitCheckNot, "implicit-check-not", "Forbid a pattern between any two matches").Meta = "pattern"
	define := s.List(&c.Defines, "D", "Define a variable; -D#VAR=EXPR defines a numeric one")
	define.Meta, define.Prefix = "VAR=VALUE", true
	s.Bool(&c.AllowDAGOverlap, "allow-deprecated-dag-overlap", "Let CHECK-DAGs match the same text")
	s.Bool(&c.AllowEmpty, "allow-empty", "Accept an empty input")
	s.Bool(&c.AllowUnusedPrefixes, "allow-unused-prefixes", "Accept prefixes that the check file does not use")
	s.Bool(&c.EnableVarScope, "enable-var-scope", "At each CHECK-LABEL, forget variables that do not start with $")
	s.Bool(&c.IgnoreCase, "ignore-case", "Match letters in either case")
	s.Bool(&c.MatchFullLines, "match-full-lines", "Require each match to cover a whole line")
	s.Bool(&c.StrictWhitespace, "strict-whitespace", "Match spaces and tabs exactly")
	c.addOutputFlags(s)
	// These belong to LLVM's support library. They do nothing in its FileCheck either.
	s.Lookup = func(name string) *llvmflag.Flag {
		ignored := llvmflag.Flag{Name: name, Set: func(string) error { return nil }}
		switch name {
		case "crash-diagnostics-dir", "debug-counter", "info-output-file", "rng-seed":
			return &ignored
		case "debug-counter-break-on-last", "disable-symbolication", "print-all-options", "print-debug-counter",
			"print-debug-counter-queries", "print-options", "sort-timers", "stats", "stats-json", "track-memory":
			ignored.Arity = llvmflag.Optional
			return &ignored
		}
		return nil
	}
	return c, s
}

func (c *Command) addOutputFlags(s *llvmflag.Set) {
	s.Bool(&c.verbose, "v", "Report matches too, in the dump if there is one")
	s.Bool(&c.veryVerbose, "vv", "Also report discarded matches and CHECK-NOTs that hold")
	s.Color(&c.color)
	addRanked(s, &c.dump, "dump-input", "When to print the annotated input (default: fail)",
		"help", "always", "fail", "never")
	addRanked(s, &c.filter, "dump-input-filter", "Which lines to dump (default: error, or all with --dump-input=always)",
		"all", "annotation-full", "annotation", "error")
	s.Func("dump-input-context", "Lines to dump around those; the largest given wins (default: 5)", func(value string) error {
		lines, err := llvmflag.ParseUint(value)
		c.context = max(c.context, lines)
		return err
	}).Meta = "N"
}

// addRanked adds a flag that keeps the earliest of the choices given, so that FILECHECK_OPTS can
// ask for more output than a RUN line does.
func addRanked[Rank ~int](s *llvmflag.Set, p *Rank, name, help string, choices ...string) {
	s.Add(llvmflag.Flag{Name: name, Help: help, Meta: "value", Choices: choices, Set: func(value string) error {
		*p = min(*p, Rank(slices.Index(choices, value)))
		return nil
	}})
}
