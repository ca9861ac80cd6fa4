"""As much of the Hub's HTTP interface as uploading and loading a model needs, on loopback."""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def reply(self, body, status=200, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def commit_of(self, repo):
        return hashlib.sha1(repr(sorted(self.server.repos[repo].items())).encode()).hexdigest()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if self.path == "/api/validate-yaml" and "license: no-such" in json.loads(body)["content"]:
            return self.reply({"errors": [{"message": "license must be one of ..."}]}, 400)
        if self.path == "/api/repos/create":
            if self.headers["Authorization"] == "Bearer hf_expired":
                return self.reply({"error": "Invalid username or password."}, 401)
            request = json.loads(body)
            repo = f"{request['organization']}/{request['name']}"
            if repo not in self.server.repos and (request.get("private") or request.get("visibility") == "private"):
                self.server.private.add(repo)
            self.server.repos.setdefault(repo, {})
            return self.reply({"url": f"{self.server.url}/{repo}"})
        if "/preupload/" in self.path:
            files = json.loads(body)["files"]
            return self.reply({"files": [{**file, "uploadMode": "regular", "shouldIgnore": False} for file in files]})
        if match := re.match(r"/api/models/(.+)/branch/(\w+)", self.path):
            self.server.branches.setdefault(match.groups(), dict(self.server.repos[match[1]]))
        if match := re.match(r"/api/models/(.+)/commit/(\w+)", self.path):
            files = self.server.repos[match[1]] if match[2] == "main" else self.server.branches[match.groups()]
            for line in map(json.loads, body.splitlines()):
                if line["key"] == "file":
                    files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
            commit = self.commit_of(match[1])
            return self.reply({"commitUrl": f"{self.server.url}/{match[1]}/commit/{commit}", "commitOid": commit})
        return self.reply({})

    def do_GET(self):
        match = re.match(r"(/api/models)?/([^/]+/[^/]+)(?:/(\w+)/[^/]+/?(.*))?", unquote(urlsplit(self.path).path))
        if not match or match[2] not in self.server.repos:
            return self.reply({}, 404, X_Error_Code="RepoNotFound")
        _, repo, action, name = match.groups()
        files, commit = self.server.repos[repo], self.commit_of(repo)
        if action == "tree":
            listed = [path for path in files if path.startswith(name)]
            return self.reply(
                [{"type": "file", "path": path, "size": len(files[path]), "oid": commit} for path in listed]
            )
        if action != "resolve":
            siblings = [{"rfilename": path} for path in files]
            return self.reply({"id": repo, "sha": commit, "siblings": siblings, "private": repo in self.server.private})
        if name not in files:
            return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)
        return self.reply(files[name], ETag=f'"{hashlib.sha1(files[name]).hexdigest()}"', X_Repo_Commit=commit)

    do_HEAD = do_GET


@contextmanager
def serve():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.repos, server.private, server.url = {}, set(), f"http://127.0.0.1:{server.server_port}"
        server.branches = {}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
