package browser

import "sync"

// outbox is the queue between senders and a transport's writing goroutine.
// Senders bound it themselves, by waiting for answers.
type outbox struct {
	mu     sync.Mutex
	queued []request
	wake   chan struct{}
}

func newOutbox() *outbox { return &outbox{wake: make(chan struct{}, 1)} }

func (o *outbox) send(req request) error {
	o.mu.Lock()
	o.queued = append(o.queued, req)
	o.mu.Unlock()
	select {
	case o.wake <- struct{}{}:
	default:
	}
	return nil
}

// drain passes queued requests to write until it fails or the connection ends.
func (o *outbox) drain(conn *Conn, write func([]request) error) {
	defer conn.Close()
	for {
		select {
		case <-conn.done:
			return
		case <-o.wake:
		}
		o.mu.Lock()
		batch := o.queued
		o.queued = nil
		o.mu.Unlock()
		if len(batch) > 0 && write(batch) != nil {
			return
		}
	}
}
