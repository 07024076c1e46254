// Nodes that are known by their identity, and nested integers. src/model/harness/nodes.rs has the format.
#ifndef GAVEL_LINKED_HPP
#define GAVEL_LINKED_HPP

#include "driver.hpp"

namespace __gavel {

// The nodes of the last input that was read, and those of its answer so far.
struct NodeTable {
    std::vector<void*> given;
    std::unordered_map<const void*, std::size_t> origins;
    std::vector<const void*> written;
    std::unordered_map<const void*, std::size_t> numbers;
};

inline NodeTable& node_table() {
    static NodeTable table;
    return table;
}

// `Fields::each(node, visitor)` shows the visitor each field of a node, in order.
template <class Fields>
struct Linked {
    template <class Node>
    struct Taker {
        Reader& in;

        template <class Wire, class T>
        void value(T& field) {
            Wire::take(in, field);
        }

        void link(Node*& field) {
            NodeTable& table = node_table();
            std::size_t number = in.length();
            if (number > table.given.size()) {
                table.given.push_back(make());
                table.origins[table.given.back()] = number;
            }
            field = number ? static_cast<Node*>(table.given[number - 1]) : nullptr;
        }

        void links(std::vector<Node*>& field) {
            field.resize(in.length());
            for (Node*& item : field) link(item);
        }

        // The class may be the solution's own.
        static Node* make() {
            if constexpr (std::is_default_constructible_v<Node>) {
                return new Node();
            } else {
                return new Node(0);
            }
        }
    };

    template <class Node>
    struct Giver {
        Writer& out;

        template <class Wire, class T>
        void value(const T& field) {
            Wire::give(out, field);
        }

        void link(const Node* field) {
            if (!field) return out.length(0);
            NodeTable& table = node_table();
            auto [entry, is_new] = table.numbers.emplace(field, table.written.size() + 1);
            if (is_new) table.written.push_back(field);
            out.length(entry->second);
        }

        void links(const std::vector<Node*>& field) {
            out.length(field.size());
            for (const Node* item : field) link(item);
        }
    };

    template <class Node>
    static void take(Reader& in, Node*& root) {
        std::vector<void*>& given = node_table().given;
        std::size_t filled = given.size();
        Taker<Node> taker{in};
        taker.link(root);
        while (filled < given.size()) Fields::each(*static_cast<Node*>(given[filled++]), taker);
    }

    template <class Node>
    static void take(Reader& in, Node& record) {
        Node* made;
        take(in, made);
        record = *made;
    }

    template <class Node>
    static void give(Writer& out, Node* const& root) {
        NodeTable& table = node_table();
        std::size_t sent = table.written.size();
        Giver<std::remove_const_t<Node>> giver{out};
        giver.link(root);
        while (sent < table.written.size()) {
            const Node* node = static_cast<const Node*>(table.written[sent++]);
            auto origin = table.origins.find(node);
            out.length(origin == table.origins.end() ? 0 : origin->second);
            Fields::each(*node, giver);
        }
    }

    template <class Node>
    static void give(Writer& out, const Node& record) {
        give(out, &record);
    }
};

struct Nested {
    template <class T>
    static void take(Reader& in, T& nested) {
        if (!in.number<char>()) {
            nested = T(in.number<std::int32_t>());
            return;
        }
        for (std::size_t left = in.length(); left > 0; left--) {
            T item;
            take(in, item);
            nested.add(item);
        }
    }

    template <class T>
    static void give(Writer& out, const T& nested) {
        out.number<char>(!nested.isInteger());
        if (nested.isInteger()) return i32::give(out, nested.getInteger());
        Vec<Nested>::give(out, nested.getList());
    }
};

}  // namespace __gavel

#endif
