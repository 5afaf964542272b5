package browser

import "sync"

// sendQueue stands between senders and a transport's writing goroutine.
// Senders bound it themselves, by waiting for answers.
type sendQueue struct {
	mu     sync.Mutex
	queued []request
	wake   chan struct{}
}

func newSendQueue() *sendQueue { return &sendQueue{wake: make(chan struct{}, 1)} }

func (q *sendQueue) send(req request) error {
	q.mu.Lock()
	q.queued = append(q.queued, req)
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return nil
}

// drain passes queued requests to write until it fails or the connection ends.
func (q *sendQueue) drain(conn *Conn, write func([]request) error) {
	defer conn.Close()
	for {
		select {
		case <-conn.done:
			return
		case <-q.wake:
		}
		q.mu.Lock()
		requests := q.queued
		q.queued = nil
		q.mu.Unlock()
		if len(requests) > 0 && write(requests) != nil {
			return
		}
	}
}
