package checklint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// plainRune returns the ASCII character that r can be mistaken for, -1 if r is invisible, or else r.
func plainRune(r rune) rune {
	const fullWidthOffset = '\uff01' - '!'
	// The Cyrillic and Greek letters that are drawn like Latin ones.
	const foreign = "\u0410\u0412\u0421\u0415\u041d\u041a\u041c\u041e\u0420\u0422\u0425\u0430\u0441\u0435\u043e\u0440\u0445" +
		"\u0391\u0392\u0395\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7"
	const latin = "ABCEHKMOPTXaceopx" + "ABEHIKMNOPTYX"
	switch {
	case r < utf8.RuneSelf:
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case unicode.Is(unicode.Dash, r):
		return '-'
	case '\uff01' <= r && r <= '\uff5e':
		return r - fullWidthOffset
	case strings.ContainsRune("\u02d0\u2236\ua789\ufe13\ufe55", r):
		return ':'
	}
	if i := strings.IndexRune(foreign, r); i >= 0 {
		return rune(latin[utf8.RuneCountInString(foreign[:i])])
	}
	return r
}

func isLookalike(r rune) bool { return r >= utf8.RuneSelf && plainRune(r) != r }

// Plain returns the comment as a reader sees it, if it has characters that pass for others or for none.
func (c Comment) Plain(opener string) (plain Comment, differs bool) {
	if !strings.ContainsFunc(c.Body, isLookalike) {
		return c, false
	}
	return commentOf(strings.Map(plainRune, c.Whole), c.Line, opener)
}

// Name returns the comment's word, and whether a colon follows it, perhaps after spaces.
func (c Comment) Name() (name string, ok bool) {
	_, ok = CutColon(strings.TrimLeft(c.Rest, " "))
	return c.Word, ok
}

// ReportLookalike blames the first look-alike character at or after an offset in a comment's body.
func (l *Linter) ReportLookalike(rule Rule, c Comment, from int, effect string) {
	i := from + max(0, strings.IndexFunc(c.Body[from:], isLookalike))
	r, size := utf8.DecodeRuneInString(c.Body[i:])
	cause, fix := fmt.Sprintf("%U only looks like %q", r, plainRune(r)), fmt.Sprintf("type %q in its place", plainRune(r))
	if plainRune(r) < 0 {
		cause, fix = fmt.Sprintf("there is an invisible %U here", r), "remove it"
	}
	l.ReportSlip(rule, Span{c.Line, c.Col + i, size}, cause+", so "+effect, fix, strings.Map(plainRune, string(r)))
}

// CheckLookalikes looks for a directive that such characters hide from FileCheck, or that they
// keep from ever matching. plain comes from [Comment.Plain]. It reports whether it found one.
func (l *Linter) CheckLookalikes(c, plain Comment) bool {
	name, colon := plain.Name()
	prefix, suffix := CutSuffix(name)
	if !colon || !slices.Contains(l.knownPrefixes(), prefix) || l.isMeantToFail(name) {
		return false
	}
	_, rest, named := strings.Cut(c.Body, name)
	pattern, read := CutColon(rest)
	if !named || !read {
		head, _, _ := strings.Cut(c.Body, ":")
		if !strings.ContainsFunc(head, isLookalike) {
			return false // a slip of another kind
		}
		l.ReportLookalike(CheckSyntax, c, 0, "this line checks nothing")
		return true
	}
	// Any other directive would fail, and so draw attention to itself. One with nothing else in its
	// pattern is surely about that character.
	unseen := strings.IndexFunc(pattern, func(r rune) bool { return isLookalike(r) && plainRune(r) <= ' ' })
	if suffix != "-NOT" || unseen < 0 || strings.TrimSpace(strings.Map(plainRune, pattern)) == "" {
		return false
	}
	l.ReportLookalike(CheckSyntax, c, len(c.Body)-len(pattern)+unseen, "this "+name+" does not exclude what it seems to")
	return true
}
