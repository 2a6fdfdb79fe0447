package ir

import "sync/atomic"

// CalledFrom returns a function that adds a caller to the outer end of a location's call stack, as
// inlining does. That changes every link of the stack, and few stacks are ever shown, so the links
// are made only when something looks at them. So compare the results by [Loc.Canonical].
func CalledFrom(caller Loc) func(Loc) Loc {
	extended := map[*locNode]*locNode{}
	return func(l Loc) Loc {
		node := extended[l.node]
		if node == nil {
			both := &struct {
				locNode
				callStack
			}{locNode{kind: LocCallSite}, callStack{first: l.node, caller: caller}}
			if l.node != nil && l.node.stack != nil {
				both.first, both.inner = l.node.stack.first, l.node.stack
			}
			both.stack, node = &both.callStack, &both.locNode
			extended[l.node] = node
		}
		return Loc{node, l.line, l.col}
	}
}

// callStack holds the callers that CalledFrom has added to the locations of one node.
type callStack struct {
	first  *locNode // that node
	caller Loc      // the outermost
	inner  *callStack
	linked atomic.Pointer[Loc] // all of the callers, once they have been asked for
}

// Canonical returns l in the form that == compares correctly. Only [CalledFrom] makes any other.
func (l Loc) Canonical() Loc {
	if l.node == nil || l.node.stack == nil {
		return l
	}
	return Loc{l.node.stack.first, l.line, l.col}.linkedTo(l.node.stack.callers())
}

func (s *callStack) callers() Loc {
	if known := s.linked.Load(); known != nil {
		return *known
	}
	callers := s.caller.Canonical()
	for each := s.inner; each != nil; each = each.inner {
		callers = each.caller.linkedTo(callers)
	}
	s.linked.Store(&callers)
	return callers
}

func (l Loc) linkedTo(callers Loc) Loc {
	if l.Kind() != LocCallSite {
		return CallSiteLoc(l, callers)
	}
	parts := l.children()
	return CallSiteLoc(parts[0], parts[1].linkedTo(callers))
}
