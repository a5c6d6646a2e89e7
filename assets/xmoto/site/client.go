// Package site downloads from X-Moto's web site: the lists, levels, their theme's files and the replays of records.
// It only ever reads there, trusts none of the site's names, and writes only to its [Folder].
package site

import (
	"compress/bzip2"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	// Parallel is how many files are downloaded at a time.
	Parallel = 6
	// Patience is how long the site may say nothing.
	Patience = 20 * time.Second
	// maxRequestTime ends a download that trickles.
	maxRequestTime = 4 * time.Minute
)

// Client asks one site. It is safe for concurrent use.
type Client struct {
	Folder Folder

	site  *url.URL
	agent string
	http  *http.Client
}

// New returns a client of the site at an address, which names itself as agent. It asks nothing yet.
func New(address, agent string, folder Folder) (*Client, error) {
	site, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: Parallel, ForceAttemptHTTP2: true}
	return &Client{Folder: folder, site: site, agent: agent, http: &http.Client{Transport: transport, Timeout: maxRequestTime}}, nil
}

// Close ends the connections that are idle.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// at returns the address of a path on the site.
func (c *Client) at(path string) string { return c.site.JoinPath(path).String() }

// locate returns where to ask for a URL from a list. The player has agreed to one site, so
// what a list puts on any other host is asked of that site too, as it would be of a mirror.
func (c *Client) locate(listed string) (string, error) {
	u, err := url.Parse(listed)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", ErrBadName
	}
	host, own := u.Hostname(), c.site.Hostname()
	if host == "download.tuxfamily.org" && own == "xmoto.org" { // older lists name the replays' former home
		host, u.Host = "download.xmoto.org", "download.xmoto.org"
	}
	if host != own && !strings.HasSuffix(host, "."+own) {
		return c.at(u.EscapedPath()), nil
	}
	if c.site.Scheme == "https" && u.Port() == "" {
		u.Scheme = "https"
	}
	return u.String(), nil
}

// plain downloads a file of at most limit bytes.
func (c *Client) plain(ctx context.Context, address string, limit int) ([]byte, error) {
	return c.get(ctx, address, limit, func(body io.Reader) io.Reader { return body })
}

// packed downloads a file that the site has in bzip2. The limit is for what it unpacks to.
func (c *Client) packed(ctx context.Context, address string, limit int) ([]byte, error) {
	return c.get(ctx, address+".bz2", limit, bzip2.NewReader)
}

func (c *Client) get(ctx context.Context, address string, limit int, unpack func(io.Reader) io.Reader) ([]byte, error) {
	attempt, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(Patience, func() { cancel(errSilent) })
	defer silence.Stop()
	noAnswer := func(err error) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return &UnreachableError{Host: c.site.Host, Err: err}
	}
	request, err := http.NewRequestWithContext(attempt, http.MethodGet, address, nil)
	if err != nil {
		return nil, ErrBadName
	}
	request.Header.Set("User-Agent", c.agent)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, noAnswer(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, &StatusError{Code: response.StatusCode}
	}
	body := &watchedBody{Reader: response.Body, silence: silence}
	data, err := io.ReadAll(io.LimitReader(unpack(body), int64(limit)+1))
	switch {
	case body.err != nil:
		return nil, noAnswer(body.err)
	case err != nil:
		return nil, ErrDamaged
	case len(data) > limit:
		return nil, ErrTooLarge
	}
	return data, nil
}

// watchedBody puts a timer back with each read, and tells the connection's errors from those of unpacking.
type watchedBody struct {
	io.Reader
	silence *time.Timer
	err     error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.silence.Reset(Patience)
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	}
	return n, err
}
