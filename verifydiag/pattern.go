package verifydiag

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/internal/posix"
)

// A pattern is the text of a -re expectation.
type pattern []piece

type piece struct {
	literal string
	expr    *posix.Expr // follows the literal; nil in the last piece
}

func compile(text string) (pattern, error) {
	var p pattern
	for {
		literal, rest, more := strings.Cut(text, "{{")
		if !more {
			return append(p, piece{literal: literal}), nil
		}
		source, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New("found start of regex with no end '}}'")
		}
		expr, err := posix.Compile(source, false)
		if err != nil {
			return nil, fmt.Errorf("invalid regex: %w", err)
		}
		p, text = append(p, piece{literal, expr}), rest
	}
}

func (p pattern) matches(message string) bool {
	// Unlike FileCheck's input, a message is one line: "." crosses its newlines, and "^" and "$"
	// ignore them. Another kind of white space in their place has just that effect.
	input := []byte(strings.ReplaceAll(message, "\n", "\v"))
	m := posix.NewMatcher(context.Background(), input, false)
	m.Reset()
	for _, piece := range p {
		m.Literal(piece.literal)
		if piece.expr != nil {
			m.Expr(piece.expr)
		}
	}
	found, err := m.Find(0, len(input))
	return found && err == nil // a search that gave up leaves the expectation unmet
}
