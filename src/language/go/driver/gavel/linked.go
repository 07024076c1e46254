package gavel

import (
	"reflect"
	"unsafe"
)

// Linked is for nodes that are known by their identity. src/model/harness/nodes.rs has the format.
// The site passes some by value.
type Linked struct {
	// Those of the values come first. Each of the others is a link, or a slice of them.
	Fields []string
	Values []Codec
}

func (linked Linked) read(in *reader, into reflect.Value) {
	if into.Kind() == reflect.Struct {
		pointer := reflect.New(reflect.PointerTo(into.Type())).Elem()
		linked.read(in, pointer)
		into.Set(pointer.Elem())
		return
	}

	fields := fieldsOf(into.Type(), linked.Fields...)
	filled := len(in.nodes)
	link{}.read(in, into)
	for ; filled < len(in.nodes); filled++ {
		for at, position := range fields {
			field := in.nodes[filled].Elem().Field(position)
			linked.codecOf(at, field).read(in, field)
		}
	}
}

func (linked Linked) write(out *writer, root reflect.Value) {
	if root.Kind() == reflect.Struct {
		copied := reflect.New(root.Type())
		copied.Elem().Set(root)
		root = copied
	}
	if out.origins == nil {
		out.origins, out.numbers = map[unsafe.Pointer]int{}, map[unsafe.Pointer]int{}
		for at, node := range out.given {
			out.origins[node.UnsafePointer()] = at + 1
		}
	}

	fields := fieldsOf(root.Type(), linked.Fields...)
	sent := len(out.nodes)
	link{}.write(out, root)
	for ; sent < len(out.nodes); sent++ {
		out.length(out.origins[out.nodes[sent].UnsafePointer()])
		for at, position := range fields {
			field := out.nodes[sent].Elem().Field(position)
			linked.codecOf(at, field).write(out, field)
		}
	}
}

func (linked Linked) codecOf(at int, field reflect.Value) Codec {
	if at < len(linked.Values) {
		return linked.Values[at]
	}
	if field.Kind() == reflect.Slice {
		return Slice{Item: link{}}
	}
	return link{}
}

// A link is the number of a node, whose record comes later.
type link struct{}

func (link) read(in *reader, into reflect.Value) {
	number := in.length()
	if number > len(in.nodes) {
		in.nodes = append(in.nodes, reflect.New(into.Type().Elem()))
	}
	if number > 0 {
		into.Set(in.nodes[number-1])
	}
}

func (link) write(out *writer, node reflect.Value) {
	require(node, "a node", reflect.Pointer)
	if !node.IsNil() && out.numbers[node.UnsafePointer()] == 0 {
		out.nodes = append(out.nodes, node)
		out.numbers[node.UnsafePointer()] = len(out.nodes)
	}
	out.length(out.numbers[node.UnsafePointer()])
}

// NestedInteger is an integer, or a list of more. Its zero value is an empty list.
type NestedInteger struct {
	isInteger bool
	integer   int
	list      []*NestedInteger
}

func (nested NestedInteger) IsInteger() bool { return nested.isInteger }

func (nested NestedInteger) GetInteger() int { return nested.integer }

func (nested NestedInteger) GetList() []*NestedInteger { return nested.list }

func (nested *NestedInteger) SetInteger(value int) {
	*nested = NestedInteger{isInteger: true, integer: value}
}

func (nested *NestedInteger) Add(item NestedInteger) {
	nested.isInteger = false
	nested.list = append(nested.list, &item)
}

// Nested is the codec of a *NestedInteger. A byte says whether it is a list.
type Nested struct{}

func (codec Nested) read(in *reader, into reflect.Value) {
	nested := &NestedInteger{isInteger: in.take(1)[0] == 0}
	if nested.isInteger {
		int32Codec.read(in, reflect.ValueOf(&nested.integer).Elem())
	} else {
		Slice{Item: codec}.read(in, reflect.ValueOf(&nested.list).Elem())
	}
	into.Set(reflect.ValueOf(nested))
}

func (codec Nested) write(out *writer, value reflect.Value) {
	nested, _ := value.Interface().(*NestedInteger)
	if nested == nil {
		complain("returned nil or another type where a *NestedInteger is due")
	}

	out.flag(!nested.isInteger)
	if nested.isInteger {
		int32Codec.write(out, reflect.ValueOf(nested.integer))
	} else {
		Slice{Item: codec}.write(out, reflect.ValueOf(nested.list))
	}
}
