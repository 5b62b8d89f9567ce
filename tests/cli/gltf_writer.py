"""Writes small glTF files for tests."""

import base64
import json
import struct

CODES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TRIANGLE = [(0, 0, 0), (0, 0, 1), (1, 0, 0)]  # Faces up.


class Gltf:
    def __init__(self):
        self.data = b""
        self.root = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "nodes": [],
                     "meshes": [], "accessors": [], "bufferViews": [], "materials": []}

    def add(self, kind, item):
        self.root[kind].append(item)
        return len(self.root[kind]) - 1

    def view(self, rows, code, padding=0):
        packed = [struct.pack(f"<{len(row)}{code}", *row) + b"\xff" * padding for row in rows]
        data = b"".join(packed)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        if padding:
            view["byteStride"] = len(packed[0])
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def accessor(self, rows, code="f", padding=0, **keys):
        return self.add("accessors", {
            "bufferView": self.view(rows, code, padding), "componentType": CODES[code],
            "count": len(rows), "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[len(rows[0])], **keys})

    def primitive(self, positions=TRIANGLE, indices=None, code="H", material=None, **keys):
        """`positions` is a list of points, or an accessor."""
        if not isinstance(positions, int):
            positions = self.accessor(positions)
        if indices:
            keys["indices"] = self.accessor([(index,) for index in indices], code)
        if material:
            keys["material"] = self.add("materials", {"name": material})
        return {"attributes": {"POSITION": positions}, **keys}

    def mesh(self, *primitives, **keys):
        return self.add("meshes", {"primitives": list(primitives) or [self.primitive()], **keys})

    def node(self, parent=None, **keys):
        index = self.add("nodes", keys)
        if parent is None:
            self.root["scenes"][0]["nodes"].append(index)
        else:
            self.root["nodes"][parent].setdefault("children", []).append(index)
        return index

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({"buffers": [{"uri": uri, "byteLength": len(self.data)}], **self.root})

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.data)}], **self.root}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
