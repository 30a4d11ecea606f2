"""An editor, as a language server meets it. It shares no code with the server, and counts in UTF-16 by itself."""

import json
import re
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from urllib.parse import unquote

from support.courses import environment

PATIENCE = 60  # seconds, after which a test fails
CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
    "notebookDocument": {"synchronization": {}},
}


def offset_of(text, position):
    lines = re.findall(r"[^\n]*\n|[^\n]*$", text)
    before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
    return len("".join(lines[: position["line"]])) + len(before)


def position_of(text, offset):
    lines = text[:offset].split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


class Editor:
    """Files are named from the folder. A cell of a notebook is named `lab.ipynb#2`."""

    def __init__(self, folder, capabilities=CAPABILITIES, **variables):
        self.folder, self.texts, self.versions = folder, {}, {}
        self.published, self.progress, self._answers, self._inbox, self._sent = {}, [], {}, Queue(), 0
        self.process = folder.start("lsp", stdin=-1, stderr=None, encoding=None, env=environment(**variables))
        Thread(target=self._read, daemon=True).start()
        folders = [{"uri": folder.root.as_uri(), "name": "course"}]
        self.ask("initialize", processId=None, rootUri=None, workspaceFolders=folders, capabilities=capabilities)
        self.tell("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(BrokenPipeError):
            self.process.stdin.close()
        self.process.wait(PATIENCE)

    def uri(self, name):
        file, _, cell = name.partition("#")
        uri = (self.folder.root / file).as_uri()
        return f"{uri.replace('file:', 'cell:')}#{cell}" if cell else uri

    def name(self, uri):
        return unquote(uri.replace("cell:", "file:")).removeprefix(unquote(self.folder.root.as_uri()) + "/")

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder.root / name).read_bytes().decode("utf-8-sig")

    def at(self, name, where):
        return self.text(name)[offset_of(self.text(name), where["start"]) : offset_of(self.text(name), where["end"])]

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        document = {"uri": self.uri(name), "languageId": "quarto", "version": 1, "text": self.texts[name]}
        self.tell("textDocument/didOpen", textDocument=document)

    def type(self, name, text):
        self.texts[name], self.versions[name] = text, self.versions[name] + 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def save(self, name):
        (self.folder.root / name).write_bytes(self.texts[name].encode())
        self.tell("textDocument/didSave", textDocument={"uri": self.uri(name)})

    def close(self, name):
        del self.texts[name], self.versions[name]
        self.tell("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def notice(self, name):
        self.tell("workspace/didChangeWatchedFiles", changes=[{"uri": self.uri(name), "type": 2}])

    def problems(self, name, until=lambda found: True):
        """Those of the text as it now stands, once they are as `until` wants them."""

        def are_there():
            news = self.published.get(name)
            return news and news.get("version") == self.versions.get(name) and until(news["diagnostics"])

        self.wait_for(are_there)
        return self.published[name]["diagnostics"]

    def underlined(self, name, expected):
        """Waits until exactly these kinds and texts are underlined."""
        return self.problems(name, lambda found: [(d["code"], self.at(name, d["range"])) for d in found] == expected)

    def ask_at(self, method, name, before, **more):
        """With the cursor just after the first `before`."""
        position = position_of(self.text(name), self.text(name).index(before) + len(before))
        where = {"range": {"start": position, "end": position}} if method == "codeAction" else {"position": position}
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, **where, **more)

    def fixes(self, name, before, **context):
        actions = self.ask_at("codeAction", name, before, context={"diagnostics": [], **context})
        return {action["title"]: action for action in actions}

    def applied(self, action):
        """The texts that the action would leave."""
        texts = {}
        for uri, edits in action["edit"]["changes"].items():
            text = old = self.text(self.name(uri))
            spans = [(*(offset_of(old, each["range"][end]) for end in ("start", "end")), each) for each in edits]
            for start, end, edit in sorted(spans, key=lambda span: -span[0]):
                text = text[:start] + edit["newText"] + text[end:]
            texts[self.name(uri)] = text
        return texts

    def shown(self, location):
        name = self.name(location["uri"])
        return name, self.at(name, location["range"])

    def tell(self, method, **params):
        self._write(method=method, params=params)

    def ask(self, method, **params):
        self._sent = number = self._sent + 1
        self._write(id=number, method=method, **({"params": params} if params else {}))
        self.wait_for(lambda: number in self._answers)
        assert "error" not in self._answers[number], self._answers[number]
        return self._answers.pop(number)["result"]

    def wait_for(self, condition):
        while not condition():
            try:
                message = self._inbox.get(timeout=PATIENCE)
            except Empty:
                raise AssertionError(f"the server says no more than {self.published}") from None
            assert isinstance(message, dict), f"this is not the protocol: {message!r}"
            assert message.get("method") != "window/showMessage", message
            if "method" not in message:
                self._answers[message["id"]] = message
            elif "id" in message:
                self._write(id=message["id"], result=None)
            elif message["method"] == "$/progress":
                self.progress.append(message["params"])
            else:
                self.published[self.name(message["params"]["uri"])] = message["params"]

    def _write(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _read(self):
        with self.process.stdout as stream:
            while length := re.fullmatch(rb"Content-Length: (\d+)\r\n", line := stream.readline()):
                while stream.readline().strip():
                    pass
                self._inbox.put(json.loads(stream.read(int(length[1]))))
            self._inbox.put(line)
