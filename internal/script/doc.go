// Package script reads the directives of a lit test and expands them into shell commands.
//
// A directive is a keyword anywhere on a line, and the rest of that line:
//
//	RUN: command              a trailing backslash continues on the next RUN line
//	DEFINE: %{name} = value   a substitution for the RUN lines below
//	REDEFINE: %{name} = value
//	REQUIRES: expr, ...       the test runs only if all of them hold
//	UNSUPPORTED: expr, ...    the test is skipped if any of them holds
//	XFAIL: expr, ...          the test must fail if any of them holds; * always does
//	ALLOW_RETRIES: n
//	END.                      nothing below is a directive
//
// An expr is made of feature names, which may contain {{regular expressions}}, and the operators
// !, && and || with parentheses.
//
// [Parse] reads the directives, and [Script.Expand] applies the substitutions.
package script
