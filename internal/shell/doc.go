// Package shell runs a test's commands as lit's internal shell does, or through bash.
//
// The internal shell's grammar is not POSIX. Variables and braces are plain text, and so are
// parentheses that start no command. All list operators have the same precedence:
//
//	list     = pipeline { ( "&&" | "||" | ";" ) pipeline }
//	pipeline = command { ( "|" | "|&" ) command }
//	command  = word { word | redirect } | "(" list [ ";" ] ")" { redirect }
//	redirect = ( "<" | ">" | ">>" | "2>" | "2>>" | "&>" | ">&" ) word | "2>&1"
//
// A word may contain 'text', "text", backslash escapes, and the glob characters * and ?.
// The prefixes NAME=value, env, not, not --crash and ! may precede a command's name. The builtins are
// cd, pushd, popd, export, echo, mkdir, rm, cat, diff, umask, ulimit and ":". A [Resolver]
// finds everything else, as a function to call or as a program to start.
package shell
