"""The server and the loader, through the adapter that needs no framework."""

import pytest

from gatecrash.adapters.server import MOST_IDLE_CALLS

COUNTERS = """
    def sync(text, session):
        session["heard"] = session.get("heard", "") + text
        return session["heard"]

    async def coroutine(message, history):
        return "".join(one["content"] for one in history if one["role"] == "user") + message

    def like_the_sample(session, request, /):
        return {"reply": sync(request["text"], session)}

    class Class:
        heard = ""
        async def __call__(self, text):
            self.heard += text
            return self.heard

    def factory():
        return Class()

    async def async_factory(session_id):
        assert session_id in "12"
        return Class()
"""


@pytest.mark.parametrize(
    "name", ["sync", "coroutine", "like_the_sample", "Class", "factory", "async_factory"]
)
def test_each_call_has_its_own_state_until_its_last_turn(serve, name):
    bot = serve(f"bot:{name}", COUNTERS)
    turns = [("1", "a", False), ("2", "x", False), ("1", "b", True), ("1", "c", False)]
    replies = [bot.say(call, text, last=last)["reply"] for call, text, last in turns]
    assert replies == ["a", "x", "ab", "c"]
    assert bot.finish() == (0, "")


def test_a_function_gets_the_signals_and_stubs_that_it_names(serve):
    source = """
        def answer(text, session_id, stubs, *, speaker, confidence, over_agent, turn_id, other=7):
            return {"reply": text, "state": "confirm", "got": dict(locals())}
    """
    bot = serve("bot:answer", source, stubs={"book": None, "pay": "paid"})
    always = {"text": "a", "session_id": "1", "other": 7}
    always["stubs"] = {"book": {"ok": True}, "pay": "paid"}
    absent = {"speaker": "caller", "confidence": None, "over_agent": False, "turn_id": None}
    given = {"speaker": "other", "confidence": 0.2, "over_agent": True, "turn_id": "t"}
    assert bot.say("1", "a")["got"] == always | absent
    reply = bot.say("1", "a", **given)
    assert (reply["got"], reply["state"]) == (always | given, "confirm")


@pytest.mark.parametrize("name", ["sync", "coroutine"])
def test_sixteen_calls_run_at_once(serve, name):
    source = """
        import asyncio, threading
        everyone, arrived = threading.Barrier(16, timeout=20), []

        def sync(text):
            everyone.wait()
            return text

        async def coroutine(text):
            arrived.append(text)
            while len(arrived) < 16:
                await asyncio.sleep(0.01)
            return text
    """
    bot = serve(f"bot:{name}", source)
    for call in map(str, range(16)):
        bot.send(call, call)
    replies = [bot.receive() for _ in range(16)]
    assert {(one["session_id"], one["reply"]) for one in replies} == {
        (str(call), str(call)) for call in range(16)
    }


def test_a_slow_call_is_overtaken_and_its_own_turns_keep_their_order(serve):
    source = """
        import threading
        released = threading.Event()

        def answer(text):
            if text == "release":
                released.set()
            if text == "wait":
                released.wait()
            return text
    """
    bot = serve("bot:answer", source)
    bot.send("1", "wait")
    bot.send("1", "then")
    assert bot.say("2", "quick")["reply"] == "quick"
    bot.send("2", "release")
    replies = [bot.receive() for _ in range(3)]
    assert [one["reply"] for one in replies if one["session_id"] == "1"] == ["wait", "then"]


def test_calls_that_end_or_are_abandoned_are_freed(serve):
    source = """
        import gc, weakref
        alive = weakref.WeakSet()

        class Bot:
            def __init__(self):
                alive.add(self)
            def __call__(self, text):
                return str(text and gc.collect() * 0 + len(alive))
    """
    bot = serve("bot:Bot", source)
    for call in range(50):
        bot.say(f"ended {call}", "", last=True)
    assert int(bot.say("counter", "count")["reply"]) <= 2
    for call in range(MOST_IDLE_CALLS + 100):
        bot.say(f"abandoned {call}", "")
    assert int(bot.say("counter", "count")["reply"]) <= MOST_IDLE_CALLS + 2


