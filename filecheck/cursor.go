package filecheck

import (
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
)

// cursor is the unread part of a pattern. It keeps offsets in the whole text, for messages.
type cursor struct {
	text    string
	at, end int
}

func (c *cursor) rest() string   { return c.text[c.at:c.end] }
func (c *cursor) done() bool     { return c.at == c.end }
func (c *cursor) extent() extent { return extentOf(c.at, c.end) }

func (c *cursor) sees(prefix string) bool { return strings.HasPrefix(c.rest(), prefix) }

func (c *cursor) eat(prefix string) bool {
	if !c.sees(prefix) {
		return false
	}
	c.at += len(prefix)
	return true
}

// take consumes n bytes and then skip more, and returns a cursor over the n.
func (c *cursor) take(n, skip int) cursor {
	head := cursor{c.text, c.at, c.at + n}
	c.at += n + skip
	return head
}

func (c *cursor) takeWhile(accept func(byte) bool) string {
	start := c.at
	for c.at < c.end && accept(c.text[c.at]) {
		c.at++
	}
	return c.text[start:c.at]
}

func (c *cursor) skipBlanks() { c.takeWhile(isBlank) }

func (c *cursor) trim() {
	c.skipBlanks()
	for c.end > c.at && isBlank(c.text[c.end-1]) {
		c.end--
	}
}

// variableName reads a name, with its $ or @. On failure it consumes nothing, and says why.
func (c *cursor) variableName() (name, complaint string) {
	start, sort := c.at, ""
	if c.eat("$") {
		sort = "global "
	} else if c.eat("@") {
		sort = "pseudo "
	}
	if c.done() {
		complaint = "empty " + sort + "variable name"
	} else if word := c.takeWhile(ascii.IsWord); word == "" || ascii.IsDigit(word[0]) {
		complaint = "invalid variable name"
	}
	if complaint != "" {
		c.at = start
	}
	return c.text[start:c.at], complaint
}
