"""The ways to call a solution on one input. src/model/harness/plan.rs says what each is to do."""

from __future__ import annotations

from typing import Any

import gavel_nodes
from gavel_wire import LENGTH, Invalid, Reader


class Hidden:
    """What the hidden functions work with."""

    def __init__(self) -> None:
        self.secrets: dict[str, Any] = {}
        self.calls = 0
        # It is kept, so that a solution gains nothing by catching it.
        self.failure: IndexError | None = None

    def item(self, items: list[Any], index: int) -> Any:
        if not 0 <= index < len(items):
            self.failure = IndexError(
                f"a hidden function was asked about index {index} of {len(items)} items"
            )
            raise self.failure
        return items[index]


HIDDEN = Hidden()


class Function:
    def __init__(self, plan: dict[str, Any], namespace: dict[str, Any]) -> None:
        self.names = [method["name"] for method in plan["methods"]]
        self.inputs = [gavel_nodes.codec(ty, namespace) for ty in plan["inputs"]]
        self.result = gavel_nodes.codec(plan["result"], namespace)
        self.sent_back, self.detail, self.secrets = plan["sent_back"], plan["detail"], plan["secrets"]
        self.argument_count = plan["arguments"]
        self.is_plain = self.secrets is None and self.argument_count == len(self.inputs)
        self.is_bare = plan["owner"] is None
        self.target = namespace[plan["owner"] or self.names[0]]

    def read(self, reader: Reader) -> Any:
        gavel_nodes.TABLE.clear()
        return [codec.read(reader) for codec in self.inputs]

    def arguments(self, inputs: Any) -> Any:
        """Those of the inputs that are passed. The hidden functions get theirs."""
        if self.secrets is not None:
            HIDDEN.secrets = {name: inputs[at] for name, at in self.secrets}
            HIDDEN.calls, HIDDEN.failure = 0, None
        return inputs[: self.argument_count]

    def call(self, inputs: Any) -> Any:
        arguments = inputs if self.is_plain else self.arguments(inputs)
        if self.is_bare:
            return self.target(*arguments)
        return getattr(self.target(), self.names[0])(*arguments)

    def write(self, inputs: Any, result: Any) -> bytearray:
        if HIDDEN.failure:
            raise HIDDEN.failure

        out = bytearray()
        self.result.write(result, out)
        for at in self.sent_back:
            self.inputs[at].write(inputs[at], out)
        if self.secrets is not None:
            out += LENGTH.pack(min(HIDDEN.calls, 2**32 - 1))
        return out


class Prefix(Function):
    def write(self, inputs: Any, result: Any) -> bytearray:
        self.result.write(result, bytearray())
        changed = inputs[self.detail]
        if not 0 <= result <= len(changed):
            raise Invalid(f"returned k = {result} for a list of length {len(changed)}")

        out = bytearray()
        self.inputs[self.detail].write(changed[:result], out)
        return out


class RoundTrip(Function):
    def __init__(self, plan: dict[str, Any], namespace: dict[str, Any]) -> None:
        super().__init__(plan, namespace)
        self.code_type = plan["methods"][1]["result"]

    def call(self, inputs: Any) -> Any:
        encoder = self.target()
        code = getattr(encoder, self.names[1])(*self.arguments(inputs))
        if self.code_type == "String" and not isinstance(code, str):
            raise Invalid(f"returned a {type(code).__name__} from {self.names[1]}, where a str is due")
        return getattr(encoder if self.detail else self.target(), self.names[2])(code)


class Iterate(Function):
    def call(self, inputs: Any) -> Any:
        iterator = self.target(*self.arguments(inputs))
        take, has_more = getattr(iterator, self.names[1]), getattr(iterator, self.names[2])
        items = []
        while has_more():
            items.append(take())
        return items


class Calls(Function):
    def __init__(self, plan: dict[str, Any], namespace: dict[str, Any]) -> None:
        super().__init__(plan, namespace)
        methods = plan["methods"]
        self.params = [[gavel_nodes.codec(ty, namespace) for ty in method["params"]] for method in methods]
        self.results = [gavel_nodes.codec(method["result"], namespace) for method in methods]

    def read(self, reader: Reader) -> Any:
        numbers = (reader.length() for _ in range(reader.length()))
        return [(number, [param.read(reader) for param in self.params[number]]) for number in numbers]

    def call(self, inputs: Any) -> bytearray:
        instance = self.target(*inputs[0][1])
        out = bytearray(LENGTH.pack(len(inputs)) + LENGTH.pack(0))
        for at in range(1, len(inputs)):
            number, values = inputs[at]
            result = getattr(instance, self.names[number])(*values)
            out += LENGTH.pack(number)
            try:
                # At once, since a later call may change a list that this one returned.
                self.results[number].write(result, out)
            except Invalid as reason:
                raise Invalid(f"call {at + 1}, {self.names[number]}, {reason}") from None
        return out

    def write(self, inputs: Any, result: Any) -> bytearray:
        return bytearray(result)


BY_NAME = {"call": Function, "prefix": Prefix, "round trip": RoundTrip, "iterate": Iterate, "calls": Calls}
