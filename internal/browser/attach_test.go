package browser

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"
	"time"
)

func launch(t *testing.T, flags ...string) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	b, err := Launch(t.Context(), Options{Flags: append(flags, "--host-resolver-rules=MAP * ~NOTFOUND")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	free := httptest.NewServer(nil)
	chromium := free.Listener.Addr().String()
	free.Close()
	_, port, _ := net.SplitHostPort(chromium)
	launch(t, "--remote-debugging-port="+port)
	forward := http.StripPrefix("/team/chrome", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: chromium}) }})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "token=a%2Bb" || r.Host != "proxy:80" {
			http.Error(w, "no", http.StatusForbidden)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	defer proxy.Close()
	// These names resolve as they would on a Compose network.
	hosts := map[string]string{"chrome:9222": chromium, chromium: chromium, "proxy:80": proxy.Listener.Addr().String()}
	client := &http.Client{Transport: namedHost{&http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, host string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", hosts[host])
	}}}}
	try := func(address string) error {
		endpoint, err := parseEndpoint(address)
		if err != nil {
			return err
		}
		conn, err := dial(t.Context(), client, *endpoint, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
		defer conn.Close()
		return conn.Call(t.Context(), "", "Browser.getVersion", nil, nil)
	}
	for deadline := time.Now().Add(time.Minute); try(port) != nil && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	for _, address := range []string{
		"ws://" + chromium, "ws://" + chromium + "/", "http://" + chromium + "/json/list", "chrome:9222", "ws://chrome:9222",
		"http://proxy:80/team/chrome/?token=a%2Bb", "ws://proxy:80/team/chrome?token=a%2Bb",
	} {
		if err := try(address); err != nil {
			t.Error(err)
		}
	}
}
