package ir

// Carried is the interface of a loop that passes values from one iteration to the next.
type Carried struct {
	// Values returns the values before the loop, those that an iteration starts with and ends with,
	// and the loop's results. Yielded is empty, and results nil, if they do not match one to one.
	Values func(op *Op) (inits, args, yielded, results []*Value)
}

// CheckLast verifies that each carried value keeps its type.
func (c *Carried) CheckLast(op *Op) error {
	inits, args, yielded, results := c.Values(op)
	switch {
	case len(inits) != len(args):
		return op.Errorf("different number of inits and region iter_args: %d != %d", len(inits), len(args))
	case len(yielded) > 0 && len(yielded) != len(args):
		return op.Errorf("different number of region iter_args and yielded values: %d != %d", len(args), len(yielded))
	case results != nil && len(results) != len(args):
		return op.Errorf("different number of loop results and region iter_args: %d != %d", len(results), len(args))
	}
	differ := func(i int, first, second string, a, b *Value) error {
		return op.Errorf("%d-th %s and %d-th %s have different type: '%v' != '%v'", i, first, i, second, a.typ, b.typ)
	}
	for i, arg := range args {
		if inits[i].typ != arg.typ {
			return differ(i, "init", "region iter_arg", inits[i], arg)
		}
		if len(yielded) > 0 && yielded[i].typ != arg.typ {
			return differ(i, "region iter_arg", "yielded value", arg, yielded[i])
		}
	}
	for i, result := range results {
		if result.typ != args[i].typ {
			return differ(i, "region iter_arg", "loop result", args[i], result)
		}
	}
	return nil
}
