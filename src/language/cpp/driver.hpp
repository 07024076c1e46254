// Values to and from the wire. Each type of a signature is a struct here that can `take` a value
// into, and `give` one from, the variant's type.
#ifndef GAVEL_DRIVER_HPP
#define GAVEL_DRIVER_HPP

#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "worker.hpp"

namespace __gavel {

template <class Sent>
struct Integer {
    template <class T>
    static void take(Reader& in, T& value) {
        value = in.number<Sent>();
    }

    template <class T>
    static void give(Writer& out, const T& value) {
        static_assert(std::numeric_limits<T>::is_integer && !std::is_same_v<T, bool> && !std::is_same_v<T, char>);
        Sent sent = static_cast<Sent>(value);
        if (static_cast<T>(sent) != value || (sent < Sent(0)) != (value < T(0))) {
            out.complain("returned %lld, which does not fit the signature's %lld-bit integer", value, 8 * sizeof sent);
        }
        out.number(sent);
    }
};

using i8 = Integer<std::int8_t>;
using i16 = Integer<std::int16_t>;
using i32 = Integer<std::int32_t>;
using i64 = Integer<std::int64_t>;
using i128 = Integer<__int128>;
using u8 = Integer<std::uint8_t>;
using u16 = Integer<std::uint16_t>;
using u32 = Integer<std::uint32_t>;
using u64 = Integer<std::uint64_t>;
using u128 = Integer<unsigned __int128>;

struct Unit {};

struct Bool {
    static void take(Reader& in, bool& value) { value = in.number<char>(); }

    template <class T>
    static void give(Writer& out, const T& value) {
        static_assert(!std::is_arithmetic_v<T> || std::is_same_v<T, bool>);
        out.number<char>(static_cast<bool>(value));
    }
};

struct Float {
    template <class T>
    static void take(Reader& in, T& value) {
        value = in.number<double>();
    }

    template <class T>
    static void give(Writer& out, const T& value) {
        static_assert(std::is_floating_point_v<T>);
        out.number<double>(value);
    }
};

struct Char {
    static void take(Reader& in, char& value) {
        std::uint32_t code = in.number<std::uint32_t>();
        if (code > 255) refuse("the input has a character that a C++ char cannot hold");
        value = static_cast<char>(code);
    }

    template <class T>
    static void give(Writer& out, const T& value) {
        static_assert(std::is_same_v<T, char>);
        out.number<std::uint32_t>(static_cast<unsigned char>(value));
    }
};

struct String {
    static void take(Reader& in, std::string& value) {
        std::size_t size = in.length();
        value.assign(in.at, size);
        in.at += size;
    }

    static void give(Writer& out, std::string_view value) {
        out.length(value.size());
        out.add(value.data(), value.size());
    }
};

template <class Item>
struct Vec {
    template <class T>
    static void take(Reader& in, std::vector<T>& items) {
        items = std::vector<T>(in.length());
        for (auto&& item : items) {
            T value{};
            Item::take(in, value);
            item = std::move(value);
        }
    }

    template <class T>
    static void give(Writer& out, const std::vector<T>& items) {
        give_prefix(out, items, items.size());
    }

    template <class T>
    static void give_prefix(Writer& out, const std::vector<T>& items, long long k) {
        if (k < 0 || static_cast<std::size_t>(k) > items.size()) {
            return out.complain("returned k = %lld for a list of length %lld", k, items.size());
        }
        out.length(k);
        for (long long i = 0; i < k; i++) Item::give(out, static_cast<const T&>(items[i]));
    }
};

struct List {
    template <class Node>
    static void take(Reader& in, Node*& head) {
        Node** end = &head;
        for (std::size_t left = in.length(); left > 0; left--) {
            *end = new Node(in.number<std::int32_t>());
            end = &(*end)->next;
        }
        *end = nullptr;
    }

