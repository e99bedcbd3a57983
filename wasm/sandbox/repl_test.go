package sandbox_test

import "testing"

func TestREPLOnATerminal(t *testing.T) {
	c := newConsole(t, nil)
	job := c.start(`NO_COLOR=1 NODE_REPL_HISTORY=history node`)
	for _, step := range [][2]string{
		{"", "> "},
		{"const six = await [1,\r", "| "},
		{"2].length * 3\r", "undefined\n"},
		{"console.log('spin' + 'ning'); while (true) {}\r", "spinning\n"},
		{"\x03", "Script execution was interrupted by `SIGINT`"},
		{"await new Promise(() => setImmediate(console.log, 'wait' + 'ing'))\r", "waiting\n"},
		{"\x03six * 7\r", "42\n"},
		{"\x12six *\r", "42\n"},
	} {
		job.Write([]byte(step[0]))
		c.await(step[1])
		c.take()
	}
	job.Write([]byte("\x04"))
	if code := job.Wait(); code != 0 {
		t.Errorf("Ctrl+D gave exit code %d", code)
	}
	c.take()
	c.expect(c.start(`head -n 1 history`), "six * 7\n", 0)
}

func TestPromptLeavesLaterInputAlone(t *testing.T) {
	c := newConsole(t, files{"ask.js": `
		const reader = require('readline').createInterface({ input: process.stdin });
		reader.once('line', (line) => { reader.close(); setImmediate(console.log, 'got', line) })`})
	job := c.start(`node ask.js; read next; echo then $next`)
	job.Write([]byte("one\r"))
	c.await("got one\n")
	job.Write([]byte("two\r"))
	c.expect(job, "one\ngot one\ntwo\nthen two\n", 0)
}