@pytest.mark.parametrize(
    ("code", "headline"),
    [
        ("{}['idle']", "KeyError: 'idle'\nTraceback"),
        ("__import__('sys').exit(4)", "SystemExit: 4"),
        ("next(iter([]))", "RuntimeError"),
        ("7", "AdapterError: the function returned an object of type int"),
        ("{'text': 'hi'}", "AdapterError: the function returned an object of type dict"),
    ],
)
def test_an_exception_ends_only_its_own_call(serve, code, headline):
    bot = serve("bot:answer", f"def answer(text): return {code} if text == 'break' else text")
    assert bot.say("1", "break")["error"].startswith(headline)
    assert bot.say("2", "fine") == {"reply": "fine", "tool_calls": []}


def test_nothing_but_replies_reaches_the_pipe(serve):
    source = """
        import os, subprocess, sys
        print("importing")

        def answer(text):
            print("printed")
            print("original", file=sys.__stdout__, flush=True)
            os.write(1, b"descriptor\\n")
            subprocess.run("echo child; cat", shell=True)
            return text + sys.stdin.read()
    """
    bot = serve("bot:answer", source)
    assert bot.say("1", "hi")["reply"] == "hi"
    assert bot.finish() == (0, "importing\nprinted\noriginal\ndescriptor\nchild\n")


def test_any_argument_can_be_reported(serve):
    source = """
        import dataclasses, datetime, decimal, enum
        Size = enum.Enum("Size", {"LARGE": "large"})
        Guest = dataclasses.make_dataclass("Guest", ["name"])
        cycle = []
        cycle.append(cycle)

        def answer(text):
            args = {"day": datetime.date(2026, 11, 6), "fee": decimal.Decimal("1.50"), 3: float("nan")}
            args |= {"size": Size.LARGE, "guests": (Guest("Zoë"),)}
            return {"reply": "\\ud800", "tool_calls": [{"tool": "t", "args": args, "result": cycle}]}
    """
    reply = serve("bot:answer", source).say("1", "hi")
    assert reply["reply"] == "?"
    assert reply["tool_calls"][0]["args"] == {
        "day": "2026-11-06",
        "fee": "1.50",
        "3": "nan",
        "size": "large",
        "guests": [{"name": "Zoë"}],
    }


def test_a_result_that_cannot_be_printed_is_reported_by_its_type(serve):
    source = """
        class Row:
            def __repr__(self):
                raise RuntimeError("detached")

        def answer(text):
            return {"reply": "Booked.", "tool_calls": [{"tool": "book", "result": Row()}]}
    """
    bot = serve("bot:answer", source)
    bot.send("1", "yes")
    bot.process.stdin.close()
    assert bot.receive()["tool_calls"] == [{"tool": "book", "result": "<Row>"}]


def test_a_line_that_is_no_request_gets_an_error(serve):
    bot = serve("bot:sync", COUNTERS)
    bot.process.stdin.write(b'\xff\n\n[]\n{"text": "hi"}\n')
    bot.send("1", "hi")
    assert ["error" in bot.receive() for _ in range(4)] == [True, True, True, False]


@pytest.mark.parametrize(
    ("target", "stubs", "message"),
    [
        ("bot.py", "{}", "write `bot.py` as module:name"),
        ("absent:name", "{}", "No module named 'absent'"),
        ("bot:absent", "{}", "bot.py has no `absent`"),
        ("bot:number", "{}", "gives an object of type int"),
        ("bot:needy", "{}", "nothing can be passed as `database`"),
        ("bot:entrypoint", "{}", "an entry point needs a room"),
        ("bot:fine", "[]", "write GATECRASH_STUBS like"),
    ],
)
def test_a_name_that_cannot_be_served_says_what_to_change(serve, target, stubs, message):
    source = """
        number = 7
        def fine(text): ...
        def needy(text, database): ...
        async def entrypoint(ctx: "JobContext"): ...
    """
    code, errors = serve(target, source, env={"GATECRASH_STUBS": stubs}).finish()
    assert code == 1
    assert message in errors.splitlines()[-1]
