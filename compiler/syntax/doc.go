// Package syntax reads and writes MLIR's text.
//
// [Parse] and [Print] handle whole files. An operation's custom syntax is normally its Format, in
// MLIR's declarative language, which drives both:
//
//	`keyword` `,` `\n` ``             literals and white space
//	$name                             an operand, attribute, region or successor
//	operands results regions successors
//	type($name) functional-type(a, b) qualified(e) ref(e)
//	attr-dict attr-dict-with-keyword prop-dict
//	( elements with one^ anchor ) : ( otherwise ) ?
//	oilist( `a` elements | `b` elements )
//	custom<Name>(arguments)           a [Directive] among the operation's [Hooks]
//
// Types that a format leaves out come from the definition's constraints, traits, rules and Infer
// hook. An operation that no format fits has Parse and Print [Hooks], and a dialect's types and
// attributes have [DialectHooks].
package syntax
