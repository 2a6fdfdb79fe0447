package filecheck

import (
	"errors"
	"fmt"
	"slices"
)

// Options are the flags that decide FileCheck's verdict. The zero value is its defaults.
type Options struct {
	Prefixes         []string // --check-prefixes; CHECK if there are none
	CommentPrefixes  []string // --comment-prefixes; COM and RUN if there are none
	ImplicitCheckNot []string // patterns that may not come between any two matches
	Defines          []string // -D: "NAME=text" or "#NAME=expression"

	AllowDAGOverlap     bool // CHECK-DAGs may match the same text
	AllowEmpty          bool // an empty input is checked, not refused
	AllowUnusedPrefixes bool // it is enough that one of Prefixes is used
	EnableVarScope      bool // CHECK-LABEL forgets variables whose names do not start with $
	IgnoreCase          bool
	MatchFullLines      bool // every pattern but CHECK-NOT's must cover a whole line
	StrictWhitespace    bool // spaces and tabs match only themselves
}

func (o *Options) checkPrefixes() []string {
	if len(o.Prefixes) == 0 {
		return []string{"CHECK"}
	}
	return o.Prefixes
}

func (o *Options) commentPrefixes() []string {
	if len(o.CommentPrefixes) == 0 {
		return []string{"COM", "RUN"}
	}
	return o.CommentPrefixes
}

// keepsMargins reports whether the spaces at the ends of a pattern are part of it.
func (o *Options) keepsMargins() bool { return o.StrictWhitespace && o.MatchFullLines }

func (o *Options) validatePrefixes() error {
	var taken []string
	if len(o.Prefixes) == 0 {
		taken = append(taken, o.checkPrefixes()...)
	}
	if len(o.CommentPrefixes) == 0 {
		taken = append(taken, o.commentPrefixes()...)
	}
	for i, prefix := range slices.Concat(o.Prefixes, o.CommentPrefixes) {
		subject := "error: supplied check prefix"
		if i >= len(o.Prefixes) {
			subject = "error: supplied comment prefix"
		}
		switch {
		case prefix == "":
			return errors.New(subject + " must not be the empty string")
		case wordEnd(prefix, 0) < len(prefix):
			return fmt.Errorf("%s must start with a letter and contain only alphanumeric characters, "+
				"hyphens, and underscores: '%s'", subject, prefix)
		case slices.Contains(taken, prefix):
			return fmt.Errorf("%s must be unique among check and comment prefixes: '%s'", subject, prefix)
		}
		taken = append(taken, prefix)
	}
	return nil
}
