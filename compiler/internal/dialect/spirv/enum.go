package spirv

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

//go:embed enums.txt
var enumTable string

// enumeration is an enumeration with what each of its cases needs.
type enumeration struct {
	*ir.Enum
	needs []string
}

// The enumerations that operations name. Their cases are filled in when the table is read.
var (
	addressingModels  = declareEnum("AddressingModel", "spirv.addressing_model")
	executionModels   = declareEnum("ExecutionModel", "spirv.execution_model")
	executionModes    = declareEnum("ExecutionMode", "spirv.execution_mode")
	functionControls  = declareEnum("FunctionControl", "spirv.function_control")
	loopControls      = declareEnum("LoopControl", "spirv.loop_control")
	memoryAccesses    = declareEnum("MemoryAccess", "spirv.memory_access")
	memoryModels      = declareEnum("MemoryModel", "spirv.memory_model")
	memorySemantics   = declareEnum("MemorySemantics", "spirv.memory_semantics")
	scopes            = declareEnum("Scope", "spirv.scope")
	selectionControls = declareEnum("SelectionControl", "spirv.selection_control")
	storageClasses    = declareEnum("StorageClass", "spirv.storage_class")
)

func declareEnum(class, mnemonic string) *ir.Enum { return &ir.Enum{Class: class, Mnemonic: mnemonic} }

// enums returns every enumeration, by class.
var enums = sync.OnceValue(func() map[string]*enumeration {
	all := map[string]*enumeration{}
	for _, e := range [...]*ir.Enum{
		addressingModels, executionModels, executionModes, functionControls, loopControls, memoryAccesses,
		memoryModels, memorySemantics, scopes, selectionControls, storageClasses,
	} {
		all[e.Class] = &enumeration{Enum: e}
	}
	var e *enumeration
	for line := range strings.Lines(enumTable) {
		head, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		second, rest, _ := strings.Cut(rest, " ")
		if line[0] == '\t' {
			value, _ := strconv.ParseInt(second, 10, 64)
			e.Cases, e.needs = append(e.Cases, ir.EnumCase{Name: head, Value: value}), append(e.needs, rest)
		} else if head == "enum" || head == "flags" {
			mnemonic, summary, _ := strings.Cut(rest, " ")
			e = all[second]
			if e == nil {
				e = &enumeration{Enum: declareEnum(second, "spirv."+mnemonic)}
				all[second] = e
			}
			e.Summary, e.Class, e.AttrClass = summary, "::mlir::spirv::"+second, "SPIRV_"+second+"Attr"
			if head == "flags" {
				e.Separator = "|"
			}
		}
	}
	return all
})

// Enum returns the enumeration that the specification calls class, such as "Scope".
func Enum(class string) *ir.Enum { return enums()[class].Enum }

// EnumAttr returns the attribute for a case that is known to exist, such as "Scope", "Device".
func EnumAttr(class, name string) ir.Attr {
	value, ok := Enum(class).Parse(name)
	if !ok {
		panic("spirv: " + class + " has no case " + name)
	}
	return Enum(class).Attr(value)
}

// enumName returns the name of the case in an operation's attribute.
func enumName(op *ir.Op, attr string) string {
	a := op.Attr(attr).(*ir.EnumAttr)
	return a.Enum.Name(a.Value)
}

// StorageClass says where the memory behind a pointer is.
type StorageClass int64

// The storage classes that lowerings use. NoStorage is for a value that is not in memory.
const (
	NoStorage             StorageClass = -1
	UniformConstant       StorageClass = 0
	Input                 StorageClass = 1
	Uniform               StorageClass = 2
	Output                StorageClass = 3
	Workgroup             StorageClass = 4
	CrossWorkgroup        StorageClass = 5
	Private               StorageClass = 6
	Function              StorageClass = 7
	Generic               StorageClass = 8
	PushConstant          StorageClass = 9
	AtomicCounter         StorageClass = 10
	Image                 StorageClass = 11
	StorageBuffer         StorageClass = 12
	PhysicalStorageBuffer StorageClass = 5349
	CodeSectionINTEL      StorageClass = 5605
	DeviceOnlyINTEL       StorageClass = 5936
	HostOnlyINTEL         StorageClass = 5937
)

func (s StorageClass) String() string { return Enum("StorageClass").Name(int64(s)) }

// Attr returns #spirv.storage_class<s>.
func (s StorageClass) Attr() ir.Attr { return Enum("StorageClass").Attr(int64(s)) }

// StorageClassOf is the inverse of Attr. For any other attribute it gives NoStorage and false.
func StorageClassOf(a ir.Attr) (StorageClass, bool) {
	if e, ok := a.(*ir.EnumAttr); ok && e.Enum == storageClasses {
		return StorageClass(e.Value), true
	}
	return NoStorage, false
}

// Version is a version of SPIR-V: n stands for 1.n.
type Version int64

// LatestVersion is the newest version that the dialect knows.
const LatestVersion Version = 6

func (v Version) String() string { return Enum("Version").Name(int64(v)) }

// Flags of the enumerations that verifiers look at.
const (
	aligned    = 2 // of MemoryAccess
	dontInline = 2 // of FunctionControl
)
