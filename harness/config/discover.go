package config

import (
	"context"
	"errors"
)

// ErrReported means that a configuration failed and has said why on [Options.Stderr].
var ErrReported = errors.New("the configuration failed")

// Discover finds the tests at or under each path. Finding none is not an error. An error other
// than [ErrReported] is for the caller to print as it is; lit's exit status for both is 2.
func Discover(ctx context.Context, paths []string, opts Options) (*Discovery, error) {
	return nil, errors.New("discovery is not implemented")
}

// Close ends the Python child, if there is one.
func (d *Discovery) Close() error { return nil }
