package verilog

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/compiler/internal/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/ascii"
)

// maxSignals bounds the vectors of one value.
const maxSignals = 1 << 16

// signal is one of the vectors that a value is made of.
type signal struct {
	suffix   string
	width    int
	backward bool // it runs from the value's user to its definition
}

// signalsOf takes a type apart. A channel ends with its valid and its ready signal.
func signalsOf(t ir.Type) (signals []signal, ok bool) {
	channel, isChannel := t.(*esi.ChannelType)
	if !isChannel {
		return dataSignals(t)
	}
	signals, ok = dataSignals(channel.Data)
	return distinct(append(signals, signal{"_valid", 1, false}, signal{"_ready", 1, true})), ok
}

func dataSignals(t ir.Type) (signals []signal, ok bool) {
	add := func(name string, part ir.Type) bool {
		inner, ok := dataSignals(part)
		for _, s := range inner {
			signals = append(signals, signal{suffix: "_" + name + s.suffix, width: s.width})
		}
		return ok && len(signals) <= maxSignals
	}
	switch t := t.(type) {
	case *seq.ClockType:
		return []signal{{width: 1}}, true
	case *ir.IntegerType:
		if t.Width > 0 {
			signals = []signal{{width: t.Width}}
		}
	case *hw.StructType:
		for i, name := range t.Names.All() {
			if !add(identifier(name), t.Types.At(i)) {
				return nil, false
			}
		}
	case *hw.ArrayType:
		for i := range t.Len {
			if t.Len > maxSignals || !add(strconv.Itoa(i), t.Elem) {
				return nil, false
			}
		}
	default:
		return nil, false
	}
	return distinct(signals), true
}

// distinct renames the signals whose suffixes clash with later ones, such as a field named valid.
func distinct(signals []signal) []signal {
	seen := map[string]bool{}
	for i := range slices.Backward(signals) {
		for seen[signals[i].suffix] {
			signals[i].suffix += "_"
		}
		seen[signals[i].suffix] = true
	}
	return signals
}

// namespace holds the identifiers in use, by hash: a circuit has millions, and a clash only makes a
// name take a number. Each maps to the next number to try after it.
type namespace map[nameHash]int32

// nameHash is FNV-1a, which is the same on every run and can be continued with a suffix.
type nameHash uint64

func hashOf(name string) nameHash { return nameHash(0xcbf29ce484222325).then(name) }

func (h nameHash) then(suffix string) nameHash {
	for i := range len(suffix) {
		h = (h ^ nameHash(suffix[i])) * 0x100000001b3
	}
	return h
}

// claim returns a stem close to the wanted one that is free, and is so with each signal's suffix too.
func (n namespace) claim(wanted string, signals []signal) string {
	wanted = identifier(wanted)
	if wanted == "" || ascii.IsDigit(wanted[0]) {
		wanted = "_" + wanted
	}
	first := hashOf(wanted)
	stem, hash, next := wanted, first, n[first]
	for ; n.has(hash) || slices.ContainsFunc(signals, func(s signal) bool { return n.has(hash.then(s.suffix)) }); next++ {
		stem = wanted + "_" + strconv.Itoa(int(next))
		hash = first.then(stem[len(wanted):])
	}
	for _, s := range signals {
		n[hash.then(s.suffix)] = 0
	}
	n[hash], n[first] = 0, next
	return stem
}

func (n namespace) has(name nameHash) bool {
	_, used := n[name]
	return used || isKeyword()[name]
}

func identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && ascii.IsAlnum(byte(r)) {
			return r
		}
		return '_'
	}, name)
}

var isKeyword = sync.OnceValue(func() map[nameHash]bool {
	set := map[nameHash]bool{}
	for word := range strings.FieldsSeq(keywords) {
		set[hashOf(word)] = true
	}
	return set
})

// keywords are those of IEEE 1800-2017, and three of Icarus Verilog's.
const keywords = "accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before begin" +
	" bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker class clocking cmos" +
	" config const constraint context continue cover covergroup coverpoint cross deassign default defparam design" +
	" disable dist do edge else end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup" +
	" endinterface endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable endtask" +
	" enum event eventually expect export extends extern final first_match for force foreach forever fork forkjoin" +
	" function generate genvar global highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import" +
	" incdir include initial inout input inside instance int integer interconnect interface intersect join join_any" +
	" join_none large let liblist library local localparam logic longint macromodule matches medium modport module" +
	" nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or output package packed" +
	" parameter pmos posedge primitive priority program property protected pull0 pull1 pulldown pullup" +
	" pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence rcmos real realtime ref reg" +
	" reject_on release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1 s_always s_eventually s_nexttime" +
	" s_until s_until_with scalared sequence shortint shortreal showcancelled signed small soft solve specify" +
	" specparam static string strong strong0 strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table" +
	" tagged task this throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg" +
	" type typedef union unique unique0 unsigned until until_with untyped use uwire var vectored virtual void wait" +
	" wait_order wand weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor"
