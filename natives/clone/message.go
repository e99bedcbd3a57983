package clone

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer"
	"nodeglass/natives/domexception"
)

// Message is a cloned value that belongs to no runtime, so any goroutine may deserialize it.
type Message struct {
	data []byte
	// transfers are in the order of the transfer list.
	transfers []transfer
	shared    []memory
	states    []any // of the host objects, which pass by reference
}

type memory struct {
	bytes     []byte
	maxLength int
}

// transfer is an ArrayBuffer, or else what an object's kTransfer method has returned.
type transfer struct {
	memory
	description *Message
}

// What follows the tag of a host object.
const (
	hostTransferred = iota
	hostCloned
	hostState
)

type sender struct {
	*Writer
	message *Message
	// describing is set within what kClone or kTransfer returned, where Go state may pass.
	describing bool
	// description is what kClone has returned for the latest host object.
	description goja.Value
}

// Serialize clones a value, and takes what is in the transfer list away from the process.
func Serialize(p *loader.Process, value goja.Value, transferList []goja.Value) *Message {
	return serialize(p, value, transferList, false)
}

func serialize(p *loader.Process, value goja.Value, transferList []goja.Value, describing bool) *Message {
	s := &sender{message: &Message{transfers: make([]transfer, len(transferList))}, describing: describing}
	s.Writer = NewWriter(p, s)
	for i, item := range transferList {
		s.Transferred[s.checkTransferable(item)] = i
	}
	s.Value(value)
	// Objects go first, since they may refuse, and then no buffer must have been lost.
	for i, item := range transferList {
		if engine.KindOf(item) != engine.KindArrayBuffer {
			description := realm.Items(p.Call(realm.GetSymbol(item, transferKey), item))
			nested := realm.Items(realm.Get(p.Array(description...), "2"))
			s.message.transfers[i].description = serialize(p, p.Array(description[:2]...), nested, true)
		}
	}
	for i, item := range transferList {
		if engine.KindOf(item) == engine.KindArrayBuffer {
			s.message.transfers[i].memory = memoryOf(item.(*goja.Object))
			item.Export().(goja.ArrayBuffer).Detach()
		}
	}
	s.message.data = s.Data
	return s.message
}

func memoryOf(o *goja.Object) (m memory) {
	m.bytes, _ = engine.BufferBytes(o)
	_, m.maxLength = engine.BufferTraits(o)
	return m
}

func (s *sender) checkTransferable(item goja.Value) *goja.Object {
	o, _ := item.(*goja.Object)
	_, listed := s.Transferred[o]
	isBuffer := engine.KindOf(item) == engine.KindArrayBuffer
	switch {
	case s.Invoke(buffer.Untransferable(s.Process), "has", item).ToBoolean():
		panic(s.Refuse("Cannot transfer object of unsupported type."))
	case !isBuffer && !engine.IsFunction(realm.GetSymbol(item, transferKey)):
		panic(s.Refuse("Found invalid value in transferList."))
	case listed && isBuffer:
		panic(s.Refuse("Transfer list contains duplicate ArrayBuffer"))
	case listed:
		panic(s.Refuse("Transfer list contains duplicate " + realm.Get(realm.Get(o, "constructor"), "name").String()))
	case isBuffer && o.Export().(goja.ArrayBuffer).Detached():
		panic(s.Refuse("Cannot transfer object of unsupported type."))
	}
	return o
}

func (s *sender) Refuse(message string) goja.Value {
	return domexception.New(s.Process, message, "DataCloneError")
}

func (s *sender) SharedBufferID(o *goja.Object) int {
	s.message.shared = append(s.message.shared, memoryOf(o))
	return len(s.message.shared) - 1
}

func (s *sender) IsHostObject(o *goja.Object, kind engine.Kind) bool {
	if kind != engine.KindObject && kind != engine.KindError && kind != engine.KindHost {
		return false
	}
	if s.description = realm.GetSymbol(o, cloneKey); engine.IsFunction(s.description) {
		s.description = s.Call(s.description, o)
	}
	return kind == engine.KindHost || !goja.IsUndefined(s.description) || engine.HasKey(o, transferKey)
}

func (s *sender) WriteHostObject(o *goja.Object) {
	index, transferred := s.Transferred[o]
	switch {
	case transferred:
		s.tagged(hostTransferred, index)
	case realm.IsObject(s.description):
		s.tagged(hostCloned)
		outer := s.describing
		s.describing = true
		s.Value(s.description)
		s.describing = outer
	case engine.HasKey(o, transferKey):
		panic(s.Refuse("Object that needs transfer was found in message but not listed in transferList"))
	case s.describing && engine.HostState(o) != nil:
		s.tagged(hostState, len(s.message.states))
		s.message.states = append(s.message.states, engine.HostState(o))
	default:
		panic(s.Refuse("Cannot clone object of unsupported type."))
	}
}

type receiver struct {
	*Reader
	message     *Message
	transferred []goja.Value
}

// Deserialize makes the value in a process. It may be repeated if nothing was transferred.
func (m *Message) Deserialize(p *loader.Process) (value goja.Value, transferred []goja.Value) {
	r := &receiver{message: m}
	r.Reader = NewReader(p, r, m.data)
	for _, item := range m.transfers {
		if item.description == nil {
			r.transferred = append(r.transferred, engine.NewBuffer(p.Runtime, item.bytes, false, item.maxLength))
		} else {
			description, _ := item.description.Deserialize(p)
			r.transferred = append(r.transferred, r.revive(description))
		}
	}
	return r.Value(), r.transferred
}

func (r *receiver) revive(description goja.Value) goja.Value {
	return r.Invoke(r.Builtin(realm.Get(description, "0").String()), "revive", realm.Get(description, "1"))
}

func (r *receiver) BufferByID(id int, shared bool) *goja.Object {
	if shared {
		return engine.NewBuffer(r.Runtime, r.message.shared[id].bytes, true, r.message.shared[id].maxLength)
	}
	return r.transferred[id].(*goja.Object)
}

func (r *receiver) ReadHostObject() goja.Value {
	switch r.size() {
	case hostTransferred:
		return r.transferred[r.size()]
	case hostCloned:
		return r.revive(r.Value())
	}
	return engine.NewHostObject(r.NewObject(), r.message.states[r.size()])
}