    template <class Node>
    static void give(Writer& out, Node* head) {
        std::size_t length = 0;
        for (Node *node = head, *slow = head; node; node = node->next) {
            if (length++ % 2) slow = slow->next;
            if (node->next == slow) return out.complain("returned a list with a cycle");
        }
        out.length(length);
        for (Node* node = head; node; node = node->next) i32::give(out, node->val);
    }
};

struct Tree {
    static constexpr std::int64_t NO_NODE = INT64_MIN;

    template <class Node>
    static void take(Reader& in, Node*& root) {
        root = nullptr;
        std::vector<Node**> slots{&root};
        for (std::size_t at = 0, count = in.length(); at < count; at++) {
            std::int64_t val = in.number<std::int64_t>();
            if (val == NO_NODE) continue;
            Node* node = *slots[at] = new Node(static_cast<int>(val));
            node->left = node->right = nullptr;
            slots.push_back(&node->left);
            slots.push_back(&node->right);
        }
    }

    // Whether a node is its own descendant. Subtrees that are merely shared are fine.
    template <class Node>
    static bool has_cycle(Node* root) {
        std::unordered_map<const void*, bool> on_path;
        std::vector<std::pair<Node*, bool>> stack{{root, true}};
        while (!stack.empty()) {
            auto [node, entering] = stack.back();
            stack.pop_back();
            if (!node) continue;
            auto [seen, is_new] = on_path.emplace(node, true);
            if (!entering) {
                seen->second = false;
            } else if (is_new) {
                stack.insert(stack.end(), {{node, false}, {node->left, true}, {node->right, true}});
            } else if (seen->second) {
                return true;
            }
        }
        return false;
    }

    template <class Node>
    static void give(Writer& out, Node* root) {
        if (has_cycle(root)) return out.complain("returned a tree with a cycle");
        std::vector<Node*> slots{root};
        for (std::size_t at = 0; at < slots.size(); at++) {
            if (Node* node = slots[at]) slots.insert(slots.end(), {node->left, node->right});
        }
        while (!slots.empty() && !slots.back()) slots.pop_back();
        out.length(slots.size());
        for (Node* node : slots) out.number<std::int64_t>(node ? node->val : NO_NODE);
    }
};

// A class problem's calls: which method each is, and for each method its arguments in turn.
using Order = std::vector<std::size_t>;

template <class Arguments>
struct Queue {
    std::vector<Arguments> all;
    std::size_t used = 0;

    void gavel_read(Reader& in) { all.emplace_back().gavel_read(in); }
    Arguments& gavel_pop() { return all[used++]; }
};

template <class Case>
void answer(Reader in, Writer& out) {
    Case one;
    one.gavel_read(in);
    release_input();
    one.gavel_write(out, one.gavel_call());
}

// A call that the optimiser can neither see into nor drop. Its result is freed only later.
template <class Case>
struct Slot {
    Case input;
    std::optional<decltype(std::declval<Case&>().gavel_call())> output;

    static void call(Slot& slot) { slot.output.emplace(slot.input.gavel_call()); }
    static void skip(Slot&) {}
};

template <class Case>
std::uint64_t time_calls(const std::vector<Reader>& inputs, bool floor) {
    std::vector<Slot<Case>> slots(inputs.size());
    for (std::size_t at = 0; at < inputs.size(); at++) {
        Reader in = inputs[at];
        slots[at].input.gavel_read(in);
    }
    void (*volatile hidden)(Slot<Case>&) = floor ? Slot<Case>::skip : Slot<Case>::call;
    void (*call)(Slot<Case>&) = hidden;
    std::uint64_t start = nanoseconds();
    for (Slot<Case>& slot : slots) call(slot);
    return nanoseconds() - start;
}

template <class Case>
void weigh_call(Reader in) {
    Slot<Case> slot;
    slot.input.gavel_read(in);
    void (*volatile call)(Slot<Case>&) = Slot<Case>::call;
    heap_use.counting = true;
    call(slot);
    heap_use.counting = false;
}

template <class Case>
Entry plain_entry() {
    return {answer<Case>, nullptr, nullptr};
}

template <class Case>
Entry measured_entry() {
    return {answer<Case>, time_calls<Case>, weigh_call<Case>};
}

}  // namespace __gavel

#endif
