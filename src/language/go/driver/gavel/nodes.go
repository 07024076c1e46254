package gavel

import (
	"math"
	"reflect"
	"unsafe"
)

// fieldsOf gives the positions of some fields in the struct that a type points to, which may be the solution's own.
func fieldsOf(pointer reflect.Type, names ...string) []int {
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		complain("returned a %v where a node is due", pointer)
	}

	positions := make([]int, len(names))
	for at, name := range names {
		field, isThere := pointer.Elem().FieldByName(name)
		if !isThere {
			complain("has a %v with no field %s", pointer.Elem(), name)
		}
		positions[at] = field.Index[0]
	}
	return positions
}

// List is a linked list.
type List struct{}

func (List) read(in *reader, into reflect.Value) {
	fields := fieldsOf(into.Type(), "Val", "Next")
	for left := in.length(); left > 0; left-- {
		into.Set(reflect.New(into.Type().Elem()))
		int32Codec.read(in, into.Elem().Field(fields[0]))
		into = into.Elem().Field(fields[1])
	}
}

func (List) write(out *writer, head reflect.Value) {
	fields := fieldsOf(head.Type(), "Val", "Next")
	next := func(node reflect.Value) reflect.Value { return node.Elem().Field(fields[1]) }

	count, slow := 0, head
	for node := head; !node.IsNil(); node = next(node) {
		if count++; count%2 == 0 {
			slow = next(slow)
		}
		if next(node).UnsafePointer() == slow.UnsafePointer() {
			complain("returned a list with a cycle")
		}
	}

	out.length(count)
	for node := head; !node.IsNil(); node = next(node) {
		int32Codec.write(out, node.Elem().Field(fields[0]))
	}
}

// Tree is a binary tree, which travels as its slots in level order.
type Tree struct{}

const noNode = math.MinInt64

func (Tree) read(in *reader, into reflect.Value) {
	fields := fieldsOf(into.Type(), "Val", "Left", "Right")
	slots := []reflect.Value{into}
	for left := in.length(); left > 0; left, slots = left-1, slots[1:] {
		if val := int64(in.word()); val != noNode {
			slots[0].Set(reflect.New(into.Type().Elem()))
			node := slots[0].Elem()
			node.Field(fields[0]).SetInt(val)
			slots = append(slots, node.Field(fields[1]), node.Field(fields[2]))
		}
	}
}

func (Tree) write(out *writer, root reflect.Value) {
	fields := fieldsOf(root.Type(), "Val", "Left", "Right")
	requireNoCycle(root, fields[1:])

	slots, count := []reflect.Value{root}, 0
	for at := 0; at < len(slots); at++ {
		if !slots[at].IsNil() {
			slots = append(slots, slots[at].Elem().Field(fields[1]), slots[at].Elem().Field(fields[2]))
			count = at + 1
		}
	}

	out.length(count)
	for _, slot := range slots[:count] {
		val := int64(noNode)
		if !slot.IsNil() {
			val = slot.Elem().Field(fields[0]).Int()
			if val != int64(int32(val)) {
				int32Codec.refuse(reflect.ValueOf(val))
			}
		}
		out.word(uint64(val))
	}
}

// requireNoCycle refuses a node that is its own descendant. Subtrees that are merely shared are fine.
func requireNoCycle(root reflect.Value, children []int) {
	type visit struct {
		node       reflect.Value
		isEntering bool
	}

	isOnPath := map[unsafe.Pointer]bool{}
	for stack := []visit{{root, true}}; len(stack) > 0; {
		last := stack[len(stack)-1]
		stack = stack[:len(stack)-1]

		onPath, isSeen := isOnPath[last.node.UnsafePointer()]
		switch {
		case !last.isEntering:
			isOnPath[last.node.UnsafePointer()] = false
		case onPath:
			complain("returned a tree with a cycle")
		case !isSeen && !last.node.IsNil():
			isOnPath[last.node.UnsafePointer()] = true
			stack = append(stack, visit{last.node, false})
			for _, child := range children {
				stack = append(stack, visit{last.node.Elem().Field(child), true})
			}
		}
	}
}
