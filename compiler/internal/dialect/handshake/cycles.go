package handshake

import "slices"

// arc is an edge of a graph that grows step by step.
type arc struct {
	from, to int32
	added    int32 // the step that adds it
	closed   int32 // the first step at which it is on a cycle
}

// findCycles sets the step at which each arc is closed, which is past the last if it never is.
// Searching after each step would be quadratic, so it halves the range of steps for all arcs at once.
func findCycles(nodes int, arcs []arc, last int32) {
	f := &cycleFinder{leader: make([]int32, nodes), marks: make([]mark, nodes)}
	for i := range f.leader {
		f.leader[i] = int32(i)
	}
	all := make([]*arc, len(arcs))
	for i := range arcs {
		arcs[i].closed, all[i] = last+1, &arcs[i]
	}
	f.search(all[:f.partition(all, last)], 0, last)
}

type cycleFinder struct {
	leader []int32 // a forest that joins the nodes of the cycles closed so far

	// The state of one partition.
	marks []mark
	links []link
	stack []int32
}

// mark is what Tarjan's algorithm knows of a node.
type mark struct {
	first     int32 // one more than the position in links of its first arc
	depth     int32 // one more than its position on the stack, once it has been visited
	component int32 // one more than the first node of its component, once that is complete
}

// link is an arc in its node's list.
type link struct{ to, next int32 }

// search closes arcs, given that each closes within a range of steps, and that earlier ones have.
func (f *cycleFinder) search(arcs []*arc, first, last int32) {
	if first < last && len(arcs) > 0 {
		middle := (first + last) / 2
		early := f.partition(arcs, middle)
		f.search(arcs[:early], first, middle)
		f.search(arcs[early:], middle+1, last)
		return
	}
	for _, a := range arcs {
		a.closed, f.leader[f.find(a.from)] = first, f.find(a.to)
	}
}

func (f *cycleFinder) find(node int32) int32 {
	for f.leader[node] != node {
		f.leader[node] = f.leader[f.leader[node]]
		node = f.leader[node]
	}
	return node
}

// partition moves the arcs that are on a cycle at a step to the front, and returns how many they are.
func (f *cycleFinder) partition(arcs []*arc, step int32) (closed int) {
	for _, a := range arcs {
		f.marks[f.find(a.from)], f.marks[f.find(a.to)] = mark{}, mark{}
	}
	f.links = slices.Grow(f.links[:0], len(arcs))
	for _, a := range arcs {
		from := &f.marks[f.find(a.from)]
		if a.added <= step {
			f.links = append(f.links, link{f.find(a.to), from.first})
			from.first = int32(len(f.links))
		}
	}
	for i, a := range arcs {
		from, to := f.find(a.from), f.find(a.to)
		if f.marks[from].depth == 0 {
			f.visit(from)
		}
		if a.added <= step && f.marks[from].component == f.marks[to].component {
			arcs[i], arcs[closed] = arcs[closed], a
			closed++
		}
	}
	return closed
}

// visit finds the strongly connected components that a node reaches, and returns the least depth on
// the stack that it reaches.
func (f *cycleFinder) visit(node int32) int32 {
	f.stack = append(f.stack, node)
	own := int32(len(f.stack))
	lowest := own
	f.marks[node].depth = own
	for at := f.marks[node].first; at > 0; at = f.links[at-1].next {
		if to := f.links[at-1].to; f.marks[to].depth == 0 {
			lowest = min(lowest, f.visit(to))
		} else if f.marks[to].component == 0 {
			lowest = min(lowest, f.marks[to].depth)
		}
	}
	if lowest == own {
		for _, member := range f.stack[own-1:] {
			f.marks[member].component = node + 1
		}
		f.stack = f.stack[:own-1]
	}
	return lowest
}
