package site

import (
	"bytes"
	"context"
	"os"
	"sync"
	"time"

	"berm/assets/xmoto/lists"
)

const (
	maxListBytes = 64 << 20
	maxSumBytes  = 4 << 10 // a sum may be followed by a file's name
)

// Listed is what [Client.UpdateLists] has found. Either list may have failed alone.
type Listed struct {
	Levels                []lists.Level
	Records               int
	LevelsErr, RecordsErr error
}

// UpdateLists brings the list of levels and the world records up to date. A list that fails leaves the stored one as it is.
func (c *Client) UpdateLists(ctx context.Context) (found Listed) {
	var both sync.WaitGroup
	both.Go(func() {
		records, err := updateList(ctx, c, recordList, lists.ParseRecords)
		found.Records, found.RecordsErr = len(records), err
	})
	found.Levels, found.LevelsErr = updateList(ctx, c, levelList, lists.ParseLevels)
	both.Wait()
	return found
}

func updateList[Row any](ctx context.Context, c *Client, name string, parse func([]byte) ([]Row, error)) ([]Row, error) {
	path := c.Folder.path(name)
	if stored, err := os.ReadFile(path); err == nil {
		sum, err := c.plain(ctx, c.at(name)+".md5", maxSumBytes)
		if isUnreachable(err) {
			return nil, err
		}
		if bytes.HasPrefix(sum, []byte(lists.Sum(stored))) {
			_ = os.Chtimes(path, time.Now(), time.Now()) // its date says how fresh it is; an older one only lets X-Moto's copy win
			return parse(stored)
		}
	}
	data, rows, err := fetchList(ctx, c, name, parse)
	if err != nil {
		return nil, err
	}
	return rows, save(path, data)
}

func fetchList[Row any](ctx context.Context, c *Client, name string, parse func([]byte) ([]Row, error)) ([]byte, []Row, error) {
	data, err := c.packed(ctx, c.at(name), maxListBytes)
	if isUnreachable(err) {
		return nil, nil, err
	}
	if err != nil {
		return nil, nil, fileError(name, err)
	}
	rows, err := parse(data)
	if err != nil {
		return nil, nil, fileError(name, err)
	}
	return data, rows, nil
}
