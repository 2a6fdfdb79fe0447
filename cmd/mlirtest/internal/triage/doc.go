// Package triage takes a compiler's bug from a report to a test. It is the verbs add, blame,
// reduce and fuzz.
//
// All four work on a command: a chain of tools, each with its flags and its passes. A session
// runs a command on a text through the harness's shell, so our compiler and any other are
// treated alike, and says how it failed. Wrong values are found by running the text and the
// command's output in our interpreter.
package triage
