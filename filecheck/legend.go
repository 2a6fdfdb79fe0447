package filecheck

import (
	"strings"

	"github.com/mlirtest/mlirtest/internal/source"
)

// legendText is the answer to --dump-input=help, which suites check. Braces stand for bold.
const legendText = `The following description was requested by -dump-input=help to
explain the input dump printed by FileCheck.

Related command-line options:

  - -dump-input=<value> enables or disables the input dump
  - -dump-input-filter=<value> filters the input lines
  - -dump-input-context=<N> adjusts the context of filtered lines
  - -v and -vv add more annotations
  - -color forces colors to be enabled both in the dump and below
  - -help documents the above options in more detail

These options can also be set via FILECHECK_OPTS.  For example, for
maximum debugging output on failures:

  $ FILECHECK_OPTS='-dump-input-filter=all -vv -color' ninja check

Input dump annotation format:

  - {L:}     labels line number L of the input file
           An extra space is added after each input line to represent the
           newline character
  - {T:L}    labels the only match result for either (1) a pattern of type T from
           line L of the check file if L is an integer or (2) the I-th implicit
           pattern if L is "imp" followed by an integer I (index origin one)
  - {T:L'N}  labels the Nth match result for such a pattern
  - {^~~}    marks good match (reported if -v)
  - {!~~}    marks bad match, such as:
           - CHECK-NEXT on same line as previous match (error)
           - CHECK-NOT found (error)
           - CHECK-DAG overlapping match (discarded, reported if -vv)
  - {X~~}    marks search range when no match is found, such as:
           - CHECK-NEXT not found (error)
           - CHECK-NOT not found (success, reported if -vv)
           - CHECK-DAG not found after discarded matches (error)
  - {?}      marks fuzzy match when no match is found
  - {...}    indicates elided input lines and annotations, as specified by
           -dump-input-filter and -dump-input-context
  - colors `

func legend(color bool) []byte {
	bold := strings.NewReplacer("{", "", "}", "")
	if color {
		bold = strings.NewReplacer("{", string(source.Bold), "}", string(source.Reset))
	}
	out := source.Green.Append([]byte(bold.Replace(legendText)), "success", color)
	out = source.Red.Append(append(out, ", "...), "error", color)
	out = source.Magenta.Append(append(out, ", "...), "fuzzy match", color)
	out = cyan.Append(append(out, ", "...), "discarded match", color)
	out = cyanBackground.Append(append(out, ", "...), "unmatched input", color)
	return append(out, '\n')
}
