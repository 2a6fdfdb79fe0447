package script

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// expandConditionals resolves each "%if expr %{ text %} %else %{ text %}" in a line.
func expandConditionals(line string, features Features) (string, error) {
	if !strings.Contains(line, "%if ") {
		return line, nil
	}
	c := conditionals{features: features, rest: line}
	err := c.text(0, true)
	return c.out.String(), err
}

type conditionals struct {
	features Features
	rest     string
	out      strings.Builder
}

// text consumes the line, or at a depth above zero one branch, and outputs it if keep is set.
func (c *conditionals) text(depth int, keep bool) error {
	for c.rest != "" && (depth == 0 || !strings.HasPrefix(c.rest, "%}")) {
		if c.accept("%if ") {
			if err := c.conditional(depth+1, keep); err != nil {
				return err
			}
			continue
		}
		n := len(c.rest)
		if i := strings.IndexByte(c.rest[1:], '%'); i >= 0 {
			n = i + 1
		}
		if keep {
			c.out.WriteString(c.rest[:n])
		}
		c.rest = c.rest[n:]
	}
	return nil
}

func (c *conditionals) conditional(depth int, keep bool) error {
	if depth > maxDepth {
		return fmt.Errorf("%%if is nested more than %d deep", maxDepth)
	}
	expr, rest, ok := strings.Cut(c.rest, "%{")
	if !ok {
		return errors.New("'%{' is missing for %if substitution")
	}
	holds, err := c.features.Eval(expr)
	if err != nil {
		return err
	}
	c.rest = rest
	if err := c.branch("%if", depth, keep && holds); err != nil {
		return err
	}
	rest, ok = strings.CutPrefix(strings.TrimLeftFunc(c.rest, unicode.IsSpace), "%else")
	if !ok {
		return nil
	}
	c.rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
	if !c.accept("%{") {
		return errors.New("'%{' is missing for %else substitution")
	}
	return c.branch("%else", depth, keep && !holds)
}

func (c *conditionals) branch(keyword string, depth int, keep bool) error {
	if err := c.text(depth, keep); err != nil {
		return err
	}
	if !c.accept("%}") {
		return fmt.Errorf("'%%}' is missing for %s substitution", keyword)
	}
	return nil
}

func (c *conditionals) accept(prefix string) (ok bool) {
	c.rest, ok = strings.CutPrefix(c.rest, prefix)
	return ok
}
