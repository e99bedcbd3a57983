package worker

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/clone"
	"nodeglass/natives/worker/mailbox"
)

// question goes from any thread to any other, whose loop answers it: see questions.js.
type question struct {
	from    int
	content *clone.Message
	// reply takes the answer, or nil if the thread has ended without one.
	reply func(answer *clone.Message)
}

// enrol makes a thread known to the others. Questions wait until it listens.
func (s *self) enrol() {
	s.inbox = new(mailbox.Box)
	s.family.inboxes.Store(s.id, s.inbox)
}

// leave gives up the questions that still wait for a thread that has ended.
func (s *self) leave() {
	s.family.inboxes.Delete(s.id)
	s.inbox.Close()
	for waiting := s.inbox.Take(); waiting != nil; waiting = s.inbox.Take() {
		waiting.(question).reply(nil)
	}
}

func (s *self) listen(p *loader.Process) {
	receiver := mailbox.NewReceiver(p.Loop.NewHandle("MessagePort"), s.inbox, func(message any) {
		asked := message.(question)
		var answer *clone.Message
		defer func() { asked.reply(answer) }() // even if the thread exits meanwhile
		content, _ := asked.content.Deserialize(p)
		answer = clone.Serialize(p, p.Invoke(p.Builtin("internal/worker/questions"), "answer", content, p.ToValue(asked.from)), nil)
	}, func() {})
	receiver.SetRef(false)
	receiver.SetStarted(true)
}

// ask takes (threadId, content, transferList, callback), and returns a function that stops waiting.
// The callback gets undefined if there is no such thread.
func ask(p *loader.Process, call goja.FunctionCall) goja.Value {
	content, callback := clone.Serialize(p, call.Argument(1), realm.Items(call.Argument(2))), call.Argument(3)
	waiting := p.Loop.NewHandle("MessagePort")
	reply := func(answer *clone.Message) {
		waiting.Post(func() {
			waiting.Close()
			value := realm.Undefined
			if answer != nil {
				value, _ = answer.Deserialize(p)
			}
			p.Call(callback, realm.Undefined, value)
		})
	}
	inbox, found := selfOf(p).family.inboxes.Load(int(call.Argument(0).ToInteger()))
	if !found || !inbox.(*mailbox.Box).Put(question{selfOf(p).id, content, reply}) {
		reply(nil)
	}
	return p.Function("", 0, func(goja.FunctionCall) goja.Value {
		waiting.Close()
		return realm.Undefined
	})
}
