"""Kith as a server, which answers over one HTTP connection on loopback."""

import json
import os
import subprocess
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from peers.adhoc import EngineError, Parameters
from peers.adhoc.creation import CONSTRAINTS, statements
from peers.adhoc.process import LOAD_LIMIT_SECONDS, Engine, Setup
from peers.adhoc.schema import EDGES, NODES
from peers.answers import Rows
from peers.measure import CALL_LIMIT_SECONDS, one_line


class Kith(Engine):
    """Serves a database that `kith import` made."""

    def __init__(self, setup: Setup, command: Path) -> None:
        super().__init__(setup)
        self.command = command
        self.server: subprocess.Popen[bytes] | None = None
        self.http: HTTPConnection | None = None

    def load(self) -> None:
        files = [f"--nodes={label}={label}.csv" for label in NODES]
        files += [f"--edges={kind}={a},{b},{kind}.csv" for kind, (a, b, _) in EDGES.items()]
        self._run("import", self.setup.database, *files)

    def call(self, text: str, parameters: Parameters) -> tuple[float, Rows]:
        server, http = (self.server, self.http) if self.server and self.http else self._start()
        try:
            start = time.perf_counter()
            body = json.dumps({"query": text, "parameters": parameters}).encode()
            http.request("POST", "/v1/cypher", body, {"Content-Type": "application/json"})
            self.await_reply(http.sock, server.pid, CALL_LIMIT_SECONDS + 5)
            reply = json.loads(http.getresponse().read())
            seconds = time.perf_counter() - start
        except (OSError, HTTPException) as error:
            self.stop()
            raise EngineError(f"crashed: {error}") from error
        self.sample_memory(server.pid)
        if "code" in reply:
            late = reply["code"] == "TIMEOUT"
            raise EngineError("timeout" if late else f"refused: {one_line(reply['message'])}")
        return seconds, [[row[column] for column in reply["columns"]] for row in reply["rows"]]

    def stop(self) -> None:
        if self.http:
            self.http.close()
        if self.server:
            self.server.kill()
            self.server.communicate()
        self.server = self.http = None

    def _start(self) -> tuple[subprocess.Popen[bytes], HTTPConnection]:
        # The server enforces the time limit itself, so a slow query does not cost it its warm-up.
        settings = self.setup.database.with_suffix(".yaml")
        settings.write_text(f"host: 127.0.0.1\nlimits:\n  queryTime: {CALL_LIMIT_SECONDS}s\n")
        flags = (f"--config={settings}", "--port=0", "--bolt-port=off")
        self.server = server = self._launch("serve", self.setup.database, *flags)
        self.await_reply(server.stdout, server.pid, LOAD_LIMIT_SECONDS)
        for line in server.stdout or ():
            if line.startswith(b"Serving"):
                port = urlsplit(line.split()[-1]).port
                self.http = HTTPConnection("127.0.0.1", port, CALL_LIMIT_SECONDS)
                return server, self.http
        self.stop()
        raise EngineError("crashed: the server did not start")

    def _run(self, *arguments: object) -> None:
        with self._launch(*arguments) as process:
            process.communicate()
        if process.returncode:
            raise EngineError(f"crashed: kith {arguments[0]} ended with {process.returncode}")

    def _launch(self, *arguments: object) -> subprocess.Popen[bytes]:
        java = f"-Xmx{self.setup.pool_bytes} -XX:ActiveProcessorCount={self.setup.threads}"
        return subprocess.Popen(
            [self.command, *map(str, arguments)],
            cwd=self.setup.data,
            stdout=subprocess.PIPE,
            env={**os.environ, "KITH_OPTS": f"{java} {os.environ.get('KITH_OPTS', '')}"},
        )


class CreatedKith(Kith):
    """Serves a database that began empty, and got all that it holds through Cypher."""

    def load(self) -> None:
        self._run("cypher", self.setup.database, ";\n".join(CONSTRAINTS))
        for text, parameters in statements(self.setup.data):
            self.call(text, parameters)
        if self.server:  # a clean stop, so that the queries meet a new JVM, as after an import
            self.server.terminate()
            self.server.wait()
        self.stop()
