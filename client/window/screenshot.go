package window

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"time"

	"berm/config"
	"berm/ui/theme"
)

// SaveScreenshot saves the next frame in a folder, and tells the player where.
func (w *Window) SaveScreenshot(folder string) {
	w.capture = func(picture *image.RGBA) {
		file := filepath.Join(folder, time.Now().Format("2006-01-02_150405.000")+".png")
		w.Background(func() func() {
			if err := writePNG(file, picture); err != nil {
				return func() { w.Complain(err) }
			}
			return func() {
				w.Log.Debug("screenshot", "file", file)
				w.Notices.Add(w.T("Saved %s", file), theme.Good)
			}
		})
	}
}

func writePNG(file string, picture image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	return config.WriteFile(file, data.Bytes())
}
