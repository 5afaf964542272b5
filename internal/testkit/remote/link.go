package remote

import (
	"context"
	"net"
	"sync"
	"time"
)

// Link is a loopback proxy that delays what it carries, and can be cut.
type Link struct {
	// Address is where to connect.
	Address string

	listener net.Listener
	cut      context.CancelFunc
	busy     sync.WaitGroup
}

// NewLink starts a proxy to a loopback address that adds a round-trip time.
func NewLink(to string, roundTrip time.Duration) (*Link, error) {
	ctx, cut := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		cut()
		return nil, err
	}
	l := &Link{Address: listener.Addr().String(), listener: listener, cut: cut}
	l.busy.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(ctx, "tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			context.AfterFunc(ctx, func() { _, _ = near.Close(), far.Close() })
			l.carry(near, far, roundTrip/2)
			l.carry(far, near, roundTrip/2)
		}
	})
	return l, nil
}

func (l *Link) carry(from, to net.Conn, delay time.Duration) {
	type parcel struct {
		data []byte
		due  time.Time
	}
	underWay := make(chan parcel, 1<<16)
	l.busy.Go(func() {
		defer close(underWay)
		buffer := make([]byte, 1<<16)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			underWay <- parcel{append([]byte(nil), buffer[:n]...), time.Now().Add(delay)}
		}
	})
	l.busy.Go(func() {
		for p := range underWay {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data)
		}
		_ = to.Close()
	})
}

// Cut drops every connection and stops the proxy.
func (l *Link) Cut() {
	_ = l.listener.Close()
	l.cut()
	l.busy.Wait()
}
