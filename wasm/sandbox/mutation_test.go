package sandbox_test

// These parsers are reached only through JavaScript. A process for each input would leave Go's fuzzer a few
// hundred of them a minute, so one process takes many seeded mutations instead.

import (
	"encoding/hex"
	"flag"
	"fmt"
	"testing"

	"nodeglass/wasm/sandbox"
)

var mutationCount = flag.Int("mutations", 100, "how many inputs each mutation test tries")

// mutate runs a script for each input, which it has as `bytes` and as `text`. It must not throw.
// `attempt` gives undefined for a call that does.
func mutate(t *testing.T, script string, seeds ...string) {
	const driver = `const [count, ...rest] = process.argv.slice(2), seeds = rest.map((hex) => Buffer.from(hex, 'hex'));
		const attempt = (call) => { try { return call() } catch {} }, same = require('assert').strictEqual;
		let state = 1;
		const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
		const piece = (seed = seeds[below(seeds.length)]) => seed.subarray(below(seed.length)).subarray(0, below(6));
		for (let i = 0; i < count; i++) {
			let bytes = seeds[i % seeds.length];
			for (let edits = i < seeds.length ? 0 : 1 + below(4); edits > 0; edits--) {
				const at = below(bytes.length + 1), inserted = below(2) ? piece() : Buffer.of(below(256));
				bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + below(3))]);
			}
			require('fs').writeFileSync('input', bytes);
			check(bytes, String(bytes));
		}`
	box := newSandbox(t, sandbox.Options{}, files{"app.js": driver + "\nfunction check(bytes, text) {" + script + "}"})
	command := fmt.Sprint("node --no-warnings app.js ", *mutationCount)
	for _, seed := range seeds {
		command += " " + hex.EncodeToString([]byte(seed))
	}
	if output, code := run(box, command); code != 0 || output != "" {
		input, _ := run(box, "cat input")
		t.Errorf("%q gave %d:\n%s", input, code, output)
	}
}

func TestMutatedQueryStrings(t *testing.T) {
	mutate(t, `const { parse, stringify, unescape, unescapeBuffer } = require('querystring');
		const written = stringify(parse(text));
		same(stringify(parse(written)), written);
		parse(text, text.slice(0, 2), text.slice(-1), { maxKeys: bytes[0] }), unescape(text), unescapeBuffer(text, true);
		const params = String(new URLSearchParams(text));
		same(String(new URLSearchParams(params)), params);`,
		"a=1&a=%e2%82%ac+%zz&&=&__proto__&é=%ed%a0%80%", "&😀=%F0%9F")
}

func TestMutatedSerializations(t *testing.T) {
	mutate(t, `const { serialize, deserialize } = require('v8');
		const value = attempt(() => deserialize(Buffer.concat([Buffer.of(0xff, 15), bytes])));
		attempt(() => structuredClone(deserialize(serialize(value))));`,
		"o\"\x01aA\x03I\x02-^\x00$\x00\x03S\x01b;Z\x10\x01\x00\x00\x00\x00\x00\x00\x00'T,\x01:\x02{\x02",
		"A\x03B\x04abcdVw\x00\x04\x00~\x02\x08abV?\x00\x02\x03\\\x01\x02ab$\x00\x03",
		"a\x09U\x01rTm\"\x01mcR\"\x02a+\x03sc\x02a\x00.I\x04D\x00\x00\x00\x00\x00\x00\xf0\x7fI\x06s\"\x00@\x03\x09")
}

func TestMutatedEncodings(t *testing.T) {
	mutate(t, `const { StringDecoder } = require('string_decoder');
		const cut = bytes[0] % (bytes.length + 1) || 0, [head, tail] = [bytes.subarray(0, cut), bytes.subarray(cut)];
		for (const encoding of ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex']) {
			const decoded = bytes.toString(encoding), decoder = new StringDecoder(encoding);
			same(Buffer.from(decoded, encoding).toString(encoding), decoded);
			const pieces = decoder.write(head) + decoder.end(tail);
			if (encoding !== 'utf16le') same(pieces, decoded);
			for (const source of [text, bytes.toString('utf16le')]) {
				Buffer.from(source, encoding), Buffer.byteLength(source, encoding), Buffer.alloc(cut).write(source, encoding);
				bytes.indexOf(source.slice(-2), cut, encoding), bytes.lastIndexOf(source.slice(0, 1), -cut, encoding);
				attempt(() => Buffer.alloc(5).fill(source, encoding));
			}
			attempt(() => require('buffer').transcode(bytes, encoding, 'utf16le'));
		}
		for (const label of ['utf-8', 'utf-16be']) {
			const decoder = new TextDecoder(label);
			same(decoder.decode(head, { stream: true }) + decoder.decode(tail), new TextDecoder(label).decode(bytes));
		}
		attempt(() => atob(text)), new TextEncoder().encodeInto(text, head);`,
		"\x03é😀\xed\xa0\x80\xf0\x9f", "YW Jj-_+/=Q==", "00fFg1", "\xef\xbb\xbf\x3d\xd8\x00")
}

func TestMutatedPathsAndTerminalText(t *testing.T) {
	mutate(t, `const { posix, win32 } = require('path'), [a, b = ''] = text.split('|');
		for (const path of [posix, win32]) {
			path.format(path.parse(a)), path.relative(a, b), path.join(a, b), path.basename(a, b), path.toNamespacedPath(a);
		}
		same(posix.normalize(posix.normalize(a)), posix.normalize(a));
		const url = require('url'), util = require('util');
		for (const windows of [true, false]) attempt(() => url.fileURLToPath(url.pathToFileURL(a, { windows }), { windows }));
		util.stripVTControlCharacters(text), util.format(a, b, 1), util.inspect(text.split('|'));`,
		`\\?\UNC\a\..\b.c|C:..\é`, "/a/./b//../.c.|.c.", "\x1b[1;31m%s%o%\x1b]8;;x\x07👩‍👩|%d")
}

func TestMutatedCompressedData(t *testing.T) {
	mutate(t, `const zlib = require('zlib');
		for (const format of ['gunzip', 'inflate', 'inflateRaw', 'unzip', 'brotliDecompress', 'zstdDecompress']) {
			attempt(() => zlib[format + 'Sync'](bytes, { maxOutputLength: 1 << 16 }));
		}`,
		"\x1f\x8b\x08\x1e\x00\x00\x00\x00\x00\x03\x01\x00xn\x00c\x00\x00\x00K\x04\x00C\xbe\xb7\xe8\x01\x00\x00\x00",
		"x\x9cK\x04\x00\x00b\x00b", "\x28\xb5\x2f\xfd\x20\x01\x09\x00\x00a", "\x0b\x00\x80a\x03")
}
